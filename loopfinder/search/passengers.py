"""Adds pieces to a line that none of its steps means."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from loopfinder.game.table import Piece
from loopfinder.game.watched_history import WatchedHistory
from loopfinder.oracle import ir
from loopfinder.oracle import vocabulary as words
from loopfinder.search.line import Answer, Line


def with_passengers(line: Line, pieces: Sequence[Piece]) -> Line:
    """They start on the battlefield. What the line did with them before they were cut from it is dropped."""
    start, every, labels = line.start, (*line.start.pieces, *pieces), {piece.label for piece in pieces}
    watched = WatchedHistory.of((*(piece.card for piece in every), *start.table.against))
    layout = [answer for answer in line.layout if answer.of not in labels]
    layout += [Answer("zone", ("battlefield",), of=piece.label) for piece in pieces]
    stages = (stage._replace(steps=tuple(s for s in stage.steps if s.action[0] not in labels)) for stage in line.stages)
    return replace(
        line,
        start=replace(start, pieces=every, watched=watched),
        layout=tuple(layout),
        setup=tuple(step for step in line.setup if step.action[0] not in labels),
        stages=tuple(stages),
        passengers=line.passengers | labels,
    )


def with_finishers(line: Line, pieces: Sequence[Piece]) -> Line:
    """Those that do their work as they are cast are held back."""
    line = with_passengers(line, pieces)
    held = frozenset(piece.label for piece in pieces if _works_when_cast(piece.card.faces[0]))
    return replace(line, start=replace(line.start, held=held), finishes=True)


def _works_when_cast(face: ir.Face) -> bool:
    events = [on for ability in face.abilities if isinstance(ability, ir.Triggered) for on in ability.on]
    arrives = any(on.what is ir.SELF and (on.to == "battlefield" or on.kind == "cast") for on in events)
    return arrives or "X" in (face.cost or ()) or not face.words & words.PERMANENT_TYPES
