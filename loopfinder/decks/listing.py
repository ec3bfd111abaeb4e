"""Holds what a file says, in the same terms for every format."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import Enum

from loopfinder.decks import limits
from loopfinder.decks.deck import PassedOver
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
    passed_over: list[PassedOver] = field(default_factory=list)

    def pass_over(self, text: str, line: int | None, card: OracleCard | None) -> None:
        """Report something that could be a card of the deck, and is not read as one."""
        self.passed_over.append(PassedOver(clip(text, 60), line, card))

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
# The count in a heading: "35 Lands", "Lands (35)", "Lands: 35".
_TALLY = re.compile(r"^\d+x? (?=\D)|[(\[]\d+[^()\[\]]*[)\]]|[-–—:] ?\d+(?: cards?)?$| \d+$|\(s\)", re.IGNORECASE)
_CATEGORY = re.compile(
    r"(?:other|non|basic|utility|mana|board|spot)?"
    r"(?:(?:creature|land|instant|artifact|enchantment|planeswalker|battle|spell|card|ramp|draw|removal|wipe|rock|dork"
    r"|tutor|combo|wincon|wincondition|payoff|protection|recursion|interaction|advantage|other|total)s?"
    r"|sorcery|sorceries|and){1,3}"
)
_LONGEST_HEADING = 400
_NOTES_SHOWN = 10


def without_tally(heading: str) -> str:
    return _TALLY.sub("", heading[:_LONGEST_HEADING])


def is_category(label: str) -> bool:
    """Say whether it is a card type, or one of the usual names for a part of a deck."""
    return _CATEGORY.fullmatch(fold(label)) is not None


def at_most(notes: list[str], rest: str) -> list[str]:
    """Keep the first few notes of one kind, and then `rest` with the number of the others."""
    return notes if len(notes) <= _NOTES_SHOWN else [*notes[:_NOTES_SHOWN], rest.format(len(notes) - _NOTES_SHOWN)]


def board_named(label: str) -> Board | None:
    """Give the board that a heading, zone or column value names."""
    return _BOARDS.get(fold(label))


def board_of_categories(categories: Iterable[str]) -> Board | None:
    """Categories and tags are free text, and "Tokens" there means cards that make them."""
    boards = set(map(board_named, categories))
    return next((b for b in (Board.COMMANDER, Board.MAYBEBOARD, Board.COMPANION, Board.SIDEBOARD) if b in boards), None)


def is_count(text: str) -> bool:
    return _COUNT.fullmatch(text.strip()) is not None


def number_in(count: str) -> int:
    """Give the value of a text for which `is_count` holds."""
    return int((re.findall(r"\d+", count)[0].lstrip("0") or "0")[:9])


def parse_count(value: object, where: str) -> int:
    if not is_count(str(value)):
        raise InputError(f"{where}: {clip(str(value))!r} is not a number of cards")
    count = number_in(str(value))
    limits.enforce(count, limits.COPIES, f"copies of a card ({where})")
    return count


def total(entries: Iterable[Entry]) -> int:
    return sum(entry.count for entry in entries)


def clip(text: str, length: int = 150) -> str:
    """Give a user's words, fit to be shown: one short line with no control codes."""
    words = " ".join(text[: 2 * length].split())
    shown = "".join(letter if letter.isprintable() else "\ufffd" for letter in words)
    return shown if len(shown) <= length else shown[: length - 3] + "..."
