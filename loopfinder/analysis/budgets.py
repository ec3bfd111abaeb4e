"""How long a set of cards is worth searching, by how the sets most like it have turned out."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field

from loopfinder.graph.chains import SMALL
from loopfinder.mechanics.bodies import Cards

PLANNED_ROUNDS = (30, 65, 120, 200, 360)  # the moves that a search along a chain may be given
USUAL = 0.42  # the odds of a set like no other
USUAL_IN_A_DECK, USUAL_NEARBY = 8, 1.2  # the sets that this counts as, among those of a deck and those that are alike
# By the number of cards, the odds that earn each round after the first. Only a larger effort takes them above one.
WORTH_A_ROUND = {SMALL: (0, 0.1, 0.2, 0.35), 4: (0.1, 0.2, 0.4, 1), 5: (0.14, 0.36, 1, 2)}
BARREN = 3  # failures
REMOTE, GLANCE = 0.05, (18,)  # odds that are worth only about the moves of one pass
SECOND_LOOK = (*PLANNED_ROUNDS, 720)  # whatever the odds


@dataclass
class Odds:
    looped: dict[Cards, bool] = field(default_factory=dict)  # for each set that has been searched

    def of(self, cards: Cards) -> float:
        """A set that has all of these cards but one counts in full, and one that has most of them counts half."""
        size = cards.bit_count()
        loops, sets = USUAL_NEARBY * (USUAL if size <= SMALL else self._of_large_sets()), USUAL_NEARBY
        for other, looped in self.looped.items():
            if (shared := (cards & other).bit_count()) >= max(2, size // 2 + 1):
                weight = 1 if shared >= size - 1 else 0.5
                loops, sets = loops + weight * looped, sets + weight
        return min(loops / sets, self._in_a_barren_place(cards))

    def _in_a_barren_place(self, cards: Cards) -> float:
        """Where several cards have failed in the place of one of these, and none has looped, little else counts."""
        places: dict[Cards, list[bool]] = {}
        for other, looped in self.looped.items() if cards.bit_count() > SMALL else ():
            if (cards & ~other).bit_count() == 1 == (other & ~cards).bit_count():
                places.setdefault(cards & other, []).append(looped)
        failures = max((len(tried) for tried in places.values() if not any(tried)), default=0)
        return USUAL * USUAL_NEARBY / (USUAL_NEARBY + failures) if failures >= BARREN else 1

    def _of_large_sets(self) -> float:
        """Less than usual in a deck where fewer than half as many have looped."""
        large = [looped for cards, looped in self.looped.items() if cards.bit_count() > SMALL]
        share = (sum(large) + USUAL * USUAL_IN_A_DECK) / (len(large) + USUAL_IN_A_DECK)
        return min(USUAL, 2 * share)

    def rounds_for(self, cards: Cards, effort: int) -> Sequence[int]:
        odds = self.of(cards) * effort
        more = sum(odds >= enough for enough in WORTH_A_ROUND[min(5, max(SMALL, cards.bit_count()))])
        return PLANNED_ROUNDS[: 1 + more] if more or odds >= REMOTE else GLANCE
