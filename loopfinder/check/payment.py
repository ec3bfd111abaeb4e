"""Whether mana on credit is paid back."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import combinations

from loopfinder.game.things import Mana, Pip


def pays(made: Mapping[Mana, int], paid: Mapping[Pip, int]) -> bool:
    """By Hall's theorem: any kinds of cost together need no more than the mana that could pay one of them."""
    return all(
        sum(paid[pip] for pip in pips) <= sum(count for mana, count in made.items() if any(p.takes(mana) for p in pips))
        for size in range(1, len(paid) + 1)
        for pips in combinations(paid, size)
    )
