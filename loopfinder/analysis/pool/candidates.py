"""Joins one card with the index, for the cards that are worth a closer look beside it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from loopfinder.analysis.pool.entries import Pairing
from loopfinder.analysis.pool.index import Entry, PoolIndex
from loopfinder.graph.join import draws_on, together
from loopfinder.graph.profiles import ANY_TEXT


def candidates(index: PoolIndex, card: Entry, among: Iterable[Entry]) -> Iterator[tuple[Entry, Pairing]]:
    for other in among:
        if way := _way_round(index, card, other):
            yield other, way
        if not (card.brings.isdisjoint(other.takes) and card.takes.isdisjoint(other.brings)):
            shared = (card.brings & other.takes) | (card.takes & other.brings)
            yield from ((other, Pairing[kind]) for kind in sorted({name.split()[0] for name in shared}))


def is_mirrored(card: Entry, by: Entry) -> bool:
    return bool(by.mirrors) and (ANY_TEXT in by.mirrors or not by.mirrors.isdisjoint(card.asks))


def _way_round(index: PoolIndex, one: Entry, other: Entry) -> Pairing | None:
    mirrored = is_mirrored(one, other), is_mirrored(other, one)
    if (mirrored[0] and one.goes_on[1]) or (mirrored[1] and other.goes_on[1]):
        return Pairing.CHAIN
    (offers, wants), (its_offers, its_wants) = one.reach[mirrored[0]], other.reach[mirrored[1]]
    feeds, is_fed = offers & its_wants, its_offers & wants
    frees = (one.freely & its_wants and not other.goes_on[0]) or (other.freely & wants and not one.goes_on[0])
    if not (frees or (feeds and (is_fed or one.idles)) or (is_fed and other.idles)):
        return None
    alive = together([index.rules(one, mirrored[0]), index.rules(other, mirrored[1]), index.table])
    if not (alive[0].has_text and alive[1].has_text and (alive[0].has_an_ability or alive[1].has_an_ability)):
        return None
    feeds, is_fed = feeds and draws_on(alive, 1, 0), is_fed and draws_on(alive, 0, 1)
    if (feeds and is_fed) or (frees and (feeds or is_fed)):
        return Pairing.CHAIN
    pays = (feeds and one.idles and alive[1].yields) or (is_fed and other.idles and alive[0].yields)
    return Pairing.PAYOFF if pays else None
