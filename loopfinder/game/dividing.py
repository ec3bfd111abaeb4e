"""Divides damage or counters among targets, as a spell or ability goes on the stack (CR 601.2d)."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from loopfinder.game import meaning
from loopfinder.game.objects import Context, GameObject
from loopfinder.game.state import Game
from loopfinder.oracle import ir
from loopfinder.oracle.drafts import rebuild

_NEXT_SHARE = 1000  # from one share's slot to the next


def divide(
    game: Game, context: Context, effects: ir.Effects, target: ir.Target, user: ir.Effect, options: Sequence[GameObject]
) -> tuple[ir.Effects, list[ir.Target]]:
    """Share out an amount whose first target is chosen. Give the effects with each share written in, and its target."""
    assert isinstance(user, ir.Damage | ir.AddCounters)
    amount = user.amount if isinstance(user, ir.Damage) else user.count
    left = meaning.amount(game, context, amount)
    if left == 0:
        context.targets[target.slot] = ()
    if not context.targets[target.slot]:
        return effects, [target]
    others = [thing for thing in options if thing.id not in context.targets[target.slot]]
    targets, shares = [target], list[int]()
    while others and len(targets) < target.divided and left > 1 and not game.agrees("undivided", user):
        shares.append(game.ask_one("share", range(1, left), user))
        left -= shares[-1]
        others.remove(other := game.ask_one("target", others, user))
        earlier = tuple(one.slot for one in targets)
        targets.append(replace(target, slot=earlier[-1] + _NEXT_SHARE, apart=(*target.apart, *earlier)))
        context.targets[targets[-1].slot] = (other.id,)
    if not shares and (isinstance(amount, int) or amount is ir.X):
        return effects, targets
    together = ir.Together(tuple(_share(user, *pair) for pair in zip(targets, (*shares, left), strict=True)))

    def written_in(node: Any) -> Any:
        if node is user:
            return together
        return ir.Group(tuple(targets)) if node == target else rebuild(node, written_in)

    return written_in(effects), targets


def _share(effect: ir.Damage | ir.AddCounters, target: ir.Target, share: int) -> ir.Effect:
    if isinstance(effect, ir.Damage):
        return replace(effect, amount=share, to=target)
    return replace(effect, count=share, on=target)
