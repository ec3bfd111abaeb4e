"""Putting counters on things and taking them off (CR 122)."""

from __future__ import annotations

from loopfinder.game import replacements
from loopfinder.game.state import Game
from loopfinder.game.things import Event, Thing, plus


def place(game: Game, thing: Thing, kind: str, count: int, by: int, as_cost: bool = False) -> list[Event]:
    event = Event("counters", thing, by, count, detail=kind)
    if replacements.forbidder(game, event):
        return []
    scaled = replacements.scaled(game, event, thing.controller)
    # Some doublers see only effects. They are not told apart, so none adds to a cost that helps its payer.
    count = min(count, scaled) if as_cost and kind[0] != "-" else scaled
    if count <= 0:
        return []
    thing = game.touch(thing.but(counters=plus(thing.counters, kind, count)))
    return [event._replace(what=thing, amount=count)]


def take(game: Game, thing: Thing, kind: str, count: int) -> list[Event]:
    count = min(count, thing.counter(kind))
    if count <= 0:
        return []
    thing = game.touch(thing.but(counters=plus(thing.counters, kind, -count)))
    return [Event("remove counters", thing, thing.controller, count, detail=kind)]
