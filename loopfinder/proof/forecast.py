"""The course of a loop that grows too large to play: a formula for each stretch between knockouts."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import TypeVar

from loopfinder.game import life
from loopfinder.game.things import YOU, Illegal
from loopfinder.proof.growth import Amount, Curve
from loopfinder.proof.replay import Pass, Replay, play_pass
from loopfinder.proof.standing import (
    Course,
    Reserve,
    Standing,
    at_the_table,
    can_lose,
    changed,
    changes_in,
    dips_in,
    repeats,
    yields_of,
)
from loopfinder.search.follow import Follower
from loopfinder.search.start import SPARRING_LIBRARY

K = TypeVar("K")
SAMPLES = 5  # passes: enough to fit, and confirm, a cubic or a geometric yield
LARGEST_BOARD = 150


def forecast(replay: Replay, now: Standing, peak: Standing, limit: int | None) -> Course:
    """Go on from `now`, where play had to stop."""
    exact, first = True, None
    while living := [seat for seat in now.game.opponents if seat not in now.out]:
        sample = _sample(replay, len(living))
        seats = dict(zip(sample[0].before.seats, (YOU, *living), strict=True)) if sample else {}
        changes = _fit([{(seats[seat], name): by for (seat, name), by in changes_in(one).items()} for one in sample])
        yields = _fit([yields_of(one) for one in sample])
        if changes is None or yields is None:
            return Course("uncounted", now, peak, exact=exact)
        # If the board grew faster while more opponents were in, these formulas understate it.
        first = first or (_sample(replay, len(replay.line.start.table.opponent_life)) if now.out else sample)
        exact &= all(_pace(one) == _pace(other) for one, other in zip(first, sample, strict=False))
        ends = _ends(now, changes, sample)
        mine = min((end for (seat, _), end in ends.items() if seat == YOU), default=None)
        stops = [end - (seat == YOU) for (seat, _), end in ends.items()] + ([] if limit is None else [limit])
        if not stops:
            return Course("open", now, peak, exact=exact)
        now = _advanced(now, min(stops), changes, yields, [key for key, end in ends.items() if end == min(stops)])
        peak = now if now.beaten > peak.beaten else peak
        if len(now.out) < len(replay.line.start.table.opponent_life):
            if now.passes == limit:
                return Course("open", now, peak, exact=exact)
            if mine == now.passes + 1:
                bound = "library" if ends.get((YOU, "library")) == mine else "life"
                return Course("fatal" if sample[0].forced else "stuck", now, peak, bound, exact)  # type: ignore[arg-type]
            if now.decked:  # the sample does not show what follows an empty library
                return Course("uncounted", now, peak, exact=exact)
    return Course("won", now, now, exact=exact)


def _sample(replay: Replay, opponents: int) -> list[Pass]:
    """The first passes, against this many opponents who stay in the game."""
    game = at_the_table(replay)
    game = changed(game, {(seat, "library"): SPARRING_LIBRARY for seat in game.seats})
    for seat in game.opponents[opponents:]:
        life.eliminate(game, seat)
    game.sparring, game.triggers = True, ()
    follower, passes = Follower(replay.line), list[Pass]()
    with suppress(Illegal):
        while len(passes) < SAMPLES and len(game.things) < LARGEST_BOARD and len(game.opponents) == opponents:
            passes.append(play_pass(follower, game))
            game = passes[-1].after
    return passes if all(repeats(one, replay) for one in passes) else []


def _fit(passes: Sequence[Mapping[K, int]]) -> dict[K, Curve] | None:
    curves = {key: Curve.fit([one.get(key, 0) for one in passes]) for one in passes for key in one}
    fitted = {key: curve for key, curve in curves.items() if curve}
    return fitted if len(passes) > 2 and len(fitted) == len(curves) else None


def _pace(one: Pass) -> object:
    victim = one.before.opponents[0]
    return yields_of(one), {name: by for (seat, name), by in changes_in(one).items() if seat == victim}


def _ends(now: Standing, changes: dict[Reserve, Curve], sample: list[Pass]) -> dict[Reserve, int]:
    """The pass in which each reserve runs out. Yours count at their lowest point in a pass."""
    ends = {}
    for (seat, name), curve in changes.items():
        left = now.reserves.get((seat, name))
        if not isinstance(left, int) or (seat != YOU and left <= 0):
            continue
        if seat == YOU:
            falling = any(changes_in(one)[seat, name] < 0 for one in sample)
            left += (name == "library") - falling * max(dips_in(one)[seat, name] for one in sample)
        end = curve.runs_out(left, now.passes) if left > 0 else now.passes + 1
        if end is not None and (seat == YOU or can_lose(now.game, seat, name)):
            ends[seat, name] = end
    return ends


def _advanced(
    now: Standing, passes: int, changes: dict[Reserve, Curve], yields: dict[str, Curve], spent: list[Reserve]
) -> Standing:
    def moved(counts: Mapping[K, Amount], curves: Mapping[K, Curve]) -> dict[K, Amount]:
        starts = {key: start for key in curves if isinstance(start := counts.get(key, 0), int)}
        return {**counts, **{key: curves[key].plus(start, now.passes, passes) for key, start in starts.items()}}

    out = now.out | {seat: passes for seat, name in spent if seat != YOU and name != "library"}
    decked = now.decked | {seat for seat, name in spent if seat != YOU and name == "library"}
    reserves = {key: left for key, left in moved(now.reserves, changes).items() if key[0] not in out}
    reserves |= {(seat, "library"): 0 for seat in decked - out.keys()}
    totals = moved(now.totals, yields)
    return replace(now, reserves=reserves, passes=passes, totals=totals, out=out, decked=decked.difference(out))
