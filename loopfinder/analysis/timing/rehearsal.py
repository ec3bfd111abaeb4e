"""Plays a timetable under the rules, turn by turn from an empty table, and then the line itself."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from loopfinder.analysis.timing.preparations import Preparation, face_played
from loopfinder.analysis.timing.timetable import Timetable
from loopfinder.game import layers, moves
from loopfinder.game.credit import starting_mana
from loopfinder.game.moves import Move
from loopfinder.game.objects import BLANK, YOU, Event, GameObject, Illegal
from loopfinder.game.state import Game, Question
from loopfinder.game.table import TAP_FOR_ANY
from loopfinder.mechanics.hints import taps_for_mana
from loopfinder.oracle import ir
from loopfinder.search.follow import Follower, Script
from loopfinder.search.limits import MOST_STOPS
from loopfinder.search.replay import Refused, Replay, replay_of

_LAND = GameObject(0, "land", "battlefield", ir.Face("land", frozenset({"land"}), abilities=(TAP_FOR_ANY,)))
_REST_OF_THE_HAND = GameObject(0, BLANK.name, "hand", BLANK)


def rehearses(replay: Replay, preparations: Sequence[Preparation], timetable: Timetable, once: bool) -> bool:
    """Say whether the line goes as it should on the timetable's last turn. It is a loop, or else is played `once`."""
    rehearsal = _Rehearsal(replay, preparations)
    lands = (one for one in preparations if one.kind == "play")
    turns = dict(zip(preparations, timetable.turns, strict=True)) | {one: at for at, one in enumerate(lands, 1)}
    try:
        for turn in range(min([timetable.start, *turns.values()]), timetable.start + 1):
            rehearsal.take_turn(turn, [one for one in preparations if turns[one] == turn])
    except Illegal:
        return False
    log = played_from(rehearsal.rest_of_the_line, rehearsal.as_the_line_has_it(), once)
    return log is not None and (not replay.laid_out.on_credit or len(starting_mana(log)) <= rehearsal.mana)


def played_from(replay: Replay, game: Game, once: bool) -> list[Event] | None:
    """Give the events of a line's opening on another table, or None if it achieves less there."""
    line, was = replay.line, replay.passes[-1].after
    try:
        if once:
            played = list(Follower(replace(line, setup=line.loop)).set_up(game))
            does_as_much = bool(played) and (played[-1].after.over or len(played[-1].after.seats) <= len(was.seats))
        else:
            again = replay_of(line, table=game)
            played = [*again.setup, *(move for one in (*again.warm_up, *again.passes) for move in one.played)]
            does_as_much = again.gains.keys() >= replay.gains.keys()
    except (Illegal, Refused):
        return None
    return [event for one in played for event in one.after.log] if does_as_much else None


