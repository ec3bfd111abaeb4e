"""Holds the phrases of rules text, by topic. Importing a module adds its rows to the parser's tables."""

from loopfinder.oracle.grammar import (  # noqa: F401
    amounts,
    casting,
    clauses,
    conditions,
    costs,
    effects,
    events,
    mana,
    nouns,
    replacements,
    restrictions,
    riders,
    static_riders,
    statics,
    subjects,
    tokens,
    traits,
    zones,
)
