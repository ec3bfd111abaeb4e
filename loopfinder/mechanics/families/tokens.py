"""These rows are for creating tokens, and for creating more of them instead."""

from __future__ import annotations

from collections.abc import Iterator

from loopfinder.analysis.tuning import TUNING
from loopfinder.mechanics.bodies import Body
from loopfinder.mechanics.descriptions import could_be
from loopfinder.mechanics.events import Cause, of_bodies, replacing, seen
from loopfinder.mechanics.prop_kinds import PropKinds
from loopfinder.mechanics.props import Prop, Use
from loopfinder.mechanics.registry import (
    Hint,
    Size,
    hinted,
    responds_to,
    scales,
    sized,
    suggests_props,
    watches,
    wires,
    wires_ability,
    wires_rule,
)
from loopfinder.mechanics.resources import (
    arrive_tapped,
    enter,
    enter_as_token,
    gives_it_haste,
    hasten,
    lifts_the_legend_rule,
    most,
    whom,
)
from loopfinder.mechanics.wiring import Scope, Site, Wiring
from loopfinder.oracle import ir
from loopfinder.oracle.vocabulary import CARD_TYPES


@wires(ir.Create)
def create(at: Site, effect: ir.Create) -> None:
    if not isinstance(effect.token, ir.Face):
        _create_copies(at, effect, effect.token)
    elif effect.who is not ir.OPPONENTS and (token := at.wiring.bodies.tokens.get(effect.token.key)):
        enter(at.main, token, most(effect.count))
        at.main.give(("create", token), count=most(effect.count))
        if effect.tapped:
            arrive_tapped(at.main, token)
        if any(map(gives_it_haste, at.later)):
            hasten(at.main, token, most(effect.count))
        at.gains()


def _create_copies(at: Site, effect: ir.Create, model: ir.Subject) -> None:
    hasty = ir.Keyword("haste") in (*effect.nodes, *at.scope.source.face.nodes)
    loses = {word for change in effect.changes if isinstance(change, ir.Becomes) for word in change.lose}
    zone = getattr(model.of, "zone", None) if isinstance(model, ir.Target | ir.Choose) else None
    in_play = model is ir.HOST or (isinstance(model, ir.Target) and model.count == 1 and zone == "battlefield")
    removed = any(isinstance(one, ir.Destroy | ir.Sacrifice | ir.Move) for one in at.earlier)
    count = most(effect.count)
    for part, body, _ in at.wiring.each(at.main, at.scope, model):
        if body.is_permanent and not (
            in_play and _is_just_what_it_copies(body.face) and not _fits_as_itself(body, model)
        ):
            enter_as_token(part, body, count)
            part.give(("create", body), count=count)
            part.give(("twin", body), count=count if zone in ("graveyard", "exile") else count + count)
            if hasty:
                part.give(("untapped", body), ("hasty", body), count=count)
            if "creature" in loses:
                at.wiring.beside(part).give(("without", body, "-1/-1"))  # counters do it no harm
            if "legendary" in body.face.words and "legendary" not in loses:
                part.give(("dies", body), ("leaves", body), ("legendary", body))
                if (
                    in_play and body.cards and not removed
                ):  # one of the two is gone before anything could be done with it
                    part.gives["second", body] = part.gives.pop(("copy on", body))
    at.gains()


@ir.per_node
def _is_just_what_it_copies(face: ir.Face) -> bool:
    """It is a clone, and to copy it is no more use than to copy its model (CR 707.3)."""
    changes = (change for node in face.nodes if isinstance(node, ir.EntersAsCopy) for change in node.changes)
    retyped = any(isinstance(one, ir.Becomes) and (one.lose or one.gain & CARD_TYPES) for one in changes)
    return face.is_clone and not retyped and not lifts_the_legend_rule(face)


def _fits_as_itself(clone: Body, model: ir.Subject) -> bool:
    """A clone that is no creature can stay without copying anything, and its token may then copy something."""
    wanted = model.of if isinstance(model, ir.Target) else None
    return "creature" not in clone.words and isinstance(wanted, ir.Filter) and could_be(wanted, clone, clone.words)


@hinted(ir.Create)
def create_hints(effect: ir.Create) -> Hint:
    return Hint.HARMLESS if isinstance(effect.token, ir.Face) else Hint.NONE


@sized(ir.Create)
def tokens_created(effect: ir.Create) -> Iterator[Size]:
    if isinstance(effect.token, ir.Face):
        yield Size("tokens", effect.count)
        yield from (Size(f"tokens: {word}", effect.count) for word in sorted(effect.token.words))
    elif effect.who is ir.YOU:
        yield Size("tokens", effect.count)
        yield Size("copies", effect.count)
    else:
        yield Size("gift", 2)


@watches("create")
def creations(wiring: Wiring, scope: Scope, on: ir.On) -> Iterator[Cause]:
    yield from of_bodies(wiring, scope, on)
    if "you" in whom(on.who):
        yield from ((("create", one.body), one) for one in wiring.copies(scope, on.what))


@responds_to("create")
def tokens_seen(on: ir.On) -> tuple[str, ...]:
    return ("tokens",)


@scales("create")
def twice_the_tokens(wiring: Wiring, scope: Scope, scale: ir.Scale) -> None:
    _more_tokens(wiring, scope, scale)


@wires_ability(ir.MoreTokens)
def other_tokens(wiring: Wiring, scope: Scope, ability: ir.MoreTokens) -> None:
    _more_tokens(wiring, scope, ability)


def _more_tokens(wiring: Wiring, scope: Scope, static: ir.Scale | ir.MoreTokens) -> None:
    # A token is created as its recipe says, whatever it becomes on the battlefield.
    for one in (*seen(wiring, scope, static.on.what), *wiring.copies(scope, static.on.what)):
        if one.helpers:
            continue
        if isinstance(static, ir.MoreTokens):
            tokens = [wiring.bodies.tokens[face.key] for face in static.tokens]
            tokens, count = [token for token in tokens if not (static.instead and token is one.body)], 1
        else:
            tokens, count = [one.body], max(1, static.times - 1)
        for more, first in replacing(wiring, scope, one, "create", one.body):
            more.yields = "gain"
            for token in tokens:
                if token.cards and "legendary" in token.words:
                    more.give(("enters", token), ("dies", token), ("leaves", token), ("second", token), count=count)
                else:
                    enter_as_token(more, token, count)
                if first:
                    more.give(("create", token, scope.source), count=count)


@wires_rule("no legend rule")
def no_legend_rule(wiring: Wiring, scope: Scope, rule: ir.Rule) -> None:
    """A second token of a legend stays. For a clone, the row of `EntersAsCopy` asks for this rule."""
    for one in wiring.copies(scope, ir.Filter(frozenset({"legendary", "token"}))):
        stays = wiring.add(scope, one)
        stays.need(("second", one.body))
        stays.give(("copy on", one.body), ("tappable", one.body), ("use", one.body))


@suggests_props(ir.Create)
def props_to_copy(kinds: PropKinds, node: ir.Create) -> Iterator[Prop]:
    """The copy of a land makes mana at once."""
    models = [] if isinstance(node.token, ir.Face) else [part for part in kinds.nodes if _is_any_permanent(part)]
    if models and not any(isinstance(part, ir.Filter) and part.words - {"permanent"} for part in node.token.nodes):
        yield from kinds.lands(1 if node.count == 1 else TUNING.few, Use.BOOST)


def _is_any_permanent(node: ir.Node) -> bool:
    return isinstance(node, ir.Filter) and node.words == {"permanent"} and not node.without and not node.either
