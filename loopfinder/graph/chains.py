"""Chaining transitions into sets of cards that could sustain one another."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass
from functools import cache
from math import inf

from loopfinder.graph.bodies import Cards, union
from loopfinder.graph.budget import Budget, OutOfSteps
from loopfinder.graph.extras import barred_in
from loopfinder.graph.funds import Funds, could_pay, for_mana, mana_of
from loopfinder.graph.lessons import Lessons, Roles, includes_any
from loopfinder.graph.links import Link, Links
from loopfinder.graph.net import Chain, Firing, Net, Transition, is_port, kind_of
from loopfinder.graph.prices import least_loss
from loopfinder.graph.seeds import left_in_a_crowd, seeds_of
from loopfinder.graph.sequel import Sequel, stock_of
from loopfinder.graph.timing import is_playable, too_soon
from loopfinder.graph.wholesale import Solver, Wholesale

SMALL = 3  # cards: such sets are few, and the likeliest to be played
MOST_FIRINGS = 24  # of one transition in a pass
MOST_EXTRAS = 2  # real cards that take the place of props
MOST_SHARERS = 3  # triggers or payments that meet one need between them
FUNDING_STEPS, LINKING_STEPS, SOLVER_STEPS = 3, 4, 20  # the least that these cost, in steps of chaining
TRIES_PER_STEP = 12
PATIENCE = 400  # steps on one set of cards, after which it is quicker to ask the solver
LAST_PATIENCE = 6000  # and after which it is quicker to search them than to find a better chain than the solver's

Reasons = dict[int, int]  # the resources whose lack led to a need, each with how much was lacking
Need = tuple[int, Link | None, Reasons]  # a resource, and the link that sees it if it is an event
_URGENT = 10**6


@dataclass(slots=True)
class _Tally:
    """What a chain has run up so far."""

    cards: Cards = 0
    debt: int = 0
    plays: int = 0
    helpings: int = 0
    roles: Roles = 0  # of those that some broken chain has
    holds: int = 0  # see `Link`


class Chains:
    """The chains of one net."""

    def __init__(self, net: Net, solver: Solver, any_body: bool = False) -> None:
        self.net, self.solver = net, solver
        self.barred = dict.fromkeys(net.alive, 0) if any_body else barred_in(net)
        self.funds = Funds(net)
        self.links = Links(net, self.barred)
        self.wholesale = Wholesale(net, solver)
        self.losses: dict[Hashable, float] = {}  # of the firings that do not balance, with their extras
        self.seeds = seeds_of(net, self.barred, self.funds)

    def of_size(self, size: int, budget: Budget, lessons: Lessons | None = None) -> list[Chain]:
        """One chain for each set of at most this many cards whose mana could balance too, short of what is known."""
        seeds = self.seeds
        if budget.crowded and size > SMALL:
            left = left_in_a_crowd(seeds, lambda seed: (size, seed) in budget.finished)
            done = seeds[: len(seeds) - len(left)]
            seeds, budget.finished = done + left, {(size, seed) for seed in done}
        return _Search(self, size, budget, lessons or Lessons()).run(seeds)

    def recast(self, texts: Cards, room: int, budget: Budget) -> list[Chain]:
        """The chains of these cards' text in which real cards take the place of props, the cheapest first."""
        own = [t for t in self.net.alive if not t.texts & ~texts and not t.uses_a_prop]
        chains = Chains(Net(own, shared=True), self.solver, any_body=True)
        budget.spent += LINKING_STEPS * len(own)
        for extras in range(1, min(room, MOST_EXTRAS) + 1):
            found = _Search(chains, texts.bit_count() + extras, budget, Lessons(), texts).run(chains.seeds)
            if found := [chain for chain in found if chain.texts == texts != chain.cards]:
                return sorted(found, key=lambda chain: len(mana_of(chain.firing)[1]))
        return []


