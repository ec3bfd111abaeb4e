"""Spares a program that asks about one deck the wait for its cards, by compiling them while the engine loads."""

from __future__ import annotations

import os
from importlib import import_module

from loopfinder.decks import Deck
from loopfinder.oracle.cards import compile_cards, uncompiled


def head_start(deck: Deck) -> None:
    """It forks, so call it before any thread is started."""
    cards = uncompiled(card for card, _ in deck.cards)
    if not cards or not hasattr(os, "fork"):
        return
    if not (compiler := os.fork()):
        try:
            compile_cards(cards)
        finally:  # Whatever went wrong shows when the cards are compiled again.
            os._exit(0)
    import_module("loopfinder.api.deck")
    if 2 * len(cards) > len(deck.cards):  # a deck that was mostly seen before may get all its chains from the store
        import_module("networkx")
    os.waitpid(compiler, 0)
