"""Notices when a chain has come by another way to a point that chaining has already gone on from."""

from __future__ import annotations

from collections.abc import Hashable
from operator import le

from loopfinder.analysis.tuning import TUNING


class Transpositions:
    """Two chains are at one point if they have the same cards and lack the same things.

    What they leave over may differ and may matter, so only a search that has many chains gives any up.
    """

    def __init__(self) -> None:
        self._used: dict[Hashable, tuple[int, ...]] = {}
        self._visits = 0

    def start_afresh(self) -> None:
        """Forget the points of the last seed."""
        self._used.clear()

    def is_repeat(self, point: Hashable, used: tuple[int, ...]) -> bool:
        """Say whether an earlier chain was there and had used no more of any limit. Otherwise note this one."""
        self._visits += 1
        if self._visits > TUNING.solver_steps and (before := self._used.get(point)) and all(map(le, before, used)):
            return True
        self._used[point] = used
        return False
