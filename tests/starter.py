"""Searching among the starter pool's cards, as printed or reworded."""

from dataclasses import replace
from functools import cache

from loopfinder.analysis.card_set import find
from loopfinder.game.table import Table
from loopfinder.oracle import compile_card
from loopfinder.search.start import pieces_of
from loopfinder.sources import starter_pool

QUICK = 600


def printed(name):
    return starter_pool().find(name)


def compiled(names):
    return [compile_card(printed(name)) for name in names.split(" + ")]


def reworded(name, old, new):
    card = printed(name)
    assert old in card.faces[0].text
    return compile_card(replace(card, faces=(replace(card.faces[0], text=card.faces[0].text.replace(old, new)),)))


def whole_loops(cards, commanders=(), moves=QUICK):
    """The proven loops that need every one of these cards."""
    loops = find(pieces_of(cards, commanders), Table(), moves).loops
    return [loop for loop in loops if len(loop.pieces) == len(cards) and not loop.doubts]


@cache
def loops_of(names):
    return whole_loops(compiled(names))


def results(loops):
    return {name for loop in loops for name in loop.replay.gains}
