"""Holds the numbers that trade a search's time against what it finds. None of them decides what is proven."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True)
class Tuning:
    first_round: int = 30  # moves from a table, before its map is first looked over for loops
    round_growth: int = 2  # how many times longer each round is than the one before
    free_moves: int = 2500  # from each table, for a set of cards that somebody asked about
    brief_moves: int = 250  # from each table, for a side question about such a set
    planned_moves: int = 360  # along one chain of the graph


TUNING = Tuning()
