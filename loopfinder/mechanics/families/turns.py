"""These rows are for turns, steps and combat."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from loopfinder.mechanics.bodies import MANY, Option
from loopfinder.mechanics.events import Cause, causes
from loopfinder.mechanics.registry import told, unwatched, unwired, watches, wires
from loopfinder.mechanics.transition import Transition, kind_of
from loopfinder.mechanics.wiring import Scope, Site, Wiring
from loopfinder.oracle import ir

_COMBAT_STEPS = {"beginning of combat", "end of combat", "postcombat main"}

unwired(
    "attack despite defender", "attack as though hasty", "most attackers",
    because="Any creature is taken to attack in each combat.",
)  # fmt: skip
unwired(ir.RemoveFromCombat, because="It only keeps a creature from dealing damage.")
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


@wires(ir.SkipTurn)
def skip_turn(at: Site, effect: ir.SkipTurn) -> None:
    if effect.who is not ir.YOU:
        return
    if at.scope.event:
        at.wiring.riders.append(partial(_charge_a_turn, at.wiring, at.main))
    else:
        at.main.need("turn")


def _charge_a_turn(wiring: Wiring, main: Transition) -> None:
    """A chain may leave any trigger out, so the turn is charged to whatever brings about the trigger's event."""
    events = {trigger.sees for trigger, _, effect in wiring.triggers if effect is main}
    for event in (event for event in events if kind_of(event) == "enters"):
        for transition in wiring.transitions:
            if event in transition.gives:
                transition.need("turn", transition.gives[event])
        for silencer, ability in wiring.bodies.having(ir.Retrigger):
            scope = Scope(silencer, main.texts | silencer.cards, main.cards | silencer.cards, silencer.face.name)
            if ability.never and any(event == one for on in ability.cause for one, _ in causes(wiring, scope, on)):
                wiring.add(scope, sees=event).give("turn")


@watches("attack")
def attacks(wiring: Wiring, scope: Scope, on: ir.On) -> Iterator[Cause]:
    yield "combat", Option(scope.source)


@watches("step")
def steps(wiring: Wiring, scope: Scope, on: ir.On) -> Iterator[Cause]:
    if "combat" in on.detail or _COMBAT_STEPS.intersection(on.detail):
        yield "combat", Option(scope.source)
    else:
        yield "turn", None
