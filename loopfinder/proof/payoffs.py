"""Payoffs that ask nothing of the player: the same line, with one more card on the battlefield."""

from __future__ import annotations

from dataclasses import replace

from loopfinder.game.interests import Interests
from loopfinder.oracle import vocabulary as words
from loopfinder.proof import trim
from loopfinder.proof.find import Loop
from loopfinder.proof.replay import attempt, sketch
from loopfinder.search.line import Answer
from loopfinder.search.start import ZONE, Piece


def with_passenger(base: Loop, piece: Piece) -> Loop | None:
    """The loop with this piece, if its text makes a pass yield more."""
    if not piece.card.faces[0].words & words.PERMANENT_TYPES:
        return None
    line, start = base.proof.line, base.proof.line.start
    pieces = (*start.pieces, piece)
    interests = Interests.of((*(one.card for one in pieces), *start.table.against))
    layout = (*line.layout, Answer(ZONE + piece.label, ("battlefield",)))
    line = replace(line, start=replace(start, pieces=pieces, interests=interests), layout=layout)
    glance = sketch(line)
    proof = attempt(line) if glance and not trim.yields_as_much(base.proof, glance) else None
    if not proof or proof.doubts or trim.yields_as_much(base.proof, proof):
        return None
    plain = trim.blanked(proof, piece) if proof.gains.keys() <= base.proof.gains.keys() else None
    if plain and trim.yields_as_much(plain, proof):
        return None
    return Loop(proof, base.base or (base if len(base.pieces) > 1 else None))
