"""Works out how much dearer or larger than a prop the real card in its place may be."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable
from dataclasses import replace

from loopfinder.game.objects import BLANK
from loopfinder.game.table import LARGEST
from loopfinder.mechanics.props import Prop
from loopfinder.oracle import ir
from loopfinder.search.line import Line
from loopfinder.search.replay import Replay


def with_bounds(replay: Replay, works: Callable[[Line], object]) -> Replay:
    """Each prop notes the most mana value and size with which the same steps still work, where there is a most."""
    line, start = replay.line, replay.line.start

    def most(prop: Prop, least: int, face_of: Callable[[ir.Face, int], ir.Face]) -> int | None:
        def fails(number: int) -> bool:
            # Props of one kind may change places in a pass, so they must stay alike.
            other = face_of(prop.face, number)
            props = tuple(replace(one, face=other) if one.face == prop.face else one for one in start.props)
            return not works(replace(line, start=replace(start, props=props)))

        if least >= LARGEST or not fails(LARGEST):
            return None
        return least + bisect_left(range(least + 1, LARGEST), True, key=fails)

    def noted(prop: Prop) -> Prop:
        if prop.token or prop.face is BLANK or prop.differ_in:
            return prop
        dearest = most(prop, 0, _costing) if start.minds_mana_value and prop.face.cost == ("0",) else None
        largest = most(prop, prop.face.power, _sized) if prop.face.power else None
        return replace(prop, dearest=dearest, largest=largest)

    props = tuple(map(noted, start.props))
    return replay if props == start.props else replace(replay, line=replace(line, start=replace(start, props=props)))


def _costing(face: ir.Face, mana: int) -> ir.Face:
    return replace(face, cost=(str(mana),))


def _sized(face: ir.Face, size: int) -> ir.Face:
    return replace(face, power=size, toughness=size)
