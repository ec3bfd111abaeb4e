"""From wins without a loop to the answers that users get."""

from __future__ import annotations

from collections.abc import Iterable

from loopfinder.api.results import Combo, Shortcut, Unread
from loopfinder.proof.finite import Ending
from loopfinder.shortcut import finale, requires, steps
from loopfinder.shortcut.declaration import priority
from loopfinder.shortcut.names import familiar


def finite_combo(ending: Ending, supplied_by: Iterable[str] = ()) -> Combo:
    replay = ending.replay
    names = {face.name for piece in ending.pieces for face in piece.card.faces}
    return Combo(
        cards=tuple(sorted(piece.card.name for piece in ending.pieces)),
        status="unconfirmed" if replay.doubts else "proven",
        loop_class="finite",
        outcome="win" if ending.wins else "knockout",
        wins_by=ending.wins_by,
        bound=None,
        results=(),
        events=(),
        start=tuple(requires.places(replay)),
        requires=(*requires.requires(replay), *finale.assumptions(ending)),
        from_hand=tuple(familiar(text, names) for text in requires.from_hand(replay)),
        **requires.price(replay)._asdict(),
        setup=(),
        steps=tuple(familiar(step.text, names) for step in steps.pass_steps(replay)),
        each_pass="",
        shortcut=Shortcut(
            iterations=None,
            passes=None,
            most_passes=None,
            text=finale.declaration(ending),
            priority=familiar(priority(replay), names),
        ),
        supplied_by=tuple(sorted(supplied_by)),
        doubts=tuple(Unread(card=card, text=text) for card, text in replay.doubts),
    )
