"""Finds a deck's loops: the graph proposes sets of cards, and each is searched along the chain that proposed it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from math import inf

from loopfinder.analysis.card_set import Loop
from loopfinder.analysis.payoffs import payoffs_of
from loopfinder.analysis.proposals import USUAL_MOST_CARDS, Base, Proposals
from loopfinder.analysis.prospects import Prospects
from loopfinder.analysis.tuning import TUNING
from loopfinder.analysis.workbench import Searched, Workbench
from loopfinder.game.table import Piece
from loopfinder.graph.net import Chain
from loopfinder.graph.pruning import EVERY_PASS, Pruning
from loopfinder.graph.pruning.nogoods import includes_any
from loopfinder.mechanics.bodies import Cards
from loopfinder.search.start import pieces_of
from loopfinder.search.tuning import TUNING as SEARCH


@dataclass
class DeckSearch(Workbench):
    """Each set ends up proven, refuted or unsettled. Only a refuted one rules others out."""

    most_cards: int = USUAL_MOST_CARDS  # in one loop, besides commanders
    pruning: Pruning = EVERY_PASS
    loops: list[Loop] = field(default_factory=list)
    bases: list[Base] = field(default_factory=list)
    prospects: Prospects = field(default_factory=Prospects)
    open_sets: dict[Cards, Chain] = field(default_factory=dict)  # proposed, and neither proven nor refuted
    open_hints: list[Sequence[Piece]] = field(default_factory=list)  # the same, of the sets that have no chain
    lacking: dict[Cards, float] = field(default_factory=dict)  # the mana, for each set that is known to lack some

    @cached_property
    def proposals(self) -> Proposals:
        largest = max(self.most_cards, min(USUAL_MOST_CARDS, self.most_cards + len(self.commanders)))
        return Proposals(self, largest, self.pruning)

    @property
    def unsettled(self) -> list[Sequence[Piece]]:
        """Give the sets that could still loop, though no loop was found in them. The smallest come first."""
        return sorted([*map(self.pieces, self._open), *self.open_hints], key=len)

    @property
    def complete(self) -> bool:
        return not self.out_of_budget and not self.unsettled

    @property
    def _open(self) -> list[Cards]:
        return [cards for cards in self.open_sets if not self._has_a_loop(cards)]

    def run(self, hints: Iterable[Sequence[str]] = ()) -> None:
        """`hints` are sets of cards that are said to loop."""
        self.find_loops()
        if self.bases:
            self.loops += payoffs_of(*self.proposals.for_payoffs(self.bases), self)
        for cards in map(self.bits, hints):
            if not self._has_a_loop(cards):  # so it gets the search of `explain`
                self.open_sets.pop(cards, None)
                self._look_freely(self.pieces(cards), SEARCH.free_moves)
        for card in self.cards:  # the graph has each card once, so it cannot see two copies loop with one another
            twins = self.supply.copies[card.name] > 1 and card.faces[0].abilities and self.most_cards > 1
            if twins and not self.has_used(self.budget + TUNING.payoff_work * self.effort):
                self._look_freely(pieces_of([card, card], self.commanders), TUNING.first_look)

    def find_loops(self) -> None:
        """Take the smallest sets first, since their loops and their failures spare the larger ones."""
        for size in self.proposals.sizes:
            failed = []
            for chain in self.proposals.of_size(size):
                if chain.cards in self.lacking:  # it has been searched, along another chain
                    self.proposals.nogoods.note(chain, self.lacking[chain.cards])
                elif not self._is_new(chain):
                    continue
                elif self._size(chain) > 2 and self.prospects.is_poor(chain.cards):
                    self.open_sets.setdefault(chain.cards, chain)
                elif self._is_spent():
                    return
                elif not (searched := self._look(chain)).loops:
                    failed.append((chain, searched))
            for chain, searched in failed:  # these have more cards, so they wait
                self._vary(chain, lacks_a_prop=bool(searched.record.lines))
        self._look_again()
        self.out_of_budget |= any(cards not in self.tried for cards in self._open)

    def _look_again(self) -> None:
        """Search the unsettled sets for longer, the likeliest first, while that finds loops."""
        give_up_at = self._out_of_patience_at
        while self.work < give_up_at and (cards := self.prospects.best(self._open)):
            if self._is_spent():
                return
            if self._look(self.open_sets[cards]).loops:
                give_up_at = self._out_of_patience_at

    @property
    def _out_of_patience_at(self) -> float:
        """A deck in which many loops have turned up is worth a longer wait."""
        return self.work + TUNING.patience * self.effort * (1 + len(self.bases) / TUNING.look_growth)

    def _look(self, chain: Chain) -> Searched:
        moves = TUNING.first_look * TUNING.look_growth ** self.prospects.looks[chain.cards]
        searched = record, loops = self.search(chain, moves)
        nogoods = self.proposals.nogoods
        self.loops += loops
        nogoods.proven += [self.cards_of(loop) for loop in loops if len(loop.pieces) > 1]
        if loops and not (base := max(loops, key=_reach)).replay.doubts:
            self.bases.append((chain._replace(cards=self.cards_of(base)), base))

        looped = any(len(loop.pieces) == chain.cards.bit_count() for loop in loops)
        if looped:
            self.lacking.pop(chain.cards, None)
        if record.settled:
            self.open_sets.pop(chain.cards, None)
        else:
            self.open_sets[chain.cards] = chain
        core = {piece.label for piece in self.pieces(chain.core)}
        lacking = min((mana for used, mana in record.near_misses if core <= used), default=inf)
        self.prospects.note(chain.cards, looped, stuck=not looped and lacking == inf)
        if not looped and (record.settled or lacking < inf):
            self.lacking[chain.cards] = lacking
            nogoods.note(chain, lacking)
        return searched

    def _vary(self, chain: Chain, lacks_a_prop: bool) -> None:
        """Try a chain that has failed with one thing changed. Each change that works earns more tries."""
        tries = TUNING.tries * self.effort
        for variant in self._variants(chain, lacks_a_prop):
            if not self._is_new(variant):
                continue
            if self._is_spent():
                return
            tries += TUNING.tries if self._look(variant).loops else -1
            if not tries:
                return

    def _variants(self, chain: Chain, lacks_a_prop: bool) -> Iterator[Chain]:
        """Give the same chain with a card that sets it off, or with real cards in the place of its props."""
        if chain.cards.bit_count() == 2:
            yield from (chain._replace(cards=chain.cards | one) for one in self.proposals.partners.starters(chain))
        if (lacks_a_prop or chain.turns_on_extras) and not self._is_spent():
            yield from self.proposals.recast(chain)

    def _look_freely(self, pieces: Sequence[Piece], moves: int) -> None:
        record, loops = self.search_freely(pieces, moves)
        self.loops += [loop for loop in loops if len(loop.pieces) == len(pieces)]
        if not record.settled:
            self.open_hints.append(pieces)

    def _is_new(self, chain: Chain) -> bool:
        if self._size(chain) > self.most_cards or chain.cards in self.tried or self._has_a_loop(chain.cards):
            return False
        return chain.makeshift or not self.proposals.nogoods.rules_out(chain)

    def _size(self, chain: Chain) -> int:
        return (chain.cards & ~self.bits(self.commanders)).bit_count()

    def _has_a_loop(self, cards: Cards) -> bool:
        return includes_any(cards, self.proposals.nogoods.proven)

    def _is_spent(self) -> bool:
        return self.has_used(self.budget)


def _reach(loop: Loop) -> tuple[bool, int, int]:
    return not loop.doubts, len(loop.pieces), len(loop.replay.gains)
