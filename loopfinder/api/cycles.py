"""Describes a loop as a ring of cards, and what each hands on to the next, from the events of its replay."""

from __future__ import annotations

from loopfinder.api.results import CycleLink
from loopfinder.game.objects import YOU, Event, GameObject
from loopfinder.search.replay import Replay
from loopfinder.shortcut.names import kind_name

_PLAIN = {
    "add mana": "mana",
    "gain life": "life gain",
    "damage": "damage",
    "draw": "a drawn card",
    "mill": "a milled card",
    "copy": "a copy",
    "extra turn": "an extra turn",
    "extra combat": "an extra combat",
}
_ARRIVALS = {"battlefield": "enters", "hand": "in hand", "graveyard": "in the graveyard", "exile": "in exile"}


def cycle_of(replay: Replay) -> tuple[CycleLink, ...]:
    """Give each card or token that acts in a pass, once, in the order in which they first do."""
    gives: dict[str, dict[str, None]] = {}
    for played in replay.passes[-1].played:
        thing = played.move.thing
        source = thing.context.source if thing and thing.kind == "ability" and thing.context else thing
        actor = _name(source) if source else "The turn"
        made = (_resource(event, actor) for event in played.after.log)
        gives.setdefault(actor, {}).update(dict.fromkeys(filter(None, made)))
    return tuple(CycleLink(card=actor, gives=tuple(resources)) for actor, resources in gives.items())


def _name(thing: GameObject) -> str:
    if thing.kind == "token":
        return f"{kind_name(thing.face)} token"
    return thing.card.name if thing.card else kind_name(thing.face)


def _resource(event: Event, actor: str) -> str | None:
    name = _name(event.what) if event.what else ""
    itself = name == actor
    what = "it" if itself else name.split(", ")[0]
    match event.kind:
        case "untap":
            return "untaps" if event.detail == "untap step" else f"{what} untaps"
        case "counters":
            return f"{event.detail} counters"
        case "lose life" if event.who != YOU:
            return "life loss for opponents"
        case "cast":
            return f"{what} is cast"
        case "move" if event.what and event.to in _ARRIVALS and (event.origin, event.to) != ("stack", "graveyard"):
            last = event.what.last
            died = (event.origin, event.to) == ("battlefield", "graveyard") and last and "creature" in last.words
            if event.what.kind == "token" and event.to != "battlefield" and not died:
                return None
            where = "dies" if died else _ARRIVALS[event.to]
            lies = not died and event.to != "battlefield"
            return f"it is {where}" if lies and itself else f"{what} {where}"
    return _PLAIN.get(event.kind)
