"""Builds a net of bounded size. Wired in full, a net grows with the square of the cards, and a cube has a thousand."""

from __future__ import annotations

import gc
from collections.abc import Container, Sequence
from contextlib import suppress

from loopfinder.analysis.tuning import TUNING
from loopfinder.graph.net import Net
from loopfinder.graph.pairs import Pairs, partners_among, wired_to
from loopfinder.mechanics.abilities import transitions_of
from loopfinder.mechanics.stand_ins import StandIn
from loopfinder.mechanics.wiring import OutOfRoom, Room
from loopfinder.oracle import ir


def net_within(
    cards: Sequence[ir.Card], commanders: Container[str], props: Sequence[StandIn], most_cards: int, effort: int
) -> tuple[Net, int]:
    """Give a net, and the most cards of the sets that it is whole for."""
    limit = TUNING.most_transitions * effort
    for size in (most_cards, TUNING.small_set):  # the largest sets are the first to be left out
        with suppress(OutOfRoom):
            return Net(transitions_of(cards, commanders, props=props, room=Room(size, transitions=limit))), size
        gc.collect()  # what was given up is full of cycles, and the next attempt needs its memory
    return net_of_pairs(cards, commanders, props, partners_among(cards, commanders, props)), 2


def net_of_pairs(
    cards: Sequence[ir.Card], commanders: Container[str], props: Sequence[StandIn], partners: Pairs
) -> Net:
    return Net(transitions_of(cards, commanders, props=props, room=Room(2, admits=wired_to(cards, partners))))
