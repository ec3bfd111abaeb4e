"""Says which cards a deck's combos hinge on."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Literal, NamedTuple

from loopfinder import Odds
from loopfinder.api.families import Family

MOST_COLUMNS, MOST_ROWS = 8, 14

Part = Literal["needed", "option", "payoff", ""]


class Hinge(NamedTuple):
    card: str
    parts: list[Part]  # in each of the first families
    combos: int  # of all the families, those that it is a piece of
    fall: float  # in the odds of a win, without it


def hinges(folded: Sequence[Family], odds: Odds | None = None) -> list[Hinge]:
    """Give the cards of the first families: the linchpins of the odds first, then those that the most of them need."""
    falls = {one.card: one.fall for one in odds.linchpins} if odds else {}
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
    rows = [
        Hinge(card, [found.get(n, "") for n in columns], counts[card], falls.get(card, 0))
        for card, found in parts.items()
    ]
    return sorted(
        rows, key=lambda row: (-row.fall, -row.parts.count("needed"), -row.combos, row.parts.count(""), row.card)
    )
