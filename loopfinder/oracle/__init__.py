"""Compiles Oracle text to typed abilities."""

from loopfinder.oracle.cards import compile_card, compile_cards
from loopfinder.oracle.printer import show, unread

__all__ = ["compile_card", "compile_cards", "show", "unread"]
