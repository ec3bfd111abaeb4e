"""These rows are for activated abilities."""

from __future__ import annotations

from loopfinder.game.actions import is_mana_ability
from loopfinder.mechanics.bodies import Body
from loopfinder.mechanics.effects import resolve, wire
from loopfinder.mechanics.events import of_bodies
from loopfinder.mechanics.families.casting import saving_on
from loopfinder.mechanics.limits import limits_of
from loopfinder.mechanics.registry import told, unwired, watches, wires_ability
from loopfinder.mechanics.resources import move, put_counters, untap
from loopfinder.mechanics.transition import Transition
from loopfinder.mechanics.wiring import Scope, Wiring
from loopfinder.oracle import ir

unwired(
    "extra loyalty activations", "extra boasts",
    because="As a static ability it still leaves a limit each turn. As an effect, the row of `Lasting` has it.",
)  # fmt: skip
unwired("extra loyalty cost", "loyalty at instant speed", because="It only makes loyalty abilities easier to use.")
watches("activate")(of_bodies)
told("activate", words="")


@wires_ability(ir.Activated)
def activated(wiring: Wiring, scope: Scope, ability: ir.Activated, lent: bool = False, once: bool = False) -> None:
    """An ability that is `lent` by an effect does not outlive the object, so coming back untapped is no use.

    One that works only `once` takes a new turn, or a new object.
    """
    if any(isinstance(effect, ir.Opaque) for effect in ability.effects):
        return
    body = scope.source
    once |= any(isinstance(effect, ir.Door) and effect.what is ir.SELF for effect in ability.effects)
    main = wiring.add(scope, sees=("use", body) if once else None)
    main.chosen, main.play, main.slow = True, ability.text, ability.timing == "sorcery"
    main.give(("activate", body))
    if ability.symbol == "T":
        _tap_symbol(wiring, main, body, ability, lent)
    elif ability.symbol == "Q":
        untap(main, body)
        main.need(("tap", body))
    elif lent and takes_its_source(ability):
        main.need(("kept", body))  # each new object has to be given the ability
    if ability.loyalty is not None and not scope.bearer:
        _loyalty_cost(wiring, main, body, ability.loyalty)
    main.needs |= limits_of(ability, body, None)
    scope = scope._replace(cost=ability.cost, zone=ability.zone, kin=scope.kin and (scope.kin, ability.key))
    wire(wiring, main, scope, ability.cost, cost=True)
    if ability.discount:
        for saved in saving_on(ability.discount, main.pays):
            main.pays = main.pays.replace("*" if saved == "C" else saved, "", 1)
    resolve(wiring, main, scope, ability.effects)
    wiring.activations.append((main, body, ability))


def takes_its_source(ability: ir.Activated) -> bool:
    return any(isinstance(cost, ir.Sacrifice | ir.Move) and cost.what is ir.SELF for cost in ability.cost)


def _loyalty_cost(wiring: Wiring, main: Transition, body: Body, change: ir.Amount) -> None:
    """Loyalty is counted only where a new planeswalker has too little, or could be left with none (CR 704.5i)."""
    start = body.face.loyalty or 0
    if isinstance(change, int) and change > 0:
        put_counters(main, body, "loyalty", change)
    elif isinstance(change, int) and -change > start:
        main.need(("counter", body, "loyalty"), -change)
    if not isinstance(change, int) or -change == start:
        main.give(port := wiring.port())
        move(spent := wiring.beside(main), body, "battlefield", "graveyard")
        spent.need(port)


def _tap_symbol(wiring: Wiring, main: Transition, body: Body, ability: ir.Activated, lent: bool) -> None:
    for_mana = _is_for_mana(ability)
    gathered = for_mana and _counts_what_it_gathered(ability, body.face)
    main.need(("untapped", body))
    if lent or gathered:
        main.need(("kept", body))
    if body in wiring.bodies.tapped_as_a_cost:
        main.need(("tappable", body))
    if gathered:
        main.stay |= body.cards
    main.give(("tap", body))
    if for_mana:
        main.give(("mana", body))


_is_for_mana = ir.per_node(is_mana_ability)


def _counts_what_it_gathered(ability: ir.Activated, face: ir.Face) -> bool:
    """It counts counters that were paid for as it was cast."""
    counted = {node.kind for node in ability.nodes if isinstance(node, ir.Counters) and node.on is ir.SELF}
    added = (add for way in face.abilities if isinstance(way, ir.Enters) for add in way.counters)
    return any(add.kind in counted and not isinstance(add.count, int) for add in added)
