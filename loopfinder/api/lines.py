"""Gives each way to play a combo as a combo of its own, and joins the combos of two searches."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace

from loopfinder.api.results import Combo, ComboLine


def lines_of(combos: Iterable[Combo]) -> Iterator[Combo]:
    """Give each combo alone, and with each of its payoffs, whose cards are then among its own."""
    for combo in combos:
        alone = replace(combo, payoffs=())
        yield alone
        for payoff in combo.payoffs:
            yield replace(alone, **vars(replace(payoff, cards=tuple(sorted(combo.cards + payoff.cards)))))


def merged(combos: Iterable[Combo], more: Iterable[Combo]) -> tuple[Combo, ...]:
    """Add the combos and payoffs of another search, where the first lacks them."""
    found: dict[object, Combo] = {}
    for combo in (*combos, *more):
        first = found.setdefault(key := (combo.cards, combo.status, combo.outcome == "draw", combo.spellbook_id), combo)
        known = {payoff.cards for payoff in first.payoffs}
        found[key] = replace(first, payoffs=(*first.payoffs, *(one for one in combo.payoffs if one.cards not in known)))
    return tuple(sorted(found.values(), key=lambda combo: combo.status != "proven"))


def is_idle(line: ComboLine) -> bool:
    """Say whether it yields nothing, or its cards only do what they are for: spending life, or one card a library."""
    if line.outcome != "advantage":
        return line.outcome == "none"
    return line.bound == "life" or (line.bound is not None and len(line.cards) == 1)
