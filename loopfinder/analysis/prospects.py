"""Judges which sets to search first, by how the sets most like them have turned out. It rules none out."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from loopfinder.analysis.tuning import TUNING
from loopfinder.mechanics.bodies import Cards


@dataclass
class Prospects:
    looks: Counter[Cards] = field(default_factory=Counter)  # how often each set has been searched
    looped: dict[Cards, bool] = field(default_factory=dict)  # for each of those
    stuck: set[Cards] = field(default_factory=set)  # those with no way round so far, even with mana on credit

    def note(self, cards: Cards, looped: bool, stuck: bool) -> None:
        self.looks[cards] += 1
        self.looped[cards] = looped
        (self.stuck.add if stuck else self.stuck.discard)(cards)

    def skip_to_longest(self, cards: Cards) -> None:
        self.looks[cards] = len(TUNING.looks) - 1

    def retire(self, cards: Cards) -> None:
        self.looks[cards] = len(TUNING.looks)

    def has_had_its_share(self, cards: Cards) -> bool:
        return self.looks[cards] >= len(TUNING.looks)

    def is_poor(self, cards: Cards) -> bool:
        return self._doubt(cards) > TUNING.tries

    def best(self, sets: Iterable[Cards]) -> Cards | None:
        """Give the set that is most worth another search, unless all have had their share. Small ones are likelier."""
        left = (cards for cards in sets if not self.has_had_its_share(cards))
        return min(left, key=lambda cards: self._doubt(cards) + (TUNING.tries + 1) * cards.bit_count(), default=None)

    def _doubt(self, cards: Cards) -> float:
        """Count the failed searches of a set and of those like it, less the successes. The less alike, the less."""
        doubt, size = 0.0, cards.bit_count()
        for other, looped in self.looped.items():
            shared = (other & cards).bit_count()
            if other == cards:
                doubt += TUNING.tries * self.looks[cards]
            elif other in self.stuck and shared == other.bit_count() > 1:
                doubt += TUNING.tries + 1
            elif shared and other.bit_count() <= size:
                doubt += (-1 if looped else 1) / TUNING.few ** (max(2, size - 1) - shared)
        return doubt
