"""Asks z3, in SMT-LIB text, which it reads far faster than it builds Python objects."""

from __future__ import annotations

import threading
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cache, lru_cache
from typing import Any

RESOURCE_LIMIT = 2_000_000  # solver steps, not seconds, so that no answer depends on the machine
_ONE_AT_A_TIME = threading.Lock()  # a context of z3's cannot be used by two threads at once


class Undecided(Exception):
    """z3 ran out of steps."""


def total(terms: Iterable[str]) -> str:
    return f"(+ 0 0 {' '.join(terms)})"


def number(value: int) -> str:
    return str(value) if value >= 0 else f"(- {-value})"


def solve(names: Sequence[str], facts: Sequence[str], least: str | None = None) -> dict[str, int] | None:
    """Give whole numbers from zero up that satisfy the facts, with the term `least` as small as it can be."""
    values = model(problem(names, "Int", facts) + (f"(minimize {least})" if least else ""), tuple(names))
    return None if values is None else {name: int(value) for name, value in zip(names, values, strict=True)}


def problem(names: Sequence[str], sort: str, facts: Sequence[str]) -> str:
    declarations = "".join(f"(declare-const {name} {sort})(assert (>= {name} 0))" for name in names)
    return declarations + "".join(f"(assert {fact})" for fact in facts)


@lru_cache(maxsize=2048)
def model(text: str, names: tuple[str, ...]) -> tuple[Fraction, ...] | None:
    """Give the values of these names in a solution, or None if there is no solution."""
    with _ONE_AT_A_TIME:
        z3, context = _z3()

        def run(commands: str) -> str:
            return str(z3.Z3_eval_smtlib2_string(context.ref(), commands)).strip()

        try:
            verdict = run(f"(push){text}(check-sat)")
            if verdict == "unsat":
                return None
            if verdict != "sat":
                raise Undecided(verdict)
            return tuple(_value(run(f"(eval {name} :completion true)")) for name in names)
        finally:
            run("(pop)")


def _value(term: str) -> Fraction:
    """Read "3", "3.0" or "(/ 3.0 2.0)"."""
    return Fraction(*map(Fraction, term.strip("(/ )").split()))


@cache
def _z3() -> tuple[Any, Any]:
    import z3

    context = z3.Context()
    z3.Z3_eval_smtlib2_string(context.ref(), f"(set-option :rlimit {RESOURCE_LIMIT})")
    return z3, context
