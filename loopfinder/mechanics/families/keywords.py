"""This row is for the keywords that the engine plays by name. Any other stands for the abilities that follow it."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from loopfinder.mechanics.effects import wire
from loopfinder.mechanics.limits import is_set_off_by_its_wounds
from loopfinder.mechanics.registry import wires_ability
from loopfinder.mechanics.resources import least, pips
from loopfinder.mechanics.wiring import Scope, Wiring
from loopfinder.oracle import ir

_A_CREATURE = ir.Tap(ir.Choose(ir.Filter(frozenset({"creature"}))))
_AN_ARTIFACT = ir.Tap(ir.Choose(ir.Filter(frozenset({"artifact"}))))
_A_DEAD_CARD = ir.Move(ir.Choose(ir.Filter(zone="graveyard")), "exile")


@wires_ability(ir.Keyword)
def keyword(wiring: Wiring, scope: Scope, ability: ir.Keyword) -> None:
    if ability.name in WIRED:
        WIRED[ability.name](wiring, scope)


def _lifelink(wiring: Wiring, scope: Scope) -> None:
    amounts = (least(node.amount) for node in scope.source.face.nodes if isinstance(node, ir.Damage))
    gaining = wiring.add(scope, sees=("deals", scope.source))
    gaining.give("gain life")
    gaining.give("life", count=max(amounts, default=1))


def _infect(wiring: Wiring, scope: Scope) -> None:
    wiring.add(scope, sees=("deals", scope.source, "opponent")).give(("counters", "opponent", "poison"))


def _indestructible(wiring: Wiring, scope: Scope) -> None:
    if any(map(is_set_off_by_its_wounds, scope.source.face.abilities)):
        wiring.add(scope).give(("survives", scope.source))


def _help_to_pay(payment: ir.Effect, mana: str, wiring: Wiring, scope: Scope) -> None:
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


WIRED: dict[str, Callable[[Wiring, Scope], None]] = {
    "lifelink": _lifelink,
    "infect": _infect,
    "indestructible": _indestructible,
    "convoke": partial(_help_to_pay, _A_CREATURE, "*"),
    "improvise": partial(_help_to_pay, _AN_ARTIFACT, "C"),
    "delve": partial(_help_to_pay, _A_DEAD_CARD, "C"),
}
