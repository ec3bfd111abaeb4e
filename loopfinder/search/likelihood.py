"""Defines the one scale on which a search weighs plays, choices and what comes of them.

This is limited-discrepancy search. A line costs the sum of its departures from the likeliest way to play, and the
cheapest line is taken further first.
"""

from __future__ import annotations

from enum import IntEnum, auto
from functools import cached_property

from loopfinder.analysis.tuning import TUNING


class Likelihood(IntEnum):
    """It says how likely it is that a loop takes some step."""

    EXPECTED = auto()
    USUAL = auto()
    UNUSUAL = auto()
    REMOTE = auto()

    @cached_property
    def cost(self) -> float:
        return 0 if self is EXPECTED else TUNING.steepness ** (self - USUAL)

    @property
    def lowered(self) -> Likelihood:
        """Give the next less likely grade. It is that of a step which a plan could have called for, and does not."""
        return Likelihood(min(self + 1, REMOTE))


EXPECTED, USUAL, UNUSUAL, REMOTE = Likelihood
