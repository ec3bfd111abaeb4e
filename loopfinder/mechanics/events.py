"""Finds the events that a trigger or a replacement effect could see."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace

from loopfinder.mechanics.bodies import Option
from loopfinder.mechanics.descriptions import in_any_zone
from loopfinder.mechanics.registry import event_row
from loopfinder.mechanics.resources import whom
from loopfinder.mechanics.transition import Resource, Transition
from loopfinder.mechanics.wiring import Scope, Wiring
from loopfinder.oracle import ir

Cause = tuple[Resource, Option | None]  # an event, and its object

CROWD = 6  # attackers that a line may start with
ANYTHING = ir.Filter(zone=None)


def causes(wiring: Wiring, scope: Scope, on: ir.On) -> Iterable[Cause]:
    """Give the events that a pattern could see."""
    watch = event_row(on.kind).causes
    return watch(wiring, scope, on) if watch else ()


def of_bodies(wiring: Wiring, scope: Scope, on: ir.On) -> Iterator[Cause]:
    """Give the resource (kind, body) for each body that you could do it to."""
    for one in yours(wiring, scope, on):
        yield (on.kind, one.body), one


def of_players(wiring: Wiring, scope: Scope, on: ir.On) -> Iterator[Cause]:
    """Give the resource (kind, player) for each player that it could happen to."""
    for who in whom(on.who):
        yield (on.kind, who), None


def of_you(wiring: Wiring, scope: Scope, on: ir.On) -> Iterator[Cause]:
    """Give the kind itself as the resource, for what the graph follows only as it happens to you."""
    if "you" in whom(on.who):
        yield on.kind, None


def yours(wiring: Wiring, scope: Scope, on: ir.On) -> list[Option]:
    """Give the objects of a pattern, unless it is only about what opponents do."""
    return seen(wiring, scope, on.what) if "you" in whom(on.who) else []


def seen(wiring: Wiring, scope: Scope, subject: ir.Subject | None) -> list[Option]:
    """Give the bodies that a pattern's subject could be, in whatever zone."""
    if isinstance(subject, ir.Filter):
        # "Another" can be a token copy of the source itself.
        subject = _or_itself(subject) if makes_copies(scope.source.face) else in_any_zone(subject)
    return wiring.options(scope, subject or ANYTHING)


def takes_the_card(wiring: Wiring, on: ir.On, one: Option) -> bool:
    """Say whether the event has to be the card's own, since a token copy of it would not do."""
    nontoken = isinstance(on.what, ir.Filter) and "token" in on.what.without
    return nontoken or bool(one.helpers & wiring.bodies.retyping_no_tokens)


def replacing(wiring: Wiring, scope: Scope, one: Option, *event: object) -> Iterator[tuple[Transition, bool]]:
    """Add a transition for the event itself, marked True, and one for what each other replacement adds to it."""
    yield wiring.add(scope, one, event), True
    for other in wiring.bodies.scalers.get(str(event[0]), ()):
        if other is not scope.source:
            yield wiring.add(scope, one, (*event, other)), False


def counts_attackers(trigger: ir.Triggered) -> bool:
    return any(kind.words <= {"creature"} for kind in attackers_counted(trigger))


def attackers_counted(trigger: ir.Triggered) -> Iterator[ir.Filter]:
    """It triggers for each creature that attacks, or that deals combat damage, or it does as much as they are many."""
    if trigger.batch and not any(node is ir.THAT_MUCH or node == ir.Count(ir.THAT) for node in trigger.nodes):
        return
    for on in trigger.on:
        whom = on.what if on.kind == "attack" else on.source if "combat" in on.detail else None
        if isinstance(whom, ir.Filter) and whom.controller is not ir.OPPONENTS:
            yield whom


@ir.per_node
def makes_copies(face: ir.Face) -> bool:
    return any(isinstance(node, ir.Create) and not isinstance(node.token, ir.Face) for node in face.nodes)


@ir.per_node
def _or_itself(wanted: ir.Filter) -> ir.Filter:
    return replace(wanted, zone=None, besides=None)
