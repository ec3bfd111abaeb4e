"""Fits running totals in closed form to what a few passes yield."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import pairwise
from math import comb
from typing import NamedTuple

from loopfinder.search.limits import FARTHEST
from loopfinder.value import Value

LARGEST_POWER = 100  # that is written out in digits


class Power(NamedTuple):
    """This is a number too long to write out: factor * base ** exponent + rest."""

    factor: Fraction
    base: int
    exponent: int
    rest: Fraction


Amount = int | Power


class Curve(Value):
    """The total after n passes is the sum of terms[k] * C(n, k), plus factor * base ** n."""

    terms: tuple[Fraction, ...]
    factor: Fraction = Fraction(0)
    base: int = 1

    @classmethod
    def fit(cls, yields: Sequence[int]) -> Curve | None:
        """Take differences until they are constant or geometric. A value that the fit did not use must confirm it."""
        terms, row = [Fraction(0)], list(yields)
        while len(row) > 1:
            if len(set(row)) == 1:
                return cls((*terms, Fraction(row[0])))
            base = row[1] // row[0] if row[0] else 0
            if len(row) > 2 and base > 1 and all(later == earlier * base for earlier, later in pairwise(row)):
                factor = Fraction(row[0], (base - 1) ** len(terms))
                return cls(tuple(term - factor * (base - 1) ** k for k, term in enumerate(terms)), factor, base)
            terms.append(Fraction(row[0]))
            row = [later - earlier for earlier, later in pairwise(row)]
        return None

    def at(self, passes: int) -> int:
        return int(self._polynomial(passes) + self.factor * self.base**passes)

    def plus(self, start: int, since: int, passes: int) -> Amount:
        """Give a count that stood at `start` after pass `since`, as it stands after pass `passes`."""
        rest = start - self.at(since)
        if self.factor and passes > LARGEST_POWER:
            return Power(self.factor, self.base, passes, rest + self._polynomial(passes))
        return rest + self.at(passes)

    def _polynomial(self, passes: int) -> Fraction:
        return sum((term * comb(passes, k) for k, term in enumerate(self.terms)), Fraction(0))

    def runs_out(self, start: int, since: int) -> int | None:
        """Give the first pass after which that count is zero or less, if there is one."""
        rest = start - self.at(since)
        last = since + LARGEST_POWER if self.factor else FARTHEST
        return next(iter(_crossings(lambda n: rest + self.at(n), len(self.terms), since, last)), None)


def _crossings(value: Callable[[int], int], turns: int, first: int, last: int) -> list[int]:
    """Where a value stops or starts being positive. Between its turning points, bisection is sound."""
    inner = _crossings(lambda n: value(n + 1) - value(n), turns - 1, first, last) if turns else []
    return [
        low + bisect_left(range(low, high), True, key=lambda n: (value(n) > 0) == side)
        for low, high in pairwise((first, *inner, last))
        if (side := value(high) > 0) != (value(low) > 0)
    ]
