"""Reads CSV and its kin: any delimiter, with a header or without one."""

import csv
import operator
import re
from collections import Counter
from dataclasses import replace
from itertools import pairwise, zip_longest

from loopfinder.decks import limits
from loopfinder.decks.formats.columns import COUNT, NAME, Columns, cell, is_fact, key_of, lists_in
from loopfinder.decks.formats.line import read_line, strip_markup
from loopfinder.decks.formats.several import LineReader
from loopfinder.decks.listing import (
    Board,
    Entry,
    Listing,
    board_named,
    board_of_categories,
    clip,
    is_category,
    is_count,
    parse_count,
    without_tally,
)
from loopfinder.errors import InputError
from loopfinder.sources import Pool
from loopfinder.sources.names import fold

_DELIMITERS = ",;\t|"
_TOP = 30  # The header is among this many rows, below any title.
_TOTALS = ("total", "totals", "sum")
_YES = ("true", "yes", "y", "x", "1", "10", "wahr", "vrai", "verdadero")  # Folded: "10" is 1.0.

_Row = tuple[int, list[str]]  # With its line number.


def read_table(lines: list[str], pool: Pool) -> Listing | None:
    """Read the lines as a table, or give None if they are not one."""
    tops = {delimiter: _top(lines, delimiter) for delimiter in _DELIMITERS}
    # The right delimiter makes the widest header.
    headers = [(row, delimiter) for delimiter, top in tops.items() for row in top if _is_header(row, top)]
    if headers:
        (line, header), delimiter = max(headers, key=lambda found: (len(found[0][1]), -found[0][0]))
        rows = _rows(lines, delimiter)
        body = [row for row in rows if row[0] > line and any(map(operator.ne, row[1], header))]
        return _read_sheet([row for row in rows if row[0] < line], header[: limits.COLUMNS], body, pool)
    for delimiter, top in tops.items():
        first = top[0][1] if top else []
        has_count = len(first) > 2 and any(key_of(text) in COUNT for text in first)
        if _is_grid(top, delimiter, pool) or (has_count and _card_columns(top, pool)):
            rows = _rows(lines, delimiter)
            if has_count or sum(map(_is_label, first)) > 1:
                return _read_sheet([], rows[0][1], rows[1:], pool)
            return _read_sheet([], [], rows, pool)
        if has_count:
            raise InputError(f"line {top[0][0]}: the header has no column called Name or Card")
    return None


def _top(lines: list[str], delimiter: str) -> list[_Row]:
    filled = [(number, line) for number, line in enumerate(lines, 1) if fold(line[:200])][:_TOP]
    return [(number, _trimmed(next(csv.reader([line], delimiter=delimiter)))) for number, line in filled]


def _rows(lines: list[str], delimiter: str) -> list[_Row]:
    limits.enforce(sum(line.count(delimiter) for line in lines), limits.CELLS, "cells")
    reader = csv.reader((f"{line}\n" for line in lines), delimiter=delimiter, skipinitialspace=True)
    rows, start = [], 1
    try:
        for cells in reader:
            # A quote that never closes would swallow the rows after it.
            if reader.line_num > start and "".join(lines[start - 1 : reader.line_num]).count('"') % 2:
                raise InputError(f"line {start}: a quotation mark is never closed")
            if any(map(fold, cells)):
                width = max(at for at, text in enumerate(cells, 1) if text)
                limits.enforce(width, limits.COLUMNS, f"columns (line {start})")
                rows.append((start, _trimmed(cells[:width])))
            start = reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"line {start}: {error}") from None
    return rows


def _trimmed(cells: list[str]) -> list[str]:
    return [" ".join(cell.split()) for cell in cells]


def _is_header(row: _Row, top: list[_Row]) -> bool:
    keys = [key_of(text) for text in row[1]]
    if len(row[1]) == 1:  # A lone "Cards" lower down is a text list's heading.
        return row is top[0] and keys[0] in ("name", "cardname")
    is_likely = row is top[0] or any(map(is_fact, set(keys) - set(NAME))) or sum(key in NAME for key in keys) > 1
    has_names = any(key.rstrip("0123456789") in NAME for key in keys)
    return is_likely and has_names and not any(map(is_count, row[1]))


def _card_columns(top: list[_Row], pool: Pool) -> list[int]:
    """Give the columns in which most cells are cards."""
    columns = zip_longest(*(cells[: limits.COLUMNS] for _, cells in top), fillvalue="")
    filled = [[text for text in column if text and not _is_label(text)] for column in columns]
    found = [sum(1 for text in texts if read_line(strip_markup(text), None, pool).entry.card) for texts in filled]
    # The starter pool lacks most cards.
    return [at for at, cards in enumerate(found) if cards and (2 * cards > len(filled[at]) or pool.is_starter)]


def _is_label(text: str) -> bool:
    return board_named(without_tally(text)) is not None or is_category(without_tally(text))


