"""Says how far chaining may go: the chains that are looked for, and the steps that it may take."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import NamedTuple

from loopfinder.analysis.tuning import TUNING


class OutOfSteps(Exception):
    pass


class Shape(NamedTuple):
    """A chain may have at most so much of each of these."""

    links: int = TUNING.most_links
    debt: int = TUNING.most_debt  # of mana, at any point in its making
    plays: int = TUNING.most_plays  # spells and activations, in a pass
    choices: int = TUNING.most_choices  # about a need that was met once already

    def halved(self, times: int) -> Shape:
        return Shape(*(most >> times for most in self))

    def scaled(self, factor: int) -> Shape:
        return Shape(*(most * factor for most in self))


@dataclass(slots=True)
class Budget:
    steps: int
    shape: Shape = field(default_factory=Shape)
    finished: set[Hashable] = field(default_factory=set)  # the seeds that need not be started from again
    crowded: bool = False  # an earlier search of this size ran out of steps
    shares: int = 1  # one seed may take only one of so many shares of the steps that are left
    complete: bool = True
    spent: int = 0
    reserve: int = 0  # for the seeds still to come

    @property
    def left(self) -> int:
        return self.steps - self.spent

    def spend(self, steps: int = 1) -> None:
        self.spent += steps
        if self.steps - self.spent < self.reserve:
            self.complete = False
            raise OutOfSteps
