"""Settles which cards are the commanders, where the file does not say or the user overrules it."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from loopfinder.decks.construction import DECK_SIZE, can_lead, color_identity, copies_allowed
from loopfinder.decks.listing import Board, Entry, Listing, total
from loopfinder.sources import OracleCard, Pool
from loopfinder.sources.names import fold

_LARGE = 60  # In a shorter list, a legend on the first line is likely to be chance.


def infer_commanders(listing: Listing) -> None:
    main = listing.on(Board.MAIN)
    if listing.on(Board.COMMANDER) or not main or looks_constructed(main):
        return
    for entries, reason in _guesses(listing, main):
        for entry in entries:
            entry.board = Board.COMMANDER
        names = " and ".join(entry.card.name if entry.card else entry.name for entry in entries)
        listing.notes.append(f"Inferred the commander from {reason}: {names}. Use --commander to name another.")
        return


def appoint_commanders(listing: Listing, names: Sequence[str], pool: Pool) -> None:
    """Make these the commanders. Any that the file marks stay in the deck."""
    for entry in listing.on(Board.COMMANDER):
        entry.board = Board.MAIN
    for card in dict.fromkeys(_named(name, listing, pool) for name in names):
        copies = [entry for entry in listing.on(Board.MAIN) + listing.on(Board.SIDEBOARD) if entry.card == card]
        if copies:
            copies[0].board = Board.COMMANDER
        else:
            listing.entries.append(Entry(card.name, card, board=Board.COMMANDER))
            listing.notes.append(f"Added the commander {card.name}, which the deck did not hold.")


def looks_constructed(entries: list[Entry]) -> bool:
    """Say whether several cards are there in more copies than Commander allows."""
    return sum(1 for e in entries if e.card and e.count > (copies_allowed(e.card, 1) or e.count)) >= 3


def may_lead(entries: list[Entry]) -> bool:
    cards = [entry.card for entry in entries if entry.card and entry.count == 1]
    return len(cards) == len(entries) and can_lead(cards)


def _guesses(listing: Listing, main: list[Entry]) -> Iterator[tuple[list[Entry], str]]:
    """Guess the commanders, the likeliest first."""
    side, size = listing.on(Board.SIDEBOARD), total(main)
    if size < DECK_SIZE and may_lead(side):
        yield side, "the sideboard"
    for block, reason in ((listing.entries[-1].block, "the last block"), (listing.entries[0].block, "the first block")):
        apart = [entry for entry in listing.entries if entry.block == block]
        # Moxfield puts the commanders after the sideboard, with only a blank line between.
        after_sideboard = set(apart) < set(side) and size != DECK_SIZE
        if may_lead(apart) and (set(apart) < set(main) or after_sideboard):
            yield apart, reason
    cover = [entry for entry in main if entry.card == listing.cover]
    if may_lead(cover) and _covers(cover, main):
        yield cover, "the cover card"
    for entries, reason in ((main[:2], "first"), (main[:1], "first"), (main[-2:], "last"), (main[-1:], "last")):
        if may_lead(entries) and _stands_out(entries, main):
            yield entries, f"its place, {reason} in the list"


def _stands_out(entries: list[Entry], main: list[Entry]) -> bool:
    if _is_sorted(main):  # The alphabet may be all that put it there.
        return total(main) == DECK_SIZE and entries[0] is main[0] and _covers(entries, main)
    return _is_sorted([entry for entry in main if entry not in entries]) or (
        total(main) >= _LARGE and _covers(entries, main)
    )


def _is_sorted(entries: list[Entry]) -> bool:
    # By initial only, since tools disagree about spaces and punctuation.
    return len(entries) >= 10 and all(a <= b for a, b in pairwise(fold(entry.name)[:1] for entry in entries))


def _covers(leaders: list[Entry], main: list[Entry]) -> bool:
    """A stray card or two must not hide the commander: `check` is there to find them."""
    colors = color_identity(entry.card for entry in leaders if entry.card)
    return sum(1 for entry in main if entry.card and not colors.issuperset(entry.card.color_identity)) <= 2


def _named(name: str, listing: Listing, pool: Pool) -> OracleCard:
    """A short form need only be unique in this deck."""
    held = {e.card for e in listing.entries if e.card and fold(name) and fold(e.card.name).startswith(fold(name))}
    return pool.get(name) or (held.pop() if len(held) == 1 else pool.find(name))
