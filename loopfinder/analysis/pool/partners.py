"""Searches one card beside each of its candidates, within one budget."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from math import inf

from loopfinder.analysis import minimizing
from loopfinder.analysis.card_set import find, follow_plan
from loopfinder.analysis.combos import ending_of
from loopfinder.analysis.findings import Findings, Setting
from loopfinder.analysis.finishes import finished
from loopfinder.analysis.finite_wins import FiniteWin, FiniteWinSearch
from loopfinder.analysis.locks import LockSearch
from loopfinder.analysis.loop import Loop
from loopfinder.analysis.pool.candidates import candidates
from loopfinder.analysis.pool.entries import Pairing, props_in
from loopfinder.analysis.pool.index import Entry, PoolIndex
from loopfinder.analysis.pool.leads import Lead, lead_of
from loopfinder.analysis.tuning import TUNING
from loopfinder.game.table import Piece, Table
from loopfinder.mechanics.sizes import sizes_of
from loopfinder.search.finite.bounds import lethal_sets
from loopfinder.search.line import Line
from loopfinder.search.start import pieces_of

Found = Sequence[Loop] | FiniteWin  # all that was proven of one set
Search = Callable[[Sequence[Piece]], Found | None]
Names = tuple[str, ...]

_NOTABLE = ("move", "untap", "copy", "action", "damage")  # events that a third card could make something of


@dataclass
class PartnerSearch:
    index: PoolIndex
    card: Entry
    table: Table = field(default_factory=Table)
    commanders: Sequence[str] = ()
    budget: float = TUNING.deck_work
    work: float = 0
    out_of_budget: bool = False
    unsettled: dict[Names, None] = field(default_factory=dict)  # proposed, and neither proven nor refuted
    crashes: dict[Names, str] = field(default_factory=dict)
    proven: set[Names] = field(default_factory=set)
    short: list[Entry] = field(default_factory=list)  # those that it would go round with, but for some amount
    _models: dict[object, list[Line]] = field(default_factory=lambda: defaultdict(list))

    def pairs(self, among: Iterable[Entry]) -> Iterator[Found]:
        """Give what is proven as it comes, so that its games need not be kept."""
        by_way, leads = defaultdict[Pairing, list[Entry]](list), list[Lead]()
        for other, way in candidates(self.index, self.card, among):
            by_way[way].append(other)
        for other in (*by_way[Pairing.CHAIN], *by_way[Pairing.PAYOFF]):
            if lead := self.lead([other]):
                leads.append(lead)
            else:
                self.short.append(other)
        yield from self.follow(leads)
        yield from self._each(by_way[Pairing.STANDOFF], self._standoff)
        yield from self._finite_wins(by_way[Pairing.FINITE])
        yield from self._each(by_way[Pairing.LOCK], self._lock)

    def pieces(self, others: Sequence[Entry]) -> tuple[Piece, ...]:
        return pieces_of([self.index.card(entry) for entry in (self.card, *others)], self.commanders)

    def lead(self, others: Sequence[Entry]) -> Lead | None:
        """Where props alone can power a card, a partner has to do without those that tap for mana."""
        entries = {entry.name: entry for entry in (self.card, *others)}
        with self.guarding(entries):
            pieces = self.pieces(others)
            idle = [piece for piece in pieces if entries[piece.card.name].idles and len(pieces) == 2]
            return lead_of(pieces, not any(entry.alone or entry.is_powered for entry in entries.values()), idle)
        return None

    def follow(self, leads: Iterable[Lead]) -> Iterator[Found]:
        """Give each a short look, and longer ones for as long as those find loops."""
        waiting = sorted(leads, key=lambda lead: lead.promise)
        self.unsettled |= dict.fromkeys(_names(lead.pieces) for lead in waiting)
        few = len(waiting) * TUNING.looks[-1] <= TUNING.patience
        for moves in TUNING.looks[-1:] if few else TUNING.looks:
            failures, again, passed_over = Counter[object](), [], []
            give_up_at = inf if few or moves == TUNING.looks[0] else self.work + TUNING.patience
            for lead in waiting:
                if self.work >= give_up_at or self.is_spent():
                    break
                # Sets of a role that keeps failing get no longer look, until one of that role is proven.
                if failures[lead.role] >= TUNING.tries and moves > TUNING.looks[0] and not self._models[lead.role]:
                    passed_over.append(lead)
                    continue
                with self.guarding(_names(lead.pieces)):
                    findings = self._look(lead, moves)
                    if loops := self._kept(findings):
                        self._models[lead.role].append(loops[0].replay.line)
                        give_up_at = max(give_up_at, self.work + TUNING.patience)
                        yield loops
                    elif not (findings.complete or findings.exhausted):
                        failures[lead.role] += 1
                        again.append((not findings.near_misses, lead))
            waiting = [lead for _, lead in sorted(again, key=lambda one: (not self._models[one[1].role], one[0]))]
            waiting += passed_over

    def is_spent(self) -> bool:
        """Ask this only where there is more to do, since it notes that the search stopped early."""
        self.out_of_budget |= self.work >= self.budget
        return self.work >= self.budget

    @contextmanager
    def guarding(self, names: Iterable[str]) -> Iterator[None]:
        """A fault in one set costs only that set, and is reported."""
        try:
            yield
        except Exception as error:
            self.crashes[tuple(sorted(names))] = f"{type(error).__name__}: {error}"

    def _look(self, lead: Lead, moves: int) -> Findings:
        """The line of another card of its role is tried first, which spares the search."""
        setting = Setting(models=self._models[lead.role][: -1 - TUNING.tries : -1])
        return follow_plan(lead.pieces, self.table, lead.plan, moves, setting)

    def _kept(self, findings: Findings) -> list[Loop]:
        start = findings.tables.start
        whole = [loop for loop in findings.loops if len(loop.pieces) == findings.size and not loop.doubts]
        loops = [loop for loop in whole if self._every_card_matters(loop)]
        loops += [better for loop in loops[-1:] for better in finished(loop, ())]
        self.work += start.meter.work + start.meter.checking
        if loops or findings.complete:
            self.unsettled.pop(_names(start.pieces), None)
        self.proven |= {_names(start.pieces)} if loops else set()
        return loops

    def _every_card_matters(self, loop: Loop) -> bool:
        """A plain body must not do in any card's place, nor may further props."""
        if loop.claim.bound == "life" and loop.claim.outcome in ("none", "advantage"):
            return False  # it only spends your life
        if loop.claim.outcome == "none" and not any(event.kind in _NOTABLE for event in loop.replay.passes[-1].log):
            return False  # such as an equip for {0}
        for piece in loop.pieces:
            entry = self.index.entries[piece.card.name]
            if entry.idles and loop.claim.outcome == "none":
                return False
            stands_in = entry.is_powered and not any(prop.is_rock_or_dork for prop in loop.replay.line.start.props)
            if (
                entry.alone
                and not stands_in
                and (ending_of(loop), props_in(loop) + len(loop.pieces) - 1) >= entry.alone
            ):
                return False
            if minimizing.is_a_mere_body(loop.replay, piece):
                return False
        return len(loop.pieces) == 2 or loop.core is None

    def _each(self, others: Sequence[Entry], search: Search) -> Iterator[Found]:
        for other in others:
            if (names := tuple(sorted((self.card.name, other.name)))) not in self.proven and not self.is_spent():
                with self.guarding(names):
                    if found := search(self.pieces([other])):
                        self.proven.add(names)
                        yield found

    def _standoff(self, pieces: Sequence[Piece]) -> Found | None:
        return self._kept(find(pieces, self.table, TUNING.brief_moves))

    def _lock(self, pieces: Sequence[Piece]) -> Found | None:
        search = LockSearch(self.table, TUNING.brief_moves)
        locks = [lock for lock in search.among(pieces) if not lock.doubts]
        self.work += search.work
        self.unsettled |= {} if locks or search.complete else {_names(pieces): None}
        return locks

    def _finite_wins(self, others: Sequence[Entry]) -> Iterator[Found]:
        """Cards whose effects could be just as large have one role, of which only a few may fail."""
        failures, search = Counter[str](), FiniteWinSearch(self.table, TUNING.looks[-1])

        def finite_win(pieces: Sequence[Piece]) -> FiniteWin | None:
            cards = [piece.card for piece in pieces]
            if not lethal_sets(cards, search.stakes, 2):
                return None
            role, found = repr([sizes_of(card) for card in cards if card.name != self.card.name]), None
            if failures[role] < TUNING.tries:
                search.work, search.complete = 0, True
                found = next((one for one in search.needing([pieces]) if not one.doubts), None)
                search.known.pop(frozenset(piece.label for piece in pieces), None)
                self.work += search.work
            if not found and (failures[role] >= TUNING.tries or not search.complete):
                self.unsettled[_names(pieces)] = None
            failures[role] += -TUNING.tries if found else 1
            return found

        return self._each(others, finite_win)


def _names(pieces: Iterable[Piece]) -> Names:
    return tuple(sorted(piece.card.name for piece in pieces))
