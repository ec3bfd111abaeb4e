"""One deck's cards as the graph and the search each know them, and the work that has been done on them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property, partial

from loopfinder.analysis.card_set import Findings, Loop, Setting, follow_plan
from loopfinder.analysis.supplier_candidates import within_supply
from loopfinder.analysis.suppliers import Supply
from loopfinder.game.table import Piece, Table
from loopfinder.graph.chains import SMALL
from loopfinder.graph.net import Chain, Net
from loopfinder.graph.partners import Partners
from loopfinder.graph.sizing import net_within
from loopfinder.mechanics.bodies import Cards
from loopfinder.oracle import ir
from loopfinder.search.line import Line
from loopfinder.search.plan import Plan
from loopfinder.search.start import pieces_of

USUAL_MOST_CARDS = 5
MOST_MODELS = 2
TRANSITIONS_PER_MOVE = 3  # that take as long to make and to link
CHECKING = 60_000  # moves of the checker, for a whole deck
PREPARING, DESCRIBING = 6, 8  # moves that take as long as it does to set a search up, and to write a loop up


@dataclass
class Workbench:
    supply: Supply
    commanders: Sequence[str]
    table: Table
    most_cards: int = USUAL_MOST_CARDS  # in one loop, besides commanders
    effort: int = 1  # multiplies every budget
    complete: bool = True
    moves: float = 0
    checking: float = 0
    tried: set[Cards] = field(default_factory=set)
    lines: dict[Cards, Line] = field(default_factory=dict)  # that searches have proven
    unaided: dict[frozenset[str], list[Loop]] = field(default_factory=dict)

    @property
    def cards(self) -> Sequence[ir.Card]:
        return self.supply.cards

    @cached_property
    def net(self) -> Net:
        net, whole = net_within(self.cards, self.commanders, max(self.most_cards, USUAL_MOST_CARDS), self.effort)
        self.complete &= whole
        self.moves += len(net.alive) / TRANSITIONS_PER_MOVE
        return net

    @cached_property
    def partners(self) -> Partners:
        return Partners(self.net)

    @cached_property
    def _bit(self) -> dict[str, Cards]:
        return {card.name: 1 << bit for bit, card in enumerate(self.cards)}

    def bits(self, names: Iterable[str]) -> Cards:
        return sum(self._bit.get(name, 0) for name in set(names))

    def cards_of(self, loop: Loop) -> Cards:
        return self.bits(piece.card.name for piece in loop.pieces)

    def pieces(self, cards: Cards) -> tuple[Piece, ...]:
        return pieces_of([card for bit, card in enumerate(self.cards) if cards >> bit & 1], self.commanders)

    def search(self, chain: Chain, rounds: Sequence[int], newcomers: Cards = 0) -> tuple[Findings, list[Loop]]:
        """With those of the loops whose props the deck can supply."""
        self.tried.add(chain.cards)
        labels = frozenset(piece.label for piece in self.pieces(newcomers))
        pieces = self.pieces(chain.cards)
        spare = Counter(self.supply.copies) - Counter(piece.card.name for piece in pieces)
        supply = partial(within_supply, deck=self.cards, copies=spare)
        setting = Setting(supply, labels, self._models(chain.cards), self.unaided)
        findings = follow_plan(pieces, self.table, Plan.of(chain), rounds[-1] * self.effort, setting)
        supplied = [*filter(None, map(self.supply.loop_or_poorer, findings.loops))]
        self.moves += PREPARING + findings.work
        self.checking += findings.maps[0].start.meter.checking
        self.lines |= {self.cards_of(loop): loop.replay.line for loop in supplied if not loop.doubts}
        return findings, self.judged(supplied)

    def _models(self, cards: Cards) -> list[Line]:
        """The latest lines of as many cards, of which one is another. A small set is searched in any case."""
        alike = (line for other, line in reversed(self.lines.items()) if (cards ^ other).bit_count() == 2)
        size = cards.bit_count()
        return [line for line in alike if len(line.start.pieces) == size > SMALL][:MOST_MODELS]

    def judged(self, loops: list[Loop]) -> list[Loop]:
        """Work out the core of each now, so that the budget covers it."""
        for loop in loops:
            with self.metering(loop):
                playout = (loop.core or loop).checked.playout
            # Short of a win, a declaration plays the loop out again to say where it stops.
            self.moves += DESCRIBING * (2 if playout and playout.end != "won" else 1)
            loop.replay.lighten()
        return loops

    @contextmanager
    def metering(self, loop: Loop) -> Iterator[None]:
        """Count the work that is done meanwhile on this loop's line, or on lines that are cut from it."""
        meter = loop.replay.line.start.meter
        before = replace(meter)
        yield
        self.moves += meter.work - before.work
        self.checking += meter.checking - before.checking

    def has_used(self, amount: float, budget: int) -> bool:
        """To be asked only where there is more to do, since it notes that the search stopped early."""
        spent = amount >= budget * self.effort or self.checking >= CHECKING * self.effort
        self.complete &= not spent
        return spent
