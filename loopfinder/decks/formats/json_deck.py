"""Reads the JSON of Moxfield, Archidekt, MTGJSON and their kin, by the words that they share."""

import json
from collections.abc import Iterator
from typing import Any

from loopfinder.decks import limits
from loopfinder.decks.formats.line import read_line
from loopfinder.decks.listing import Board, Entry, Listing, board_named, board_of_categories, clip, parse_count
from loopfinder.errors import InputError
from loopfinder.sources import Pool

Json = dict[str, Any]

_WRAPPERS = ("data", "boards", "entries", "sections", "cards", "inventory", "lands", "nonlands")
_CARD = ("card", "oraclecard", "card_digest")
_COUNT = ("quantity", "count", "amount", "qty")
_BOARD = ("board", "section", "zone", "b")


def read_json(text: str, pool: Pool) -> Listing:
    root = _load(text)
    deck = root["data"] if isinstance(root, dict) and isinstance(root.get("data"), dict) else root
    excluded = _excluded_categories(deck)
    listing = Listing()
    for name, fields, board in _cards(deck, Board.MAIN):
        limits.enforce(len(listing.entries) + 1, limits.LINES, "entries")
        if fields is None:  # A bare string, which may hold a count.
            entry, _ = read_line(name[:400], 0, pool)
            entry.line, entry.board = None, board
        else:
            count = next((fields[key] for key in _COUNT if fields.get(key) is not None), 1)
            copies = parse_count(count, clip(name, 40))
            entry = Entry(name, pool.get(clip(name)), copies, _own_board(fields, excluded) or board)
        listing.entries.append(entry)
    if not listing.entries:
        raise InputError("this JSON holds no deck")
    if isinstance(deck, dict) and isinstance(title := deck.get("name"), str):
        listing.title = title
    return listing


def _load(text: str) -> Any:
    limits.enforce(text.count(",") + text.count("{"), limits.JSON_VALUES, "JSON values")  # A quick upper bound.
    try:
        root = json.loads(text, object_pairs_hook=_lowered)
    except json.JSONDecodeError as error:
        is_cut = error.pos >= len(text.rstrip()) or not text.rstrip().endswith(("}", "]"))
        raise InputError("the JSON is cut off" if is_cut else f"bad JSON at line {error.lineno}: {error.msg}") from None
    except ValueError:
        raise InputError("the JSON holds a number that is too long") from None
    except RecursionError:
        raise limits.exceeded(limits.NESTING, "levels of nesting") from None
    level, depth = [root], 0
    while level:
        limits.enforce(depth := depth + 1, limits.NESTING, "levels of nesting")
        children = (child for node in level for child in (node.values() if isinstance(node, dict) else node))
        level = [child for child in children if isinstance(child, dict | list)]
    return root


def _lowered(pairs: list[tuple[str, Any]]) -> Json:
    """Field names differ in case from tool to tool. A key with a space in it is a card's name."""
    return {key if " " in key else key.lower(): value for key, value in pairs}


def _cards(node: Any, board: Board, *, is_list: bool = False) -> Iterator[tuple[str, Json | None, Board]]:
    """Each card's name, fields and board. Only boards and wrappers are entered: the rest is metadata."""
    if isinstance(node, list):
        for item in node:
            yield from _item(item, board)
    elif isinstance(node, dict):
        parts = {key: value for key, value in node.items() if key in _WRAPPERS or board_named(key)}
        for key, value in parts.items():
            inner = board_named(key) or board
            if isinstance(value, str) and inner in (Board.COMMANDER, Board.COMPANION) and value:
                yield value, None, inner
            elif not (key == "main" and "mainboard" in node):  # Moxfield's cover card.
                yield from _cards(value, inner, is_list=True)
        if is_list and not parts:
            yield from _by_name(node, board)


def _item(item: Any, board: Board) -> Iterator[tuple[str, Json | None, Board]]:
    match item:
        case str() if item.strip():
            yield item, None, board
        case [str(name), dict(fields)]:
            yield name, fields, board
        case [str(name), int(count)] | [int(count), str(name)]:
            yield name, {"count": count}, board
        case {"cards": list(cards)}:  # A named section.
            yield from _cards(cards, board_of_categories([str(item.get("name"))]) or board)
        case dict() if found := _name(item):
            yield found, item, board
        case dict() if any(item.get(key) for key in _COUNT):
            raise InputError(f"an entry of the {board.value} has a count but no card name")


def _by_name(cards: Json, board: Board) -> Iterator[tuple[str, Json | None, Board]]:
    """One card, or a mapping from names to counts or to entries."""
    if name := _name(cards):
        yield name, cards, board
        return
    for key, value in cards.items():
        if isinstance(value, dict):
            yield _name(value) or key, value, board
        elif key not in _COUNT:
            yield key, {"count": value}, board


def _name(fields: Json) -> str | None:
    inner = next((fields[key] for key in _CARD if isinstance(fields.get(key), dict)), None)
    names = (inner and _name(inner), fields.get("name"), fields.get("card"))
    return next((name.strip() for name in names if isinstance(name, str) and name.strip()), None)


def _own_board(fields: Json, excluded: set[str]) -> Board | None:
    if fields.get("iscommander") is True or fields.get("cmdr") is True:
        return Board.COMMANDER
    categories = [str(name) for name in fields["categories"]] if isinstance(fields.get("categories"), list) else []
    if board := board_of_categories(categories):
        return board
    if categories and categories[0] in excluded:  # Archidekt goes by the first category.
        return board_named(categories[0]) or Board.EXTRAS
    return next((board_named(fields[key]) for key in _BOARD if isinstance(fields.get(key), str)), None)


def _excluded_categories(deck: Any) -> set[str]:
    match deck:
        case {"categories": list(categories)}:
            return {str(c.get("name")) for c in categories if isinstance(c, dict) and c.get("includedindeck") is False}
    return set()
