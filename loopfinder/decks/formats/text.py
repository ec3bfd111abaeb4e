"""Reads a list with one card a line, as tools export it and as people type it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise, takewhile

from loopfinder.decks import limits
from loopfinder.decks.construction import can_command
from loopfinder.decks.formats.line import read_line, strip_markup
from loopfinder.decks.formats.sections import Heading, assign_boards
from loopfinder.decks.listing import Board, Entry, Listing, board_named, clip
from loopfinder.sources import Pool
from loopfinder.sources.names import fold

_COMMENT = re.compile(r"//+|#+|;|<!--")
_TITLE = re.compile(r"(?:(?:deck ?)?name|title|deck) ?[:=] ?(\D.*)", re.IGNORECASE)
# XMage's layout, fences, BBCode, ruled lines, and Excel's delimiter hint.
_NOT_CONTENT = re.compile(r"LAYOUT (?:MAIN|SIDEBOARD):|```|\[/deck\]|\[deck=|[\W_]*$|sep=.$")
# The count in a heading: "35 Lands", "Lands (35)", "Lands: 35".
_TALLY = re.compile(r"^\d+x? (?=\D)|[(\[]\d+[^()\[\]]*[)\]]|[-–—:] ?\d+(?: cards?)?$| \d+$|\(s\)", re.IGNORECASE)
_HEADING_END = re.compile(r"(?::|\(\d+(?: cards?)?\))$")
_CATEGORY = re.compile(
    r"(?:other|non|basic|utility|mana|board|spot)?"
    r"(?:(?:creature|land|instant|artifact|enchantment|planeswalker|battle|spell|card|ramp|draw|removal|wipe|rock|dork"
    r"|tutor|combo|wincon|wincondition|payoff|protection|recursion|interaction|advantage|other|total)s?"
    r"|sorcery|sorceries|and){1,3}"
)
_BETWEEN_CARDS = re.compile(r";| \+ |(?<=\]\])[^\[\]\d]{0,9}(?=(?:\d+x? )?\[\[)")
_METADATA = ("about", "metadata")  # Arena's and Forge's headings.
_SKIPS_SHOWN = 10


@dataclass(frozen=True)
class _Bare:
    """A line with no count: a card, a misspelt card, a heading, the title or a remark."""

    entry: Entry
    text: str


_Line = Heading | Entry | _Bare


def read_text(lines: list[str], pool: Pool) -> Listing:
    listing = Listing()
    read = list(_Scanner(listing, pool).scan(lines))
    listing.entries = assign_boards(_Sifter(read, listing, pool).sift())
    return listing


class _Scanner:
    """Reads each line by itself."""

    def __init__(self, listing: Listing, pool: Pool) -> None:
        self.listing = listing
        self.pool = pool
        self.block = 0
        self.names = 0
        self.in_metadata = False

    def scan(self, lines: list[str]) -> Iterator[_Line]:
        lines = [" ".join(line.split()) for line in lines]
        double_spaced = not any(above and below for above, below in pairwise(lines))
        for number, (above, line) in enumerate(pairwise(["", *lines]), 1):
            if line:
                yield from self._line(line, number)
            elif not (double_spaced and above):
                self._start_block()

    def _line(self, line: str, number: int) -> Iterator[_Line]:
        comment = _COMMENT.match(line)
        text = strip_markup(line[comment.end() :].strip() if comment else line)
        label = _TALLY.sub("", text)
        if _NOT_CONTENT.match(text):
            return
        if fold(label) in _METADATA:
            self.in_metadata = True
        elif (board_named(label) or _CATEGORY.fullmatch(fold(label))) and not self.pool.get(label):
            self._start_block()
            yield Heading(board_named(label))
        elif title := _TITLE.match(text) or (self.in_metadata and re.match(r"Name (.+)", text)):
            self.listing.title = self.listing.title or title[1]
        elif comment and text.lower().startswith("commander:"):
            yield from self._cards(text, number)
        elif line.startswith("# ") and number == 1:
            self.listing.title = text
        elif line.startswith("##"):
            self._start_block()
            yield Heading(None)
        elif not (comment or (self.in_metadata and "=" in text)):
            yield from self._cards(line, number)

    def _cards(self, line: str, number: int) -> Iterator[_Line]:
        """A line may hold several: `A; B`, `[[A]] + [[B]]` or `Commanders: A + B`."""
        parts = [text for part in _BETWEEN_CARDS.split(line) if (text := strip_markup(part))]
        self.names += len(parts)
        limits.enforce(self.names, limits.LINES, "entries")
        found = [read_line(text, number, self.pool) for text in parts] if len(parts) > 1 else []
        if sum(1 for entry, _ in found if entry.card) < 2:
            parts = [strip_markup(line)]
            found = [read_line(parts[0], number, self.pool)]
        are_commanders = parts[0].lower().startswith("commander") and found[0][0].board is Board.COMMANDER
        for text, (entry, is_certain) in zip(parts, found, strict=True):
            entry.block = self.block
            entry.board = Board.COMMANDER if are_commanders else entry.board
            yield entry if is_certain or len(found) > 1 else _Bare(entry, text)

    def _start_block(self) -> None:
        self.block += 1
        self.in_metadata = False


class _Sifter:
    """Decides what each bare line is, from the lines around it."""

    def __init__(self, lines: list[_Line], listing: Listing, pool: Pool) -> None:
        self.lines = lines
        self.listing = listing
        self.pool = pool
        self.entries = [_entry(line) for line in lines]
        self.has_counts = sum(isinstance(line, Entry) for line in lines) > sum(
            isinstance(line, _Bare) for line in lines
        )
        self.searches = limits.SUGGESTIONS

    def sift(self) -> list[Heading | Entry]:
        kept: list[Heading | Entry] = []
        skipped = []
        for at, line in enumerate(self.lines):
            if not isinstance(line, _Bare):
                kept.append(line)
            elif self._is_card(at, line):
                kept.append(line.entry)
            elif at == 0 and not self.listing.title and not _HEADING_END.search(line.text):
                self.listing.title = line.text
                self.listing.notes.append(f"Read as the title (line {line.entry.line}): {clip(line.text, 60)}")
            else:
                kept += [Heading(None)] if self._opens_block(at) or _HEADING_END.search(line.text) else []
                skipped.append(f"Read as a heading or remark (line {line.entry.line}): {clip(line.text, 60)}")
        self.listing.notes += skipped[:_SKIPS_SHOWN]
        if len(skipped) > _SKIPS_SHOWN:
            self.listing.notes.append(f"Read {len(skipped) - _SKIPS_SHOWN} more lines as headings or remarks.")
        return kept

    def _is_card(self, at: int, line: _Bare) -> bool:
        if len(self.lines) == 1 or (at > 0 and self.lines[at - 1] == Heading(Board.COMMANDER)):
            return True
        if (card := line.entry.card) and can_command(card):  # Decks are often named for their commander.
            return not (at == 0 and self._is_listed([card.name]))
        if card:
            return not self._heads_block(at, line)
        if _HEADING_END.search(line.text):
            return False
        if at > 0 and (not self.has_counts or (self.pool.is_starter and not self._opens_block(at))):
            return True
        self.searches -= 1
        similar = self.pool.suggest(line.entry.name) if self.searches > 0 else []
        return bool(similar) and not self._is_listed(similar)

    def _heads_block(self, at: int, line: _Bare) -> bool:
        """Sacrifice, Flicker and Counterspell are cards, and also what people call their categories."""
        if not self._opens_block(at) or " " in line.entry.name.strip():
            return False
        below = list(takewhile(lambda entry: entry and entry.block == line.entry.block, self.entries[at + 1 : at + 99]))
        tallies = line.entry.count > 1 and line.entry.count == sum(entry.count for entry in below if entry)
        return bool(below) and (self.has_counts or tallies or line.text.endswith(":"))

    def _opens_block(self, at: int) -> bool:
        above, entry = self.entries[at - 1], self.entries[at]
        return at == 0 or above is None or entry is None or above.block != entry.block

    def _is_listed(self, names: list[str]) -> bool:
        return any(entry and entry.card and entry.card.name in names for entry in self.entries[1:])


def _entry(line: _Line) -> Entry | None:
    return line.entry if isinstance(line, _Bare) else line if isinstance(line, Entry) else None
