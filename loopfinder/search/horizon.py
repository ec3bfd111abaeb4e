"""Works out what happens to counts that change steadily, pass after pass."""

from __future__ import annotations

from collections.abc import Sequence

from loopfinder.check.smt import number, solve


def first_to_run_out(counts: Sequence[tuple[int, int]]) -> int | None:
    """Give the first further pass after which one of these (value, change a pass) is zero or less, if any."""
    spent = [
        f"(<= (+ {number(value)} (* {number(change)} n)) 0)" for value, change in sorted(set(counts)) if change < 0
    ]
    values = solve(["n"], [f"(or false {' '.join(spent)})"], "n") if spent else None
    return values["n"] if values else None


def passes_to_cover(needs: Sequence[int], each: int) -> int:
    """Give the fewest passes of `each` apiece that meet all the needs, where one pass's share cannot be split."""
    names = [f"n{seat}" for seat in range(len(needs))]
    facts = [f"(>= (* {each} {name}) {number(need)})" for name, need in zip(names, needs, strict=True)]
    values = solve(names, facts, f"(+ 0 {' '.join(names)})")
    assert values
    return sum(values.values())
