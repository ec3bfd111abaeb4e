"""Drops a loop that only finds a use for a card which the others do without. Trimming sees one line, and cannot."""

from __future__ import annotations

from collections.abc import Sequence

from loopfinder.analysis.combos import ending_of
from loopfinder.analysis.loop import Loop
from loopfinder.analysis.minimizing import is_a_mere_body, takes_part
from loopfinder.game.table import Piece


def without_bystanders(loops: Sequence[Loop]) -> list[Loop]:
    proven = [loop for loop in loops if not loop.doubts]
    return [loop for loop in loops if not any(_stands_by(piece, loop, proven) for piece in loop.pieces)]


def _stands_by(piece: Piece, loop: Loop, proven: Sequence[Loop]) -> bool:
    """Its text does nothing. In a pass, such a card still counts if it spares a prop or adds a result."""
    rest = loop.labels - {piece.label}
    others = [other for other in proven if other.labels == rest and ending_of(other) <= ending_of(loop)]
    if not others or loop.replay.line.finishes or _has_an_ability_resolve(piece, loop):
        return False
    if takes_part(piece, loop.replay) and not any(_does_as_much(other, loop) for other in others):
        return False
    return is_a_mere_body(loop.replay, piece)


def _has_an_ability_resolve(piece: Piece, loop: Loop) -> bool:
    """What it does may be no result, as toughness is none."""
    things = (played.move.thing for played in loop.replay.passes[-1].played)
    return any(
        one and one.kind == "ability" and one.context and one.context.source.label == piece.label for one in things
    )


def _does_as_much(one: Loop, other: Loop) -> bool:
    """It has every result of the other, with no more props."""
    props, other_props = (sum(prop.count for prop in loop.replay.line.start.props) for loop in (one, other))
    return props <= other_props and set(one.claim.results) >= set(other.claim.results)
