"""Gives compiled cards, and keeps those of a deck from one run to the next. The grammar loads only when it must."""

import io
import pickle
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache

from loopfinder.oracle import ir
from loopfinder.sources.cache import Cache
from loopfinder.sources.card import OracleCard

_MOST_IN_MEMORY = 1 << 16
_MOST_RECENT = 1 << 12


@lru_cache(maxsize=_MOST_IN_MEMORY)
def compile_card(card: OracleCard) -> ir.Card:
    """Say what a card does. Text that is not understood is kept as `Unread` and `Opaque`."""
    from loopfinder.oracle.compiler import compiled

    return compiled(card)


def compile_cards(cards: Iterable[OracleCard]) -> list[ir.Card]:
    """Compile those of the cards that no earlier run has, and take the others from the cache."""
    with Cache("cards") as cache:
        return [_kept(card, cache) for card in cards]


def uncompiled(cards: Iterable[OracleCard]) -> list[OracleCard]:
    with Cache("cards") as cache:
        return [card for card in cards if not cache.get(repr(card))]


def _kept(card: OracleCard, cache: Cache) -> ir.Card:
    if stored := cache.get(repr(card)):
        with suppress(Exception):  # Unpickling may raise anything, and the card can always be compiled again.
            return loaded(stored)
    stored = dumped(compile_card(card))
    cache.put(repr(card), stored)
    return loaded(stored)  # so that a first run has the very objects that a later one will


def dumped(card: ir.Card) -> bytes:
    return pickle.dumps(card)


@lru_cache(maxsize=_MOST_RECENT)
def loaded(stored: bytes) -> ir.Card:
    card = _NodesOnly(io.BytesIO(stored)).load()
    if not isinstance(card, ir.Card):
        raise pickle.UnpicklingError("not a card")
    return card


class _NodesOnly(pickle.Unpickler):
    """Makes nothing but nodes of the IR, so what is in the cache cannot run code."""

    def find_class(self, module: str, name: str) -> type[ir.Node]:
        kind = getattr(ir, name, None)
        if isinstance(kind, type) and issubclass(kind, ir.Node):
            return kind
        raise pickle.UnpicklingError(f"{module}.{name} is not a node")
