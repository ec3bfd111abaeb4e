"""Turns wins without a loop into the answers that users get."""

from __future__ import annotations

from loopfinder.analysis.finite_wins import FiniteWin
from loopfinder.analysis.suppliers import Supply
from loopfinder.api.playback import evidence
from loopfinder.api.readiness import readiness
from loopfinder.api.results import Combo, Shortcut, Unread
from loopfinder.shortcut import finite_wins, requires, steps
from loopfinder.shortcut.declaration import priority
from loopfinder.shortcut.names import familiar


def finite_combo(win: FiniteWin, supply: Supply | None, certificates: bool) -> Combo:
    replay, proof = win.replay, win.proof
    names = {face.name for piece in win.pieces for face in piece.card.faces}
    return Combo(
        cards=tuple(sorted(piece.card.name for piece in win.pieces)),
        status="unconfirmed" if win.doubts else "proven",
        loop_class="finite",
        outcome=proof.claim.outcome,
        wins_by=proof.claim.wins_by,
        bound=None,
        results=(),
        events=(),
        start=tuple(requires.places(replay)),
        **requires.requirements(replay, proof, finite_wins.assumptions(win))._asdict(),
        **readiness(replay, proof, supply),
        setup=(),
        steps=tuple(familiar(step.text, names) for step in steps.pass_steps(replay)),
        each_pass="",
        shortcut=Shortcut(
            iterations=None,
            passes=None,
            most_passes=None,
            text=finite_wins.declaration(win),
            priority=familiar(priority(replay), names),
        ),
        supplied_by=tuple(supply.suppliers(replay, proof, win.playthrough)) if supply else (),
        **(evidence(proof) if certificates and not win.doubts else {}),
        doubts=tuple(Unread(card=card, text=text) for card, text in win.doubts),
    )
