"""Says what the IR's terms mean in a given state: who and what, how many, and whether."""

from loopfinder.game.meaning.amounts import ARITHMETIC, amount, qualities, signed, votes_of
from loopfinder.game.meaning.conditions import COMPARISONS, adds_up, holds
from loopfinder.game.meaning.events import happened
from loopfinder.game.meaning.subjects import (
    GRANTER_SLOT,
    fits,
    names_granter,
    present,
    recalled,
    relations,
    seated,
    seats,
)
from loopfinder.game.meaning.unknown import mind_holdings, mind_nonland, mind_short_hands

__all__ = [
    "ARITHMETIC",
    "COMPARISONS",
    "GRANTER_SLOT",
    "adds_up",
    "amount",
    "fits",
    "happened",
    "holds",
    "mind_holdings",
    "mind_nonland",
    "mind_short_hands",
    "names_granter",
    "present",
    "qualities",
    "recalled",
    "relations",
    "seated",
    "seats",
    "signed",
    "votes_of",
]