class _Search:
    def __init__(self, chains: Chains, size: int, budget: Budget, lessons: Lessons, texts: Cards = 0) -> None:
        """Every chain has to use the `texts`."""
        self.texts = texts
        self.links, self.funds, self.solver = chains.links, chains.funds, chains.solver
        self.wholesale, self.barred, self.losses = chains.wholesale, chains.barred, chains.losses
        self.size, self.budget, self.shape, self.lessons = size, budget, budget.shape, lessons
        self.is_open = cache(lambda cards: not includes_any(cards, lessons.proven))
        self.is_sound = cache(lambda roles: not includes_any(roles, lessons.broken))
        suspect = union(lessons.broken)
        self.suspects = {link: role for t, link in self.links.of.items() if (role := lessons.role(t) & suspect)}
        self.found: dict[Cards, Chain] = {}
        self.done: set[Link] = set()  # those whose every chain has been found
        self.left = [len(givers) for givers in self.links.givers]
        self.live: dict[int, list[Link]] = {}  # the givers that are not done
        self.viable: dict[Cards, dict[int, list[Link]]] = {}
        self.closed: set[object] = set()
        self.steps_on: dict[Cards, int] = {}
        self.settled: set[Cards] = set()  # full sets that have a chain, or can have none
        self.makeshifts: dict[Cards, Chain] = {}
        # The chain so far, whose first link is its seed.
        self.chain: list[Link] = []
        self.stock = [0] * len(self.left)
        self.met: list[int] = []

    def run(self, seeds: list[Transition]) -> list[Chain]:
        budget = self.budget
        for seed in seeds:
            if budget.left > 0:
                if (self.size, seed) not in budget.finished and self._start_from(self.links.of[seed]):
                    budget.finished.add((self.size, seed))
                self._retire(self.links.of[seed])
        budget.complete &= budget.left > 0
        return list(self.found.values())

    def _start_from(self, seed: Link) -> bool:
        """Whether all of its chains were found."""
        if seed not in self.done and (seed.cards | self.texts).bit_count() <= self.size and self.is_open(seed.cards):
            self.budget.reserve = int(self.budget.left * (1 - self.budget.share))
            try:
                self._link(seed, 1, _Tally(self.texts), [], {})
            except OutOfSteps:
                for link in self.chain:
                    link.fired = 0
                self.chain, self.stock, self.met = [], [0] * len(self.left), []
                return False
        return True

    def _retire(self, seed: Link) -> None:
        """With it goes whatever nothing else could renew."""
        leaving = [seed]
        while leaving:
            if (link := leaving.pop()) not in self.done:
                self.done.add(link)
                for resource in (resource for resource, change in link.changes.items() if change > 0):
                    self.left[resource] -= 1
                    leaving += () if self.left[resource] else self.links.dependants[resource]
        self.live.clear()
        self.viable.clear()

    def _link(self, link: Link, times: int, tally: _Tally, needs: list[Need], why: Reasons) -> None:
        debt, plays = tally.debt + link.owes * times, tally.plays + link.is_play * times
        if debt > self.shape.debt or plays > self.shape.plays or link.fired + times > MOST_FIRINGS:
            return
        cards, holds = tally.cards | link.cards, tally.holds | link.holds
        if holds & link.shuns:
            return
        if link.transition.tie and link.transition.clashes_with(one.transition for one in self.chain):
            return
        if cards.bit_count() < self.size:
            self.budget.spend()
        elif cards in self.settled or (debt > 0 and debt > self.funds.worth(cards)):
            return
        else:
            self._spend_on(cards, 1)
        stock = self.stock
        self.chain.append(link)
        link.fired += times
        for resource, change in link.changes.items():
            stock[resource] += change * times
        needs = [need for need in needs if stock[need[0]] < (need[1].fired if need[1] else 0)]
        for resource, sees in link.inputs:
            if stock[resource] < (link.fired if sees else 0):
                needs.append((resource, link if sees else None, why))
        if not needs or len(self.met) < self.shape.links:
            tally = _Tally(cards, debt, plays, tally.helpings, tally.roles | self.suspects.get(link, 0), holds)
            if needs:
                self._meet(tally, needs)
            else:
                self._close(tally)
        for resource, change in link.changes.items():
            stock[resource] -= change * times
        link.fired -= times
        self.chain.pop()

    def _spend_on(self, cards: Cards, steps: int) -> None:
        before = self.steps_on.get(cards, 0)
        self.steps_on[cards] = before + steps
        if before < PATIENCE <= before + steps and cards.bit_count() == self.size:
            self._ask_the_solver(cards)
        elif before + steps >= LAST_PATIENCE and cards in self.makeshifts and cards not in self.settled:
            self._keep(self.makeshifts[cards])
        self.budget.spend(steps)

    def _ask_the_solver(self, cards: Cards) -> None:
        chain = self.wholesale.chain_of(cards, self.budget, self.lessons)
        if not chain.firing:
            self.settled.add(cards)
        elif (
            chain.makeshift or not is_playable(chain.firing) or too_soon(chain.firing) or self.lessons.rules_out(chain)
        ):
            self.makeshifts[cards] = chain._replace(makeshift=True)
        else:
            self._keep(chain)

    def _keep(self, chain: Chain) -> None:
        self.found[chain.cards] = chain
        self.settled.add(chain.cards)

    def _meet(self, tally: _Tally, needs: list[Need]) -> None:
        """Meet the most pressing need that is still open, in each way that it can be met."""
        stock, cards = self.stock, tally.cards
        if not (pressing := self._most_pressing(needs, cards)):
            return
        (resource, seer, why), givers = pressing
        lack = (seer.fired if seer else 0) - stock[resource]
        if self.suspects:
            givers = [g for g in givers if g not in self.suspects or self.is_sound(tally.roles | self.suspects[g])]
        for giver in givers:
            if giver.follows and not giver.cards & ~cards and (spare := self._spare(giver)):
                tries = [(giver, min(spare, -(-lack // giver.changes[resource])))]
                break
        else:
            if lack >= why.get(resource, MOST_FIRINGS):
                # Meeting this need has only brought it back, so it takes something that comes with going round.
                givers = [giver for giver in givers if not giver.transition.chosen and not giver.fired]
            if resource in self.met and (len(givers) > 1 or resource in why):
                if tally.helpings == self.shape.second_helpings:
                    return
                tally = _Tally(cards, tally.debt, tally.plays, tally.helpings + 1, tally.roles, tally.holds)
            tries = _helpings(givers, resource, lack)
        self.met.append(resource)
        why = why | {resource: lack}
        for giver, times in tries:
            self._link(giver, times, tally, needs, why)
        self.met.pop()

    def _most_pressing(self, needs: list[Need], cards: Cards) -> tuple[Need, list[Link]] | None:
        """One that has come back, or else the one with the fewest givers. None if some need has no giver."""
        viable = self.viable.setdefault(cards, {})
        best, least = None, 0
        for need in reversed(needs):
            resource = need[0]
            if (givers := viable.get(resource)) is None:
                givers = viable[resource] = self._givers(resource, cards)
            if not givers:
                return None
            rank = len(givers) - _URGENT * (resource in need[2])
            if best is None or rank < least or (rank == least and need[:2] != best[0][:2]):
                best, least = (need, givers), rank
        return best

    def _givers(self, resource: int, cards: Cards) -> list[Link]:
        outside, room = ~cards, self.size - cards.bit_count()
        if (live := self.live.get(resource)) is None:
            live = self.live[resource] = [giver for giver in self.links.givers[resource] if giver not in self.done]
        if not room:
            return [giver for giver in live if not giver.cards & outside]
        return [
            giver
            for giver in live
            if not giver.barred & outside
            and (more := giver.cards & outside).bit_count() <= room
            and (not more or self.is_open(cards | more))
        ]

    def _spare(self, link: Link) -> int:
        """How often it could follow from what happens anyway."""
        stock = self.stock
        for resource, _ in link.inputs:
            if stock[resource] <= 0:
                return 0
        spare = [stock[resource] // count for resource, count in link.needs]
        spare += [stock[resource] - link.fired for resource, sees in link.inputs if sees]
        return max(0, min(spare))

    def _close(self, tally: _Tally) -> None:
        if tally.cards in self.found:
            return
        firing = {link.transition: link.fired for link in self.chain}
        if (key := frozenset(firing.items())) in self.closed:
            return
        self.closed.add(key)
        if not (self._needs_its_seed(firing) and is_playable(firing)):
            return
        if trigger := too_soon(firing):
            self._take_turns(self.links.of[trigger], tally)
        else:
            self._settle(firing, tally)

    def _take_turns(self, trigger: Link, tally: _Tally) -> None:
        """Go on with a second spell, since each of two can bring the other back."""
        for resource in trigger.changes:
            for giver in self._givers(resource, tally.cards):
                if giver.transition.sees != trigger.transition.sees and giver.cards != giver.transition.texts:
                    self._link(giver, 1, tally, [], {})

    def _needs_its_seed(self, firing: Firing) -> bool:
        """Otherwise the seed is only a payoff of the rest, which is found from a seed of its own."""
        seed, *rest = firing
        if seed.chosen and not seed.pays and all(t.serves or not (t.chosen or t.inputs) for t in rest):
            return True
        stock = stock_of(firing)
        for part in (seed, *(transition for transition in rest if transition.serves in seed.gives)):
            for resource, count in part.gives.items():
                seen = max((times for t, times in firing.items() if t.sees == resource), default=0)
                inner = kind_of(resource) in ("pays for", "paid") or (part.serves and is_port(resource))
                if stock[resource] - count * firing[part] < seen and not inner:
                    return True
        made, paid = mana_of({transition: firing[transition] for transition in rest})
        return seed in self.funds.toward_mana and not could_pay(made, paid + seed.pays * firing[seed])

    def _settle(self, firing: Firing, tally: _Tally) -> None:
        cards = tally.cards
        if cards in self.settled or not self.is_open(cards) or self.lessons.is_broken(firing):
            return
        if could_pay(*mana_of(firing)) and not self.lessons.is_short(Chain(cards, firing, {})):
            self._accept(Chain(cards, firing, {}))
        else:
            sequel = Sequel.of(firing, cards, self.funds.consumers, self.size - cards.bit_count())
            self._fund(sequel, tally.debt, -inf, set(), set())

    def _fund(self, sequel: Sequel, debt: int, before: float, known: set[Cards], tried: set[Cards]) -> None:
        """Let the surplus make mana, with further cards if it must."""
        cards, filters = sequel.cards, self.funds.filters_for(sequel)
        further = sequel.further(self.barred) | {one.cards & ~cards for one in filters if one.cards & ~cards}
        self._spend_on(cards, FUNDING_STEPS + sequel.tries // TRIES_PER_STEP)
        extra = sequel.fired | {one: 1 for one in filters if not one.cards & ~cards}
        if (loss := self._accept(Chain(cards, sequel.firing, extra))) is None:
            return
        made = debt - loss if loss else len(mana_of(extra)[0])
        # A card that brought no mana is worth keeping only for what it has made possible.
        for more in sorted(further if made > before else further - known):
            wider, room = cards | more, sequel.room - more.bit_count()
            if room < 0 or wider in tried or wider in self.settled or not self.is_open(wider):
                continue
            if room or debt <= self.funds.worth(wider):
                tried.add(wider)
                self._fund(sequel.joined_by(more), debt, made, further | known, tried)

    def _accept(self, chain: Chain) -> float | None:
        """Keep it if its mana could balance. None if that is an end of it, or else the mana that it surely lacks."""
        if not self.funds.could_balance(chain) or self.lessons.is_short(chain):
            return 0
        lean = chain._replace(extra=for_mana(chain.extra))
        if self.texts & ~lean.texts:
            return None
        if (key := (frozenset(chain.firing), frozenset(lean.extra))) in self.losses:
            return self.losses[key]
        pays, size = could_pay(*mana_of(chain.firing)), len(chain.firing) + len(lean.extra)
        loss = 0 if pays else least_loss(lean)
        if pays or (not loss and self.solver.balances(lean)):
            self._keep(lean)
            self.budget.spend(SOLVER_STEPS + 2 * size * (not pays))
            return None
        self.losses[key] = loss
        self._spend_on(chain.cards, size if loss else SOLVER_STEPS + 2 * size)
        return loss


def _helpings(givers: list[Link], resource: int, lack: int) -> list[tuple[Link, int]]:
    """How often to fire each giver: enough to meet the need, or once, where a few others could meet the rest."""
    tries = []
    for giver in givers:
        tries.append((giver, times := -(-lack // giver.changes[resource])))
        if 1 < times <= MOST_SHARERS and (giver.transition.serves or not giver.transition.chosen):
            tries.append((giver, 1))
    return tries
