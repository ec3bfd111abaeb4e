"""A quick proof that a chain cannot pay for itself, which spares the solver most of its questions.

Each resource gets a price in mana. If no transition makes a profit at those prices, and one that has to fire makes a
loss, then no rates of firing balance (Farkas' lemma).
"""

from __future__ import annotations

from functools import lru_cache

from loopfinder.graph.mana_balance import mana_of
from loopfinder.graph.net import Chain
from loopfinder.mechanics.transition import Resource, Transition, is_port, kind_of

MOST_ROUNDS = 8
EXACT_ROUNDS, OVERSHOOT = 3, 2.2  # prices that raise one another would creep toward their limit for ever
PREMIUM = 0.125  # on a color that is asked for
_TINY = 1e-6


def least_loss(chain: Chain) -> float:
    """The mana that a pass is sure to lack. Zero may only mean that no such prices were found."""
    if loss := _loss(chain, "", 1):
        return loss
    made, paid = mana_of(chain.firing)
    color = max("WUBRG", key=lambda color: paid.count(color) - made.count(color))
    # Where it breaks even, any premium tips it. Where it may gain, only the color could be short.
    return (_loss(chain, color, plain=loss == 0) or 0) if color in paid else 0


def _loss(chain: Chain, color: str, plain: int) -> float | None:
    """Where any mana is worth `plain`, and mana of one color a little more. None if the prices do not settle."""
    worth: dict[Resource, float] = {}  # to whatever gives it
    price: dict[Resource, float] = {}  # to whatever uses it up, which is less by what those who only see it pay
    fee: dict[Transition, float] = {}  # for seeing its event
    transitions = dict.fromkeys(
        [*reversed(chain.extra), *chain.firing]
    )  # mana comes last, so its worth spreads backward
    for number in range(MOST_ROUNDS):
        settled, loss = True, 0.0
        for transition in transitions:
            makes, pays = transition.makes, transition.pays
            profit = plain * (len(makes) - len(pays)) - fee.get(transition, 0)
            if color:
                profit += PREMIUM * (makes.count(color) + makes.count("*") - pays.count(color))
            for resource, count in transition.gives.items():
                if resource in worth:
                    profit += count * worth[resource]
            for resource, count in transition.needs.items():
                if resource in price:
                    profit -= count * price[resource]
            if profit <= _TINY:
                loss -= profit * chain.firing[transition] if transition in chain.firing else 0
                continue
            if not (scarce := _scarcest(transition)):
                return None
            profit *= 1 if number < EXACT_ROUNDS else OVERSHOOT
            if scarce in transition.needs:
                profit /= transition.needs[scarce] - transition.gives.get(scarce, 0)
                price[scarce] = price.get(scarce, 0) + profit
            else:
                fee[transition] = fee.get(transition, 0) + profit
            worth[scarce], settled = worth.get(scarce, 0) + profit, False
        if settled:
            return round(loss, 2)
    return None


@lru_cache(maxsize=2048)
def _scarcest(transition: Transition) -> Resource | None:
    """A guess at which of its inputs limits it."""
    spent = [r for r, count in transition.needs.items() if count > transition.gives.get(r, 0)]
    likely = [r for r in spent if kind_of(r) == "tappable" or (is_port(r) and not transition.chosen)]
    seen = [] if transition.serves or transition.sees in transition.needs else [transition.sees]
    return next(filter(None, (*likely, *seen, *spent)), None)
