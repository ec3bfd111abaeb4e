"""These rows are for counters on permanents and on players."""

from __future__ import annotations

from collections.abc import Iterator

from loopfinder.mechanics.bodies import MANY
from loopfinder.mechanics.events import Cause, replacing, seen, yours
from loopfinder.mechanics.registry import Hint, Size, scales, sized, unwatched, watches, wires
from loopfinder.mechanics.resources import OPPOSITE, UNWANTED, least, most, put_counters, whom
from loopfinder.mechanics.wiring import Scope, Site, Wiring
from loopfinder.oracle import ir

_PERMANENT = ir.Filter()

unwatched("remove counters", because="Such triggers mostly wait for the last counter, which the graph cannot tell.")


@wires(ir.AddCounters, Hint.ELIMINATES | Hint.SAME_TARGET)
def add_counters(at: Site, effect: ir.AddCounters) -> None:
    if effect.on is ir.YOU:
        at.main.give(effect.kind, count=most(effect.count))
        at.main.give(("counters", "you", effect.kind))
        return
    at.main.give(*(("counters", who, effect.kind) for who in whom(effect.on)))
    if effect.kind == "-1/-1" and at.cost and "creature" in at.scope.source.words:
        body = at.scope.source
        at.main.need(("without", body, "-1/-1"))
        if (toughness := body.face.toughness or 0) > 1:  # entering gives one, and it bears as many as it takes to die
            at.wiring.beside(at.main, ("enters", body)).give(("without", body, "-1/-1"), count=toughness - 1)
    for part, body, _ in at.each(effect.on, twins=True):
        put_counters(part, body, effect.kind, most(effect.count))
        if effect.kind.startswith("-"):
            part.give(("hurt", body))
    at.gains()
    if effect.kind == "poison":
        at.harms()


@sized(ir.AddCounters)
def counters_added(effect: ir.AddCounters) -> Iterator[Size]:
    yield Size("poison" if effect.kind == "poison" else "counters", effect.count)


@wires(ir.RemoveCounters, Hint.PAYMENT)
def remove_counters(at: Site, effect: ir.RemoveCounters) -> None:
    if effect.on is ir.YOU:
        at.main.need(effect.kind, least(effect.count))
        if at.cost and effect.count is ir.X:
            at.wiring.x_is_paid_in[at.main] = effect.kind
        return
    for part, body, _ in at.each(effect.on):
        part.need(("counter", body, effect.kind), least(effect.count))
        part.give(*(("without", body, kind) for kind in UNWANTED if effect.kind in (kind, None)))
        if effect.kind is None:
            part.give(("bare", body))
        if effect.on is ir.SELF and effect.kind == "+1/+1" and body.face.toughness == 0:  # the last one kills it
            part.give(("hurt", body))


@wires(ir.MoveCounters)
def move_counters(at: Site, effect: ir.MoveCounters) -> None:
    if effect.kind:
        remove_counters(at, ir.RemoveCounters(effect.kind, 1, effect.off))
        add_counters(at, ir.AddCounters(effect.kind, effect.count or ir.X, effect.on))


@wires(ir.MatchCounters)
def match_counters(at: Site, effect: ir.MatchCounters) -> None:
    for part, body, _ in at.each(effect.on):
        for kind in dict.fromkeys(("+1/+1", *_kinds_spent(body.face))):
            put_counters(part, body, kind, MANY)
    at.gains()


@ir.per_node
def _kinds_spent(face: ir.Face) -> list[str]:
    """Give the kinds of counter that it removes from itself."""
    removals = (node for node in face.nodes if isinstance(node, ir.RemoveCounters) and node.on is ir.SELF)
    return list(dict.fromkeys(removal.kind for removal in removals if removal.kind))


@ir.per_node
def _kinds_watched(face: ir.Face) -> list[str]:
    """Give the kinds of counter that it triggers on getting."""
    patterns = (node for node in face.nodes if isinstance(node, ir.On) and node.kind == "counters")
    return [kind for on in patterns if on.what is ir.SELF for kind in on.detail]


def shrinks_itself(node: ir.Node) -> bool:
    return isinstance(node, ir.Activated) and ir.AddCounters("-1/-1") in node.cost


@wires(ir.Proliferate)
def proliferate(at: Site, effect: ir.Proliferate) -> None:
    """It is followed only for the counters that a card spends, or that set it off."""
    at.main.give(port := at.wiring.port(), "energy", ("action", "proliferate"))
    for one in at.options(_PERMANENT):
        if kinds := dict.fromkeys((*_kinds_spent(one.body.face), *_kinds_watched(one.body.face))):
            part = at.wiring.add(at.scope, one, port)
            part.whole = False
            for kind in kinds:
                put_counters(part, one.body, kind, 1)


@watches("counters")
def counters_put(wiring: Wiring, scope: Scope, on: ir.On) -> Iterator[Cause]:
    for who in whom(on.what):
        yield from ((("counters", who, kind), None) for kind in on.detail or ("energy", "poison"))
    for one in (*seen(wiring, scope, on.what), *wiring.twins(scope, on.what)):
        yield from ((("counters", one.body, kind), one) for kind in on.detail or OPPOSITE)


@scales("counters")
def more_counters(wiring: Wiring, scope: Scope, scale: ir.Scale) -> None:
    if isinstance(scale.plus, int) and scale.plus < 0:
        keep_counters_off(wiring, scope, scale.on)
        return
    if "you" in whom(scale.on.what) and "energy" in (scale.on.detail or ("energy",)):
        wiring.add(scope, sees=("counters", "you", "energy")).give("energy")
    for one in yours(wiring, scope, scale.on):
        body = one.body
        kinds = ("loyalty",) if "planeswalker" in body.words else (*OPPOSITE, *_kinds_spent(body.face))
        for kind in scale.on.detail or dict.fromkeys(kinds):
            for more, first in replacing(wiring, scope, one, "counters", body, kind):
                more.give(("counter", body, kind), ("counter", body, None), ("without", body, OPPOSITE.get(kind)))
                if first:
                    more.give(("counters", body, kind, scope.source))


def keep_counters_off(wiring: Wiring, scope: Scope, on: ir.On) -> None:
    for one in yours(wiring, scope, on):
        for kind in on.detail or UNWANTED:
            wiring.add(scope, one).give(("without", one.body, kind))
        if not on.detail:
            wiring.add(scope, one).give(("bare", one.body))
