"""Lists the starting events that are worth assuming for some cards."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from loopfinder.game.starting_events import COUNTER, ENTERS, starting_event
from loopfinder.game.watched_history import WatchedHistory
from loopfinder.mechanics import props
from loopfinder.oracle import ir


def starting_events(cards: Sequence[ir.Card]) -> list[ir.Activated]:
    nodes = [node for card in cards for node in card.nodes]
    events = [on for node in nodes if isinstance(node, ir.Triggered) for on in node.on]
    events += [node.on for node in nodes if isinstance(node, ir.Tally)]
    tested = [node for node in nodes if isinstance(node, ir.Counters) and node.on is ir.CANDIDATE]
    events += [ir.On("counters", detail=(node.kind or "+1/+1",)) for node in tested]
    return list(filter(None, map(starting_event, dict.fromkeys(name for on in events for name in _causes(on)))))


def minds_the_turn(cards: Sequence[ir.Card], watched: WatchedHistory) -> bool:
    """Say whether attacking, or waiting for a later step, could start something."""
    events = [node for card in cards for node in card.nodes if isinstance(node, ir.On)]
    waits = any(on.kind == "attack" or "combat" in on.detail or "beginning of combat" in on.detail for on in events)
    return waits or "attacking" in watched.words


def _causes(on: ir.On) -> Iterator[str]:
    theirs = on.who is ir.OPPONENTS or (isinstance(on.what, ir.Filter) and on.what.owner is ir.OPPONENTS)
    match on.kind:
        case "gain life":
            yield "gain life"
        case "lose life":
            yield "opponent loses life" if theirs else "lose life"
        case "draw":
            yield "opponent draws" if theirs else "draw"
        case "discard" if not theirs:
            yield "discard"
        case "damage" if not on.source:
            yield "damage" if on.what is ir.YOU else "opponent damage" if on.what is ir.OPPONENTS else "creature damage"
        case "counters":
            kind = on.detail[0] if on.detail else "+1/+1"
            if "/" in kind:
                yield COUNTER + kind
        case "tap" if not theirs:
            yield "creature taps"
        case "move" | "mill" if theirs and on.origin != "battlefield" and on.to != "battlefield":
            yield "opponent mills"
        case "move" if on.origin == "battlefield" and not theirs:
            yield "creature dies"
        case "move" | "create" if isinstance(on.what, ir.Filter) and (on.to == "battlefield" or on.kind == "create"):
            found = props.fitting(on.what)
            if found and not theirs and "token" not in on.what.without:
                yield ENTERS + ", ".join(["land"] if "land" in found else sorted(found))
