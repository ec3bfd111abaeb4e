"""These rows are for copying, casting and countering spells during a resolution."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from loopfinder.game.actions import is_mana_ability
from loopfinder.mechanics.bodies import Body
from loopfinder.mechanics.effects import wire
from loopfinder.mechanics.events import Cause, of_bodies, seen, yours
from loopfinder.mechanics.families.zones import origin_of
from loopfinder.mechanics.registry import leaves_behind, scales, told, unwatched, unwired, watches, wires
from loopfinder.mechanics.resources import (
    after_casting,
    enter_as_token,
    give_cast,
    imprints_on_entering,
    most,
    move,
    pips,
)
from loopfinder.mechanics.transition import Tie, Transition, kind_of
from loopfinder.mechanics.wiring import Scope, Site, Wiring
from loopfinder.oracle import ir
from loopfinder.oracle.vocabulary import CARD_TYPES

_OF_THE_PRICE = ("paid", "generic", "above the floor")
_OF_THE_COST = (*_OF_THE_PRICE, "activate", "pays for", "tap", "dies", "leaves", "sacrifice", "again")

unwired(ir.CounterSpell, because="The casting of a counterspell needs another spell, which resolves or not as suits.")
watches("copy")(of_bodies)
unwatched("counter", because="The graph does not say which spells are countered.")
told("counter", words="counter {what}")
told("target", words="")


@wires(ir.Copy)
def copy(at: Site, effect: ir.Copy) -> None:
    if _copies_an_ability(at.scope, effect):
        at.main.give(("again", at.scope.texts, at.scope.that))
    if at.scope.event == "activate":
        return
    times, what = most(effect.times), _spell_meant(at.scope, effect.what)
    for part, body, _ in at.wiring.each(at.main, at.scope, what):
        part.give(("copy", body), count=times)
        part.copies = body if isinstance(what, ir.Target) else None
        _copy_resolves(part, body, times)


@leaves_behind(ir.Copy)
def copies_of_abilities(at: Site, effect: ir.Copy) -> None:
    if _copies_an_ability(at.scope, effect):
        at.wiring.riders.append(partial(_copy_abilities, at.wiring, at.scope))


def _copies_an_ability(scope: Scope, effect: ir.Copy) -> bool:
    filters = (node for node in effect.what.nodes if isinstance(node, ir.Filter))
    return scope.event == "activate" or any("ability" in wanted.words for wanted in filters)


def _copy_abilities(wiring: Wiring, scope: Scope) -> None:
    # What cannot simply be had again can wait on the stack instead, to be copied again and again.
    mains = [
        (main, body if ("use", body) in main.needs else None)
        for main, body, ability in wiring.activations
        if scope.that in (None, body) and not is_mana_ability(ability)
    ]
    triggers = [] if scope.that else [(trigger, body) for trigger, body, _ in wiring.triggers]
    for main, whose in (*mains, *triggers):
        if (main.cards | scope.cards).bit_count() <= wiring.room.cards:
            again = wiring.after(main, scope)
            again.need(("again", scope.texts, scope.that))
            again.gives = {r: n for r, n in main.gives.items() if kind_of(r) not in _OF_THE_COST}
            if whose and not scope.event:
                wiring.keep(replace(again, sees=None, needs={**again.needs}, gives={**again.gives}, copies=whose))


@scales("copy")
def more_copies(wiring: Wiring, scope: Scope, scale: ir.Scale) -> None:
    for one in seen(wiring, scope, scale.on.what):
        wiring.add(scope, one, ("copy", one.body)).give(("resolves", one.body))


@wires(ir.Cast)
def cast_at_once(at: Site, effect: ir.Cast) -> None:
    scope = at.scope
    if effect.face:
        _cast_a_face(at, effect.face, effect.free)
        return
    if scope.event == "activate":
        return
    what = _spell_meant(scope, effect.what)
    for part, body, _ in at.wiring.each(at.main, scope, what):
        give_cast(part, body, origin_of(scope, effect.what, "battlefield"))
        part.casts = body
        if ir.LINKED in effect.what.nodes and imprints_on_entering(scope.source.face) and not scope.host:
            part.tie, part.stay = Tie(scope.source.cards, body), scope.source.cards
        if not effect.free:
            part.pays += pips(body.face.cost or ())
        if effect.copy:
            _copy_resolves(part, body, 1)
        else:
            to = "exile" if effect.then_exile else after_casting(body.face)
            move(part, body, origin_of(scope, what, "battlefield"), to)
            part.give(("resolves", body))


def _cast_a_face(at: Site, face: ir.Face, free: bool) -> None:
    """The spell is no card of the deck. To what sees it cast, it is a prop."""
    if not free:
        at.main.pays += pips(face.cost or ())
    types = face.words & CARD_TYPES
    for body in at.wiring.bodies.all:
        if body.prop and body.face.words == types:
            give_cast(at.main, body, "exile")
    wire(at.wiring, at.main, at.scope, [part for a in face.abilities if isinstance(a, ir.Spell) for part in a.effects])


def _spell_meant(scope: Scope, what: ir.Subject) -> ir.Subject:
    """ "The exiled card" is any that the source could have exiled."""
    if ir.LINKED not in what.nodes:
        return what
    return next((n.what for n in scope.source.face.nodes if isinstance(n, ir.Move) and n.to == "exile"), what)


def _copy_resolves(part: Transition, spell: Body, times: int) -> None:
    if spell.is_permanent:
        enter_as_token(part, spell, times)  # CR 707.10f
    else:
        part.give(("resolves", spell), count=times)


@watches("target")
def targetings(wiring: Wiring, scope: Scope, on: ir.On) -> Iterator[Cause]:
    by_a_spell = isinstance(on.source, ir.Filter) and on.source.words - {"ability"}
    for one in yours(wiring, scope, on):
        yield ("spell targets" if by_a_spell else "target", one.body), one
