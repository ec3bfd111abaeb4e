"""These rows are for drawing, discarding, milling and looking through a library."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from loopfinder.game.objects import BLANK
from loopfinder.game.turn import HAND_SIZE
from loopfinder.mechanics.events import of_players, of_you
from loopfinder.mechanics.prop_kinds import PropKinds
from loopfinder.mechanics.props import Prop, Use
from loopfinder.mechanics.registry import (
    Hint,
    Size,
    responds_to,
    scales,
    sized,
    suggests_props,
    unwired,
    watches,
    wires,
)
from loopfinder.mechanics.resources import enter, least, most, move, to_players, whom
from loopfinder.mechanics.sizes import WHOLE_LIBRARY
from loopfinder.mechanics.transition import Transition
from loopfinder.mechanics.wiring import Scope, Site, Wiring
from loopfinder.oracle import ir
from loopfinder.oracle.vocabulary import CARD_TYPES

unwired(ir.Shuffle, because="The graph knows no order in a library but its top and bottom cards.")
unwired(ir.MillUntil, because="It is played only where no unknown card reaches a graveyard, and then it wins at once.")
unwired("draw from the bottom", "no maximum hand size", because="The graph counts cards in hand, whichever they are.")
watches("draw", "mill")(of_players)
watches("discard")(of_you)


@wires(ir.Draw, Hint.ELIMINATES)
def draw(at: Site, effect: ir.Draw) -> None:
    to_players(at.main, effect.who, "draw", count=most(effect.count))
    if "you" in whom(effect.who):
        at.main.give("card", count=most(effect.count))
    at.gains()


@scales("draw")
def more_cards(wiring: Wiring, scope: Scope, scale: ir.Scale) -> None:
    if "you" in whom(scale.on.who) and (more := scale.times - 1 + most(scale.plus)) > 0:
        wiring.add(scope, sees=("draw", "you")).give("card", count=more)


@sized(ir.Draw)
def cards_drawn(effect: ir.Draw) -> Iterator[Size]:
    if effect.who is not ir.YOU:
        yield Size("their draws", effect.count)
    if effect.who is not ir.OPPONENTS:
        yield Size("your library", effect.count)
        yield Size("your draws", effect.count)


@responds_to("draw")
def draws_seen(on: ir.On) -> tuple[str, ...]:
    return ("your draws",) if on.who is ir.YOU else ("their draws",)


@wires(ir.Mill, Hint.HARMS | Hint.ELIMINATES | Hint.SAME_TARGET)
def mill(at: Site, effect: ir.Mill) -> None:
    to_players(at.main, effect.who, "mill", count=most(effect.count))
    if "you" in whom(effect.who):
        at.main.give("fuel", count=most(effect.count))
    at.gains()
    if "opponent" in whom(effect.who):
        at.harms()


@sized(ir.Mill)
def cards_milled(effect: ir.Mill) -> Iterator[Size]:
    if effect.who is not ir.YOU:
        yield Size("mill", effect.count)
    if effect.who is not ir.OPPONENTS:
        yield Size("your library", effect.count)


@sized(ir.Process)
def milled_to_the_end(process: ir.Process) -> Iterator[Size]:
    if milling := next((one for one in process.effects if isinstance(one, ir.Mill)), None):
        yield from cards_milled(ir.Mill(WHOLE_LIBRARY, milling.who))


@sized(ir.MillUntil)
def milled_past_the_graveyard(effect: ir.MillUntil) -> Iterator[Size]:
    yield from cards_milled(ir.Mill(WHOLE_LIBRARY, effect.who))


@wires(ir.Discard, Hint.HARMS | Hint.PAYMENT | Hint.USES_UP)
def discard(at: Site, effect: ir.Discard) -> None:
    main = at.main
    match effect.what:
        case _ if at.earlier and (count := _looted(at.earlier[-1], effect)):
            main.give("discard", "fuel", count=count)
            if main.gives.get("card", 0) >= count:
                main.give("card", count=-count)
            else:
                main.need("card", count)
        case ir.SELF:
            move(main, at.scope.source, "hand", "graveyard")
        case ir.Choose(ir.Filter(words=kinds)) if at.cost and kinds & CARD_TYPES:
            for part, body, _ in at.each(effect.what):
                move(part, body, "hand", "graveyard")
                part.give("discard")
        case ir.Choose() if at.cost:
            _discard_any(main, least(effect.what.count))
        case _:
            main.give(port := at.wiring.port(), count=most(getattr(effect.what, "count", None)))
            (discarding := at.wiring.add(at.scope)).need(port)
            _discard_any(discarding, 1)


def _discard_any(transition: Transition, count: int) -> None:
    transition.need("card", count)
    transition.give("discard", "fuel", count=count)


def _looted(before: ir.Effect, effect: ir.Discard) -> int:
    """Count the cards that you are sure to discard, having just drawn them."""
    match before, effect:
        case ir.Draw(int(drawn), ir.YOU), ir.Discard(ir.Choose(count=int(count), chooser=ir.YOU, up_to=False)):
            return min(drawn, count)
    return 0


@wires(ir.Dig)
def dig(at: Site, effect: ir.Dig) -> None:
    if effect.who is ir.YOU and at.later and getattr(at.later[0], "to", "") == "battlefield":
        for body, _ in at.options(effect.until):
            if body.prop and body.face.words == effect.until.words - {"card"}:
                enter(at.main, body)


@sized(ir.Dig)
def cards_dug(effect: ir.Dig) -> Iterator[Size]:
    if effect.who is ir.YOU and effect.exiles:
        yield Size("your library", WHOLE_LIBRARY)


@sized(ir.Select)
def cards_looked_at(effect: ir.Select) -> Iterator[Size]:
    match effect.what:
        case ir.Top(count):
            yield Size("your library", count)
        case ir.Choose(ir.Filter(zone="library") as wanted) if _finds_spells(wanted):
            yield Size("fetch")


def _finds_spells(wanted: ir.Filter) -> bool:
    return wanted.words <= {"card", "instant", "sorcery"} and (
        not wanted.either or any(map(_finds_spells, wanted.either))
    )


def draws_on_discarding(text: Sequence[ir.Node]) -> bool:
    """Say whether triggers could refill your hand as you discard in the cleanup step, and so bring about another."""
    triggers = [node for node in text if isinstance(node, ir.Triggered)]
    if not any(isinstance(node, ir.Draw) for trigger in triggers for node in trigger.nodes):
        return False
    return any(_sees_a_discard(on) for trigger in triggers for on in trigger.on)


def _sees_a_discard(on: ir.On) -> bool:
    of_a_land = isinstance(on.what, ir.Filter) and "land" in on.what.words
    seen = on.kind == "discard" or (of_a_land and (on.kind, on.origin, on.to) == ("move", None, "graveyard"))
    return seen and on.who is not ir.OPPONENTS and on.what is not ir.SELF


@suggests_props(ir.Draw)
def props_for_a_full_hand(kinds: PropKinds, node: ir.Draw) -> Iterator[Prop]:
    if draws_on_discarding(kinds.nodes):
        yield Prop(BLANK, HAND_SIZE + 1, "hand", use=Use.BOOST)


@suggests_props(ir.Discard)
def props_to_discard(kinds: PropKinds, node: ir.Discard) -> Iterator[Prop]:
    """No cost or choice calls for the cards of "discard your hand"."""
    if isinstance(node.what, ir.Filter):
        yield from kinds.things(node.what, 2, Use.FODDER)
