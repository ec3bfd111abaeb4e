"""Chooses the modes of a spell or ability (CR 700.2)."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from loopfinder.game import marks, meaning
from loopfinder.game.doubts import Unsure
from loopfinder.game.objects import Context
from loopfinder.game.state import Game
from loopfinder.oracle import ir
from loopfinder.oracle.drafts import rebuild

_NEXT_REPEAT = 100  # from the slots of a mode to those of its next use


def with_modes(game: Game, context: Context, instructions: ir.Effects) -> tuple[ir.Effects, ir.Effects]:
    """Give the instructions once their modes are chosen, and what those modes cost (CR 601.2b)."""
    chosen: ir.Effects = ()
    cost: ir.Effects = ()
    for effect in instructions:
        if isinstance(effect, ir.Modal) and not effect.late:
            for mode in pick_modes(game, context, effect):
                chosen, cost = chosen + mode.effects, cost + mode.cost
        elif isinstance(effect, ir.If) and effect.early:
            chosen += effect.then if meaning.holds(game, context, effect.condition) else effect.otherwise
        else:
            chosen += (effect,)
    return chosen, cost


def pick_modes(game: Game, context: Context, effect: ir.Modal) -> list[ir.Mode]:
    choosers = [context.you] if effect.chooser is ir.YOU else meaning.seats(game, context, effect.chooser)
    if len(choosers) != 1 or not game.asks(context.you) or not game.asks(seat := choosers[0]):
        game.doubt(context.source, Unsure.OPPONENT_CHOOSES)
        return []
    if effect.at_random:
        game.doubt(context.source, Unsure.AT_RANDOM)
        return []
    left: Sequence[int] = range(len(effect.modes))
    if effect.fresh:
        left = [n for n in left if not game.now(context.source).mark(marks.mode(effect, n))]
    read = [n for n in left if not any(isinstance(e, ir.Opaque) for e in effect.modes[n].effects)]
    least, most = effect.least, meaning.amount(game, context, effect.most)
    if effect.rather and meaning.holds(game, context, effect.rather.condition):
        least, most = effect.rather.least, effect.rather.most
    if effect.repeats and (len(left) < least or not game.agrees("different modes", seat=seat)):
        left, read = sorted([*left] * most), sorted(read * most)
    options = read if len(read) >= least else left
    picked = sorted(game.ask("mode", options, min(least, len(left)), most, effect, seat=seat))
    if effect.fresh and context.source.id in game.objects:
        for number in picked:
            game.touch(game.now(context.source).marked(marks.mode(effect, number)))
    return [_retargeted(effect.modes[number], picked[:at].count(number)) for at, number in enumerate(picked)]


def _retargeted(node: Any, repeat: int) -> Any:
    """CR 700.2d: a mode that is chosen again has targets of its own."""
    if not repeat:
        return node
    node = rebuild(node, lambda part: _retargeted(part, repeat))
    if isinstance(node, ir.Target):
        shift = _NEXT_REPEAT * repeat
        return replace(node, slot=node.slot + shift, apart=tuple(slot + shift for slot in node.apart))
    return node
