"""This row is for the triggers and replacements that see an object change zones."""

from __future__ import annotations

from collections.abc import Iterator

from loopfinder.mechanics.bodies import Body, CopyOnly, Option
from loopfinder.mechanics.descriptions import could_be
from loopfinder.mechanics.events import Cause, makes_copies, takes_the_card, yours
from loopfinder.mechanics.registry import responds_to, watches
from loopfinder.mechanics.resources import whom
from loopfinder.mechanics.wiring import Scope, Wiring
from loopfinder.oracle import ir


@watches("move")
def moves(wiring: Wiring, scope: Scope, on: ir.On) -> Iterator[Cause]:
    if on.origin == "graveyard" and (on.to is None or (on.to == "exile" and isinstance(on.what, ir.Filter))):
        yield ("leaves", "graveyard"), None
        return
    if on.to == "graveyard" and on.origin != "battlefield" and isinstance(on.what, ir.Filter):
        owners = whom(on.what.owner or on.who)
        yield from ((("mill", who), None) for who in owners)
        if "you" in owners:
            yield "discard", None
    for one in yours(wiring, scope, on):
        if on.to == "battlefield":
            if isinstance(one, CopyOnly):
                yield ("create", one.body), one
            elif not one.helpers & wiring.bodies.animators:
                yield ("card enters" if takes_the_card(wiring, on, one) else "enters", one.body), one
        elif on.origin != "battlefield":
            yield ("reaches", on.to, one.body), one
        elif on.to == "graveyard":
            yield ("card dies" if takes_the_card(wiring, on, one) else "dies", one.body), one
        elif on.to != "command" or "commander" in one.body.words:
            yield ("leaves", one.body), one
    if on.to == "battlefield":
        yield from ((("create", one.body), one) for one in wiring.copies(scope, on.what))
        if _sees_its_own_copy(wiring, scope.source, on):
            yield ("create", scope.source), Option(scope.source)


def _sees_its_own_copy(wiring: Wiring, me: Body, on: ir.On) -> bool:
    """To a permanent, a token that some other card makes of it is "another"."""
    wanted = on.what.members[-1] if isinstance(on.what, ir.Group) else on.what
    if not (me.cards and isinstance(wanted, ir.Filter) and wanted.besides is ir.SELF) or makes_copies(me.face):
        return False
    return "token" not in wanted.without and could_be(wanted, me, me.words) and wiring.bodies.could_be_copied(me)


@responds_to("move")
def moves_seen(on: ir.On) -> tuple[str, ...]:
    if on.to == "battlefield":
        return ("tokens",)
    return ("mill",) if on.to == "graveyard" and on.origin != "battlefield" else ()
