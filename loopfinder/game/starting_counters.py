"""Gives you and the pieces the counters that could have been gathered, or shed, before a line starts."""

from __future__ import annotations

from collections.abc import Sequence

from loopfinder.game import counters, layers, marks
from loopfinder.game.objects import YOU, GameObject, Illegal, plus
from loopfinder.game.settle import final_chapter
from loopfinder.game.state import Game
from loopfinder.game.table import LARGEST
from loopfinder.oracle import ir

SPEED = "speed"
_MAX_SPEED = 4  # CR 702.179e


def for_you(game: Game, cards: Sequence[ir.Card]) -> None:
    if kinds := [kind for card in cards for kind in _of_a_player(card)]:
        _stock(game, game.objects[YOU], min(kinds))
    if speed := game.objects[YOU].mark(marks.named(SPEED)):
        more = game.ask_one("counters", range(_MAX_SPEED - speed + 1), ir.AddCounters(SPEED, speed), SPEED)
        game.touch(game.objects[YOU].marked(marks.named(SPEED), more))


def for_piece(game: Game, thing: GameObject) -> None:
    shed = [kind for kind in _shed_in_play(thing.face) if thing.counter(kind)]
    is_rid = bool(shed) and game.ask_one("option", (False, True), ir.RemoveCounters(shed[0], None), thing.label)
    if is_rid:
        game.put(thing.but(counters=plus(thing.counters, shed[0], -thing.counter(shed[0]))))
    elif kinds := _useful_counters(thing.face):
        _stock(game, thing, kinds[0])


@ir.per_node
def _of_a_player(card: ir.Card) -> list[str]:
    """Give the energy that it spends, or the experience that it counts."""
    spent = {node.kind for node in card.nodes if isinstance(node, ir.RemoveCounters)} & {"energy"}
    counted = {node.kind for node in card.nodes if isinstance(node, ir.Counters)} & {"experience"}
    return [kind for kind in spent | counted if kind]


@ir.per_node
def _shed_in_play(face: ir.Face) -> list[str]:
    """Give the kinds that hold it back, and that its own triggers let you remove."""
    tested = {node.kind for one in face.abilities if isinstance(one, ir.Modify) for node in _counts_in(one.condition)}
    options = (node for one in face.abilities if isinstance(one, ir.Triggered) for node in one.effects)
    removals = (node.first for node in options if isinstance(node, ir.May))
    return [one.kind for one in removals if isinstance(one, ir.RemoveCounters) and one.kind and one.kind in tested]


def _counts_in(condition: ir.Condition | None) -> list[ir.Counters]:
    return [node for node in condition.nodes if isinstance(node, ir.Counters)] if condition else []


@ir.per_node
def _useful_counters(face: ir.Face) -> list[str]:
    """Give the kinds that its own text spends, counts or waits for."""
    if "planeswalker" in face.words or "saga" in face.words:
        return ["lore" if "saga" in face.words else "loyalty"]
    granted = {id(n) for node in face.nodes[1:] if isinstance(node, ir.Gains | ir.Face) for n in node.nodes}
    nodes = [node for node in face.nodes if id(node) not in granted]
    unwanted = {id(node.left) for node in nodes if isinstance(node, ir.Compare) and node.op in ("==", "<", "<=")}
    own = [node.kind for node in nodes if isinstance(node, ir.AddCounters) and node.on is ir.SELF]
    kinds = [
        node.kind or next(iter(own), None)
        for node in nodes
        if isinstance(node, ir.RemoveCounters | ir.Counters) and node.on is ir.SELF and id(node) not in unwanted
    ]
    if any(isinstance(node, ir.Stat) and node.name in ("power", "toughness") and node.of is ir.SELF for node in nodes):
        kinds.append("+1/+1")
    return [kind for kind in kinds if kind and kind[0] != "-"]


def _stock(game: Game, thing: GameObject, kind: str) -> None:
    have = thing.counter(kind)
    most = final_chapter(game, thing) - 1 if kind == "lore" and "saga" in thing.face.words else LARGEST
    room = most - (max(have, layers.size(game, thing)[0]) if kind == "+1/+1" else have)
    extra = game.ask_one("counters", range(max(0, room) + 1), ir.AddCounters(kind, have), thing.label)
    if extra and not counters.place(game.copy(), thing, kind, 1, YOU):
        raise Illegal("it cannot have counters")
    game.put(thing.but(counters=plus(thing.counters, kind, extra)))
