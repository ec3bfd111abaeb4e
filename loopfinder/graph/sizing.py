"""A net of bounded size. Its transitions grow with the square of the cards or faster, and a cube has a thousand."""

from __future__ import annotations

import gc
from collections.abc import Container, Sequence
from contextlib import suppress

from loopfinder.graph.net import Net, takers_among
from loopfinder.graph.pruning.body_only_cards import lively_among
from loopfinder.mechanics.abilities import transitions_of
from loopfinder.mechanics.bodies import union
from loopfinder.mechanics.wiring import Room, TooLarge
from loopfinder.oracle import ir

MOST_TRANSITIONS = 80_000


def net_within(cards: Sequence[ir.Card], commanders: Container[str], most_cards: int, effort: int) -> tuple[Net, bool]:
    """With whether it is whole. The transitions that take the most cards are the first to be left out."""
    limit = MOST_TRANSITIONS * effort
    for size in (most_cards, *range(min(most_cards - 1, 3), 1, -1)):
        with suppress(TooLarge):
            return Net(transitions_of(cards, commanders, room=Room(size, transitions=limit))), size == most_cards
        gc.collect()  # what was given up is full of cycles, and the next attempt needs its memory
    alone = transitions_of(cards, commanders, room=Room(1))
    lively = union(lively_among(alone, takers_among(alone)).values())
    with suppress(TooLarge):
        return Net(transitions_of(cards, commanders, room=Room(2, lively, 2 * limit))), False
    gc.collect()
    return Net(alone), False
