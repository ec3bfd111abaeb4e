"""Sums the mana that a chain makes and pays, and finds the part of a net that could make what it lacks."""

from __future__ import annotations

from functools import cache

from loopfinder.analysis.tuning import TUNING
from loopfinder.graph.net import Chain, Firing, Net
from loopfinder.graph.surplus import Consumers, Surplus, stock_of
from loopfinder.mechanics.bodies import Body, Cards, subsets
from loopfinder.mechanics.transition import Resource, Transition, is_port


def for_mana(fired: Firing) -> Firing:
    """Give those of some transitions that make mana, or give what such a one needs."""
    kept, newest = set[Transition](), [transition for transition in fired if transition.makes]
    while newest:
        kept.update(newest)
        wanted = {resource for transition in newest for resource in transition.inputs}
        newest = [t for t in fired if t not in kept and not wanted.isdisjoint(t.gives)]
    return {transition: times for transition, times in fired.items() if transition in kept}


def mana_of(*firings: Firing) -> tuple[str, str]:
    """Give what is made, and what is paid."""
    fired = [(t, times) for firing in firings for t, times in firing.items() if t.makes or t.pays]
    return "".join([t.makes * times for t, times in fired]), "".join([t.pays * times for t, times in fired])


def could_pay(made: str, paid: str) -> bool:
    if len(made) < len(paid):
        return False
    lacking = [max(0, paid.count(color) - made.count(color)) for color in set(paid) - {"*"}]
    return sum(lacking) <= made.count("*")


def _how_many(resource: Resource) -> int:
    """Of lands there can be many."""
    assert isinstance(resource, tuple)
    body: Body = resource[1]
    return body.count if "land" in body.face.words else 1


class ManaBalance:
    """It knows the part of a net that leads to mana."""

    def __init__(self, net: Net) -> None:
        self.net = net
        self.toward_mana = self._leading_to_mana()
        self.consumers = Consumers(transition for transition in net.alive if transition in self.toward_mana)
        self.filters = [t for t in net.alive if t.makes and t.pays and not t.inputs]
        self._worth: dict[Cards, int] = {}
        self._value = cache(self._value_of)
        for transition in self.toward_mana:
            mana = self._yield(transition, 0) * TUNING.mana_repeats
            self._worth[transition.texts] = max(self._worth.get(transition.texts, 0), mana)
        self._worth = {cards: mana for cards, mana in self._worth.items() if cards and mana}
        self.worth = cache(self._worth_of)
        self.lent = {r: _how_many(r) for r in self.consumers.of if self._could_go_round(r)}

    def _could_go_round(self, resource: Resource) -> bool:
        """Something spare can bring back a prop to be sacrificed, a ritual, or a card that a pass buries anyway.

        It can also send off a card that makes mana as it returns.
        """
        match resource:
            case ("graveyard", Body(prop=True)):
                return True
            case ("graveyard", Body() as body):
                takers = self.consumers.of[resource]
                comes_back = any(one.chosen and one.texts == body.cards for one in takers)
                return comes_back or (not body.is_permanent and body.cards in self._worth)
            case ("on", Body() as body):
                arrivals = self.consumers.of.get(("enters", body), ())
                return body.cards in self._worth and any(one.texts == body.cards for one in arrivals)
        return False

    def _leading_to_mana(self) -> set[Transition]:
        found = {transition for transition in self.net.alive if transition.makes}
        nearest, known = found, set[Resource]()
        for _ in range(TUNING.steps_to_mana):
            resources = {r for transition in nearest for r in transition.inputs if r is not transition.serves} - known
            known |= resources
            nearest = {giver for resource in resources for giver in self.net.givers[resource]} - found
            found = found | nearest
        return found

    def _yield(self, transition: Transition, depth: int) -> int:
        """Give the mana that one firing could come to, with only tokens and props to help."""
        gains = (count * self._value(resource, depth + 1) for resource, count in transition.gives.items())
        return max(len(transition.makes), *gains, 0)

    def _value_of(self, resource: Resource, depth: int) -> int:
        takers = self.consumers.of.get(resource, ()) if depth <= TUNING.steps_to_mana else ()
        return max((self._yield(t, depth) for t in takers if not t.texts or is_port(resource)), default=0)

    def _worth_of(self, cards: Cards) -> int:
        """Give a generous guess at the mana that their text could make in a pass."""
        return sum([self._worth[texts] for texts in self._worth.keys() & subsets(cards)])

    def filters_for(self, surplus: Surplus) -> list[Transition]:
        """Give the ways to change the color of mana, where that is all that is wrong."""
        if not self.filters:
            return []
        made, paid = mana_of(surplus.firing)
        made += mana_of(surplus.fired)[0]
        return self.filters if len(made) >= len(paid) and not could_pay(made, paid) else []

    def could_balance(self, chain: Chain) -> bool:
        made, paid = mana_of(chain.firing)
        if could_pay(made + mana_of(chain.extra)[0], paid) or not chain.extra.keys().isdisjoint(self.filters):
            return True
        # It makes some mana, and has enough left over of something that it uses to make that mana more often.
        if not made:
            return False
        stock = stock_of(chain.firing)
        return any(stock[r] >= count for t in chain.firing for r, count in t.needs.items())
