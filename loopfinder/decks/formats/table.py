"""Reads CSV and its kin: any delimiter, with a header or without one."""

import csv
from collections import Counter
from dataclasses import dataclass

from loopfinder.decks.formats.line import read_line, strip_markup
from loopfinder.decks.listing import (
    Board,
    Entry,
    Listing,
    board_named,
    board_of_categories,
    clip,
    is_count,
    parse_count,
)
from loopfinder.errors import InputError
from loopfinder.sources import Pool
from loopfinder.sources.names import fold

_DELIMITERS = ",;\t|"
_TOP = 30  # The header is among this many rows, below any title.

# For each column, its headers in order of preference.
_NAME = ("cardname", "name", "card", "cards", "simplename", "productname")
_COUNT = ("count", "quantity", "qty", "amount", "copies", "quantityx", "totalqty", "regqty")
_BOARD = ("board", "section", "zone", "boardtype")
_CATEGORY = ("category", "categories", "tags", "role")
_OTHER = ("set", "setcode", "edition", "type", "price", "notes")  # Not read, but a sign of a header.
_FLAGS = {
    "commander": Board.COMMANDER,
    "iscommander": Board.COMMANDER,
    "companion": Board.COMPANION,
    "maybeboard": Board.MAYBEBOARD,
    "sideboard": Board.SIDEBOARD,
    "sideboarded": Board.SIDEBOARD,
}
_YES = ("true", "yes", "y", "x", "1", "10", "wahr", "vrai", "verdadero")  # Folded: "10" is 1.0.

_Row = tuple[int, list[str]]  # With its line number.


@dataclass(frozen=True)
class _Columns:
    name: int
    count: int | None
    board: int | None = None
    categories: tuple[int, ...] = ()
    flags: tuple[tuple[int, Board], ...] = ()


def read_table(lines: list[str], pool: Pool) -> Listing | None:
    """None if these lines are not a table."""
    tops = {delimiter: _top(lines, delimiter) for delimiter in _DELIMITERS}
    # The right delimiter makes the widest header.
    headers = [(row, delimiter) for delimiter, top in tops.items() for row in top if _is_header(row, top)]
    if headers:
        (line, header), delimiter = max(headers, key=lambda found: (len(found[0][1]), -found[0][0]))
        rows = _rows(lines, delimiter)
        body = [row for row in rows if row[0] > line and row[1] != header]
        listing = _read(body, _named_columns(header), pool)
        if above := [" ".join(cells) for number, cells in rows if number < line and not cells[0].startswith("sep=")]:
            listing.title = above[0]
            listing.notes.append(f"Skipped what is above the header: {clip(' '.join(above), 60)}")
        return listing
    for delimiter, top in tops.items():
        if top and len(top[0][1]) > 2 and any(fold(cell) in _COUNT for cell in top[0][1]):
            raise InputError(f"line {top[0][0]}: the header has no column called Name or Card")
        if columns := _guessed_columns(top, pool):
            return _read(_rows(lines, delimiter), columns, pool)
    return None


def _top(lines: list[str], delimiter: str) -> list[_Row]:
    filled = [(number, line) for number, line in enumerate(lines, 1) if fold(line[:200])][:_TOP]
    return [(number, _trimmed(next(csv.reader([line], delimiter=delimiter)))) for number, line in filled]


def _rows(lines: list[str], delimiter: str) -> list[_Row]:
    reader = csv.reader((f"{line}\n" for line in lines), delimiter=delimiter, skipinitialspace=True)
    rows, start = [], 1
    try:
        for cells in reader:
            # A quote that never closes would swallow the rows after it.
            if reader.line_num > start and "".join(lines[start - 1 : reader.line_num]).count('"') % 2:
                raise InputError(f"line {start}: a quotation mark is never closed")
            if any(map(fold, cells)):
                rows.append((start, _trimmed(cells)))
            start = reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"line {start}: {error}") from None
    return rows


def _trimmed(cells: list[str]) -> list[str]:
    return [" ".join(cell.split()) for cell in cells]


def _is_header(row: _Row, top: list[_Row]) -> bool:
    keys = [fold(cell) for cell in row[1]]
    if len(row[1]) == 1:  # A lone "Cards" lower down is a text list's heading.
        return row is top[0] and keys[0] in ("name", "cardname")
    is_likely = row is top[0] or any(key in _COUNT + _BOARD + _CATEGORY + _OTHER for key in keys)
    return is_likely and any(key in _NAME for key in keys) and not any(map(is_count, row[1]))


def _named_columns(header: list[str]) -> _Columns:
    keys = [fold(cell) for cell in header]

    def first(names: tuple[str, ...]) -> int | None:
        return next((keys.index(name) for name in names if name in keys), None)

    count = first(_COUNT)
    return _Columns(
        name=first(_NAME) or 0,
        count=header.index("#") if count is None and "#" in header else count,
        board=first(_BOARD),
        categories=tuple(at for at, key in enumerate(keys) if key in _CATEGORY),
        flags=tuple((keys.index(key), board) for key, board in _FLAGS.items() if key in keys),
    )


def _guessed_columns(top: list[_Row], pool: Pool) -> _Columns | None:
    """Without a header, the names are where the cards are, and the counts are the first column of numbers."""
    wide = [cells for _, cells in top if len(cells) > 1]
    counts = Counter(at for cells in wide for at, cell in enumerate(cells) if is_count(cell))
    count = min((at for at, rows in counts.items() if rows > 0.8 * len(top)), default=None)
    if count is None or max(map(len, wide)) > 100:
        return None
    names = Counter(at for cells in wide for at, cell in enumerate(cells) if pool.get(cell))
    # With just a count and a name, the text reader does better: it knows headings and blocks.
    if not names or min(map(len, wide)) == 2:
        return None
    name = names.most_common(1)[0][0]
    return _Columns(name, count, categories=tuple(at for at in range(max(map(len, wide))) if at not in (name, count)))


def _read(rows: list[_Row], columns: _Columns, pool: Pool) -> Listing:
    listing = Listing()
    heading = Board.MAIN
    for line, cells in rows:
        filled = [cell for cell in cells if cell]
        name = _cell(cells, columns.name)
        if len(filled) == 1 and (board := board_named(filled[0])):
            heading = board
        elif not name or fold(filled[0]) in ("total", "totals", "sum") or filled[0].startswith("#"):
            listing.notes.append(f"Skipped, as it names no card (line {line}): {clip(' '.join(filled), 60)}")
        else:
            entry = _entry(name, line, cells, columns, pool)
            entry.board = _board(cells, columns) or (heading if entry.board is Board.MAIN else entry.board)
            listing.entries.append(entry)
    return listing


def _entry(name: str, line: int, cells: list[str], columns: _Columns, pool: Pool) -> Entry:
    # A name's comma may be unquoted, and then the rest of the row is one column late.
    rest = _cell(cells, columns.name + 1)
    if fold(rest) and pool.get(whole := f"{name}, {rest}"):
        name = whole
        del cells[columns.name + 1]
    entry, _ = read_line(strip_markup(name) or name, line, pool)
    if count := _cell(cells, columns.count):
        entry.count = parse_count(count, f"line {line}")
    return entry


def _board(cells: list[str], columns: _Columns) -> Board | None:
    flagged = (board for at, board in columns.flags if fold(_cell(cells, at)) in _YES)
    categories = (part for at in columns.categories for part in _cell(cells, at).split(","))
    return next(flagged, None) or board_of_categories(categories) or board_named(_cell(cells, columns.board))


def _cell(cells: list[str], at: int | None) -> str:
    return cells[at] if at is not None and at < len(cells) else ""
