"""Looks for a way to leave a loop, and plays on from there."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from loopfinder.analysis.tuning import TUNING
from loopfinder.game import layers, moves
from loopfinder.game.moves import Move
from loopfinder.game.objects import YOU, GameObject, Illegal
from loopfinder.game.state import Chooser, Game, Question, Topic
from loopfinder.search.answers import answers
from loopfinder.search.certify.notes import Notes
from loopfinder.search.limits import MOST_OBJECTS, MOST_STOPS
from loopfinder.search.replay import Pass


class Habit:
    """Gives every question its nth answer, counting from the least likely: that one declines."""

    def __init__(self, number: int = 0, topic: Topic | None = None) -> None:
        """With a `topic`, questions on any other get their least likely answer."""
        self.number, self.topic = number, topic
        self.widths: dict[Topic, int] = {}  # the most answers that a question on each topic had

    def __call__(self, game: Game, question: Question) -> Sequence[Any]:
        if question.topic == "first trigger":
            return question.options[:1]
        if question.topic == "attacker":
            return ()
        tries = answers(game, question)[::-1] or [()]
        self.widths[question.topic] = max(len(tries), self.widths.get(question.topic, 0))
        return tries[min(self.number, len(tries) - 1) if self.topic in (None, question.topic) else 0]


class AtTheNewest(Habit):
    """Aims at whatever came last, in the hope that it leaves before those abilities resolve (CR 608.2b)."""

    def __init__(self, number: int, first_trigger: int) -> None:
        super().__init__(number)
        self.first_trigger = first_trigger

    def __call__(self, game: Game, question: Question) -> Sequence[Any]:
        if question.topic == "first trigger":
            return [question.options[self.first_trigger]]
        if question.topic == "target" and question.least == 1:
            return [max(question.options, key=lambda thing: thing.id)]
        return super().__call__(game, question)


def _habits() -> Iterator[Habit]:
    """Vary all answers together, and then those of one topic at a time. Each is played before the next is given."""
    widths: dict[Topic, int] = {}
    for number in range(TUNING.many):
        yield (habit := Habit(number))
        widths = habit.widths | widths
        if all(width <= number + 1 for width in habit.widths.values()):
            break
    if len(varied := [topic for topic, width in widths.items() if width > 1]) > 1:
        yield from (Habit(number, topic) for topic in varied for number in range(1, min(widths[topic], TUNING.few)))
    if "target" in widths and (others := [widths[topic] for topic in varied if topic != "target"]):
        yield from (AtTheNewest(number, first) for number in range(min(max(others), TUNING.few)) for first in (0, -1))


def stopped(notes: Notes, length: int, by_acting: bool = True) -> Notes | None:
    """Leave a loop of this many moves and let the stack clear, if you live to see it."""
    firsts = [None, *_actions(notes.game)] if by_acting else [None]
    ways = (_cleared(notes, move, length) for move in firsts)
    return next(filter(None, ways), None)


def waited(notes: Notes, length: int, until: Callable[[Notes], object], chooser: Chooser | None = None) -> Notes | None:
    """Go from step to step, doing only what the chooser does, until something is so or the game is over."""
    for _ in range(MOST_STOPS):
        if notes.game.over or until(notes):
            return notes
        try:
            later = stopped(notes.after(Move("advance"), chooser or Habit()), length, by_acting=False)
        except Illegal:
            return None
        if not later:
            return None
        notes = later
    return None


def linchpins(one: Pass) -> list[GameObject]:
    """Give the pieces whose removal, at some point in a pass, lets the stack run out."""
    found: dict[str, GameObject] = {}
    for played in one.played:
        for piece in played.after.zone("battlefield"):
            if piece.named and piece.label not in found:
                game = played.after.copy()
                game.gone[piece.id] = layers.remembered(game, piece)
                game.remove(piece)
                if _cleared(Notes(game), None, len(one.played)):
                    found[piece.label] = piece
    return list(found.values())


def _actions(game: Game) -> Iterator[Move]:
    own = {t.label: t for t in game.objects.values() if t.controller == YOU and (t.named or t.kind == "token")}
    return (move for thing in own.values() for move in moves.moves_of(game, thing))


def _cleared(start: Notes, first: Move | None, length: int) -> Notes | None:
    for habit in _habits():
        try:
            notes = start.after(first, habit) if first else start
            for _ in range(TUNING.few * (length + len(notes.game.stack))):
                if not notes.game.stack or notes.game.over:
                    return notes
                if len(notes.game.objects) > len(start.game.objects) + MOST_OBJECTS:
                    break
                notes = notes.after(moves.resolution(notes.game), habit)
        except Illegal:
            pass
    return None
