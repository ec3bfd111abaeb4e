"""Gathers loops into combos: one for each set of cards and each end, with its payoffs under it."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field

from loopfinder.analysis.loop import Loop
from loopfinder.check.proof import SOONEST_FIRST
from loopfinder.game.ledger import RESULTS

_OUTCOMES = ("win", "knockout", "advantage", "draw", "none")


@dataclass
class Ways:
    """These are the ways to run one set of cards."""

    loops: list[Loop] = field(default_factory=list)

    @property
    def best(self) -> Loop:
        return min(self.loops, key=merit)

    @property
    def results(self) -> tuple[str, ...]:
        """All that they can pile up, one way or another."""
        return tuple(name for name in RESULTS if any(name in loop.claim.results for loop in self.loops))


@dataclass
class Gathered:
    core: Ways = field(default_factory=Ways)
    payoffs: dict[frozenset[str], Ways] = field(default_factory=dict)


def merit(loop: Loop) -> tuple[object, ...]:
    """Rank a loop among the ways to run its cards. Smaller is better."""
    claim, line = loop.claim, loop.replay.line
    size = (len(line.start.props), len(line.loop), len(line.setup))
    return *ending_of(loop), bool(claim.bound), claim.iterations or 0, -len(claim.results), *size


def ending_of(loop: Loop) -> tuple[int, int]:
    """Rank its outcome, and how soon that comes. Smaller is better."""
    return _OUTCOMES.index(loop.claim.outcome), SOONEST_FIRST.index(loop.claim.wins_by)


def gather(loops: Iterable[Loop]) -> list[Gathered]:
    loops = sorted(loops, key=lambda loop: len(loop.pieces))
    proven = {loop.labels for loop in loops if not loop.doubts}
    combos: dict[object, Gathered] = {}
    for loop in loops:
        if loop.doubts and loop.labels in proven:
            continue
        if any(len(labels) > 1 and labels < loop.labels for labels in proven) and loop.claim.outcome == "none":
            continue  # further cards that only keep busy
        core = loop.core or loop
        key = (core.labels, bool(core.doubts), core.claim.outcome == "draw", core.claim.loop_class == "lock")
        combo = combos.setdefault(key, Gathered())
        if core is loop or not combo.core.loops:
            combo.core.loops.append(core)
        if core is not loop:
            combo.payoffs.setdefault(loop.labels - core.labels, Ways()).loops.append(loop)
    return list(combos.values())
