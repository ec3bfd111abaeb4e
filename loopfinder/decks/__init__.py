"""Reads a deck from a file as people have it, and says whether it is legal."""

from loopfinder.decks.deck import Deck, PassedOver, Unknown
from loopfinder.decks.extra_cards import parse_cards, read_cards
from loopfinder.decks.files import DeckFile, deck_files
from loopfinder.decks.legality import commander_problems, constructed_problems
from loopfinder.decks.reader import deck_led_by, parse_deck, read_deck

__all__ = [
    "Deck",
    "DeckFile",
    "PassedOver",
    "Unknown",
    "commander_problems",
    "constructed_problems",
    "deck_files",
    "deck_led_by",
    "parse_cards",
    "parse_deck",
    "read_cards",
    "read_deck",
]
