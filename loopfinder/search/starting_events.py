"""Lists the starting events that are worth assuming for some cards."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from loopfinder.analysis.tuning import TUNING
from loopfinder.game.starting_events import COUNTER, ENTERS, StartingEvent, starting_event
from loopfinder.game.table import LARGEST
from loopfinder.mechanics import props
from loopfinder.oracle import ir


def starting_events(cards: Sequence[ir.Card]) -> list[StartingEvent]:
    nodes = [node for card in cards for node in card.nodes]
    wanted = (wish for node in nodes for wish in _wanted_by(node, nodes))
    return [event for name, size in dict.fromkeys(wanted) if (event := starting_event(name, size))]


def enabling_events(cards: Sequence[ir.Card]) -> list[StartingEvent]:
    """Give those that set nothing off, but make a condition hold or a discount large. Each is at its largest."""
    nodes = [node for card in cards for node in card.nodes]
    sizes = dict(
        sorted(wish for node in nodes if isinstance(node, ir.Tally | ir.Is) for wish in _wanted_by(node, nodes))
    )
    return [event for name, size in sizes.items() if (event := starting_event(name, size))]


def _wanted_by(node: ir.Node, text: Sequence[ir.Node]) -> Iterator[tuple[str, int]]:
    """Give the name and the size of each event that would set it off, or that it would count."""
    match node:
        case ir.Triggered():
            yield from ((name, 1) for on in node.on for name in _causes(on))
            if ir.Proliferate() in node.effects:
                yield COUNTER + "+1/+1", 1
        case ir.Tally(ir.On("sacrifice")):  # each takes a prop
            yield "sacrifice", min(TUNING.few, props.enough(node, text))
        case ir.Tally(on):
            for name in _causes(on):
                yield name, 1
                if on.kind in ("gain life", "lose life", "draw", "damage"):
                    yield name, min(LARGEST, props.enough(node, text))
        case ir.Counters(kind, ir.CANDIDATE):
            yield from ((name, 1) for name in _causes(ir.On("counters", detail=(kind or "+1/+1",))))
        case ir.Filter(words) if "modified" in words:
            yield COUNTER + "+1/+1", 1
        case ir.AddCounters("+1/+1", ir.Counters("+1/+1")):  # it doubles them
            yield COUNTER + "+1/+1", LARGEST
        case ir.Marks("entered from battlefield"):
            yield "creature dies", 1
        case ir.Is(ir.SELF, ir.Filter(words)) if words == {"tapped"}:
            yield "creature taps", 1
        case ir.Stat("power", ir.Filter() as among) if ir.Marks("entered this turn", ir.CANDIDATE) in among.nodes:
            yield ENTERS + "creature", LARGEST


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
