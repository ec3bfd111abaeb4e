"""Finds cards that would complete a combo with a deck."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from os import PathLike
from typing import NamedTuple, get_args

from loopfinder.api.brackets import grounds_of, small_combos
from loopfinder.api.catalogued import Entry, catalogued, chosen_catalog, covers, entry_of, identified
from loopfinder.api.deck_results import Suggestion, Suggestions
from loopfinder.api.lines import is_idle, lines_of
from loopfinder.api.questions import MOST_CARDS, analyze
from loopfinder.api.readiness import TWO
from loopfinder.api.results import Analysis, Combo
from loopfinder.api.table import check_whole, deck_given
from loopfinder.brackets.grounds import lowest_bracket
from loopfinder.check.verdicts import Outcome
from loopfinder.decks import Deck
from loopfinder.decks.construction import color_identity
from loopfinder.mechanics.restraints import hindering
from loopfinder.oracle import compile_card
from loopfinder.sources import Catalog, OracleCard, Pool, open_pool
from loopfinder.sources.names import fold
from loopfinder.sources.starter import starter_cards

MOST_SUGGESTIONS = 100
SHOWN = 2  # combos for each card
BATCH = 30  # starter cards that are tried in the deck at a time
LARGEST = 3  # of the loops that they are tried in


class _Option(NamedTuple):
    card: OracleCard
    combos: Sequence[Combo]  # the best first
    searched: Analysis | None = None  # the deck with this card, where that was searched by itself


def suggest(
    deck: Deck | str | PathLike[str],
    *,
    limit: int = 10,
    effort: int = 1,
    catalog: Catalog | bool = True,
    pool: Pool | None = None,
) -> Suggestions:
    """Give up to `limit` legal cards in a deck's colors that would each complete a combo, the best first."""
    check_whole("the number of suggestions", limit, MOST_SUGGESTIONS)
    pool = pool or open_pool()
    deck = deck_given(deck, pool).with_companions
    listed = chosen_catalog(catalog)
    analysis = small_combos(deck, effort, listed)
    now = lowest_bracket(grounds_of(deck, analysis.combos))
    if listed is False:
        options, complete = _from_starter(deck, pool, effort)
    else:
        options, complete = _from_catalog(deck, pool, listed, limit, effort)
    suggestions, own = [], {one.name for one, _ in deck.cards}
    for card, combos, searched in sorted(options, key=lambda one: (_merit(one.combos[0]), -len(one.combos)))[:limit]:
        grounds = grounds_of(_with(deck, [card]), (*analysis.combos, *combos, *(searched.combos if searched else ())))
        combos = [replace(one, broken_by=tuple(filter(own.__contains__, one.broken_by))) for one in combos]
        suggestions.append(
            Suggestion(
                card=card.name,
                combos=tuple(combos[:SHOWN]),
                more=len(combos[SHOWN:]),
                bracket=lowest_bracket(grounds),
                reasons=tuple(ground.reason for ground in grounds if ground.reason.bracket > now),
                breaks=_stopped_by(card, deck, effort),
            )
        )
    return Suggestions(
        title=deck.title,
        bracket=now,
        suggestions=tuple(suggestions),
        complete=complete and analysis.complete,
        unknown=analysis.unknown,
        notes=analysis.notes,
        catalog=analysis.catalog,
    )


def _stopped_by(card: OracleCard, deck: Deck, effort: int) -> tuple[tuple[str, ...], ...]:
    if not hindering(compile_card(card)):
        return ()
    combos = analyze(_with(deck, [card]), effort=effort, catalog=False).combos
    return tuple(combo.cards for combo in combos if card.name in combo.broken_by)


def _merit(combo: Combo) -> tuple[bool, bool, int, int]:
    """Rank a line. Smaller is better."""
    size = len(combo.cards) + len(combo.templates)
    return combo.status != "proven", combo.outcome != "win", size, get_args(Outcome).index(combo.outcome)


def _with(deck: Deck, cards: Sequence[OracleCard]) -> Deck:
    return replace(deck, cards=(*deck.cards, *((card, 1) for card in cards)))


def _may_add(deck: Deck, card: OracleCard) -> bool:
    held = [one for one, _ in deck.cards]
    colors = color_identity(deck.commanders or held)
    return card.legality == "legal" and colors >= set(card.color_identity) and card not in held


