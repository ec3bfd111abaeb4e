"""Copiable values: the faces that copies and face-down permanents have (CR 707, 708)."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from loopfinder.game import layers
from loopfinder.oracle import ir


def _excepted(face: ir.Face, changes: Sequence[ir.Change]) -> ir.Face:
    """A copy's face, with its exceptions (CR 707.9)."""
    for change in changes:
        match change:
            case ir.Becomes():
                face = replace(face, words=layers.become(face.words, change, ""))
            case ir.Gains():
                fresh = [ability for ability in change.abilities if ability not in face.abilities]
                face = replace(face, abilities=(*face.abilities, *fresh)) if fresh else face
            case ir.Loses():
                face = replace(face, abilities=tuple(layers.lose(face.abilities, change)))
            case ir.BaseSize(power=int(power), toughness=int(toughness)):
                kept = [a for a in face.abilities if not any(isinstance(node, ir.BaseSize) for node in a.nodes)]
                face = replace(face, power=power, toughness=toughness, abilities=tuple(kept))
            case _:
                face = replace(face, abilities=(*face.abilities, ir.Modify(ir.SELF, (change,))))
    return face


def copied(face: ir.Face, changes: Sequence[ir.Change]) -> ir.Face:
    if not changes:
        return face
    # Kept on the face, so that all such copies share what is worked out about theirs.
    copies: dict[object, ir.Face] = face.memo
    key = tuple(change.key for change in changes)
    if key not in copies:
        new = _excepted(face, changes)
        copies[key] = face if new == face else new
    return copies[key]
