"""Gives a deck's resource-transition graph."""

from __future__ import annotations

from os import PathLike
from typing import TYPE_CHECKING

from loopfinder.api.table import deck_given
from loopfinder.decks import Deck
from loopfinder.errors import InputError
from loopfinder.graph.export import plain_graph
from loopfinder.oracle import compile_card
from loopfinder.sources import Pool

if TYPE_CHECKING:
    import networkx as nx

MOST_CARDS = 200  # Each ability has a node for each card that it can act on, so the graph grows with the square.


def resource_graph(deck: Deck | str | PathLike[str], *, pool: Pool | None = None) -> nx.DiGraph[str]:
    """Resources point to the transitions that need them, and transitions to the resources that they give."""
    deck = deck_given(deck, pool)
    if len(deck.cards) > MOST_CARDS:
        raise InputError(f"a graph is of at most {MOST_CARDS} different cards, and this list has {len(deck.cards):,}")
    cards = [compile_card(card) for card, _ in sorted(deck.cards, key=lambda entry: entry[0].name)]
    graph = plain_graph(cards, [card.name for card in deck.commanders])
    graph.name = deck.title
    return graph
