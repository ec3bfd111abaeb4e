"""Declares the words in which a claim is made. It imports nothing, so an answer can use them without the engine."""

from typing import Literal

Class = Literal["optional", "mandatory", "net-positive", "finite", "lock"]
Outcome = Literal["win", "knockout", "draw", "advantage", "none"]
WinsBy = Literal["now", "combat", "next_draw", "upkeep"]
Restraint = Literal["spells", "mana", "untap", "turn"]  # what a lock takes from a player
Bound = Literal["library", "life"]
