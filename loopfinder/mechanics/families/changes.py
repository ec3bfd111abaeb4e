"""These rows are for changes to types, abilities and size."""

from __future__ import annotations

from collections.abc import Iterator

from loopfinder.game.table import LARGEST, TAP_FOR_ANY, plain
from loopfinder.mechanics.bodies import MANY, Option
from loopfinder.mechanics.descriptions import retypes
from loopfinder.mechanics.families.activated import activated, takes_its_source
from loopfinder.mechanics.families.counters import shrinks_itself
from loopfinder.mechanics.families.keywords import WIRED
from loopfinder.mechanics.families.triggers import triggered
from loopfinder.mechanics.hosts import comes_off, wire_ability
from loopfinder.mechanics.prop_kinds import PropKinds, gives_mana_to
from loopfinder.mechanics.props import Prop, Use, fitting
from loopfinder.mechanics.registry import Size, row_of, sized, suggests_props, unwired, wires_ability, wires_change
from loopfinder.mechanics.transition import Transition
from loopfinder.mechanics.wiring import Grant, Scope, Wiring
from loopfinder.oracle import ir
from loopfinder.oracle.vocabulary import BASIC_LAND_TYPES

_ITS_COUNTERS = ir.Counters(None, ir.HOST)

unwired(ir.Loses, because="It only stops things from happening, which a search finds out.")
unwired(ir.While, because="A pass does not renew it. `Bodies` takes a change of type to be simply there.")
unwired("maximum hand size", "larger hand", because="The graph counts cards in hand, whichever they are.")
unwired("may stay tapped", "most untaps", "takes over searches", because="It only stops things from happening.")
unwired("equip at instant speed", because="The graph takes an ability to be activated whenever it has to be.")
unwired(ir.BaseSize, because="An amount that depends on a size is taken to be large.")


@wires_ability(ir.Modify)
def modify(wiring: Wiring, scope: Scope, ability: ir.Modify, given_by: Transition | None = None) -> None:
    if given_by and scope.source.cards & wiring.bodies.animators and retypes(ability):
        given_by.give(("animated", scope.source.cards), count=MANY if isinstance(ability.what, ir.Filter) else 1)
    for change in ability.changes:
        if wire_change := row_of(change).wire:
            wire_change(Grant(wiring, scope, ability.what, given_by), change)


@wires_change(ir.Pump)
def pump(grant: Grant, change: ir.Pump) -> None:
    stays = grant.whom is ir.HOST or (isinstance(grant.whom, ir.Filter) and not grant.given_by)
    if stays and isinstance(change.toughness, int) and change.toughness < 0:
        for theirs in grant.each(change):
            body = theirs.source
            for event in ("enters", "face up"):
                (shrunk := grant.wiring.add(theirs, sees=(event, body))).give(("hurt", body), count=-change.toughness)
                if grant.whom is ir.HOST:
                    comes_off(shrunk, grant.scope.source)
    elif stays and change.toughness == _ITS_COUNTERS and grant.wiring.bodies.mention(shrinks_itself):
        for theirs in grant.each(change):  # each counter makes up for itself
            grant.wiring.add(theirs).give(("without", theirs.source, "-1/-1"))
    elif stays and isinstance(change.toughness, ir.Count) and grant.wiring.bodies.mention(shrinks_itself):
        for theirs in grant.each(change):  # each thing that is counted makes up for a counter
            for one in grant.wiring.options(theirs, change.toughness.of) if _shrinks(theirs.source.face) else ():
                grant.wiring.add(theirs, one, ("enters", one.body)).give(("without", theirs.source, "-1/-1"))


def _shrinks(face: ir.Face) -> bool:
    return any(map(shrinks_itself, face.nodes))


def shrinking(change: ir.Change) -> int:
    """Give the most toughness that it could take away."""
    if not isinstance(change, ir.Pump):
        return 0
    if isinstance(change.toughness, int):
        return max(0, -change.toughness)
    negative = any(
        isinstance(node, ir.Arithmetic) and (node.op == "-" or -1 in (node.left, node.right)) for node in change.nodes
    )
    return MANY if negative else 0


@sized(ir.Pump, ir.BaseSize)
def power_given(change: ir.Change) -> Iterator[Size]:
    if isinstance(change, ir.Pump | ir.BaseSize) and change.power:
        yield Size("power", change.power)


@wires_change(ir.Becomes)
def becomes(grant: Grant, change: ir.Becomes) -> None:
    """What a body fits with its new types is for `Bodies` to say. These are the types that do something."""
    if not (change.gain & BASIC_LAND_TYPES or "legendary" in change.gain or "creature" in change.lose):
        return
    for theirs in grant.each(change):
        body = theirs.source
        if change.gain & BASIC_LAND_TYPES:
            activated(grant.wiring, theirs, TAP_FOR_ANY)
        if "legendary" in change.gain:
            (crowned := grant.wiring.add(theirs, sees=("enters", body))).give(("legendary", body))
            crowned.needs |= {("mark", body, one.name): 1 for one in grant.whom.nodes if isinstance(one, ir.Marks)}
        if "creature" in change.lose:
            grant.wiring.add(theirs).give(("without", body, "-1/-1"))


