"""These rows are for Auras, Equipment and other ties between two objects, and for control."""

from __future__ import annotations

from collections.abc import Iterator

from loopfinder.mechanics.descriptions import CREATURE
from loopfinder.mechanics.events import Cause, seen
from loopfinder.mechanics.registry import Hint, Size, hinted, sized, told, unwired, watches, wires, wires_ability
from loopfinder.mechanics.resources import move
from loopfinder.mechanics.wiring import Scope, Site, Wiring
from loopfinder.oracle import ir

unwired(ir.Unattach, because="An Equipment is taken to be on whichever creature suits.")
unwired(ir.Pair, ir.Haunt, because="The other creature is taken to be whichever suits.")
unwired(
    ir.GainControl, ir.ExchangeControl, "control",
    because="The graph has only your own cards, and takes you to control them.",
)  # fmt: skip
told("unattach", words="")
told("pair", words="pair it with {what}")
told("control", words="gain control of {what}")


@hinted(ir.Haunt)
def haunt_hints(effect: ir.Haunt) -> Hint:
    return Hint.SAME_TARGET


@wires(ir.Attach)
def attach(at: Site, effect: ir.Attach) -> None:
    at.main.give("modified", *(("attach", one.body) for one in at.options(effect.what)))


@watches("attach")
def attachings(wiring: Wiring, scope: Scope, on: ir.On) -> Iterator[Cause]:
    for one in seen(wiring, scope, on.source):
        yield ("attach", one.body), one


@watches("unattach")
def unattachings(wiring: Wiring, scope: Scope, on: ir.On) -> Iterator[Cause]:
    """To attach an Equipment takes it off whichever creature suits."""
    for equipment, _ in seen(wiring, scope, on.source):
        yield from ((("attach", equipment), one) for one in wiring.options(scope, CREATURE))


@wires_ability(ir.Enchant)
def enchant(wiring: Wiring, scope: Scope, ability: ir.Enchant) -> None:
    """An Aura goes when its host does (CR 704.5m), which matters if it triggers on that."""
    if _minds_its_own_end(scope.source.face):
        for one in wiring.options(scope, ability.what):
            move(wiring.add(scope, one, ("leaves", one.body)), scope.source, "battlefield", "graveyard")


def _minds_its_own_end(aura: ir.Face) -> bool:
    triggers = [node for node in aura.nodes if isinstance(node, ir.Triggered)]
    return any(on.what is ir.SELF and on.origin == "battlefield" for trigger in triggers for on in trigger.on)


@sized(ir.GainControl)
def gifts(effect: ir.GainControl) -> Iterator[Size]:
    if effect.who is not ir.YOU:
        yield Size("gift", 2)
