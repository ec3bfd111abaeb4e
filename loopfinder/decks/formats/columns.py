"""Works out what each column of a table holds, from its header and from its cells."""

import re
from collections.abc import Iterable
from itertools import pairwise

from loopfinder.decks.construction import copies_allowed
from loopfinder.decks.listing import Board, board_named, clip, is_category, is_count, number_in, without_tally
from loopfinder.errors import InputError
from loopfinder.sources import OracleCard, Pool
from loopfinder.sources.names import fold
from loopfinder.value import Value

# For each column, its headers in order of preference.
NAME = ("cardname", "name", "card", "cards", "simplename", "productname", "karte", "carte", "carta", "nom", "nombre")
COUNT = (
    *("count", "quantity", "qty", "amount", "copies", "quantityx", "totalqty", "regqty"),
    *("anzahl", "menge", "quantite", "cantidad", "quantita", "quantidade"),
)
BOARD = ("board", "section", "zone", "boardtype")
CATEGORY = ("category", "categories", "tags", "role")
_NUMBER = ("#", "number", "no", "nr", "num", "n")  # A count, a row number or a collector number.
_FLAGS = {
    "commander": Board.COMMANDER,
    "iscommander": Board.COMMANDER,
    "companion": Board.COMPANION,
    "maybeboard": Board.MAYBEBOARD,
    "sideboard": Board.SIDEBOARD,
    "sideboarded": Board.SIDEBOARD,
}
# Facts about the row's card. A set or a type may well have a card's name.
_FACT = re.compile(
    r"set|edition|expansion|printing|type|note|comment|text|artist|colou?r|rarity|price|cost|cmc|mana|power|toughness"
    r"|collector|cardnumber|trade|foil|owned|rating|binder|^(?:mv|row|index|rank|deck|deckname)$|keyword|function|id$"
)
_USUAL_COPIES = 4  # CR 100.2a


class Columns(Value):
    """One list of cards in a table. A sheet may have several side by side."""

    name: int
    count: int | None
    board: Board | None = None  # That of the whole list.
    boards: int | None = None
    categories: tuple[int, ...] = ()
    flags: tuple[tuple[int, Board], ...] = ()


def key_of(header: str) -> str:
    return "#" if header == "#" else fold(without_tally(header))


def is_fact(key: str) -> bool:
    return key in COUNT + BOARD + CATEGORY + NAME or _FACT.search(key) is not None


def cell(cells: list[str], at: int | None) -> str:
    return cells[at] if at is not None and at < len(cells) else ""


def lists_in(header: list[str], body: list[list[str]], card_columns: Iterable[int], pool: Pool) -> list[Columns]:
    """`header` is empty where the table has none."""
    keys = [key_of(cell(header, at)) for at in range(max(map(len, [header, *body])))]
    best = next((name for name in NAME if name in keys), None)
    names = [at for at, key in enumerate(keys) if key == best or (best and re.fullmatch(rf"{best}\d", key))]
    # Another column of cards is a list if it has no header, is headed as a part of a deck, or has counts of its own.
    several_counts = sum(key in COUNT for key in keys) > len(names)
    names += (
        at
        for at in card_columns
        if at not in names
        and (not best or not keys[at] or board_named(keys[at]) or is_category(keys[at]) or several_counts)
        and (board_named(keys[at]) or not is_fact(keys[at]))
        and not _is_constant(body, at)
    )
    names.sort()
    # Each list takes its counts from the side on which the first has them.
    counts_lead = bool(names) and any(keys[at] in COUNT or _is_numeric(body, at) for at in range(names[0]))
    edges = [0, *(_edge(one, other, keys, body, counts_lead) for one, other in pairwise(names)), len(keys)]
    return [
        _list(name, range(start, end), header, keys, body, pool)
        for name, (start, end) in zip(names, pairwise(edges), strict=False)
    ]


def _edge(one: int, other: int, keys: list[str], body: list[list[str]], counts_lead: bool) -> int:
    """Give the column at which the second of two lists begins."""
    counts = [at for at in range(one + 1, other) if keys[at] in COUNT or _is_numeric(body, at)]
    named = [at for at in counts if keys[at] in COUNT]
    return (named or counts)[-1] if counts and counts_lead else other


def _list(name: int, span: range, header: list[str], keys: list[str], body: list[list[str]], pool: Pool) -> Columns:
    def first(wanted: tuple[str, ...]) -> int | None:
        return next((at for key in wanted for at in span if keys[at].rstrip("0123456789") == key), None)

    count = first(COUNT)
    if count is None:
        rows = [cells for cells in body if cell(cells, name)]
        unsure = [at for at in span if at != name and _is_numeric(rows, at) and not is_fact(keys[at])]
        count = _count_among(unsure, name, header, rows, pool)
    others = [at for at in span if at not in (name, count)]
    return Columns(
        name=name,
        count=count,
        board=board_named(keys[name]),
        boards=first(BOARD),
        categories=tuple(at for at in others if keys[at] in CATEGORY or not header),
        flags=tuple((at, _FLAGS[keys[at]]) for at in others if keys[at] in _FLAGS),
    )


def _is_constant(body: list[list[str]], at: int) -> bool:
    """Such a column speaks of the whole deck, as its name or its commander does."""
    return len(body) > 1 and len({cell(cells, at) for cells in body}) == 1


def _is_numeric(body: list[list[str]], at: int) -> bool:
    filled = [text for cells in body if (text := cell(cells, at))]
    return 2 * sum(map(is_count, filled)) > len(filled)


def _count_among(columns: list[int], name: int, header: list[str], rows: list[list[str]], pool: Pool) -> int | None:
    """Find the count among columns of numbers that no header calls one. It is an error if that is not clear."""
    unclear = None
    cards = [pool.get(cell(cells, name)) for cells in rows] if columns else []
    for at in columns:
        key = key_of(cell(header, at))
        pairs = [
            (number_in(cell(row, at)), card) for row, card in zip(rows, cards, strict=True) if is_count(cell(row, at))
        ]
        numbers = [number for number, _ in pairs]
        in_order = len(numbers) > 1 and sorted(numbers) == list(range(min(numbers), max(numbers) + 1))
        if key in _FLAGS or (in_order and min(numbers) <= 1 and not _are_copies(pairs, 1)):
            continue
        if not in_order and (_are_copies(pairs, 1) or (key in ("", *_NUMBER) and _are_copies(pairs, _USUAL_COPIES))):
            return at
        if unclear is None and (key in ("", *_NUMBER) or _are_copies(pairs, _USUAL_COPIES)):
            unclear = at
    if unclear is not None:
        called = f" ({clip(header[unclear], 40)!r})" if cell(header, unclear) else ""
        raise InputError(f"column {unclear + 1}{called} may or may not hold counts: head it Count, or else Index")
    return None


def _are_copies(pairs: list[tuple[int, OracleCard | None]], usual: int) -> bool:
    """Say whether a deck could hold these cards in these numbers. A slip or two does not change what a column is."""
    over = sum(1 for number, card in pairs if card and number > (copies_allowed(card, usual) or number))
    return over <= len(pairs) // 20
