"""Doublers, clones and other static abilities, as transitions that add to what happens anyway."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from loopfinder.mechanics.bodies import Body, Cards, Option
from loopfinder.mechanics.events import seen
from loopfinder.mechanics.resources import (
    OPPOSITE,
    UNWANTED,
    enter,
    enter_as_token,
    lifts_the_legend_rule,
    most,
    move,
    whom,
)
from loopfinder.mechanics.structure import wire
from loopfinder.mechanics.transition import Transition
from loopfinder.mechanics.wiring import Scope, Wiring
from loopfinder.oracle import ir

_LIFE_FOR_MANA = 2


def wire_static(wiring: Wiring, scope: Scope, static: ir.Static) -> None:
    match static:
        case ir.Scale(on=ir.On(kind="create")) | ir.MoreTokens():
            _more_tokens(wiring, scope, static)
        case ir.Scale(on=ir.On(kind="mana")):
            for one in seen(wiring, scope, static.on.what):
                adds = [node for node in one.body.face.nodes if isinstance(node, ir.AddMana)]
                made = max((len(add.mana) * most(add.times) for add in adds), default=1)
                wiring.add(scope, one, ("mana", one.body)).makes = "*" * made * (static.times - 1)
        case ir.Scale(on=ir.On(kind="counters")) | ir.Forbid(on=ir.On(kind="counters")):
            _other_counters(wiring, scope, static)
        case ir.Scale(on=ir.On(kind="copy")):
            for one in seen(wiring, scope, static.on.what):
                wiring.add(scope, one, ("copy", one.body)).give(("resolves", one.body))
        case ir.Enters(what=ir.Filter() as what):
            for one in wiring.options(scope, what):
                more = wiring.add(scope, one, ("enters", one.body))
                wire(wiring, more, replace(scope, source=one.body), static.counters)
                more.give(*([("untapped", one.body), ("tappable", one.body)] if static.tapped is False else []))
        case ir.Rule(name="activate as though hasty"):
            for one in wiring.options(scope, static.what):
                wiring.add(scope, one, ("fresh", one.body)).give(("untapped", one.body))
        case ir.Rule(name="mana as any color"):
            filtering = wiring.add(scope)
            filtering.pays = filtering.makes = "*"
        case ir.Rule(name="life for mana"):
            paying = wiring.add(scope)
            paying.makes, paying.needs, paying.gives = (
                static.detail,
                {"life": _LIFE_FOR_MANA},
                {("lose life", "you"): 1},
            )
        case ir.EntersAsCopy():
            _clone(wiring, scope, static)
        case ir.Divert(to="library" | "hand"):
            for one in seen(wiring, scope, static.on.what):
                wiring.add(scope, one, ("reaches", "graveyard", one.body)).give((static.to, one.body))


def _replacing(wiring: Wiring, scope: Scope, one: Option, *event: object) -> Iterator[tuple[Transition, bool]]:
    """For the event itself, and then for what each other replacement effect has added to it."""
    yield wiring.add(scope, one, event), True
    for other in wiring.bodies.scalers.get(str(event[0]), ()):
        if other is not scope.source:
            yield wiring.add(scope, one, (*event, other)), False


def _more_tokens(wiring: Wiring, scope: Scope, static: ir.Scale | ir.MoreTokens) -> None:
    # A token is created as its recipe says, whatever it becomes on the battlefield.
    for one in (one for one in seen(wiring, scope, static.on.what) if not one.helpers):
        tokens: list[Body] = [one.body]
        if isinstance(static, ir.MoreTokens):
            tokens = [wiring.bodies.tokens[face.key] for face in static.tokens]
            tokens = [token for token in tokens if not (static.instead and token is one.body)]
        for more, first in _replacing(wiring, scope, one, "create", one.body):
            more.yields = "gain"
            for token in tokens:
                enter_as_token(more, token)
                more.give(*[("create", token, scope.source)] * first)


def _other_counters(wiring: Wiring, scope: Scope, static: ir.Scale | ir.Forbid) -> None:
    fewer = isinstance(static, ir.Forbid) or (isinstance(static.plus, int) and static.plus < 0)
    for one in seen(wiring, scope, static.on.what) if "you" in whom(static.on.who) else ():
        body = one.body
        for kind in static.on.detail or (UNWANTED if fewer else tuple(OPPOSITE)):
            if fewer:
                wiring.add(scope, one).give(("without", body, kind))
                continue
            for more, first in _replacing(wiring, scope, one, "counters", body, kind):
                more.give(("counter", body, kind), ("counter", body, None), ("without", body, OPPOSITE.get(kind)))
                more.give(*[("counters", body, kind, scope.source)] * first)


def _clone(wiring: Wiring, scope: Scope, clone: ir.EntersAsCopy) -> None:
    me = scope.source
    loses = {word for change in clone.changes if isinstance(change, ir.Becomes) for word in change.lose}
    for one in wiring.options(scope, clone.of):
        body = one.body
        if body.cards and not body.face.is_clone:
            for lifter, lost in _legend_rule(wiring, me, body, "legendary" in loses):
                copy = wiring.add(scope, Option(body, one.helpers | lifter))
                copy.need(("may copy", me))
                copy.pick = (clone.of.key, body)
                enter(copy, body)
                copy.gives["twin", body] = copy.gives.pop(("on", body))
                if lost:
                    move(copy, lost, "battlefield", "graveyard")
                    copy.gives["dies", body] = 1
            if "creature" in loses:
                harmless = wiring.add(scope, one)  # counters do no harm to what is not a creature
                harmless.whole, harmless.pick = False, (clone.of.key, body)
                harmless.give(("without", body, "-1/-1"))


def _legend_rule(wiring: Wiring, clone: Body, model: Body, nonlegendary: bool) -> list[tuple[Cards, Body | None]]:
    """The ways to go on from a second of the model: the card that lifts the rule, or the body that is lost to it."""
    if nonlegendary or "legendary" not in model.words or lifts_the_legend_rule(clone.face):
        return [(0, None)]
    lifters = (body.cards for body in wiring.bodies.all if lifts_the_legend_rule(body.face))
    return [(0, clone), (0, model), *((lifter, None) for lifter in lifters)]
