"""Works out copiable values: the faces that copies and face-down permanents have (CR 707, 708)."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from loopfinder.game import characteristics, marks, meaning
from loopfinder.game.objects import Context, GameObject
from loopfinder.game.state import Game
from loopfinder.oracle import ir

FACE_DOWN = ir.Face("face-down permanent", frozenset({"creature", "face-down"}), None, 2, 2)


def _excepted(face: ir.Face, changes: Sequence[ir.Change]) -> ir.Face:
    """Give a copy's face, with its exceptions (CR 707.9)."""
    for change in changes:
        match change:
            case ir.Becomes():
                face = replace(face, words=characteristics.become(face.words, change, ""))
            case ir.Gains():
                fresh = [ability for ability in change.abilities if ability not in face.abilities]
                face = replace(face, abilities=(*face.abilities, *fresh)) if fresh else face
            case ir.Loses():
                face = replace(face, abilities=tuple(characteristics.lose(face.abilities, change)))
            case ir.Renamed(name):
                face = replace(face, name=name, noun="")
            case ir.Repriced(cost):
                face = replace(face, cost=cost)
            case ir.BaseSize(power=int(power), toughness=int(toughness)):
                kept = [ability for ability in face.abilities if not _defines_size(ability)]  # CR 707.9d
                face = replace(face, power=power, toughness=toughness, abilities=tuple(kept))
            case _:
                face = replace(face, abilities=(*face.abilities, ir.Modify(ir.SELF, (change,))))
    return face


def copied(face: ir.Face, changes: Sequence[ir.Change]) -> ir.Face:
    if not changes:
        return face
    # Kept on the face, so that all such copies share what is worked out about theirs.
    copies = _copies(face)
    key = tuple(change.key for change in changes)
    if key not in copies:
        new = _excepted(face, changes)
        copies[key] = face if new == face else new
    return copies[key]


def _defines_size(ability: ir.Ability) -> bool:
    if not isinstance(ability, ir.Modify) or ability.what is not ir.SELF or ability.condition:
        return False
    return all(isinstance(change, ir.BaseSize) for change in ability.changes)


def filled_in(game: Game, context: Context, changes: Sequence[ir.Change], copier: GameObject) -> list[ir.Change]:
    """Give a copy's exceptions, with what they take from the game."""
    filled = []
    for change in changes:
        if isinstance(change, ir.BaseSize) and len(change.nodes) > 1:
            change = ir.BaseSize(*(meaning.signed(game, context, n or 0) for n in (change.power, change.toughness)))
        elif isinstance(change, ir.Renamed) and not change.name:
            change = ir.Renamed(copier.face.name)
        elif isinstance(change, ir.Gains) and ir.THIS_ABILITY in change.abilities:
            mine = [ability for ability in context.source.face.abilities if ir.THIS_ABILITY in ability.nodes]
            change = ir.Gains((*(a for a in change.abilities if a != ir.THIS_ABILITY), *mine))
        filled.append(change)
    return filled


def copiable(thing: GameObject) -> ir.Face:
    """Being bestowed is not copied, while being face down gives only its characteristics."""
    if "face-down" in thing.face.words:
        return copied(thing.face, (ir.Becomes(lose=frozenset({"face-down"})),))
    return thing.face_up or thing.face


def merged(top: ir.Face, under: ir.Face) -> ir.Face:
    return copied(top, (ir.Gains(under.abilities),))


def unbestowed(thing: GameObject) -> GameObject:
    return thing.but(face=thing.face_up or thing.face, face_up=None, host=None).unmarked(marks.BESTOW)


@ir.per_node
def guises(face: ir.Face) -> tuple[ir.Face, ...]:
    """Give the faces with which a card may be cast."""
    found = [face]
    for guise in face.abilities:
        if isinstance(guise, ir.Guise):
            cost = (ir.PayManaCost(),) if guise.cost is None else guise.cost
            price = ir.MayPlay(ir.SELF, cost=cost, name=guise.name, only=True, text=guise.text)
            new = copied(FACE_DOWN if guise.face_down else face, (*guise.changes, ir.Gains((price,))))
            found.append(new if guise.instructions is None else _reworded(new, guise.instructions))
    return tuple(found)


def _reworded(face: ir.Face, instructions: ir.Effects) -> ir.Face:
    abilities = (replace(one, effects=instructions) if isinstance(one, ir.Spell) else one for one in face.abilities)
    return replace(face, abilities=tuple(abilities))


def ways_up(thing: GameObject) -> list[ir.Activated]:
    """Give the special actions that turn a face-down permanent face up (CR 116.2b)."""
    face = thing.face_up
    if face is None or "face-down" not in thing.face.words:
        return []
    found = [a for a in face.abilities if isinstance(a, ir.Activated) and a.special and ir.TurnFace() in a.effects]
    if thing.mark(marks.MANIFESTED) and "creature" in face.words and face.cost is not None:  # CR 701.40b
        found.append(_unmanifest(face))
    return found


@ir.per_node
def _unmanifest(face: ir.Face) -> ir.Activated:
    cost = ir.PayMana(tuple(symbol for symbol in face.cost or () if symbol != "X"))
    return ir.Activated((cost,), (ir.TurnFace(),), special=True, text="Turn it face up for its mana cost.")


@ir.per_node
def _copies(face: ir.Face) -> dict[object, ir.Face]:
    """Give the copies that were made so far, by their exceptions."""
    return {}
