"""The one event that a combo may assume, to set it off."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from loopfinder.game.interests import Interests
from loopfinder.oracle import ir
from loopfinder.search import props

_MINE = ir.Choose(ir.Filter(frozenset({"creature"}), controller=ir.YOU))
_OPPONENT = ir.Choose(ir.OPPONENTS)
_CARD = ir.Choose(ir.Filter(zone="hand", owner=ir.YOU))


def sparks(cards: Sequence[ir.Card]) -> list[ir.Activated]:
    nodes = [node for card in cards for node in card.nodes]
    events = [on for node in nodes if isinstance(node, ir.Triggered) for on in node.on]
    events += [node.on for node in nodes if isinstance(node, ir.Tally)]
    tested = [node for node in nodes if isinstance(node, ir.Counters) and node.on is ir.CANDIDATE]
    events += [ir.On("counters", detail=(node.kind or "+1/+1",)) for node in tested]
    found = {text: effects for on in events for text, *effects in _causes(on)}
    return [ir.Activated((), tuple(effects), text=text) for text, effects in found.items()]


def minds_the_turn(cards: Sequence[ir.Card], interests: Interests) -> bool:
    """Whether attacking, or waiting for a later step, could start something."""
    events = [node for card in cards for node in card.nodes if isinstance(node, ir.On)]
    waits = any(on.kind == "attack" or "combat" in on.detail or "beginning of combat" in on.detail for on in events)
    return waits or "attacking" in interests.words


def _causes(on: ir.On) -> Iterator[tuple[str, *tuple[ir.Effect, ...]]]:
    theirs = on.who is ir.OPPONENTS or (isinstance(on.what, ir.Filter) and on.what.owner is ir.OPPONENTS)
    match on.kind:
        case "gain life":
            yield "You gain 1 life.", ir.GainLife(1)
        case "lose life":
            yield (
                ("An opponent loses 1 life.", ir.LoseLife(1, _OPPONENT))
                if theirs
                else ("You lose 1 life.", ir.LoseLife(1))
            )
        case "draw":
            yield ("An opponent draws a card.", ir.Draw(1, _OPPONENT)) if theirs else ("You draw a card.", ir.Draw())
        case "discard" if not theirs:
            yield "You discard a card.", ir.Discard(_CARD)
        case "damage" if not on.source and on.what is ir.YOU:
            yield "You are dealt 1 damage.", ir.Damage(1, ir.YOU)
        case "damage" if not on.source and on.what is ir.OPPONENTS:
            yield "An opponent is dealt 1 damage.", ir.Damage(1, _OPPONENT)
        case "damage" if not on.source:
            yield "A creature of yours is dealt 1 damage.", ir.Damage(1, _MINE)
        case "counters":
            kind = on.detail[0] if on.detail else "+1/+1"
            if "/" in kind:
                yield f"A creature of yours gets a {kind} counter.", ir.AddCounters(kind, 1, _MINE)
        case "tap" if not theirs:
            yield "A creature of yours becomes tapped.", ir.Tap(_MINE)
        case "move" | "mill" if theirs and on.origin != "battlefield" and on.to != "battlefield":
            yield "An opponent mills a card.", ir.Mill(1, _OPPONENT)
        case "move" if on.origin == "battlefield" and not theirs:
            yield "A creature of yours dies.", ir.Sacrifice(_MINE)
        case "move" | "create" if isinstance(on.what, ir.Filter) and (on.to == "battlefield" or on.kind == "create"):
            found = props.fitting(on.what)
            if found and not theirs and "token" not in on.what.without:
                face = props.basic_land("G") if "land" in found else props.plain(found)
                name = face.name.removeprefix("plain ")
                article = "An" if name[0].lower() in "aeiou" else "A"
                yield f"{article} {name} enters under your control.", ir.Create(face)
