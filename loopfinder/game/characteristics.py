"""Says what an object is by itself (CR 109.3), and what one change makes of that, without looking at the game."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from loopfinder.game import marks
from loopfinder.game.objects import GameObject, Traits
from loopfinder.oracle import ir
from loopfinder.oracle import vocabulary as words

SIZES = (ir.Pump, ir.BaseSize)
RELATIONS = frozenset({"modified", "enchanted", "equipped", "attached", "paired"})
PASSING = RELATIONS | {"tapped", "untapped", "attacking"}
# They do nothing for you where nobody blocks, so a prop may have them. It has them among its words.
COUNTED_KEYWORDS = frozenset({"defender", "flying", "reach"})
_KEYWORD_COUNTERS = words.PLAYED_KEYWORDS | {"flying", "first strike", "menace", "reach", "trample"}
_ABOUT_BLOCKS = ("evasion", "can't be blocked", "can't block", "can't block some")  # no filter asks for these
_OUTLAWS = frozenset({"assassin", "mercenary", "pirate", "rogue", "warlock"})
_BASIC_MANA = {
    kind: ir.Activated((), (ir.AddMana((color,)),), symbol="T", text=f"{{T}}: Add {{{color}}}.")
    for kind, color in words.MANA_OF.items()
}


@dataclass(frozen=True, slots=True)
class Printed:
    traits: Traits
    modifiers: tuple[ir.Modify, ...]


@ir.per_node
def printed(face: ir.Face) -> Printed:
    return Printed(with_implied(face.words, face.abilities), modifiers_in(face.abilities))


def unmodified(thing: GameObject) -> Traits:
    if not thing.unmodified:
        object.__setattr__(thing, "unmodified", found := dressed(printed(thing.face).traits, thing))
        return found
    return thing.unmodified


def with_implied(found: frozenset[str], abilities: Sequence[ir.Ability]) -> Traits:
    found |= {ability.name for ability in abilities if isinstance(ability, ir.Keyword)}
    if "changeling" in found:
        found |= words.CREATURE_TYPES
    mana = [ability for kind, ability in _BASIC_MANA.items() if kind in found and "land" in found]
    return Traits(found, (*abilities, *mana))


def modifiers_in(abilities: Iterable[ir.Ability]) -> tuple[ir.Modify, ...]:
    """Give the modifiers that change more than size. A rule about blocking changes nothing, since nobody blocks."""
    modifiers = (ability for ability in abilities if isinstance(ability, ir.Modify))
    return tuple(one for one in modifiers if not all(isinstance(c, SIZES) or _is_about_blocks(c) for c in one.changes))


def _is_about_blocks(change: ir.Change) -> bool:
    gained = change.abilities if isinstance(change, ir.Gains) else ()
    return bool(gained) and all(isinstance(one, ir.Keyword) and one.name in _ABOUT_BLOCKS for one in gained)


def become(found: frozenset[str], change: ir.Becomes, chosen: str) -> frozenset[str]:
    gain = change.gain - {"chosen"} | {chosen} - {""} if "chosen" in change.gain else change.gain
    found = found - change.lose | gain
    if "creature" in change.lose and not found & {"creature", "kindred"}:  # CR 205.1a
        found -= words.CREATURE_TYPES
    return found


def changed(abilities: Sequence[ir.Ability], changes: Sequence[ir.Change]) -> list[ir.Ability]:
    result = list(abilities)
    for change in changes:
        if isinstance(change, ir.Gains):
            result += change.abilities
        elif isinstance(change, ir.Loses):
            result = lose(result, change)
    return result


def keywords_lost(changes: Sequence[ir.Change]) -> frozenset[str]:
    """Give those that a prop would lose."""
    lost = {change.keyword for change in changes if isinstance(change, ir.Loses)}
    return COUNTED_KEYWORDS if None in lost else COUNTED_KEYWORDS.intersection(lost)


def lose(abilities: Sequence[ir.Ability], loses: ir.Loses) -> list[ir.Ability]:
    if not loses.keyword:
        return []
    # CR 702.11e: "hexproof from" goes with hexproof.
    lost = (loses.keyword, f"{loses.keyword} from")
    return [one for one in abilities if (one.name if isinstance(one, ir.Keyword) else one.of_keyword) not in lost]


def dressed(found: Traits, thing: GameObject) -> Traits:
    extra = tuple(kind for kind, _ in thing.counters if kind in _KEYWORD_COUNTERS) if thing.counters else ()
    if thing.card and thing.card.layout in ("transform", "modal_dfc"):
        extra += ("double-faced",)
    elif thing.card and thing.card.layout == "adventure" and "adventure" not in thing.face.words:
        extra += ("adventurer",)
    if thing.zone == "exile" and thing.mark(marks.FORETOLD):
        extra += ("face-down",)
    if thing.commander:
        extra += ("commander",)
    if thing.face.cost and "X" in thing.face.cost:
        extra += ("x in cost",)
    state = _with_state(found.words, thing.zone, thing.kind, thing.tapped, bool(thing.attacking), extra)
    return Traits(state, found.abilities)


@lru_cache(maxsize=8192)
def _with_state(
    found: frozenset[str], zone: str, kind: str, tapped: bool, attacking: bool, extra: tuple[str, ...]
) -> frozenset[str]:
    if kind in ("ability", "player", "emblem"):
        return found | {kind}
    colors = len(found & words.COLORS)
    states = {
        kind: True,
        "permanent": zone == "battlefield" or bool(found & words.PERMANENT_TYPES),
        "spell": zone == "stack",
        "tapped" if tapped else "untapped": zone == "battlefield",
        "attacking": attacking,
        ("colorless", "monocolored", "multicolored")[min(colors, 2)]: bool(found),
        "historic": bool(found & {"artifact", "legendary", "saga"}),
        "outlaw": bool(found & _OUTLAWS),
    }
    return found.union(extra, (word for word, holds in states.items() if holds))


@lru_cache(maxsize=256)
def counter_size(kind: str) -> tuple[int, int]:
    match = re.fullmatch(r"([+-]\d+)/([+-]\d+)", kind)
    return (int(match[1]), int(match[2])) if match else (0, 0)


def mana_value(thing: GameObject) -> int:
    cost = thing.face.cost
    if thing.card and any(thing.face is face for face in thing.card.faces):
        faces = thing.card.faces
        if cost is None and thing.card.layout == "transform":  # CR 712.8e
            cost = faces[0].cost
        elif thing.card.layout == "split" and thing.zone != "stack":  # CR 709.4b, 709.5
            doors = zip(faces, marks.DOORS.values(), strict=False)
            halves = [f for f, door in doors if thing.zone != "battlefield" or thing.mark(door)]
            cost = tuple(symbol for half in halves for symbol in half.cost or ())
    return cost_value(cost or ()) + (thing.x * (cost or ()).count("X") if thing.zone == "stack" else 0)


@lru_cache(maxsize=4096)
def cost_value(cost: tuple[str, ...]) -> int:
    parts = [symbol.split("/")[0] for symbol in cost if symbol != "X"]
    return sum(int(part) if part.isdigit() else 1 for part in parts)


def works_from(thing: GameObject) -> str:
    return "battlefield" if thing.kind == "emblem" else thing.zone


def own_modifiers(thing: GameObject) -> tuple[ir.Modify, ...]:
    if not thing.changes:
        return printed(thing.face).modifiers
    return modifiers_in(changed(thing.face.abilities, [change for change, _ in thing.changes]))
