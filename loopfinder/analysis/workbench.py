"""Holds one deck's cards as the graph and the search each know them, and searches its sets within one budget."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from loopfinder.analysis.card_set import find, follow_plan
from loopfinder.analysis.findings import Findings, Setting
from loopfinder.analysis.leads import USUAL_MOST_CARDS, GraphInputs, Lead, Proposer
from loopfinder.analysis.loop import Loop
from loopfinder.analysis.store import Dialogue
from loopfinder.analysis.supplier_candidates import like_the_decks, within_supply
from loopfinder.analysis.suppliers import Supply
from loopfinder.analysis.tuning import TUNING
from loopfinder.check.certificate import Certificate
from loopfinder.game.table import Piece, Table
from loopfinder.graph.pruning import EVERY_PASS, Pruning
from loopfinder.mechanics.bodies import Cards
from loopfinder.mechanics.props import Prop
from loopfinder.mechanics.stand_ins import is_no_more_than_a_prop, stand_ins
from loopfinder.oracle import ir
from loopfinder.search.certify.submit import checked_again
from loopfinder.search.line import Line
from loopfinder.search.replay import attempt
from loopfinder.search.start import pieces_of
from loopfinder.search.starting_tables import PropFilter

Supplied = list[tuple[list[Prop], list[Prop]]]  # the props that a search wished for, and those that it was given


class SearchRecord(NamedTuple):
    """It holds what is stored of one search."""

    lines: list[tuple[Line, frozenset[str], Certificate]]  # each with the pieces that it is known to need
    settled: bool  # it ended with an answer, or with nothing left to try
    exhausted: bool  # a longer search would find no more, settled or not
    near_misses: list[tuple[frozenset[str], int]]
    work: float
    supplied: Supplied


class Searched(NamedTuple):
    record: SearchRecord
    loops: list[Loop]  # those whose props the deck can supply
    lacked: frozenset[str]  # the labels of the props that it cannot


@dataclass
class Workbench:
    supply: Supply
    commanders: Sequence[str]
    table: Table
    effort: int = 1  # multiplies every budget
    most_cards: int = USUAL_MOST_CARDS  # in one loop, besides commanders
    pruning: Pruning = EVERY_PASS
    work: float = 0
    out_of_budget: bool = False  # something was left untried for want of it
    tried: set[Cards] = field(default_factory=set)
    unsupplied: dict[Cards, frozenset[str]] = field(default_factory=dict)  # with the labels of the props that lack
    lines: dict[Cards, Line] = field(default_factory=dict)  # that searches have proven

    @cached_property
    def cards(self) -> Sequence[ir.Card]:
        """Give them in the order of their bits. Those that the graph leaves out come last."""
        return sorted(self.supply.cards, key=self._is_left_out)

    @cached_property
    def graph(self) -> Dialogue[Proposer]:
        cards = [card for card in self.cards if not self._is_left_out(card)]
        inputs = GraphInputs(cards, stand_ins(self.cards), self.commanders, self.most_cards, self.effort, self.pruning)
        return Dialogue(self.supply.store, Proposer, inputs)

    def _is_left_out(self, card: ir.Card) -> bool:
        return is_no_more_than_a_prop(card) and card.name not in self.commanders

    @property
    def budget(self) -> int:
        """Give the work that finding loops may take."""
        return TUNING.deck_work * self.effort * self.supply.decks_worth

    @cached_property
    def _bit(self) -> dict[str, Cards]:
        return {card.name: 1 << bit for bit, card in enumerate(self.cards)}

    def bits(self, names: Iterable[str]) -> Cards:
        return sum(self._bit.get(name, 0) for name in set(names))

    def cards_of(self, loop: Loop) -> Cards:
        return self.bits(piece.card.name for piece in loop.pieces)

    def pieces(self, cards: Cards) -> tuple[Piece, ...]:
        return pieces_of([card for bit, card in enumerate(self.cards) if cards >> bit & 1], self.commanders)

    def search(self, lead: Lead, moves: int, newcomers: Cards = 0) -> Searched:
        """Search a set along its chain. A loop must use the `newcomers`."""
        self.tried.add(lead.cards)
        pieces, plan, models = self.pieces(lead.cards), self.graph.ask(Proposer.plan, lead), self._models(lead.cards)
        labels, moves = frozenset(piece.label for piece in self.pieces(newcomers)), moves * self.effort

        def along_the_chain(supply: PropFilter) -> Findings:
            return follow_plan(pieces, self.table, plan, moves, Setting(supply, labels, models))

        searched = self._supplied((plan, moves, labels, models), pieces, along_the_chain)
        self.lines |= {self.cards_of(loop): loop.replay.line for loop in searched.loops if not loop.doubts}
        return searched

    def search_freely(self, pieces: Sequence[Piece], moves: int) -> Searched:
        return self._supplied(moves, pieces, lambda supply: find(pieces, self.table, moves, False, supply))

    def _supplied(self, how: object, pieces: Sequence[Piece], search: Callable[[PropFilter], Findings]) -> Searched:
        """Where the deck cannot supply a line's props, another line may do with props that are more like its cards."""
        cards = self.bits(piece.card.name for piece in pieces)
        if cards not in self.unsupplied:
            searched = self._recalled(how, pieces, search, None)
            if searched.loops or not searched.record.lines:
                return searched
            self.unsupplied[cards] = searched.lacked
        return self._recalled(how, pieces, search, self.unsupplied[cards])

    def _models(self, cards: Cards) -> list[Line]:
        """Give the latest lines that differ from a set by one card. Two cards have too little in common."""
        alike = [line for other, line in reversed(self.lines.items()) if (cards ^ other).bit_count() == 2]
        return [line for line in alike if len(line.start.pieces) == cards.bit_count() > 2][: TUNING.tries]

    def _recalled(
        self,
        how: object,
        pieces: Sequence[Piece],
        search: Callable[[PropFilter], Findings],
        without: frozenset[str] | None,
    ) -> Searched:
        """`without` is given once a line has gone unsupplied, and has the labels of the props that the deck lacks.

        A stored search costs the budget what it did at first, so that it leaves the answer the same.
        """
        spare = Counter(self.supply.copies) - Counter(piece.card.name for piece in pieces)
        supplied, fresh = Supplied(), list[Loop]()

        def supply(wished: list[Prop]) -> list[Prop]:
            given = list(within_supply(wished, self.cards, spare, without or ()))
            given = given if without is None else like_the_decks(given, self.cards, spare)
            supplied.append((wished, given))
            return given

        def work_out() -> SearchRecord:
            supplied.clear()
            fresh.extend((findings := search(supply)).loops)
            lines = [(loop.replay.line, loop.replay.needed, loop.proof.certificate) for loop in fresh]
            work = findings.work + findings.maps[0].start.meter.checking
            return SearchRecord(lines, findings.complete, findings.exhausted, findings.near_misses, work, supplied)

        def still_holds(record: SearchRecord) -> bool:
            return all(supply(wished) == given for wished, given in record.supplied)

        record = self.supply.store.recall(("loops", pieces, self.table, how, without), pieces, work_out, still_holds)
        self.work += record.work
        loops, lacked = list[Loop](), set[str]()
        for plain in fresh or _proven_again(record):
            with self.metering(plain):
                if loop := self.supply.loop_or_poorer(plain):
                    loops.append(loop)
                else:
                    lacked |= self.supply.lacked_by(plain.replay)
        return Searched(record, self.with_cores(loops), frozenset(lacked))

    def with_cores(self, loops: list[Loop]) -> list[Loop]:
        """Work out the core of each now, so that the budget covers it."""
        for loop in loops:
            with self.metering(loop):
                (loop.core or loop).replay.lighten()
            loop.replay.lighten()
        return loops

    @contextmanager
    def metering(self, loop: Loop) -> Iterator[None]:
        """Count the work that is done meanwhile on this loop's line, or on lines that are cut from it."""
        meter = loop.replay.line.start.meter
        before = replace(meter)
        yield
        self.work += meter.work - before.work + meter.checking - before.checking

    def has_used(self, budget: float) -> bool:
        """Ask this only where there is more to do, since it notes that the search stopped early."""
        self.out_of_budget |= (used := self.work >= budget)
        return used


def _proven_again(record: SearchRecord) -> Iterator[Loop]:
    for line, needed, certificate in record.lines:
        if (replay := attempt(line)) and (proof := checked_again(certificate, line)):
            yield Loop(replace(replay, needed=needed), proof)
