"""Taps and untaps permanents (CR 701.26)."""

from __future__ import annotations

from collections.abc import Sequence

from loopfinder.game import counters, replacements
from loopfinder.game.objects import Event, GameObject
from loopfinder.game.state import Game
from loopfinder.game.triggers import announce


def turn(game: Game, things: Sequence[GameObject], tapped: bool, detail: str = "") -> int:
    """Tap or untap permanents, and give how many changed."""
    events = []
    for thing in things:
        thing = game.now(thing)
        event = Event("tap" if tapped else "untap", thing, thing.controller, detail=detail)
        if thing.tapped == tapped or replacements.forbidder(game, event):
            continue
        if not tapped and thing.counter("stun"):
            announce(game, counters.take(game, thing, "stun", 1))
        else:
            events.append(event._replace(what=game.touch(thing.but(tapped=tapped))))
    announce(game, events)
    return len(events)
