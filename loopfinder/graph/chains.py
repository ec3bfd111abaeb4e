"""Chaining transitions into sets of cards that could sustain one another."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache

from loopfinder.graph.bodies import Cards
from loopfinder.graph.extras import barred_in, is_about_itself
from loopfinder.graph.net import Chain, Firing, Net, Resource, Transition, is_port, kind_of
from loopfinder.graph.surplus import Funds, Sequel, Stock, add_to, could_pay, mana_of, stock_of

MOST_LINKS = 44
MOST_SECOND_HELPINGS = 2  # choices, in one chain, about a need that was met once already
MOST_FIRINGS = 24  # of one transition in a pass
MOST_EXTRAS = 2  # real cards that take the place of props
MOST_SHARERS = 3  # triggers or payments that meet one need between them
SEEDS_SHARE = 0.2  # of the steps that are left, the most that one seed may take
FUNDING_STEPS, SOLVER_STEPS = 8, 100  # what these cost, in steps of chaining

Check = Callable[[Chain], bool]
Need = tuple[Resource, Transition | None]  # with the transition that sees it, if it is an event
Reasons = dict[Resource, int]  # the needs that led to one, each with how much was lacking


class _OutOfSteps(Exception):
    pass


@dataclass
class Budget:
    steps: int
    debt: int = 20  # the most mana that a chain may be short of, at any point in its making
    complete: bool = True
    reserve: int = 0  # for the seeds still to come

    def spend(self, steps: int = 1) -> None:
        self.steps -= steps
        if self.steps < self.reserve:
            self.complete = False
            raise _OutOfSteps


class Chains:
    """The chains of one net."""

    def __init__(self, net: Net, balances: Check, any_body: bool = False) -> None:
        self.net, self.balances = net, balances
        self.barred = dict.fromkeys(net.alive, 0) if any_body else barred_in(net)
        self.funds = Funds(net, self.barred)
        self.needs = {t: [(resource, t if resource is t.sees else None) for resource in t.inputs] for t in net.alive}
        seeds = [transition for transition in net.cyclic if transition.whole and not self.barred[transition]]
        seeds = [seed for seed in seeds if seed not in self.funds.filters or len(seed.makes) > len(seed.pays)]
        # Each is left out of the later ones' chains, so those go first that a later one might not lead to.
        self.seeds = sorted(seeds, key=lambda t: (not is_about_itself(t, net), not t.makes, not t.texts))

    def of_size(self, size: int, budget: Budget, settled: Sequence[Cards] = ()) -> list[Chain]:
        """One chain for each set of at most this many cards whose mana could balance too, short of `settled` sets."""
        search = _Search(self, size, budget, settled)
        for seed in self.seeds:
            if budget.steps > 0:
                search.start_from(seed)
        budget.complete &= budget.steps > 0
        return list(search.found.values())

    def recast(self, texts: Cards, budget: Budget) -> list[Chain]:
        """The chains of these cards' text in which real cards take the place of props, the cheapest first."""
        own = [t for t in self.net.alive if not t.texts & ~texts and not t.uses_a_prop]
        chains = Chains(Net(own, whole=False), self.balances, any_body=True)
        for extras in range(1, MOST_EXTRAS + 1):
            found = chains.of_size(texts.bit_count() + extras, budget)
            if found := [chain for chain in found if chain.texts == texts != chain.cards]:
                return sorted(found, key=lambda chain: len(mana_of(chain.firing)[1]))
        return []


def includes_any(cards: Cards, sets: Sequence[Cards]) -> bool:
    return any(cards & some == some for some in sets)


