"""Reads a list with one card a line, as tools export it and as people type it."""

import re
from dataclasses import dataclass, field
from itertools import pairwise

from loopfinder.decks.commanders import looks_constructed, may_lead
from loopfinder.decks.construction import DECK_SIZE, MINIMUM_SIZE, SIDEBOARD_SIZE
from loopfinder.decks.formats.line import read_line, strip_markup
from loopfinder.decks.listing import Board, Entry, Listing, board_named, clip, total
from loopfinder.sources import Pool
from loopfinder.sources.names import fold

_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u2060\ufeff]")
_COMMENT = re.compile(r"//+|#+|;|<!--")
_TITLE = re.compile(r"(?:(?:deck ?)?name|title|deck) ?[:=] ?(\D.*)", re.IGNORECASE)
_NOT_CONTENT = re.compile(r"LAYOUT (?:MAIN|SIDEBOARD):|```|\[/?deck\b.*\]$(?<!^\[deck\])|[\W_]*$(?<!___)|sep=.$")
_TALLY = re.compile(r"^\d+x? (?=\D)|[(\[]\d+[^()\[\]]*[)\]]|[-–—:] ?\d+(?: cards?)?$| \d+$|\(s\)", re.IGNORECASE)
_CATEGORY = re.compile(
    r"(?:other|non|basic|utility|mana|card|board|spot|total)?"
    r"(?:(?:creature|land|instant|artifact|enchantment|planeswalker|battle|spell|card|ramp|draw|removal|wipe|rock|dork"
    r"|tutor|combo|wincon|wincondition|payoff|protection|recursion|interaction|advantage|other|total)s?"
    r"|sorcery|sorceries|and)+"
)
_METADATA = ("about", "metadata")  # Arena's and Forge's headings.
_SKIPS_SHOWN = 10


@dataclass
class _Section:
    board: Board
    entries: list[Entry] = field(default_factory=list)
    has_categories: bool = False


def read_text(lines: list[str], pool: Pool) -> Listing:
    return _Reader(pool).read(lines)


