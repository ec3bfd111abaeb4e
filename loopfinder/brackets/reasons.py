"""Declares the reasons that an answer gives for a bracket."""

from dataclasses import dataclass
from typing import Literal

Topic = Literal["game_changers", "land_denial", "extra_turns", "combos"]
Basis = Literal["fact", "judgment"]


@dataclass(frozen=True, kw_only=True)
class Reason:
    topic: Topic
    bracket: int  # the lowest that allows it
    basis: Basis
    cards: tuple[str, ...]
    together: bool  # the cards are one combo, not each a case of it
    text: str
