"""Finds the cards that search your library for more than lands, and what each can find."""

from __future__ import annotations

import re

from loopfinder.mechanics.searches import could_find, library_filters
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
    places = {node.to for node in compiled.nodes if isinstance(node, ir.Move) and node.what is ir.IT}
    if places and places <= {"graveyard", "exile"} and not any(isinstance(n, ir.MayPlay) for n in compiled.nodes):
        return False
    choices = (node for node in compiled.nodes if isinstance(node, ir.Choose))
    return any(could_find(one, compiled, face) for choice in choices for one in library_filters(choice))


def _only_lands(wanted: str) -> bool:
    said = set(re.findall(r"[\w']+", wanted))
    return bool(said & _LANDS) and not said & (words.CARD_TYPES - _LANDS)
