"""An amount that an ability's own cost decides is wired one unit at a time, so that each unit is paid for."""

from __future__ import annotations

from dataclasses import replace

from loopfinder.game.layers import cost_value
from loopfinder.mechanics.bodies import MANY, Body
from loopfinder.mechanics.resources import most
from loopfinder.mechanics.transition import Resource, Transition
from loopfinder.mechanics.wiring import Scope, Wiring
from loopfinder.oracle import ir

_MEASURES = tuple(ir.Stat(name, ir.PAID) for name in ("mana value", "power", "toughness"))
_OF_IT = tuple(replace(measure, of=ir.IT) for measure in _MEASURES)  # where a trigger asks for the sacrifice


def by_the_unit(wiring: Wiring, main: Transition, scope: Scope, effect: ir.Effect) -> tuple[Transition, ir.Effect]:
    """Give the transition that carries an effect out, with as much of the effect as one firing does."""
    amounts: list[ir.Quantity] = [ir.X] if scope.xs else []
    if any(map(_sacrifices_another, scope.cost)):
        amounts += _OF_IT if scope.event else _MEASURES
    for amount in amounts:
        if (one := _with_one_for(amount, effect)) is not effect:
            main.give(port := wiring.port(), count=MANY)
            (unit := wiring.beside(main)).need(port)
            if isinstance(amount, ir.Stat):
                unit.need(_measured(scope, amount))
            else:
                _pay_for_x(wiring, unit, scope)
            return unit, one
    return main, effect


def _pay_for_x(wiring: Wiring, unit: Transition, scope: Scope) -> None:
    """A copy of a spell has the same X, and pays nothing for it (CR 707.10)."""
    if scope.source.is_permanent or not wiring.bodies.mention(copies_a_target_spell):
        unit.pays = "*" * scope.xs
        return
    unit.need(paid := wiring.port())
    paying = wiring.beside(unit)
    paying.pays, paying.gives = "*" * scope.xs, {paid: 1}
    wiring.beside(unit, ("copy", scope.source)).give(paid, count=MANY)


def copies_a_target_spell(node: ir.Node) -> bool:
    return isinstance(node, ir.Copy) and isinstance(node.what, ir.Target)


def measure_sacrifice(part: Transition, scope: Scope, body: Body) -> None:
    """Give what an effect may ask about the sacrificed body."""
    face = body.face
    for measure, size in zip(_MEASURES, (cost_value(face.cost or ()), face.power, face.toughness), strict=True):
        if measure.name == "mana value":
            size = MANY if body.prop else size
        else:
            size = body.size if body.prop else MANY if _can_grow(face) else (size or 0) + _fixed_pump(face)
        if size:
            part.give(_measured(scope, measure), count=size)


def _measured(scope: Scope, measure: ir.Stat) -> Resource:
    return measure.name, scope.texts if scope.kin else scope.source


def _with_one_for(amount: ir.Quantity, effect: ir.Effect) -> ir.Effect:
    changes: dict[str, object] = {}
    for name in effect.field_names:
        value = getattr(effect, name)
        if value == amount:
            changes[name] = 1
        elif isinstance(value, ir.Target | ir.Choose) and value.count == amount:
            changes[name] = replace(value, count=1)
    return replace(effect, **changes) if len(changes) == 1 else effect


def _sacrifices_another(cost: ir.Effect) -> bool:
    return isinstance(cost, ir.Sacrifice) and isinstance(cost.what, ir.Choose)


@ir.per_node
def _fixed_pump(face: ir.Face) -> int:
    own = (ability for ability in face.abilities if isinstance(ability, ir.Modify) and ability.what is ir.SELF)
    return sum(max(0, most(part.power)) for ability in own for part in ability.changes if isinstance(part, ir.Pump))


@ir.per_node
def _can_grow(face: ir.Face) -> bool:
    """Say whether its own text can make it larger by more than a fixed amount."""
    counters = (node for node in face.nodes if isinstance(node, ir.AddCounters) and node.on is ir.SELF)
    own = (node for node in face.nodes if isinstance(node, ir.Modify) and node.what is ir.SELF)
    sizes = (part for node in own for part in node.changes if isinstance(part, ir.Pump | ir.BaseSize))
    pumps = (
        node for node in face.nodes if isinstance(node, ir.Lasting) and getattr(node.static, "what", None) is ir.SELF
    )
    return any(counters) or any(pumps) or any(not isinstance(size.power, int) for size in sizes)
