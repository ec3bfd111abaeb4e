"""Whether mana and life balance, by color and by what each mana may be spent on."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from loopfinder.game.things import Mana, Pip
from loopfinder.solver.smt import number, solve, total

MOST_FIRINGS = 60


class Flow(NamedTuple):
    """What one firing makes and spends."""

    made: tuple[tuple[Mana, int], ...] = ()
    paid: tuple[tuple[Pip, int], ...] = ()
    life: int = 0

    @classmethod
    def of(cls, made: Mapping[Mana, int], paid: Mapping[Pip, int], life: int = 0) -> Flow:
        pips = sorted(paid.items(), key=lambda item: (item[0].colors, sorted(item[0].allows)))
        return cls(
            tuple(sorted(item for item in made.items() if item[1])), tuple(item for item in pips if item[1]), life
        )


@lru_cache(maxsize=20_000)
def firings(flows: tuple[Flow, ...], keep_life: bool = False) -> tuple[int, ...] | None:
    """The fewest firings of each flow, at least one, at which the mana made pays every cost."""
    if len(flows) == 1 and not flows[0].paid and not keep_life:
        return (1,)
    fired = [f"x{n}" for n in range(len(flows))]
    uses, facts = _payments(flows, fired)
    facts += [f"(<= 1 {name} {MOST_FIRINGS if len(flows) > 1 else 1})" for name in fired]
    if keep_life:
        facts.append(f"(>= {total(f'(* {number(flow.life)} {x})' for flow, x in zip(flows, fired, strict=True))} 0)")
    # Later flows weigh more, so that there is one least answer.
    weight = total(f"(* {(MOST_FIRINGS + 1) ** n} {name})" for n, name in enumerate(fired))
    values = solve([*fired, *uses], facts, weight if len(flows) > 1 else None)
    return tuple(values[name] for name in fired) if values else None


def could_balance(made: Mapping[str, int], paid: Mapping[str, int]) -> bool:
    """The same for a cycle of the graph, whose mana is a letter each, with "*" for any."""
    supply = {Mana("WUBRGC" if color == "*" else color): count for color, count in made.items()}
    demand = {Pip("WUBRGC" if color == "*" else color): count for color, count in paid.items()}
    return firings((Flow.of(supply, demand),)) is not None


def _payments(flows: Sequence[Flow], fired: Sequence[str]) -> tuple[list[str], list[str]]:
    """A variable for each kind of mana and kind of pip that it can pay, and what binds them."""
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
    facts = [
        f"(<= {total(v for (m, _), v in uses.items() if m == mana)} {total(made)})" for mana, made in supply.items()
    ]
    facts += [f"(= {total(v for (_, p), v in uses.items() if p == pip)} {total(paid)})" for pip, paid in demand.items()]
    return list(uses.values()), facts


def shortfall(payments: Sequence[Mana | Pip]) -> list[Pip]:
    """The pips, of mana made and spent in this order, that nothing made earlier can pay. Colored ones are paid first."""
    payer: dict[int, int] = {}

    def pay(at: int, seen: set[int]) -> bool:
        pip = payments[at]
        assert isinstance(pip, Pip)
        usable = [n for n in range(at) if isinstance(mana := payments[n], Mana) and pip.takes(mana) and n not in seen]
        seen.update(usable)
        for n in sorted(usable, key=lambda n: n in payer):
            if n not in payer or pay(payer[n], seen):
                payer[n] = at
                return True
        return False

    pips = sorted(
        ((len(pip.colors), at, pip) for at, pip in enumerate(payments) if isinstance(pip, Pip)), key=lambda p: p[:2]
    )
    return [pip for _, at, pip in pips if not pay(at, set())]
