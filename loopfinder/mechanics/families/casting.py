"""These rows are for casting spells: their costs and discounts, and other ways to cast them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from loopfinder.game.table import plain
from loopfinder.mechanics.amounts import copies_a_target_spell
from loopfinder.mechanics.bodies import MANY, Body, Option
from loopfinder.mechanics.descriptions import in_any_zone
from loopfinder.mechanics.effects import resolve, wire
from loopfinder.mechanics.events import ANYTHING, Cause, seen, yours
from loopfinder.mechanics.families.lands import play_land
from loopfinder.mechanics.families.triggers import triggered, wants_casts_in_their_turn
from loopfinder.mechanics.prop_kinds import PropKinds
from loopfinder.mechanics.props import Prop, Use, fitting
from loopfinder.mechanics.registry import suggests_props, told, unwired, watches, wires_ability
from loopfinder.mechanics.resources import FINALITY, after_casting, give_cast, is_negative, move, pips, whom
from loopfinder.mechanics.transition import Transition
from loopfinder.mechanics.wiring import Scope, Wiring, helpers_by_body
from loopfinder.oracle import ir

unwired("control their turn", because="It locks a player out, and feeds no loop.")
unwired("sorcery timing", "opponents only", because="It only stops things from happening, which a search finds out.")
unwired(ir.Splice, because="It renews nothing: the spell that it is added to has to come back by itself.")
# Each takes a later turn or an attack, or exiles its card for good.
_NOT_IN_A_LOOP = frozenset({"foretell", "plot", "sneak", "disturb", "converted", "impending"})
told("cast", words="cast {what}")


def cast(wiring: Wiring, scope: Scope, body: Body, origin: str, price: ir.Effects | None) -> Transition:
    """Add the casting of a body from a zone, with any `price` in place of its mana cost."""
    mine = scope._replace(source=body, cards=scope.cards | body.cards)
    casting = wiring.add(mine)
    casting.chosen, casting.play, casting.casts = True, body, body
    casting.slow = body.words.isdisjoint(("instant", "flash"))
    move(casting, body, origin, after_casting(body.face))
    give_cast(casting, body, origin)
    casting.give(("was cast", body), ("resolves", body))
    if not body.is_permanent and _counters_a_spell(body.face):
        casting.need("spell")
    else:
        casting.give("spell")
    wire(wiring, casting, mine, _cost_of(body.face, price), cost=True)
    ways = (way for way in body.face.abilities if isinstance(way, ir.Enters))
    wire(wiring, casting, mine, [effect for way in ways for effect in way.effects if isinstance(effect, ir.Door)])
    wiring.casts.append((casting, body))
    return casting


@ir.per_node
def _counters_a_spell(face: ir.Face) -> bool:
    return any(isinstance(node, ir.CounterSpell) for node in face.nodes)


def _cost_of(face: ir.Face, price: ir.Effects | None = None) -> ir.Effects:
    """Give all that a spell costs, with any `price` in place of its mana cost."""
    extras = [part for a in face.abilities if isinstance(a, ir.Extra) and not a.optional for part in a.cost]
    printed = ir.PayMana(face.cost or ())
    parts = (printed,) if price is None else (printed if isinstance(part, ir.PayManaCost) else part for part in price)
    return (*parts, *extras)


@watches("cast")
def casts(wiring: Wiring, scope: Scope, on: ir.On) -> Iterator[Cause]:
    for one in wiring.spells(scope, yours(wiring, scope, on), on.what or ANYTHING):
        yield ("cast", one.body) if on.origin in (None, "hand") else ("cast from", one.body, on.origin), one


@wires_ability(ir.Spell)
def spell(wiring: Wiring, scope: Scope, ability: ir.Spell) -> None:
    resolving = wiring.add(scope)
    resolving.need(("resolves", scope.source))
    resolve(wiring, resolving, scope._replace(cost=_cost_of(scope.source.face)), ability.effects)


@wires_ability(ir.Extra)
def additional_cost(wiring: Wiring, scope: Scope, extra: ir.Extra) -> None:
    """A cost that must be paid is part of the casting, and of the others only buyback renews anything."""
    if extra.name == "buyback":
        back = wiring.add(scope, sees=("cast", scope.source))
        back.give(("hand", scope.source))
        wire(wiring, back, scope, extra.cost, cost=True)
        wiring.extra_costs.append((back, scope.source, extra.name))


@wires_ability(ir.Guise)
def guise(wiring: Wiring, scope: Scope, ability: ir.Guise) -> None:
    if ability.face_down:  # turned face up, it is itself again
        shown = wiring.add(scope, sees=("activate", scope.source))
        shown.needs, shown.gives = {("hidden", scope.source): 1}, {("on", scope.source): 1}


@wires_ability(ir.MayPlay)
def may_play(wiring: Wiring, scope: Scope, offer: ir.MayPlay, given_by: Transition | None = None) -> None:
    if offer.name in _NOT_IN_A_LOOP:
        return
    what = in_any_zone(offer.what) if isinstance(offer.what, ir.Filter) else offer.what
    if offer.origins == ("graveyard",) and _keeps_the_graveyard_from_filling(scope.source.face):
        return
    if offer.lands and not given_by:
        for one in wiring.options(scope, what):
            if one.body.is_card and "land" in one.body.words:
                for origin in offer.origins:
                    play_land(wiring, scope.given(one), one.body, origin)
    # Flash matters only above a spell that has to stay on the stack, or in an opponent's turn.
    needs_flash = any(map(wiring.bodies.mention, (copies_a_target_spell, wants_casts_in_their_turn)))
    only_sooner = not offer.origins and offer.cost is None
    if offer.then_exile or not offer.spells or (only_sooner and not needs_flash):
        return
    if offer.condition and any("commander" in getattr(node, "words", ()) for node in offer.condition.nodes):
        for leader, _ in wiring.bodies.fitting(ir.Filter(frozenset({"commander"})))[:1]:
            may_play(wiring, scope.given(Option(leader, leader.cards)), replace(offer, condition=None), given_by)
        return
    permit, options = wiring.port(), wiring.options(scope, what)
    if given_by:
        if isinstance(what, ir.Target):
            for part, body, _ in wiring.each(given_by, scope, what):
                part.give((permit, body))
        given_by.give(permit)
    else:
        options = wiring.spells(scope, options, what)
    final = any(getattr(node, "kind", "") == FINALITY for change in offer.gives for node in change.nodes)
    in_mana = offer.cost is not None and all(isinstance(part, ir.PayMana) for part in offer.cost)
    for one in options:
        body = one.body
        if not body.is_card or "land" in body.words or (only_sooner and not body.is_permanent):
            continue
        for origin in offer.origins or ("hand",):
            casting = cast(wiring, scope.given(one), body, origin, offer.cost)
            if offer.flash:
                casting.slow = False
                casting.give(("flashed in", body))
            wire(wiring, casting, scope.given(one)._replace(kin=offer.key), offer.extra, cost=True)
            for trigger in _triggers_given(offer):
                triggered(wiring, scope.given(one)._replace(source=body, kin=offer.key), trigger, casting)
            if final:
                casting.need(("without", body, FINALITY))
            if given_by and not isinstance(what, ir.Filter):
                casting.need((permit, body) if isinstance(what, ir.Target) else permit)
            elif offer.limit:
                casting.need(("use", scope.source))
        # It pays for the spell from wherever else that is cast.
        if in_mana and isinstance(what, ir.Filter) and not offer.origins and not given_by:
            instead = wiring.add(scope, one, ("cast", body))
            instead.makes = pips(body.face.cost or ())
            instead.pays = "".join(pips(part.symbols) for part in offer.cost or () if isinstance(part, ir.PayMana))
            if instead.pays:
                wiring.casts.append((instead, body))


@ir.per_node
def _triggers_given(offer: ir.MayPlay) -> list[ir.Triggered]:
    """Give those that a spell gains by being cast this way, such as evoke's."""
    gained = (ability for change in offer.gives if isinstance(change, ir.Gains) for ability in change.abilities)
    return [ability for ability in gained if isinstance(ability, ir.Triggered)]


