"""The sets of cards that chaining has settled, and what it takes to settle one: its mana has to balance too."""

from __future__ import annotations

from collections.abc import Hashable
from functools import cache
from math import inf

from loopfinder.graph.bodies import Cards
from loopfinder.graph.budget import Budget
from loopfinder.graph.funds import Funds, could_pay, for_mana, mana_of
from loopfinder.graph.lessons import Lessons, includes_any
from loopfinder.graph.net import Chain, Firing, Net, Transition
from loopfinder.graph.prices import least_loss
from loopfinder.graph.sequel import Sequel
from loopfinder.graph.timing import is_playable, too_soon
from loopfinder.graph.wholesale import Solver, Wholesale

FUNDING_STEPS, SOLVER_STEPS = 3, 20  # the least that these cost, in steps of chaining
TRIES_PER_STEP = 12
PATIENCE = 400  # steps on one set of cards, after which it is quicker to ask the solver
LAST_PATIENCE = 6000  # and after which it is quicker to search them than to find a better chain than the solver's


class Accounts:
    """What is known of one net's mana, whatever the size of the sets that are sought."""

    def __init__(self, net: Net, solver: Solver, barred: dict[Transition, Cards]) -> None:
        self.solver, self.barred = solver, barred
        self.funds = Funds(net)
        self.wholesale = Wholesale(net, solver)
        self.losses: dict[Hashable, float] = {}  # of the firings that do not balance, with their extras
        self.hopeless: dict[tuple[int, int], set[Cards]] = {}  # says the solver, by their size and the most plays


class Candidates:
    def __init__(self, accounts: Accounts, size: int, budget: Budget, lessons: Lessons, texts: Cards) -> None:
        """Each has at most `size` cards, and uses the `texts`."""
        self.solver, self.barred, self.funds = accounts.solver, accounts.barred, accounts.funds
        self.wholesale, self.losses = accounts.wholesale, accounts.losses
        self.size, self.budget, self.lessons, self.texts = size, budget, lessons, texts
        self.is_open = cache(lambda cards: not includes_any(cards, lessons.proven))
        self.found: dict[Cards, Chain] = {}
        self.hopeless = accounts.hopeless.setdefault((size, budget.shape.plays), set())
        self.settled = {*self.hopeless}  # full sets that have a chain, or can have none
        self.steps_on: dict[Cards, int] = {}
        self.makeshifts: dict[Cards, Chain] = {}

    def spend_on(self, cards: Cards, steps: int) -> None:
        self.steps_on[cards] = spent = self.steps_on.get(cards, 0) + steps
        if spent >= PATIENCE:
            if spent - steps < PATIENCE and cards.bit_count() == self.size:
                self._ask_the_solver(cards)
            elif spent >= LAST_PATIENCE and cards in self.makeshifts and cards not in self.settled:
                self._keep(self.makeshifts[cards])
        self.budget.spend(steps)

    def _ask_the_solver(self, cards: Cards) -> None:
        chain = self.wholesale.chain_of(cards, self.budget, self.lessons)
        if not chain.firing:
            self.settled.add(cards)
            self.hopeless.add(cards)
        elif (
            chain.makeshift or not is_playable(chain.firing) or too_soon(chain.firing) or self.lessons.rules_out(chain)
        ):
            self.makeshifts[cards] = chain._replace(makeshift=True)
        else:
            self._keep(chain)

    def _keep(self, chain: Chain) -> None:
        self.found[chain.cards] = chain
        self.settled.add(chain.cards)

    def consider(self, firing: Firing, cards: Cards, debt: int) -> None:
        """It renews all that it needs, but for its debt of mana."""
        if cards in self.settled or not self.is_open(cards) or self.lessons.is_broken(firing):
            return
        if could_pay(*mana_of(firing)) and not self.lessons.is_short(Chain(cards, firing, {})):
            self._accept(Chain(cards, firing, {}))
        else:
            sequel = Sequel.of(firing, cards, self.funds.consumers, self.size - cards.bit_count())
            self._fund(sequel, debt, -inf, set(), set())

    def _fund(self, sequel: Sequel, debt: int, before: float, known: set[Cards], tried: set[Cards]) -> None:
        """Let the surplus make mana, with further cards if it must."""
        cards, filters = sequel.cards, self.funds.filters_for(sequel)
        further = sequel.further(self.barred) | {one.cards & ~cards for one in filters if one.cards & ~cards}
        self.spend_on(cards, FUNDING_STEPS + sequel.tries // TRIES_PER_STEP)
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
        self.spend_on(chain.cards, size if loss else SOLVER_STEPS + 2 * size)
        return loss
