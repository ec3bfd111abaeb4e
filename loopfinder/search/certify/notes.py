"""Writes down moves and choices as they are made, in the terms of a certificate."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import Any

from loopfinder.check import certificate
from loopfinder.check.certificate import NEXT_OPPONENT, Choice, Moves, Pick, Status
from loopfinder.check.names import Names, hosts_in, status_of
from loopfinder.check.player import manner
from loopfinder.game import moves
from loopfinder.game.moves import Move
from loopfinder.game.objects import YOU, Event, GameObject
from loopfinder.game.starting_events import StartingEvent
from loopfinder.game.state import Chooser, Game, Question, Topic
from loopfinder.mechanics.hints import could_eliminate
from loopfinder.oracle import ir
from loopfinder.value import Value

_ORDER: Topic = "first trigger"


@dataclass
class Listener:
    """Passes each question on to a chooser, and notes the answer."""

    names: Names
    chooser: Chooser
    literal: bool = False  # an opponent is named by their seat, and not as the next one
    answers: list[Choice] = field(default_factory=list)
    first: list[Pick] = field(default_factory=list)  # triggers that were chosen to resolve before others
    offered: list[Pick] = field(default_factory=list)

    def __call__(self, game: Game, question: Question) -> Sequence[Any]:
        picked = self.chooser(game, question)
        if question.topic == _ORDER:
            self.first += [self._trigger(option) for option in question.options if option in picked]
            self.offered += map(self._trigger, question.options)
            return picked
        choice = Choice(question.topic, question.of, self.names.owner(question.about))
        if isinstance(question.options[0], GameObject):
            self.answers.append(self._with_things(choice, game, question, picked))
        else:
            self.answers.append(replace(choice, values=tuple(picked)))
        return picked

    @property
    def choices(self) -> tuple[Choice, ...]:
        ranking = tuple(dict.fromkeys((*self.first, *self.offered)))
        return (*self.answers, Choice(_ORDER, picks=ranking)) if ranking else tuple(self.answers)

    def _trigger(self, option: Any) -> Pick:
        return Pick(option.label, "stack", ability=self.names.of(option.ability))

    def _with_things(self, choice: Choice, game: Game, question: Question, picked: Sequence[GameObject]) -> Choice:
        if question.least < len(picked) == len(question.options):
            return replace(choice, picks=tuple(dict.fromkeys(map(self.names.kind_of, picked))), every=True)
        opponents = all(thing.kind == "player" and thing.id != YOU for thing in picked)
        if opponents and not self.literal and could_eliminate(question.about) and len(picked) == question.most:
            status: tuple[Status, ...] = ("has a library",) if isinstance(question.about, ir.Mill) else ()
            return replace(choice, picks=(Pick(NEXT_OPPONENT, "table", status=status),), every=True)
        left, picks = list(question.options), []
        for thing in picked:
            picks.append(pick_of(self.names, game, left, thing))
            left.remove(thing)
        return replace(choice, picks=tuple(replace(pick, count=len([*run])) for pick, run in groupby(picks)))


def pick_of(names: Names, game: Game, among: Sequence[GameObject], thing: GameObject) -> Pick:
    pick = names.kind_of(thing)
    if thing.named and len(names.of_kind(game, among, pick)) == 1:  # a copy may keep a target that has left
        return pick
    pick = replace(pick, status=status_of(game, thing, hosts_in(game)) if thing.kind != "player" else ())
    return replace(pick, nth=names.meant_by(game, among, pick).index(thing))


def written(names: Names, game: Game, move: Move, choices: tuple[Choice, ...]) -> certificate.Move:
    on = names.kind_of(game.objects[game.stack[-1]]) if game.stack else None
    if isinstance(move.ability, StartingEvent):
        return certificate.Move("event", on, event=move.ability.keyword, size=move.ability.size, choices=choices)
    if move.kind == "resolve" or not move.thing:
        return certificate.Move(move.kind, on, choices=choices, passes=move.passes, seat=move.seat)
    do, ability, face, way = manner(names, move)
    what = pick_of(names, game, list(game.objects.values()), move.thing)
    return certificate.Move(do, on, what, ability, face, way, choices=choices, seat=move.seat)


def folded(some: Iterable[certificate.Move]) -> Moves:
    """Write a run of like moves once, with their number."""
    return tuple(replace(move, times=1 if move.each else len([*run])) for move, run in groupby(some))


def standing_choices(stretches: Iterable[Sequence[certificate.Move]]) -> tuple[Choice, ...]:
    """Give an answer to each question of these moves, and one order for their triggers. Earlier stretches prevail."""
    answers: dict[object, Choice] = {}
    ranking: list[Pick] = []
    seen = []
    for move in (move for stretch in stretches for move in reversed(stretch)):
        seen += [move.on] if move.on and move.on.ability and move.do == "resolve" else []
        for choice in reversed(move.choices):
            if choice.topic != _ORDER:
                answers.setdefault((choice.topic, choice.of, choice.asked_by), choice)
                continue
            place = len(ranking)
            for pick in reversed(choice.picks):
                if pick not in ranking:
                    ranking.insert(place, pick)
                place = ranking.index(pick)
    ranking += [pick for pick in dict.fromkeys(seen) if pick not in ranking]
    return (*answers.values(), Choice(_ORDER, picks=tuple(ranking))) if ranking else tuple(answers.values())


class Notes(Value):
    """This is a state, with the moves that led to it. Without `names`, they are not written."""

    game: Game
    names: Names | None = None
    moves: Moves = ()
    log: tuple[Event, ...] = ()
    literal: bool = False  # see `Listener`

    @property
    def untaps(self) -> int:
        """Count the turns of yours that have begun."""
        return sum((event.kind, event.detail, event.who) == ("begin", "untap", YOU) for event in self.log)

    def after(self, move: Move, chooser: Chooser) -> Notes:
        """Raises Illegal."""
        listener = Listener(self.names, chooser, self.literal) if self.names else None
        game = moves.play(self.game, move, listener or chooser)
        more = (written(listener.names, self.game, move, listener.choices),) if listener else ()
        return Notes(game, self.names, self.moves + more, (*self.log, *game.log), self.literal)
