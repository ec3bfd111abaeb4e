"""Finds the cards that would complete a combo with a deck: in the pool, in the catalog and in the starter pool."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple, get_args

from loopfinder.analysis.pool.partners import PartnerSearch
from loopfinder.analysis.tuning import TUNING
from loopfinder.api.catalogued import Entry, catalogued, covers, entry_of, identified, listed
from loopfinder.api.deck import analyze
from loopfinder.api.lines import is_idle, lines_of
from loopfinder.api.partners import Swept, index_of, partners_in, props_assumed, simplicity
from loopfinder.api.readiness import TWO
from loopfinder.api.results import Analysis, Combo
from loopfinder.api.table import MOST_CARDS
from loopfinder.check.verdicts import Outcome
from loopfinder.decks import Deck
from loopfinder.decks.construction import color_identity
from loopfinder.mechanics.stand_ins import is_no_more_than_a_prop
from loopfinder.sources import Catalog, OracleCard, Pool
from loopfinder.sources.names import fold
from loopfinder.sources.starter import starter_cards

SHOWN = 2  # combos for each card
BATCH = 30  # starter cards that are tried in the deck at a time
LARGEST = 3  # of the loops that they are tried in


class Completion(NamedTuple):
    card: OracleCard
    combos: Sequence[Combo]  # the best first
    searched: Analysis | None = None  # the deck with this card, where that was searched by itself


@dataclass
class _Promise:
    """It holds what a card is known to do with the deck's cards, whether or not the deck has the props."""

    entries: list[Entry] = field(default_factory=list)
    pairs: list[Combo] = field(default_factory=list)

    def rank(self) -> tuple[object, ...]:
        """The smallest wins come first, then the most played, then the simplest."""
        best = min(self.merit(combo)[1:] for combo in (*map(catalogued, self.entries), *self.pairs))
        played = sum(entry.variant.popularity or 0 for entry in self.entries)
        return best, -played, -len(self.entries), min(map(simplicity, self.pairs), default=())

    def merit(self, combo: Combo) -> tuple[object, ...]:
        """A pair's props count as its cards do."""
        return _merit(combo, min((props_assumed(pair) for pair in self.pairs if pair.cards == combo.cards), default=0))


