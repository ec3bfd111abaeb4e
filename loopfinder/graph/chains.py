"""Chains transitions into sets of cards that could sustain one another."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache

from loopfinder.analysis.tuning import TUNING
from loopfinder.graph.budget import Budget, OutOfSteps
from loopfinder.graph.candidates import Accounts, Candidates
from loopfinder.graph.givers import Givers
from loopfinder.graph.links import Link, Links
from loopfinder.graph.mana_balance import could_pay, mana_of
from loopfinder.graph.net import Chain, Firing, Net
from loopfinder.graph.pruning import EVERY_PASS, Pruning
from loopfinder.graph.pruning.body_only_cards import barred_in
from loopfinder.graph.pruning.nogoods import Deeds, Nogoods, includes_any
from loopfinder.graph.pruning.roles import Roles
from loopfinder.graph.pruning.stack_order import is_playable, too_soon
from loopfinder.graph.pruning.transpositions import Transpositions
from loopfinder.graph.seeds import left_in_a_crowd, seeds_of
from loopfinder.graph.surplus import stock_of
from loopfinder.mechanics.bodies import Cards, union
from loopfinder.mechanics.transition import Transition, is_port, kind_of

Reasons = dict[int, int]  # the resources whose lack led to a need, each with how much was lacking
Need = tuple[int, Link | None, Reasons]  # a resource, and the link that sees it if it is an event


@dataclass(slots=True)
class _Tally:
    """It holds what a chain has run up so far."""

    cards: Cards = 0
    debt: int = 0
    plays: int = 0
    choices: int = 0
    deeds: Deeds = 0  # of those that some broken chain has
    holds: int = 0  # see `Link`


class Chains:
    """It finds the chains of one net."""

    def __init__(self, net: Net, pruning: Pruning = EVERY_PASS) -> None:
        self.pruning = pruning
        barred = barred_in(net) if Pruning.BODY_ONLY_CARDS in pruning else dict.fromkeys(net.alive, 0)
        self.roles = Roles(net.alive if Pruning.ROLES in pruning else (), barred)
        if self.roles.folded:
            net = Net((one for one in net.alive if not one.cards & self.roles.folded), shared=True)
        self.accounts = Accounts(net, barred, pruning)
        self.links = Links(net, barred)
        self.seeds = seeds_of(net, barred, self.accounts.mana_balance)

    def of_size(self, size: int, budget: Budget, nogoods: Nogoods | None = None, texts: Cards = 0) -> list[Chain]:
        """Give a chain for each set of at most this many cards, the `texts` among them, that could balance."""
        seeds, nogoods = self.seeds, nogoods or Nogoods()
        if budget.crowded:
            left = left_in_a_crowd(seeds, lambda seed: (size, seed) in budget.finished)
            done = seeds[: len(seeds) - len(left)]
            seeds, budget.finished = done + left, {(size, seed) for seed in done}
        known = nogoods if Pruning.NOGOODS in self.pruning else Nogoods(nogoods.proven)
        return _Search(self, size, budget, known, texts).run(seeds)


class _Search:
    def __init__(self, chains: Chains, size: int, budget: Budget, nogoods: Nogoods, texts: Cards = 0) -> None:
        """Every chain has to use the `texts`."""
        self.texts, self.links, self.mana_balance = texts, chains.links, chains.accounts.mana_balance
        self.size, self.budget, self.shape = size, budget, budget.shape
        self.minds_the_stack = Pruning.STACK_ORDER in chains.pruning
        self.givers = Givers(self.links, size, nogoods.proven)
        self.sets = Candidates(chains.accounts, size, budget, nogoods, texts)
        self.is_sound = cache(lambda deeds: not includes_any(deeds, nogoods.broken))
        suspect = union(nogoods.broken)
        for transition, link in self.links.of.items():
            link.deed = nogoods.deed(transition) & suspect
        self.suspects = {link for link in self.links.of.values() if link.deed}
        self.closed: set[object] = set()
        self.skips_repeats = Pruning.TRANSPOSITIONS in chains.pruning and size > TUNING.small_set
        self.visited = Transpositions()
        # The chain so far, whose first link is its seed.
        self.chain: list[Link] = []
        self.stock = [0] * len(self.links.givers)
        self.met: list[int] = []

    def run(self, seeds: list[Transition]) -> list[Chain]:
        budget = self.budget
        for seed in seeds:
            if budget.left > 0:
                if (self.size, seed) not in budget.finished and self._start_from(self.links.of[seed]):
                    budget.finished.add((self.size, seed))
                self.givers.retire(self.links.of[seed])
        budget.complete &= budget.left > 0
        return list(self.sets.found.values())

    def _start_from(self, seed: Link) -> bool:
        """Say whether all of its chains were found."""
        fits = (seed.cards | self.texts).bit_count() <= self.size
        if fits and seed not in self.givers.done and self.sets.is_open(seed.cards):
            self.visited.start_afresh()
            self.budget.reserve = self.budget.left - self.budget.left // self.budget.shares
            try:
                self._link(seed, 1, _Tally(self.texts), [], {})
            except OutOfSteps:
                for link in self.chain:
                    link.fired = 0
                self.chain, self.stock, self.met = [], [0] * len(self.links.givers), []
                return False
        return True

    def _link(self, link: Link, times: int, tally: _Tally, needs: list[Need], why: Reasons) -> None:
        shape, stock = self.shape, self.stock
        debt, plays = tally.debt + link.owes * times, tally.plays + link.is_play * times
        cards, holds = tally.cards | link.cards, tally.holds | link.holds
        if debt > shape.debt or plays > shape.plays or link.fired + times > TUNING.most_plays or holds & link.shuns:
            return
        if link.transition.tie and link.transition.clashes_with(one.transition for one in self.chain):
            return
        if cards.bit_count() < self.size:
            self.budget.spend()
        elif cards in self.sets.settled or (debt > 0 and debt > self.mana_balance.worth(cards)):
            return
        else:
            self.sets.spend_on(cards, 1)
        self.chain.append(link)
        link.fired += times
        for resource, change in link.changes:
            stock[resource] += change * times
        unmet = []
        for need in needs:
            if stock[need[0]] < (need[1].fired if need[1] else 0):
                unmet.append(need)
        for resource, sees in link.inputs:
            if stock[resource] < (link.fired if sees else 0):
                unmet.append((resource, link if sees else None, why))
        left = shape.links - len(self.met)
        if not unmet:
            self._close(_Tally(cards, debt, plays, tally.choices, tally.deeds | link.deed, holds))
        elif (len(unmet) <= left or self._fewest_links(unmet) <= left) and (most := self._most_pressing(unmet, cards)):
            self._meet(_Tally(cards, debt, plays, tally.choices, tally.deeds | link.deed, holds), unmet, *most)
        for resource, change in link.changes:
            stock[resource] -= change * times
        link.fired -= times
        self.chain.pop()

    def _fewest_links(self, needs: list[Need]) -> int:
        """It takes at least so many to meet them, since so many have no giver in common."""
        count = taken = 0
        for resource, _, _ in needs:
            if not taken >> resource & 1:
                count, taken = count + 1, taken | self.links.side_gifts[resource]
        return count

    def _most_pressing(self, needs: list[Need], cards: Cards) -> tuple[Need, list[Link]] | None:
        """Give one that has come back, or else the one with the fewest givers. None if some need has no giver."""
        if (known := self.givers.known.get(cards)) is None:
            known = self.givers.known[cards] = {}
        best, least = None, 0
        for need in reversed(needs):
            resource = need[0]
            if (givers := known.get(resource)) is None:
                givers = known[resource] = self.givers.of(resource, cards)
            if not givers:
                return None
            rank = len(givers) - len(self.links.of) if resource in need[2] else len(givers)
            if best is None or rank < least or (rank == least and need[:2] != best[0][:2]):
                best, least = (need, givers), rank
        return best

    def _meet(self, tally: _Tally, needs: list[Need], need: Need, givers: list[Link]) -> None:
        """Meet one of the needs, in each way that it can be met."""
        if self.skips_repeats and self._is_repeat(tally, needs):
            return
        resource, seer, why = need
        lack = (seer.fired if seer else 0) - self.stock[resource]
        if self.suspects and not self.suspects.isdisjoint(givers):
            givers = self._sound(givers, tally.deeds)
        outside = ~tally.cards
        for giver in givers:
            if giver.follows and not giver.cards & outside and (spare := self._spare(giver)):
                givers = [giver]
                break
        else:
            spare = 0
            if lack >= why.get(resource, TUNING.most_plays):
                # Meeting this need has only brought it back, so it takes something that comes with going round.
                givers = [giver for giver in givers if not giver.transition.chosen and not giver.fired]
            if (len(givers) > 1 or resource in why) and resource in self.met:
                if tally.choices == self.shape.choices:
                    return
                tally.choices += 1
        self.met.append(resource)
        why = why | {resource: lack}
        for giver in givers:
            times = -(-lack // giver.gains[resource])
            self._link(giver, spare if 0 < spare < times else times, tally, needs, why)
            if (
                1 < times <= TUNING.most_sharers
                and not spare
                and (giver.transition.serves or not giver.transition.chosen)
            ):
                self._link(giver, 1, tally, needs, why)  # a few others could meet the rest
        self.met.pop()

    def _is_repeat(self, tally: _Tally, needs: list[Need]) -> bool:
        lacks = frozenset([(resource, self.stock[resource], seer and seer.fired) for resource, seer, _ in needs])
        point = (tally.cards, tally.holds, tally.deeds, lacks)
        return self.visited.is_repeat(point, (tally.debt, tally.plays, tally.choices, len(self.met)))

    def _sound(self, givers: list[Link], deeds: Deeds) -> list[Link]:
        """Give those that would not complete the deeds of a broken chain."""
        return [giver for giver in givers if not giver.deed or self.is_sound(deeds | giver.deed)]

    def _spare(self, link: Link) -> int:
        """Give how often it could follow from what happens anyway."""
        stock = self.stock
        for resource, _ in link.inputs:
            if stock[resource] <= 0:
                return 0
        spare = [stock[resource] // count for resource, count in link.needs]
        spare += [stock[resource] - link.fired for resource, sees in link.inputs if sees]
        return max(0, min(spare))

    def _close(self, tally: _Tally) -> None:
        if tally.cards in self.sets.found:
            return
        firing = {link.transition: link.fired for link in self.chain}
        if (key := frozenset(firing.items())) in self.closed:
            return
        self.closed.add(key)
        if not self._needs_its_seed(firing) or (self.minds_the_stack and not is_playable(firing)):
            return
        if self.minds_the_stack and (trigger := too_soon(firing)):
            self._take_turns(self.links.of[trigger], tally)
        else:
            self.sets.consider(firing, tally.cards, tally.debt)

    def _take_turns(self, trigger: Link, tally: _Tally) -> None:
        """Go on with a second spell, since each of two can bring the other back."""
        for resource, _ in trigger.changes:
            for giver in self.givers.of(resource, tally.cards):
                if giver.transition.sees != trigger.transition.sees:
                    self._link(giver, 1, tally, [], {})

    def _needs_its_seed(self, firing: Firing) -> bool:
        """Say whether the seed is more than a payoff of the rest, which is found from a seed of its own."""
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
        return seed in self.mana_balance.toward_mana and not could_pay(made, paid + seed.pays * firing[seed])
