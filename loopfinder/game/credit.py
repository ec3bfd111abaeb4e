"""Says whether a stretch of play pays back its mana on credit, and what it must have had before it began."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations

from loopfinder.game.objects import Event, Mana, Pip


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


def shortfall(payments: Sequence[Mana | Pip]) -> list[Pip]:
    """Give the pips that nothing made earlier can pay, for mana made and spent in this order. Colored ones go first."""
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

    pips = [(at, pip) for at, pip in enumerate(payments) if isinstance(pip, Pip)]
    short, seen = [], set[int]()
    for at, pip in sorted(pips, key=lambda entry: len(entry[1].colors)):
        if pay(at, seen):
            seen.clear()
        else:  # the mana that could not be freed for this one cannot be for the next either
            short.append(pip)
    return short
