"""Follows written steps. The follower only suggests moves and choices: the engine checks every one."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from operator import ne
from typing import Any, NamedTuple

from loopfinder.game import moves
from loopfinder.game.actions import is_mana_ability
from loopfinder.game.moves import Move
from loopfinder.game.objects import GameObject, Illegal
from loopfinder.game.state import Game, Question
from loopfinder.search.answers import Look, answers, look, ranked
from loopfinder.search.limits import MOST_IN_A_ROW
from loopfinder.search.line import Answer, Line, Step, harvested, make, top_of, wording_of
from loopfinder.search.start import Start, lay_out

_ORDER = "first trigger"


class Played(NamedTuple):
    """This is one move as it went."""

    move: Move
    after: Game
    free: bool  # the player had a say in it, beyond ordering triggers and picking an opponent
    under: GameObject | None = None  # what it was made in response to
    for_half: bool = False  # it is made for half of some objects, however many they have become


class Script:
    """Answers questions as they were answered before, as nearly as the table allows."""

    def __init__(
        self,
        given: Sequence[Answer],
        known: frozenset[str] = frozenset(),
        declines: bool = False,
        passengers: frozenset[str] = frozenset(),
    ) -> None:
        self.left = list(given)
        self.passengers = passengers
        self.known = known
        self.declines = declines
        self.free = False

    def __call__(self, game: Game, question: Question) -> Sequence[Any]:
        options = question.options
        if question.topic == _ORDER:
            return [self.first_trigger(options)]
        opponents = isinstance(options[0], GameObject) and all(option.label == "opponent" for option in options)
        self.free |= question.least < question.most or not (opponents or question.topic == "color")
        answer = next(
            (answer for answer in self.left if (answer.topic, answer.of) == (question.topic, question.of)), None
        )
        if answer is None and question.topic == "counters":  # `requires` lists only those that the line gave
            return [0]
        if answer is None:
            meant = [option for option in options if getattr(option, "label", None) not in self.passengers]
            tries = answers(game, question._replace(options=meant) if len(meant) >= max(1, question.most) else question)
            return tries[-1 if self.declines else 0] if tries else ()
        if sum(other.topic == answer.topic for other in self.left) > 1 or question.topic not in ("target", "color"):
            self.left.remove(answer)  # the last target stands for any further copies
        if isinstance(options[0], GameObject):
            return _find(game, question, answer)
        return [pick for pick in answer.picks if pick in options] or options[: question.least]

    def first_trigger(self, options: Sequence[str]) -> str:
        strangers = [option for option in options if option not in self.known]
        wanted = [answer.picks[0] for answer in self.left if answer.topic == _ORDER and answer.picks[0] in options]
        return next(iter([*(strangers if self.known else []), *wanted, *options]))


def _find(game: Game, question: Question, answer: Answer) -> list[GameObject]:
    if len(answer.picks) == question.least == question.most == 1:  # most often, the label alone tells which
        named = [thing for thing in question.options if thing.label == answer.picks[0][0]]
        if len(named) == 1 and look(game, named[0])[:3] == answer.picks[0][:3]:
            return named
    looks = {thing.id: look(game, thing) for thing in dict.fromkeys(question.options)}
    left, picked = ranked(game, question), []
    for wanted in answer.picks[: question.most]:
        alike = [thing for thing in left if looks[thing.id][:3] == wanted[:3]]
        if alike:
            picked.append(min(alike, key=lambda thing: _unlike(looks[thing.id], wanted)))
            left.remove(picked[-1])
    if answer.greedy:
        kinds = {wanted[:3] for wanted in answer.picks}
        left.sort(key=lambda thing: looks[thing.id][:3] not in kinds)
    return (picked + left)[: question.most if answer.greedy else max(question.least, len(picked))]


def _unlike(one: Look, other: Look) -> list[bool]:
    return list(map(ne, one, other))


class Follower:
    def __init__(self, line: Line, longest_cascade: int = MOST_IN_A_ROW) -> None:
        """A cascade is of triggers that the steps do not mention, each set off by the one before."""
        self.line, self.longest_cascade = line, longest_cascade
        self.start: Start = line.start
        steps = (*line.setup, *line.loop)
        self.resolutions = {step.top: step for step in steps if step.kind == "resolve"}
        self.known = frozenset(step.top for step in steps) | {
            answer.picks[0] for step in steps for answer in step.answers if answer.topic == _ORDER
        }

    def lay_out(self) -> Game:
        return lay_out(self.start, Script(self.line.layout, passengers=self.line.passengers))

    def set_up(self, game: Game) -> Iterator[Played]:
        ready = harvested(self.start, game)
        if ready is not game:
            yield Played(Move("activate"), ready, True)
        yield from self.follow(ready, self.line.setup)

    def follow(self, game: Game, steps: Sequence[Step], ahead: Step | None = None) -> Iterator[Played]:
        """Play the steps, skipping any that cannot be played, until the table is ready for the one ahead."""
        for step in (*steps, None):
            for played in self.catch_up(game, step or ahead or self.line.loop[0]):
                game = played.after
                yield played
            if step and not game.over:
                for played in self.take(game, step):
                    game = played.after
                    yield played

    def catch_up(self, game: Game, step: Step) -> Iterator[Played]:
        """Resolve whatever lies above the point at which a step is made."""
        cascades = dict.fromkeys(game.stack, 0)
        for _ in range(MOST_IN_A_ROW):
            top = top_of(game)
            if game.over or not top or top == step.top:
                return
            if step.top and top in self.known and all(game.objects[id].label != step.top for id in game.stack):
                return
            if (length := cascades[game.stack[-1]] + 1) > self.longest_cascade:
                break
            played = self._resolve(game, self.resolutions.get(top))
            game = played.after
            cascades = {id: cascades.get(id, length) for id in game.stack}
            yield played
        raise Illegal("the stack never clears")

    def _resolve(self, game: Game, step: Step | None) -> Played:
        with suppress(Illegal):
            return self._try(game, moves.resolution(game), step.answers if step else ())
        return self._try(game, moves.resolution(game), (), declines=True)

    def _try(self, game: Game, move: Move, given: Sequence[Answer], declines: bool = False) -> Played:
        script = Script(given, self.known, declines, self.line.passengers)
        after = self.make(game, move, script)
        if move.kind == "resolve":
            return Played(move, after, script.free)
        return Played(move, after, True, game.objects[game.stack[-1]] if game.stack else None)

    def make(self, game: Game, move: Move, script: Script) -> Game:
        return make(self.start, game, move, script)

    def take(self, game: Game, step: Step) -> Iterator[Played]:
        if step.kind == "resolve":
            if top_of(game) == step.top:
                yield self._resolve(game, step)
            return
        times = _fodder(game, step) // 2 if step.half else MOST_IN_A_ROW if step.bulk else 1
        for _ in range(times):
            move = move_for(game, step)
            if move is None or (step.bulk and not _fodder(game, step)):
                return
            try:
                played = self._try(game, move, step.answers)
            except Illegal:
                return
            game = played.after
            yield played._replace(for_half=True) if step.half else played


def move_for(game: Game, step: Step) -> Move | None:
    """Give the move that a step other than a resolution stands for, if it can be made."""
    if step.kind == "advance":
        return Move("advance", seat=step.seat, passes=step.passes)
    if step.kind == "event":
        return Move("event", ability=step.event)
    label, zone = step.subject[:2]
    things = [thing for thing in game.objects.values() if thing.label == label and thing.zone == zone]
    if len(things) > 1:
        things.sort(key=lambda thing: _unlike(look(game, thing), step.subject))
    possible = (move for thing in things for move in moves.moves_of(game, thing, step.seat))
    found = next((move for move in possible if _is_meant(move, step)), None)
    if found is None and step.way:  # what allowed it may be gone, and it was not needed if the usual way does as well
        return move_for(game, step._replace(way=()))
    return found


def _is_meant(move: Move, step: Step) -> bool:
    """A real card in the place of a prop is played under its own name, and makes mana in its own words."""
    name, way = wording_of(move)
    if (name, way) == (step.name, step.way):
        return True
    if not move.thing or move.thing.named or move.kind != step.kind:
        return False
    if move.ability:
        return step.for_mana and move.ability.symbol == "T" and is_mana_ability(move.ability)
    return way == step.way


def _fodder(game: Game, step: Step) -> int:
    used = [pick for answer in step.answers if answer.topic == "choice" for pick in answer.picks] or [step.subject]
    return min(sum((thing.label, thing.zone) == pick[:2] for thing in game.objects.values()) for pick in used)
