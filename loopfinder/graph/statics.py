"""Doublers, clones and other static abilities, as transitions that add to what happens anyway."""

from __future__ import annotations

from dataclasses import replace

from loopfinder.graph.effects import wire
from loopfinder.graph.events import seen
from loopfinder.graph.resources import OPPOSITE, enter, most, move, whom
from loopfinder.graph.wiring import Scope, Wiring
from loopfinder.oracle import ir


def wire_static(wiring: Wiring, scope: Scope, static: ir.Static) -> None:
    match static:
        case ir.Scale(on=ir.On(kind="create")) | ir.MoreTokens():
            for body, cards in seen(wiring, scope, static.on.what):
                more = wiring.add(scope, cards, ("create", body))
                more.yields = "gain"
                for token in (
                    [wiring.bodies.tokens[f.key] for f in static.tokens]
                    if isinstance(static, ir.MoreTokens)
                    else [body]
                ):
                    enter(more, token)
                    if token.cards:
                        more.gives["copy on", token] = more.gives.pop(("on", token))
        case ir.Scale(on=ir.On(kind="mana")):
            for body, cards in seen(wiring, scope, static.on.what):
                adds = [node for node in body.face.nodes if isinstance(node, ir.AddMana)]
                made = max((len(add.mana) * most(add.times) for add in adds), default=1)
                wiring.add(scope, cards, ("mana", body)).makes = "*" * made * (static.times - 1)
        case ir.Scale(on=ir.On(kind="counters")) | ir.Forbid(on=ir.On(kind="counters")):
            fewer = isinstance(static, ir.Forbid) or (isinstance(static.plus, int) and static.plus < 0)
            for body, cards in seen(wiring, scope, static.on.what) if "you" in whom(static.on.who) else ():
                for kind in static.on.detail or ("+1/+1", "-1/-1"):
                    change = wiring.add(scope, cards, None if fewer else ("counters", body, kind))
                    change.give(
                        *(
                            [("without", body, kind)]
                            if fewer
                            else [
                                ("counter", body, kind),
                                ("counter", body, None),
                                ("without", body, OPPOSITE.get(kind)),
                            ]
                        )
                    )
        case ir.Scale(on=ir.On(kind="copy")):
            for body, cards in seen(wiring, scope, static.on.what):
                wiring.add(scope, cards, ("copy", body)).give(("resolves", body))
        case ir.Enters(what=ir.Filter() as what):
            for body, cards in wiring.options(scope, what):
                more = wiring.add(scope, cards, ("enters", body))
                wire(wiring, more, replace(scope, source=body), static.counters)
                more.give(*([("untapped", body)] if static.tapped is False else []))
        case ir.Rule(name="activate as though hasty"):
            for body, cards in wiring.options(scope, static.what):
                wiring.add(scope, cards, ("fresh", body)).give(("untapped", body))
        case ir.Rule(name="mana as any color"):
            filtering = wiring.add(scope)
            filtering.pays = filtering.makes = "*"
        case ir.EntersAsCopy():
            _clone(wiring, scope, static)
        case ir.Divert(to="library" | "hand"):
            for body, cards in seen(wiring, scope, static.on.what):
                wiring.add(scope, cards, ("reaches", "graveyard", body)).give((static.to, body))


def _clone(wiring: Wiring, scope: Scope, clone: ir.EntersAsCopy) -> None:
    me = scope.source
    for body, cards in wiring.options(scope, clone.of):
        if body.cards and body is not me:
            copy = wiring.add(scope, cards, ("enters", me))
            enter(copy, body)
            del copy.gives["on", body]
            if "legendary" in body.words:
                move(copy, me, None, "graveyard")
                copy.give(("dies", body), ("dies", me))
