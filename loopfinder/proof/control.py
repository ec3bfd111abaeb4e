"""Whether a loop can be left by a choice that its own cards give (CR 104.4b, 732.5)."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from loopfinder.game import layers, moves
from loopfinder.game.moves import Move
from loopfinder.game.state import Game, Question
from loopfinder.game.things import YOU, Illegal, Thing
from loopfinder.proof.replay import Pass
from loopfinder.search.answers import answers

MOST_WAYS = 8  # of answering, that are tried
FAN_OUT = 4  # what waits on the stack may multiply for a while, before a choice lets it run out
_ORDER = "first trigger"


class _Habit:
    """Gives every question its nth answer, counting from the least likely: that one declines."""

    def __init__(self, number: int) -> None:
        self.number = number
        self.has_more = False  # some question had an answer beyond this one

    def __call__(self, game: Game, question: Question) -> Sequence[Any]:
        tries = answers(game, question)[::-1] or [()]
        if question.topic == _ORDER:
            return tries[-1]
        self.has_more |= self.number + 1 < len(tries)
        return tries[min(self.number, len(tries) - 1)]


def is_mandatory(one: Pass) -> bool:
    """A choice that changes nothing, such as whether to gain life on the way, is no way out."""
    if any(played.move.kind != "resolve" for played in one.played):
        return False
    if not one.forced and stopped(one.before, FAN_OUT * (len(one.played) + len(one.before.stack)), by_acting=False):
        return False
    return not any(_cleared(p.after, move, len(one.played)) for p in one.played for move in _actions(p.after))


def stopped(game: Game, length: int, by_acting: bool = True) -> Game | None:
    """The state once you have left a loop of this many moves and the stack has cleared, if you live to see it."""
    ways = (_cleared(game, move, length) for move in (None, *(_actions(game) if by_acting else ())))
    return next(filter(None, ways), None)


def linchpins(one: Pass) -> list[Thing]:
    """The pieces whose removal, at some point in a pass, lets the stack run out."""
    found: dict[str, Thing] = {}
    for played in one.played:
        for piece in played.after.zone("battlefield"):
            if piece.named and piece.label not in found:
                game = played.after.copy()
                game.gone[piece.id] = layers.remembered(game, piece)
                game.remove(piece)
                if _cleared(game, None, len(one.played)):
                    found[piece.label] = piece
    return list(found.values())


def _actions(game: Game) -> Iterator[Move]:
    own = {t.label: t for t in game.things.values() if t.controller == YOU and (t.named or t.kind == "token")}
    return (move for thing in own.values() for move in moves.moves_of(game, thing))


def _cleared(start: Game, first: Move | None, length: int) -> Game | None:
    for number in range(MOST_WAYS):
        habit = _Habit(number)
        try:
            game = moves.play(start, first, habit) if first else start
            for _ in range(4 * (length + len(game.stack))):
                if not game.stack or game.over:
                    return game
                game = moves.play(game, moves.resolution(game), habit)
        except Illegal:
            pass
        if not habit.has_more:
            break
    return None
