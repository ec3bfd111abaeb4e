"""A deck, once its names have been looked up."""

from dataclasses import dataclass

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
class Deck:
    title: str
    commanders: tuple[OracleCard, ...]
    cards: tuple[tuple[OracleCard, int], ...]  # With the commanders; no sideboard, maybeboard, companion or tokens.
    unknown: tuple[Unknown, ...] = ()
    notes: tuple[str, ...] = ()  # What was inferred, and what was left out.
    sideboard: tuple[tuple[OracleCard, int], ...] = ()
    sideboard_size: int = 0  # With its unknown names.

    @property
    def size(self) -> int:
        """How many cards the list holds, known or not."""
        return sum(count for _, count in self.cards) + sum(entry.count for entry in self.unknown)

    @property
    def mostly_unknown(self) -> bool:
        """If so, finding nothing in this deck says little about it."""
        return len(self.unknown) > len(self.cards)
