"""This row is for the keywords that the engine plays by name. Any other stands for the abilities that follow it."""

from __future__ import annotations

from loopfinder.mechanics.effects import wire
from loopfinder.mechanics.limits import is_set_off_by_its_wounds
from loopfinder.mechanics.registry import wires_ability
from loopfinder.mechanics.resources import pips
from loopfinder.mechanics.wiring import Scope, Wiring
from loopfinder.oracle import ir

_HELP_TO_PAY: dict[str, tuple[ir.Effect, str]] = {  # what each takes, and the mana that it stands for
    "convoke": (ir.Tap(ir.Choose(ir.Filter(frozenset({"creature"})))), "*"),
    "improvise": (ir.Tap(ir.Choose(ir.Filter(frozenset({"artifact"})))), "C"),
    "delve": (ir.Move(ir.Choose(ir.Filter(zone="graveyard")), "exile"), "C"),
}


@wires_ability(ir.Keyword)
def keyword(wiring: Wiring, scope: Scope, ability: ir.Keyword) -> None:
    body = scope.source
    match ability.name:
        case "lifelink":
            wiring.add(scope, sees=("deals", body)).give("gain life", "life")
        case "infect":
            wiring.add(scope, sees=("deals", body, "opponent")).give(("counters", "opponent", "poison"))
        case "indestructible" if any(map(is_set_off_by_its_wounds, body.face.abilities)):
            wiring.add(scope).give(("survives", body))
        case name if name in _HELP_TO_PAY:
            _help_to_pay(wiring, scope, *_HELP_TO_PAY[name])


def _help_to_pay(wiring: Wiring, scope: Scope, payment: ir.Effect, mana: str) -> None:
    """Each payment gives one mana back, up to what the spell costs."""
    face = scope.source.face
    extras = (
        node for a in face.abilities if isinstance(a, ir.Extra) for node in a.cost if isinstance(node, ir.PayMana)
    )
    cost = pips(face.cost or ()) + "".join(pips(extra.symbols) for extra in extras)
    casting = wiring.add(scope, sees=("cast", scope.source))
    casting.whole = False
    casting.give(share := wiring.port(), count=len(cost) if mana == "*" else cost.count("*"))
    helping = wiring.add(scope)
    helping.makes = mana
    helping.need(share)
    wire(wiring, helping, scope, (payment,), cost=True)
