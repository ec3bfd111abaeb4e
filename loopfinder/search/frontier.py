"""Queues what a search has yet to try, in two orders at once."""

from __future__ import annotations

import heapq
from itertools import count
from typing import Generic, TypeVar

T = TypeVar("T")


class Frontier(Generic[T]):
    """One order gives a line credit for following the plan, and the other gives it none.

    By credit alone, a line that passed the plan's milestones in a way that leads nowhere would keep all others waiting.
    """

    def __init__(self) -> None:
        self._waiting: dict[int, T] = {}
        self._with_credit: list[tuple[float, float, int]] = []
        self._without_credit: list[tuple[float, float, int]] = []
        self._numbers = count()

    def __bool__(self) -> bool:
        return bool(self._waiting)

    def push(self, item: T, cost: float, credit: float) -> None:
        self._waiting[number := next(self._numbers)] = item
        heapq.heappush(self._with_credit, (cost - credit, -credit, number))
        heapq.heappush(self._without_credit, (cost, -credit, number))

    def pop(self, with_credit: bool) -> T:
        """Give the cheapest. Of equals, that is the one with the most credit, and then the oldest."""
        order = self._with_credit if with_credit else self._without_credit
        while (number := heapq.heappop(order)[-1]) not in self._waiting:
            pass
        return self._waiting.pop(number)
