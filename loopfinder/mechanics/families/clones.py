"""These rows are for permanents that become copies of others."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from loopfinder.mechanics.bodies import Body, Cards, Option
from loopfinder.mechanics.families.changes import borrows
from loopfinder.mechanics.families.triggers import trigger_again
from loopfinder.mechanics.registry import Size, sized, unwired, wires, wires_ability
from loopfinder.mechanics.resources import enter, lifts_the_legend_rule, move
from loopfinder.mechanics.transition import Transition
from loopfinder.mechanics.wiring import Grant, Scope, Site, Wiring, helpers_by_body
from loopfinder.oracle import ir

unwired(ir.Renamed, ir.Repriced, because="A copy counts as the card that it copies.")


@wires_ability(ir.EntersAsCopy)
def clone(wiring: Wiring, scope: Scope, ability: ir.EntersAsCopy) -> None:
    me = scope.source
    loses = {word for change in ability.changes if isinstance(change, ir.Becomes) for word in change.lose}
    for one in wiring.options(scope, ability.of):
        body = one.body
        if body.cards and not body.face.is_clone:
            for lifter, lost in _legend_rule(wiring, me, body, "legendary" in loses):
                copy = wiring.add(scope, Option(body, one.helpers | lifter))
                copy.need(("may copy", me))
                copy.pick = (ability.of.key, body)
                enter(copy, body)
                copy.gives["twin", body] = 1 + copy.gives.pop(("on", body))
                if lost:
                    move(copy, lost, "battlefield", "graveyard")
                    copy.gives["dies", body] = 1
                elif _minds_its_own_leaving(body.face):
                    copy.give(("as", me, body))
            if _minds_its_own_leaving(body.face):  # CR 603.10a: the clone leaves with the model's abilities
                for event, seen_as in (("dies", ("dies", "leaves")), ("leaves", ("leaves",))):
                    leaving = wiring.add(scope, one, (event, me))
                    leaving.need(("as", me, body))
                    leaving.give(*((kind, body) for kind in seen_as))
            if zone := _leaves_as_it_enters(body.face):  # it is the clone's own card that goes
                copy = wiring.add(scope, one)
                copy.need(("may copy", me))
                copy.pick = (ability.of.key, body)
                copy.give(("enters", body))
                move(copy, me, "battlefield", zone)
            if "creature" in loses:
                harmless = wiring.add(scope, one)  # counters do no harm to what is not a creature
                harmless.whole, harmless.pick = False, (ability.of.key, body)
                harmless.give(("without", body, "-1/-1"))
    wiring.riders.append(partial(_second_triggers, wiring, scope, ability))


@ir.per_node
def _minds_its_own_leaving(face: ir.Face) -> bool:
    return any(isinstance(node, ir.On) and node.what is ir.SELF and node.origin == "battlefield" for node in face.nodes)


@ir.per_node
def _leaves_as_it_enters(face: ir.Face) -> str:
    """Give the zone that its own trigger could send it to at once, if any."""
    for ability in face.abilities:
        match ability:
            case ir.Triggered((ir.On("move", ir.SELF, to="battlefield"),)) if ir.Sacrifice(ir.SELF) in ability.nodes:
                return "graveyard"
            case ir.Triggered((ir.On("move", ir.SELF, to="battlefield"),)) if ir.Move(ir.SELF, "hand") in ability.nodes:
                return "hand"
    return ""


def _legend_rule(wiring: Wiring, copier: Body, model: Body, nonlegendary: bool) -> list[tuple[Cards, Body | None]]:
    """Give the ways to go on from a second of the model: the card that lifts the rule, or the body lost to it."""
    if nonlegendary or "legendary" not in model.words or lifts_the_legend_rule(copier.face):
        return [(0, None)]
    lifters = (body.cards for body in wiring.bodies.all if lifts_the_legend_rule(body.face))
    return [(0, copier), (0, model), *((lifter, None) for lifter in lifters)]


def _second_triggers(wiring: Wiring, scope: Scope, ability: ir.EntersAsCopy) -> None:
    """A clone that stays beside its model doubles the mana that the model's triggers make."""
    models = helpers_by_body(wiring.options(scope, ability.of))
    for trigger, body, main in wiring.triggers:
        if body in models and "legendary" not in body.words and trigger.texts & body.cards and _makes_mana(main):
            for helpers in models[body]:
                trigger_again(wiring, scope, trigger, helpers).pick = (ability.of.key, body)


def _makes_mana(main: Transition) -> bool:
    tokens = (r[1] for r in main.gives if isinstance(r, tuple) and r[0] == "create")
    return bool(main.makes) or any("treasure" in token.words for token in tokens)


@wires(ir.BecomeCopy)
def become_copy(at: Site, effect: ir.BecomeCopy) -> None:
    """Nothing enters or untaps. A permanent's abilities are in the graph already, but not a buried card's."""
    if effect.what is ir.SELF and any(getattr(node, "zone", "") == "graveyard" for node in effect.of.nodes):
        at.main.give(("kept", at.scope.source))
        borrows(Grant(at.wiring, at.scope, ir.SELF, at.main), ir.Borrows(getattr(effect.of, "of", effect.of)))


@sized(ir.BecomeCopy)
def copies_made(effect: ir.BecomeCopy) -> Iterator[Size]:
    if isinstance(effect.what, ir.Filter):
        yield Size("copies", ir.Count(effect.what))