def _from_catalog(deck: Deck, pool: Pool, catalog: Catalog, limit: int, effort: int) -> tuple[list[_Option], bool]:
    """Give the cards with the smallest and then the most played combos, each then searched for in the deck."""
    names, leaders = {fold(card.name) for card, _ in deck.cards}, [card.name for card in deck.commanders]
    entries: dict[OracleCard, list[Entry]] = defaultdict(list)
    for variant in catalog.within(names, missing=1):
        card = next((pool.get(name) for name in variant.cards if fold(name) not in names), None)
        entry = entry_of(variant, _with(deck, [card]).cards, leaders) if card and _may_add(deck, card) else None
        if card and entry and not (entry.missing or entry.unverified or is_idle(catalogued(entry))):
            entries[card].append(entry)
    options, complete = [], True
    for card, found in sorted(entries.items(), key=lambda item: _promise(item[1]))[:limit]:
        found.sort(key=lambda entry: _merit(catalogued(entry)))
        # The verdicts are those that `analyze` gives the deck with this card, and so with its real cards as props.
        size = max(_size(entry, leaders) for entry in found[:SHOWN])
        analysis = analyze(
            _with(deck, [card]), most_cards=min(max(size, TWO), MOST_CARDS), effort=effort, catalog=catalog
        )
        complete &= analysis.complete
        proven = sorted((line for line in lines_of(analysis.combos) if line.status == "proven"), key=_merit)
        options.append(_Option(card, sorted((_verdict(entry, proven) for entry in found), key=_merit), analysis))
    return options, complete


def _size(entry: Entry, leaders: Sequence[str]) -> int:
    return sum(name not in leaders for name in entry.cards) + sum(one.quantity for one in entry.variant.requires)


def _promise(entries: Sequence[Entry]) -> tuple[object, ...]:
    best = min(_merit(catalogued(entry)) for entry in entries)
    return best, -sum(entry.variant.popularity or 0 for entry in entries), -len(entries)


def _verdict(entry: Entry, proven: Sequence[Combo]) -> Combo:
    line = next((line for line in proven if covers(line, entry)), None)
    return identified(line, line.cards, [entry]) if line else catalogued(entry)


def _from_starter(deck: Deck, pool: Pool, effort: int) -> tuple[list[_Option], bool]:
    """The starter pool lists cards by role, so those of one batch seldom make loops among themselves."""
    cards = [card for one in starter_cards() if (card := pool.get(one.name)) and _may_add(deck, card)]
    options, complete = [], True
    for first in range(0, len(cards), BATCH):
        batch = cards[first : first + BATCH]
        analysis = analyze(_with(deck, batch), most_cards=LARGEST, effort=effort, catalog=False)
        complete &= analysis.complete
        for card in batch:
            if combos := sorted(_completed(deck, card, analysis.combos, batch), key=_merit):
                options.append(_Option(card, combos))
    return options, complete


def _completed(deck: Deck, card: OracleCard, combos: Sequence[Combo], batch: Sequence[OracleCard]) -> Iterator[Combo]:
    """Give the lines that need this card and no other of its batch, and that do more than the deck's own."""
    others = {other.name for other in batch} - {card.name}
    lines = [line for line in lines_of(combos) if line.status == "proven" and others.isdisjoint(line.cards)]
    for line in lines:
        smaller = (one for one in lines if set(one.cards) < set(line.cards) and card.name not in one.cards)
        if card.name not in line.cards or is_idle(line) or any(_adds_nothing(line, one) for one in smaller):
            continue
        if others.isdisjoint(line.supplied_by):
            yield line
        else:  # whether the deck's own cards can supply it has to be seen
            keep = {*line.cards, *line.supplied_by, *(leader.name for leader in deck.commanders)} - others
            few = replace(deck, cards=tuple(entry for entry in _with(deck, [card]).cards if entry[0].name in keep))
            again = lines_of(analyze(few, most_cards=LARGEST, catalog=False).combos)
            yield from [one for one in again if one.status == "proven" and one.cards == line.cards][:1]


def _adds_nothing(line: Combo, without: Combo) -> bool:
    return without.outcome == "win" or (line.outcome != "win" and not is_idle(without))