class _Rehearsal:
    """Only the lands that the line needs are on the table. The others are counted, and make any color."""

    def __init__(self, replay: Replay, preparations: Sequence[Preparation]) -> None:
        self.rest_of_the_line, self.goal = replay, replay.laid_out
        self.game = game = self.goal.copy()
        game.on_credit, game.stack, game.layers = True, (), None
        game.objects = {id: thing for id, thing in game.objects.items() if thing.zone != "stack"}
        for one in preparations:
            if one.brings_it_out and one.kind != "lead in":
                game.remove(one.thing)
        game.add(_REST_OF_THE_HAND)  # which a piece may have to discard
        self.turn = self.lands = self.mana = 0

    def take_turn(self, turn: int, preparations: Sequence[Preparation]) -> None:
        """Raises Illegal."""
        if self.turn:
            self._pass_the_turn()
        self.turn, self.lands = turn, self.lands + sum(one.kind == "play" for one in preparations)
        self.mana = turn - self.lands
        for one in sorted(preparations, key=lambda one: one.kind != "play"):
            self._do(one)

    def as_the_line_has_it(self) -> Game:
        """Give the table, with the unknown cards where the line has them."""
        game = self.game.copy()
        for thing in [thing for thing in game.objects.values() if thing.label == BLANK.name]:
            game.remove(thing)
        for thing in [thing for thing in self.goal.objects.values() if thing.label == BLANK.name]:
            game.put(thing)
        game.on_credit = self.goal.on_credit
        for _ in range(0 if game.on_credit else self.mana):
            game.add(_LAND)
        return game

    def _pass_the_turn(self) -> None:
        self.game = self.game.copy()
        self.game.extra_turns, began = 1, False  # opponents do nothing in theirs
        for _ in range(MOST_STOPS):
            self._play(Move("advance"), None)
            began |= not self.game.extra_turns
            if began and self.game.step == "first main":
                return
        raise Illegal("the turn does not end")

    def _do(self, one: Preparation) -> None:
        if one.steps:
            self._lead_in(one)
        elif one.ability:
            thing = self._on_the_table(one.thing.label)
            self._play(Move("activate", thing, one.ability), one)
        elif one.thing.named and one.kind in ("cast", "play"):
            self._play_from_hand(one)
        else:
            self._put_in_place(one)

    def _lead_in(self, one: Preparation) -> None:
        line, owed = self.rest_of_the_line.line, 0
        for played in Follower(line).follow(self.game, one.steps, one.steps[0]):
            self.game = played.after
            owed += sum(len(event.paid) - len(event.made) for event in played.after.log)
        self._pay(max(0, owed))
        self.rest_of_the_line = replace(self.rest_of_the_line, line=replace(line, setup=line.setup[len(one.steps) :]))

    def _play_from_hand(self, one: Preparation) -> None:
        thing = one.thing
        assert thing.card
        self.game = self.game.copy()
        held = GameObject(0, thing.label, "hand", thing.card.faces[0], card=thing.card, named=True)
        held = self.game.add(held.but(commander=thing.commander))
        plays = [move for move in moves.moves_of(self.game, held) if move.face == face_played(thing) and not move.way]
        if not plays:
            raise Illegal("it cannot be played")
        self._play(plays[0], one)

    def _put_in_place(self, one: Preparation) -> None:
        thing, self.game = one.thing, self.game.copy()
        if one.brings_it_out:
            self.game.put(thing.but(sick=thing.zone == "battlefield"))
        else:
            self.game.put(self._on_the_table(thing.label).but(face=thing.face, counters=thing.counters))
        self._pay(len(one.cost))

    def _play(self, move: Move, aim: Preparation | None) -> None:
        """Make a move, and let all that it sets off resolve."""
        for _ in range(MOST_STOPS):
            self.game = moves.play(self.game, move, _Choices(self.goal, aim))
            self._pay(sum(len(event.paid) for event in self.game.log))
            if not self.game.stack:
                return
            move = moves.resolution(self.game)
        raise Illegal("the stack never clears")

    def _pay(self, mana: int) -> None:
        """The lands that the line needs are tapped last."""
        own = (thing for thing in self.game.zone("battlefield") if thing.controller == YOU and not thing.tapped)
        lands = [thing for thing in own if self._is_a_source(thing)] if mana > self.mana else []
        if mana > self.mana + len(lands):
            raise Illegal("there is not enough mana")
        for land in lands[: mana - self.mana]:
            self.game.touch(land.but(tapped=True))
        self.mana = max(0, self.mana - mana)

    def _is_a_source(self, thing: GameObject) -> bool:
        traits = layers.traits(self.game, thing)
        return "land" in traits.words and any(map(taps_for_mana, traits.abilities))

    def _on_the_table(self, label: str) -> GameObject:
        for thing in self.game.zone("battlefield"):
            if thing.label == label:
                return thing
        raise Illegal("it has left the battlefield")


class _Choices:
    """Chooses what leaves a piece as the line has it. It declines all else, or aims it away from the line's cards."""

    def __init__(self, goal: Game, aim: Preparation | None) -> None:
        self.goal, self.aim = goal, aim

    def __call__(self, game: Game, question: Question) -> Sequence[Any]:
        options, thing = question.options, self.aim and self.aim.thing
        if question.topic == "X":
            return [self.aim.x if self.aim else 0]
        if question.topic == "word" and thing and thing.chosen in options:
            return [thing.chosen]
        if not isinstance(options[0], GameObject):
            return Script((), declines=question.topic == "option")(game, question)
        if question.topic == "model" and thing:
            return [model for model in options if model.face.name == thing.face.name][:1]
        host = self.goal.objects.get(thing.host) if thing and thing.host is not None else None
        if host and (alike := [one for one in options if one.label == host.label]):
            return sorted(alike, key=lambda one: one.id != host.id)[:1]
        return sorted(options, key=lambda one: (one.named, one.controller == YOU))[: question.least]
