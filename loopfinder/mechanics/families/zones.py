"""These rows are for moving objects between zones."""

from __future__ import annotations

from collections.abc import Iterator

from loopfinder.game.table import LARGEST
from loopfinder.mechanics.bodies import MANY, Body, Option
from loopfinder.mechanics.families.casting import cast
from loopfinder.mechanics.prop_kinds import PropKinds
from loopfinder.mechanics.props import Prop, Use
from loopfinder.mechanics.registry import Hint, Size, hinted, sized, suggests_props, wires
from loopfinder.mechanics.resources import (
    after_casting,
    arrive_tapped,
    enter,
    gives_it_haste,
    hasten,
    least,
    leave,
    most,
    move,
    never_to_return,
)
from loopfinder.mechanics.sizes import WHOLE_LIBRARY
from loopfinder.mechanics.transition import Transition
from loopfinder.mechanics.wiring import Scope, Site, Wiring
from loopfinder.oracle import ir

_IN_THE_LIBRARY = ir.Filter(zone="library")


@wires(ir.Move, by_the_unit=False)
def move_objects(at: Site, effect: ir.Move) -> None:
    wiring, main, scope, what = at.wiring, at.main, at.scope, effect.what
    if effect.to == "battlefield" and any(
        isinstance(e, ir.Move) and e.what == what and e.to == "exile" for e in at.earlier
    ):
        return  # the second half of a blink is wired with the first
    origin = origin_of(scope, what, effect.to)
    if _unknown_cards(at, effect, origin):
        return
    if what is ir.SELF and (origin, effect.to) == ("graveyard", "exile") and scope.event and at.later:
        # The rest happens even if the card is taken from the graveyard first.
        main.give(port := wiring.port())
        (main := wiring.beside(main)).need(port)
        at = at._replace(main=main)
    _from_the_library(at, effect, origin)
    returns = (e for e in at.later if isinstance(e, ir.Move) and e.to == "battlefield" and e.what in (what, ir.IT))
    blink = next(returns, None) if effect.to == "exile" else None
    zones = _zones_searched(at, what)
    for part, body, count in at.each(what):
        if zones.get(body):
            origin = zones[body].pop(0)
        if blink:
            _blink(wiring, part, body, blink, count)
        elif body.prop and isinstance(what, ir.Filter) and _is_for_a_while(scope, origin, effect):
            _away_and_back(at, part, body, count)
        elif origin == "linked":
            part.need(("linked", scope.source, body))
            move(part, body, None, effect.to)
        elif effect.to == "battlefield":
            move(part, body, origin, "stack")
            _onto_the_battlefield(at, part, body, effect)
        else:
            if origin == "stack" and isinstance(what, ir.Target):
                part = _off_the_stack(wiring, part, body)
            move(part, body, origin, effect.to)
            if effect.to == "library":
                _into_the_library(at, part, body, effect, origin)
            elif effect.to == "exile":
                _into_exile(at, part, body, effect, count)


def _from_the_library(at: Site, effect: ir.Move, origin: str | None) -> None:
    """A library is taken to hold whatever plain card is wanted."""
    main, bodies, what = at.main, at.wiring.bodies, effect.what
    if effect.to == "hand" and (isinstance(what, ir.Top) or origin == "library"):
        main.give("card")
    elif isinstance(what, ir.Top) and effect.to == "exile" and any(map(_lets_you_play_it, at.later)):
        _play_from_the_top(at)
    elif isinstance(what, ir.Top) and effect.face_down == ():  # manifested, it is a plain creature
        for body in (body for body in bodies.all if body.prop and body.face.words == {"creature"}):
            enter(main, body, most(what.count))
    elif origin == "library" and effect.to == "battlefield" and Option(bodies.land) in at.options(what):
        _arrive(at.wiring, main, bodies.land, effect, least(what.count) if isinstance(what, ir.Choose) else 1)


def _onto_the_battlefield(at: Site, part: Transition, body: Body, effect: ir.Move) -> None:
    _arrive(at.wiring, part, body, effect)
    if any(map(gives_it_haste, at.later)):
        hasten(part, body)
    if body.prop and isinstance(effect.what, ir.Filter) and part.sees:  # "all" takes in any number of a prop
        at.main.give(some := at.wiring.port(), count=MANY)
        part.sees = None
        part.need(some)
    if body.is_card and ("on", body) in part.gives and any(map(_exiles_what_leaves, at.later)):
        never_to_return(part, body)


