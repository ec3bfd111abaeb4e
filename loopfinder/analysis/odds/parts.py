"""Says what a line needs of a deck, in terms that a game of solitaire can follow."""

from __future__ import annotations

from dataclasses import dataclass

Cost = tuple[str, ...]  # for each mana, the colors that it may be


@dataclass(frozen=True, kw_only=True)
class Part:
    """One piece of a line, or some like props."""

    cards: tuple[str, ...]  # any of these will do
    count: int = 1
    zone: str = "battlefield"
    is_piece: bool = True
    mana: Cost | None = None  # to cast it; None for the card's own cost
    then: Cost = ()  # to attach, transform or charge it
    waits: bool = False  # it has to be there a turn early
    tapped_for_mana: bool = False  # by the line, so that its mana cannot also pay for the start
