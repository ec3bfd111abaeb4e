"""Finds the least X and the fewest passes with which a finish does the most."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from math import ceil
from typing import NamedTuple

from loopfinder.analysis.tuning import TUNING
from loopfinder.check.certificate import Ending
from loopfinder.check.ending import LARGEST_X, full_size
from loopfinder.check.finish import mana_to_start
from loopfinder.check.loop import CheckedLoop
from loopfinder.check.playout import MOST_CLONES, payments_in
from loopfinder.check.proof import Claim
from loopfinder.check.refusal import Refusal
from loopfinder.game.ledger import Ledger
from loopfinder.mechanics.finishers import Aim, Piles, aims_of, finishers_of, piles_of
from loopfinder.oracle import ir
from loopfinder.search.certify.notes import Notes, folded
from loopfinder.search.certify.stopping import stopped
from loopfinder.search.finish.climb import Climb, Play, Point, play_of
from loopfinder.search.start import Meter

_HARMS = frozenset({"opponent_life", "poison", "opponent_mill", "opponent_draws"})


class SizedFinish(NamedTuple):
    """It tells how a finish went with some number of passes and some X."""

    passes: int
    x: int
    notes: Notes | None = None
    height: Fraction = Fraction()
    beaten: int = 0


def piles_in(loop: CheckedLoop, claim: Claim) -> Piles:
    casts = any(event.kind == "cast" for event in loop.passes[-1].stretch.log)
    return piles_of(claim.results, casts, spends_life=claim.bound == "life")


def aims_for(loop: CheckedLoop, claim: Claim, cards: Iterable[ir.Card]) -> list[Aim]:
    """Give the ways in which these cards could finish a loop. One that harms is not topped up with a last blow."""
    if claim.loop_class == "mandatory" or not loop.start.on_credit:
        return []
    aims = aims_of(cards, piles_in(loop, claim))
    return sorted(aims if _HARMS.isdisjoint(claim.results) else aims - {"harm"})


def finishes_of(loop: CheckedLoop, claim: Claim, meter: Meter) -> Iterator[Ending]:
    """Give the best that is found for each aim."""
    cards = [loop.player.cards[piece.card] for piece in loop.player.certificate.start.pieces]
    for aim in aims_for(loop, claim, cards):
        trials = _Trials(loop, claim, cards, aim, meter, meter.checking + TUNING.finish_work)
        if (best := trials.best()) and best.notes:
            yield Ending(best.passes, folded(best.notes.moves))


@dataclass
class _Trials:
    loop: CheckedLoop
    claim: Claim
    cards: list[ir.Card]
    aim: Aim
    meter: Meter
    most_work: float

    def best(self) -> SizedFinish | None:
        """Mana on credit is paid for afterwards, so a finish that needs nothing else is tried after a single pass."""
        most = self.claim.most_passes or MOST_CLONES
        best = None
        if any(node is ir.X or "X" in (getattr(node, "cost", None) or ()) for node in self._text):
            best = _least(lambda x: self._trial(1 if self._has_endless_mana else min(x, most), x), LARGEST_X)
        elif self._has_endless_mana:
            best = _least(lambda _: self._trial(1, 0), 1)
        if not best or best.passes > 1:
            x = best.x if best else 0
            best = _least(lambda passes: self._trial(passes, x), best.passes if best else most)
        if best and self._has_endless_mana and (passes := self._passes_to_pay(best)) > best.passes:
            best = self._trial(passes, best.x)
        return best if best and best.beaten and (best.passes > 1 or best.x) else None  # or it needs no loop

    @property
    def _text(self) -> Iterator[ir.Node]:
        return (node for card in self.cards for node in card.nodes)

    @property
    def _has_endless_mana(self) -> bool:
        return "mana" in self.claim.results and not self.claim.bound

    @property
    def _may_wait(self) -> bool:
        return self.aim == "condition" or any(
            isinstance(node, ir.Mill) for card in self.cards if finishers_of(card) for node in card.nodes
        )

    @property
    def _spared(self) -> frozenset[Play]:
        """A loop that runs out may leave enough for its own cards to go on with, aimed at the opponents."""
        played = () if self.claim.bound and self.aim == "harm" else self.loop.passes[-1].stretch.played
        return frozenset(play_of(move) for move, _ in played if move.thing and move.kind != "resolve")

    def _trial(self, passes: int, x: int) -> SizedFinish:
        loop, player = self.loop, self.loop.player
        if self.meter.checking > self.most_work:
            return SizedFinish(passes, x)
        moves, work = player.moves, player.work
        try:
            game = full_size(loop, passes, not self._may_wait, ())
        except Refusal:
            return SizedFinish(passes, x)
        finally:
            self.most_work -= Meter.work_of(player.moves - moves, player.work - work)
        notes = stopped(Notes(game, player.names, literal=True), len(loop.passes[-1].stretch.played))
        if not notes:
            return SizedFinish(passes, x)
        paying = None if self._has_endless_mana else passes
        climb = Climb(loop, self.aim, x, paying, self._spared, self.meter, self.most_work)
        notes = climb.top(Point(notes, Ledger())).notes
        left = 0 if notes.game.over else len(notes.game.opponents)
        return SizedFinish(passes, x, notes, climb.height(notes.game), len(loop.start.opponents) - left)

    def _passes_to_pay(self, trial: SizedFinish) -> int:
        """Give the fewest that leave no more starting mana to find than any number would."""
        assert trial.notes
        log, events = trial.notes.log, payments_in(self.loop.step.window[0].stretch)
        most = sum(len(event.paid) for event in log)

        def spared(passes: int) -> int:
            return -len(mana_to_start(self.loop, [(events, passes)], log))

        return bisect_left(range(most), spared(most), key=spared)


def _least(trial: Callable[[int], SizedFinish], most: int) -> SizedFinish | None:
    """Give the trial of the least size among those that beat the most opponents, if any beats one."""
    tried = {1: trial(1)}
    while (size := _next_size(tried)) and max(tried) < most:
        tried[min(size, most)] = trial(min(size, most))
    beaten = max(one.beaten for one in tried.values())
    high = min(size for size, one in tried.items() if one.beaten == beaten)
    low, size = max((size for size in tried if size < high), default=0), high - 1  # a foretold size is mostly right
    while beaten and high - low > 1:
        tried[size] = trial(size)
        low, high = (low, size) if tried[size].beaten >= beaten else (size, high)
        size = (low + high) // 2
    return tried[high] if beaten else None


def _next_size(tried: dict[int, SizedFinish]) -> int | None:
    """Foretell from the last two sizes where the top is. Give None once it is reached, or no longer comes nearer."""
    *earlier, (size, last) = tried.items()
    if not last.notes or last.notes.game.over or last.height == 1:
        return None
    if not earlier:
        return size + 1
    smaller, before = earlier[-1]
    if last.height > before.height:
        return size + ceil((1 - last.height) * (size - smaller) / (last.height - before.height))
    return None if last.height and size >= smaller * TUNING.few else size * TUNING.few
