"""Wires a list of effects: its modes, options and conditions here, and each instruction by its row."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TypeGuard

from loopfinder.game.opponents_choices import only_adds
from loopfinder.mechanics.amounts import by_the_unit
from loopfinder.mechanics.bodies import MANY, Body
from loopfinder.mechanics.descriptions import in_any_zone
from loopfinder.mechanics.hints import is_payment
from loopfinder.mechanics.registry import row_of
from loopfinder.mechanics.resources import OPPONENTS, whom
from loopfinder.mechanics.transition import Transition
from loopfinder.mechanics.wiring import Scope, Site, Wiring
from loopfinder.oracle import ir

_UNDECIDED = (ir.Flip, ir.Roll, ir.Clash, ir.Vote, ir.Separate)


def resolve(wiring: Wiring, main: Transition, scope: Scope, effects: ir.Effects) -> None:
    """Wire all that a spell or ability does: its effects, its targeting, and what it leaves behind."""
    wire(wiring, main, scope, effects)
    for effect in flat(effects):
        for target in _targets(effect):
            if "opponent" in whom(target):  # CR 700.13
                main.gives["action", "crime"] = 1
            if wiring.bodies.minds_targets:
                for part, body, _ in wiring.each(main, scope, target):
                    part.give(("target", body))
                    if not scope.source.is_permanent:
                        part.give(("spell targets", body))
        if leaves := row_of(effect).leaves:
            leaves(Site(wiring, main, scope), effect)


@ir.per_node
def _targets(effect: ir.Effect) -> list[ir.Target]:
    """Give its own targets, and not those of an ability that it sets up."""
    parts: list[ir.Node] = [effect, effect.static] if isinstance(effect, ir.Lasting) else [effect]
    return [node for part in parts for node in part.children() if isinstance(node, ir.Target)]


def _provable(effects: Sequence[ir.Effect]) -> Sequence[ir.Effect]:
    """No line is proven that plays a coin, a die, or a vote that could do harm. The effects beside one feed no loop."""
    return () if any(isinstance(effect, _UNDECIDED) for effect in effects) and not only_adds(effects) else effects


def flat(effects: Sequence[ir.Effect]) -> Iterator[ir.Effect]:
    """Every effect that could happen, whatever is chosen or true."""
    for effect in _provable(effects):
        match effect:
            case ir.Modal(at_random=True) | ir.Modal(chooser=ir.OPPONENTS) | ir.May(who=ir.OPPONENTS):
                continue
            case ir.May() | ir.Repeat() | ir.Process() | ir.Together():
                yield from flat(effect.effects)
            case ir.ForEach():
                for part in flat(effect.effects):
                    yield _for_each(part, effect.of)
            case ir.If(ir.Compare(ir.X, ">=", int(x))) if x >= MANY:
                yield from flat(effect.otherwise)
            case ir.If():
                # A copy is not cast, so it does not go on copying itself as its original did.
                once = any(isinstance(node, ir.Marks) for node in effect.condition.nodes)
                parts = flat((*effect.then, *effect.otherwise))
                yield from (part for part in parts if not (once and isinstance(part, ir.Copy) and part.what is ir.SELF))
            case ir.Modal():
                yield from flat([part for mode in effect.modes for part in mode.effects])
            case ir.Later(trigger=ir.Triggered(on=())):
                yield from flat(effect.trigger.effects)
            case _:
                yield effect


def _for_each(effect: ir.Effect, members: ir.Subject) -> ir.Effect:
    if isinstance(effect, ir.Sacrifice) and whom(members) == ["opponent"]:
        return ir.Sacrifice(ir.Choose(ir.Filter(controller=ir.OPPONENTS), chooser=ir.OPPONENTS))
    if isinstance(effect, ir.Create):
        count = OPPONENTS if whom(members) == ["opponent"] and effect.count == 1 else MANY
        return replace(effect, token=members) if effect.token is ir.EACH else replace(effect, count=count)
    return effect


def wire(wiring: Wiring, main: Transition, scope: Scope, effects: Sequence[ir.Effect], cost: bool = False) -> None:
    """A mode, or something that may be paid for, is a transition of its own."""
    rest: list[ir.Effect] = []
    paid: Transition | None = None
    bought = scope
    for effect in _with_unless_as_modes(_provable(effects)):
        if alternatives := _alternatives(effect):
            port = wiring.port()
            main.give(("pays for", port) if cost else port)
            if cost:
                main.need(port)
            for some in alternatives:
                part = wiring.add(scope, sees=("use", scope.source) if getattr(effect, "fresh", "") else None)
                (part.give if cost else part.need)(port)
                part.serves = ("pays for", port) if cost else None
                if isinstance(effect, ir.If) and some is effect.then and (origin := _cast_from(effect.condition)):
                    part.need(("cast from", scope.source, origin))
                wire(wiring, part, scope, some, cost)
        elif _offers_a_payment(effect):
            main.give(port := wiring.port())
            (paid := wiring.add(scope)).need(port)
            paid.pick = (effect.key, scope.source)
            bought = scope._replace(cost=effect.effects) if scope.event else scope
            _wire(wiring, paid, scope, effect.effects, cost=True)
        elif paid and isinstance(effect, ir.If) and effect.condition == ir.Did():
            wire(wiring, paid, bought, effect.then)
        elif paid and isinstance(effect, ir.Later) and not effect.trigger.on:
            wire(wiring, paid, bought, effect.trigger.effects)
        elif isinstance(effect, ir.If) and _is_once_a_turn(effect):
            main.give(port := wiring.port())
            (nth := wiring.beside(main, ("use", scope.source))).need(port)
            nth.whole = True  # nothing else needs what it gives, so chains have to start from it
            wire(wiring, nth, scope, effect.then)
        elif isinstance(effect, ir.If) and any(map(_offers_a_payment, effect.then)):
            wire(wiring, main, scope, (*effect.then, *effect.otherwise), cost)
        elif not _if_it_fits(wiring, main, scope, effect, rest):
            rest.append(effect)
    _wire(wiring, main, scope, rest, cost)


def _offers_a_payment(effect: ir.Effect) -> TypeGuard[ir.May]:
    return isinstance(effect, ir.May) and is_payment(effect.first)


def _cast_from(condition: ir.Condition) -> str:
    match condition:
        case ir.Compare(ir.Marks("cast from graveyard" | "cast from exile" as mark, ir.SELF), ">=", 1):
            return mark.split()[-1]
    return ""


def _is_once_a_turn(effect: ir.If) -> bool:
    match effect:
        case ir.If(ir.Compare(ir.RESOLVED, "=="), otherwise=()):
            return True
    return False


def _if_it_fits(wiring: Wiring, main: Transition, scope: Scope, effect: ir.Effect, before: list[ir.Effect]) -> bool:
    """Deal with what happens only if the event's object, a target or the bottom card is of some kind."""
    match effect:
        case ir.If(ir.Is(subject, ir.Filter() as kind), then, ()):
            if subject is ir.IT and before:
                subject = next((part for part in before[-1].children() if isinstance(part, ir.Subject)), subject)
        case _:
            return False
    match subject:
        case ir.THAT if scope.that:
            return not _could_be(wiring, scope.that, kind)
        case ir.Top(bottom=True):
            before += [ir.Select(ir.Choose(replace(kind, zone="library", among=subject))), *then]
            return True
        case ir.Target() if not any(node is ir.IT or node == subject for part in then for node in part.nodes):
            port = wiring.port()
            for part, body, _ in wiring.each(main, scope, subject):
                if _could_be(wiring, body, kind):
                    part.give(port)
            (rider := wiring.beside(main)).need(port)
            wire(wiring, rider, scope, then)
            return True
    return False