@wires_change(ir.Gains)
def gains(grant: Grant, change: ir.Gains) -> None:
    if not (abilities := _abilities_that_matter(change)):
        return
    for theirs in grant.each(change):
        lent = _is_lent(grant, theirs, change)
        for ability in abilities:
            _granted(grant, theirs, ability, lent)
    if ir.Keyword("haste") in change.abilities:
        for theirs in grant.each(change, copies=True):
            _haste(grant, theirs)


@ir.per_node
def _abilities_that_matter(change: ir.Gains) -> list[ir.Ability]:
    return [one for one in change.abilities if not isinstance(one, ir.Keyword) or one.name in (*WIRED, "haste")]


def _haste(grant: Grant, scope: Scope) -> None:
    """It lets a new creature pay {T}, and attack."""
    wiring, given_by, body = grant.wiring, grant.given_by, scope.source
    uses = [("fresh", "untapped")]
    if wiring.bodies.mention(_adds_a_combat):
        uses.append(("enters", "hasty"))
    for new, ready in uses:
        hasty = wiring.add(scope, sees=("hastens", given_by) if given_by else (new, body))
        hasty.give((ready, body))
        if given_by:  # only for what is there at the time
            given_by.gives["hastens", given_by] = 1
            if new == "fresh":
                hasty.need((new, body))
        if grant.whom is ir.HOST:
            comes_off(hasty, grant.scope.source)


def _adds_a_combat(node: ir.Node) -> bool:
    return isinstance(node, ir.ExtraCombat)


def _granted(grant: Grant, scope: Scope, ability: ir.Ability, lent: bool) -> None:
    wiring, given_by = grant.wiring, grant.given_by
    match ability:
        case ir.Keyword("haste"):
            _haste(grant, scope)
        case ir.Triggered() if any(on.origin and on.what is ir.SELF for on in ability.on):
            triggered(wiring, scope, ability, given_by)  # a gift does not outlive the object that has it
        case ir.Activated() if lent:
            activated(wiring, scope, ability, lent=True)
        case _ if not isinstance(ability, ir.Modify):
            wire_ability(wiring, scope, ability)


@wires_change(ir.Borrows)
def borrows(grant: Grant, change: ir.Borrows) -> None:
    for theirs in grant.each(change):
        lent = _is_lent(grant, theirs, change)
        for lender, helpers in grant.wiring.options(theirs, change.of):
            if not lender.cards or lender is theirs.source:
                continue
            exiled = lender.cards if getattr(change.of, "zone", "exile") == "exile" else 0
            its = theirs.given(Option(lender, helpers | lender.cards))._replace(exiled=exiled)
            for ability in _lendable(lender.face):
                if ability.loyalty is not None or not change.only_loyalty:
                    activated(grant.wiring, its, ability, lent, once=bool(change.limit))


@ir.per_node
def _lendable(face: ir.Face) -> list[ir.Activated]:
    """Borrowing the power to borrow would never end."""
    abilities = (ability for ability in face.abilities if isinstance(ability, ir.Activated))
    return [ability for ability in abilities if not any(isinstance(node, ir.Borrows) for node in ability.nodes)]


def _is_lent(grant: Grant, scope: Scope, change: ir.Change) -> bool:
    """Say whether a new object would lack what is given, and add the way to give it again if there is one."""
    if grant.given_by:
        return True
    if not _could_be_used_up(change):
        return False
    body, giver = scope.source, grant.scope.source
    counted = [node.kind for node in grant.whom.nodes if isinstance(node, ir.Counters) and node.on is ir.CANDIDATE]
    if grant.whom is ir.HOST and "aura" in giver.words:
        anew = grant.wiring.add(scope, sees=("enters", giver))
    elif grant.whom is ir.HOST:
        (anew := grant.wiring.add(scope)).need(("attach", giver))
    elif counted:
        anew = grant.wiring.add(scope, sees=("counters", body, counted[0] or "+1/+1"))
    else:
        return False
    anew.give(("kept", body))
    return True


@ir.per_node
def _could_be_used_up(change: ir.Change) -> bool:
    """Say whether it could give an ability that taps its object, or that is paid for with it."""
    abilities = [node for node in change.nodes if isinstance(node, ir.Activated)]
    return isinstance(change, ir.Borrows) or any(one.symbol == "T" or takes_its_source(one) for one in abilities)


@suggests_props(ir.Modify)
def props_to_endow(kinds: PropKinds, node: ir.Modify) -> Iterator[Prop]:
    """Give creatures that would be given persist, or mana that an extra combat may renew."""
    found = fitting(node.what) if isinstance(node.what, ir.Filter) else None
    if not found or "creature" not in found:
        return
    if kinds.watched.takes_time and gives_mana_to(node, found):
        yield Prop(plain(found), LARGEST, use=Use.BOOST)
    if any(add.kind == "-1/-1" for part in node.nodes if isinstance(part, ir.Move) for add in part.counters):
        yield Prop(plain(found, 2))  # so that it outlives the counter
