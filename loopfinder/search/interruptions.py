"""Lists where in a line an opponent gets priority, what they could do there, and how you could go on."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from enum import Enum, auto
from functools import partial
from itertools import islice
from typing import Any, Literal, NamedTuple

from loopfinder.analysis.tuning import TUNING
from loopfinder.game import moves
from loopfinder.game.actions import is_mana_ability
from loopfinder.game.moves import Move
from loopfinder.game.objects import YOU, GameObject, Illegal
from loopfinder.game.state import Game, Question, first_options
from loopfinder.game.table import FIRST_OPPONENT
from loopfinder.oracle import ir
from loopfinder.search.answers import answers, look
from loopfinder.search.follow import Follower
from loopfinder.search.limits import LONGEST_CASCADE
from loopfinder.search.line import Line, Stage, Step, harvested, top_of, written_branches

Part = Literal["setup", "pass", "finish"]
TO_THEIR_TURN = Move("advance", seat=FIRST_OPPONENT)


class Moment(NamedTuple):
    """You have passed priority, and unless they act this move comes next."""

    part: Part
    move: Move
    nth: int = 0  # among its like in that part
    in_their_turn: bool = False


class Window(NamedTuple):
    moment: Moment
    game: Game
    taken: tuple[Step, ...]  # since the layout
    rest: tuple[Step, ...]  # of its set-up or pass


class Interruption(NamedTuple):
    """An opponent's play."""

    move: Move
    play: Step
    after: Game  # with it on the stack
    resolutions: tuple[Step, ...]  # until it has been dealt with, if you do nothing
    targets: tuple[GameObject, ...]


class WayThrough(Enum):
    """It tells how a line gets through."""

    CARRIES_ON = auto()
    ANSWERS = auto()  # with one play, and then carries on
    IN_RESPONSE = auto()  # all of it is played before their play resolves


def windows_of(line: Line, passes: int) -> Iterator[Window]:
    """Give those of the set-up and so many passes. Of many alike in one of those, the first few stand for all."""
    follower, taken = Follower(line), list[Step]()
    game = harvested(line.start, follower.lay_out())
    for number, steps in enumerate((line.setup, *[line.loop] * passes)):
        seen = Counter[str]()
        for at, step in enumerate((*steps, None)):
            before = list(follower.catch_up(game, step or line.loop[0]))
            own = list(follower.take(before[-1].after if before else game, step)) if step else []
            for played in (*before, *own):
                top = top_of(game)
                if played.move.kind in ("resolve", "advance") and seen[top] < TUNING.few:
                    moment = Moment("pass" if number else "setup", played.move, seen[top])
                    yield from _with_their_turn(Window(moment, game, tuple(taken), steps[at:]))
                    seen[top] += 1
                if any(played is one for one in before):
                    taken.append(follower.resolutions.get(top) or Step.of(game, played.move))
                game = played.after
            taken += [step] if step else []


def _with_their_turn(window: Window) -> Iterator[Window]:
    yield window
    if later := their_main_phase(window.game, window.moment.move):
        moment, waited = window.moment._replace(in_their_turn=True), Step.of(window.game, TO_THEIR_TURN)
        yield Window(moment, later, (*window.taken, waited), window.rest)


def their_main_phase(game: Game, move: Move) -> Game | None:
    """Give the first opponent's, if this move would pass through it."""
    if move.kind == "advance" and game.goes_round:
        with suppress(Illegal):
            later = moves.play(game, TO_THEIR_TURN, lambda _, question: question.options[: question.least])
            return later if later.active == FIRST_OPPONENT and later.in_main_phase and not later.stack else None
    return None


def their_moves(game: Game, cards: Collection[ir.Card]) -> Iterator[Move]:
    held = (thing for thing in game.objects.values() if thing.card in cards and thing.owner == FIRST_OPPONENT)
    for thing in {look(game, thing): thing for thing in held}.values() if FIRST_OPPONENT in game.seats else ():
        for move in moves.moves_of(game, thing, FIRST_OPPONENT):
            if not (is_mana_ability(move.ability) if move.ability else move.face and "land" in move.face.words):
                yield move


