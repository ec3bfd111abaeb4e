"""These rows are for triggered abilities, and for making them trigger again."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from loopfinder.game.table import plain
from loopfinder.mechanics.bodies import Body, Cards, Option
from loopfinder.mechanics.effects import resolve
from loopfinder.mechanics.events import CROWD, attackers_counted, causes, counts_attackers
from loopfinder.mechanics.hosts import comes_off
from loopfinder.mechanics.limits import limits_of, state_asked
from loopfinder.mechanics.prop_kinds import PropKinds
from loopfinder.mechanics.props import Prop, Use, fitting
from loopfinder.mechanics.registry import suggests_props, unwatched, wires_ability
from loopfinder.mechanics.transition import Transition, is_port
from loopfinder.mechanics.wiring import Scope, Wiring, helpers_by_body
from loopfinder.oracle import ir

unwatched("state", because="The graph counts what happens, and knows no state that could become true.")


@wires_ability(ir.Triggered)
def triggered(wiring: Wiring, scope: Scope, ability: ir.Triggered, made_by: Transition | None = None) -> None:
    """One that is `made_by` a transition triggers once for each firing of that."""
    if ability.of_keyword in ("miracle", "suspend"):  # each casts its card once in a turn, or in several
        return
    if ability.effects and isinstance(ability.effects[0], ir.Opaque):
        return
    if ability.zone == "command" and _also_works_in_play(ability, scope.source.face):
        return
    port, delayed = wiring.port(), wiring.port()
    if made_by:
        made_by.give(delayed)
    found = [(on, *cause) for on in ability.on for cause in causes(wiring, scope, on)]
    if ability.chapter:  # a Saga's later chapters wait for later turns
        found = [(ability.on[0], ("enters", scope.source) if ability.chapter == 1 else "turn", None)]
    dead = ability.zone == "graveyard" or any(on.to == "graveyard" or on.kind == "sacrifice" for on in ability.on)
    zone = "graveyard" if dead else "battlefield"
    inner = scope._replace(zone=zone, event=ability.on[0].kind, cost=(), kin=(scope.kin, ability.key))
    mains: dict[Body | None, Transition] = {}
    for on, event, one in found:
        that = one.body if one and _binds(ability) else None
        if that not in mains:
            its = inner._replace(that=that, cards=scope.cards | that.cards) if that else inner
            mains[that] = main = wiring.add(its)
            main.need((port, that))
            main.needs |= {delayed: 1} if made_by else limits_of(ability, scope.source, that)
            if any(each.what is ir.HOST and each.origin for each in ability.on):
                comes_off(main, scope.source)
            resolve(wiring, main, its, ability.effects)
            if (attacker := _attacker(scope, on)) and not main.needs.keys().isdisjoint(
                (("on", attacker), ("use", attacker))
            ):
                main.need(("hasty", attacker))  # it takes a new object each time (CR 302.6)
        trigger = wiring.add(scope, one, event)
        trigger.whole = False
        if one:
            trigger.needs |= state_asked(on, one.body)
            if wants_casts_in_their_turn(ability) and one.body.words.isdisjoint(("instant", "flash")):
                trigger.need(("flashed in", one.body))
        trigger.give((port, that), count=CROWD if event == "combat" and counts_attackers(ability) else 1)
        wiring.triggers.append((trigger, scope.source, mains[that]))


def wants_casts_in_their_turn(node: ir.Node) -> bool:
    in_their_turn = isinstance(node, ir.Triggered) and node.provided == ir.During(ir.OPPONENTS)
    return in_their_turn and any(isinstance(on, ir.On) and on.kind == "cast" for on in node.children())


def _attacker(scope: Scope, on: ir.On) -> Body | None:
    """Give the one creature that has to attack for this event, if there is one."""
    who = on.what if on.kind == "attack" else on.source if "combat" in on.detail else None
    return scope.source if who is ir.SELF else scope.host if who is ir.HOST else None


@ir.per_node
def _binds(ability: ir.Triggered) -> bool:
    """What it does depends on the object of its event."""
    parts = (*ability.effects, *filter(None, [ability.condition]))
    return any(node is ir.THAT or node is ir.THAT_SOURCE for part in parts for node in part.nodes)


def _also_works_in_play(ability: ir.Triggered, face: ir.Face) -> bool:
    return any(isinstance(a, ir.Triggered) and a.on == ability.on and a.zone == "battlefield" for a in face.abilities)


@wires_ability(ir.Retrigger)
def retrigger(wiring: Wiring, scope: Scope, ability: ir.Retrigger) -> None:
    if not ability.never:
        wiring.riders.append(partial(_double_triggers, wiring, scope, ability))


def _double_triggers(wiring: Wiring, scope: Scope, ability: ir.Retrigger) -> None:
    events = {event for on in ability.cause for event, _ in causes(wiring, scope, on)}
    owners = helpers_by_body(wiring.options(scope, ability.of))
    for trigger, body, main in wiring.triggers:
        if not events or trigger.sees in events:
            for helpers in owners.get(body, ()):
                trigger_again(wiring, scope, trigger, helpers)
                if ("was cast", body) in main.needs:  # one cast is enough for both
                    wiring.add(scope, Option(body, helpers | body.cards), ("cast", body)).give(("was cast", body))


def trigger_again(wiring: Wiring, scope: Scope, trigger: Transition, helpers: Cards) -> Transition:
    """Add a second triggering, which comes as well as the first and never in its place."""
    more = scope.texts | helpers
    again = replace(trigger, cards=trigger.cards | scope.cards | more, texts=trigger.texts | more)
    trigger.gives["paid", trigger] = 1
    again.sees, again.gives = ("paid", trigger), {r: 1 for r in trigger.gives if is_port(r)}
    return wiring.keep(again)


@suggests_props(ir.Triggered)
def props_to_attack(kinds: PropKinds, node: ir.Triggered) -> Iterator[Prop]:
    pays = any(isinstance(part, ir.AddMana) for part in node.nodes)
    for kind in attackers_counted(node) if kinds.watched.takes_time else ():
        if (pays or counts_attackers(node)) and (found := fitting(kind)):
            yield Prop(plain(found), CROWD, use=Use.BOOST)


@suggests_props(ir.On)
def props_to_set_off(kinds: PropKinds, on: ir.On) -> Iterator[Prop]:
    if on.kind == "cast" and on.what is not ir.SELF:
        yield from kinds.spell(on.what if isinstance(on.what, ir.Filter) else ir.Filter())
    elif on.kind == "counters" and isinstance(on.what, ir.Filter) and on.what.controller is ir.OPPONENTS:
        yield from kinds.things(on.what, 1, Use.FODDER)
    elif on.kind == "move" and on.what and (on.origin, on.to) == ("battlefield", "graveyard"):
        yield from _first_death(kinds, on.what)


def _first_death(kinds: PropKinds, what: ir.Subject) -> Iterator[Prop]:
    """Stand in for the first artifact creature token, if it takes both types to be sacrificed and seen."""
    both = frozenset({"artifact", "creature"})
    seen = next((node.words for node in what.nodes if isinstance(node, ir.Filter)), None)
    if seen and any(isinstance(node, ir.Face) and node.cost is None and both <= node.words for node in kinds.nodes):
        for node in kinds.nodes:
            match node:
                case ir.Sacrifice(ir.Choose(ir.Filter(words=taken))) if taken < both == taken | seen:
                    yield Prop(plain(both))
