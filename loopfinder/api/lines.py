"""Each way to play a combo as a combo of its own, and what it costs."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from loopfinder.api.results import Combo, Line
from loopfinder.sources.card import mana_value

_TO_START = re.compile(r"You have (.*) to start\.")
_MANY_ALIKE = re.compile(r"(\d+) \{\D[^}]*\}")  # as in "9 {G}"
_IN_ALL = re.compile(r"That is (\d+) mana in all")


def lines_of(combos: Iterable[Combo]) -> Iterator[Combo]:
    """Each combo alone, and with each of its payoffs, whose cards are then among its own."""
    for combo in combos:
        alone = replace(combo, payoffs=())
        yield alone
        for payoff in combo.payoffs:
            yield replace(alone, **vars(replace(payoff, cards=tuple(sorted(combo.cards + payoff.cards)))))


def is_idle(line: Line) -> bool:
    """It yields nothing, or is no more than cards doing what they are for: spending life, or one card a library."""
    if line.outcome != "advantage":
        return line.outcome == "none"
    return line.bound == "life" or (line.bound is not None and len(line.cards) == 1)


def mana_of(line: Line, values: Mapping[str, int]) -> tuple[int, int]:
    """To cast the pieces, whose mana values are given, and then to start: as the line's own sentences have it."""
    costs = " ".join(found[1] for text in line.requires if (found := _TO_START.fullmatch(text)))
    start = mana_value(_MANY_ALIKE.sub(r"{\1}", costs))
    in_all = max((int(found[1]) for text in line.from_hand if (found := _IN_ALL.match(text))), default=start)
    held = " ".join(text for text in line.start if text.endswith(("in your hand.", "in the command zone.")))
    start = max(0, start - sum(values[name] for name in line.cards if name.partition(" // ")[0] in held))
    return in_all - start, start


def needs_of(line: Line) -> list[str]:
    """What it requires besides mana."""
    return [text for text in line.requires if not _TO_START.fullmatch(text)]
