"""How far chaining may go: the chains that are looked for, and the steps that it may take."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import NamedTuple


class OutOfSteps(Exception):
    pass


class Shape(NamedTuple):
    """The most that a chain may have of these."""

    links: int = 44
    debt: int = 20  # of mana, at any point in its making
    plays: int = 24  # spells and activations, in a pass
    second_helpings: int = 2  # choices about a need that was met once already


@dataclass(slots=True)
class Budget:
    steps: int
    shape: Shape = field(default_factory=Shape)
    share: float = 0.5  # of the steps that are left, the most that one seed may take
    finished: set[Hashable] = field(default_factory=set)  # the seeds that need not be started from again
    crowded: bool = False  # an earlier search of this size ran out of steps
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
