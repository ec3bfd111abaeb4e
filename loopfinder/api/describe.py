"""From proven loops to the answers that users get."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any

from loopfinder.api.results import Combo, Line, Payoff, Shortcut, Unread
from loopfinder.proof.combos import Gathered, Ways, gather
from loopfinder.proof.find import Loop
from loopfinder.shortcut import declaration, requires

_OUTCOMES = ("win", "knockout", "draw", "advantage", "none")
_EVENTS = {"cast": "casts", "sacrifice": "sacrifices", "untap": "untaps", "copy": "copies"}


def combos_of(loops: Iterable[Loop], supply: Callable[[Loop], Iterable[str]] = lambda loop: ()) -> tuple[Combo, ...]:
    """Wins first, then the combos that a payoff turns into one."""
    combos = [_combo(gathered, supply) for gathered in gather(loops)]

    def order(combo: Combo) -> tuple[object, ...]:
        best = min(map(_rank, (combo, *combo.payoffs)))
        return combo.status != "proven", best, _rank(combo), len(combo.cards), combo.cards

    return tuple(sorted(combos, key=order))


def _rank(line: Line) -> int:
    return _OUTCOMES.index(line.outcome)


def _combo(gathered: Gathered, supply: Callable[[Loop], Iterable[str]]) -> Combo:
    loop = gathered.core.best
    payoffs = [Payoff(**_fields(ways, labels)) for labels, ways in gathered.payoffs.items()]
    return Combo(
        **_fields(gathered.core, loop.labels),
        status="unconfirmed" if loop.proof.doubts else "proven",
        supplied_by=tuple(sorted(supply(loop))),
        payoffs=tuple(sorted(payoffs, key=lambda p: (_rank(p), p.shortcut.iterations or 0, p.cards))),
        doubts=tuple(Unread(card=card, text=text) for card, text in loop.proof.doubts),
    )


def _fields(ways: Ways, labels: frozenset[str]) -> dict[str, Any]:
    loop = ways.best
    verdict = loop.verdict
    return {
        "cards": tuple(sorted(piece.card.name for piece in loop.pieces if piece.label in labels)),
        "loop_class": "mandatory" if verdict.mandatory else "net-positive" if ways.results else "optional",
        "outcome": verdict.outcome,
        "wins_by": verdict.wins_by,
        "bound": verdict.bound,
        "results": ways.results,
        "events": _events(loop),
        "start": tuple(requires.places(loop.proof)),
        "requires": tuple(requires.requires(loop.proof)),
        "setup": tuple(declaration.setup_steps(loop)),
        "steps": tuple(declaration.pass_steps(loop)),
        "shortcut": Shortcut(iterations=verdict.iterations, text=declaration.declaration(loop)),
    }


def _events(loop: Loop) -> tuple[str, ...]:
    found = set()
    for event in loop.proof.passes[-1].log:
        if event.kind == "move" and event.to == "battlefield":
            found.add("enters")
        elif event.kind == "move" and event.origin == "battlefield" and event.what and event.what.last:
            found |= (
                {"leaves", "dies"} if event.to == "graveyard" and "creature" in event.what.last.words else {"leaves"}
            )
        elif event.kind == "action" or event.kind in _EVENTS:
            found.add(_EVENTS.get(event.kind, event.detail))
    return tuple(sorted(found))