def _could_be(wiring: Wiring, body: Body, kind: ir.Filter) -> bool:
    return any(one.body is body for one in wiring.bodies.fitting(in_any_zone(kind)))


def _with_unless_as_modes(effects: Sequence[ir.Effect]) -> Sequence[ir.Effect]:
    match effects:
        case [ir.May(who=ir.YOU) as option, ir.If(ir.Not(ir.Did()), otherwise=()) as penalty]:
            return [ir.Modal((ir.Mode((option,)), ir.Mode(penalty.then)))]
        case [payment, ir.If(ir.Not(ir.Did()), otherwise=()) as penalty] if is_payment(payment):
            return [ir.Modal((ir.Mode((payment,)), ir.Mode(penalty.then)))]
    return effects


def _idle(modal: ir.Modal) -> bool:
    """Say whether its modes only give protection, and so need no transitions of their own."""
    return all(any(isinstance(node, ir.Protection) for node in mode.nodes) for mode in modal.modes)


def _alternatives(effect: ir.Effect) -> list[ir.Effects]:
    match effect:
        case ir.Modal(most=1, at_random=False, rather=None) if effect.chooser is not ir.OPPONENTS and not _idle(effect):
            return [mode.effects for mode in effect.modes]
        case ir.May(effects=(ir.Modal() as modal,)):
            return _alternatives(modal)
        case ir.If(then=(_, *_), otherwise=(_, *_)) if not any(node in (ir.IT, ir.Did()) for node in effect.nodes):
            return [effect.then, effect.otherwise]
    return []


def _wire(wiring: Wiring, main: Transition, scope: Scope, effects: Sequence[ir.Effect], cost: bool) -> None:
    parts = list(flat(effects))
    it: ir.Subject | None = None
    for at, effect in enumerate(parts):
        if getattr(effect, "what", None) is ir.IT and it:
            effect = replace(effect, what=it)  # type: ignore[call-arg]
        if isinstance(effect, ir.Lasting) and isinstance(effect.static, ir.Modify):
            it = effect.static.what if isinstance(effect.static.what, ir.Filter) else it
        if isinstance(effect, ir.Select):
            it = effect.what
        row = row_of(effect)
        if not row.wire:
            continue
        doer = main
        if row.by_the_unit and not cost:
            doer, effect = by_the_unit(wiring, main, scope, effect)
        row.wire(Site(wiring, doer, scope, cost, parts[:at], parts[at + 1 :]), effect)
        main.yields = "harm" if doer.yields == "harm" else main.yields or doer.yields
