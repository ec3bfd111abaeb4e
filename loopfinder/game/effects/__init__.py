"""Plays the effects. Each has one function, which `@plays` gives to `performing` as its module is imported."""

from loopfinder.game.effects import counters, objects, permanents, players, spells, structure, tokens  # noqa: F401
