"""Holds the phrases of rules text, by topic. Importing a module adds its rows to the parser's tables."""

from loopfinder.oracle.grammar import (  # noqa: F401
    actors,
    amounts,
    casting,
    chance,
    changes,
    clauses,
    conditions,
    costs,
    effects,
    events,
    mana,
    modes,
    nouns,
    picking,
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

# isort: split
# Where two rows read the same words the earlier wins, so the rarer wordings come last.
from loopfinder.oracle.grammar import (  # noqa: F401
    blocking,
    history,
    keeping,
    next_spell,
    outcomes,
    permissions,
    prevention,
    qualifiers,
    rare_events,
    rare_facts,
    rare_instructions,
    rare_statics,
    sizes,
)