def interruptions(game: Game, move: Move) -> Iterator[Interruption]:
    """Give one for each way to aim it and to resolve it."""
    for play, after in _ways(game, move):
        for resolutions, states in _resolved(after, len(game.stack), LONGEST_CASCADE):
            events = (event for state in (after, *states) for event in state.log)
            aimed = {e.what.id: e.what for e in events if e.kind == "target" and e.who != YOU and e.what}
            yield Interruption(move, play, after, resolutions, tuple(aimed.values()))


def _resolved(game: Game, height: int, most: int) -> Iterator[tuple[tuple[Step, ...], tuple[Game, ...]]]:
    theirs = any(game.objects[id].controller != YOU for id in game.stack[height:])
    ways = list(_ways(game, moves.resolution(game))) if theirs and most and not game.over else []
    for step, after in ways:
        yield from (((step, *steps), (after, *states)) for steps, states in _resolved(after, height, most - 1))
    if not ways:  # where you would lose as it resolves, following the line finds that out
        yield (), ()


def _ways(game: Game, move: Move) -> Iterator[tuple[Step, Game]]:
    tries = _worst if move.seat != YOU or move.kind == "resolve" else answers
    for branch, given in islice(written_branches(partial(moves.play, game, move), tries), TUNING.few * TUNING.many):
        yield Step.of(game, move, given), branch.after


def _worst(game: Game, question: Question) -> list[Sequence[Any]]:
    """Give all that an opponent might answer, and for you, the likeliest."""
    options = question.options
    if question.seat == YOU:
        return answers(game, question)[:1]
    if question.topic == "X":
        is_matched = question.about and any(isinstance(node, ir.Filter) and node.tests for node in question.about.nodes)
        return [[x] for x in (options[::-1] if is_matched else options[-1:])]
    if not isinstance(options[0], GameObject):
        return answers(game, question)
    ranked = sorted(options, key=lambda thing: (thing.controller != YOU, not thing.named))
    unlike = {look(game, thing): thing for thing in reversed(ranked)}.values()
    firsts = ([one, *(other for other in ranked if other is not one)] for one in sorted(unlike, key=ranked.index))
    picks = [first_options(game, question._replace(options=some)) for some in firsts]
    return [*picks, *([] if question.least else [[]])]


def continuations(line: Line, window: Window, stop: Interruption) -> Iterator[tuple[WayThrough, Line]]:
    """Give the line with their play in its set-up, in each way that you might go on."""
    begun, top = (*window.taken, stop.play), top_of(stop.after)
    resolved = stop.resolutions or (Step("resolve", top),)
    yield WayThrough.CARRIES_ON, replace(line, setup=(*begun, *resolved, *window.rest))
    for response in islice(_responses(stop.after), TUNING.many):
        yield WayThrough.ANSWERS, replace(line, setup=(*begun, response, *resolved, *window.rest))
    if line.loop[0].kind != "resolve":
        above = partial(_above, floors=("", line.loop[0].top), top=top)
        stages = tuple(Stage(above(stage.steps), stage.times) for stage in line.stages)
        yield WayThrough.IN_RESPONSE, replace(line, setup=begun, stages=stages)
        if window.moment.part == "setup":
            plays = [at for at, step in enumerate(window.rest) if step.kind != "resolve"]
            rest = above(window.rest[min(plays, default=len(window.rest)) :])
            yield from [(WayThrough.IN_RESPONSE, replace(line, setup=(*begun, *rest), stages=stages))] if rest else []


def _above(steps: Sequence[Step], floors: Sequence[str], top: str) -> tuple[Step, ...]:
    return tuple(step._replace(top=top) if step.kind != "resolve" and step.top in floors else step for step in steps)


def _responses(game: Game) -> Iterator[Step]:
    for thing in {look(game, thing): thing for thing in game.objects.values()}.values():
        for move in moves.moves_of(game, thing):
            steps = (step for step, _ in _ways(game, move) if not step.for_mana)
            yield from islice(steps, TUNING.few)
