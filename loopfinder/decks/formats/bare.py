"""Decides what each line without a count is, from the lines around it."""

import re
from itertools import takewhile

from loopfinder.decks import limits
from loopfinder.decks.construction import DECK_SIZE, can_command
from loopfinder.decks.formats.sections import Heading, deck_size
from loopfinder.decks.formats.several import LineReader
from loopfinder.decks.listing import Board, Entry, at_most, clip
from loopfinder.value import Value

_HEADING_END = re.compile(r"(?::|\(\d+(?: cards?)?\))$")


class Bare(Value):
    """A line with no count: a card, a misspelt card, a heading, the title or a remark."""

    entry: Entry
    text: str


ScannedLine = Heading | Entry | Bare


def sift(lines: list[ScannedLine], reader: LineReader) -> list[Heading | Entry]:
    """Each bare line becomes an entry, is known to be no card, or is reported as passed over."""
    return _Sifter(lines, reader).sift()


class _Sifter:
    def __init__(self, lines: list[ScannedLine], reader: LineReader) -> None:
        self.lines = lines
        self.reader = reader
        self.listing = reader.listing
        self.pool = reader.pool
        self.entries = [_entry(line) for line in lines]
        self.listed = {entry.card.name for entry in self.entries[1:] if entry and entry.card}
        counted = [line for line in lines if isinstance(line, Entry)]
        bare = [at for at, line in enumerate(lines) if isinstance(line, Bare)]
        self.has_counts = len(counted) > sum(1 for at in bare if not self._opens_block(at) or self._is_alone(at))
        # Some people write a count only where it is above one.
        self.counts_singles = self.has_counts and any(e.count == 1 and e.board is Board.MAIN for e in counted)
        self.searches = limits.SUGGESTIONS

    def sift(self) -> list[Heading | Entry]:
        verdicts = {at: self._is_card(at, line) for at, line in enumerate(self.lines) if isinstance(line, Bare)}
        unsure = [at for at, verdict in verdicts.items() if verdict is None]
        if unsure and deck_size(self._kept(verdicts | dict.fromkeys(unsure, True))) == DECK_SIZE:
            verdicts |= dict.fromkeys(unsure, True)
        kept = self._kept(verdicts)
        is_whole, remarks = deck_size(kept) >= DECK_SIZE, []
        for at, line in enumerate(self.lines):
            if not isinstance(line, Bare) or verdicts[at]:
                continue
            if verdicts[at] is None or self._could_be_card(at, line, is_whole):
                self.listing.pass_over(line.text, line.entry.line, line.entry.card)
            elif at == 0 and not self.listing.title and not _HEADING_END.search(line.text):
                self.listing.title = line.text
                self.listing.notes.append(f"Read as the title (line {line.entry.line}): {clip(line.text, 60)}")
            else:
                remarks.append(f"Read as a heading or remark (line {line.entry.line}): {clip(line.text, 60)}")
        self.listing.notes += at_most(remarks, "Read {} more lines as headings or remarks.")
        return kept

    def _kept(self, verdicts: dict[int, bool | None]) -> list[Heading | Entry]:
        kept: list[Heading | Entry] = []
        for at, line in enumerate(self.lines):
            if not isinstance(line, Bare):
                kept.append(line)
            elif verdicts[at]:
                kept.append(line.entry)
            elif self._opens_block(at) or _HEADING_END.search(line.text):
                kept.append(Heading(None))
        return kept

    def _is_card(self, at: int, line: Bare) -> bool | None:
        """Say whether a line is a card, or None where the lines around it do not settle it."""
        if len(self.lines) == 1 or (at > 0 and self.lines[at - 1] == Heading(Board.COMMANDER)):
            return True
        if (card := line.entry.card) and can_command(card):  # Decks are often named for their commander.
            return not (at == 0 and card.name in self.listed)
        if card:
            return self._is_no_heading(at, line)
        if _HEADING_END.search(line.text):
            return False
        if at > 0 and (not self.has_counts or (self.pool.is_starter and not self._opens_block(at))):
            return True
        self.searches -= 1
        if self.searches < 0:
            return None
        similar = self.pool.suggest(line.entry.name)
        return bool(similar) and self.listed.isdisjoint(similar)

    def _is_no_heading(self, at: int, line: Bare) -> bool | None:
        """Some cards have a one-word name that people also give to a category."""
        below = list(takewhile(lambda entry: entry and entry.block == line.entry.block, self.entries[at + 1 : at + 99]))
        if not below or not self._opens_block(at) or " " in line.entry.name.strip():
            return True
        if line.text.endswith(":") or 1 < line.entry.count == sum(entry.count for entry in below if entry):
            return False
        return None if self.counts_singles and isinstance(self.lines[at + 1], Entry) else True

    def _could_be_card(self, at: int, line: Bare, is_whole: bool) -> bool:
        """Say whether a line that was taken for a title, a heading or a remark could be a card that the pool lacks."""
        if line.entry.card or _HEADING_END.search(line.text):
            return False
        if not self._opens_block(at) or (at > 0 and self.reader.names_a_card(line.text)):
            return True
        is_title = at == 0 and self._opens_block(1)
        is_heading = self.has_counts and not self._is_alone(at)
        return not (is_whole or ((is_title or is_heading) and not self.pool.is_starter))

    def _is_alone(self, at: int) -> bool:
        return at > 0 and (at + 1 == len(self.lines) or self._opens_block(at + 1))

    def _opens_block(self, at: int) -> bool:
        above, entry = self.entries[at - 1], self.entries[at]
        return at == 0 or above is None or entry is None or above.block != entry.block


def _entry(line: ScannedLine) -> Entry | None:
    return line.entry if isinstance(line, Bare) else line if isinstance(line, Entry) else None
