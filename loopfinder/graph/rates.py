"""Solves linear problems over rates, which need not be whole."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction

from loopfinder.check.smt import model, problem


def satisfiable(names: Sequence[str], facts: Sequence[str]) -> bool:
    return model(problem(names, "Real", facts), ()) is not None


def least_rates(names: Sequence[str], facts: Sequence[str], least: str) -> dict[str, Fraction] | None:
    # To optimize takes z3 far longer than to decide, even where there is no answer.
    if not satisfiable(names, facts):
        return None
    values = model(f"{problem(names, 'Real', facts)}(minimize {least})", tuple(names))
    return None if values is None else dict(zip(names, values, strict=True))
