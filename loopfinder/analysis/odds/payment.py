"""Pays costs in a game of solitaire, where a mana is the set of colors that it could be."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache

from loopfinder.game.mana import ANY

Mana = tuple[int, ...]  # some mana, or a cost: for each, one bit a color
GENERIC = (1 << len(ANY)) - 1


def mana_of(each: Iterable[str]) -> Mana:
    """Take the letters of the colors that each may be."""
    return tuple(sorted(sum(1 << ANY.index(letter) for letter in set(colors)) for colors in each))


@lru_cache(maxsize=1 << 16)
def left_after(pool: Mana, cost: Mana) -> Mana | None:
    """Give the most flexible mana that can be left, or None if the cost cannot be paid."""
    if len(cost) > len(pool):
        return None
    if not cost:
        return pool
    pip = min(cost, key=int.bit_count)
    rest = _less(cost, pip)
    for mana in sorted({mana for mana in pool if mana & pip}, key=lambda mana: (_worth(mana), -pool.count(mana), mana)):
        if (left := left_after(_less(pool, mana), rest)) is not None:
            return left
    return None


def _worth(mana: int) -> int:
    return (mana & ~(1 << ANY.index("C"))).bit_count()


def _less(some: Mana, one: int) -> Mana:
    at = some.index(one)
    return some[:at] + some[at + 1 :]
