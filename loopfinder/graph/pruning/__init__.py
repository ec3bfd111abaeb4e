"""These passes spare chaining work. Each can be switched off, and `benchmarks/pruning.py` shows what it pays."""

from enum import Flag, auto


class Pruning(Flag):
    BODY_ONLY_CARDS = auto()
    NOGOODS = auto()
    ROLES = auto()
    STACK_ORDER = auto()
    TRANSPOSITIONS = auto()
    WHOLE_SET_LP = auto()


EVERY_PASS = ~Pruning(0)
KEEPING_CARDS_OUT = Pruning.BODY_ONLY_CARDS | Pruning.ROLES  # no use where the cards are already chosen
