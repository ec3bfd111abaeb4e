"""Finds what an ability needs besides its cost or event, since its text lets it happen only so often."""

from __future__ import annotations

from loopfinder.mechanics.bodies import Body
from loopfinder.mechanics.transition import Resource
from loopfinder.oracle import ir


def limits_of(ability: ir.Activated | ir.Triggered, source: Body, that: Body | None) -> dict[Resource, int]:
    needs: dict[Resource, int] = {}
    if ability.limit or getattr(ability, "loyalty", None) is not None or _once_per_object(ability):
        needs["use", source] = 1
    if is_set_off_by_its_wounds(ability) and source.face.toughness:  # a toughness of "*" may keep up with it
        needs["survives", source] = 1
    for effect in _effects(ability):
        match effect:
            case ir.TurnFace(ir.SELF, up=True):
                needs["use", source] = 1
            case ir.Move(ir.SELF, "battlefield") if _is_no_creature_after(ability):
                needs["was cast", source] = 1  # it comes back as something that cannot come back again
            case ir.Move(ir.THAT, "battlefield") if _bars_its_own(ability, effect):
                needs["bare", that] = 1
            case ir.Create(ir.THAT) if _unmakes_a_legend(ability):
                needs["legendary", that] = 1
    for test in _tests(ability):
        match test:
            case ir.Compare(ir.Counters() as counters, "==", 0):
                needs["without", source if counters.on is ir.SELF else that, counters.kind] = 1
            case ir.Compare(ir.Marks(on=ir.SELF) as marks, ">" | ">=") if marks.name != "level":
                needs["was cast", source] = 1
            case ir.Compare(ir.Marks("cast", ir.THAT), ">" | ">="):
                needs["was cast", that] = 1
            case ir.Compare(ir.Counters(kind, ir.THAT), ">=", 1) if _is_set_off_by_leaving(ability):
                needs["counter", that, kind] = 1
            case ir.Compare(ir.Tally(), "==", int(nth)) if nth:  # "your second spell each turn"
                needs["turn"] = 1
    return needs


@ir.per_node
def is_set_off_by_its_wounds(ability: ir.Ability) -> bool:
    """Its source has to outlive the damage each time, or come back."""
    return isinstance(ability, ir.Triggered) and all(on.kind == "damage" and on.what is ir.SELF for on in ability.on)


@ir.per_node
def _effects(ability: ir.Activated | ir.Triggered) -> list[ir.Node]:
    nodes = (node for effect in ability.effects for node in effect.nodes)
    return [node for node in nodes if isinstance(node, ir.Move | ir.TurnFace | ir.Create)]


@ir.per_node
def _unmakes_a_legend(ability: ir.Activated | ir.Triggered) -> bool:
    """It copies only what is legendary, and the copy is not."""
    asks = any(isinstance(node, ir.Filter) and "legendary" in node.words for node in ability.nodes)
    return asks and any(isinstance(node, ir.Becomes) and "legendary" in node.lose for node in ability.nodes)


@ir.per_node
def _is_no_creature_after(ability: ir.Activated | ir.Triggered) -> bool:
    return any(isinstance(node, ir.Becomes) and "creature" in node.lose for node in ability.nodes)


def state_asked(on: ir.On, body: Body) -> dict[Resource, int]:
    """What leaves the battlefield with a counter or an attachment has to be given another."""
    if not on.what or on.origin != "battlefield":
        return {}
    if any(isinstance(node, ir.Filter) and node.words & {"modified", "equipped"} for node in on.what.nodes):
        return {"modified": 1}
    if not isinstance(on.what, ir.Filter):
        return {}
    for test in on.what.tests:
        match test:
            case ir.Compare(ir.Counters(kind, ir.CANDIDATE), ">=", 1):
                return {("counter", body, kind): 1}
    return {}


def _bars_its_own(ability: ir.Ability, move: ir.Move) -> bool:
    """It returns a creature without some keyword, with a counter of that keyword."""
    barred = {word for node in ability.nodes if isinstance(node, ir.Filter) for word in node.without}
    return any(add.kind in barred for add in move.counters)


@ir.per_node
def _tests(ability: ir.Activated | ir.Triggered) -> list[ir.Node]:
    """Give the tests that must all hold for it to trigger."""
    if not isinstance(ability, ir.Triggered):
        return []
    conditions = filter(None, (ability.condition, ability.provided))
    return [test for one in conditions for test in (one.conditions if isinstance(one, ir.All) else (one,))]


def _is_set_off_by_leaving(ability: ir.Activated | ir.Triggered) -> bool:
    return isinstance(ability, ir.Triggered) and all(on.origin == "battlefield" for on in ability.on)


@ir.per_node
def _once_per_object(ability: ir.Activated | ir.Triggered) -> bool:
    """It leaves a mark on its source, and works only while that mark is missing."""
    tested = {node.name for node in ability.nodes if isinstance(node, ir.Marks) and node.on is ir.SELF}
    return any(isinstance(node, ir.Mark) and node.most != 0 and node.name in tested for node in ability.nodes)
