"""Says what the lines that were tried used up, and never got back."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from loopfinder.game.objects import YOU, Event, GameObject
from loopfinder.oracle import ir
from loopfinder.oracle.vocabulary import PERMANENT_TYPES
from loopfinder.search.explore import PositionMap
from loopfinder.shortcut.names import name_of, quoted


def dead_ends(maps: Sequence[PositionMap]) -> Iterator[str]:
    """Give the dead ends, the most telling first."""
    logs = [node.game.log for position_map in maps for node in position_map.nodes]
    events = [event for log in logs for event in log]
    yield from (text for log in logs for text in _lost_token(log))
    yield from _limits(events)
    mine = [(e, e.what) for e in events if e.what and e.what.named and e.what.controller == YOU]
    renewed = {(event.kind, thing.label) for event, thing in mine if event.kind != "move"}
    entered = {thing.label for event, thing in mine if event.to == "battlefield" and event.origin != "stack"}
    arrived = {(thing.label, event.to) for event, thing in mine if event.kind == "move"}
    for event, thing in mine:
        is_recast = event.kind == "cast" and event.origin == "command" and (thing.label, "command") in arrived
        if is_recast and _works_by_coming_and_going(thing.face):
            yield f"{name_of(thing)} costs {{2}} more each time that it is cast from the command zone"
        if event.kind == "counters" and thing.label in entered and ("remove counters", thing.label) not in renewed:
            yield f"{name_of(thing)} comes back with a {event.detail} counter, and nothing removes it"
    for event, thing in mine:
        tapped = event.kind == "tap" and event.detail == "symbol"
        if tapped and ("untap", thing.label) not in renewed and thing.label not in entered:
            yield f"nothing untaps {name_of(thing)}"
    left = {(thing.label, event.origin) for event, thing in mine if event.kind == "move"}
    for event, thing in mine:
        if (
            event.to in ("graveyard", "exile")
            and (thing.label, event.to) not in left
            and _works_by_coming_and_going(thing.face)
        ):
            yield f"nothing brings {name_of(thing)} back from {'the graveyard' if event.to == 'graveyard' else 'exile'}"


def _works_by_coming_and_going(face: ir.Face) -> bool:
    """A permanent that works by staying was only lost because some line threw it away."""
    own = (node for node in face.nodes if getattr(node, "what", None) is ir.SELF)
    moves = any(
        isinstance(node, ir.Sacrifice | ir.Move | ir.Discard) or getattr(node, "kind", "") in ("move", "cast")
        for node in own
    )
    return moves or not face.words & PERMANENT_TYPES


def _lost_token(log: Sequence[Event]) -> Iterator[str]:
    """Find a resolution that would have returned its object, had it not been a token (CR 111.7)."""
    item = log[0].what if log and log[0].kind == "resolve" else None
    if not item or not item.context or any(event.to == "battlefield" for event in log):
        return
    returns = any(isinstance(n, ir.Move) and n.to == "battlefield" for effect in item.effects for n in effect.nodes)
    left = [e.what for e in (*item.context.events, *log) if e.kind == "move" and e.origin == "battlefield" and e.what]
    if returns and left and all(thing.kind == "token" for thing in left):
        yield f"{name_of(item)} cannot bring a token back, since a token that leaves the battlefield ceases to exist"


def _limits(events: Sequence[Event]) -> Iterator[str]:
    for event in events:
        if event.kind in ("use", "limit") and event.what and _is_limited(event.what, event.detail):
            yield f"{name_of(event.what)}'s ability works only once each turn ({quoted(event.detail, event.what)})"


def _is_limited(thing: GameObject, text: str) -> bool:
    abilities = (ability for ability in thing.face.abilities if isinstance(ability, ir.Activated | ir.Triggered))
    return any(ability.text == text and ability.limit == 1 for ability in abilities)
