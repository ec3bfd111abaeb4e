"""Shows how a card was read."""

from __future__ import annotations

from collections.abc import Iterable

from loopfinder.api.results import Reading, Unread
from loopfinder.oracle import compile_card, ir, show, unread
from loopfinder.sources import Pool, open_pool


def read_card(name: str, *, pool: Pool | None = None) -> Reading:
    """Give a card's text, what it compiles to, and the text that was not understood."""
    card = (pool or open_pool()).find(name)
    compiled = compile_card(card)
    text = "\n//\n".join(face.text for face in card.faces)
    return Reading(name=card.name, text=text, compiled=show(compiled), unread=tuple(unread(compiled)))


def unread_in(cards: Iterable[ir.Card]) -> tuple[Unread, ...]:
    return tuple(dict.fromkeys(Unread(card=card.name, text=text) for card in cards for text in unread(card)))
