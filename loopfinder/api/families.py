"""Folds combos that differ only in interchangeable cards into one entry."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from loopfinder.api.results import Combo, Payoff

Role = frozenset[str]  # the cards that can fill one place


@dataclass(frozen=True)
class Family:
    """Every choice of one card for each role is one of the combos: no more is claimed than was proven."""

    roles: tuple[Role, ...]
    combos: tuple[Combo, ...]

    def payoffs(self) -> dict[tuple[str, ...], list[Payoff]]:
        """Group the payoffs by their cards, with one entry for each combo that they were proven with."""
        found = defaultdict(list)
        for combo in self.combos:
            for payoff in combo.payoffs:
                found[payoff.cards].append(payoff)
        return found

    def wins_with(self, cards: tuple[str, ...]) -> bool:
        """Say whether these cards were proven to make every one of the combos a win."""
        return all(any(p.cards == cards and p.outcome == "win" for p in combo.payoffs) for combo in self.combos)


def families(combos: Sequence[Combo], by_needs: bool = False) -> list[Family]:
    """Fold combos into families, in the order of their first combos. `by_needs`, only those that need the same."""
    found = [Family(tuple(frozenset({card}) for card in combo.cards), (combo,)) for combo in combos]
    while kin := _largest_kin(found, _needs_and_ending if by_needs else _ending):
        shared, members = kin
        role = frozenset(card for member in members for role in member.roles if role not in shared for card in role)
        merged = Family((*shared, role), tuple(combo for member in members for combo in member.combos))
        found = [merged if one is members[0] else one for one in found if all(one is not m for m in members[1:])]
    return found


def _largest_kin(
    found: Sequence[Family], kind: Callable[[Combo], object]
) -> tuple[tuple[Role, ...], list[Family]] | None:
    """Give the most families that end alike, and differ in just one role."""
    groups: dict[tuple[object, tuple[Role, ...]], list[Family]] = defaultdict(list)
    for family in found:
        if 1 < len(family.roles) == len(set(family.roles)):
            for role in family.roles:
                others = tuple(sorted((other for other in family.roles if other != role), key=sorted))
                groups[kind(family.combos[0]), others].append(family)
    kin = [(shared, members) for (_, shared), members in groups.items() if len(members) > 1]
    return max(kin, key=lambda one: len(one[1]), default=None)


def _needs_and_ending(combo: Combo) -> object:
    return combo.needs, combo.outcome, _ending(combo)


def _ending(combo: Combo) -> object:
    outcome = combo.outcome if combo.outcome in ("win", "knockout", "draw") else None
    return (
        combo.status,
        combo.doubts,
        combo.missing,
        combo.unverified,
        combo.bound,
        combo.loop_class == "finite",
        combo.locks,
        outcome,
    )
