"""Settles the sets of cards whose chains have closed, if their mana balances too."""

from __future__ import annotations

from collections.abc import Hashable
from functools import cache

from loopfinder.analysis.tuning import TUNING
from loopfinder.graph.balance import balances
from loopfinder.graph.budget import Budget
from loopfinder.graph.mana_balance import ManaBalance, could_pay, for_mana, mana_of
from loopfinder.graph.net import Chain, Firing, Net
from loopfinder.graph.pruning import Pruning
from loopfinder.graph.pruning.nogoods import Nogoods, includes_any
from loopfinder.graph.pruning.stack_order import is_playable, too_soon
from loopfinder.graph.pruning.whole_set_lp import WholeSetLP
from loopfinder.graph.surplus import Surplus
from loopfinder.mechanics.bodies import Cards
from loopfinder.mechanics.transition import Transition


class Accounts:
    """They keep what is known of one net's mana, whatever the size of the sets that are sought."""

    def __init__(self, net: Net, barred: dict[Transition, Cards], pruning: Pruning) -> None:
        self.barred, self.pruning = barred, pruning
        self.mana_balance = ManaBalance(net)
        self.whole_set = WholeSetLP(net)
        self.unbalanced: set[Hashable] = set()  # firings, with their extras
        self.hopeless: dict[tuple[int, int], set[Cards]] = {}  # says the solver, by their size and the most plays


class Candidates:
    def __init__(self, accounts: Accounts, size: int, budget: Budget, nogoods: Nogoods, texts: Cards) -> None:
        """Each has at most `size` cards, and uses the `texts`."""
        self.barred, self.mana_balance = accounts.barred, accounts.mana_balance
        self.whole_set, self.unbalanced, self.pruning = accounts.whole_set, accounts.unbalanced, accounts.pruning
        self.size, self.budget, self.nogoods, self.texts = size, budget, nogoods, texts
        self.is_open = cache(lambda cards: not includes_any(cards, nogoods.proven))
        self.found: dict[Cards, Chain] = {}
        self.hopeless = accounts.hopeless.setdefault((size, budget.shape.plays), set())
        self.settled = {*self.hopeless}  # full sets that have a chain, or can have none
        self.steps_on: dict[Cards, int] = {}
        self.makeshifts: dict[Cards, Chain] = {}

    def spend_on(self, cards: Cards, steps: int) -> None:
        self.steps_on[cards] = spent = self.steps_on.get(cards, 0) + steps
        if spent >= TUNING.set_steps and Pruning.WHOLE_SET_LP in self.pruning:
            if spent - steps < TUNING.set_steps and cards.bit_count() == self.size:
                self._ask_the_solver(cards)
            elif spent >= TUNING.solver_steps and cards in self.makeshifts and cards not in self.settled:
                self._keep(self.makeshifts[cards])
        self.budget.spend(steps)

    def _ask_the_solver(self, cards: Cards) -> None:
        chain = self.whole_set.chain_of(cards, self.budget, self.nogoods)
        if not chain.firing:
            self.settled.add(cards)
            self.hopeless.add(cards)
        elif (
            chain.makeshift or not is_playable(chain.firing) or too_soon(chain.firing) or self.nogoods.rules_out(chain)
        ):
            self.makeshifts[cards] = chain._replace(makeshift=True)
        else:
            self._keep(chain)

    def _keep(self, chain: Chain) -> None:
        self.found[chain.cards] = chain
        self.settled.add(chain.cards)

    def consider(self, firing: Firing, cards: Cards, debt: int) -> None:
        """It renews all that it needs, but for its debt of mana."""
        if cards in self.settled or not self.is_open(cards) or self.nogoods.is_broken(firing):
            return
        if could_pay(*mana_of(firing)) and not self.nogoods.is_short(Chain(cards, firing, {})):
            self._settles(Chain(cards, firing, {}))
        else:
            room = self.size - cards.bit_count()
            surplus = Surplus.of(firing, cards, self.mana_balance.consumers, room, self.mana_balance.lent)
            self._fund(surplus, debt, -1, set(), set())

    def _fund(self, surplus: Surplus, debt: int, before: int, known: set[Cards], tried: set[Cards]) -> None:
        """Let the surplus make mana, with further cards if it must."""
        cards, filters = surplus.cards, self.mana_balance.filters_for(surplus)
        further = surplus.further(self.barred) | {one.cards & ~cards for one in filters if one.cards & ~cards}
        self.spend_on(cards, 1 + surplus.tries // TUNING.tries_per_step)
        extra = surplus.fired | {one: 1 for one in filters if not one.cards & ~cards}
        if self._settles(Chain(cards, surplus.firing, extra)):
            return
        made = len(mana_of(extra)[0])
        # A card that brought no mana is worth keeping only for what it has made possible.
        for more in sorted(further if made > before else further - known):
            wider, room = cards | more, surplus.room - more.bit_count()
            if room < 0 or wider in tried or wider in self.settled or not self.is_open(wider):
                continue
            if room or debt <= self.mana_balance.worth(wider):
                tried.add(wider)
                self._fund(surplus.joined_by(more), debt, made, further | known, tried)

    def _settles(self, chain: Chain) -> bool:
        """Keep a chain if its mana could balance. Say whether that is an end of it, so that it needs no funding."""
        if not self.mana_balance.could_balance(chain) or self.nogoods.is_short(chain):
            return False
        lean = chain._replace(extra=for_mana(chain.extra))
        if self.texts & ~lean.texts:
            return True
        if (key := (frozenset(chain.firing), frozenset(lean.extra))) in self.unbalanced:
            return False
        size = len(chain.firing) + len(lean.extra)
        if (pays := could_pay(*mana_of(chain.firing))) or balances(lean):
            self._keep(lean)
            self.budget.spend(size if pays else size * TUNING.steps_per_transition)
            return True
        self.unbalanced.add(key)
        self.spend_on(chain.cards, size * TUNING.steps_per_transition)
        return False
