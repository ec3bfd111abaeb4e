"""Searches for a round of the table that ends where it began."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial
from heapq import heappop, heappush
from itertools import count
from typing import Any, NamedTuple

from loopfinder.analysis.tuning import TUNING
from loopfinder.game import moves
from loopfinder.game.moves import Move
from loopfinder.game.objects import YOU
from loopfinder.game.state import Game, Question
from loopfinder.search.answers import answers
from loopfinder.search.line import Answer, Line, Stage, Step, make, written_branches
from loopfinder.search.position import position_of
from loopfinder.search.start import Start, lay_out


class Round(NamedTuple):
    """Some moves from the start of your main phase."""

    game: Game
    steps: tuple[Step, ...] = ()
    has_effect: bool = False  # some move has left a lasting one
    came_round: bool = False  # to your untap step, from an opponent's turn

    @property
    def is_over(self) -> bool:
        return self.came_round and self.game.step == "first main" and not self.game.stack


def layouts(start: Start) -> Iterator[tuple[Game, tuple[Answer, ...]]]:
    return ((branch.after, layout) for branch, layout in written_branches(partial(lay_out, start), _likeliest))


def lines_from(
    start: Start, game: Game, layout: tuple[Answer, ...], with_effect: bool, most_work: float
) -> Iterator[Line]:
    """Give lines whose pass is a round, after at most one other round. With `with_effect`, each must leave one."""
    for first in _rounds(start, game, most_work):
        if first.has_effect >= with_effect:
            for second in _rounds(start, first.game, most_work):
                if second.has_effect >= with_effect and position_of(second.game).covers(position_of(first.game)):
                    setup = () if position_of(first.game).covers(position_of(game)) else first.steps
                    yield Line(start, layout, setup, (Stage(second.steps if setup else first.steps),))
                    break


def _rounds(start: Start, game: Game, most_work: float) -> Iterator[Round]:
    """Give those with the fewest plays and unusual choices first."""
    order, seen = count(), set()
    waiting = [(0, next(order), Round(game))]
    while waiting and start.meter.work < most_work:
        cost, _, one = heappop(waiting)
        key = position_of(one.game).key, one.game.active, one.has_effect, one.came_round
        if key in seen:
            continue
        seen.add(key)
        if one.is_over:
            yield one
            continue
        for move in _moves(one.game):
            for branch, given in written_branches(partial(make, start, one.game, move), _likeliest):
                more = branch.departures + (move.kind in ("activate", "play"))
                if len(branch.after.stack) <= TUNING.few:
                    heappush(
                        waiting, (cost + more, next(order), _after(one, Step.of(one.game, move, given), branch.after))
                    )


def _moves(game: Game) -> Iterator[Move]:
    yield moves.resolution(game) if game.stack else Move("advance")
    if game.active == YOU and game.step == ("upkeep" if game.stack else "first main"):  # an upkeep may have to be paid
        pieces = [thing for thing in game.objects.values() if thing.named]
        yield from (move for thing in pieces for move in moves.moves_of(game, thing))


def _after(one: Round, step: Step, game: Game) -> Round:
    log = game.log
    turns = [one.game.active, *(event.who for event in log if (event.kind, event.detail) == ("begin", "untap"))]
    return Round(
        game,
        (*one.steps, step),
        one.has_effect or any(event.kind == "lasting" for event in log),
        one.came_round or (turns[-1] == YOU and len(set(turns)) > 1),
    )


def _likeliest(game: Game, question: Question) -> list[Sequence[Any]]:
    if question.topic == "zone":
        return [["battlefield"]] if "battlefield" in question.options else [question.options[:1]]
    tries = answers(game, question)
    if question.topic == "attacker":  # a lock is plainest without
        return [[], *filter(None, tries[:1])]
    if question.topic == "counters":
        return [[0]]
    return tries[: TUNING.few]
