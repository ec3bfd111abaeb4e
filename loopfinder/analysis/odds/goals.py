"""Puts a win in the terms of one deck's cards."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from loopfinder.analysis.odds.parts import Cost, Part
from loopfinder.analysis.odds.payment import Mana, mana_of
from loopfinder.analysis.odds.shuffles import Shuffles
from loopfinder.value import Value


class Need(NamedTuple):
    part: Part
    cards: int  # those that will do
    mana: Mana | None  # to cast one
    then: Mana
    of_lands: bool  # any lands will do


class Goal(Value, eq=False):
    needs: tuple[Need, ...]  # the pieces first
    to_start: Mana
    pieces: int  # every copy of each
    singles: int  # those of which the deck has one copy, so that it takes that very card

    @classmethod
    def of(cls, parts: Sequence[Part], starting_mana: Cost, deck: Shuffles) -> Goal:
        lands = sum(card.bit for card in deck.cards if card.land)
        needs = []
        for part in parts:
            cards, mana = deck.bits(part.cards), None if part.mana is None else mana_of(part.mana)
            of_lands = not part.is_piece and part.zone == "battlefield" and not cards & ~lands
            needs.append(Need(part, cards, mana, mana_of(part.then), of_lands))
        pieces = {need.cards for need in needs if need.part.is_piece}
        singles = sum(cards for cards in pieces if cards.bit_count() == 1)
        return cls(tuple(needs), mana_of(starting_mana), sum(pieces), singles)

    @property
    def mana(self) -> int:
        return len(self.to_start) + sum(len(need.mana or ()) + len(need.then) for need in self.needs)
