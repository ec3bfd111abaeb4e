"""Works out what more a chain could do with what it leaves over."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import chain

from loopfinder.analysis.tuning import TUNING
from loopfinder.graph.net import Firing, Takers, claims_of, takers_among
from loopfinder.mechanics.bodies import Cards, subsets, union
from loopfinder.mechanics.transition import Claims, Resource, Transition

Stock = dict[Resource, int]
Group = tuple[Cards, list[Transition]]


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


class Consumers:
    """They are kept by what sets them off and then by their cards, since few cards are ever tried at once."""

    def __init__(self, transitions: Iterable[Transition]) -> None:
        # What pays a cost needs no ability to be there first: that follows.
        self.of: Takers = {r: some for r, some in takers_among(transitions).items() if some[0].serves != r}
        self._grouped: dict[Resource, _Groups] = {}

    def near(self, resource: Resource, cards: Cards, room: int) -> tuple[list[Transition], list[Group]]:
        """Give those that take only these cards, and those that take a few more, with which."""
        if resource not in self.of:
            return [], []
        if resource not in self._grouped:
            self._grouped[resource] = _Groups(self.of[resource])
        groups = self._grouped[resource]
        return groups.near(cards & groups.cards, room)


class _Groups:
    def __init__(self, transitions: list[Transition]) -> None:
        self.by_cards: dict[Cards, list[Transition]] = {}
        for transition in transitions:
            self.by_cards.setdefault(transition.cards, []).append(transition)
        self.cards = union(self.by_cards)
        self.near = lru_cache(self._near)

    def _near(self, cards: Cards, room: int) -> tuple[list[Transition], list[Group]]:
        own, others = [], []
        for taken, some in self.by_cards.items():
            if not (outside := taken & ~cards):
                own += some
            elif outside.bit_count() <= room:
                others.append((outside, some))
        return own, others


@dataclass(slots=True)
class Surplus:
    """It is the most that some cards could do with what a firing leaves over. Each taker is allowed all of it."""

    firing: Firing
    cards: Cards
    room: int  # for further cards
    consumers: Consumers
    claims: Claims
    stock: Stock
    fired: Firing = field(default_factory=dict)
    waiting: dict[Cards, list[Transition]] = field(default_factory=dict)  # by the further cards that they take
    tries: int = 0  # a measure of the work done

    @classmethod
    def of(
        cls, firing: Firing, cards: Cards, consumers: Consumers, room: int = 0, lent: Stock | None = None
    ) -> Surplus:
        """What is `lent` is there to begin with. The solver sees whether it is given back."""
        surplus = cls(firing, cards, room, consumers, claims_of(firing), stock_of(firing))
        takers = surplus._takers(resource for resource, count in surplus.stock.items() if count > 0)
        for resource, count in (lent or {}).items():
            surplus.stock[resource] = surplus.stock.get(resource, 0) + count
        surplus._follow(takers)
        return surplus

    def joined_by(self, more: Cards) -> Surplus:
        """It goes on from what has been done, with these cards too."""
        room = self.room - more.bit_count()
        waiting: dict[Cards, list[Transition]] = {}
        for outside, some in self.waiting.items():
            if 0 < (rest := outside & ~more).bit_count() <= room:
                waiting.setdefault(rest, []).extend(some)
        stock, fired = {**self.stock}, {**self.fired}
        surplus = Surplus(self.firing, self.cards | more, room, self.consumers, self.claims, stock, fired, waiting)
        surplus.tries = len(waiting)
        surplus._follow([transition for some in subsets(more) for transition in self.waiting.get(some, ())])
        return surplus

    def further(self, barred: dict[Transition, Cards] | None = None) -> set[Cards]:
        """Give the cards that could do more, other than as bodies that are barred."""
        self.tries += len(self.waiting)
        found = set()
        for outside, some in self.waiting.items():
            for transition in some:
                if not (barred and barred[transition] & outside) and self._times(transition):
                    found.add(outside)
                    break
        return found

    def _takers(self, resources: Iterable[Resource]) -> list[Transition]:
        """Those that take further cards are left to wait."""
        found = []
        for resource in dict.fromkeys(resources):
            own, others = self.consumers.near(resource, self.cards, self.room)
            found += own
            for outside, some in others:
                self.waiting.setdefault(outside, []).extend(some)
        return found

    def _follow(self, takers: list[Transition]) -> None:
        stock, fired = self.stock, self.fired
        rounds: dict[Transition, int] = {}  # each may be raised once, when more has come of the others
        while takers:
            self.tries += len(takers)
            raised = []
            for transition in dict.fromkeys(takers):
                before = fired.get(transition, 0)
                if (
                    before < TUNING.most_plays
                    and rounds.get(transition, 0) < 2
                    and (times := self._times(transition)) > before
                ):
                    fired[transition] = times
                    rounds[transition] = rounds.get(transition, 0) + 1
                    for resource, count in transition.gives.items():
                        stock[resource] = stock.get(resource, 0) + count * (times - before)
                    raised.append(transition.gives)
            takers = self._takers(chain.from_iterable(raised))

    def _times(self, transition: Transition) -> int:
        times, stock = TUNING.most_plays, self.stock
        for resource, count in transition.needs.items():
            if (enough_for := stock.get(resource, 0) // count) < times:
                times = enough_for
        if times > 0 and transition.sees:
            times = min(times, stock.get(transition.sees, 0) - self.firing.get(transition, 0))
        if times <= 0 or (transition.tie and transition.clashes_with(self.firing)):
            return 0
        exiled, active, stay, leave = self.claims
        misplaced = transition.exiled & active or transition.cards & exiled & ~transition.exiled
        return 0 if misplaced or transition.stay & leave or transition.leave & stay else times
