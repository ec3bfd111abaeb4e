"""Gives a loop a better ending: a finish, with its own cards or with further ones, or a better timed pass."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from loopfinder.analysis.combos import ending_of
from loopfinder.analysis.loop import Loop
from loopfinder.analysis.tuning import TUNING
from loopfinder.game.table import Piece
from loopfinder.mechanics.finishers import digs, finishers_of
from loopfinder.oracle import ir
from loopfinder.search.finish.sizing import aims_for
from loopfinder.search.line import Stage
from loopfinder.search.passengers import with_finishers
from loopfinder.search.replay import attempt


def finishing_sets(loop: Loop, spare: Sequence[Piece]) -> Iterator[tuple[Piece, ...]]:
    """Give the further pieces that could finish a loop: none, one, or one that empties your library and another."""
    if loop.doubts or loop.claim.wins_by == "now" or loop.replay.line.finishes:
        return
    own = [piece.card for piece in loop.pieces]
    diggers = [card for card in own if digs(card)]

    def could_finish(*cards: ir.Card) -> bool:
        return bool(aims_for(loop.checked, loop.claim, cards))

    if could_finish(*own):
        yield ()
    finishers = [piece for piece in spare if finishers_of(piece.card)]
    alone = [piece for piece in finishers if could_finish(piece.card, *diggers)]
    yield from ((piece,) for piece in alone if could_finish(piece.card) or not could_finish(*diggers))
    for digger in (piece for piece in spare if digs(piece.card) and not could_finish(piece.card)):
        yield from ((digger, one) for one in finishers if one not in alone and could_finish(one.card, digger.card))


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


def finished(loop: Loop, spare: Sequence[Piece]) -> Iterator[Loop]:
    """Give each better ending that a loop is proven to have, with plain props."""
    best = loop
    for pieces in finishing_sets(loop, spare):
        replay = attempt(with_finishers(loop.replay.line, pieces))
        core = loop.core or (loop if pieces and len(loop.pieces) > 1 else None)
        if replay and (found := Loop.of(replay, core)) and is_better(found, best):
            yield (found := replace(found, alone=not core))
            best = best if pieces else found
