"""Chains a few chosen cards of a net by themselves."""

from __future__ import annotations

from loopfinder.analysis.tuning import TUNING
from loopfinder.graph.budget import Budget
from loopfinder.graph.chains import Chains
from loopfinder.graph.mana_balance import mana_of
from loopfinder.graph.net import Chain, Net
from loopfinder.graph.pruning import EVERY_PASS, KEEPING_CARDS_OUT
from loopfinder.graph.pruning.nogoods import Nogoods
from loopfinder.mechanics.bodies import Cards
from loopfinder.mechanics.transition import Transition


def chain_of(net: Net, texts: Cards, bodies: Cards, budget: Budget, nogoods: Nogoods) -> Chain | None:
    """Give a chain that uses the text of just these cards, with no other cards than them and the `bodies`."""
    own = [one for one in net.alive if not one.texts & ~texts and not one.cards & ~(texts | bodies)]
    return next(iter(_using(own, texts, (texts | bodies).bit_count(), budget, nogoods)), None)


def recast(net: Net, texts: Cards, room: int, budget: Budget) -> list[Chain]:
    """Give the chains of these cards' text in which real cards take the place of props, the cheapest first."""
    own = [one for one in net.alive if not one.texts & ~texts and not one.uses_a_prop]
    for bodies in range(1, min(room, TUNING.tries) + 1):
        found = _using(own, texts, texts.bit_count() + bodies, budget, Nogoods())
        if found := [chain for chain in found if chain.cards != texts]:
            return sorted(found, key=lambda chain: len(mana_of(chain.firing)[1]))
    return []


def _using(own: list[Transition], texts: Cards, size: int, budget: Budget, nogoods: Nogoods) -> list[Chain]:
    budget.spent += TUNING.steps_per_transition * len(own)
    chains = Chains(Net(own, shared=True), EVERY_PASS & ~KEEPING_CARDS_OUT)
    return [chain for chain in chains.of_size(size, budget, nogoods, texts) if chain.texts == texts]
