"""Finds the cards that search your library for more than lands, and what each can find."""

from __future__ import annotations

import re

from loopfinder.game.layers import cost_value
from loopfinder.game.meaning import COMPARISONS
from loopfinder.oracle import compile_card, ir
from loopfinder.oracle import vocabulary as words
from loopfinder.sources import OracleCard

# Reminder text counts, for the sake of transmute and typecycling.
_SEARCH = re.compile(r"\bsearch (?:your |[\w ,/]+ (?:and/or|or|and) )library[\w ,/]*? for ([^.]*?cards?)\b( named)?")
_LANDS = words.LAND_TYPES | {"land"}


def is_tutor(card: OracleCard) -> bool:
    searches = (found for face in card.faces for found in _SEARCH.finditer(face.text.lower()))
    return any(not found[2] and not _only_lands(found[1]) for found in searches)


def can_find(tutor: OracleCard, card: OracleCard) -> bool:
    """Say whether a tutor can find a card to play it. It cannot where its search was not understood."""
    compiled, face = compile_card(tutor), compile_card(card).faces[0]
    if ir.Keyword("transmute") in compiled.nodes and _value(compiled.faces[0]) == _value(face):
        return True
    places = {node.to for node in compiled.nodes if isinstance(node, ir.Move) and node.what is ir.IT}
    if places and places <= {"graveyard", "exile"} and not any(isinstance(n, ir.MayPlay) for n in compiled.nodes):
        return False
    choices = (node for node in compiled.nodes if isinstance(node, ir.Choose))
    searches = (node for choice in choices for node in choice.nodes if isinstance(node, ir.Filter))
    return any(one.zone == "library" and not one.among and _fits(one, face) for one in searches)


def _only_lands(wanted: str) -> bool:
    said = set(re.findall(r"[\w']+", wanted))
    return bool(said & _LANDS) and not said & (words.CARD_TYPES - _LANDS)


def _value(face: ir.Face) -> int:
    return cost_value(face.cost or ())


def _fits(wanted: ir.Filter, face: ir.Face) -> bool:
    colors = len(face.words & words.COLORS)
    states = {"permanent": face.words & words.PERMANENT_TYPES, "colorless": not colors, "multicolored": colors > 1}
    found = face.words | {"card", *(word for word, true in states.items() if true)}
    found |= {ability.name for ability in face.abilities if isinstance(ability, ir.Keyword)}
    return (
        wanted.words <= found
        and not wanted.without & found
        and (not wanted.either or any(_fits(one, face) for one in wanted.either))
        and all(_passes(test, face) for test in wanted.tests)
    )


def _passes(test: ir.Condition, face: ir.Face) -> bool:
    """A bound that depends on the game, such as X, could be met. Any other test is taken to fail."""
    if not isinstance(test, ir.Compare) or not isinstance(test.left, ir.Stat):
        return False
    value = {"mana value": _value(face), "power": face.power, "toughness": face.toughness}.get(test.left.name)
    return value is not None and (not isinstance(test.right, int) or COMPARISONS[test.op](value, test.right))
