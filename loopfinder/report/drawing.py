"""Places the parts of a loop's picture. It is one column and a way back up, so nothing can overlap at any width."""

from __future__ import annotations

import textwrap
from dataclasses import dataclass

from loopfinder import ComboLine

WIDTH = 340
LEFT, RIGHT = 44, 334  # of a card's box
SPINE, WAY_BACK = 70, 14  # the arrows down, and the one up
ROW = 18  # a line of text
CARD_LETTERS, LABEL_LETTERS = 30, 33  # that fit on a line, with room for wide ones
MOST_LABELS = 4


@dataclass(frozen=True)
class Stop:
    """A card's box, and the arrow that leaves it."""

    card: str
    rows: list[str]
    is_card: bool  # not a token, a prop or the turn
    top: int
    bottom: int
    labels: list[str]
    end: int  # of the arrow


@dataclass(frozen=True)
class Drawing:
    stops: list[Stop]
    standing: list[str]  # the cards that work without a move of their own
    told: str  # for those who cannot see it

    @property
    def height(self) -> int:
        return self.stops[-1].end + 8


def drawing_of(line: ComboLine) -> Drawing | None:
    stops, top = [], 6
    for link in line.cycle:
        rows = textwrap.wrap(link.card, CARD_LETTERS)
        gives = [*link.gives[: MOST_LABELS - 1], "and more"] if link.gives[MOST_LABELS:] else link.gives
        labels = [row for text in gives for row in textwrap.wrap(text, LABEL_LETTERS, subsequent_indent="\xa0\xa0")]
        bottom = top + 16 + ROW * len(rows)
        end = bottom + 20 + ROW * max(1, len(labels))
        stops.append(Stop(link.card, rows, link.card in line.cards, top, bottom, labels, end))
        top = end
    acting = {link.card for link in line.cycle}
    told = " ".join(f"{link.card}: {', '.join(link.gives) or 'then'}." for link in line.cycle)
    return Drawing(stops, [card for card in line.cards if card not in acting], f"{told} Repeat.") if stops else None
