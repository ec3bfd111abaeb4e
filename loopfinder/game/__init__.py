"""The rules engine: a state and a move give the next state and its events."""

# The rules refer to each other in circles, and this is an order in which they load.
from loopfinder.game import meaning  # noqa: F401