@dataclass
class Completions:
    deck: Deck
    pool: Pool
    catalog: Catalog | None
    excluded: Collection[str]
    effort: int
    complete: bool = True

    def best(self, limit: int) -> list[Completion]:
        promises = defaultdict[OracleCard, _Promise](_Promise)
        for card, entry in self._in_the_catalog():
            promises[card].entries.append(entry)
        for card, combo in self._in_the_pool():
            promises[card].pairs.append(combo)
        found: dict[OracleCard, Completion] = {}
        for card in sorted(promises, key=lambda card: promises[card].rank())[: limit * TUNING.tries]:
            if len(found) < limit and (kept := self._kept(card, promises[card])).combos:
                found[card] = kept
        if not self.catalog and not self._is_only_commanders:
            found |= {one.card: one for one in self._in_the_starter_pool() if one.card not in found}
        return sorted(found.values(), key=lambda one: (promises[one.card].merit(one.combos[0]), -len(one.combos)))[
            :limit
        ]

    @property
    def _leaders(self) -> list[str]:
        return [card.name for card in self.deck.commanders]

    @property
    def _colors(self) -> frozenset[str]:
        return frozenset(color_identity(self.deck.commanders or [card for card, _ in self.deck.cards]))

    @property
    def _is_only_commanders(self) -> bool:
        return len(self.deck.cards) == len(self.deck.commanders)

    def _may_add(self, card: OracleCard) -> bool:
        is_new = card.name not in self.excluded and all(card != held for held, _ in self.deck.cards)
        return is_new and card.legality == "legal" and self._colors.issuperset(card.color_identity)

    def _in_the_catalog(self) -> Iterator[tuple[OracleCard, Entry]]:
        names = {fold(card.name) for card, _ in self.deck.cards}
        for variant in self.catalog.within(names, missing=1) if self.catalog else ():
            card = next((self.pool.get(name) for name in variant.cards if fold(name) not in names), None)
            if card and self._may_add(card):
                entry = entry_of(variant, with_cards(self.deck, [card]).cards, self._leaders)
                if entry and not (entry.missing or entry.unverified or is_idle(catalogued(entry))):
                    yield card, entry

    def _in_the_pool(self) -> Iterator[tuple[OracleCard, Combo]]:
        """Search as `discover` does. The more cards the deck has, the less work goes on each."""
        index, held = index_of(self.pool), {card.name for card, _ in self.deck.cards}
        among = [one for one in partners_in(index, self._colors) if one.name not in {*held, *self.excluded}]
        own = [index.entries[name] for name in sorted(held & index.entries.keys())]
        own = [entry for entry in own if not is_no_more_than_a_prop(index.card(entry))]
        swept = Swept(held, self.pool)
        for entry in own:
            search = PartnerSearch(index, entry, commanders=self._leaders)
            search.budget = TUNING.deck_work * self.effort / len(own)
            for combo in swept.pairs(search, among):
                if not is_idle(combo):
                    yield next(self.pool.find(name) for name in combo.cards if name != entry.name), combo
            self.complete &= not search.out_of_budget

    def _kept(self, card: OracleCard, promise: _Promise) -> Completion:
        """The verdicts are those that `analyze` gives the deck with this card, and so with its real cards as props."""
        entries, searched = sorted(promise.entries, key=lambda entry: _merit(catalogued(entry))), None
        if self._is_only_commanders:  # the deck is yet to be built, so its props are too
            proven = [replace(combo, certificate=None) for combo in sorted(promise.pairs, key=simplicity)]
            proven = [listed(one, self.pool, self._leaders, self.catalog) if self.catalog else one for one in proven]
        else:
            size = min(max([TWO, *(_size(entry, self._leaders) for entry in entries[:SHOWN])]), MOST_CARDS)
            deck = with_cards(self.deck, [card])
            searched = analyze(deck, most_cards=size, effort=self.effort, catalog=self.catalog or False)
            self.complete &= searched.complete
            proven = sorted((line for line in lines_of(searched.combos) if line.status == "proven"), key=_merit)
        combos = [_verdict(entry, proven) for entry in entries]
        for cards in dict.fromkeys(pair.cards for pair in promise.pairs):
            if not any(combo.cards == cards and combo.status == "proven" for combo in combos):
                combos += [line for line in proven if line.cards == cards and not is_idle(line)][:1]
        return Completion(card, sorted(combos, key=promise.merit), searched)

    def _in_the_starter_pool(self) -> Iterator[Completion]:
        """It lists cards by role, so those of one batch seldom make loops among themselves."""
        cards = [card for one in starter_cards() if (card := self.pool.get(one.name)) and self._may_add(card)]
        for first in range(0, len(cards), BATCH):
            batch = cards[first : first + BATCH]
            analysis = analyze(with_cards(self.deck, batch), most_cards=LARGEST, effort=self.effort, catalog=False)
            self.complete &= analysis.complete
            for card in batch:
                if combos := sorted(_completed(self.deck, card, analysis.combos, batch), key=_merit):
                    yield Completion(card, combos)


def _merit(combo: Combo, props: int = 0) -> tuple[bool, bool, int, int]:
    """Rank a line. Smaller is better."""
    size = len(combo.cards) + len(combo.templates) + props
    return combo.status != "proven", combo.outcome != "win", size, get_args(Outcome).index(combo.outcome)


def with_cards(deck: Deck, cards: Sequence[OracleCard]) -> Deck:
    return replace(deck, cards=(*deck.cards, *((card, 1) for card in cards)))


def _size(entry: Entry, leaders: Sequence[str]) -> int:
    return sum(name not in leaders for name in entry.cards) + sum(one.quantity for one in entry.variant.requires)


def _verdict(entry: Entry, proven: Sequence[Combo]) -> Combo:
    line = next((line for line in proven if covers(line, entry)), None)
    return identified(line, line.cards, [entry]) if line else catalogued(entry)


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
            few = replace(deck, cards=tuple(entry for entry in with_cards(deck, [card]).cards if entry[0].name in keep))
            again = lines_of(analyze(few, most_cards=LARGEST, catalog=False).combos)
            yield from [one for one in again if one.status == "proven" and one.cards == line.cards][:1]


def _adds_nothing(line: Combo, without: Combo) -> bool:
    return without.outcome == "win" or (line.outcome != "win" and not is_idle(without))
