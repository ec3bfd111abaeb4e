"""What more a chain could do with what it leaves over, such as making the mana that it lacks."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from itertools import chain
from typing import NamedTuple

from loopfinder.graph.bodies import MANY, Cards
from loopfinder.graph.net import Firing, Net, Resource, Takers, Transition, is_port, takers_among

Stock = dict[Resource, int]

MOST_STEPS_TO_MANA = 6
REMEMBERED_SETS = 200
REPEATS = 4  # how often in a pass one card's ability is taken to make mana, at most


class Sequel(NamedTuple):
    fired: Firing
    further: set[Cards]  # that could do more


def stock_of(firing: Firing) -> Stock:
    stock: Stock = {}
    for transition, times in firing.items():
        for resource, count in transition.needs.items():
            stock[resource] = stock.get(resource, 0) - count * times
        for resource, count in transition.gives.items():
            stock[resource] = stock.get(resource, 0) + count * times
        if transition.serves:
            stock[transition.serves] = stock.get(transition.serves, 0) - times
    return stock


def follow_on(firing: Firing, cards: Cards, takers: Callable[[Resource], Iterable[Transition]]) -> Sequel:
    """The most that these cards could do with a firing's surplus. Each taker is allowed all of it."""
    stock = stock_of(firing)
    fired: Firing = {}
    finished: set[Transition] = set()  # each may be raised once, when more has come of the others
    further: set[Cards] = set()
    fresh = [resource for resource, count in stock.items() if count > 0]
    while fresh:
        enabled = dict.fromkeys(chain.from_iterable(map(takers, dict.fromkeys(fresh))))
        fresh = []
        for transition in enabled:
            outside = transition.cards & ~cards
            if outside in further or transition in finished:
                continue
            most = MANY
            for resource, count in transition.needs.items():
                if (enough_for := stock.get(resource, 0) // count) < most:
                    most = enough_for
            if most > 0 and transition.sees:
                most = min(most, stock.get(transition.sees, 0) - firing.get(transition, 0))
            before = fired.get(transition, 0)
            if most <= before or (transition.tie and transition.clashes_with(firing)):
                continue
            if outside:
                further.add(outside)
                continue
            fired[transition] = most
            if before or most == MANY:
                finished.add(transition)
            for resource, count in transition.gives.items():
                stock[resource] = stock.get(resource, 0) + count * (most - before)
            fresh += transition.gives
    return Sequel(fired, further)


def for_mana(fired: Firing) -> Firing:
    """Those of some transitions that make mana, or give what such a one needs."""
    kept = {transition for transition in fired if transition.makes}
    while True:
        wanted = {resource for transition in kept for resource in transition.inputs}
        if not (more := {t for t in fired if t not in kept and not wanted.isdisjoint(t.gives)}):
            return {transition: times for transition, times in fired.items() if transition in kept}
        kept |= more


def consumers_among(transitions: list[Transition]) -> Takers:
    """By what sets them off. What pays a cost needs no ability to be there first: that follows."""
    takers = takers_among(transitions)
    return {resource: some for resource, some in takers.items() if some[0].serves != resource}


def mana_of(*firings: Firing) -> tuple[str, str]:
    """What is made, and what is paid."""
    fired = [(t, times) for firing in firings for t, times in firing.items() if t.makes or t.pays]
    return "".join([t.makes * times for t, times in fired]), "".join([t.pays * times for t, times in fired])


def could_pay(made: str, paid: str) -> bool:
    if len(made) < len(paid):
        return False
    lacking = Counter(paid.replace("*", "")) - Counter(made)
    return lacking.total() <= made.count("*")


class Funds:
    """The part of a net that leads to mana."""

    def __init__(self, net: Net, barred: dict[Transition, Cards]) -> None:
        self.net, self.barred = net, barred
        self.toward_mana = self._leading_to_mana()
        self.takers = consumers_among([transition for transition in net.alive if transition in self.toward_mana])
        self.filters = [t for t in net.alive if t.makes and t.pays and not t.inputs]
        self.sifted = 0  # takers, as a measure of the work done
        self._takers = lru_cache(REMEMBERED_SETS)(self._takers_with)
        self._worth: dict[Cards, int] = {}
        self._value = cache(self._value_of)
        for transition in self.toward_mana:
            mana = self._yield(transition, 0) * REPEATS
            self._worth[transition.texts] = max(self._worth.get(transition.texts, 0), mana)
        self._worth = {cards: mana for cards, mana in self._worth.items() if cards and mana}
        self.worth = cache(self._worth_of)

    def _leading_to_mana(self) -> set[Transition]:
        found = {transition for transition in self.net.alive if transition.makes}
        nearest, known = found, set[Resource]()
        for _ in range(MOST_STEPS_TO_MANA):
            resources = {r for transition in nearest for r in transition.inputs if r is not transition.serves} - known
            known |= resources
            nearest = {giver for resource in resources for giver in self.net.givers[resource]} - found
            found = found | nearest
        return found

    def _yield(self, transition: Transition, depth: int) -> int:
        """The mana that one firing could come to, with only tokens and props to help."""
        gains = (count * self._value(resource, depth + 1) for resource, count in transition.gives.items())
        return max(len(transition.makes), *gains, 0)

    def _value_of(self, resource: Resource, depth: int) -> int:
        takers = self.takers.get(resource, ()) if depth <= MOST_STEPS_TO_MANA else ()
        return max((self._yield(t, depth) for t in takers if not t.texts or is_port(resource)), default=0)

    def _worth_of(self, cards: Cards) -> int:
        """A generous guess at the mana that their text could make in a pass."""
        return sum(mana for texts, mana in self._worth.items() if not texts & ~cards)

    def _takers_with(self, cards: Cards, room: int) -> Callable[[Resource], list[Transition]]:
        outside, barred = ~cards, self.barred

        @cache
        def takers(resource: Resource) -> list[Transition]:
            every = self.takers.get(resource, ())
            self.sifted += len(every) // 10  # to pass one over is far quicker than to try it
            return [t for t in every if (t.cards & outside).bit_count() <= room and not barred[t] & outside]

        return takers

    def funding(self, firing: Firing, cards: Cards, room: int) -> Sequel:
        """With the further cards, at most `room` at a time, that could add to it."""
        known = self._takers(cards, room)

        def takers(resource: Resource) -> list[Transition]:
            self.sifted += len(found := known(resource))
            return found

        extra, further = follow_on(firing, cards, takers)
        made, paid = mana_of(firing)
        made += mana_of(extra)[0]
        if len(made) >= len(paid) and not could_pay(made, paid):  # only a color is lacking
            extra |= {filtering: 1 for filtering in self.filters if not filtering.cards & ~cards}
            further |= {filtering.cards for filtering in self.filters if filtering.cards & ~cards}
        return Sequel(extra, further)
