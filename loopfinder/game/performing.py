"""Carries out effects, each by the function in `effects/` that plays its class of node.

The rules go in a circle here: an effect causes events, and an event can be replaced by an effect (CR 614.1a), as a
cost is paid by effects. So the rules call `perform`, and know no effect by name.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from loopfinder.game.objects import Context, Illegal
from loopfinder.game.state import Game
from loopfinder.oracle import ir

E = TypeVar("E", bound=ir.Effect)
# It gives whether it was done in full, or None to leave "if you do" as it was.
Play = Callable[[Game, Context, E], bool | None]

_PLAYS: dict[type, Play[Any]] = {}


def plays(kind: type[E]) -> Callable[[Play[E]], Play[E]]:
    def register(play: Play[E]) -> Play[E]:
        _PLAYS[kind] = play
        return play

    return register


def perform(game: Game, context: Context, effects: Sequence[ir.Effect]) -> None:
    for effect in effects:
        if game.over:
            return
        done = _PLAYS[type(effect)](game, context, effect)
        if done is not None:
            context.did = done
            if context.strict and not done:
                raise Illegal("the cost cannot be paid")
