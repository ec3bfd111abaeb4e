"""Describes the nearest miss, where some cards were not shown to loop together."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from loopfinder.analysis.findings import Findings
from loopfinder.analysis.what_if import as_commander, keyword_lacked, with_tokens, without_limit
from loopfinder.english import sentence, series
from loopfinder.game.credit import shortfall
from loopfinder.game.objects import Pip
from loopfinder.game.table import Piece, Table
from loopfinder.oracle import ir, unread
from loopfinder.search.circuits import Circuit
from loopfinder.shortcut.dead_ends import dead_ends
from loopfinder.shortcut.names import piece_name
from loopfinder.shortcut.wording import cost_of, mana_of

MOST_WEIGHED = 30  # of the ways round that lack the least mana, color by color


class Miss(NamedTuple):
    pieces: Sequence[Piece]
    text: str


def why_not(pieces: Sequence[Piece], findings: Findings) -> Miss:
    """Give the first reason that applies, the most telling first."""
    return next(_misses(pieces, findings))


def _misses(pieces: Sequence[Piece], findings: Findings) -> Iterator[Miss]:
    for loop in findings.loops:
        if len(loop.pieces) == len(pieces):
            card, text = loop.doubts[0]
            yield Miss(pieces, f"They loop as far as they were understood, but {card} could break it: “{text}”")
    proven = [loop for loop in findings.loops if not loop.doubts and (len(loop.pieces) > 1 or loop.replay.gains)]
    largest = max(proven, key=lambda loop: len(loop.pieces), default=None)
    spare = [piece for piece in pieces if not largest or piece.label not in largest.labels]
    yield from _what_if(pieces, findings.maps[0].start.table)
    yield from _short(pieces, spare, findings)
    for piece in spare:
        for text in unread(piece.card):
            yield Miss([piece], f"No loop was found, but this text of {_names([piece])} was not understood: “{text}”")
    if largest:
        verb = "adds" if len(spare) == 1 else "add"
        yield Miss(spare, f"No line was found in which {_names(spare)} {verb} to the loop of the others.")
    extent = "" if findings.complete else " before the search reached its budget"
    if dead_end := next(dead_ends(findings.maps), None):
        yield Miss(pieces, sentence(f"no loop was found{extent}. In the lines that were tried, {dead_end}"))
    if findings.refusals:
        labels, reason = max(findings.refusals, key=lambda refusal: len(refusal[0]))
        used = [piece for piece in pieces if piece.label in labels] or pieces
        yield Miss(used, f"The nearest line, with {_names(used)}, fails when it is played: {reason}.")
    yield Miss(pieces, f"No loop was found{extent}, and no reason why not. There may still be one.")


def _what_if(pieces: Sequence[Piece], table: Table) -> Iterator[Miss]:
    for piece in pieces:
        name = _names([piece])
        if without_limit(piece, pieces, table):
            yield Miss([piece], f"They would loop, but {name}'s ability works only once each turn.")
        if as_commander(piece, pieces, table):
            yield Miss(
                [piece],
                f"They loop from the command zone, with {name} as your commander (--commander).",
            )
        if keyword := keyword_lacked(piece, pieces, table):
            yield Miss([piece], f"They loop if {name} has {keyword}, which takes a further card.")
        if with_tokens(piece, pieces, table):
            yield Miss(
                [piece], f"They would loop, but {name} says “nontoken”, and the loop would need it to work for a token."
            )


def _short(pieces: Sequence[Piece], spare: Sequence[Piece], findings: Findings) -> Iterator[Miss]:
    labels = {piece.label for piece in spare}
    near = [
        one
        for one in findings.short
        if labels & one.used and (len(one.used) > 1 or len(pieces) == 1 or one.ledger.made)
    ]
    if not findings.complete and any(map(_could_make_mana, pieces)):  # the way to make it may not have been reached
        near = [one for one in near if one.ledger.made]
    near.sort(key=lambda one: (-len(one.used), one.ledger.paid.total() - one.ledger.made.total()))
    short = list(islice(((circuit, lack) for circuit in near if (lack := _lack(circuit))), MOST_WEIGHED))
    if not short:
        return
    nearest, lack = min(short, key=lambda s: (-len(s[0].used), len(s[1]), -s[0].ledger.made.total(), len(s[0].legs)))
    used = [piece for piece in pieces if piece.label in nearest.used]
    made, paid = nearest.ledger.made, nearest.ledger.paid
    limited = ", which may be spent only on some things" if any(mana.only for mana in made) else ""
    account = f"it costs {cost_of(paid.elements())} and makes {mana_of(made.elements()) or 'no mana'}{limited}"
    yield Miss(used, f"The nearest line, with {_names(used)}, is {cost_of(lack)} short each pass: {account}.")


def _could_make_mana(piece: Piece) -> bool:
    untapped = (node.what for node in piece.card.nodes if isinstance(node, ir.Untap))
    kinds = (part.words for what in untapped for part in what.nodes if isinstance(part, ir.Filter))
    return any(isinstance(node, ir.AddMana) for node in piece.card.nodes) or any(
        "land" in words or "permanent" in words for words in kinds
    )


def _lack(circuit: Circuit) -> list[Pip]:
    return shortfall([*circuit.ledger.made.elements(), *circuit.ledger.paid.elements()])


def _names(pieces: Sequence[Piece]) -> str:
    return series([piece_name(piece.label) for piece in pieces])
