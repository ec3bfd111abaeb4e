"""These rows are for keyword actions, and for what they note on a permanent: marks, doors and faces."""

from __future__ import annotations

from collections.abc import Iterator

from loopfinder.mechanics.events import Cause, seen
from loopfinder.mechanics.registry import Hint, told, unwired, watches, wires
from loopfinder.mechanics.wiring import Scope, Site, Wiring
from loopfinder.oracle import ir
from loopfinder.oracle.vocabulary import DOORS

unwired(ir.Transform, because="Both faces of a card are taken to be there at once.")
unwired(ir.Merge, because="A card mutates once, in a set-up. The graph has no body for what two cards become.")
told("merge", words="it merges {detail} {what}")
unwired(ir.PhaseOut, because="It changes no zone, and lasts until a later turn (CR 702.26).")


@wires(ir.Action, Hint.HARMLESS | Hint.TRIVIAL)
def action(at: Site, effect: ir.Action) -> None:
    at.main.give(("action", effect.name))
    if effect.name == "surveil":
        at.main.give("fuel")


@watches("action")
def actions(wiring: Wiring, scope: Scope, on: ir.On) -> Iterator[Cause]:
    yield from ((("action", name), None) for name in on.detail)
    if "turn face up" in on.detail:
        yield from ((("face up", one.body), one) for one in seen(wiring, scope, on.what))


@wires(ir.Venture)
def venture(at: Site, effect: ir.Venture) -> None:
    """It gives a little of what the rooms give."""
    at.main.give(("action", "venture"), ("action", "complete dungeon"), "gain life", ("lose life", "opponent"))
    at.main.makes += "*"
    at.gains()


@wires(ir.Mark)
def mark(at: Site, effect: ir.Mark) -> None:
    if effect.name == "buyback":  # the engine returns a spell with this mark to hand
        for part, body, _ in at.each(effect.on):
            part.give(("hand", body))
    if effect.name not in at.wiring.bodies.spent_marks:
        return
    for part, body, _ in at.wiring.each(at.main, at.scope, effect.on):
        if at.cost and effect.most == 0:
            part.need(("mark", body, effect.name))
        elif effect.most != 0:
            part.give(("mark", body, effect.name))


@wires(ir.Door)
def door(at: Site, effect: ir.Door) -> None:
    if effect.unlock:
        doors = [effect.door] if effect.door else DOORS
        at.main.give(*(("action", f"unlock {one}") for one in doors), ("action", "fully unlock"))
    else:
        at.main.give(*(("use", body) for body in at.wiring.bodies.all if "room" in body.words))


@wires(ir.TurnFace)
def turn_face(at: Site, effect: ir.TurnFace) -> None:
    for part, body, _ in at.wiring.each(at.main, at.scope, effect.what):
        part.give(("face up" if effect.up else "use", body))
