"""Declares a deck whose names have been looked up."""

from dataclasses import dataclass, replace

from loopfinder.sources import OracleCard


@dataclass(frozen=True)
class Unknown:
    """A name in the deck that the pool lacks."""

    name: str
    line: int | None  # None in JSON and XML.
    suggestions: tuple[str, ...] = ()
    count: int = 1
    is_commander: bool = False

    def __str__(self) -> str:
        where = f" (line {self.line})" if self.line else ""
        return self.name + where + (f": did you mean {' or '.join(self.suggestions)}?" if self.suggestions else "")


@dataclass(frozen=True)
class PassedOver:
    """Something in the file that could be a card of the deck, and was not read as one."""

    text: str
    line: int | None  # None in JSON and XML.
    card: OracleCard | None = None  # The one that it names, if the pool has it.

    def __str__(self) -> str:
        return self.text + (f" (line {self.line})" if self.line else "")


@dataclass(frozen=True)
class Deck:
    title: str
    commanders: tuple[OracleCard, ...]
    cards: tuple[tuple[OracleCard, int], ...]  # With the commanders; no sideboard, maybeboard, companion or tokens.
    unknown: tuple[Unknown, ...] = ()
    notes: tuple[str, ...] = ()  # What was inferred, and what was left out.
    sideboard: tuple[tuple[OracleCard, int], ...] = ()
    sideboard_size: int = 0  # With its unknown names.
    companions: tuple[OracleCard, ...] = ()
    passed_over: tuple[PassedOver, ...] = ()

    @property
    def with_companions(self) -> "Deck":
        """Give the deck with its companion among its cards, since a game can always bring that into play."""
        held = dict(self.cards)
        return replace(self, cards=(*self.cards, *((card, 1) for card in self.companions if card not in held)))

    @property
    def size(self) -> int:
        """Say how many cards the list holds, known or not."""
        return sum(count for _, count in self.cards) + sum(entry.count for entry in self.unknown)

    @property
    def mostly_unknown(self) -> bool:
        """Say whether most names are unknown. If so, finding nothing in this deck says little about it."""
        return len(self.unknown) > len(self.cards)
