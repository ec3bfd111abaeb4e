"""Finding a deck's loops: the graph proposes sets of cards, and each is searched along the chain that proposed it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from loopfinder.graph.bodies import Cards
from loopfinder.graph.chains import Budget, Chains, includes_any
from loopfinder.graph.net import Chain
from loopfinder.proof.find import PLANNED_ROUNDS, Findings, Loop
from loopfinder.proof.payoffs import payoffs_of
from loopfinder.proof.workbench import Workbench
from loopfinder.solver.cycles import balances

USUAL_MOST_CARDS = 5
CHAIN_STEPS = 80_000  # for each number of cards
MOST_DEBT = {1: 20, 2: 20, 3: 12, 4: 8}  # of mana, by the number of cards
RECAST_STEPS = 12_000
MOVES, WASTED_MOVES = 22_000, 8000  # on all sets, and on those that turn out to have no loop
MOST_FAILURES = 5  # in a row, of a set and the larger ones that hold it
MOST_VARIANTS = 3  # failures in a row, of one chain with this or that card added
MOST_STARTERS = 2
MOST_BOOSTERS = 2


@dataclass
class DeckSearch(Workbench):
    most_cards: int = USUAL_MOST_CARDS  # in one loop, besides commanders
    loops: list[Loop] = field(default_factory=list)
    settled: list[Cards] = field(default_factory=list)  # proven, so that larger sets only add payoffs
    failures: Counter[Cards] = field(default_factory=Counter)  # for each set that had no loop
    variants: Counter[Cards] = field(default_factory=Counter)  # the same for its chain, tried with further cards
    wasted: float = 0

    @cached_property
    def chains(self) -> Chains:
        return Chains(self.net, balances)

    def run(self) -> None:
        self.loops += payoffs_of(list(self._bases()), self)

    def _bases(self) -> Iterator[tuple[Chain, Loop]]:
        """The smallest sets first, but one waits if it is built on a set that keeps failing."""
        waiting: list[Chain] = []
        largest = max(self.most_cards, min(USUAL_MOST_CARDS, self.most_cards + len(self.commanders)))
        for size in range(min(2, largest), largest + 1):
            waiting += self._proposed(size)
            while waiting := [chain for chain in waiting if self._is_open(chain)]:
                if self.has_used(self.moves, MOVES) or self.has_used(self.wasted, WASTED_MOVES):
                    return
                chain = min(waiting, key=lambda one: one.texts.bit_count() + self._doubt(one.cards) / 2)
                waiting.remove(chain)
                findings, loops = self._try(chain)
                if not any(len(loop.pieces) == chain.cards.bit_count() for loop in loops):
                    waiting += self._with_more(chain, findings)
                if loops and not (base := max(loops, key=_reach)).proof.doubts:
                    yield chain._replace(cards=self.cards_of(base)), base

    def _proposed(self, size: int) -> list[Chain]:
        """A card whose text a chain does not use is left out at first, since a prop may do as well."""
        budget = Budget(CHAIN_STEPS * self.effort, MOST_DEBT[min(size, 4)] * self.effort)
        barren = [cards for cards, count in self.failures.items() if count >= MOST_FAILURES * self.effort]
        chains = self.chains.of_size(size, budget, [*self.settled, *barren])
        self.complete &= budget.complete and not barren
        return [chain._replace(cards=chain.texts) for chain in chains if chain.texts]

    def _doubt(self, cards: Cards) -> int:
        return max((count for failed, count in self.failures.items() if cards & failed == failed), default=0)

    def _is_open(self, chain: Chain) -> bool:
        small = (chain.cards & ~self.bits(self.commanders)).bit_count() <= self.most_cards
        if not small or chain.cards in self.tried or includes_any(chain.cards, self.settled):
            return False
        if self.has_used(self.variants[chain.texts], MOST_VARIANTS):
            return False
        return not self.has_used(self._doubt(chain.cards), MOST_FAILURES)

    def _try(self, chain: Chain) -> tuple[Findings, list[Loop]]:
        long_shot = self._doubt(chain.cards) > 1 or self.wasted > WASTED_MOVES / 2
        short = PLANNED_ROUNDS[: 3 if chain.cards.bit_count() <= 3 else 2]
        findings, loops = self.search(chain, short if long_shot else PLANNED_ROUNDS)
        self.loops += loops
        self.settled += [self.cards_of(loop) for loop in loops if len(loop.pieces) > 1]
        self.wasted += -findings.work / 2 if loops else findings.work  # a deck with loops is likely to have more
        if chain.cards != chain.texts:
            _note(self.variants, [chain.texts], bool(loops))
        else:
            within = [failed for failed in self.failures if chain.cards & failed == failed]
            _note(self.failures, within if loops else [*within, chain.cards], bool(loops))
        return findings, loops

    def _with_more(self, chain: Chain, findings: Findings) -> list[Chain]:
        """The same chain, with a further card that could be what it lacks."""
        if chain.cards != chain.texts:
            return []
        more = self.partners.starters(chain)[:MOST_STARTERS] if chain.cards.bit_count() == 2 else []
        if any(circuit.ledger.made for circuit in findings.short):
            more += self.chains.funds.boosters(chain)[:MOST_BOOSTERS]
        recast = self.chains.recast(chain.texts, Budget(RECAST_STEPS)) if chain.has_extras else []
        return [*recast, *(chain._replace(cards=chain.cards | cards) for cards in more)]


def _note(failures: Counter[Cards], sets: list[Cards], proven: bool) -> None:
    """A proof wipes the slate, and earns some patience."""
    for cards in sets:
        failures[cards] = min(failures[cards], 0) - 2 if proven else failures[cards] + 1


def _reach(loop: Loop) -> tuple[bool, int, int]:
    return not loop.proof.doubts, len(loop.pieces), len(loop.proof.gains)
