"""Says which cards a deck's combos hinge on."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Literal, NamedTuple

from loopfinder.report.families import Family

MOST_COLUMNS, MOST_ROWS = 8, 14

Part = Literal["needed", "option", "payoff", ""]


class Hinge(NamedTuple):
    card: str
    parts: list[Part]  # in each of the first families
    combos: int  # of all the families, those that it is a piece of


def hinges(folded: Sequence[Family]) -> list[Hinge]:
    """Give the cards of the first families: those that the most of them need first."""
    parts: dict[str, dict[int, Part]] = defaultdict(dict)
    for column, family in enumerate(folded[:MOST_COLUMNS]):
        if family.combos[0].outcome != "win":
            for cards, lines in family.payoffs().items():
                if any(line.outcome == "win" for line in lines):
                    for card in cards:
                        parts[card][column] = "payoff"
        for role in family.roles:
            for card in role:
                parts[card][column] = "needed" if len(role) == 1 else "option"
    counts = Counter(card for family in folded for card in frozenset().union(*family.roles))
    columns = range(len(folded[:MOST_COLUMNS]))
    rows = [Hinge(card, [found.get(n, "") for n in columns], counts[card]) for card, found in parts.items()]
    return sorted(rows, key=lambda row: (-row.parts.count("needed"), -row.combos, row.parts.count(""), row.card))
