"""What an effect that moves objects between zones needs and gives."""

from __future__ import annotations

from loopfinder.mechanics.bodies import Body, Option
from loopfinder.mechanics.resources import after_casting, arrive_tapped, enter, least, leave, move, never_to_return
from loopfinder.mechanics.transition import Transition
from loopfinder.mechanics.wiring import Scope, Wiring
from loopfinder.oracle import ir


def wire_move(
    wiring: Wiring,
    main: Transition,
    scope: Scope,
    effect: ir.Move,
    earlier: list[ir.Effect],
    later: list[ir.Effect],
    cost: bool,
) -> None:
    what = effect.what
    if effect.to == "battlefield" and any(
        isinstance(e, ir.Move) and e.what == what and e.to == "exile" for e in earlier
    ):
        return
    returns = (e for e in later if isinstance(e, ir.Move) and e.to == "battlefield" and e.what in (what, ir.IT))
    blink = next(returns, None) if effect.to == "exile" else None
    delayed = [n for e in later if isinstance(e, ir.Later) for n in e.nodes if isinstance(n, ir.Move)]
    origin = origin_of(wiring, scope, what, effect.to)
    wanted = what.of if isinstance(what, ir.Target | ir.Choose) else what
    anything = isinstance(wanted, ir.Filter) and not (wanted.words - {"card"} or wanted.either or wanted.without)
    if cost and anything and origin in ("graveyard", "hand") and isinstance(what, ir.Choose):
        main.need("fuel" if origin == "graveyard" else "card", least(what.count))
        return
    if effect.to == "hand" and (isinstance(what, ir.Top) or origin == "library"):
        main.give("card")
    fetches = origin == "library" and effect.to == "battlefield"
    if fetches and Option(wiring.bodies.land) in wiring.options(scope, what):
        _arrive(wiring, main, wiring.bodies.land, effect)
    for part, body, count in wiring.each(main, scope, what, cost):
        if blink and blink.transformed:
            move(part, body, "battlefield", "stack")
            _arrive(wiring, part, body, blink)
        elif blink:
            leave(part, body)
            if "token" not in body.words:
                _arrive(wiring, part, body, blink, count)
                part.gives.pop(("on", body), None)
        elif origin == "linked":
            part.need(("linked", scope.source, body))
            move(part, body, None, effect.to)
        elif effect.to == "battlefield":
            move(part, body, origin, "stack")
            _arrive(wiring, part, body, effect)
            if body.is_card and ("on", body) in part.gives and any(map(_exiles_what_leaves, later)):
                never_to_return(part, body)
        else:
            if origin == "stack" and isinstance(what, ir.Target):
                part = _off_the_stack(wiring, part, body)
            move(part, body, origin, effect.to)
            if effect.to == "library" and effect.position == "top":
                part.give(("top", body))
                if origin == "library":  # a tutor: it has to have been shuffled in
                    part.gives.pop(("library", body), None)
                part.needs |= {"card": 1} if any(isinstance(e, ir.Draw) for e in earlier) else {}  # that came too soon
            if body.prop and effect.until_leaves:
                part.needs.pop(("on", body), None)  # there is always another, and this one comes back
            if effect.to == "library" and effect.position == "bottom":
                part.give(("bottom", body))
            if effect.to == "exile" and body.is_card:
                part.give(("linked", scope.source, body))
                if effect.until_leaves or any(move.to == "battlefield" for move in delayed):
                    back = wiring.beside(part, ("leaves", scope.source) if effect.until_leaves else "turn")
                    back.need(("linked", scope.source, body))
                    enter(back, body, count)


def _off_the_stack(wiring: Wiring, part: Transition, spell: Body) -> Transition:
    """The transition that moves the card, from where casting it would have left it. A copy has no card to move."""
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


def origin_of(wiring: Wiring, scope: Scope, what: ir.Subject, to: str) -> str | None:
    wanted = what.of if isinstance(what, ir.Target | ir.Choose | ir.Newest) else what
    if wanted is ir.LINKED or (isinstance(wanted, ir.Filter) and wanted.among is ir.LINKED):
        return "linked"
    if isinstance(wanted, ir.Filter):
        return "bottom" if isinstance(wanted.among, ir.Top) and wanted.among.bottom else wanted.zone
    if isinstance(wanted, ir.Group):
        return origin_of(wiring, scope, wanted.members[-1], to)
    if not scope.source.is_permanent and what is ir.SELF:
        return None
    return "graveyard" if to == "battlefield" and scope.zone == "battlefield" else scope.zone