def _unknown_cards(at: Site, effect: ir.Move, origin: str | None) -> bool:
    """Move cards that are only counted, such as those that were milled. Say whether that is all that it does."""
    main, what = at.main, effect.what
    wanted = what.of if isinstance(what, ir.Target | ir.Choose) else what
    anything = _is_any_card(wanted)
    buried = any(_is_any_card(node) and getattr(node, "zone", "") == "graveyard" for node in what.nodes)
    if at.cost and isinstance(what, ir.Top):
        return True
    if at.cost and anything and origin in ("graveyard", "hand") and isinstance(what, ir.Choose):
        main.need("fuel" if origin == "graveyard" else "card", least(what.count))
        main.give(("leaves", origin))
        return True
    just_there = what is ir.THAT and not at.scope.that and at.scope.event in ("discard", "mill")
    if (just_there or buried) and at.wiring.bodies.mention(_watches_the_graveyard):
        main.give(port := at.wiring.port())
        unknown = at.wiring.beside(main)
        unknown.needs, unknown.gives = {port: 1, "fuel": 1}, {("leaves", "graveyard"): 1}
    return False


def _lets_you_play_it(effect: ir.Effect) -> bool:
    return isinstance(effect, ir.Lasting) and isinstance(effect.static, ir.MayPlay) and effect.static.what is ir.IT


def _play_from_the_top(at: Site) -> None:
    """The card that is exiled is known only if it put itself on top."""
    at.main.give(port := at.wiring.port())
    for one in at.options(_IN_THE_LIBRARY):
        if one.body.face.cost is not None and _puts_itself_on_top(one.body.face):
            casting = cast(at.wiring, at.scope.given(one), one.body, "exile", None)
            del casting.needs["exile", one.body]
            casting.needs |= {port: 1, ("library", one.body): 1}


@ir.per_node
def _puts_itself_on_top(face: ir.Face) -> bool:
    moves = (node for node in face.nodes if isinstance(node, ir.Move))
    return any(one.what is ir.SELF and (one.to, one.position) == ("library", "top") for one in moves)


def _is_any_card(wanted: ir.Node) -> bool:
    return isinstance(wanted, ir.Filter) and not (wanted.words - {"card"} or wanted.either or wanted.without)


def _watches_the_graveyard(node: ir.Node) -> bool:
    return isinstance(node, ir.On) and node.kind == "move" and node.origin == "graveyard"


def _zones_searched(at: Site, what: ir.Subject) -> dict[Body, list[str | None]]:
    """Give the zone of each option for a body, where it may be taken from any of several."""
    zones: dict[Body, list[str | None]] = {}
    if isinstance(what, ir.Target | ir.Choose) and isinstance(what.of, ir.Group):
        for member in what.of.members:
            for body, _ in at.options(member):
                zones.setdefault(body, []).append(origin_of(at.scope, member, ""))
    return zones


def _is_for_a_while(scope: Scope, origin: str | None, effect: ir.Move) -> bool:
    """It exiles permanents, and another ability returns them when the source leaves."""
    returns = (node for node in scope.source.face.nodes if isinstance(node, ir.Move) and node.to == "battlefield")
    return (origin, effect.to) == ("battlefield", "exile") and any(ir.LINKED in one.nodes for one in returns)


def _away_and_back(at: Site, part: Transition, prop: Body, count: int) -> None:
    """The props that are there anyway all come back untapped, and there are no more of them than before."""
    leave(part, prop)
    part.give(port := at.wiring.port())
    back = at.wiring.beside(part, ("leaves", at.scope.source))
    back.need(port)
    enter(back, prop, count)
    del back.gives["on", prop]


def _blink(wiring: Wiring, part: Transition, body: Body, back: ir.Move, count: int) -> None:
    if back.transformed:
        move(part, body, "battlefield", "stack")
        _arrive(wiring, part, body, back)
        return
    leave(part, body)
    if "token" not in body.words:  # CR 111.7
        _arrive(wiring, part, body, back, count)
        part.gives.pop(("on", body), None)


