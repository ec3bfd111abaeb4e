"""Deciding one set of cards as a whole, where it has too many ways to be chained a link at a time."""

from __future__ import annotations

from typing import NamedTuple, Protocol

from loopfinder.graph.bodies import Cards, subsets, union
from loopfinder.graph.budget import Budget
from loopfinder.graph.lessons import Lessons
from loopfinder.graph.net import Chain, Firing, Net, Transition, renewable

DECIDING, SHORTENING = 4, 15  # what these cost for each transition, in steps of chaining
GIVING_UP = 15_000  # the same, for all the time that the solver may take


class Wanted(NamedTuple):
    """A cycle of some of these transitions that uses each of the cards."""

    transitions: list[Transition]
    cards: Cards
    most_plays: int
    never_together: list[list[list[Transition]]]


class Solver(Protocol):
    def balances(self, chain: Chain) -> bool: ...

    def shortest(self, wanted: Wanted) -> Firing | None: ...


class Wholesale:
    def __init__(self, net: Net, solver: Solver) -> None:
        self.solver = solver
        self._by_cards: dict[Cards, list[Transition]] = {}
        for transition in net.alive:
            self._by_cards.setdefault(transition.cards, []).append(transition)

    def chain_of(self, cards: Cards, budget: Budget, lessons: Lessons) -> Chain:
        """Its shortest, with no firing if there can be none, or all that it could do if the solver cannot tell."""
        own = renewable(t for some in subsets(cards) for t in self._by_cards.get(some, ()))
        if union(transition.cards for transition in own) != cards:
            return Chain(cards, {}, {})
        budget.spend(DECIDING * len(own))
        firing = self.solver.shortest(Wanted(own, cards, budget.shape.plays, lessons.never_together(own)))
        budget.spent += SHORTENING * len(own) if firing != {} else 0  # never at the cost of the answer
        if firing is None:
            budget.spent += GIVING_UP
            return Chain(cards, dict.fromkeys(own, 1), {}, makeshift=True)
        return Chain(cards, firing, {})
