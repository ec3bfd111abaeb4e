"""These rows are for replacement effects and for "can't"."""

from __future__ import annotations

from collections.abc import Iterator

from loopfinder.mechanics.effects import wire
from loopfinder.mechanics.events import seen
from loopfinder.mechanics.families.counters import keep_counters_off
from loopfinder.mechanics.families.triggers import triggered
from loopfinder.mechanics.registry import Size, event_row, sized, wires_ability
from loopfinder.mechanics.resources import OPPOSITE, move, whom
from loopfinder.mechanics.sizes import seen_by
from loopfinder.mechanics.wiring import Scope, Wiring
from loopfinder.oracle import ir


@wires_ability(ir.Scale)
def scale(wiring: Wiring, scope: Scope, ability: ir.Scale) -> None:
    """The row of its event says what more of that gives. Where it does not, the amount renews nothing."""
    if scaled := event_row(ability.on.kind).scaled:
        scaled(wiring, scope, ability)


@sized(ir.Scale)
def amount_scaled(ability: ir.Scale) -> Iterator[Size]:
    if ability.times:
        more = ir.Arithmetic("+", ir.Arithmetic("*", ir.THAT_MUCH, ability.times - 1), ability.plus)
        names = ("counters", "poison") if ability.on.kind == "counters" else seen_by(ability.on)[-1:]
        yield from (Size(name, more, (name,)) for name in names)


@wires_ability(ir.Forbid)
def forbid(wiring: Wiring, scope: Scope, ability: ir.Forbid) -> None:
    """To be spared counters renews a permanent. Any other ban only stops things, which a search finds out."""
    if ability.on.kind == "counters":
        keep_counters_off(wiring, scope, ability.on)


@wires_ability(ir.Enters)
def enters(wiring: Wiring, scope: Scope, ability: ir.Enters) -> None:
    """How the permanent itself enters is read by `resources.enter`, but for the counters that its own cancel."""
    for add in ability.counters:
        if ability.what is ir.SELF and add.kind in OPPOSITE and wiring.bodies.mention(_asks_for_no_counters):
            wiring.add(scope, sees=("enters", scope.source)).give(("without", scope.source, OPPOSITE[add.kind]))
    if ability.what is ir.SELF and ability.counters and _could_die_at_once(scope.source.face):
        wiring.add(scope, sees=("enters", scope.source)).give(("hurt", scope.source))
    if not isinstance(ability.what, ir.Filter):
        return
    for one in wiring.options(scope, ability.what):
        more = wiring.add(scope, one, ("enters", one.body))
        wire(wiring, more, scope._replace(source=one.body), ability.counters)
        if ability.tapped is False:
            more.give(("untapped", one.body), ("tappable", one.body))


@ir.per_node
def _could_die_at_once(face: ir.Face) -> bool:
    """It has no toughness but from counters, and it may enter with none (CR 704.5f)."""
    added = [add for way in face.abilities if isinstance(way, ir.Enters) for add in way.counters]
    sized = any(isinstance(node, ir.BaseSize) for node in face.nodes)
    return face.toughness == 0 and bool(added) and not sized and not any(isinstance(add.count, int) for add in added)


def _asks_for_no_counters(node: ir.Node) -> bool:
    return isinstance(node, ir.Compare) and isinstance(node.left, ir.Counters) and (node.op, node.right) == ("==", 0)


@wires_ability(ir.Instead)
def instead(wiring: Wiring, scope: Scope, ability: ir.Instead) -> None:
    if ability.on.kind in ("draw", "gain life", "action"):
        triggered(wiring, scope, ir.Triggered((ability.on,), ability.effects, zone=ability.zone))
    if ability.zone == "graveyard" and "land" in scope.source.words:  # dredged, it may be discarded in the cleanup step
        move(discarded := wiring.add(scope), scope.source, "hand", "graveyard")
        discarded.sees = "card"


@wires_ability(ir.Shield)
def shield(wiring: Wiring, scope: Scope, ability: ir.Shield) -> None:
    if ability.to and "you" in whom(ability.on.what):
        for one in wiring.options(scope, ability.to):
            wiring.add(scope, one, ("damage", "you")).give(("damage", one.body), ("hurt", one.body))
    if ability.then:
        triggered(wiring, scope, ir.Triggered((ability.on,), ability.then))


@wires_ability(ir.Divert)
def divert(wiring: Wiring, scope: Scope, ability: ir.Divert) -> None:
    if ability.then:
        triggered(wiring, scope, ir.Triggered((ability.on,), ability.then))
    elif ability.to in ("library", "hand"):
        for one in seen(wiring, scope, ability.on.what):
            wiring.add(scope, one, ("reaches", "graveyard", one.body)).give((ability.to, one.body))
