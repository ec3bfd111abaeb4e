"""Plays by the rules: a state and a move give the next state and its events."""

# Whichever rule is used first, every effect can then be performed.
from loopfinder.game import effects  # noqa: F401
