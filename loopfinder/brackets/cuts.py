"""Finds the fewest cards to cut, so that no group keeps more of its cards than it may."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from loopfinder.check.smt import number, solve, total

Quota = tuple[Collection[str], int]  # some cards, and how many of them may stay


def fewest_cuts(quotas: Sequence[Quota], cuttable: Sequence[str]) -> list[str] | None:
    """Give the shortest list of cuts that prefers the earlier cards, or None if no cuts would do."""
    cut = {card: f"c{n}" for n, card in enumerate(cuttable) if any(card in cards for cards, _ in quotas)}
    names = list(cut.values())
    facts = [f"(<= {name} 1)" for name in names]
    for cards, most in quotas:
        facts.append(f"(>= {total(name for card, name in cut.items() if card in cards)} {number(len(cards) - most)})")
    best = solve(names, facts, total(names))
    if best is None:
        return None
    facts.append(f"(= {total(names)} {sum(best.values())})")
    for name in names:  # settled in turn, so that the answer does not hang on z3's choice among equals
        if not best[name]:
            best = solve(names, [*facts, f"(= {name} 1)"]) or best
        facts.append(f"(= {name} {best[name]})")
    return [card for card, name in cut.items() if best[name]]