class _Search:
    def __init__(self, chains: Chains, size: int, budget: Budget, settled: Sequence[Cards]) -> None:
        self.net, self.barred, self.funds, self.balances = chains.net, chains.barred, chains.funds, chains.balances
        self.size, self.budget, self.needs = size, budget, chains.needs
        self.is_open = cache(lambda cards: not includes_any(cards, settled))
        self.found: dict[Cards, Chain] = {}
        self.done: set[Transition] = set()  # those whose every chain has been found
        self.left = {resource: len(givers) for resource, givers in self.net.givers.items()}
        self.viable: dict[tuple[Resource, Cards], list[Transition]] = {}
        self.closed: set[object] = set()
        # The chain so far, whose first transition is its seed.
        self.firing: Firing = {}
        self.stock: Stock = {}
        self.met: list[Resource] = []
        self.debt = self.helpings = 0

    def start_from(self, seed: Transition) -> None:
        if seed not in self.done and seed.cards.bit_count() <= self.size and self.is_open(seed.cards):
            self.firing, self.stock, self.met, self.debt, self.helpings = {}, {}, [], 0, 0
            self.budget.reserve = int(self.budget.steps * (1 - SEEDS_SHARE))
            with suppress(_OutOfSteps):
                self._link(seed, 1, seed.cards, {}, {})
        self._retire(seed)

    def _retire(self, seed: Transition) -> None:
        """With it goes whatever nothing else could renew."""
        leaving = [seed]
        while leaving:
            if (transition := leaving.pop()) not in self.done:
                self.done.add(transition)
                for resource in transition.gains:
                    self.left[resource] -= 1
                    if not self.left[resource]:
                        leaving += [taker for taker in self.net.takers.get(resource, ()) if resource in taker.lacks]

    def _link(self, transition: Transition, times: int, cards: Cards, needs: dict[Need, Reasons], why: Reasons) -> None:
        owed = (len(transition.pays) - len(transition.makes)) * times
        full = cards.bit_count() == self.size
        if self.debt + owed > self.budget.debt or (full and self.debt + owed > self.funds.worth(cards)):
            return
        self.budget.spend()
        before = self.firing.get(transition, 0)
        self.firing[transition], self.debt = before + times, self.debt + owed
        add_to(self.stock, transition, times)
        self._meet(cards, needs | dict.fromkeys(self.needs[transition], why))
        add_to(self.stock, transition, -times)
        self.firing[transition], self.debt = before, self.debt - owed
        if not before:
            del self.firing[transition]

    def _meet(self, cards: Cards, needs: dict[Need, Reasons]) -> None:
        """Meet the most pressing need that is still open, in each way that it can be met."""
        needs = {need: why for need, why in needs.items() if self._lack(need) > 0}
        if not needs:
            self._close(cards)
            return
        need = min(needs, key=lambda need: (need[0] not in needs[need], len(self._givers(need[0], cards))))
        resource, lack, why = need[0], self._lack(need), needs[need]
        givers = [giver for giver in self._givers(resource, cards) if giver not in self.done]
        at_hand = next((giver for giver in givers if not giver.cards & ~cards and self._spare(giver)), None)
        if at_hand:
            givers = [at_hand]
        elif lack >= why.get(resource, MOST_FIRINGS):
            # Meeting this need has only brought it back, so it takes something that comes with going round.
            givers = [giver for giver in givers if not giver.chosen and giver not in self.firing]
        again = not at_hand and resource in self.met and (len(givers) > 1 or resource in why)
        if len(self.met) >= MOST_LINKS or self.helpings + again > MOST_SECOND_HELPINGS:
            return
        self.met.append(resource)
        self.helpings += again
        for giver in givers:
            times = -(-lack // (giver.gives[resource] - giver.needs.get(resource, 0)))
            times = min(times, self._spare(giver)) if at_hand else times
            shared = not at_hand and (giver.serves or not giver.chosen) and 1 < times <= MOST_SHARERS
            for count in (times, 1) if shared else (times,):
                if self.firing.get(giver, 0) + count <= MOST_FIRINGS:
                    self._link(giver, count, cards | giver.cards, needs, why | {resource: lack})
        self.helpings -= again
        self.met.pop()

    def _lack(self, need: Need) -> int:
        return (self.firing[need[1]] if need[1] else 0) - self.stock.get(need[0], 0)

    def _givers(self, resource: Resource, cards: Cards) -> list[Transition]:
        if (givers := self.viable.get((resource, cards))) is None:
            givers = self.viable[resource, cards] = [
                giver
                for giver in self.net.givers[resource]
                if (more := cards | giver.cards).bit_count() <= self.size
                and not self.barred[giver] & ~cards
                and giver not in self.done
                and (more == cards or self.is_open(more))
            ]
        return givers

    def _spare(self, transition: Transition) -> int:
        """How often it could follow from what happens anyway, at no cost."""
        if transition.pays or transition.serves or not transition.inputs or transition.chosen:
            return 0
        spare = [self.stock.get(resource, 0) // count for resource, count in transition.needs.items()]
        spare += [self.stock.get(transition.sees, 0) - self.firing.get(transition, 0)] if transition.sees else []
        return max(0, min(spare))

    def _close(self, cards: Cards) -> None:
        if cards not in self.found and self._needs_its_seed():
            key = frozenset(self.firing.items())
            if key not in self.closed:
                self.closed.add(key)
                self._fund(dict(self.firing), cards, -1, set(), set())

    def _needs_its_seed(self) -> bool:
        """Otherwise the seed is only a payoff of the rest, which is found from a seed of its own."""
        seed, *rest = self.firing
        if seed.chosen and not seed.pays and all(t.serves or not (t.chosen or t.inputs) for t in rest):
            return True
        for part in (seed, *(transition for transition in rest if transition.serves in seed.gives)):
            for resource, count in part.gives.items():
                seen = max((times for t, times in self.firing.items() if t.sees == resource), default=0)
                inner = kind_of(resource) in ("pays for", "paid") or (part.serves and is_port(resource))
                if self.stock[resource] - count * self.firing[part] < seen and not inner:
                    return True
        made, paid = mana_of({transition: self.firing[transition] for transition in rest})
        return seed in self.funds.toward_mana and not could_pay(made, paid + seed.pays * self.firing[seed])

    def _fund(self, firing: Firing, cards: Cards, before: int, known: set[Cards], tried: set[Cards]) -> None:
        """Let the surplus make mana, with further cards if it must."""
        if cards in tried or cards in self.found or not self.is_open(cards):
            return
        tried.add(cards)
        extra, further = Sequel({}, set())
        if not could_pay(*mana_of(firing)):
            self.budget.spend(FUNDING_STEPS)
            extra, further = self.funds.funding(firing, cards)
        chain = Chain(cards, firing, extra)
        if self._could_balance(chain):
            self.budget.spend(SOLVER_STEPS)
            if self.balances(chain):
                self.found[cards] = chain
                return
        made, owed = len(mana_of(extra)[0]), self.debt
        # A card that brought no mana is worth keeping only for what it has made possible.
        for more in sorted(further if made > before else further - known):
            room = self.size - (cards | more).bit_count()
            if room > 0 or (room == 0 and owed <= self.funds.worth(cards | more)):
                self._fund(firing, cards | more, made, further | known, tried)

    def _could_balance(self, chain: Chain) -> bool:
        made, paid = mana_of(chain.firing)
        if could_pay(made + mana_of(chain.extra)[0], paid) or not chain.extra.keys().isdisjoint(self.funds.filters):
            return True
        # It makes some mana, and has enough left over of something that it uses to make that mana more often.
        stock = stock_of(chain.firing)
        return bool(made) and any(stock[r] >= count for t in chain.firing for r, count in t.needs.items())
