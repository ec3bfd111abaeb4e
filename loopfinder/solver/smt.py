"""Small integer problems, as SMT-LIB text, which z3 reads far faster than it builds Python objects."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from typing import Any

RESOURCE_LIMIT = 2_000_000  # solver steps, not seconds, so that no answer depends on the machine


class Undecided(Exception):
    """z3 ran out of steps."""


def total(terms: Iterable[str]) -> str:
    return f"(+ 0 0 {' '.join(terms)})"


def number(value: int) -> str:
    return str(value) if value >= 0 else f"(- {-value})"


def solve(names: Sequence[str], facts: Sequence[str], least: str | None = None) -> dict[str, int] | None:
    """Whole numbers from zero up that satisfy the facts, with the term `least` as small as it can be."""
    declarations = "".join(f"(declare-const {name} Int)(assert (>= {name} 0))" for name in names)
    problem = declarations + "".join(f"(assert {fact})" for fact in facts)
    values = _solve(problem + (f"(minimize {least})" if least else ""), tuple(names))
    return None if values is None else dict(zip(names, values, strict=True))


def satisfiable(names: Sequence[str], facts: Sequence[str]) -> bool:
    """The same for rates, which need not be whole."""
    declarations = "".join(f"(declare-const {name} Real)(assert (>= {name} 0))" for name in names)
    return _solve(declarations + "".join(f"(assert {fact})" for fact in facts), ()) is not None


@lru_cache(maxsize=2048)
def _solve(problem: str, names: tuple[str, ...]) -> tuple[int, ...] | None:
    z3, context = _z3()

    def run(commands: str) -> str:
        return str(z3.Z3_eval_smtlib2_string(context.ref(), commands)).strip()

    try:
        verdict = run(f"(push){problem}(check-sat)")
        if verdict == "unsat":
            return None
        if verdict != "sat":
            raise Undecided(verdict)
        return tuple(int(run(f"(eval {name} :completion true)")) for name in names)
    finally:
        run("(pop)")


@cache
def _z3() -> tuple[Any, Any]:
    import z3

    context = z3.Context()
    z3.Z3_eval_smtlib2_string(context.ref(), f"(set-option :rlimit {RESOURCE_LIMIT})")
    return z3, context
