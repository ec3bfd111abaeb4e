"""Says whether a stretch of play pays back its mana on credit, and what it must have had before it began."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations

from loopfinder.game.objects import Event, Mana, Pip

_Stock = tuple[Mana, int]  # with the moment at which it was made
_Debt = tuple[Pip, int]


def pays(made: Mapping[Mana, int], paid: Mapping[Pip, int]) -> bool:
    """Apply Hall's theorem: any kinds of cost together need no more than the mana that could pay one of them."""
    return all(
        sum(paid[pip] for pip in pips) <= sum(count for mana, count in made.items() if any(p.takes(mana) for p in pips))
        for size in range(1, len(paid) + 1)
        for pips in combinations(paid, size)
    )


def starting_mana(log: Iterable[Event]) -> list[Pip]:
    """Give the payments that nothing made before them can meet. Mana does not outlast its step (CR 106.4)."""
    steps: list[list[Mana | Pip]] = [[]]
    for event in log:
        if event.kind == "begin":
            steps.append([])
        steps[-1] += event.made or event.paid
    return [pip for payments in steps for pip in shortfall(payments)]


def deficit(made: Mapping[Mana, int], paid: Mapping[Pip, int]) -> int:
    """Count the pips that would be left unpaid, in whatever order the mana came."""
    return max(
        sum(paid[pip] for pip in pips) - sum(count for mana, count in made.items() if any(p.takes(mana) for p in pips))
        for size in range(len(paid) + 1)
        for pips in combinations(paid, size)
    )


def shortfall(payments: Sequence[Mana | Pip]) -> list[Pip]:
    """Give the pips that nothing made earlier can pay, for mana made and spent in this order. Colored ones go first."""
    # Like mana with no payment between is one stock, and like pips with no mana between are one debt.
    unspent, debts, moment = Counter[_Stock](), list[_Debt](), 0
    for earlier, payment in zip((None, *payments), payments, strict=False):
        moment += isinstance(earlier, Pip) and isinstance(payment, Mana)
        if isinstance(payment, Mana):
            unspent[payment, moment] += 1
        else:
            debts.append((payment, moment))
    spent_on = {stock: Counter[_Debt]() for stock in unspent}

    def pay(debt: _Debt, seen: set[_Stock]) -> bool:
        usable = [stock for stock in unspent if stock[1] <= debt[1] and debt[0].takes(stock[0]) and stock not in seen]
        seen.update(usable)
        for stock in sorted(usable, key=lambda stock: not unspent[stock]):
            if unspent[stock]:
                unspent[stock] -= 1
            elif moved := next((other for other in +spent_on[stock] if pay(other, seen)), None):
                spent_on[stock][moved] -= 1
            else:
                continue
            spent_on[stock][debt] += 1
            return True
        return False

    short, seen = [], set[_Stock]()
    for debt in sorted(debts, key=lambda debt: len(debt[0].colors)):
        if pay(debt, seen):
            seen.clear()
        else:  # the mana that could not be freed for this one cannot be for the next either
            short.append(debt[0])
    return short
