"""Holds a deck as solitaire sees it, and deals its seeded games, with mulligans."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property
from random import Random
from typing import NamedTuple

from loopfinder.analysis.odds.payment import GENERIC, Mana
from loopfinder.analysis.odds.uses import CardUse, Land, cost_of, land_of, use_of
from loopfinder.oracle import ir
from loopfinder.value import Value

GAMES = 2000
HAND = 7
KEPT = (7, 7, 6, 5)  # cards, after each shuffle: the first mulligan is free (CR 103.5c), and the last hand is kept
KEEPABLE = range(2, 6)  # lands in seven cards
COMPANION_FEE = (GENERIC,) * 3  # CR 702.139a


class Card(Value, eq=False):
    """One copy."""

    name: str
    bit: int  # its own, for sets of cards
    cost: Mana = ()
    land: Land | None = None
    use: CardUse | None = None
    fee: Mana = ()  # to get it from outside the game


class Deal(NamedTuple):
    order: Sequence[Card]  # from the top, with the opening hand first
    kept: int  # of the hand


class Shuffles:
    """Each card has its own random places, so two lists that differ by a card get games that are otherwise alike."""

    def __init__(
        self,
        cards: Mapping[ir.Card, int],
        commanders: Collection[str],
        companions: Collection[str] = (),
        unknown: int = 0,
    ) -> None:
        deck = sorted(cards, key=lambda card: card.name)
        within = [card for card in deck if card.name not in commanders and card.name not in companions]
        self.cards: list[Card] = []
        for card in deck:
            reading = cost_of(card.faces[0]), land_of(card, within), use_of(card, within)
            fee = COMPANION_FEE if card.name in companions else ()
            self.cards += [Card(card.name, 1 << len(self.cards) + n, *reading, fee) for n in range(cards[card])]
        self.cards += [Card("", 1 << len(self.cards) + n) for n in range(unknown)]
        self.at_hand = [card for card in self.cards if card.name in commanders or card.fee]
        self.library = [card for card in self.cards if card not in self.at_hand]

    def bits(self, names: Iterable[str]) -> int:
        wanted = set(names)
        return sum(card.bit for card in self.cards if card.name in wanted)

    @cached_property
    def deals(self) -> list[Deal]:
        copies: dict[str, int] = {}
        places = []
        for card in self.library:
            copies[card.name] = copies.get(card.name, 0) + 1
            random = Random(f"{card.name} {copies[card.name]}".encode(errors="surrogatepass"))
            places.append(memoryview(random.randbytes(4 * GAMES * len(KEPT))).cast("I"))
        return [self._dealt(places, game) for game in range(GAMES)]

    def _dealt(self, places: Sequence[Sequence[int]], game: int) -> Deal:
        for number, kept in enumerate(KEPT, game * len(KEPT)):
            place = [some[number] for some in places]
            deal = Deal([self.library[at] for at in sorted(range(len(place)), key=place.__getitem__)], kept)
            if _is_keepable(deal.order[:HAND]):
                break
        return deal


def _is_keepable(hand: Sequence[Card]) -> bool:
    """With a land, a source that costs one mana or none is as good as a second."""
    lands = sum(card.land is not None for card in hand)
    cheap = any(card.use and card.use.sources and len(card.use.cost) <= 1 for card in hand)
    return lands in KEEPABLE or (lands == 1 and cheap)
