"""Says where some passes leave the players. For a loop too large to play, it fits formulas to the first passes."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple, TypeVar

from loopfinder.check.loop import CheckedLoop
from loopfinder.check.playout import Totals
from loopfinder.check.reserves import Reserve, reserves_of
from loopfinder.search.certify.growth import Amount, Curve

K = TypeVar("K")
SAMPLES, CONFIRMING = 8, 2  # passes, and the last of those, which a formula must foretell


class Outlook(NamedTuple):
    reserves: Mapping[Reserve, Amount]
    totals: Mapping[str, Amount]
    at_least: bool = False  # your life and the totals may be more, and what opponents have left less


def outlook(loop: CheckedLoop, totals: Totals, estimates: bool) -> Outlook:
    """Without `estimates`, give only what was proven."""
    known = Outlook(reserves_of(totals.game), totals.results, not totals.exact)
    # A loop may grow at another rate once an opponent has left.
    if totals.exact or not estimates or not totals.fewest or set(totals.out.values()) - {totals.passes}:
        return known
    played = (loop.play_out(passes, "none").last for passes in range(SAMPLES + 1))
    sample = [one for passes, one in enumerate(played) if one.passes == passes and not one.out]
    reserves = _carried_on([reserves_of(one.game) for one in sample], totals.passes)
    results = _carried_on([one.results for one in sample], totals.passes)
    return known if reserves is None or results is None else Outlook(reserves, results)


def _carried_on(sample: Sequence[Mapping[K, int]], passes: int) -> dict[K, Amount] | None:
    found = {}
    for key in sample[-1]:
        row = [one.get(key, 0) for one in sample]
        curve = Curve.fit([later - earlier for earlier, later in pairwise(row[:-CONFIRMING])])
        if not curve or any(row[0] + curve.at(at) != count for at, count in enumerate(row)):
            return None
        found[key] = curve.plus(row[0], 0, passes)
    return found
