"""Asks a deck's graph for the sets of cards that are worth searching, each with a chain that shows the way."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from loopfinder.analysis.card_set import Loop
from loopfinder.analysis.tuning import TUNING
from loopfinder.analysis.workbench import Workbench
from loopfinder.graph import subnets
from loopfinder.graph.budget import Budget, Shape
from loopfinder.graph.chains import Chains
from loopfinder.graph.net import Chain
from loopfinder.graph.partners import Partners
from loopfinder.graph.pruning import EVERY_PASS, Pruning
from loopfinder.graph.pruning.nogoods import Nogoods, includes_any
from loopfinder.graph.sizing import net_of_pairs, net_within
from loopfinder.mechanics.bodies import union

USUAL_MOST_CARDS = 5  # in a combo, unless a user asks for more


Base = tuple[Chain, Loop]  # a loop that payoffs are tried with


@dataclass
class Proposals:
    deck: Workbench
    largest: int  # of the sets
    pruning: Pruning = EVERY_PASS
    nogoods: Nogoods = field(default_factory=Nogoods)

    def __post_init__(self) -> None:
        deck = self.deck
        most_cards = max(self.largest, USUAL_MOST_CARDS)
        self.net, self.whole_for = net_within(deck.cards, deck.commanders, most_cards, deck.effort)
        self._spend(len(self.net.alive) * TUNING.steps_per_transition)
        deck.out_of_budget |= self.whole_for < self.largest

    @property
    def sizes(self) -> range:
        return range(min(2, self.largest), min(self.largest, self.whole_for) + 1)

    @cached_property
    def partners(self) -> Partners:
        return Partners(self.net)

    @cached_property
    def chains(self) -> Chains:
        return Chains(self.net, self.pruning)

    def of_size(self, size: int) -> Iterator[Chain]:
        """Where there are many chains, the short ones are searched first, and may rule some of the others out."""
        shape = self._shape(size)
        yield from self._chained(size, budget := Budget(min(TUNING.first_steps, self._steps_left), shape))
        if not budget.complete and size < USUAL_MOST_CARDS:  # from there on, all chains are short
            short = self._shape(USUAL_MOST_CARDS)
            steps = min(TUNING.first_steps * TUNING.tries, self._steps_left)
            yield from self._chained(size, Budget(steps, short, {*budget.finished}, evenly=True))
        if not budget.complete:
            budget = Budget(self._steps_left, shape, budget.finished, crowded=size > TUNING.small_set)
            yield from self._chained(size, budget)
        self.deck.out_of_budget |= not budget.complete

    def recast(self, chain: Chain) -> list[Chain]:
        """Give the chains of the same text in which real cards take the place of props."""
        budget = Budget(TUNING.first_steps * self.deck.effort, self._shape(chain.texts.bit_count() + 1))
        recast = subnets.recast(self.net, chain.texts, USUAL_MOST_CARDS - chain.cards.bit_count(), budget)
        self._spend(budget.spent)
        self.deck.out_of_budget |= not budget.complete
        return recast

    def for_payoffs(self, bases: list[Base]) -> tuple[list[Base], Partners]:
        """A net of pairs has not wired a loop's cards to its payoffs, so there the loops are chained anew."""
        if self.whole_for > 2:
            return bases, self.partners
        deck, looping = self.deck, union(chain.cards for chain, _ in bases)
        net = net_of_pairs(deck.cards, deck.commanders, {1 << bit: looping for bit in range(len(deck.cards))})
        again = []
        for chain, loop in bases:
            budget = Budget(TUNING.first_steps)
            if own := subnets.chain_of(net, chain.texts, chain.cards, budget, Nogoods()):
                again.append((own._replace(cards=chain.cards), loop))
        return again, Partners(net)

    def _chained(self, size: int, budget: Budget) -> Iterator[Chain]:
        """A card whose text a chain does not use is left out at first, since a prop may do as well."""
        chains = self.chains.of_size(size, budget, self.nogoods)
        self._spend(budget.spent)
        for chain in sorted((one for one in chains if one.texts), key=lambda one: one.texts.bit_count()):
            yield chain._replace(cards=chain.texts)
            yield from self._with_like_cards(chain)

    def _with_like_cards(self, chain: Chain) -> Iterator[Chain]:
        for cast in self.chains.roles.casts(chain.texts):
            if cast in self.deck.tried or includes_any(cast, self.nogoods.proven):
                continue
            budget = Budget(TUNING.first_steps, self._shape(cast.bit_count()))
            own = subnets.chain_of(self.net, cast, chain.cards & ~chain.texts, budget, self.nogoods)
            self._spend(budget.spent)
            if own:
                yield own._replace(cards=cast)

    def _shape(self, size: int) -> Shape:
        """Larger sets are far more numerous, and the loops among them are seldom long."""
        usual = Shape().halved(max(2, min(size, USUAL_MOST_CARDS)) - 2)
        return usual.scaled(self.deck.effort + max(0, size - USUAL_MOST_CARDS))

    @property
    def _steps_left(self) -> int:
        """Half of the work that is left may go on chaining, so that its sets can still be searched."""
        return int((self.deck.budget - self.deck.work) * TUNING.steps_per_move / 2)

    def _spend(self, steps: int) -> None:
        self.deck.work += steps / TUNING.steps_per_move
