"""Reads what a search of your library can find, and where it puts that."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from loopfinder.game.layers import cost_value
from loopfinder.game.meaning import COMPARISONS
from loopfinder.oracle import ir
from loopfinder.oracle import vocabulary as words


class Search(NamedTuple):
    of: ir.Filter
    cards: int
    to: ir.Move


def searches_in(effects: Sequence[ir.Effect]) -> Iterator[Search]:
    """Give those among some effects whose find goes straight to a place."""
    for at, effect in enumerate(effects):
        match effect:
            case ir.Select(ir.Choose(count=int(count), chooser=ir.YOU) as choice):
                then = next((one for one in effects[at + 1 :] if not isinstance(one, ir.Shuffle)), None)
                if isinstance(then, ir.Move) and then.what is ir.IT:
                    yield from (Search(one, count, then) for one in library_filters(choice) if one.owner is ir.YOU)


def library_filters(choice: ir.Choose) -> Iterator[ir.Filter]:
    return (one for one in choice.nodes if isinstance(one, ir.Filter) and one.zone == "library" and not one.among)


def could_find(wanted: ir.Filter, tutor: ir.Card, face: ir.Face) -> bool:
    colors = len(face.words & words.COLORS)
    states = {"permanent": face.words & words.PERMANENT_TYPES, "colorless": not colors, "multicolored": colors > 1}
    found = face.words | {"card", *(word for word, true in states.items() if true)}
    found |= {ability.name for ability in face.abilities if isinstance(ability, ir.Keyword)}
    return (
        wanted.words <= found
        and not wanted.without & found
        and (not wanted.either or any(could_find(one, tutor, face) for one in wanted.either))
        and all(_passes(test, tutor.faces[0], face) for test in wanted.tests)
    )


def _passes(test: ir.Condition, tutor: ir.Face, face: ir.Face) -> bool:
    """A bound that depends on the game, such as X, could be met. Any other test is taken to fail."""
    if not isinstance(test, ir.Compare) or not isinstance(test.left, ir.Stat):
        return False
    value = {"mana value": _value(face), "power": face.power, "toughness": face.toughness}.get(test.left.name)
    bound = _value(tutor) if test.right == ir.Stat("mana value") else test.right
    return value is not None and (not isinstance(bound, int) or COMPARISONS[test.op](value, bound))


def _value(face: ir.Face) -> int:
    return cost_value(face.cost or ())
