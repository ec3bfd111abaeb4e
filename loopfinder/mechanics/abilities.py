"""Turns a deck's cards into transitions: those of their abilities, and those that the rules give them."""

from __future__ import annotations

from collections.abc import Container, Iterator, Sequence
from dataclasses import replace

from loopfinder.game.table import TAP_FOR_ANY
from loopfinder.mechanics.bodies import Bodies, Body, Option, each_card
from loopfinder.mechanics.families.activated import activated
from loopfinder.mechanics.families.casting import cast
from loopfinder.mechanics.families.lands import play_land
from loopfinder.mechanics.hosts import wire_ability
from loopfinder.mechanics.resources import enter, move
from loopfinder.mechanics.stand_ins import StandIn, is_plain_mana, stand_ins
from loopfinder.mechanics.transition import Resource, Transition, kind_of
from loopfinder.mechanics.wiring import Room, Scope, Wiring
from loopfinder.oracle import ir
from loopfinder.oracle import vocabulary as words

UNBOUNDED = Room()


def transitions_of(
    cards: Sequence[ir.Card],
    commanders: Container[str] = (),
    any_props: bool = False,
    room: Room = UNBOUNDED,
    props: Sequence[StandIn] | None = None,
) -> list[Transition]:
    """The props are what the cards could be, unless they are given, or `any_props` allows all that a combo may."""
    given = stand_ins(cards) if props is None and not any_props else props
    return transitions_among(Bodies(cards, commanders, given), room)


def transitions_among(bodies: Bodies, room: Room) -> list[Transition]:
    wiring = Wiring(bodies, room)
    for body in wiring.bodies.all:
        scope = Scope(body, body.cards, body.cards, body.face.name)
        textless = scope._replace(texts=0)
        _by_the_rules(wiring, textless)
        for ability in body.face.abilities:
            wire_ability(wiring, textless if is_plain_mana(ability) else scope, ability)
    for transition, body, animator in wiring.animated:
        if ("leaves", body) in transition.gives:
            transition.needs |= {("animated", card): 1 for card in each_card(animator)}
        elif transition.sees == ("mana", body):
            transition.need(("kept", body))
    for rider in wiring.riders:
        rider()
    for transition in list(_for_token_copies(wiring.transitions)):
        wiring.keep(transition)
    for transition in wiring.transitions:
        transition.texts |= transition.cards & wiring.bodies.without_a_prop
    for_cards = {t for t, body in wiring.of_copies_only.items() if ("on", body) in t.needs}
    return [transition for transition in wiring.transitions if transition not in for_cards]


def _by_the_rules(wiring: Wiring, scope: Scope) -> None:
    """Add what any body can do without its text: be cast, resolve, untap and die."""
    body = scope.source
    if body.is_card and body.face.cost is not None:
        cast(wiring, scope, body, "hand", None)
        # The tax grows, so only a commander whose text grows with it can be cast for ever.
        if "commander" in body.words and any(map(_grows_with_its_casts, body.face.nodes)):
            cast(wiring, scope, body, "command", None).pays += "**"
        drawn = wiring.add(scope)
        drawn.needs, drawn.gives = {("top", body): 1, "card": 1}, {("hand", body): 1}
    if body.is_card:
        spare = wiring.add(scope)
        spare.needs, spare.gives = {("hand", body): 1}, {"card": 1}
        if any(map(_returns_itself_to_hand, body.face.abilities)):  # so it is the card to discard
            discarded = wiring.add(scope, sees="discard")
            discarded.needs, discarded.gives = {("hand", body): 1}, {("graveyard", body): 1, "card": 1}
    if body.is_permanent:
        enter(resolving := wiring.add(scope), body)
        resolving.need(("resolves", body))
        upkeep = wiring.add(scope, sees="turn")
        if not any(map(_stays_tapped, body.face.abilities)):
            upkeep.give(("untapped", body), ("tappable", body))
        upkeep.give(("kept", body), ("use", body), ("hasty", body))
        upkeep.give(("survives", body), count=max(1, body.face.toughness or 0))
    if body.is_card and "land" in body.words:
        play_land(wiring, scope, body, "hand")
    if body is wiring.bodies.land:
        wiring.add(scope, sees="turn").give("land play")
    if "creature" in body.words:
        move(death := wiring.add(scope), body, "battlefield", "graveyard")
        death.need(("hurt", body), max(1, body.face.toughness or 0))
    if (front := wiring.bodies.face_of(body, back=False)) is not body and body.face.cost is None and body.is_permanent:
        for zone in ("graveyard", "hand"):  # CR 712.8a: off the battlefield it has only its front face
            turning = wiring.add(scope)
            turning.needs, turning.gives = {(zone, body): 1}, {(zone, front): 1}
    if {"legendary", "creature"} <= body.face.words:  # CR 704.5j, beside a copy of itself
        wiring.add(scope, sees=("card enters", body)).give(("legendary", body))
        for copier in (one for one in wiring.bodies.copiers_of(body) if not one & wiring.bodies.unmaking_legends):
            move(lost := wiring.add(scope, Option(body, copier), ("enters", body)), body, "battlefield", "graveyard")
            lost.chosen = True
    if "legendary" in body.words and not body.is_card:  # beside the token that was made before it
        move(lost := wiring.add(scope, sees=("create", body)), body, "battlefield", "graveyard")
        lost.whole = False
    if body.cards and body.words & words.BASIC_LAND_TYPES:
        activated(wiring, scope, TAP_FOR_ANY)


def _returns_itself_to_hand(ability: ir.Ability) -> bool:
    buried = isinstance(ability, ir.Activated) and ability.zone == "graveyard"
    return buried and ir.Move(ir.SELF, "hand") in ability.nodes


def _stays_tapped(ability: ir.Ability) -> bool:
    match ability:
        case ir.Forbid(on=ir.On(kind="untap", what=ir.SELF), condition=None):
            return True
    return False


def _grows_with_its_casts(node: ir.Node) -> bool:
    match node:
        case ir.Stat("mana spent") | ir.COMMANDER_CASTS:
            return True
        case ir.Discount(ir.On(what=ir.SELF)):
            return any(isinstance(part, ir.Tally) for part in node.nodes)
    return False


def _for_token_copies(transitions: list[Transition]) -> Iterator[Transition]:
    """A token copy can leave the battlefield as its card does, but arrives nowhere."""
    copied = {r[1] for t in transitions for r in t.gives if isinstance(r, tuple) and r[0] == "copy on"}
    if not copied:
        return
    for transition in transitions:
        for need in transition.needs:
            if isinstance(need, tuple) and need[0] == "on" and (body := need[1]) in copied:
                needs = {("copy on", body) if r == ("on", body) else r: n for r, n in transition.needs.items()}
                gives = {r: n for r, n in transition.gives.items() if not _is_arrival(r, body)}
                sees = None if transition.serves else transition.sees  # there can be several
                yield replace(transition, needs=needs, sees=sees, gives=gives, leave=transition.leave & ~body.cards)


def _is_arrival(resource: Resource, body: Body) -> bool:
    if not isinstance(resource, tuple):
        return resource == "fuel"
    places = ("graveyard", "hand", "library", "top", "beneath", "bottom", "exile", "command", "linked")
    return resource[-1] is body and kind_of(resource) in (*places, "card dies", "card sacrifice")
