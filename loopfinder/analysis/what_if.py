"""Asks whether cards that do not loop would, with one thing changed. This finds reasons, and never a combo."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import fields, replace
from typing import Any

from loopfinder.analysis.card_set import find
from loopfinder.analysis.tuning import TUNING
from loopfinder.game.table import Piece, Table
from loopfinder.oracle import ir


def without_limit(piece: Piece, pieces: Sequence[Piece], table: Table) -> bool:
    def unlimited(node: ir.Node) -> ir.Node:
        limited = isinstance(node, ir.Activated | ir.Triggered | ir.MayPlay) and node.limit == 1
        return replace(node, limit=None) if limited else node  # type: ignore[call-arg]

    return _loops_as(_reworded(piece, unlimited), piece, pieces, table)


def with_tokens(piece: Piece, pieces: Sequence[Piece], table: Table) -> bool:
    def any_kind(node: ir.Node) -> ir.Node:
        bars = isinstance(node, ir.Filter) and "token" in node.without
        return replace(node, without=node.without - {"token"}) if bars else node  # type: ignore[attr-defined,call-arg]

    makes = any(isinstance(node, ir.Create) for other in pieces for node in other.card.nodes)
    return makes and _loops_as(_reworded(piece, any_kind), piece, pieces, table)


def as_commander(piece: Piece, pieces: Sequence[Piece], table: Table) -> bool:
    face = piece.card.faces[0]
    # The tax grows, so only a card that rewards its own casting or arrival can keep up with it.
    rewards = any(
        isinstance(n, ir.On) and n.what is ir.SELF and (n.kind == "cast" or n.to == "battlefield") for n in face.nodes
    )
    worth_trying = "legendary" in face.words and rewards and not piece.commander
    return worth_trying and _loops_as(replace(piece, commander=True), piece, pieces, table)


def keyword_lacked(piece: Piece, pieces: Sequence[Piece], table: Table) -> str | None:
    """Give the one keyword with which a creature would loop with the others."""
    face, *others = piece.card.faces
    for keyword in _keywords_that_matter(piece, pieces) if "creature" in face.words else ():
        given = replace(face, abilities=(*face.abilities, ir.Keyword(keyword)))
        changed = replace(piece, card=replace(piece.card, faces=(given, *others)))
        if _loops_as(changed, piece, pieces, table):
            return keyword
    return None


def _keywords_that_matter(piece: Piece, pieces: Sequence[Piece]) -> list[str]:
    own, text = piece.card.faces[0].nodes, [node for one in pieces for node in one.card.nodes]
    events = [node for node in text if isinstance(node, ir.On)]
    worn = [node for one in pieces if not one.card.faces[0].words & {"creature"} for node in one.card.nodes]
    deals_damage = any(isinstance(node, ir.Damage | ir.Fight) for node in (*own, *worn))
    renewed = any(isinstance(node, ir.Create) or (isinstance(node, ir.Move) and node.to != "exile") for node in text)
    matters = {
        "haste": renewed and any(isinstance(node, ir.Activated) and node.symbol for node in own),
        "lifelink": deals_damage and any(on.kind == "gain life" for on in events),
        "deathtouch": deals_damage and any((on.origin, on.to) == ("battlefield", "graveyard") for on in events),
        "indestructible": any(on.kind == "damage" and on.what not in (None, ir.PLAYERS, ir.OPPONENTS) for on in events),
    }
    has = {node.name for node in piece.card.faces[0].abilities if isinstance(node, ir.Keyword)}
    return [keyword for keyword, could in matters.items() if could and keyword not in has]


def _loops_as(changed: Piece, piece: Piece, pieces: Sequence[Piece], table: Table) -> bool:
    if changed is piece:
        return False
    loops = find(
        [changed if other is piece else other for other in pieces], table, TUNING.brief_moves, thorough=False
    ).loops
    return any(len(loop.pieces) == len(pieces) and not loop.doubts for loop in loops)


def _reworded(piece: Piece, change: Callable[[ir.Node], ir.Node]) -> Piece:
    def visit(value: Any) -> Any:
        if isinstance(value, tuple):
            parts = tuple(map(visit, value))
            return value if all(new is old for new, old in zip(parts, value, strict=True)) else parts
        if not isinstance(value, ir.Node):
            return value
        olds = {field.name: getattr(value, field.name) for field in fields(value)}
        news = {name: new for name, old in olds.items() if (new := visit(old)) is not old}
        return change(replace(value, **news) if news else value)

    card = visit(piece.card)
    return piece if card is piece.card else replace(piece, card=card)
