"""The tables that a search of some cards starts from."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from loopfinder.game.objects import BLANK
from loopfinder.game.table import Piece, Table
from loopfinder.game.watched_history import WatchedHistory
from loopfinder.oracle import ir
from loopfinder.search import props
from loopfinder.search.props import Prop, Use
from loopfinder.search.start import Start

LARGE_PAYMENT = 20  # of life, for which a line may assume more than the table's

Supply = Callable[[list[Prop]], Iterable[Prop]]  # cuts the props that are wished for down to those that can be had


def starts_for(pieces: tuple[Piece, ...], table: Table, supply: Supply = list) -> Iterator[Start]:
    """From the barest table to the fullest."""
    cards = [piece.card for piece in pieces]
    wished = list(supply(props.wished(cards, WatchedHistory.of(cards))))
    watched = WatchedHistory.of((*cards, *table.against))
    payments = [node.amount for card in cards for node in card.nodes if isinstance(node, ir.LoseLife)]
    life = max((amount for amount in payments if isinstance(amount, int) and amount >= LARGE_PAYMENT), default=0)
    start = Start(pieces, watched, table, extra_life=life, on_credit=not watched.takes_time)
    last = None
    for use in Use:
        some = tuple(prop for prop in wished if prop.use <= use)
        library = props.library_wished(cards) if use == Use.FODDER else BLANK
        if (some, library) != last:
            last = (some, library)
            yield replace(start, props=some, library_face=library)
    if watched.takes_time:
        yield replace(start, on_credit=True)
