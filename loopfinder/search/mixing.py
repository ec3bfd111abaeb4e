"""Asks z3 whether some ways round a cycle balance, in mana of each kind and in anything counted."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from loopfinder.analysis.tuning import TUNING
from loopfinder.check.smt import Undecided, number, solve, total
from loopfinder.game.objects import Mana, Pip


class Flow(NamedTuple):
    """This is what one firing makes and spends."""

    made: tuple[tuple[Mana, int], ...] = ()
    paid: tuple[tuple[Pip, int], ...] = ()
    changes: tuple[int, ...] = ()  # to the other counts, none of which may fall

    @classmethod
    def of(cls, made: Mapping[Mana, int], paid: Mapping[Pip, int], changes: Sequence[int] = ()) -> Flow:
        pips = sorted(paid.items(), key=lambda item: (item[0].colors, sorted(item[0].allows)))
        return cls(tuple(sorted(made.items())), tuple(pips), tuple(changes))


@lru_cache(maxsize=4096)
def firings(flows: tuple[Flow, ...], wanted: int) -> tuple[int, ...] | None:
    """Give how often to fire each flow, as seldom as can be, so that nothing falls and the wanted one is among them."""
    if wanted not in _sustainable(flows):
        return None
    fired = [f"x{n}" for n in range(len(flows))]
    uses, facts = _payments(flows, fired)
    facts += [f"(>= {fired[wanted]} 1)", f"(<= {total(fired)} {TUNING.most_trips})"]
    for changes in sorted(set(zip(*(flow.changes for flow in flows), strict=True))):
        facts.append(f"(>= {total(f'(* {number(change)} {x})' for change, x in zip(changes, fired, strict=True))} 0)")
    # The weights differ, so that there is one best answer, but by less than one firing in all.
    weight = TUNING.most_trips * len(flows) ** 2
    try:
        values = solve([*fired, *uses], facts, total(f"(* {weight + n * n} {x})" for n, x in enumerate(fired)))
    except Undecided:
        return None
    return tuple(values[name] for name in fired) if values else None


def _sustainable(flows: Sequence[Flow]) -> Collection[int]:
    """Give all but those that use up what none of the rest adds to. This spares z3 most of its questions."""
    left = {n: (sum(dict(f.made).values()) - sum(dict(f.paid).values()), *f.changes) for n, f in enumerate(flows)}
    while True:
        rises = [max(changes) > 0 for changes in zip(*left.values(), strict=True)]
        kept = {n: net for n, net in left.items() if all(by >= 0 or up for by, up in zip(net, rises, strict=True))}
        if len(kept) == len(left):
            return kept
        left = kept


def _payments(flows: Sequence[Flow], fired: Sequence[str]) -> tuple[list[str], list[str]]:
    """Give a variable for each kind of mana and kind of pip that it can pay, and what binds them."""
    supply: dict[Mana, list[str]] = {}
    demand: dict[Pip, list[str]] = {}
    for flow, x in zip(flows, fired, strict=True):
        for mana, count in flow.made:
            supply.setdefault(mana, []).append(f"(* {count} {x})")
        for pip, count in flow.paid:
            demand.setdefault(pip, []).append(f"(* {count} {x})")
    uses = {
        (mana, pip): f"u{m}_{p}" for m, mana in enumerate(supply) for p, pip in enumerate(demand) if pip.takes(mana)
    }
    facts = [f"(<= {total(v for key, v in uses.items() if key[0] is m)} {total(made)})" for m, made in supply.items()]
    facts += [f"(= {total(v for key, v in uses.items() if key[1] is p)} {total(paid)})" for p, paid in demand.items()]
    return list(uses.values()), facts
