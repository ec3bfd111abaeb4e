"""Holds the numbers that trade time against what is found. None of them decides what is proven.

It imports nothing, so any stage may read it. Work is counted in moves on a small table, and never in seconds.
"""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True)
class Tuning:
    # The search of one set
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

    # A deck's budget
    deck_work: int = 46_000  # for its loops
    payoff_work: int = 8_000  # for their payoffs, besides
    looks: tuple[int, ...] = (60, 240, 480)  # moves for each set that the graph proposes, and for each further look
    patience: int = 4_000  # work on further looks that may go by with nothing found
    tries: int = 2  # failures after which a like attempt is put off or given up
    small_set: int = 3  # cards: such sets are few, and the likeliest to be played

    # Chaining
    most_transitions: int = 80_000  # in one net
    first_steps: int = 100_000  # within which a usual deck has all the chains of one size
    steps_per_move: int = 22  # that take as long
    steps_per_transition: int = 7  # that take as long as making it, or putting it to z3
    set_steps: int = 400  # on one set of cards, after which it is quicker to ask z3 about it as a whole
    solver_steps: int = 8_000  # that take as long as z3 may; after so many on one set or size, rough chains will do
    tries_per_step: int = 10  # of transitions that a surplus might set off
    most_links: int = 80  # in a chain of two cards; each further card halves this and the next three
    most_debt: int = 32
    most_plays: int = 24
    most_choices: int = 4
    most_sharers: int = 3  # triggers or payments that meet one need between them
    steps_to_mana: int = 6  # transitions from a surplus to the mana that it makes
    mana_repeats: int = 4  # how often in a pass one ability is taken to make mana

    # Wins without a loop
    finite_work: int = 1_100  # for each set of cards; a deck's sets get `finite_sets` times as much
    finite_sets: int = 3  # how many sets may use all of that
    finite_props: int = 2  # that each card of a set of three is taken to have to itself

    # A finish
    finish_plays: int = 3  # in a row, of which only the last need come nearer to a win
    finish_work: int = 4_000  # for each aim

    # An opponent's plays
    opposing_work: int = 20_000  # on the ways to go on after them, for each line

    # A deck's cards in the place of props
    suppliers_tried: int = 14  # for one prop
    suppliers_listed: int = 8  # beyond those of the certificate
    listing_work: int = 5_000  # that goes on listing them, for a whole deck


TUNING = Tuning()