class _Reader:
    def __init__(self, pool: Pool) -> None:
        self.pool = pool
        self.listing = Listing()
        self.sections = [_Section(Board.MAIN)]
        self.uncounted: list[Entry] = []
        self.block = 0
        self.in_metadata = False

    def read(self, lines: list[str]) -> Listing:
        lines = [" ".join(_INVISIBLE.sub("", line).split()) for line in lines]
        double_spaced = not any(above and below for above, below in pairwise(lines))
        for number, (above, line) in enumerate(pairwise(["", *lines]), 1):
            if line:
                self._line(line, number)
            elif not (double_spaced and above):
                self.block += 1
                self.in_metadata = False
        self._sift_uncounted()
        for section in self.sections:
            self._assign(section)
        self._find_bare_sideboard()
        return self.listing

    def _line(self, line: str, number: int) -> None:
        comment = _COMMENT.match(line)
        text = strip_markup(line[comment.end() :].strip() if comment else line)
        if _NOT_CONTENT.match(text) or self._heading(text):
            return
        if title := _TITLE.match(text) or (self.in_metadata and re.match(r"Name (.+)", text)):
            self.listing.title = self.listing.title or title[1]
        elif comment and not text.lower().startswith("commander:"):
            if line.startswith("# ") and number == 1:
                self.listing.title = text
        elif not self.in_metadata or text[0].isdigit():
            self._cards(line if not comment else text, number)

    def _heading(self, text: str) -> bool:
        label = _TALLY.sub("", text)
        if board := board_named(label):
            self.sections.append(_Section(board))
        elif _CATEGORY.fullmatch(fold(label)) and not self.pool.get(label):
            self._category()
        elif fold(label) not in _METADATA:
            return False
        self.block += 1
        self.in_metadata = fold(label) in _METADATA
        return True

    def _category(self) -> None:
        """A category ends a board, unless that board is itself divided into categories."""
        section = self.sections[-1]
        if not section.entries and section.board is not Board.COMMANDER:
            section.has_categories = True
        elif not section.has_categories:
            self.sections.append(_Section(Board.MAIN))

    def _cards(self, line: str, number: int) -> None:
        text = strip_markup(line)
        found = self._several(line, number) or [read_line(text, number, self.pool)]
        for entry, counted in found:
            if not (entry.card or counted) and (text.endswith(":") or re.search(r"\(\d+( cards?)?\)$", text)):
                self._category()
                continue
            entry.block = self.block
            self.sections[-1].entries.append(entry)
            self.listing.entries.append(entry)
            if not counted:
                self.uncounted.append(entry)

    def _several(self, line: str, number: int) -> list[tuple[Entry, bool]]:
        """The cards of a line that holds more than one: `A; B`, `[[A]] + [[B]]` or `Commanders: A + B`."""
        parts = re.split(r";| \+ |(?<=\]\])[^\[\]\d]*(?=(?:\d+x? )?\[\[)", line)
        if len(parts) == 1:
            return []
        found = [read_line(text, number, self.pool) for part in parts if (text := strip_markup(part))]
        if sum(1 for entry, _ in found if entry.card) < 2:
            return []
        if line.lower().startswith("commander"):
            for entry, _ in found:
                entry.board = Board.COMMANDER
        return found

    def _sift_uncounted(self) -> None:
        """A line without a count is a card, a misspelt card, the title or a remark."""
        entries = self.listing.entries
        has_counts = 2 * len(self.uncounted) < len(entries)
        skipped: list[Entry] = []
        for entry in self.uncounted:
            is_first = entry is entries[0] and len(self.sections[0].entries) > 0 and len(entries) > 1
            if entry.card:  # Decks are often named for their commander.
                is_remark = is_first and has_counts and any(other.card == entry.card for other in entries[1:])
            else:
                is_remark = (has_counts or is_first) and not (len(skipped) < 100 and self.pool.suggest(entry.name))
            if is_remark:
                skipped.append(entry)
        for entry in skipped[:_SKIPS_SHOWN]:
            is_title = entry is entries[0] and not self.listing.title
            self.listing.title = entry.name if is_title else self.listing.title
            how = "Read as the title" if is_title else "Skipped, as it names no card"
            self.listing.notes.append(f"{how} (line {entry.line}): {clip(entry.name, 60)}")
        if len(skipped) > _SKIPS_SHOWN:
            self.listing.notes.append(f"Skipped {len(skipped) - _SKIPS_SHOWN} more lines that name no card.")
        dropped = set(skipped)
        for kept in (entries, *(section.entries for section in self.sections)):
            kept[:] = [entry for entry in kept if entry not in dropped]

    def _assign(self, section: _Section) -> None:
        entries = [entry for entry in section.entries if entry.board is Board.MAIN]
        if not entries or section.board is Board.MAIN:
            return
        if section.board is Board.COMMANDER:
            entries = _commanders_among(entries)
        elif section.board is Board.COMPANION:
            entries = entries[:1]
        elif section.board is Board.TOKENS and self._are_token_makers(entries):
            entries = []
        for entry in entries:
            entry.board = section.board

    def _are_token_makers(self, entries: list[Entry]) -> bool:
        """A "Tokens" heading may be a category of the deck. A few tokens share a card's name."""
        held = sum(total(s.entries) for s in self.sections if s.board in (Board.MAIN, Board.COMMANDER))
        return held < DECK_SIZE and 2 * sum(1 for entry in entries if entry.card) > len(entries)

    def _find_bare_sideboard(self) -> None:
        """MTGO writes a 60-card deck's sideboard after a blank line, with no heading."""
        entries = self.listing.entries
        if len(self.sections) > 1 or any(entry.board is not Board.MAIN for entry in entries):
            return
        last = [entry for entry in entries if entry.block == entries[-1].block]
        if (
            total(last) <= SIDEBOARD_SIZE
            and total(entries) - total(last) >= MINIMUM_SIZE
            and looks_constructed(entries)
        ):
            for entry in last:
                entry.board = Board.SIDEBOARD


def _commanders_among(entries: list[Entry]) -> list[Entry]:
    """The deck often follows its commanders with no heading of its own."""
    first_block = [entry for entry in entries if entry.block == entries[0].block]
    if len(entries) == 2 and may_lead(entries):
        return entries
    if len(first_block) <= 2:
        return first_block
    return entries[:2] if may_lead(entries[:2]) else entries[:1]
