"""Effects on counters."""

from __future__ import annotations

from loopfinder.game import counters, meaning, replacements
from loopfinder.game.effects.table import plays, take
from loopfinder.game.state import Game
from loopfinder.game.things import Context, Event
from loopfinder.game.triggers import announce
from loopfinder.oracle import ir


@plays(ir.AddCounters)
def add_counters(game: Game, context: Context, effect: ir.AddCounters) -> bool:
    things, enough = take(game, context, effect.on, effect)
    things = [thing for thing in things if thing.zone in ("battlefield", "table", "exile")]
    counts = [max(0, meaning.signed(game, context, effect.count, thing)) for thing in things]
    # CR 614.17b: "can't" leaves a cost unpaid, while "instead" pays it.
    barred = any(replacements.forbidder(game, Event("counters", t, context.you, detail=effect.kind)) for t in things)
    events = [
        event
        for thing, count in zip(things, counts, strict=True)
        for event in counters.place(game, game.now(thing), effect.kind, count, context.you, context.paying)
    ]
    announce(game, events)
    context.this_way = sum(event.amount for event in events)
    return enough and bool(things) and not barred


@plays(ir.RemoveCounters)
def remove_counters(game: Game, context: Context, effect: ir.RemoveCounters) -> bool:
    things, enough = take(game, context, effect.on, effect)
    events: list[Event] = []
    for thing in things:
        held = [kind for kind, count in thing.counters if effect.kind in (kind, None) for _ in range(count)]
        wanted = len(held) if effect.count is None else meaning.amount(game, context, effect.count)
        enough &= len(held) >= wanted
        count = min(wanted, len(held))
        picked = game.ask("counter", held, count, count) if len(set(held)) > 1 else held[:count]
        for kind in dict.fromkeys(picked):
            events += counters.take(game, game.now(thing), kind, picked.count(kind))
    announce(game, events)
    context.this_way = sum(event.amount for event in events)
    return enough


@plays(ir.Proliferate)
def proliferate(game: Game, context: Context, effect: ir.Proliferate) -> bool:
    options = [thing for thing in game.things.values() if thing.counters and thing.zone in ("battlefield", "table")]
    events = [Event("action", None, context.you, detail="proliferate")]
    for thing in game.ask("choice", options, 0, len(options), effect):
        for kind, _ in thing.counters:
            events += counters.place(game, game.now(thing), kind, 1, context.you)
    announce(game, events)
    return True
