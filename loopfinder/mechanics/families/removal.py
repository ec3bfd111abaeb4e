"""These rows are for sacrificing and destroying permanents."""

from __future__ import annotations

from collections.abc import Iterator

from loopfinder.mechanics.amounts import measure_sacrifice
from loopfinder.mechanics.bodies import Body
from loopfinder.mechanics.events import Cause, takes_the_card, yours
from loopfinder.mechanics.registry import Hint, told, unwired, watches, wires
from loopfinder.mechanics.resources import move
from loopfinder.mechanics.transition import Transition
from loopfinder.mechanics.wiring import Scope, Site, Wiring
from loopfinder.oracle import ir

unwired(ir.Protection, ir.Ward, because="It only stops things from happening, which a search finds out.")
told("edict", words="opponents sacrifice a creature if they have one")


@wires(ir.Sacrifice, Hint.HARMS | Hint.PAYMENT | Hint.USES_UP)
def sacrifice(at: Site, effect: ir.Sacrifice) -> None:
    for part, body in _put_into_the_graveyard(at, effect.what):
        part.give(("sacrifice", body), ("card sacrifice", body))
        if at.cost and part is not at.main:
            measure_sacrifice(part, at.scope, body)


@wires(ir.Destroy, Hint.HARMS | Hint.USES_UP)
def destroy(at: Site, effect: ir.Destroy) -> None:
    _put_into_the_graveyard(at, effect.what)


def _put_into_the_graveyard(at: Site, what: ir.Subject) -> list[tuple[Transition, Body]]:
    parts = [(part, body) for part, body, _ in at.each(what)]
    for part, body in parts:
        move(part, body, "battlefield", "graveyard")
    if isinstance(what, ir.Choose) and what.chooser is not ir.YOU:
        at.gains()
    return parts


@watches("sacrifice")
def sacrifices(wiring: Wiring, scope: Scope, on: ir.On) -> Iterator[Cause]:
    for one in yours(wiring, scope, on):
        yield ("card sacrifice" if takes_the_card(wiring, on, one) else "sacrifice", one.body), one
