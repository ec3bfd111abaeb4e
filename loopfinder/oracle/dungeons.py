"""Compiles the dungeons of `cards/dungeons.toml`, room by room."""

from functools import cache
from typing import NamedTuple

from loopfinder.oracle import ir


class Room(NamedTuple):
    name: str
    dungeon: str
    ability: ir.Triggered
    exits: tuple[str, ...]
    entrance: str  # for a first room: "any", or the name by which alone its dungeon can be entered


@cache
def rooms() -> dict[str, Room]:
    # Few games venture, and the others do not need the grammar.
    from loopfinder.oracle.instructions import read_effects
    from loopfinder.oracle.keywords import definitions
    from loopfinder.oracle.scope import Scope

    found = {}
    for dungeon, plan in definitions("dungeons").items():
        entrance = dungeon.lower() if plan.get("by_name_only") else "any"
        for name, (text, *exits) in plan["rooms"].items():
            ability = ir.Triggered((), read_effects(text, Scope()), text=f"{name}: {text}")
            found[name] = Room(name, dungeon, ability, tuple(exits), entrance)
            entrance = ""
    return found
