"""Decides one set of cards as a whole, where it has too many ways to be chained a link at a time."""

from __future__ import annotations

from loopfinder.analysis.tuning import TUNING
from loopfinder.graph import balance
from loopfinder.graph.budget import Budget
from loopfinder.graph.net import Chain, Net, renewable
from loopfinder.graph.pruning.nogoods import Nogoods
from loopfinder.mechanics.bodies import Cards, subsets, union
from loopfinder.mechanics.transition import Transition


class WholeSetLP:
    def __init__(self, net: Net) -> None:
        self._by_cards: dict[Cards, list[Transition]] = {}
        for transition in net.alive:
            self._by_cards.setdefault(transition.cards, []).append(transition)

    def chain_of(self, cards: Cards, budget: Budget, nogoods: Nogoods) -> Chain:
        """Give its shortest, with no firing if there can be none, or all that it could do if the solver cannot tell."""
        own = renewable(t for some in subsets(cards) for t in self._by_cards.get(some, ()))
        if union(transition.cards for transition in own) != cards:
            return Chain(cards, {}, {})
        budget.spend(steps := TUNING.steps_per_transition * len(own))
        firing = balance.shortest(balance.Wanted(own, cards, budget.shape.plays, nogoods.never_together(own)))
        if firing != {}:  # it went on to optimize, which is counted without giving up its answer
            budget.spent += steps
        if firing is None:
            budget.spent += TUNING.solver_steps
            return Chain(cards, dict.fromkeys(own, 1), {}, makeshift=True)
        return Chain(cards, firing, {})
