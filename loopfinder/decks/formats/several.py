"""Reads all the cards on a line, which may have a label and name several."""

import re
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from loopfinder.decks import limits
from loopfinder.decks.commanders import may_lead
from loopfinder.decks.formats.line import Read, read_line, strip_markup
from loopfinder.decks.listing import Board, Listing, board_named, is_category, without_tally
from loopfinder.sources import Pool
from loopfinder.sources.names import fold

_BRACKETS = r"\([^()]*\)|\[[^\[\]]*\]|\{[^{}]*\}|\^[^^]*\^| #.*"  # Sets, categories and tags.
_SEPARATOR = re.compile(
    rf"{_BRACKETS}|(?P<list> ?[;,] ?(?:and )?| [+&] | and )|(?P<aside> ?/+ ?| [-–—|] )|"
    r"(?P<gap>(?<![)\]]) (?=\d{1,2}x? [^\W\d]))"  # A number after a set's code is the card's number in it.
)
_MARKS = re.compile(rf"{_BRACKETS}|\|\S*|\*\w+\*|\b[x×]?\d\S*|(?i:\bfoil\b)")
_BETWEEN_LINKS = re.compile(r"(?<=\]\])[^\[\]\d]{0,9}(?=(?:\d+x? )?\[\[)")
_LABELLED = re.compile(r"([^:]{1,40}): ?(.+)")
# These name a board before a colon. As a tag or a category, they need not.
_LABELS = {"partner": Board.COMMANDER, "partners": Board.COMMANDER, "background": Board.COMMANDER}
_LABELS |= dict.fromkeys(("cut", "cuts", "upgrades"), Board.MAYBEBOARD)
_REMARK = re.compile(r"^ ?//| [-–—]+ ")
_MOST_WORDS = 12  # Of a card's name.
_MOST_PARTS = 5  # Into which commas and the like divide one card's name.


class Cards(NamedTuple):
    reads: list[Read]
    category: str = ""  # The line's label, unless that names a board.


class _Piece(NamedTuple):
    joint: str  # The kind of separator before it.
    read: Read


class LineReader:
    """Tells the listing about whatever on a line could be a card and is not read as one."""

    def __init__(self, listing: Listing, pool: Pool) -> None:
        self.listing = listing
        self.pool = pool
        self._parts = 0

    def cards(self, line: str, number: int | None) -> Cards:
        """A line that is no list of cards is one entry, which may be unknown."""
        text = strip_markup(_BETWEEN_LINKS.sub("; ", line)) or line
        whole = read_line(text, number, self.pool)
        if whole.entry.card and not _separators(whole.tail):
            return Cards([self._checked(whole)])
        if (labelled := _LABELLED.fullmatch(text)) and ":" not in ((whole.entry.card and whole.entry.name) or ""):
            label = without_tally(labelled[1])
            board = _LABELS.get(fold(label)) or board_named(label)
            is_known = bool(board) or is_category(label)
            # What follows a count is a card's name, which may have a colon.
            if (is_known or not text[0].isdigit()) and (reads := self._listed(labelled[2], number, board, is_known)):
                return Cards(reads, "" if board else label)
        return Cards((self._listed(text, number, None, False, whole) if _separators(text) else []) or [whole])

    def names_a_card(self, text: str) -> bool:
        return any(piece.read.entry.card for piece in self._pieces(text, None))

    def _listed(
        self, text: str, number: int | None, board: Board | None, is_list: bool, whole: Read | None = None
    ) -> list[Read]:
        """Give the entries of a list, or none if the text is not one. `whole` is the text read as one card."""
        pieces = list(self._pieces(text, number))
        known = {piece.read.entry.card for piece in pieces} - {None}
        if whole and whole.entry.card and pieces and pieces[0].read.entry.card != whole.entry.card:
            return []
        if whole and not whole.entry.card:
            # A misspelt name may have another card's name as a part.
            if len(known) < 2 or 2 * sum(1 for piece in pieces if piece.read.entry.card) <= len(pieces):
                return []
        elif not known:
            return [_on(read_line(text, number, self.pool), board)] if is_list else []
        reads = [pieces[0].read]
        in_remark = False
        for joint, read in pieces[1:]:
            in_remark |= joint == "aside"
            if self._belongs(read, reads, joint, in_remark, board, whole is None or len(known) > 1):
                reads.append(read)
                in_remark = False
            elif read.entry.card:
                self.listing.pass_over(read.entry.name, number, read.entry.card)
        if whole and len(reads) == 1:
            return [self._checked(whole)]
        return [_on(self._checked(read), board) for read in reads]

    def _belongs(
        self, read: Read, before: list[Read], joint: str, in_remark: bool, board: Board | None, is_list: bool
    ) -> bool:
        """Say whether a later piece of a line is one more entry, and not a remark on the last."""
        entry = read.entry
        if entry.card:
            is_partner = board is Board.COMMANDER or may_lead([before[-1].entry, entry])
            is_remark = in_remark or (before[0].is_certain and " " not in entry.name)  # As in "1 Name, foil".
            return entry.card != before[-1].entry.card and (read.is_certain or is_partner or not is_remark)
        if in_remark:
            return board is Board.COMMANDER and bool(self.pool.is_starter or self.pool.suggest(entry.name))
        return (is_list or read.is_certain) if joint == "list" else bool(self.pool.suggest(entry.name))

    def _pieces(self, text: str, number: int | None) -> Iterator[_Piece]:
        """Divide the text at its separators, except those inside a card's name."""
        marks = _separators(text)
        self._parts += len(marks)
        limits.enforce(self._parts, limits.LINES, "entries")
        starts, ends = [0, *(mark.end() for mark in marks)], [*(mark.start() for mark in marks), len(text)]
        first = 0
        while first < len(starts):
            for last in reversed(range(first, min(first + _MOST_PARTS, len(ends)))):
                part = text[starts[first] : ends[last]].strip(' ."')
                if last > first and ";" in part:
                    continue
                read = read_line(part, number, self.pool)
                if read.entry.card and not _separators(read.tail):
                    break
            if fold(part):
                yield _Piece(str(marks[first - 1].lastgroup) if first else "", read)
            first = last + 1

    def _checked(self, read: Read) -> Read:
        """What follows a name is a set, a price, a tag or a remark, unless it is another card."""
        for words in map(str.split, _MARKS.split(_REMARK.split(read.tail)[0])[:_MOST_WORDS]):
            starts = reversed(list(accumulate(words[:_MOST_WORDS], "{} {}".format)))
            if card := next(filter(None, map(self.pool.get, starts)), None):
                self.listing.pass_over(card.name, read.entry.line, card)
        return read


def _separators(text: str) -> list[re.Match[str]]:
    return [mark for mark in _SEPARATOR.finditer(text) if mark.lastgroup]


def _on(read: Read, board: Board | None) -> Read:
    if board is None:
        return read
    read.entry.board = board if read.entry.board is Board.MAIN else read.entry.board
    return read._replace(is_certain=True)