@ir.per_node
def _keeps_the_graveyard_from_filling(face: ir.Face) -> bool:
    """Say whether it exiles every card that would go there, so that none can be cast from there twice."""
    yours = ir.Filter(frozenset({"card"}), zone=None, owner=ir.YOU)
    diverted = (node.on for node in face.nodes if isinstance(node, ir.Divert) and node.to == "exile")
    return any(on.to == "graveyard" and not on.origin and on.what == yours for on in diverted)


@wires_ability(ir.Discount)
def discount(wiring: Wiring, scope: Scope, ability: ir.Discount) -> None:
    if "you" in whom(ability.on.who) and ability.of_keyword != "harmonize":
        wiring.riders.append(partial(_refund, wiring, scope, ability))


def _refund(wiring: Wiring, scope: Scope, ability: ir.Discount) -> None:
    """A discount gives mana back after each payment that it applies to."""
    found = seen(wiring, scope, ability.on.what)
    if ability.on.kind == "cast" and ability.keyword:
        owners = helpers_by_body(found)
        payments = [(main, body) for main, body, name in wiring.extra_costs if name == ability.keyword]
    elif ability.on.kind == "cast":
        owners, payments = helpers_by_body(wiring.spells(scope, found, ability.on.what)), wiring.casts
        payments = payments + [(main, body) for main, body, _ in wiring.extra_costs if _has_some_left(ability, body)]
    else:
        owners = helpers_by_body(found)
        payments = [(main, body) for main, body, a in wiring.activations if ability.keyword in ("", a.keyword)]
    for main, body in payments:
        if body not in owners or not (saving := saving_on(ability, main.pays)):
            continue
        for helpers in owners[body]:
            after = wiring.after(main, scope._replace(cards=scope.cards | helpers, texts=scope.texts | helpers))
            after.makes = saving
            if generic := saving.count("C"):  # several discounts share what there is to take off
                main.gives["generic", main], after.needs["generic", main] = main.pays.count("*"), generic
            if ability.floor:  # a second such discount would find little left
                main.gives["above the floor", main] = after.needs["above the floor", main] = 1


