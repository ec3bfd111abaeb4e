"""Computes with numbers that stand for every pass at once.

A Count is a polynomial in n, the number of further passes, and in slack: unknowns of which all that is known is that
they are not negative. The engine computes with it as with its value at zero. It is not an int, so Python lets nothing
be learned from it except through these methods, and each of them leaves a guard.
"""

from __future__ import annotations

from collections.abc import Iterable
from fractions import Fraction
from math import lcm
from typing import Any, Literal, cast

from loopfinder.check import smt

N, PLENTY = "n", "plenty"
Terms = dict[tuple[str, ...], Fraction | int]  # a coefficient for each product of unknowns
Relation = Literal[">=", "=", "distinct"]  # to zero


class Guards:
    """What must stay true for a later pass to go as the one that was played."""

    def __init__(self) -> None:
        self.facts: set[str] = set()
        self.unknowns = [N]
        self.repeats = False  # something was done a number of times that grows
        self.n = self._unknown(N)
        self.plenty = self._unknown(PLENTY)  # added to a reserve that is taken never to run out

    def slack(self) -> int:
        self.unknowns.append(f"s{len(self.unknowns)}")
        return self._unknown(self.unknowns[-1])

    def _unknown(self, name: str) -> int:
        return cast(int, Count({(name,): 1}, self))

    def first_failure(self) -> int | None:
        """Give the least n at which a guard may fail, or None if none ever does."""
        fails = f"(not (and true {' '.join(sorted(self.facts))}))"

        def failure(below: int | None) -> int | None:
            found = smt.solve(self.unknowns, [fails, "true" if below is None else f"(< {N} {below})"])
            return found and found[N]  # type: ignore[return-value]

        try:
            low, high = 0, failure(None) if self.facts else None
            probe = high or 0  # z3's first answer is usually the least
            while high is not None and low < high:
                if (earlier := failure(probe)) is None:
                    low = probe
                else:
                    high = earlier
                probe = (low + high + 1) // 2
        except smt.Undecided:
            return 0
        return high


class Count:
    __slots__ = ("guards", "terms")

    def __init__(self, terms: Terms, guards: Guards) -> None:
        self.terms, self.guards = terms, guards

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        return int  # the engine asks `isinstance` to tell a number from a part of the IR

    def __add__(self, other: Any) -> Any:
        if type(other) is int:  # the usual case, in which only the constant changes
            terms = self.terms | {(): self.terms.get((), 0) + other}
            if not terms[()]:
                del terms[()]
            return Count(terms, self.guards)
        return self._made([*self.terms.items(), *_terms(other).items()])

    def __mul__(self, other: Any) -> Any:
        if type(other) is int:
            return Count({names: factor * other for names, factor in self.terms.items()}, self.guards) if other else 0
        if not isinstance(other, int | Fraction):
            return NotImplemented  # a list is repeated by way of `__index__`
        pairs = ((a, x, b, y) for a, x in self.terms.items() for b, y in _terms(other).items())
        return self._made((tuple(sorted(a + b)), x * y) for a, x, b, y in pairs)

    __radd__, __rmul__ = __add__, __mul__

    def __neg__(self) -> Any:
        return self * -1

    def __sub__(self, other: Any) -> Any:
        return self + -other

    def __rsub__(self, other: Any) -> Any:
        return -self + other

    def __floordiv__(self, other: Any) -> Any:
        divisor, value = int(other), at(self)
        if all(factor % divisor == 0 for unknowns, factor in self.terms.items() if unknowns):
            return (self - value) * Fraction(1, divisor) + value // divisor
        direction = 1 if sum(self.terms.values()) > value else -1
        _holds((self - value) * direction, ">=")
        return value // divisor + self.guards.slack() * direction * (1 if divisor > 0 else -1)

    def __rfloordiv__(self, other: int) -> int:
        return other // int(self)

    def __ge__(self, other: Any) -> bool:
        return _holds(self - other, ">=")

    def __le__(self, other: Any) -> bool:
        return _holds(other - self, ">=")

    def __gt__(self, other: Any) -> bool:
        return not self <= other

    def __lt__(self, other: Any) -> bool:
        return not self >= other

    def __eq__(self, other: object) -> bool:
        return isinstance(other, int) and _holds(self - other, "=")

    def __bool__(self) -> bool:
        return self != 0

    def __index__(self) -> int:
        """As a number of times it may grow, and what comes of doing more is then measured."""
        self.guards.repeats = True
        _holds(self - at(self), ">=")
        return at(self)

    def __int__(self) -> int:
        """Any other use takes its value out of sight, so it must never change."""
        _holds(self - at(self), "=")
        return at(self)

    def __hash__(self) -> int:
        return hash(int(self))

    def __repr__(self) -> str:
        return repr(int(self))

    def __format__(self, form: str) -> str:
        return format(at(self), form) if form else repr(self)  # only words for people are given a form

    def _made(self, parts: Iterable[tuple[tuple[str, ...], Fraction | int]]) -> Any:
        terms: Terms = {}
        for unknowns, factor in parts:
            terms[unknowns] = terms.get(unknowns, 0) + factor
        terms = {unknowns: factor for unknowns, factor in terms.items() if factor}
        return Count(terms, self.guards) if any(terms) else int(terms.get((), 0))


def at(count: object, n: int = 0) -> int:
    """Give the value of a number after n more passes, with no slack."""
    if type(count) is int:
        return count
    return int(sum(factor * n ** len(names) for names, factor in _terms(count).items() if set(names) <= {N}))


def _terms(count: Any) -> Terms:
    return count.terms if type(count) is Count else {(): count}


def _holds(count: Any, relation: Relation) -> bool:
    """Say how a number stands to zero now, and guard that it always will."""
    value = _terms(count).get((), 0)
    true = value >= 0 if relation == ">=" else value == 0
    if type(count) is Count and (PLENTY,) not in count.terms:
        if not true:
            count, relation = (-count - 1, ">=") if relation == ">=" else (count if value > 0 else -count, "distinct")
        if relation == "=" or min(count.terms.values()) < 0:  # or else it only moves away from zero
            count.guards.facts.add(f"({relation} {_written(count.terms)} 0)")
    return true


def _written(terms: Terms) -> str:
    scale = lcm(*(factor.denominator for factor in terms.values()))
    parts = sorted(terms.items())
    return smt.total(f"(* 1 {smt.number(int(factor * scale))} {' '.join(names)})" for names, factor in parts)
