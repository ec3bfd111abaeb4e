"""Puts counters on objects and players, and takes them off (CR 122)."""

from __future__ import annotations

from loopfinder.game import replacements
from loopfinder.game.objects import Event, GameObject, plus
from loopfinder.game.state import Game


def place(game: Game, thing: GameObject, kind: str, count: int, by: int, as_cost: bool = False) -> list[Event]:
    event = Event("counters", thing, by, count, detail=kind)
    if replacements.forbidder(game, event):
        return []
    count = replacements.scaled(game, event, thing.controller, as_cost)
    if count <= 0:
        return []
    thing = game.touch(thing.but(counters=plus(thing.counters, kind, count)))
    return [event._replace(what=thing, amount=count)]


def take(game: Game, thing: GameObject, kind: str, count: int) -> list[Event]:
    count = min(count, thing.counter(kind))
    if count <= 0:
        return []
    thing = game.touch(thing.but(counters=plus(thing.counters, kind, -count)))
    return [Event("remove counters", thing, thing.controller, count, detail=kind)]
