"""The nearest miss, where some cards were not shown to loop together."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from loopfinder.game.things import Mana, Pip
from loopfinder.oracle import unread
from loopfinder.proof.find import Findings
from loopfinder.search.circuits import Circuit
from loopfinder.search.start import Piece
from loopfinder.shortcut.wording import cost_of, series
from loopfinder.solver.balance import shortfall


def why_not(pieces: Sequence[Piece], findings: Findings) -> tuple[list[Piece], str]:
    """The pieces concerned, and the reason."""
    proven = [loop for loop in findings.loops if not loop.proof.doubts and (len(loop.pieces) > 1 or loop.proof.gains)]
    doubted = [loop for loop in findings.loops if len(loop.pieces) == len(pieces)]
    if doubted:
        card, text = doubted[0].proof.doubts[0]
        return list(pieces), f"They loop as far as they were read, but this of {card} could break it: “{text}”"
    largest = max(proven, key=lambda loop: len(loop.pieces), default=None)
    spare = [piece for piece in pieces if not largest or piece.label not in largest.labels]
    labels = {piece.label for piece in spare}
    short = [circuit for circuit in findings.short if labels & circuit.used and _lack(circuit)]
    if short:
        nearest = min(short, key=lambda c: (-len(c.used), len(_lack(c)), -c.ledger.made.total(), len(c.legs)))
        if len(nearest.used) > 1 or len(pieces) == 1 or nearest.ledger.made:
            used = [piece for piece in pieces if piece.label in nearest.used]
            return used, f"The nearest line, with {_names(used)}, is {cost_of(_lack(nearest))} short each pass."
    if missing := [(piece, text) for piece in spare for text in unread(piece.card)]:
        piece, text = missing[0]
        return [piece], f"No loop was found, but this text of {piece.label} was not understood: “{text}”"
    if largest:
        return (
            spare,
            f"No line was found in which {_names(spare)} add{'s' * (len(spare) == 1)} to the loop of the others.",
        )
    if findings.refusals:
        used_labels, reason = max(findings.refusals, key=lambda refusal: len(refusal[0]))
        return [
            piece for piece in pieces if piece.label in used_labels
        ], f"The nearest line fails when replayed: {reason}."
    extent = "" if findings.complete else " before the search reached its budget"
    return list(pieces), f"No line that returns to where it began was found{extent}."


def _names(pieces: Sequence[Piece]) -> str:
    return series([piece.label for piece in pieces])


def _lack(circuit: Circuit) -> list[Pip]:
    made: Counter[Mana] = circuit.ledger.made
    return shortfall([*made.elements(), *circuit.ledger.paid.elements()])
