"""What each effect does. One function an effect, found by the class of its IR node."""

from loopfinder.game.effects import counters, objects, permanents, players, spells, structure, tokens  # noqa: F401
from loopfinder.game.effects.table import perform

__all__ = ["perform"]
