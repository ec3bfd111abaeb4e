"""Finding a deck's loops: the graph proposes sets of cards, and each is searched along the chain that proposed it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from math import inf

from loopfinder.analysis.budgets import SECOND_LOOK, Odds
from loopfinder.analysis.card_set import Findings, Loop, find
from loopfinder.analysis.payoffs import payoffs_of
from loopfinder.analysis.workbench import USUAL_MOST_CARDS, Workbench
from loopfinder.game.table import Piece
from loopfinder.graph.budget import Budget, Shape
from loopfinder.graph.chains import SMALL, Chains
from loopfinder.graph.net import Chain
from loopfinder.graph.pruning.nogoods import Nogoods, includes_any
from loopfinder.mechanics.bodies import Cards
from loopfinder.search.start import pieces_of
from loopfinder.search.tuning import TUNING

# By the number of cards. Larger sets are far more numerous, and the loops among them are seldom long.
SHAPES = {2: Shape(), 3: Shape(28, 12, 8, 1), 4: Shape(28, 8, 4, 1), 5: Shape(10, 4, 3, 0)}
FIRST_STEPS = 80_000  # within which a usual deck has all the chains of one size
SHORT, SHORT_SHARE = Shape(8, 4, 2, 0), 0.02  # for the chains that go first where it has not
LAST_SHARE = 0.8  # for one seed, in the last attempt
MOVES = 63_000  # for choosing sets and searching them
STEPS_PER_MOVE = 22  # of chaining, that take as long
CHAINING_SHARE = 0.8  # of what is left, so that the sets of one size can still be searched
SPARE_MOVES, LIGHT_WORK = 8_000, 24_000  # the most that go to second looks, and the total at which those stop
RECAST_STEPS = 120_000
MOST_VARIANTS = 2  # that fail, of one chain with a card added; each that works earns two more
MOST_STARTERS = 2

Base = tuple[Chain, Loop]


@dataclass
class DeckSearch(Workbench):
    loops: list[Loop] = field(default_factory=list)
    nogoods: Nogoods = field(default_factory=Nogoods)
    odds: Odds = field(default_factory=Odds)
    lacking: dict[Cards, float] = field(default_factory=dict)  # the mana, for each set without a loop
    cut_short: list[Chain] = field(default_factory=list)  # whose search had no loop, and could have gone on

    @cached_property
    def chains(self) -> Chains:
        return Chains(self.net)

    def run(self, hints: Iterable[Sequence[str]] = ()) -> None:
        """`hints` are sets of cards that are said to loop."""
        self.loops += payoffs_of([*self._bases(), *self._second_looks()], self)
        for cards in map(self.bits, hints):
            if not includes_any(cards, self.nogoods.proven):  # so it gets the search of `explain`
                self._search_freely(self.pieces(cards), TUNING.free_moves)
        for card in self.cards:  # the graph has each card once, so it cannot see two copies loop with one another
            twins = self.supply.copies[card.name] > 1 and card.faces[0].abilities and self.most_cards > 1
            if twins and not self.has_used(self.moves, MOVES):
                self._search_freely(pieces_of([card, card], self.commanders), TUNING.first_round * TUNING.round_growth)

    def _search_freely(self, pieces: Sequence[Piece], moves: int) -> None:
        findings = find(pieces, self.table, moves, thorough=False)
        self.moves += findings.work
        whole = (loop for loop in findings.loops if len(loop.pieces) == len(pieces))
        self.loops += self.judged([*filter(None, map(self.supply.loop_or_poorer, whole))])

    def _bases(self) -> Iterator[Base]:
        """The smallest sets first."""
        largest = max(self.most_cards, min(USUAL_MOST_CARDS, self.most_cards + len(self.commanders)))
        for size in range(min(2, largest), largest + 1):
            near: list[tuple[Chain, bool]] = []
            for chain in self._proposed(size):
                if chain.cards in self.lacking:  # it has been searched, along another chain
                    self.nogoods.note_roles(chain, self.lacking[chain.cards])
                elif self._is_open(chain) and not self._is_ruled_out(chain):
                    if self.has_used(self.moves, MOVES):
                        return
                    yield from self._play_out(chain, near)
            for chain, lacks_a_prop in near:  # these have more cards, so they wait
                yield from self._vary(chain, lacks_a_prop)

    def _second_looks(self) -> Iterator[Base]:
        """A deck that was light work has moves to spare for longer searches, the likeliest first."""
        limit = min(self.moves + SPARE_MOVES * self.effort, LIGHT_WORK * self.effort)
        for chain in sorted(self.cut_short, key=lambda chain: -self.odds.of(chain.cards)):
            if self.moves < limit and not includes_any(chain.cards, self.nogoods.proven):
                yield from self._base(chain, self._try(chain, SECOND_LOOK)[1])

    def _proposed(self, size: int) -> Iterator[Chain]:
        """Where there are many chains, the short ones are searched first, and may rule some of the others out."""
        yield from self._chains(size, budget := Budget(min(FIRST_STEPS, self._steps_left), self._shape(size)))
        if not budget.complete and size < USUAL_MOST_CARDS:  # from there on, all chains are short
            steps = self._steps_left // 3 if size <= SMALL else min(FIRST_STEPS, self._steps_left)
            yield from self._chains(size, Budget(steps, SHORT, SHORT_SHARE, {*budget.finished}))
        if not budget.complete:
            budget = Budget(self._steps_left, budget.shape, LAST_SHARE, budget.finished, crowded=True)
            yield from self._chains(size, budget)
        self.complete &= budget.complete

    @property
    def _steps_left(self) -> int:
        return int((MOVES * self.effort - self.moves) * CHAINING_SHARE * STEPS_PER_MOVE)

    def _chains(self, size: int, budget: Budget) -> list[Chain]:
        """A card whose text a chain does not use is left out at first, since a prop may do as well."""
        chains = self.chains.of_size(size, budget, self.nogoods)
        self.moves += budget.spent / STEPS_PER_MOVE
        return sorted((one._replace(cards=one.texts) for one in chains if one.texts), key=lambda c: c.cards.bit_count())

    def _shape(self, size: int) -> Shape:
        scale = self.effort + max(0, size - USUAL_MOST_CARDS)
        return Shape(*(most * scale for most in SHAPES[max(2, min(size, USUAL_MOST_CARDS))]))

    def _is_open(self, chain: Chain) -> bool:
        small = (chain.cards & ~self.bits(self.commanders)).bit_count() <= self.most_cards
        return small and chain.cards not in self.tried and not includes_any(chain.cards, self.nogoods.proven)

    def _is_ruled_out(self, chain: Chain) -> bool:
        return not chain.makeshift and (self.nogoods.rules_out(chain) or self.nogoods.by_analogy(chain))

    def _play_out(self, chain: Chain, near: list[tuple[Chain, bool]]) -> Iterator[Base]:
        """One that fails is added to those that are `near`, with whether it failed for want of a prop."""
        findings, loops = self._first_look(chain)
        yield from self._base(chain, loops)
        if not (lacking := self._learn(chain, findings, loops)):
            return
        alone = Chain(chain.core, chain.firing, {})
        if lacking == inf and alone.cards and self._is_open(alone):
            rounds = self.odds.rounds_for(alone.cards, self.effort)[:2]
            seen, own = self._try(alone, rounds)  # whether it is the core that fails
            self._learn(alone, seen, own)
            yield from self._base(alone, own)
        near.append((chain, len(findings.loops) > len(loops)))

    def _vary(self, chain: Chain, lacks_a_prop: bool) -> Iterator[Base]:
        tries = MOST_VARIANTS * self.effort
        for variant in self._variants(chain, lacks_a_prop):
            if self._is_open(variant):
                if self.has_used(self.moves, MOVES):
                    return
                loops = self._first_look(variant)[1]
                yield from self._base(variant, loops)
                if not (tries := tries + (2 if loops else -1)):
                    return

    def _learn(self, chain: Chain, findings: Findings, loops: list[Loop]) -> float:
        """Note the mana that a chain has turned out to lack."""
        lacking = 0.0
        if not any(len(loop.pieces) == chain.cards.bit_count() for loop in loops):
            core = {piece.label for piece in self.pieces(chain.core)}
            lacking = min((mana for used, mana in findings.near_misses if core <= used), default=inf)
            self.lacking[chain.cards] = lacking
        self.nogoods.note(chain, lacking)
        return lacking

    def _first_look(self, chain: Chain) -> tuple[Findings, list[Loop]]:
        findings, loops = self._try(chain, self.odds.rounds_for(chain.cards, self.effort))
        if not (loops or findings.complete):
            self.cut_short.append(chain)
        return findings, loops

    def _try(self, chain: Chain, rounds: Sequence[int]) -> tuple[Findings, list[Loop]]:
        findings, loops = self.search(chain, rounds)
        if findings.searched:
            self.odds.looped[chain.cards] = bool(loops)
        self.loops += loops
        self.nogoods.proven += [self.cards_of(loop) for loop in loops if len(loop.pieces) > 1]
        return findings, loops

    def _base(self, chain: Chain, loops: list[Loop]) -> Iterator[Base]:
        if loops and not (base := max(loops, key=_reach)).replay.doubts:
            yield chain._replace(cards=self.cards_of(base)), base

    def _variants(self, chain: Chain, lacks_a_prop: bool) -> Iterator[Chain]:
        """The same chain with a card that sets it off, or with real cards in place of its props."""
        for starter in self.partners.starters(chain)[:MOST_STARTERS] if chain.cards.bit_count() == 2 else ():
            yield chain._replace(cards=chain.cards | starter)
        room = USUAL_MOST_CARDS - chain.cards.bit_count()
        if room > 0 and (lacks_a_prop or chain.turns_on_extras) and not self.has_used(self.moves, MOVES):
            budget = Budget(RECAST_STEPS * self.effort, self._shape(4))
            recast = self.chains.recast(chain.texts, room, budget)
            self.moves += budget.spent / STEPS_PER_MOVE
            yield from recast
            self.complete &= budget.complete  # only where more of them would have been searched


def _reach(loop: Loop) -> tuple[bool, int, int]:
    return not loop.doubts, len(loop.pieces), len(loop.replay.gains)
