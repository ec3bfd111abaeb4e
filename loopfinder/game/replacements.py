"""Applies the effects that forbid an event or change it before it happens (CR 614, 616)."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TypeVar

from loopfinder.game import layers, meaning
from loopfinder.game.objects import YOU, Context, Event, GameObject
from loopfinder.game.performing import perform
from loopfinder.game.state import Game
from loopfinder.oracle import ir

R = TypeVar("R", ir.Scale, ir.Forbid, ir.Divert, ir.Instead, ir.MoreTokens, ir.Discount, ir.Shield)


def applying(game: Game, kind: type[R], event: Event) -> Iterator[tuple[Context, R]]:
    """Give the abilities of a class that watch for this event, each with a context that sees it."""
    for context, ability in layers.index(game).get(kind, ()):
        if context.source.id in game.entering and ability.on.what is not ir.SELF:
            continue  # CR 614.12, 614.17d: what is entering does not yet affect others of its kind, or itself as one
        if ability.on.kind == event.kind and meaning.happened(game, context, ability.on, event):
            context = context.copy()
            context.events, context.candidate = (event,), event.what
            if meaning.holds(game, context, ability.condition):
                yield context, ability


def forbidder(game: Game, event: Event) -> GameObject | None:
    if ir.Forbid not in layers.index(game):
        return None
    return next((context.source for context, _ in applying(game, ir.Forbid, event)), None)


def scaled(game: Game, event: Event, affected: int = YOU, as_cost: bool = False, only_more: bool = False) -> int:
    """Give the event's amount once each replacement has applied once, in the order the affected player likes."""
    total = event.amount
    if total <= 0 or ir.Scale not in layers.index(game):
        return total
    found = [entry for entry in applying(game, ir.Scale, event) if not (as_cost and entry[1].effects_only)]
    changes = [(scale.times, meaning.signed(game, context, scale.plus)) for context, scale in found]
    if only_more:
        changes = [(times, more) for times, more in changes if times and more >= 0]
    if any(times != 1 for times, _ in changes) and any(more for _, more in changes) and len(changes) > 1:
        game.choose_unasked()  # CR 616.1
    wants_more = affected == YOU and event.detail != "-1/-1"
    # Adding before multiplying gives the most, and taking away before multiplying the least.
    changes.sort(key=lambda change: change[1], reverse=wants_more)
    for times, more in changes:
        total = max(0, total * times + more) if total else 0
    return total


def replaced(game: Game, event: Event) -> bool:
    """Carry out an "instead" effect in place of the event, if one applies."""
    if ir.Instead not in layers.index(game):
        return False
    found = list(applying(game, ir.Instead, event))
    if len(found) > 1:
        game.choose_unasked()  # CR 616.1
    for context, instead in found:
        key = instead.key + context.source.id
        if key in game.replacing or (instead.optional and not game.agrees("replacement", instead)):
            continue
        if instead.once:
            use_up(game, context, instead)
        game.replacing += (key,)
        context.by_choice = instead.optional
        perform(game, context, instead.effects)
        game.replacing = game.replacing[:-1]
        return True
    return False


def use_up(game: Game, context: Context, ability: ir.Static) -> bool:
    """End the lasting effect that this ability came from, if there is one left."""
    for ongoing in game.ongoing:
        made = ongoing.context
        if ongoing.ability is ability and (made.source.id, made.targets) == (context.source.id, context.targets):
            game.end(ongoing)
            return True
    return False


def protected(game: Game, thing: GameObject, source: GameObject) -> bool:
    return ir.Protection in layers.index(game) and any(
        meaning.fits(game, context, protection.who, thing)
        and meaning.fits(game, context, protection.against, source, any_zone=True)
        for context, protection in layers.at_work(game, ir.Protection)
    )
