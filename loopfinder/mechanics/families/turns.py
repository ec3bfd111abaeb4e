"""These rows are for turns, steps and combat."""

from __future__ import annotations

from collections.abc import Iterator

from loopfinder.mechanics.bodies import MANY, Option
from loopfinder.mechanics.events import (
    Cause,
)
from loopfinder.mechanics.registry import (
    told,
    unwatched,
    unwired,
    watches,
    wires,
)
from loopfinder.mechanics.wiring import Scope, Site, Wiring
from loopfinder.oracle import ir

_COMBAT_STEPS = {"beginning of combat", "end of combat", "postcombat main"}

unwired(ir.SkipTurn, because="It only stops things from happening, which a search finds out.")
unwired(
    "attack despite defender", "attack as though hasty", "most attackers",
    because="Any creature is taken to attack in each combat.",
)  # fmt: skip
unwatched("block", because="Opponents never block.")
unwatched("extra turn", because="Text only forbids it.")
told("step", "begin", "block", words="")
told("attack", words="attack with {what}")
told("extra turn", words="you get an extra turn")
told("extra combat", words="you get an extra combat")


@wires(ir.ExtraCombat)
def extra_combat(at: Site, effect: ir.ExtraCombat) -> None:
    at.main.give("combat")


@wires(ir.ExtraTurn)
def extra_turn(at: Site, effect: ir.ExtraTurn) -> None:
    if not any(isinstance(node, ir.Lose) for node in at.scope.source.face.nodes):
        at.main.give("turn", "combat", "card", ("draw", "you"))
        at.main.makes += "*" * MANY


@watches("attack")
def attacks(wiring: Wiring, scope: Scope, on: ir.On) -> Iterator[Cause]:
    yield "combat", Option(scope.source)


@watches("step")
def steps(wiring: Wiring, scope: Scope, on: ir.On) -> Iterator[Cause]:
    if "combat" in on.detail or _COMBAT_STEPS.intersection(on.detail):
        yield "combat", Option(scope.source)
    else:
        yield "turn", None
