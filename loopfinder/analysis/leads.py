"""Asks a deck's graph which sets of cards are worth searching, and tells it how they turned out.

It answers in plain data, and knows nothing of the deck but what it is given. So its answers can be stored.
"""

from __future__ import annotations

from collections.abc import Sequence
from enum import Enum, auto
from functools import cached_property
from math import inf, isqrt
from typing import NamedTuple

from loopfinder.analysis.tuning import TUNING
from loopfinder.graph import subnets
from loopfinder.graph.balance import leanest
from loopfinder.graph.budget import Budget, Shape
from loopfinder.graph.chains import Chains
from loopfinder.graph.net import Chain
from loopfinder.graph.partners import Partners
from loopfinder.graph.pruning import Pruning
from loopfinder.graph.pruning.nogoods import Nogoods, includes_any
from loopfinder.graph.sizing import net_of_pairs, net_within
from loopfinder.mechanics.bodies import Cards
from loopfinder.mechanics.stand_ins import StandIn
from loopfinder.oracle import ir
from loopfinder.search.plan import Plan
from loopfinder.value import Value

USUAL_MOST_CARDS = 5  # in a combo, unless a user asks for more


class GraphInputs(Value):
    cards: Sequence[ir.Card]  # those that are more than props
    props: Sequence[StandIn]
    commanders: Sequence[str]
    most_cards: int
    effort: int
    pruning: Pruning


class Lead(NamedTuple):
    """It names a set of cards that the graph has a chain for."""

    chain: int  # its number
    cards: Cards
    core: Cards  # those whose text it needs, mana aside
    turns_on_props: bool


class PayoffLead(NamedTuple):
    card: Cards
    harms: bool  # it could turn the loop into a win
    chosen: bool  # it takes a play of its own, so following the loop's steps will not use it
    lead: Lead  # with it


class Leads(NamedTuple):
    found: list[Lead]
    steps: int  # that it took
    complete: bool


class Attempt(Enum):
    """Where the first attempt at one size runs out, short chains go next, since they may rule the others out."""

    FIRST = auto()
    SHORT = auto()
    LAST = auto()


