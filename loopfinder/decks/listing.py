"""What a file says, in the same terms for every format."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import Enum

from loopfinder.decks import limits
from loopfinder.errors import InputError
from loopfinder.sources import OracleCard
from loopfinder.sources.names import fold


class Board(Enum):
    COMMANDER = "commander"
    MAIN = "main deck"
    SIDEBOARD = "sideboard"
    MAYBEBOARD = "maybeboard"
    COMPANION = "companion"
    TOKENS = "tokens"
    EXTRAS = "outside the deck"


@dataclass(eq=False)
class Entry:
    name: str
    card: OracleCard | None
    count: int = 1
    board: Board = Board.MAIN
    line: int | None = None
    block: int = 0  # Blank lines divide a text list into blocks.


@dataclass
class Listing:
    entries: list[Entry] = field(default_factory=list)
    title: str = ""
    notes: list[str] = field(default_factory=list)
    cover: OracleCard | None = None  # The card that the file shows as its picture: often the commander.

    def on(self, *boards: Board) -> list[Entry]:
        return [entry for entry in self.entries if entry.board in boards]


_LABELS = {
    Board.COMMANDER: "commander commanders cmdr general generals commandzone commandant comandante kommandeur",
    Board.MAIN: "deck decklist main maindeck mainboard library the99 the98 mazo mazzo",
    Board.SIDEBOARD: "sideboard side sb reserve banquillo",
    Board.MAYBEBOARD: "maybeboard maybe maybes considering wishlist acquire acquireboard scratchpad",
    Board.COMPANION: "companion companions compagnon companero gefahrte",
    Board.TOKENS: "token tokens tokensextras emblems",
    Board.EXTRAS: "outside attractions contraptions stickers planes schemes signaturespells",
}
_BOARDS = {label: board for board, labels in _LABELS.items() for label in labels.split()}
_COUNT = re.compile(r"[x×]?\s*(\d+)(?:[.,]0{1,2})?\s*[x×]?", re.IGNORECASE)


def board_named(label: str) -> Board | None:
    """The board that a heading, zone or column value names."""
    return _BOARDS.get(fold(label))


def board_of_categories(categories: Iterable[str]) -> Board | None:
    """Categories and tags are free text, and "Tokens" there means cards that make them."""
    boards = set(map(board_named, categories))
    return next((b for b in (Board.COMMANDER, Board.MAYBEBOARD, Board.COMPANION, Board.SIDEBOARD) if b in boards), None)


def is_count(text: str) -> bool:
    return _COUNT.fullmatch(text.strip()) is not None


def parse_count(value: object, where: str) -> int:
    if not (match := _COUNT.fullmatch(str(value).strip())):
        raise InputError(f"{where}: {clip(str(value))!r} is not a number of cards")
    count = int((match[1].lstrip("0") or "0")[:9])
    limits.enforce(count, limits.COPIES, f"copies of a card ({where})")
    return count


def total(entries: Iterable[Entry]) -> int:
    return sum(entry.count for entry in entries)


def clip(text: str, length: int = 150) -> str:
    """A user's words, fit to be shown: one short line with no control codes."""
    words = " ".join(text[: 2 * length].split())
    shown = "".join(letter if letter.isprintable() else "\ufffd" for letter in words)
    return shown if len(shown) <= length else shown[: length - 3] + "..."