def _is_grid(top: list[_Row], delimiter: str, pool: Pool) -> bool:
    """Say whether rows with no Name column are a table. The text reader does better with a count and a name."""
    wide = [cells for _, cells in top if len(cells) > 1]
    if not wide or len(wide) <= 0.8 * len(top) or max(map(len, wide)) > limits.COLUMNS:
        return False
    numbers = Counter(at for cells in wide for at, text in enumerate(cells) if is_count(text))
    is_headed = sum(map(_is_label, wide[0])) > 1
    has_counts = min(map(len, wide)) > 2 and any(rows > 0.8 * len(top) for rows in numbers.values())
    if not (is_headed or has_counts or delimiter == "\t"):
        return False
    return len(_card_columns(top, pool)) >= (1 if is_headed or has_counts else 2)


def _read_sheet(above: list[_Row], header: list[str], body: list[_Row], pool: Pool) -> Listing:
    listing = Listing()
    reader = LineReader(listing, pool)
    lists = lists_in(header, [cells for _, cells in body], _card_columns(body[:_TOP], pool), pool)
    for line, cells in above:
        lists = _read_above(line, cells, lists, reader)
    for columns in lists:
        _read_list(body, columns, reader)
    known = {columns.name for columns in lists} | {at for at, text in enumerate(header) if is_fact(key_of(text))}
    seen = {""}
    for line, cells in body:
        for at, text in enumerate(cells):
            # With no header, a single word is likelier to be a set's code or a category.
            if at not in known and text not in seen and (header or " " in text) and not is_count(text):
                seen.add(text)
                _report(text, line, reader)
        if not any(cell(cells, columns.name) for columns in lists) and not _is_label(" ".join(cells)):
            listing.notes.append(f"Skipped, as it names no card (line {line}): {clip(' '.join(cells), 60)}")
    return listing


def _report(text: str, line: int, reader: LineReader) -> None:
    if (card := reader.pool.get(without_tally(text))) and not _is_label(text):
        reader.listing.pass_over(text, line, card)


def _read_above(line: int, cells: list[str], lists: list[Columns], reader: LineReader) -> list[Columns]:
    """Above the header stand a title, the commander, or a board's name over each list."""
    filled = [text for text in cells if text]
    if all(map(_is_label, filled)):
        starts = [min(one.name, one.name if one.count is None else one.count) for one in lists]
        labels = [" ".join(cells[start:end]) for start, end in pairwise([0, *starts[1:], len(cells)])]
        boards = (board_named(without_tally(label)) for label in labels)
        return [replace(one, board=board or one.board) for one, board in zip(lists, boards, strict=False)]
    label, *rest = filled[0].split(":", 1) + filled[1:]
    if board_named(label) not in (None, Board.MAIN):
        reads, _ = reader.cards(f"{label}: {'; '.join(filter(None, rest))}", line)
        reader.listing.entries += (read.entry for read in reads)
    elif not filled[0].startswith("sep="):
        reader.listing.title = reader.listing.title or " ".join(filled)
        reader.listing.notes.append(f"Skipped what is above the header: {clip(' '.join(filled), 60)}")
        for text in filled:
            _report(text, line, reader)
    return lists


def _read_list(rows: list[_Row], columns: Columns, reader: LineReader) -> None:
    heading = columns.board or Board.MAIN
    for line, cells in rows:
        filled = [text for text in cells if text]
        name, count = cell(cells, columns.name), cell(cells, columns.count)
        # A heading stands alone in its row, or in the place of a name.
        label = filled[0] if len(filled) == 1 else name or count
        if _is_label(label) and not reader.pool.get(label, aliases=False):
            heading = board_named(without_tally(label)) or (heading if heading is not Board.COMMANDER else Board.MAIN)
        elif name and (fold(filled[0]) in _TOTALS or re.match(r"#+ ", filled[0])):
            reader.listing.notes.append(f"Skipped, as it names no card (line {line}): {clip(' '.join(filled), 60)}")
        elif name:
            for entry in _entries(line, cells, columns, reader):
                entry.board = _board(cells, columns) or (heading if entry.board is Board.MAIN else entry.board)
                reader.listing.entries.append(entry)
        elif count and not is_count(count):  # Such as a card that was typed in the first column.
            reader.listing.pass_over(count, line, reader.pool.get(count))


def _entries(line: int, cells: list[str], columns: Columns, reader: LineReader) -> list[Entry]:
    # A name's comma may be unquoted, and then the rest of the row is one column late.
    name, rest = cells[columns.name], cell(cells, columns.name + 1)
    if fold(rest) and not is_count(rest) and _is_one_name(name, rest, reader.pool):
        name = f"{name}, {cells.pop(columns.name + 1)}"
    entries = [read.entry for read in reader.cards(name, line).reads]
    if count := cell(cells, columns.count):
        entries[0].count = parse_count(count, f"line {line}") if len(entries) == 1 else entries[0].count
    return entries


def _is_one_name(start: str, rest: str, pool: Pool) -> bool:
    card = pool.get(f"{start}, {rest}")
    return card is not None and ("," in card.name or not pool.get(start))


def _board(cells: list[str], columns: Columns) -> Board | None:
    flagged = (board for at, board in columns.flags if fold(cell(cells, at)) in _YES)
    categories = (part for at in columns.categories for part in cell(cells, at).split(","))
    return next(flagged, None) or board_of_categories(categories) or board_named(cell(cells, columns.boards))
