"""Plays the effects on counters."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from loopfinder.game import counters, meaning, replacements
from loopfinder.game.effects.choosing import permanents, take
from loopfinder.game.objects import Context, Event, GameObject
from loopfinder.game.performing import plays
from loopfinder.game.state import Game
from loopfinder.game.triggers import announce
from loopfinder.oracle import ir

Placing = tuple[GameObject, str, int]  # on what, of which kind, and how many
_SHARES = ("all", "all but one", "one", "none")  # of "any number", the choices that mean the same in every pass


@plays(ir.AddCounters)
def add_counters(game: Game, context: Context, effect: ir.AddCounters) -> bool:
    placings, possible = placings_of(game, context, effect)
    place_all(game, context, placings)
    return possible


def placings_of(game: Game, context: Context, effect: ir.AddCounters) -> tuple[list[Placing], bool]:
    """Give the counters that an effect is about to put, and whether it can do all that it says."""
    things, enough = take(game, context, effect.on, effect)
    things = [thing for thing in things if thing.zone in ("battlefield", "table", "exile")]
    placings = [(thing, effect.kind, max(0, meaning.signed(game, context, effect.count, thing))) for thing in things]
    # CR 614.17b: "can't" leaves a cost unpaid, while "instead" pays it.
    barred = any(replacements.forbidder(game, Event("counters", t, context.you, detail=effect.kind)) for t in things)
    return placings, enough and bool(things) and not barred


def place_all(game: Game, context: Context, placings: Sequence[Placing]) -> None:
    """Put counters on things in one event."""
    events = [
        event
        for thing, kind, count in placings
        for event in counters.place(game, game.now(thing), kind, count, context.you, context.paying)
    ]
    announce(game, events)
    context.this_way = sum(event.amount for event in events)


@plays(ir.RemoveCounters)
def remove_counters(game: Game, context: Context, effect: ir.RemoveCounters) -> bool:
    if effect.in_all:
        return _remove_from_among(game, context, effect)
    things, enough = take(game, context, effect.on, effect)
    events: list[Event] = []
    for thing in things:
        picked, all_there = _pick(game, context, effect, thing)
        enough &= all_there
        if effect.kind == "energy" and not all_there:  # CR 118.3: it is paid in full or not at all
            continue
        for kind, count in picked.items():
            events += counters.take(game, game.now(thing), kind, count)
    announce(game, events)
    context.this_way = sum(event.amount for event in events)
    return enough


def _remove_from_among(game: Game, context: Context, effect: ir.RemoveCounters) -> bool:
    wanted, events = meaning.amount(game, context, effect.count or 0), list[Event]()
    for _ in range(wanted):
        held = [(t, kind) for t in meaning.present(game, context, effect.on) for kind, _ in t.counters]
        held = [(thing, kind) for thing, kind in held if effect.kind in (kind, None)]
        if not held:
            break
        holder = game.ask_one("choice", list(dict.fromkeys(thing for thing, _ in held)), effect)
        events += counters.take(game, holder, game.ask_one("counter", [k for t, k in held if t is holder]), 1)
    announce(game, events)
    context.this_way = len(events)
    return len(events) == wanted


def _pick(
    game: Game, context: Context, effect: ir.RemoveCounters | ir.MoveCounters, thing: GameObject
) -> tuple[Counter[str], bool]:
    """Say which of its counters to take, and whether it has enough."""
    held = {kind: count for kind, count in thing.counters if effect.kind in (kind, None)}
    there = sum(held.values())
    wanted = there if effect.count is None else meaning.amount(game, context, effect.count)
    count = min(wanted, there)
    if effect.up_to and count and (share := game.ask_one("how many", _SHARES, effect)) != "all":
        count = {"all but one": count - 1, "one": 1, "none": 0}[share]
    if len(held) > 1 and count < there:
        picked = Counter(game.ask("counter", [*Counter(held).elements()], count, count))
    else:
        picked = Counter(held if len(held) > 1 else dict.fromkeys(held, count))
    return picked, effect.up_to or there >= wanted


@plays(ir.MoveCounters)
def move_counters(game: Game, context: Context, effect: ir.MoveCounters) -> bool:
    givers = permanents(game, context, effect.off, effect)[0]
    events: list[Event] = []
    context.this_way = 0
    for taker in permanents(game, context, effect.on, effect)[0][:1]:
        for giver in [giver for giver in givers if giver.id != taker.id]:
            for kind, count in _pick(game, context, effect, giver)[0].items():
                if not replacements.forbidder(game, Event("counters", taker, context.you, detail=kind)):
                    events += counters.take(game, game.now(giver), kind, count)
                    events += counters.place(game, game.now(taker), kind, count, context.you)
                    context.this_way += count
    announce(game, events)
    return context.this_way > 0


@plays(ir.MatchCounters)
def match_counters(game: Game, context: Context, effect: ir.MatchCounters) -> bool:
    models = meaning.recalled(game, context, effect.like) if effect.like else []
    things, enough = take(game, context, effect.on, effect)
    events: list[Event] = []
    for thing in [thing for thing in things if thing.zone in ("battlefield", "table")]:
        wanted = [entry for model in (models if effect.like else [thing]) for entry in model.counters]
        if effect.one and wanted:
            wanted = [(game.ask_one("counter", [kind for kind, _ in wanted]), 1)]
        for kind, count in wanted:
            events += counters.place(game, game.now(thing), kind, count, context.you)
    announce(game, events)
    context.this_way = sum(event.amount for event in events)
    return enough


@plays(ir.Proliferate)
def proliferate(game: Game, context: Context, effect: ir.Proliferate) -> bool:
    event = Event("action", None, context.you, detail="proliferate")
    for _ in range(replacements.scaled(game, event)):
        options = [
            thing for thing in game.objects.values() if thing.counters and thing.zone in ("battlefield", "table")
        ]
        events = [event]
        for thing in game.ask("choice", options, 0, len(options), effect):
            for kind, _count in thing.counters:
                events += counters.place(game, game.now(thing), kind, 1, context.you)
        announce(game, events)
    return True
