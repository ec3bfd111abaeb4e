"""Plays the effects. Each has one function, which `@plays` gives to `performing` as its module is imported."""

from loopfinder.game.effects import (  # noqa: F401
    chance,
    counters,
    objects,
    options,
    permanents,
    players,
    spells,
    structure,
    tokens,
)
