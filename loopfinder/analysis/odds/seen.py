"""Counts exactly how often the top cards of a library hold all the cards of some win."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from math import comb

Needs = frozenset[tuple[str, int]]  # the copies of each card that one win takes
Hands = tuple[int, ...]  # how many there are of each size, from none up


def chances_of_seeing(
    wins: Iterable[Mapping[str, int]], copies: Mapping[str, int], library: int, depths: Sequence[int]
) -> list[float]:
    """Give the chance for each number of cards from the top. `copies` are those in the library."""
    sizes = range(min(max(depths), library) + 1)

    def any_hands(cards: int) -> Hands:
        return tuple(comb(cards, size) for size in sizes)

    def both(one: Hands, other: Hands) -> Hands:
        return tuple(sum(one[part] * other[size - part] for part in range(size + 1)) for size in sizes)

    def cards_in(some: Iterable[Needs]) -> int:
        return sum(copies[name] for name in {name for needs in some for name, _ in needs})

    @cache
    def without_a_win(some: frozenset[Needs]) -> Hands:
        """Count those of these wins' own cards."""
        if not some or frozenset() in some:
            return (int(not some), *(0 for _ in sizes[1:]))
        if (joined := _sharing_cards(some)) != some:
            return both(without_a_win(joined), without_a_win(some - joined))
        uses = Counter(name for needs in some for name, _ in needs)
        name, hands = max(sorted(uses), key=uses.__getitem__), [0 for _ in sizes]
        for held in sizes[: copies[name] + 1]:
            rest = _least(_less(needs, name) for needs in some if dict(needs).get(name, 0) <= held)
            others = both(without_a_win(rest), any_hands(cards_in(some) - copies[name] - cards_in(rest)))
            for size in sizes[held:]:
                hands[size] += comb(copies[name], held) * others[size - held]
        return tuple(hands)

    possible = _least(frozenset(win.items()) for win in wins if all(copies.get(c, 0) >= n for c, n in win.items()))
    misses = both(without_a_win(possible), any_hands(library - cards_in(possible)))
    return [1 - misses[size] / comb(library, size) for size in (min(depth, library) for depth in depths)]


def _less(needs: Needs, name: str) -> Needs:
    return frozenset(entry for entry in needs if entry[0] != name)


def _least(wins: Iterable[Needs]) -> frozenset[Needs]:
    """Leave out each that takes all that another does."""
    kept: list[Needs] = []
    for needs in sorted(set(wins), key=len):
        if not any(map(needs.issuperset, kept)):
            kept.append(needs)
    return frozenset(kept)


def _sharing_cards(wins: frozenset[Needs]) -> frozenset[Needs]:
    """Give one of the wins, with all that shared cards join it to. The others are independent of those."""
    names, joined = {min(name for needs in wins for name, _ in needs)}, frozenset[Needs]()
    while (more := frozenset(needs for needs in wins if any(name in names for name, _ in needs))) != joined:
        names, joined = {name for needs in more for name, _ in needs}, more
    return joined
