"""Puts each entry of a text list on its board, by the headings and blank lines above it."""

from dataclasses import dataclass, field

from loopfinder.decks.commanders import looks_constructed, may_lead
from loopfinder.decks.construction import DECK_SIZE, MINIMUM_SIZE, SIDEBOARD_SIZE
from loopfinder.decks.listing import Board, Entry, total
from loopfinder.value import Value


class Heading(Value):
    board: Board | None  # None for a category, such as "Creatures".


@dataclass
class _Section:
    board: Board
    entries: list[Entry] = field(default_factory=list)
    outlasts_categories: bool = False


def assign_boards(lines: list[Heading | Entry]) -> list[Entry]:
    sections = _sections(lines)
    held = deck_size(lines)
    for section in sections:
        for entry in _members(section, held):
            entry.board = section.board
    entries = [line for line in lines if isinstance(line, Entry)]
    if all(entry.board is Board.MAIN for entry in entries) and Heading(Board.SIDEBOARD) not in lines:
        for entry in _bare_sideboard(entries):
            entry.board = Board.SIDEBOARD
    return entries


def deck_size(lines: list[Heading | Entry]) -> int:
    """Say how many cards stand in the deck or as its commanders, as far as headings and marks tell."""
    held = (Board.MAIN, Board.COMMANDER)
    entries = (entry for section in _sections(lines) if section.board in held for entry in section.entries)
    return total(entry for entry in entries if entry.board in held)


def _sections(lines: list[Heading | Entry]) -> list[_Section]:
    """A category ends a board, unless it divides that board, or the deck above is already whole."""
    sections = [_Section(Board.MAIN)]
    held = 0
    for line in lines:
        section = sections[-1]
        if isinstance(line, Entry):
            section.entries.append(line)
            held += line.count if section.board in (Board.MAIN, Board.COMMANDER) else 0
        elif line.board:
            is_whole = held >= DECK_SIZE or (held >= MINIMUM_SIZE and looks_constructed(section.entries))
            sections.append(_Section(line.board, outlasts_categories=is_whole))
        elif not section.entries and section.board is not Board.COMMANDER:
            section.outlasts_categories = True
        elif section.board is not Board.MAIN and not section.outlasts_categories:
            sections.append(_Section(Board.MAIN))
    return sections


def _members(section: _Section, held: int) -> list[Entry]:
    """Give the entries that are really on the section's board. One that names its own board keeps it."""
    entries = [entry for entry in section.entries if entry.board is Board.MAIN]
    match section.board:
        case Board.COMMANDER if entries:
            return _commanders_among(section.entries)
        case Board.COMPANION:
            return entries[:1]
        # "Tokens" may be the deck's token makers. Yet a few tokens share a card's name.
        case Board.TOKENS if held < DECK_SIZE and 2 * sum(1 for entry in entries if entry.card) > len(entries):
            return []
    return entries


def _commanders_among(entries: list[Entry]) -> list[Entry]:
    """The deck often follows its commanders with no heading of its own."""
    first_block = [entry for entry in entries if entry.block == entries[0].block]
    if len(entries) == 2 and may_lead(entries):
        return entries
    if len(first_block) <= 2:
        return first_block
    return entries[:2] if may_lead(entries[:2]) else entries[:1]


def _bare_sideboard(entries: list[Entry]) -> list[Entry]:
    """MTGO writes a 60-card deck's sideboard after a blank line, with no heading."""
    last = [entry for entry in entries if entry.block == entries[-1].block]
    fits = total(last) <= SIDEBOARD_SIZE and total(entries) - total(last) >= MINIMUM_SIZE
    return last if fits and looks_constructed(entries) else []