class Proposer:
    def __init__(self, inputs: GraphInputs) -> None:
        self.inputs, self.nogoods = inputs, Nogoods()
        self.dead_ends = Nogoods()  # chains that the longest look found no way round, though it did not refute them
        most_cards = max(inputs.most_cards, USUAL_MOST_CARDS)
        self.net, self.whole_for = net_within(inputs.cards, inputs.commanders, inputs.props, most_cards, inputs.effort)
        self._chains: list[Chain] = []
        self._first = Budget(0)  # the last first attempt

    @cached_property
    def chains(self) -> Chains:
        return Chains(self.net, self.inputs.pruning)

    @cached_property
    def partners(self) -> Partners:
        return Partners(self.net)

    def extent(self) -> tuple[int, int]:
        """Give the most cards of the sets that the net is whole for, and the steps that it took to make."""
        return self.whole_for, len(self.net.alive) * TUNING.steps_per_transition

    def of_size(self, size: int, attempt: Attempt, steps: int) -> Leads:
        """A card whose text a chain does not use is left out at first, since a prop may do as well."""
        budget = self._budget(size, attempt, steps)
        found = []
        chains = (chain for chain in self.chains.of_size(size, budget, self.nogoods) if chain.texts)
        for chain in sorted(chains, key=lambda chain: chain.texts.bit_count()):
            found.append(self._lead(chain, chain.texts))
            for cast in self.chains.roles.casts(chain.texts):
                if budget.spent > steps + TUNING.first_steps:
                    budget.complete = False
                    break
                if own := self._chain_of(cast, chain.cards & ~chain.texts, budget):
                    found.append(self._lead(own, cast))
        return Leads(found, budget.spent, budget.complete)

    def plan(self, lead: Lead) -> Plan:
        return Plan.of(leanest(self._chain(lead)))

    def rules_out(self, lead: Lead) -> bool:
        chain = self._chain(lead)
        return not chain.makeshift and self.nogoods.rules_out(chain)

    def note_loop(self, cards: Cards) -> None:
        self.nogoods.proven.append(cards)

    def note_failure(self, lead: Lead, mana_lacking: float) -> None:
        self.nogoods.note(self._chain(lead), mana_lacking)

    def note_dead_end(self, lead: Lead) -> None:
        self.dead_ends.note(self._chain(lead)._replace(extra={}), inf)

    def repeats_a_dead_end(self, lead: Lead) -> bool:
        return self.dead_ends.is_broken(self._chain(lead).firing)

    def with_starters(self, lead: Lead) -> list[Lead]:
        """Give the same chain with each card that could set it off."""
        return [lead._replace(cards=lead.cards | card) for card in self.partners.starters(self._chain(lead))]

    def recast(self, lead: Lead) -> Leads:
        """Give the chains of the same text in which real cards take the place of props."""
        texts = self._chain(lead).texts
        budget = Budget(TUNING.first_steps * self.inputs.effort, self._shape(texts.bit_count() + 1))
        chains = subnets.recast(self.net, texts, USUAL_MOST_CARDS - lead.cards.bit_count(), budget)
        return Leads([self._lead(chain, chain.cards) for chain in chains], budget.spent, budget.complete)

    def avoiding(self, lead: Lead) -> Leads:
        """Give the chains that use its text and one more card's, and that go round in another way."""
        nogoods = Nogoods(self.nogoods.proven)
        nogoods.note(self._chain(lead)._replace(extra={}), inf)
        return self._wider(lead, 1, nogoods)

    def built_on(self, lead: Lead) -> Leads:
        """Give the chains with up to two more cards that its failure has ruled out."""
        return self._wider(lead, 2, Nogoods(self.nogoods.proven))

    def _wider(self, lead: Lead, more: int, nogoods: Nogoods) -> Leads:
        size = lead.cards.bit_count() + more
        budget = Budget(TUNING.chain_steps * self.inputs.effort, self._shape(size))
        chains = self.chains.of_size(size, budget, nogoods, self._chain(lead).texts)
        chains.sort(key=lambda chain: chain.texts.bit_count())
        return Leads([self._lead(chain, chain.texts) for chain in chains], budget.spent, budget.complete)

    def wire_for_payoffs(self, looping: Cards) -> None:
        """A net of pairs has not wired the cards that loop to their payoffs, so it gives way to one that has."""
        if self.whole_for == 2:
            cards, commanders, props = self.inputs.cards, self.inputs.commanders, self.inputs.props
            self.net = net_of_pairs(cards, commanders, props, {1 << bit: looping for bit in range(len(cards))})
            self.partners = Partners(self.net)

    def payoffs(self, lead: Lead, spare_mana: bool) -> list[PayoffLead]:
        chain: Chain | None = self._chain(lead)
        if chain and self.whole_for == 2:
            chain = subnets.chain_of(self.net, chain.texts, chain.cards, Budget(TUNING.first_steps), Nogoods())
        partners = self.partners.of(chain._replace(cards=lead.cards), spare_mana) if chain else []
        return [
            PayoffLead(one.cards, one.harms, one.chosen, self._lead(one.chain, one.chain.cards)) for one in partners
        ]

    def _budget(self, size: int, attempt: Attempt, steps: int) -> Budget:
        if attempt is Attempt.FIRST:
            self._first = Budget(steps, self._shape(size))
            return self._first
        if attempt is Attempt.SHORT:
            shares = isqrt(len(self.chains.seeds)) + 1  # most seeds need far less than an even share
            return Budget(steps, self._shape(USUAL_MOST_CARDS), {*self._first.finished}, shares=shares)
        return Budget(steps, self._shape(size), self._first.finished, crowded=size > TUNING.small_set, shares=2)

    def _shape(self, size: int) -> Shape:
        """Larger sets are far more numerous, and the loops among them are seldom long."""
        usual = Shape().halved(max(2, min(size, USUAL_MOST_CARDS)) - 2)
        return usual.scaled(self.inputs.effort + max(0, size - USUAL_MOST_CARDS))

    def _chain_of(self, texts: Cards, bodies: Cards, budget: Budget) -> Chain | None:
        if includes_any(texts, self.nogoods.proven):
            return None
        own = Budget(TUNING.first_steps, budget.shape)
        chain = subnets.chain_of(self.net, texts, bodies, own, self.nogoods)
        budget.spent += own.spent
        return chain

    def _lead(self, chain: Chain, cards: Cards) -> Lead:
        self._chains.append(chain)
        return Lead(len(self._chains) - 1, cards, chain.core, chain.turns_on_extras)

    def _chain(self, lead: Lead) -> Chain:
        return self._chains[lead.chain]._replace(cards=lead.cards)
