"""The events that a trigger or a replacement effect could see."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from loopfinder.graph.bodies import Body, Cards
from loopfinder.graph.net import Resource
from loopfinder.graph.resources import whom
from loopfinder.graph.wiring import Scope, Wiring
from loopfinder.oracle import ir

_ANYTHING = ir.Filter(zone=None)
_COMBAT_STEPS = {"beginning of combat", "end of combat", "postcombat main"}
_ABOUT_A_BODY = {"sacrifice", "create", "cast", "copy", "tap", "untap", "mana", "activate", "target"}


def causes(wiring: Wiring, scope: Scope, on: ir.On) -> Iterator[tuple[Resource, Body | None, Cards]]:
    """The events that a pattern could see, each with its body."""
    kind: str = on.kind
    if kind == "attack" or "combat" in on.detail or (kind == "step" and _COMBAT_STEPS & set(on.detail)):
        yield "combat", scope.source, 0
    elif kind == "step":
        yield "turn", None, 0
    elif kind in ("gain life", "discard"):
        yield from [(kind, None, 0)] if "you" in whom(on.who) else []
    elif kind in ("lose life", "draw", "mill"):
        yield from (((kind, who), None, 0) for who in whom(on.who))
    elif kind == "action":
        yield from ((("action", name), None, 0) for name in on.detail)
    elif kind == "attach":
        yield from ((("attach", body), None, cards) for body, cards in seen(wiring, scope, on.source))
    elif kind == "damage" and on.source:
        recipients = whom(on.what or on.who) if on.what or on.who else []
        for body, cards in seen(wiring, scope, on.source):
            yield from ((("deals", body, who), body, cards) for who in recipients)
            yield from [] if recipients else [(("deals", body), body, cards)]
    elif kind == "damage":
        yield from ((("damage", who), None, 0) for who in (whom(on.what) if on.what else whom(on.who)))
        yield from ((("damage", body), body, cards) for body, cards in seen(wiring, scope, on.what))
    elif kind == "counters":
        for body, cards in seen(wiring, scope, on.what):
            yield from ((("counters", body, name), body, cards) for name in on.detail or ("+1/+1", "-1/-1"))
    elif kind == "move":
        yield from _moves(wiring, scope, on)
    elif kind in _ABOUT_A_BODY and "you" in whom(on.who):
        if kind == "target" and isinstance(on.source, ir.Filter) and on.source.words - {"ability"}:
            kind = "spell targets"
        yield from (((kind, body), body, cards) for body, cards in seen(wiring, scope, on.what))


def _moves(wiring: Wiring, scope: Scope, on: ir.On) -> Iterator[tuple[Resource, Body | None, Cards]]:
    if on.origin == "graveyard" and on.to is None:
        yield ("leaves", "graveyard"), None, 0
        return
    if on.to == "graveyard" and on.origin != "battlefield" and isinstance(on.what, ir.Filter):
        yield from ((("mill", who), None, 0) for who in whom(on.what.owner or on.who))
        yield from [("discard", None, 0)] if "you" in whom(on.what.owner or on.who) else []
    for body, cards in seen(wiring, scope, on.what) if "you" in whom(on.who) else ():
        if on.to == "battlefield":
            yield ("enters", body), body, cards
        elif on.origin == "battlefield":
            yield ("dies" if on.to == "graveyard" else "leaves", body), body, cards
        else:
            yield ("reaches", on.to, body), body, cards


def seen(wiring: Wiring, scope: Scope, subject: ir.Subject | None) -> list[tuple[Body, Cards]]:
    if isinstance(subject, ir.Filter):
        # "Another" can be a token copy of the source itwiring.
        copies_itself = any(
            isinstance(n, ir.Create) and not isinstance(n.token, ir.Face) for n in scope.source.face.nodes
        )
        subject = replace(subject, zone=None, besides=None if copies_itself else subject.besides)
    return wiring.options(scope, subject or _ANYTHING)
