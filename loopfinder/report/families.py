"""Folding combos that differ in one interchangeable card into one entry."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from loopfinder.api.results import Combo, Payoff


@dataclass
class Family:
    """The first combo, and those that swap one of its cards for another."""

    combos: list[Combo]
    shared: frozenset[str]

    @property
    def first(self) -> Combo:
        return self.combos[0]

    @property
    def swaps(self) -> list[str]:
        """The cards that can fill the open place, the first combo's own first."""
        return [card for combo in self.combos for card in combo.cards if card not in self.shared]

    @property
    def payoffs(self) -> list[Payoff]:
        """The first combo's. Another member may have a few more or fewer."""
        return [payoff for payoff in self.first.payoffs if not set(payoff.cards) <= set(self.swaps)]


def families(combos: Sequence[Combo]) -> list[Family]:
    left, found = list(combos), []
    while left:
        first = left[0]
        cards = frozenset(first.cards)
        kin = [combo for combo in left if _standing(combo) == _standing(first) and len(combo.cards) == len(first.cards)]
        options = [Family([c for c in kin if cards - {card} <= set(c.cards)], cards - {card}) for card in first.cards]
        family = max(options, key=lambda option: len(option.combos))
        if len(family.combos) == 1 or not family.shared:
            family = Family([first], cards)
        found.append(family)
        left = [combo for combo in left if all(combo is not member for member in family.combos)]
    return found


def _standing(combo: Combo) -> tuple[object, ...]:
    ends = combo.outcome if combo.outcome in ("win", "knockout", "draw") else ""
    return combo.status, ends, any(payoff.outcome == "win" for payoff in combo.payoffs) and not ends
