"""Reads a deck in any format."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from loopfinder.decks import limits
from loopfinder.decks.commanders import appoint_commanders, infer_commanders
from loopfinder.decks.deck import Deck, PassedOver, Unknown
from loopfinder.decks.decoding import decode
from loopfinder.decks.files import DeckFile, deck_file
from loopfinder.decks.formats import read_listing
from loopfinder.decks.listing import Board, Entry, Listing, at_most, clip, total
from loopfinder.errors import DeckError, InputError
from loopfinder.sources import OracleCard, Pool

_NAMED = 5


def read_deck(source: str | Path | DeckFile, pool: Pool, commanders: Sequence[str] = (), *, infer: bool = True) -> Deck:
    """Read a file, or standard input for `-`. The other arguments are those of `parse_deck`."""
    try:
        file = source if isinstance(source, DeckFile) else deck_file(source)
        deck = parse_deck(decode(file.load()), pool, commanders, infer=infer)
    except InputError as error:
        raise DeckError(f"{'standard input' if source == '-' else source}: {error}") from None
    return deck if deck.title else replace(deck, title=clip(file.stem))


def parse_deck(text: str, pool: Pool, commanders: Sequence[str] = (), *, infer: bool = True) -> Deck:
    """`commanders` overrules what the list says. Without `infer`, a list that marks no commander has none."""
    listing = read_listing(text, pool)
    _drop_empty_entries(listing)
    if infer:
        infer_commanders(listing)
    if commanders:
        appoint_commanders(listing, commanders, pool)
    _drop_repeated_commanders(listing)
    leaders = listing.on(Board.COMMANDER)
    held = leaders + listing.on(Board.MAIN)
    # With the starter pool, a real deck may well have no known card.
    if not held or not (pool.is_starter or len(held) <= _NAMED or any(entry.card for entry in held)):
        raise InputError(_why_empty(listing, held))
    passed_over = _passed_over(listing, held)
    doubts = [f"Passed over, though it could be a card: {one}" for one in passed_over]
    return Deck(
        title=clip(listing.title),
        commanders=tuple(card for card, _ in _counted(leaders)),
        cards=_counted(held),
        unknown=_unknown(held, pool),
        notes=(*listing.notes, *at_most(doubts, "Passed over {} more."), *_left_out(listing)),
        sideboard=_counted(listing.on(Board.SIDEBOARD)),
        sideboard_size=total(listing.on(Board.SIDEBOARD)),
        companions=tuple(card for card, _ in _counted(listing.on(Board.COMPANION))),
        passed_over=passed_over,
    )


def deck_led_by(commanders: Sequence[str], pool: Pool) -> Deck:
    """Give a deck that has nothing yet but its commanders."""
    if not (cards := tuple(dict.fromkeys(map(pool.find, commanders)))):
        raise InputError("give a deck, or a commander to start from")
    return Deck(" and ".join(card.name for card in cards), cards, tuple((card, 1) for card in cards))


def _passed_over(listing: Listing, held: list[Entry]) -> tuple[PassedOver, ...]:
    """A card that the deck holds anyway was only mentioned. An unknown companion is in doubt as well."""
    cards = {entry.card for entry in held + listing.on(Board.COMPANION) if entry.card}
    companions = [PassedOver(clip(e.name, 60), e.line) for e in listing.on(Board.COMPANION) if not e.card]
    return tuple(dict.fromkeys(one for one in listing.passed_over + companions if one.card not in cards))


def _drop_empty_entries(listing: Listing) -> None:
    if empty := [entry for entry in listing.entries if not entry.count]:
        listing.notes.append(f"Left out, with a count of 0: {_names(empty)}.")
        listing.entries = [entry for entry in listing.entries if entry.count]


def _drop_repeated_commanders(listing: Listing) -> None:
    """People name the commander at the top, and then paste a list that has it too."""
    leaders = {entry.card for entry in listing.on(Board.COMMANDER) if entry.card}
    for entry in listing.on(Board.MAIN):
        if entry.card in leaders and entry.count == 1:
            leaders.remove(entry.card)
            listing.entries.remove(entry)
            listing.notes.append(f"{entry.card.name} is listed as commander and again in the deck: counted once.")


def _counted(entries: list[Entry]) -> tuple[tuple[OracleCard, int], ...]:
    counts: Counter[OracleCard] = Counter()
    for entry in entries:
        if entry.card:
            counts[entry.card] += entry.count
    return tuple(counts.items())


def _unknown(entries: list[Entry], pool: Pool) -> tuple[Unknown, ...]:
    found: dict[str, Unknown] = {}
    for entry in entries:
        if entry.card:
            continue
        name = clip(entry.name)
        if earlier := found.get(name):
            found[name] = replace(earlier, count=earlier.count + entry.count)
        else:
            similar = tuple(pool.suggest(name)) if len(found) < limits.SUGGESTIONS else ()
            found[name] = Unknown(name, entry.line, similar, entry.count, entry.board is Board.COMMANDER)
    return tuple(found.values())


def _left_out(listing: Listing) -> list[str]:
    return [
        f"Left out ({board.value}, {total(entries)}): {_names(entries)}."
        for board in Board
        if board not in (Board.COMMANDER, Board.MAIN) and (entries := listing.on(board))
    ]


def _names(entries: list[Entry]) -> str:
    more = f"; and {len(entries) - _NAMED} more" if len(entries) > _NAMED else ""
    return "; ".join(clip(entry.name) for entry in entries[:_NAMED]) + more


def _why_empty(listing: Listing, held: list[Entry]) -> str:
    if held:
        return f"this is not a deck list: none of its {len(held)} entries is a card, such as {clip(held[0].name, 40)!r}"
    return f"no cards in the main deck. {' '.join(_left_out(listing))}" if listing.entries else "no cards in the file"