def _into_the_library(at: Site, part: Transition, body: Body, effect: ir.Move, origin: str | None) -> None:
    if effect.position == "bottom":
        part.give(("bottom", body))
    elif effect.position == "top":
        if effect.beneath or any(isinstance(one, ir.Draw) for one in at.earlier):  # another card is drawn first
            part.give(("beneath", body))
            surfacing = at.wiring.beside(part)
            surfacing.needs, surfacing.gives = {("beneath", body): 1, "card": 1}, {("top", body): 1}
        else:
            part.give(("top", body))
        if origin == "library":  # a tutor: it has to have been shuffled in
            part.gives.pop(("library", body), None)


def _into_exile(at: Site, part: Transition, body: Body, effect: ir.Move, count: int) -> None:
    source = at.scope.source
    if body.prop and effect.until_leaves:
        part.needs.pop(("on", body), None)  # there is always another, and this one comes back
    if not body.is_card:
        return
    part.give(("linked", source, body))
    if effect.until_leaves or any(map(_returns_later, at.later)):
        back = at.wiring.beside(part, ("leaves", source) if effect.until_leaves else "turn")
        back.need(("linked", source, body))
        enter(back, body, count)


@ir.per_node
def _returns_later(effect: ir.Effect) -> bool:
    moves = (node for node in effect.nodes if isinstance(node, ir.Move))
    return isinstance(effect, ir.Later) and any(one.to == "battlefield" for one in moves)


def _off_the_stack(wiring: Wiring, part: Transition, spell: Body) -> Transition:
    """Give the transition that moves the card from where casting it would leave it. A copy has no card to move."""
    part.need(("resolves", spell))
    if after_casting(spell.face) != "graveyard":
        return part
    part.give(port := wiring.port())
    card = wiring.beside(part)
    card.needs = {port: 1, ("graveyard", spell): 1}
    return card


def _exiles_what_leaves(effect: ir.Effect) -> bool:
    match effect:
        case ir.Lasting(ir.Divert(ir.On("move", ir.Ref(), origin="battlefield"), "exile")):
            return True
    return False


def _arrive(wiring: Wiring, part: Transition, body: Body, effect: ir.Move, count: int = 1) -> None:
    if effect.face_down and any("land" in getattr(change, "gain", ()) for change in effect.face_down):
        part.give(("hidden", body), ("use", body))
        body = wiring.bodies.land
    body = wiring.bodies.face_of(body, effect.transformed)
    enter(part, body, count, effect.counters)
    if effect.tapped:
        arrive_tapped(part, body)


def origin_of(scope: Scope, what: ir.Subject, to: str) -> str | None:
    wanted = what.of if isinstance(what, ir.Target | ir.Choose | ir.Newest) else what
    if wanted is ir.LINKED or (isinstance(wanted, ir.Filter) and wanted.among is ir.LINKED):
        return "linked"
    if isinstance(wanted, ir.Filter):
        return "bottom" if isinstance(wanted.among, ir.Top) and wanted.among.bottom else wanted.zone
    if isinstance(wanted, ir.Group):
        return origin_of(scope, wanted.members[-1], to)
    if not scope.source.is_permanent and what is ir.SELF:
        return None
    return "graveyard" if to == "battlefield" and scope.zone == "battlefield" else scope.zone


@hinted(ir.Move)
def move_hints(effect: ir.Move) -> Hint:
    return Hint.DISPLACES | Hint.TRIVIAL if effect.what is ir.IT else Hint.DISPLACES


@sized(ir.Move)
def cards_moved(effect: ir.Move) -> Iterator[Size]:
    match effect:
        case ir.Move(ir.Filter(zone="library", among=None) as cards, "exile" | "graveyard" | "hand"):
            yield Size("your library" if cards.owner is ir.YOU else "mill", ir.Count(cards))
        case ir.Move(what, "exile" | "graveyard") if ir.PASSED in what.nodes:
            yield Size("your library", WHOLE_LIBRARY)
        case ir.Move(ir.Top(count)):
            yield Size("your library", count)
        case ir.Move(ir.Target() as what, "hand") if any(getattr(part, "zone", "") == "stack" for part in what.nodes):
            yield Size("fetch")


@suggests_props(ir.Move)
def props_to_flicker(kinds: PropKinds, node: ir.Move) -> Iterator[Prop]:
    if node.to == "exile":
        yield from kinds.mana_sources(node.what, stay_ready=False)
    elif node.to == "battlefield" and isinstance(node.what, ir.Filter) and "land" in node.what.words:  # all of them
        yield from kinds.lands(LARGEST, Use.BOOST)
