"""Places the parts of the picture of a deck's odds, turn by turn."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

WIDTH, HEIGHT = 420, 200
LEFT, RIGHT, TOP, BOTTOM = 44, 356, 12, 160  # of the plot; each line's name stands to its right
ROW = 15  # a line of text
_TOPS = (0.02, 0.04, 0.1, 0.2, 0.4, 0.6, 1.0)  # of the scale, each with a round half


class Trace(NamedTuple):
    name: str
    points: list[tuple[int, int]]
    label_at: int


class Curve(NamedTuple):
    traces: list[Trace]
    turns: list[tuple[int, int]]  # each with its place across
    levels: list[tuple[str, int]]  # each with its place down
    told: str  # for those who cannot see it


def curve_of(lines: Mapping[str, Sequence[float]]) -> Curve:
    """Each line has a share for each turn from the first."""
    top = next(top for top in _TOPS if top >= max(shares[-1] for shares in lines.values()))
    count = max(map(len, lines.values()))
    across = [LEFT + (RIGHT - LEFT) * turn // (count - 1) for turn in range(count)]

    def down(share: float) -> int:
        return round(BOTTOM - (BOTTOM - TOP) * share / top)

    traces, lowest = {}, TOP - ROW
    for number, name in enumerate(sorted(lines, key=lambda name: -lines[name][-1]), 1):
        floor = BOTTOM - ROW // 2 - ROW * (len(lines) - number)  # every name must fit above the turns
        lowest = min(max(down(lines[name][-1]), lowest + ROW), floor)
        traces[name] = Trace(name, [*zip(across, map(down, lines[name]), strict=True)], lowest)
    told = " ".join(f"{name}: {shares[-1]:.0%} by turn {count}." for name, shares in lines.items())
    levels = [(f"{share:.0%}", down(share)) for share in (0, top / 2, top)]
    return Curve([traces[name] for name in lines], [*enumerate(across, 1)], levels, told)
