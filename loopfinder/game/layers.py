"""Continuous effects (CR 613): what each object is right now, and which abilities are at work."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, TypeVar

from loopfinder.game import meaning
from loopfinder.game.state import Game
from loopfinder.game.things import Context, Thing, Traits, context_of
from loopfinder.oracle import ir
from loopfinder.oracle import vocabulary as words

A = TypeVar("A", bound=ir.Ability)
Index = dict[type, list[tuple[Context, Any]]]

_SIZES = (ir.Pump, ir.BaseSize)
_KEYWORD_COUNTERS = words.PLAYED_KEYWORDS | {"flying", "first strike", "menace", "reach", "trample"}
_OUTLAWS = frozenset({"assassin", "mercenary", "pirate", "rogue", "warlock"})
_BASIC_MANA = {
    kind: ir.Activated((), (ir.AddMana((color,)),), symbol="T", text=f"{{T}}: Add {{{color}}}.")
    for kind, color in words.MANA_OF.items()
}


@dataclass(slots=True)
class Layers:
    """What has been worked out about one state."""

    modifiers: list[tuple[Context, ir.Modify]]  # those that change more than size
    volatile: bool  # one of them depends on something as slight as tapping
    traits: dict[int, Traits] = field(default_factory=dict)
    index: Index | None = None

    def copy(self) -> Layers:
        return Layers(self.modifiers, self.volatile, dict(self.traits), self.index)

    def forget(self, thing: Thing) -> None:
        self.traits.pop(thing.id, None)


def traits(game: Game, thing: Thing) -> Traits:
    if thing.last:
        return thing.last
    layers = game.layers or _gather(game)
    return layers.traits.get(thing.id) or _work_out(game, layers, game.things.get(thing.id, thing))


def has(game: Game, thing: Thing, word: str) -> bool:
    return word in traits(game, thing).words


def own(game: Game, thing: Thing, kind: type[A]) -> list[A]:
    return [ability for ability in traits(game, thing).abilities if isinstance(ability, kind)]


def index(game: Game) -> Index:
    """Every triggered and static ability that is in the zone where it works, by class."""
    layers = game.layers or _gather(game)
    if layers.index is None:
        found: Index = {}
        for thing in list(game.things.values()):
            if thing.kind != "ability" and (thing.face.abilities or thing.changes or layers.modifiers):
                context = None
                for ability in traits(game, thing).abilities:
                    if isinstance(ability, ir.Static | ir.Triggered) and _works_in(ability, thing.zone):
                        context = context or context_of(thing)
                        found.setdefault(type(ability), []).append((context, ability))
        for ongoing in game.ongoing:
            if isinstance(ongoing.ability, ir.Static):
                found.setdefault(type(ongoing.ability), []).append((ongoing.context, ongoing.ability))
        layers.index = found
    return layers.index


def at_work(game: Game, kind: type[A]) -> list[tuple[Context, A]]:
    """The static abilities of a class whose conditions hold."""
    found = index(game).get(kind)
    return [entry for entry in found if meaning.holds(game, entry[0], entry[1].condition)] if found else []


def rules(game: Game, name: str, thing: Thing) -> list[tuple[Context, ir.Rule]]:
    return [
        (context, rule)
        for context, rule in index(game).get(ir.Rule, ())
        if rule.name == name
        and (meaning.fits(game, context, rule.what, thing) or (rule.what is ir.YOU and context.you == thing.controller))
        and meaning.holds(game, context, rule.condition)
    ]


def size(game: Game, thing: Thing) -> tuple[int, int]:
    """Power and toughness."""
    if thing.last_size:
        return thing.last_size
    base = [thing.face.power or 0, thing.face.toughness or 0]
    bonus = list(thing.pump)
    sources = index(game).get(ir.Modify, [])
    if thing.zone != "battlefield":  # CR 604.3: "*" is defined everywhere
        defining = [a for a in own(game, thing, ir.Modify) if a.what is ir.SELF and not a.condition]
        sources = [(context_of(thing), a) for a in defining if isinstance(a.changes[0], ir.BaseSize)]
    changes = [
        (context, change)
        for context, modify in sources
        for change in modify.changes
        if isinstance(change, _SIZES) and _reaches(game, context, modify, thing)
    ]
    if len(changes) > 1:  # CR 613.4: what defines a size comes before what sets it
        changes.sort(key=lambda entry: entry[0].source.id != thing.id)
    changes += [(context_of(thing), change) for change, _ in thing.changes if isinstance(change, _SIZES)]
    for context, change in changes:
        for side, value in enumerate((change.power, change.toughness)):
            if value is not None:
                number = meaning.signed(game, context, value, thing)
                if isinstance(change, ir.Pump):
                    bonus[side] += number
                else:
                    base[side] = number
    for kind, count in thing.counters:
        power, toughness = _counter_size(kind)
        bonus = [bonus[0] + power * count, bonus[1] + toughness * count]
    return base[0] + bonus[0], base[1] + bonus[1]


def mana_value(thing: Thing) -> int:
    cost = thing.face.cost
    if cost is None and thing.card and thing.card.layout == "transform":  # CR 712.8e
        cost = thing.card.faces[0].cost
    return cost_value(cost or ()) + (thing.x * (cost or ()).count("X") if thing.zone == "stack" else 0)


@lru_cache(maxsize=4096)
def cost_value(cost: tuple[str, ...]) -> int:
    parts = [symbol.split("/")[0] for symbol in cost if symbol != "X"]
    return sum(int(part) if part.isdigit() else 1 for part in parts)


def remembered(game: Game, thing: Thing) -> Thing:
    """The object with its last known information fixed."""
    now = traits(game, thing)
    if thing.zone == "battlefield":
        now = Traits(now.words | meaning.relations(game, thing), now.abilities)
    return thing.but(last=now, last_size=size(game, thing) if "creature" in now.words else None)


def _works_in(ability: ir.Static | ir.Triggered, zone: str) -> bool:
    if ability.zone == zone:
        return True
    # "When this card is put into a graveyard from anywhere" looks from where the card lands.
    return zone != "battlefield" and isinstance(ability, ir.Triggered) and any(
        on.what is ir.SELF and on.origin != "battlefield" and (on.to == zone or on.kind in ("discard", "mill", "cast"))
        for on in ability.on
    )  # fmt: skip


def _gather(game: Game) -> Layers:
    modifiers = []
    volatile = False
    for thing in game.things.values():
        if thing.kind != "ability" and (thing.face.abilities or thing.changes):
            found = _printed(thing.face).modifiers
            if thing.changes:
                abilities = _changed(thing.face.abilities, [change for change, _ in thing.changes])
                found = tuple(_modifiers(abilities))
            for modify, unsteady in found:
                if modify.zone == thing.zone:
                    modifiers.append((context_of(thing), modify))
                    volatile |= unsteady
    game.layers = Layers(modifiers, volatile)
    return game.layers


def _modifiers(abilities: Iterable[ir.Ability]) -> Iterable[tuple[ir.Modify, bool]]:
    for ability in abilities:
        if isinstance(ability, ir.Modify) and not all(isinstance(change, _SIZES) for change in ability.changes):
            filters = [node for node in ability.what.nodes if isinstance(node, ir.Filter)]
            unsteady = any(node.tests or (node.words | node.without) & meaning.PASSING for node in filters)
            yield ability, unsteady or ability.condition is not None


@dataclass(frozen=True, slots=True)
class _Printed:
    traits: Traits
    modifiers: tuple[tuple[ir.Modify, bool], ...]


@ir.per_node
def _printed(face: ir.Face) -> _Printed:
    return _Printed(_finish(face.words, face.abilities), tuple(_modifiers(face.abilities)))


def _finish(found: frozenset[str], abilities: Sequence[ir.Ability]) -> Traits:
    found |= {ability.name for ability in abilities if isinstance(ability, ir.Keyword)}
    if "changeling" in found:
        found |= words.CREATURE_TYPES
    mana = [ability for kind, ability in _BASIC_MANA.items() if kind in found and "land" in found]
    return Traits(found, (*abilities, *mana))


def _work_out(game: Game, layers: Layers, thing: Thing) -> Traits:
    printed = _printed(thing.face).traits
    # A filter that asks about this object on the way sees it as it stands so far.
    layers.traits[thing.id] = result = _dress(printed, thing)
    if thing.kind == "ability" or not (layers.modifiers or thing.changes):
        return result
    found = thing.face.words | (words.CREATURE_TYPES if "changeling" in printed.words else frozenset())
    start = found
    waiting = [entry for entry in layers.modifiers if any(isinstance(c, ir.Becomes) for c in entry[1].changes)]
    mine = [change for change, _ in thing.changes if isinstance(change, ir.Becomes)]
    applied = []
    for _ in range(2 if waiting or mine else 0):  # CR 613.8: one type change may bring the object under another
        for entry in list(waiting):
            if _reaches(game, *entry, thing):
                waiting.remove(entry)
                applied.append(entry[1])
                for change in entry[1].changes:
                    if isinstance(change, ir.Becomes):
                        found = become(found, change, game.now(entry[0].source).chosen)
        for change in mine:
            found = become(found, change, thing.chosen)
        mine = []
        layers.traits[thing.id] = _dress(Traits(found | (printed.words - start), printed.abilities), thing)
    changes: list[ir.Change] = []
    for context, modify in layers.modifiers:
        if any(modify is done for done in applied) or _reaches(game, context, modify, thing):
            changes += [_borrowed(game, context, c) if isinstance(c, ir.Borrows) else c for c in modify.changes]
    changes += [change for change, _ in thing.changes]
    if changes:
        result = _dress(_finish(found, _changed(thing.face.abilities, changes)), thing)
    layers.traits[thing.id] = result
    return result


def _reaches(game: Game, context: Context, modify: ir.Modify, thing: Thing) -> bool:
    return meaning.fits(game, context, modify.what, thing) and meaning.holds(game, context, modify.condition)


def _borrowed(game: Game, context: Context, borrows: ir.Borrows) -> ir.Gains:
    lenders = meaning.present(game, context, borrows.of)
    found = [a for lender in lenders for a in _printed(lender.face).traits.abilities if isinstance(a, ir.Activated)]
    return ir.Gains(tuple(a for a in found if a.loyalty is not None or not borrows.only_loyalty))


def become(found: frozenset[str], change: ir.Becomes, chosen: str) -> frozenset[str]:
    gain = change.gain - {"chosen"} | {chosen} - {""} if "chosen" in change.gain else change.gain
    found = found - change.lose | gain
    if "creature" in change.lose and not found & {"creature", "kindred"}:  # CR 205.1a
        found -= words.CREATURE_TYPES
    return found


def _changed(abilities: Sequence[ir.Ability], changes: Sequence[ir.Change]) -> list[ir.Ability]:
    result = list(abilities)
    for change in changes:
        if isinstance(change, ir.Gains):
            result += change.abilities
        elif isinstance(change, ir.Loses):
            result = lose(result, change)
    return result


def lose(abilities: Sequence[ir.Ability], loses: ir.Loses) -> list[ir.Ability]:
    keyword = loses.keyword
    return [ability for ability in abilities if not ability.text.lower().startswith(keyword)] if keyword else []


def _dress(found: Traits, thing: Thing) -> Traits:
    extra = tuple(kind for kind, _ in thing.counters if kind in _KEYWORD_COUNTERS) if thing.counters else ()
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
    if kind in ("ability", "player"):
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
def _counter_size(kind: str) -> tuple[int, int]:
    match = re.fullmatch(r"([+-]\d+)/([+-]\d+)", kind)
    return (int(match[1]), int(match[2])) if match else (0, 0)


def unmodified(thing: Thing) -> Traits:
    return _dress(_printed(thing.face).traits, thing)
