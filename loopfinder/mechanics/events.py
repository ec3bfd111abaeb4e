"""The events that a trigger or a replacement effect could see."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from loopfinder.mechanics.bodies import Option
from loopfinder.mechanics.resources import whom
from loopfinder.mechanics.transition import Resource
from loopfinder.mechanics.wiring import Scope, Wiring
from loopfinder.oracle import ir

Cause = tuple[Resource, Option | None]  # an event, and its object

CROWD = 6  # attackers that a line may start with
_ANYTHING = ir.Filter(zone=None)
_COMBAT_STEPS = {"beginning of combat", "end of combat", "postcombat main"}
_ABOUT_A_BODY = {"sacrifice", "create", "cast", "copy", "tap", "untap", "mana", "activate", "target"}


def causes(wiring: Wiring, scope: Scope, on: ir.On) -> Iterator[Cause]:
    """The events that a pattern could see."""
    kind: str = on.kind
    if kind == "attack" or "combat" in on.detail or (kind == "step" and _COMBAT_STEPS & set(on.detail)):
        yield "combat", Option(scope.source)
    elif kind == "step":
        yield "turn", None
    elif kind in ("gain life", "discard"):
        yield from [(kind, None)] if "you" in whom(on.who) else []
    elif kind in ("lose life", "draw", "mill"):
        yield from (((kind, who), None) for who in whom(on.who))
    elif kind == "action":
        yield from ((("action", name), None) for name in on.detail)
        for one in seen(wiring, scope, on.what) if "turn face up" in on.detail else ():
            yield ("face up", one.body), one
    elif kind == "attach":
        yield from ((("attach", one.body), one) for one in seen(wiring, scope, on.source))
    elif kind == "damage" and on.source:
        recipients = whom(on.what or on.who) if on.what or on.who else []
        for one in seen(wiring, scope, on.source):
            yield from ((("deals", one.body, who), one) for who in recipients)
            yield from [] if recipients else [(("deals", one.body), one)]
    elif kind == "damage":
        yield from ((("damage", who), None) for who in (whom(on.what) if on.what else whom(on.who)))
        yield from ((("damage", one.body), one) for one in seen(wiring, scope, on.what))
    elif kind == "counters":
        for one in seen(wiring, scope, on.what):
            yield from ((("counters", one.body, name), one) for name in on.detail or ("+1/+1", "-1/-1"))
    elif kind == "move":
        yield from _moves(wiring, scope, on)
    elif kind in _ABOUT_A_BODY and "you" in whom(on.who):
        if kind == "target" and isinstance(on.source, ir.Filter) and on.source.words - {"ability"}:
            kind = "spell targets"
        found = seen(wiring, scope, on.what)
        for one in wiring.spells(scope, found, on.what or _ANYTHING) if kind == "cast" else found:
            yield (_card(wiring, on, one) * (kind == "sacrifice") + kind, one.body), one


def counts_attackers(trigger: ir.Triggered) -> bool:
    """It triggers for each creature that attacks, or that deals combat damage."""
    for on in () if trigger.batch else trigger.on:
        whom = on.what if on.kind == "attack" else on.source if "combat" in on.detail else None
        if isinstance(whom, ir.Filter) and whom.words == {"creature"} and whom.controller is not ir.OPPONENTS:
            return True
    return False


def _moves(wiring: Wiring, scope: Scope, on: ir.On) -> Iterator[Cause]:
    if on.origin == "graveyard" and on.to is None:
        yield ("leaves", "graveyard"), None
        return
    if on.to == "graveyard" and on.origin != "battlefield" and isinstance(on.what, ir.Filter):
        yield from ((("mill", who), None) for who in whom(on.what.owner or on.who))
        yield from [("discard", None)] if "you" in whom(on.what.owner or on.who) else []
    for one in seen(wiring, scope, on.what) if "you" in whom(on.who) else ():
        card = _card(wiring, on, one)
        if on.to == "battlefield":
            yield from [] if one.helpers & wiring.bodies.animators else [((card + "enters", one.body), one)]
        elif on.origin == "battlefield":
            yield (card + "dies" if on.to == "graveyard" else "leaves", one.body), one
        else:
            yield ("reaches", on.to, one.body), one


def _card(wiring: Wiring, on: ir.On, one: Option) -> str:
    """What marks an event as the card's own, where a token copy of it would not do."""
    nontoken = isinstance(on.what, ir.Filter) and "token" in on.what.without
    return "card " if nontoken or one.helpers & wiring.bodies.retyping_no_tokens else ""


def seen(wiring: Wiring, scope: Scope, subject: ir.Subject | None) -> list[Option]:
    if isinstance(subject, ir.Filter):
        # "Another" can be a token copy of the source itself.
        copies_itself = any(
            isinstance(n, ir.Create) and not isinstance(n.token, ir.Face) for n in scope.source.face.nodes
        )
        subject = replace(subject, zone=None, besides=None if copies_itself else subject.besides)
    return wiring.options(scope, subject or _ANYTHING)
