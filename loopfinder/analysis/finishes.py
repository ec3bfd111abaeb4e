"""Gives a loop a better ending: a finish, with its own cards or with further ones, or a better timed pass."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache

from loopfinder.analysis.combos import ending_of
from loopfinder.analysis.loop import Loop
from loopfinder.analysis.minimizing import with_slower_growth
from loopfinder.analysis.tuning import TUNING
from loopfinder.game.table import LARGEST, Piece
from loopfinder.mechanics.finishers import finishers_of, prepares
from loopfinder.oracle import ir
from loopfinder.search.finish.sizing import aims_for
from loopfinder.search.line import Line, Stage
from loopfinder.search.passengers import with_finishers
from loopfinder.search.replay import attempt


def finishing_sets(loop: Loop, spare: Sequence[Piece]) -> Iterator[tuple[Piece, ...]]:
    """Give the further pieces that could finish a loop: none, one, or one that prepares the way for another."""
    if loop.doubts or loop.claim.wins_by == "now" or loop.replay.line.finishes:
        return
    own = [piece.card for piece in loop.pieces]
    helpers = [card for card in own if prepares(card)]

    def could_finish(*cards: ir.Card) -> bool:
        return bool(aims_for(loop.checked, loop.claim, cards))

    if could_finish(*own):
        yield ()
    finishers = [piece for piece in spare if finishers_of(piece.card)]
    alone = [piece for piece in finishers if could_finish(piece.card, *helpers)]
    yield from ((piece,) for piece in alone if could_finish(piece.card) or not could_finish(*helpers))
    for helper in (piece for piece in spare if prepares(piece.card) and not could_finish(piece.card)):
        yield from ((helper, one) for one in finishers if one not in alone and could_finish(one.card, helper.card))


def is_better(finished: Loop, loop: Loop) -> bool:
    return not finished.doubts and ending_of(finished) < ending_of(loop)


def retimed(loop: Loop) -> Loop:
    """Begin the pass at another step, if the opponent who leaves takes along a trigger that the loop needs."""
    line, playout = loop.replay.line, loop.checked.playout
    if loop.claim.outcome != "knockout" or loop.claim.bound or not playout or playout.end != "stuck" or line.stages[1:]:
        return loop
    for at in range(1, min(len(line.loop), TUNING.few)):
        first, rest = line.loop[:at], line.loop[at:]
        replay = attempt(replace(line, setup=line.setup + first, stages=(Stage(rest + first),)))
        if replay and (other := Loop.of(replay)) and is_better(other, loop):
            return other
    return loop


def steadied(loop: Loop) -> Loop:
    """Decline an option, if it makes the loop grow too fast for its end to be played out."""
    line, playout = loop.replay.line, loop.checked.playout
    if loop.claim.outcome == "win" or not playout or playout.end != "uncounted":
        return loop
    others = (_proven(other, None) for other in with_slower_growth(line))
    return next((other for other in others if other and is_better(other, loop)), loop)


def finished(loop: Loop, spare: Sequence[Piece]) -> Iterator[Loop]:
    """Give each better ending that a loop is proven to have, with plain props."""
    best = loop
    for pieces in finishing_sets(loop, spare):
        line = with_finishers(loop.replay.line, pieces)
        core = loop.core or (loop if pieces and len(loop.pieces) > 1 else None)
        found = _proven(line, core) or (_with_more_life(line, core) if pieces and loop.claim.bound == "life" else None)
        if found and is_better(found, best):
            yield (found := replace(found, alone=not core))
            best = best if pieces else found


def _proven(line: Line, core: Loop | None) -> Loop | None:
    replay = attempt(line)
    return Loop.of(replay, core) if replay else None


def _with_more_life(line: Line, core: Loop | None) -> Loop | None:
    """A loop that spends life may fall just short. It is given the least that will do, and no more than ten."""

    @cache
    def given(life: int) -> Loop | None:
        return _proven(replace(line, start=replace(line.start, extra_life=life)), core)

    lives = range(line.start.extra_life + 1, LARGEST + 1)
    if not lives or given(lives[0]) or not given(LARGEST):
        return given(lives[0]) if lives else None
    return given(lives[bisect_left(lives, True, key=lambda life: given(life) is not None)])
