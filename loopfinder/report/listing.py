"""Writes a deck's list as it was read."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from loopfinder import Deck, DeckFile


def checked(file: DeckFile, deck: Deck, problems: list[str]) -> dict[str, Any]:
    """Give the JSON of `check`."""
    return {
        "schema": 1,
        "file": file.path,
        "title": deck.title,
        "commanders": [card.name for card in deck.commanders],
        "cards": {card.name: count for card, count in deck.cards},
        "size": deck.size,
        "unknown": [entry.name for entry in deck.unknown],
        "unknown_details": [asdict(entry) for entry in deck.unknown],
        "notes": deck.notes,
        "companions": [card.name for card in deck.companions],
        "passed_over": [str(one) for one in deck.passed_over],
        "problems": problems,
        "legal": False if problems else None if deck.unknown or deck.passed_over else True,
    }


def changed_list(deck: Deck, added: Sequence[str], cut: Sequence[str]) -> str:
    """Give a plain list of the deck, with one copy more of each card that is added and one less of each that is cut."""
    leaders = Counter(card.name for card in deck.commanders)
    leaders += Counter(entry.name for entry in deck.unknown if entry.is_commander)
    cards = Counter({card.name: count for card, count in deck.cards} | {one.name: one.count for one in deck.unknown})
    boards = {
        "Commander": leaders,
        "Companion": Counter(card.name for card in deck.companions),
        "Deck": cards + Counter(added) - Counter(cut) - leaders,
        "Sideboard": Counter({card.name: count for card, count in deck.sideboard}),
    }
    rows = {board: [f"{count} {name}" for name, count in held.items()] for board, held in boards.items() if held}
    return "\n\n".join("\n".join([board, *lines]) for board, lines in rows.items()) + "\n"