def _has_some_left(ability: ir.Discount, spell: Body) -> bool:
    """What a spell's own cost leaves of a discount comes off an additional cost (CR 601.2f)."""
    own = pips(spell.face.cost or ())
    return not isinstance(ability.amount, int) or saving_on(ability, own) != saving_on(ability, own + "*")


def saving_on(ability: ir.Discount, cost: str) -> str:
    if is_negative(ability.amount):
        return ""
    if not all(symbol.isdigit() for symbol in ability.symbols):
        colored = "".join((Counter(pips(ability.symbols)) & Counter(cost)).elements())
        return colored + "C" * (
            0 if ability.only_colored else min(cost.count("*"), len(ability.symbols) - len(colored))
        )
    amount = ability.amount if isinstance(ability.amount, int) else MANY
    return "C" * max(0, min(amount * len(pips(ability.symbols)), cost.count("*"), len(cost) - ability.floor))


@suggests_props(ir.MayPlay)
def props_to_play(kinds: PropKinds, node: ir.MayPlay) -> Iterator[Prop]:
    if not isinstance(node.what, ir.Filter):
        return
    if node.lands:
        yield from kinds.lands(1, Use.FODDER)
    elif node.cost == () and node.origins in ((), ("hand",)) and _returns_others(kinds):
        found = fitting(node.what)
        if found:  # two can return one another, and they cost something, or the text that makes them free would be idle
            yield Prop(plain(found, cost=("1",)), 2, "hand")


def _returns_others(kinds: PropKinds) -> bool:
    returned = (node.what for node in kinds.nodes if isinstance(node, ir.Move) and node.to == "hand")
    triggers = (node for node in kinds.nodes if isinstance(node, ir.On) and node.what is not ir.SELF)
    return any(what is not ir.SELF for what in returned) and any(on.to == "battlefield" for on in triggers)
