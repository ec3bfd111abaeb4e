"""Sorts a frame of a proof into the places of the small table on which a combo is stepped through."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from loopfinder import Frame, Objects

_ZONES = {"hand": "Hand", "graveyard": "Graveyard", "exile": "Exile", "command": "Command zone", "library": "Library"}
_PARTS = {"start": "The start", "setup": "Set-up", "pass": "One pass"}
_MOST_SYMBOLS = 5  # of one kind, before a number is plainer


class Scene(NamedTuple):
    frame: Frame
    heading: str
    mana: str
    yours: list[Objects]  # on the battlefield
    theirs: list[Objects]  # anywhere
    zones: dict[str, list[Objects]]  # those that hold something at any time
    changed: set[object]  # the objects and seats that are not as they were


def scenes(frames: Sequence[Frame]) -> Iterator[Scene]:
    loops = frames[-1].part == "pass"
    used = {one.zone for frame in frames for one in frame.objects if not one.seat} | {"hand", "graveyard"}
    totals, seen = Counter(frame.part for frame in frames), Counter[str]()
    for before, frame in zip((frames[0], *frames), frames, strict=False):
        seen[frame.part] += 1
        place = f"{_PARTS[frame.part]}, move" if loops else "Move"
        mine = [one for one in frame.objects if not one.seat]
        yield Scene(
            frame,
            _PARTS["start"] if frame is frames[0] else f"{place} {seen[frame.part]} of {totals[frame.part]}",
            ", ".join(_mana_told(colors, count) for colors, count in Counter(frame.mana).items()),
            [one for one in mine if one.zone == "battlefield"],
            [one for one in frame.objects if one.seat],
            {name: [one for one in mine if one.zone == zone] for zone, name in _ZONES.items() if zone in used},
            {*frame.objects, *frame.players} - {*before.objects, *before.players},
        )


def _mana_told(colors: str, count: int) -> str:
    if set(colors) >= set("WUBRG"):
        return f"{count:,} of any color"
    symbol = " or ".join(f"{{{color}}}" for color in colors)
    return symbol * count if len(colors) == 1 and count <= _MOST_SYMBOLS else f"{count:,} × {symbol}"
