"""Chaining transitions into sets of cards that could sustain one another, smallest first."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from loopfinder.graph.bodies import Cards
from loopfinder.graph.net import MANY, Resource, Transition, on_cycles, renewable

MOST_LINKS = 16
GIVERS_PER_STEP = 60
SOLVER_STEPS = 150  # what a question to z3 costs, in steps of chaining
MOST_FIRINGS = 24  # of one transition in a pass

Firing = dict[Transition, int]


class Chain(NamedTuple):
    """Transitions that renew all that they need, mana aside, with any that their surplus sets off."""

    cards: Cards
    firing: Firing
    extra: Firing


Check = Callable[[Chain], bool]


class _OutOfSteps(Exception):
    pass


@dataclass
class Budget:
    steps: int
    complete: bool = True

    def spend(self, steps: int = 1) -> None:
        self.steps -= steps
        if self.steps < 0:
            self.complete = False
            raise _OutOfSteps


class Net:
    def __init__(self, transitions: Iterable[Transition]) -> None:
        every = list(transitions)
        self.spent = [transition for transition in every if transition.instant]
        self.alive = renewable(every)
        wanted = {resource for transition in self.alive for resource in transition.inputs}
        for transition in self.alive:
            transition.gives = {resource: n for resource, n in transition.gives.items() if resource in wanted}
        self.cyclic = on_cycles(self.alive)
        self.givers: dict[Resource, list[Transition]] = {}
        self.takers: dict[Resource, list[Transition]] = {}
        for transition in self.alive:
            for resource in transition.gives:
                self.givers.setdefault(resource, []).append(transition)
            for resource in (*transition.needs, transition.sees):
                self.takers.setdefault(resource, []).append(transition)
        # Cracking a Treasure is no choice to speak of.
        self.unchosen = {t for t in self.alive if not t.chosen or (t.makes and not t.cards)}
        self.filters = [t for t in self.alive if t.makes and t.pays and not t.inputs]
        self.toward_mana = self._leading_to([t for t in self.alive if t.makes], 6)
        self.toward_own_mana = {transition for transition in self.toward_mana if not transition.prop}

    def _leading_to(self, ends: list[Transition], distance: int) -> set[Transition]:
        found = set(ends)
        for _ in range(distance):
            resources = {
                resource for transition in found for resource in transition.inputs if resource is not transition.serves
            }
            found.update(giver for resource in resources for giver in self.givers[resource])
        return found

    def chains(self, size: int, budget: Budget, settled: list[Cards], balances: Check) -> Iterator[Chain]:
        """Chains of at most this many cards whose mana could balance too. `settled` sets are not grown further."""
        search = _Search(self, size, budget, settled, balances)
        try:
            for seed in sorted(self.cyclic, key=lambda seed: -len(seed.needs)):
                if seed.cards.bit_count() <= size:
                    yield from search.close(seed, seed.cards, {seed: 1}, _fire({}, seed, 1), 1)
                search.done.add(seed)
        except _OutOfSteps:
            return

    def funding(self, chain: Chain, cards: Cards, props: bool) -> tuple[Firing, set[Cards]]:
        """`follow_on`, toward mana only."""
        extra, further = self.follow_on(chain, cards, self.toward_mana if props else self.toward_own_mana)
        free = {transition: times for transition, times in extra.items() if not transition.pays}
        made, paid = mana_of(chain.firing, free)
        if made.total() >= paid.total() and not _could_pay(chain.firing, free):  # only a color is lacking
            extra |= {filtering: 1 for filtering in self.filters if not filtering.cards & ~cards}
            further |= {filtering.cards for filtering in self.filters if filtering.cards & ~cards}
        return extra, further

    def boosters(self, chain: Chain) -> list[Cards]:
        """Cards that would leave a chain more mana by just being there, the most first."""
        own, further = self.follow_on(chain, chain.cards, self.toward_mana)
        mana: dict[Cards | None, int] = {None: mana_of(own)[0].total()}
        for more in sorted(cards for cards in further if cards.bit_count() == 1):
            fired, _ = self.follow_on(chain, chain.cards | more, self.toward_mana)
            if not any(transition.chosen and transition.cards & more for transition in fired):
                mana[more] = mana_of(fired)[0].total()
        return sorted((more for more in mana if more and mana[more] > mana[None]), key=lambda more: -mana[more])

    def starters(self, chain: Chain) -> list[Cards]:
        """Cards that could set off, once, a chain of nothing but triggers."""
        if any(transition.chosen for transition in chain.firing):
            return []
        events = {transition.sees for transition in chain.firing}
        found = (t.cards & ~chain.cards for t in self.spent if not events.isdisjoint(t.gives) and not _removes(t))
        return [cards for cards in dict.fromkeys(found) if cards.bit_count() == 1]

    def follow_on(self, chain: Chain, cards: Cards, only: set[Transition] | None = None) -> tuple[Firing, set[Cards]]:
        """The most that these cards could do with a chain's surplus, and the further cards that could do more."""
        stock: dict[Resource, int] = {}
        for transition, times in chain.firing.items():
            stock = _fire(stock, transition, times)
        fired: Firing = {}
        raised: dict[Transition, int] = {}
        further: set[Cards] = set()
        fresh = [resource for resource, count in stock.items() if count > 0]
        while fresh:
            enabled = dict.fromkeys(t for resource in dict.fromkeys(fresh) for t in self.takers.get(resource, ()))
            fresh = []
            for transition in enabled:
                outside = transition.cards & ~cards
                if outside in further or (only is not None and transition not in only) or raised.get(transition) == 2:
                    continue
                times = MANY
                for resource, count in transition.needs.items():
                    times = min(times, stock.get(resource, 0) // count)
                if transition.sees:
                    times = min(times, stock.get(transition.sees, 0) - chain.firing.get(transition, 0))
                times -= fired.get(transition, 0)
                if times > 0 and outside:
                    further.add(outside)
                elif times > 0:
                    fired[transition] = fired.get(transition, 0) + times
                    raised[transition] = raised.get(transition, 0) + 1
                    for resource, count in transition.gives.items():
                        stock[resource] = stock.get(resource, 0) + count * times
                        fresh.append(resource)
        return fired, further


def _removes(transition: Transition) -> bool:
    return any(isinstance(resource, tuple) and resource[0] in ("on", "copy on") for resource in transition.needs)


def _fire(stock: dict[Resource, int], transition: Transition, times: int) -> dict[Resource, int]:
    stock = dict(stock)
    for resource, count in transition.needs.items():
        stock[resource] = stock.get(resource, 0) - count * times
    for resource, count in transition.gives.items():
        stock[resource] = stock.get(resource, 0) + count * times
    if transition.serves:
        stock[transition.serves] = stock.get(transition.serves, 0) - times
    return stock


def mana_of(*firings: Firing) -> tuple[Counter[str], Counter[str]]:
    made = Counter("".join(t.makes * times for firing in firings for t, times in firing.items()))
    return made, Counter("".join(t.pays * times for firing in firings for t, times in firing.items()))


def _could_pay(*firings: Firing) -> bool:
    made, paid = mana_of(*firings)
    lacking = sum(max(0, count - made[color]) for color, count in paid.items() if color != "*")
    return made.total() >= paid.total() and lacking <= made["*"]


def _could_run_faster(chain: Chain) -> bool:
    """It makes some mana, and has enough left over of something that it uses to make that mana more often."""
    stock: dict[Resource, int] = {}
    for transition, times in chain.firing.items():
        stock = _fire(stock, transition, times)
    spare = any(stock[resource] >= count for transition in chain.firing for resource, count in transition.needs.items())
    return spare and any(transition.makes for transition in chain.firing)


class _Search:
    def __init__(self, net: Net, size: int, budget: Budget, settled: list[Cards], balances: Check) -> None:
        self.balances = balances
        self.net, self.size, self.budget, self.settled = net, size, budget, settled
        self.done: set[Transition] = set()  # seeds whose every chain has been found
        self.offered: set[Cards] = set()
        self.funded: set[object] = set()

    def _open(self, cards: Cards) -> bool:
        return not any(cards & loop == loop for loop in self.settled)

    def close(
        self, seed: Transition, cards: Cards, firing: Firing, stock: dict[Resource, int], links: int
    ) -> Iterator[Chain]:
        """Meet the most particular need that is still open, in each way that it can be met."""
        self.budget.spend()
        lacks = {resource: -count for resource, count in stock.items() if count < 0}
        for transition, times in firing.items():
            if transition.sees and times > stock.get(transition.sees, 0):
                lacks[transition.sees] = max(lacks.get(transition.sees, 0), times - stock.get(transition.sees, 0))
        if not lacks:
            feeds = any(resource in other.inputs for resource in seed.gives for other in firing)
            if feeds or seed.makes or seed.free or (seed.pays and seed in self.net.toward_mana):
                yield from self._fund(Chain(cards, firing, {}), cards)
            return
        if links >= MOST_LINKS:
            return
        resource = min(lacks, key=lambda resource: len(self.net.givers[resource]))
        self.budget.spend(len(self.net.givers[resource]) // GIVERS_PER_STEP)
        for giver in self.net.givers[resource]:
            more = cards | giver.cards
            if more.bit_count() > self.size or giver in self.done or (more != cards and not self._open(more)):
                continue
            gain = giver.gives[resource] - giver.needs.get(resource, 0)
            times = -(-lacks[resource] // gain) if gain > 0 else MOST_FIRINGS + 1
            total = firing.get(giver, 0) + times
            # Going round a second time is allowed only to meet a need that came to light later.
            if total <= MOST_FIRINGS and (
                giver not in firing
                or (giver is not seed and total <= 2 * times + 1 and links < MOST_LINKS - 4 and firing[giver] < 3)
            ):
                yield from self.close(
                    seed, more, firing | {giver: total}, _fire(stock, giver, times), links + 1 + 2 * (giver in firing)
                )

    def _fund(self, chain: Chain, cards: Cards, props: bool = True) -> Iterator[Chain]:
        """Let the chain's surplus make mana, with further cards if it must."""
        key = (cards, frozenset(chain.firing.items()), props)
        if key in self.funded or not self._open(cards):
            return
        self.funded.add(key)
        extra: Firing = {}
        further: set[Cards] = set()
        if not _could_pay(chain.firing):
            self.budget.spend(8)
            extra, further = self.net.funding(chain, cards, props)
        if self._offers(funded := Chain(cards, chain.firing, extra)):
            yield from [funded] if cards not in self.offered else []
            self.offered.add(cards)
            if any(transition.prop for transition in extra):  # the deck may lack them, and have something better
                yield from self._fund(chain, cards, props=False)
            return
        for more in sorted(further):
            if (cards | more).bit_count() <= self.size:
                yield from self._fund(chain, cards | more, props)

    def _offers(self, chain: Chain) -> bool:
        free = {transition: times for transition, times in chain.extra.items() if not transition.pays}
        filtered = not chain.extra.keys().isdisjoint(self.net.filters)
        if not (
            filtered
            or _could_run_faster(chain)
            or _could_pay(chain.firing, free)
            or _could_pay(chain.firing, chain.extra)
        ):
            return False
        if chain.cards in self.offered:
            return True
        self.budget.spend(SOLVER_STEPS)
        return self.balances(chain)
