"""Reads the JSON of Moxfield, Archidekt, MTGJSON, Scryfall, EDHREC and their kin, by the words that they share."""

import json
from collections import Counter
from typing import Any

from loopfinder.decks import limits
from loopfinder.decks.construction import DECK_SIZE, copies_allowed
from loopfinder.decks.formats.columns import is_fact
from loopfinder.decks.formats.line import read_line
from loopfinder.decks.formats.several import LineReader
from loopfinder.decks.listing import (
    Board,
    Entry,
    Listing,
    board_named,
    board_of_categories,
    clip,
    is_category,
    parse_count,
)
from loopfinder.errors import InputError
from loopfinder.sources import OracleCard, Pool

Json = dict[str, Any]

_WRAPPERS = ("data", "boards", "entries", "sections", "cards", "inventory")
_CARD = ("card", "oraclecard", "card_digest")
_COUNT = ("quantity", "count", "amount", "qty", "copies")
_BOARD = ("board", "section", "zone", "b", "boardtype")
# These name cards that are not in the deck, or hold words that may be a card's name.
_METADATA = (
    *("categories", "tags", "decktags", "authortags", "hubs", "authors", "customcards"),
    *("displaycommander", "container", "panels", "similar", "cardstotokens", "tokenmappings"),
    *("notes", "problems", "unknown_details"),
)
# Beside one of these, a key is no board: Moxfield's cover card, and the layout of Scryfall's editor.
_ASIDE = {"main": ("mainboard", "boards"), "sections": ("entries",)}


