"""Holds the numbers that trade a search's time against what it finds. None of them decides what is proven."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True)
class Tuning:
    first_round: int = 30  # moves from a table, before its map is first looked over for loops
    round_growth: int = 2  # how many times longer each round is than the one before
    free_moves: int = 2500  # from each table, for a set of cards that somebody asked about
    brief_moves: int = 240  # from each table, for a side question about such a set
    chain_steps: int = 5000  # to find the chains of one set of cards
    steepness: float = 2.5  # how many steps of one likelihood cost as much as one step of the next
    few: int = 4  # alternatives that are tried, where each takes a search, a solver or many moves
    many: int = 12  # alternatives that are tried, where each is cheap
    most_trips: int = 24  # round a map's cycles, in one pass that mixes several
    starting_counters: int = 2  # on a card that spends or counts them, in the likeliest layout
    usual_objects: int = 35  # on the table where a move is one unit of work


TUNING = Tuning()
