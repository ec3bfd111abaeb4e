"""Reads a list with one card a line, as tools export it and as people type it."""

import re
from collections.abc import Iterator
from itertools import pairwise

from loopfinder.decks.construction import DECK_SIZE
from loopfinder.decks.formats.bare import Bare, ScannedLine, sift
from loopfinder.decks.formats.line import strip_markup
from loopfinder.decks.formats.sections import Heading, assign_boards
from loopfinder.decks.formats.several import LineReader
from loopfinder.decks.listing import Board, Entry, Listing, board_named, is_category, total, without_tally
from loopfinder.sources import Pool
from loopfinder.sources.names import fold

_COMMENT = re.compile(r"//+|#+|;|<!--")
_TITLE = re.compile(r"(?:(?:deck ?)?name|title|deck) ?[:=] ?(\D.*)", re.IGNORECASE)
_WRAPPING = re.compile(r"^```[a-z]*$|```|\[/deck\]|\[deck\](?=.)|\[deck=[^\[\]]*\]")  # Fences and BBCode.
# XMage's layout, ruled lines, Excel's delimiter hint, links, and facts about the deck.
_NOT_CONTENT = re.compile(
    r"LAYOUT (?:MAIN|SIDEBOARD):|[\W_]*$|sep=.$|https?://\S+$"
    r"|(?:author|bracket|by|colou?rs|cover|created|date|description|format|link|notes?|price|source|total|updated|url):",
    re.IGNORECASE,
)
_METADATA = ("about", "metadata")  # Arena's and Forge's headings.
_LONG_RUN = 5  # No format allows five copies, so counts of 1, 2, 3, 4, 5 are row numbers.


def read_text(lines: list[str], pool: Pool) -> Listing:
    listing = Listing()
    scanner = _Scanner(listing, pool)
    read = list(scanner.scan(lines))
    _drop_row_numbers([line for line in read if isinstance(line, Entry) and line.board is Board.MAIN], listing)
    listing.entries = assign_boards(sift(read, scanner.reader))
    _drop_mentions(scanner.labelled, listing)
    return listing


class _Scanner:
    """Reads each line by itself."""

    def __init__(self, listing: Listing, pool: Pool) -> None:
        self.listing = listing
        self.pool = pool
        self.reader = LineReader(listing, pool)
        self.block = 0
        self.in_metadata = False
        self.labelled: list[Entry] = []  # Those with no count on a line such as "Ramp: A, B".

    def scan(self, lines: list[str]) -> Iterator[ScannedLine]:
        lines = [" ".join(line.split()) for line in lines]
        double_spaced = not any(above and below for above, below in pairwise(lines))
        for number, (above, line) in enumerate(pairwise(["", *lines]), 1):
            if line:
                yield from self._line(_WRAPPING.sub("", line).strip(), number)
            elif not (double_spaced and above):
                self._start_block()

    def _line(self, line: str, number: int) -> Iterator[ScannedLine]:
        comment = _COMMENT.match(line)
        text = strip_markup(line[comment.end() :].strip() if comment else line)
        label = without_tally(text)
        title = _TITLE.match(text) or (self.in_metadata and re.match(r"Name (.+)", text))
        if _NOT_CONTENT.match(text):
            return
        if fold(label) in _METADATA:
            self.in_metadata = True
        elif (board_named(label) or is_category(label)) and not self.pool.get(label, aliases=False):
            self._start_block()
            yield Heading(board_named(label))
        elif title and (comment or not self._lists_cards(text)):
            self.listing.title = self.listing.title or title[1]
        elif comment and re.match(r"commanders?:", text, re.IGNORECASE):
            yield from self._cards(text, number)
        elif line.startswith("# ") and number == 1:
            self.listing.title = text
        elif line.startswith("##"):
            self._start_block()
            yield Heading(None)
        elif not (comment or (self.in_metadata and "=" in text)):
            yield from self._cards(line, number)

    def _lists_cards(self, text: str) -> bool:
        """After "Deck:" may come the deck's name, or its cards."""
        reads = LineReader(Listing(), self.pool).cards(text, None).reads if text.lower().startswith("deck:") else []
        return sum(1 for read in reads if read.entry.card) > 1

    def _cards(self, line: str, number: int) -> Iterator[ScannedLine]:
        reads, category = self.reader.cards(line, number)
        if category:
            self._start_block()
            self.labelled += (read.entry for read in reads if not read.is_certain)
            yield Heading(None)
        for read in reads:
            read.entry.block = self.block
            yield read.entry if read.is_certain or category or len(reads) > 1 else Bare(read.entry, strip_markup(line))

    def _start_block(self) -> None:
        self.block += 1
        self.in_metadata = False


def _drop_row_numbers(entries: list[Entry], listing: Listing) -> None:
    if len(entries) >= _LONG_RUN and all(entry.count == number for number, entry in enumerate(entries, 1)):
        listing.notes.append(f"Read the numbers 1 to {len(entries)} as row numbers, not as counts.")
        for entry in entries:
            entry.count = 1


def _drop_mentions(labelled: list[Entry], listing: Listing) -> None:
    """A line such as "Combo: A, B" may list cards, or only speak of cards that are listed elsewhere."""
    dropped = set(labelled)
    listed = [entry for entry in listing.on(Board.MAIN, Board.COMMANDER) if entry not in dropped]
    cards = {entry.card for entry in listed}
    is_whole = total(listed) >= DECK_SIZE
    for entry in labelled:
        if is_whole and entry.board is Board.MAIN:
            listing.pass_over(entry.name, entry.line, entry.card)
        elif not entry.card or entry.card not in cards or entry.board is not Board.MAIN:
            dropped.remove(entry)
            cards.add(entry.card)
    listing.entries = [entry for entry in listing.entries if entry not in dropped]