def read_json(text: str, pool: Pool) -> Listing:
    root = _load(text)
    deck = root["data"] if isinstance(root, dict) and isinstance(root.get("data"), dict) else root
    walker = _Walker(deck, pool)
    walker.walk(deck, Board.MAIN, is_board=False)
    listing = walker.listing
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
    if len(dict(pairs)) < len(pairs):  # Only the last of them would be read.
        [(twice, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise InputError(f"the JSON has the key {clip(twice, 40)!r} twice in one object")
    return {key if " " in key else key.lower(): value for key, value in pairs}


class _Walker:
    """Visits every value of a deck. Each is read, is known to be metadata, or is searched for cards to report."""

    def __init__(self, deck: Any, pool: Pool) -> None:
        self.listing = Listing()
        self.pool = pool
        self.reader = LineReader(self.listing, pool)
        self.excluded = _excluded_categories(deck)
        self.strays = 0

    def walk(self, node: Any, board: Board, *, is_board: bool = True) -> None:
        if isinstance(node, list):
            for item in node:
                self._item(item, board)
        elif isinstance(node, dict):
            parts = [key for key, value in node.items() if self._is_part(key, value)]
            if is_board and not parts and (name := _name(node)):
                self._add(name, node, board)
            elif is_board and not parts:
                self._by_name(node, board)
            else:
                self._by_part(node, parts, board, is_board)

    def _is_part(self, key: str, value: Any) -> bool:
        """Say whether a key names a board, a category or a wrapper of them. Some cards have such names too."""
        if isinstance(value, str):
            return board_named(key) in (Board.COMMANDER, Board.COMPANION)
        is_named = key in _WRAPPERS or board_named(key) is not None or is_category(key)
        return is_named and isinstance(value, list | dict) and not (isinstance(value, dict) and self.pool.get(key))

    def _by_part(self, node: Json, parts: list[str], board: Board, is_board: bool) -> None:
        only_lists = all(isinstance(value, list) for value in node.values()) and is_board
        for key, value in node.items():
            if key in _METADATA or (key in _ASIDE and any(other in node for other in _ASIDE[key])):
                continue
            if key == "unknown" and isinstance(value, list):  # The output of `check`.
                self.walk(value, board)
            elif key == "cards" and isinstance(node.get("deck"), list):  # EDHREC gives the names again, without counts.
                self._sweep(value)
            elif key in parts and isinstance(value, str):
                self._item(value, board_named(key) or board)
            elif key in parts:
                self.walk(value, board_named(key) or board)
            elif type(value) is int and key not in _COUNT and self.pool.get(key):
                self._add(key, {"count": value}, board)
            elif only_lists:
                self.walk(value, board)
            else:
                self._sweep(value)

    def _by_name(self, cards: Json, board: Board) -> None:
        """Read a mapping from names to counts or to entries, or from categories to lists."""
        for key, value in cards.items():
            if isinstance(value, list):
                self.walk(value, board)
            elif isinstance(value, dict):
                self._add(_name(value) or key, value, board)
            elif key not in _COUNT and not (value is None and board_named(key)):
                self._add(key, {"count": value}, board)

    def _item(self, item: Any, board: Board) -> None:
        match item:
            case str() if item.strip():
                for read in self.reader.cards(" ".join(item[: limits.LINE_LENGTH].split()), None).reads:
                    read.entry.board = board if read.entry.board is Board.MAIN else read.entry.board
                    self._keep(read.entry)
            case [str(name), dict(fields)]:
                self._add(name, fields, board)
            case [str(name), int(count)] | [int(count), str(name)]:
                self._add(name, {"count": count}, board)
            case {"cards": list() | dict() as cards}:  # A named section.
                self.walk(cards, board_of_categories([str(item.get("name"))]) or board)
            case dict() if found := _name(item):
                self._add(found, item, board)
            case {"raw_text": str(text)}:  # A row for which Scryfall found no card. It may be blank, or a comment.
                self._item("" if text.startswith(("//", "#")) else text, board)
            case dict() if any(item.get(key) for key in _COUNT):
                raise InputError(f"an entry of the {board.value} has a count but no card name")
            case list():
                self.walk(item, board)
            case dict():
                self._sweep([*item, *item.values()])

    def _add(self, name: str, fields: Json, board: Board) -> None:
        count = next((fields[key] for key in _COUNT if fields.get(key) is not None), None)
        card = self.pool.get(clip(name))
        if count is None and card and (key := _unknown_count(fields, card)):
            raise InputError(f"{clip(name, 40)}: {clip(key, 40)!r} may or may not be its count: call it quantity")
        copies = parse_count(1 if count is None else count, clip(name, 40))
        self._keep(Entry(name, card, copies, _own_board(fields, self.excluded) or board))

    def _keep(self, entry: Entry) -> None:
        limits.enforce(len(self.listing.entries) + 1, limits.LINES, "entries")
        self.listing.entries.append(entry)

    def _sweep(self, node: Any, *, in_list: bool = False) -> None:
        """Report the cards in a list under a key that is not understood."""
        if isinstance(node, list):
            for item in node:
                self._sweep(item, in_list=True)
        elif isinstance(node, dict):
            if (name := _name(node)) and (in_list or any(key in node for key in _COUNT)):
                self._stray(name)
                return
            for key, value in node.items():
                if " " in key:
                    self._stray(key)
                if key not in _METADATA:
                    self._sweep(value)
        elif isinstance(node, str) and in_list:
            self._stray(node)

    def _stray(self, text: str) -> None:
        self.strays += 1
        limits.enforce(self.strays, limits.LINES, "entries")
        if card := read_line(clip(text), None, self.pool).entry.card:
            self.listing.pass_over(text, None, card)


def _unknown_count(fields: Json, card: OracleCard) -> str | None:
    """Give the key of an entry's only number, if the entry has little else and the number could be a count."""
    numbers = [(key, value) for key, value in fields.items() if type(value) is int and not is_fact(key)]
    if len(numbers) == 1 and 1 < numbers[0][1] <= (copies_allowed(card, 4) or DECK_SIZE) and len(fields) <= 3:
        return numbers[0][0]
    return None


def _name(fields: Json) -> str | None:
    inner = next((fields[key] for key in _CARD if isinstance(fields.get(key), dict)), None)
    names = (inner and _name(inner), fields.get("name"), fields.get("card"))
    return next((name.strip() for name in names if isinstance(name, str) and name.strip()), None)


def _own_board(fields: Json, excluded: set[str]) -> Board | None:
    if fields.get("iscommander") is True or fields.get("cmdr") is True:
        return Board.COMMANDER
    if fields.get("iscompanion") is True or fields.get("companion") is True:
        return Board.COMPANION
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
