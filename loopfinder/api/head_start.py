"""Spares a program that asks about one deck the wait for its cards, by compiling them while the engine loads."""

from __future__ import annotations

import os
from importlib import import_module

from loopfinder.decks import Deck
from loopfinder.oracle.cards import compile_cards, uncompiled

_ENGINE = ("loopfinder.api.questions", "networkx")


def head_start(deck: Deck) -> None:
    """It forks, so call it before any thread is started. It does nothing for a deck that was mostly seen before."""
    cards = uncompiled(card for card, _ in deck.cards)
    if 2 * len(cards) <= len(deck.cards) or not hasattr(os, "fork"):
        return
    if not (compiler := os.fork()):
        try:
            compile_cards(cards)
        finally:  # Whatever went wrong shows when the cards are compiled again.
            os._exit(0)
    for module in _ENGINE:
        import_module(module)
    os.waitpid(compiler, 0)
