"""Wires an ability by its row, once for each host if it speaks of what it enchants or equips."""

from __future__ import annotations

from loopfinder.mechanics.bodies import Body
from loopfinder.mechanics.descriptions import CREATURE
from loopfinder.mechanics.registry import row_of
from loopfinder.mechanics.resources import move, whom
from loopfinder.mechanics.transition import Tie, Transition
from loopfinder.mechanics.wiring import Scope, Wiring
from loopfinder.oracle import ir


def wire_ability(wiring: Wiring, scope: Scope, ability: ir.Ability) -> None:
    wire = row_of(ability).wire
    if not wire:
        return
    if scope.host or not _is_about_its_host(ability):
        wire(wiring, scope, ability)
        return
    limits = [a.what for a in scope.source.face.abilities if isinstance(a, ir.Enchant)]
    if limits and whom(limits[0]):  # it enchants a player, who may be you
        wire(wiring, scope, ability)
        return
    fixed = _stays_on(scope.source.face) or _waits_for_combat(ability)
    for one in wiring.options(scope, limits[0] if limits else CREATURE):
        if one.body is not scope.source:
            tie = Tie(scope.source.cards, one.body) if fixed else None
            wire(wiring, scope.given(one)._replace(host=one.body, bearer=one.body, tie=tie, kin=ability.key), ability)


def comes_off(transition: Transition, attachment: Body) -> None:
    """Its host is a new object each time (CR 704.5m, 704.5n)."""
    if "aura" in attachment.words:
        move(transition, attachment, "battlefield", "graveyard")
    else:
        transition.need(("attach", attachment))


@ir.per_node
def _is_about_its_host(node: ir.Node) -> bool:
    """An Aura token that it makes has a host of its own."""
    return node is ir.HOST or any(_is_about_its_host(part) for part in node.children() if not isinstance(part, ir.Face))


def _waits_for_combat(ability: ir.Ability) -> bool:
    return isinstance(ability, ir.Triggered) and all(on.kind == "attack" or "combat" in on.detail for on in ability.on)


@ir.per_node
def _stays_on(face: ir.Face) -> bool:
    """It is an Aura, and makes nothing of moving, or of its host's leaving."""
    moves = any(
        isinstance(node, ir.Attach | ir.Move) or (isinstance(node, ir.On) and node.origin) for node in face.nodes
    )
    return not moves and any(isinstance(node, ir.Enchant) for node in face.nodes)
