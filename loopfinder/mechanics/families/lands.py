"""These rows are for playing lands."""

from __future__ import annotations

from loopfinder.mechanics.bodies import MANY, Body, Option
from loopfinder.mechanics.events import of_you
from loopfinder.mechanics.registry import told, watches, wires_rule
from loopfinder.mechanics.resources import most, move
from loopfinder.mechanics.wiring import Scope, Wiring
from loopfinder.oracle import ir

watches("play land")(of_you)
told("play land", words="")


def play_land(wiring: Wiring, scope: Scope, land: Body, origin: str) -> None:
    playing = wiring.add(scope, Option(land))
    playing.chosen = playing.slow = True
    playing.need("land play")
    playing.give("play land")
    move(playing, land, origin, "battlefield")


@wires_rule("extra land plays")
def extra_land_plays(wiring: Wiring, scope: Scope, rule: ir.Rule) -> None:
    any_number = most(rule.amount) > MANY
    wiring.add(scope, sees=None if any_number else "turn").give(
        "land play", count=1 if any_number else most(rule.amount)
    )
