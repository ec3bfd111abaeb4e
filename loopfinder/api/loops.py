"""Turns proven loops into the answers that users get."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import Any, get_args

from loopfinder.analysis.combos import Gathered, Ways, gather
from loopfinder.analysis.finite_wins import FiniteWin
from loopfinder.analysis.loop import Loop
from loopfinder.analysis.opposition.survival import Opponent
from loopfinder.analysis.suppliers import Supply
from loopfinder.api.cycles import cycle_of
from loopfinder.api.finite_wins import finite_combo
from loopfinder.api.playback import evidence
from loopfinder.api.readiness import readiness
from loopfinder.api.results import Combo, ComboLine, Payoff, Shortcut, Unread, WhyNot
from loopfinder.check.verdicts import Outcome
from loopfinder.game.table import Piece
from loopfinder.shortcut import locks, requires, steps
from loopfinder.shortcut.declaration import Declaration, declare, priority
from loopfinder.shortcut.end_state import each_pass
from loopfinder.shortcut.finish import finish_steps
from loopfinder.shortcut.hindrance import hindrance
from loopfinder.shortcut.names import familiar

_EVENTS = {"cast": "casts", "sacrifice": "sacrifices", "untap": "untaps", "copy": "copies"}


def combos_of(
    loops: Iterable[Loop],
    supply: Supply | None = None,
    times: int | None = None,
    wins: Iterable[FiniteWin] = (),
    certificates: bool = False,
) -> tuple[Combo, ...]:
    """Wins first, with or without a payoff, and among them those that take the fewest cards."""
    combos = [combo_of(gathered, supply, times, certificates) for gathered in gather(loops)]
    finite = [finite_combo(win, supply, certificates) for win in wins]
    combos += [one for one in finite if not any(_covers(loop, one) for loop in combos)]

    def order(combo: Combo) -> tuple[object, ...]:
        lines = [(_rank(payoff), len(combo.cards) + len(payoff.cards)) for payoff in combo.payoffs]
        best = min([(_rank(combo), len(combo.cards)), *lines])
        return combo.status != "proven", best, _rank(combo), len(combo.setup) + len(combo.steps), combo.cards

    return tuple(sorted(combos, key=order))


def hindrances(before: Sequence[Loop], after: Sequence[Loop], opponent: Opponent) -> Iterator[WhyNot]:
    """What opposing cards break or weaken. The payoffs of a loop that is broken outright go without saying."""
    for gathered in gather(before):
        core = gathered.core.best
        runs = any(core.labels <= loop.labels for loop in after)
        for loop in (core, *(ways.best for ways in gathered.payoffs.values() if runs)):
            if text := hindrance(loop, after, opponent):
                yield WhyNot(cards=names_in(loop.pieces), text=text)


def names_in(pieces: Iterable[Piece]) -> tuple[str, ...]:
    return tuple(sorted(piece.card.name for piece in pieces))


def _covers(loop: Combo, finite: Combo) -> bool:
    """The same cards are proven to loop, or fewer of them to win."""
    lines = [({*loop.cards, *line.cards}, line) for line in (loop, *loop.payoffs) if loop.status == "proven"]
    return any(
        cards == set(finite.cards) or (cards < set(finite.cards) and line.outcome == "win") for cards, line in lines
    )


def _rank(line: ComboLine) -> int:
    return get_args(Outcome).index(line.outcome)


def combo_of(
    gathered: Gathered, supply: Supply | None = None, times: int | None = None, certificates: bool = False
) -> Combo:
    loop = gathered.core.best
    fields = partial(_fields, supply=supply, times=times, certificates=certificates)
    own = fields(gathered.core, loop.labels)
    payoffs = [Payoff(**fields(ways, labels)) for labels, ways in gathered.payoffs.items()]
    is_idle = loop.claim.outcome == "none" and not payoffs

    def order(payoff: Payoff) -> tuple[object, ...]:
        """A deck has to draw its payoffs, so there the fewest cards come before the fewest passes."""
        return _rank(payoff), len(payoff.cards) if supply else 0, payoff.shortcut.iterations or 0, payoff.cards

    return Combo(
        **own,
        status="unconfirmed" if loop.doubts else "proven",
        supplied_by=tuple(supply.suppliers(loop.replay, loop.proof, more=not is_idle)) if supply else (),
        payoffs=tuple(sorted(payoffs, key=order)),
        doubts=tuple(Unread(card=card, text=text) for card, text in loop.doubts),
    )


def _fields(
    ways: Ways, labels: frozenset[str], supply: Supply | None, times: int | None, certificates: bool
) -> dict[str, Any]:
    loop = ways.best
    replay, claim = loop.replay, loop.claim
    declared, ready = _played_through(loop, supply, times)
    names = {face.name for piece in loop.pieces for face in piece.card.faces}
    return {
        "cards": names_in(piece for piece in loop.pieces if piece.label in labels),
        "loop_class": claim.loop_class,
        "outcome": claim.outcome,
        "wins_by": claim.wins_by,
        "bound": claim.bound,
        "results": ways.results,
        "events": () if claim.locks else _events(loop),
        "locks": locks.locks_told(loop),
        "ways_out": locks.ways_out(loop) if claim.locks else (),
        "start": tuple(requires.places(replay)),
        **requires.requirements(replay, loop.proof)._asdict(),
        **ready,
        "cycle": () if claim.locks else cycle_of(replay),
        "setup": tuple(familiar(step.text, names) for step in steps.setup_steps(replay)),
        "steps": tuple(familiar(step.text, names) for step in steps.pass_steps(replay)),
        "each_pass": "" if claim.locks else each_pass(replay),
        "finish": tuple(familiar(step.text, names) for step in finish_steps(loop.proof)),
        **(evidence(loop.proof) if certificates and not loop.doubts else {}),
        "shortcut": Shortcut(
            iterations=claim.iterations,
            passes=declared.passes,
            most_passes=claim.most_passes,
            text=declared.text,
            priority=familiar(priority(replay), names),
        ),
    }


def _played_through(loop: Loop, supply: Supply | None, times: int | None) -> tuple[Declaration, dict[str, Any]]:
    """Give the declaration and what it takes to get going. Each takes further play, so a deck stores them."""

    def work_out() -> tuple[Declaration, dict[str, Any]]:
        declared = Declaration(None, locks.declaration(loop)) if loop.claim.locks else declare(loop, times)
        return declared, readiness(loop.replay, loop.proof, supply)

    if not supply:
        return work_out()
    cards, offers = [*loop.checked.player.cards.values()], supply.offers(loop.replay)
    question = ("words", loop.replay.line, loop.proof.certificate, cards, loop.caveats, offers, times)
    return supply.store.recall(question, (), work_out)


def _events(loop: Loop) -> tuple[str, ...]:
    found = set()
    for event in loop.replay.passes[-1].log:
        if event.kind == "move" and event.to == "battlefield":
            found.add("enters")
        elif event.kind == "move" and event.origin == "battlefield" and event.what and event.what.last:
            found |= (
                {"leaves", "dies"} if event.to == "graveyard" and "creature" in event.what.last.words else {"leaves"}
            )
        elif event.kind == "action" or event.kind in _EVENTS:
            found.add(_EVENTS.get(event.kind, event.detail))
    return tuple(sorted(found))
