"""From wins without a loop to the answers that users get."""

from __future__ import annotations

from loopfinder.analysis.finite_wins import FiniteWin
from loopfinder.analysis.suppliers import Supply
from loopfinder.api.playback import evidence
from loopfinder.api.readiness import readiness
from loopfinder.api.results import Combo, Shortcut, Unread
from loopfinder.shortcut import finite_wins, requires, steps
from loopfinder.shortcut.declaration import priority
from loopfinder.shortcut.names import familiar


def finite_combo(ending: FiniteWin, supply: Supply | None, certificates: bool) -> Combo:
    replay, proof = ending.replay, ending.proof
    names = {face.name for piece in ending.pieces for face in piece.card.faces}
    return Combo(
        cards=tuple(sorted(piece.card.name for piece in ending.pieces)),
        status="unconfirmed" if ending.doubts else "proven",
        loop_class="finite",
        outcome=proof.claim.outcome,
        wins_by=proof.claim.wins_by,
        bound=None,
        results=(),
        events=(),
        start=tuple(requires.places(replay)),
        **requires.requirements(replay, proof, finite_wins.assumptions(ending))._asdict(),
        **readiness(replay, proof, supply),
        setup=(),
        steps=tuple(familiar(step.text, names) for step in steps.pass_steps(replay)),
        each_pass="",
        shortcut=Shortcut(
            iterations=None,
            passes=None,
            most_passes=None,
            text=finite_wins.declaration(ending),
            priority=familiar(priority(replay), names),
        ),
        supplied_by=tuple(supply.suppliers(replay, proof, ending.run)) if supply else (),
        **(evidence(proof) if certificates and not ending.doubts else {}),
        doubts=tuple(Unread(card=card, text=text) for card, text in ending.doubts),
    )
