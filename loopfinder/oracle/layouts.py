"""Joins the faces of a card whose layout ties one to the other."""

from dataclasses import replace

from loopfinder.oracle import ir, vocabulary
from loopfinder.oracle.drafts import at_least, kind, swap
from loopfinder.oracle.grammar.events import THIS_DOOR
from loopfinder.oracle.grammar.ways_to_cast import TRANSFORMED
from loopfinder.oracle.lines import gated
from loopfinder.oracle.printer import unread


def joined(faces: tuple[ir.Face, ...], layout: str) -> tuple[ir.Face, ...]:
    if len(faces) != 2:
        return faces
    if all("room" in face.words for face in faces):
        return _room(faces)
    if layout == "prepare":
        return _prepared(*faces), faces[1]
    return _cast_transformed(*faces) if layout == "transform" else faces


def _room(halves: tuple[ir.Face, ...]) -> tuple[ir.Face, ...]:
    """CR 709.5: either half becomes a permanent with both doors, and the one that was cast is unlocked."""
    doors = list(zip(halves, vocabulary.DOORS, strict=True))
    shared: list[ir.Ability] = []
    for half, door in doors:
        unlocked, opens = at_least(ir.Marks(door)), ir.On("action", ir.SELF, detail=(f"unlock {door}",))
        shared += gated(swap(half.abilities, THIS_DOOR, opens), unlocked)
        cost, effects = (ir.PayMana(half.cost or ()),), (ir.Door(door=door),)
        locked, text = ir.Not(unlocked), f"Unlock {half.name}."
        shared.append(ir.Activated(cost, effects, timing="sorcery", condition=locked, special=True, text=text))
    cast = at_least(ir.Marks("cast"))
    entries = [ir.Enters(effects=(ir.Door(door=door),), condition=cast, text="Room") for _, door in doors]
    return tuple(replace(half, abilities=(*shared, entry)) for half, entry in zip(halves, entries, strict=True))


def _prepared(front: ir.Face, spell: ir.Face) -> ir.Face:
    """CR 722.3c: while it is prepared, you may cast a copy of its spell."""
    if unread(spell):
        return front
    casting = ir.Activated(
        (ir.Mark("prepared", most=0), ir.Cast(ir.SELF, copy=True, face=spell)),
        (),
        timing="any" if "instant" in spell.words else "sorcery",
        condition=at_least(ir.Marks("prepared")),
        special=True,
        text=f"Cast a copy of {spell.name}.",
    )
    return replace(front, abilities=(*front.abilities, casting))


def _cast_transformed(front: ir.Face, back: ir.Face) -> tuple[ir.Face, ...]:
    """CR 712.11a: the back face is what is cast, for as long as the front face has the keyword."""
    ways = [one for one in front.abilities if isinstance(one, ir.MayPlay) and one.name in TRANSFORMED]
    if not ways:
        return front, back
    moved = [replace(way, only=True, condition=ir.Is(ir.SELF, kind(way.of_keyword))) for way in ways]
    kept = tuple(one for one in front.abilities if one not in ways)
    return replace(front, abilities=kept), replace(back, abilities=(*back.abilities, *moved))
