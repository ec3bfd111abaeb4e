"""Applies continuous effects (CR 613), to say what each object is right now and which abilities are at work."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import TypeVar

from loopfinder.game.characteristics import (
    SIZES,
    become,
    changed,
    counter_size,
    dressed,
    keywords_lost,
    modifiers_in,
    own_modifiers,
    printed,
    with_implied,
    works_from,
)
from loopfinder.game.characteristics import cost_value as cost_value
from loopfinder.game.characteristics import mana_value as mana_value
from loopfinder.game.characteristics import unmodified as unmodified
from loopfinder.game.layer_dependencies import in_force, nature_of, places_of
from loopfinder.game.layer_memo import Entries, Index, Layers
from loopfinder.game.meaning import amounts, conditions, subjects
from loopfinder.game.objects import Context, GameObject, Traits, context_of
from loopfinder.game.state import Game
from loopfinder.oracle import ir
from loopfinder.oracle import vocabulary as words

A = TypeVar("A", bound=ir.Ability)
MOST_NESTED = 10  # objects that wait, each for the traits of the next


def traits(game: Game, thing: GameObject) -> Traits:
    if thing.last:
        return thing.last
    layers = game.layers or _gather(game)
    if found := layers.traits.get(thing.id):
        return found
    if layers.nested == MOST_NESTED:
        _work_out_the_rest(game, layers)
    return layers.traits.get(thing.id) or _work_out(game, layers, game.objects.get(thing.id, thing))


def has(game: Game, thing: GameObject, word: str) -> bool:
    return word in traits(game, thing).words


def own(game: Game, thing: GameObject, kind: type[A]) -> list[A]:
    found = []
    for ability in traits(game, thing).abilities:
        if isinstance(ability, kind):
            found.append(ability)
    return found


def index(game: Game) -> Index:
    """Give every triggered and static ability that is in the zone where it works, by class."""
    layers = game.layers or _gather(game)
    if layers.index is not None and not layers.stale:
        return layers.index
    if layers.indexing:  # a modifier tests some object's size, and to start again would nest once for each object
        return {ir.Modify: _own_statics(game)}
    layers.indexing = layers.index is None
    fresh = {}
    for id in list(game.objects) if layers.indexing else layers.stale:
        fresh[id] = _working(game, layers, id)
    layers.stale, layers.indexing = (), False
    if layers.index is None or any(fresh.values()) or not layers.working.keys().isdisjoint(fresh):
        layers.index = _index_of(game, layers, layers.working | fresh)
    return layers.index


def _index_of(game: Game, layers: Layers, working: dict[int, Entries]) -> Index:
    layers.working = {id: entries for id, entries in working.items() if entries}
    found: Index = {}
    for id in sorted(layers.working):
        for entry in working[id]:
            found.setdefault(type(entry[1]), []).append(entry)
    for ongoing in game.ongoing:
        if isinstance(ongoing.ability, ir.Static):
            ability = in_force(ongoing.ability) if isinstance(ongoing.ability, ir.While) else ongoing.ability
            found.setdefault(type(ability), []).append((ongoing.context, ability))
    layers.resizers = _resizers(found)
    return found


def _resizers(abilities: Index) -> list[tuple[Context, ir.Modify]]:
    return [entry for entry in abilities[ir.Modify] if nature_of(entry[1]).resizes] if ir.Modify in abilities else []


def _own_statics(game: Game) -> list[tuple[Context, ir.Modify]]:
    """Give the modifiers at work, before any object's abilities are changed by another's."""
    things = (thing for thing in game.objects.values() if thing.kind != "ability" and thing.face.abilities)
    found = [(context_of(thing), one) for thing in things for one in thing.face.abilities if isinstance(one, ir.Modify)]
    found = [(context, one) for context, one in found if one.zone == works_from(context.source)]
    return found + [(one.context, one.ability) for one in game.ongoing if isinstance(one.ability, ir.Modify)]


def _working(game: Game, layers: Layers, id: int) -> Entries:
    thing = game.objects.get(id)
    if not thing or thing.kind in ("ability", "player"):
        return []
    if not (thing.face.abilities or thing.changes or layers.modifiers):
        return []
    place, context, found = works_from(thing), None, []
    for ability in traits(game, thing).abilities:
        if place in places_of(ability):
            found.append((context := context or context_of(thing), ability))
    return found


def at_work(game: Game, kind: type[A]) -> list[tuple[Context, A]]:
    """Give the static abilities of a class whose conditions hold."""
    found = index(game).get(kind)
    return [entry for entry in found if conditions.holds(game, entry[0], entry[1].condition)] if found else []


def rules(game: Game, name: str, thing: GameObject) -> list[tuple[Context, ir.Rule]]:
    found = []
    for context, rule in index(game).get(ir.Rule, ()):
        if rule.name == name and _binds(game, context, rule, thing):
            found.append((context, rule))
    return found


def _binds(game: Game, context: Context, rule: ir.Rule, thing: GameObject) -> bool:
    meant = subjects.fits(game, context, rule.what, thing) or (rule.what is ir.YOU and context.you == thing.controller)
    return meant and conditions.holds(game, context, rule.condition)


def size(game: Game, thing: GameObject) -> tuple[int, int]:
    """Give power and toughness."""
    if thing.last_size:
        return thing.last_size
    abilities, layers = index(game), game.layers
    sources = layers.resizers if layers and layers.index is abilities else _resizers(abilities)
    power, toughness = thing.pump
    for kind, count in thing.counters:
        each = counter_size(kind)
        power, toughness = power + each[0] * count, toughness + each[1] * count
    if sources or thing.changes or thing.zone != "battlefield":
        return _changed_size(game, thing, sources, [power, toughness])
    return (thing.face.power or 0) + power, (thing.face.toughness or 0) + toughness


def base_power(game: Game, thing: GameObject) -> int:
    """Give its power before counters and the effects that add to it (CR 208.4b)."""
    return _changed_size(game, thing, _resizers(index(game)), [0, 0], only_base=True)[0]


def _changed_size(
    game: Game,
    thing: GameObject,
    sources: Sequence[tuple[Context, ir.Modify]],
    bonus: list[int],
    only_base: bool = False,
) -> tuple[int, int]:
    base = [thing.face.power or 0, thing.face.toughness or 0]
    if thing.zone != "battlefield":  # CR 604.3: "*" is defined everywhere
        defining = [a for a in own(game, thing, ir.Modify) if a.what is ir.SELF and not a.condition]
        sources = [(context_of(thing), a) for a in defining if isinstance(a.changes[0], ir.BaseSize)]
    changes = []
    for context, modify in sources:
        for change in modify.changes:
            if isinstance(change, SIZES) and _reaches(game, context, modify, thing):
                changes.append((context, change))
    if len(changes) > 1:  # CR 613.4: what defines a size comes before what sets it
        changes.sort(key=lambda entry: entry[0].source.id != thing.id)
    if thing.changes:
        changes += [(context_of(thing), change) for change, _ in thing.changes if isinstance(change, SIZES)]
    for context, change in changes:
        for side, value in enumerate((change.power, change.toughness)):
            if value is not None:
                number = amounts.signed(game, context, value, thing)
                if isinstance(change, ir.Pump):
                    bonus[side] += number
                else:
                    base[side] = number
    return (base[0], base[1]) if only_base else (base[0] + bonus[0], base[1] + bonus[1])


def remembered(game: Game, thing: GameObject) -> GameObject:
    """Give the object with its last known information fixed."""
    now = traits(game, thing)
    if thing.zone == "battlefield":
        now = Traits(_joined(now.words, frozenset(subjects.relations(game, thing))), now.abilities)
    return thing.but(last=now, last_size=size(game, thing) if "creature" in now.words else None)


@lru_cache(maxsize=4096)
def _joined(some: frozenset[str], others: frozenset[str]) -> frozenset[str]:
    """Give a union that is shared, since a deck's proofs remember tens of thousands of objects."""
    return some | others


def _gather(game: Game) -> Layers:
    things = [t for t in game.objects.values() if t.kind != "ability" and (t.face.abilities or t.changes)]
    layers = _settle_on(game, [(thing, own_modifiers(thing)) for thing in things])
    if any(nature_of(modify).meddles for _, modify in layers.modifiers):
        # One of them gives or takes static abilities, so see which there are once it has applied.
        second = [(thing, _remaining(game, thing)) for thing in list(game.objects.values()) if thing.kind != "ability"]
        volatile, layers = layers.volatile or bool(layers.restless), _settle_on(game, second)
        layers.volatile, layers.delicate = layers.volatile or volatile or bool(layers.restless), True
    return layers


def _settle_on(game: Game, found: list[tuple[GameObject, tuple[ir.Modify, ...]]]) -> Layers:
    modifiers = [(context_of(thing), one) for thing, some in found for one in some if one.zone == works_from(thing)]
    for ongoing in game.ongoing:
        if isinstance(ongoing.ability, ir.Modify):
            modifiers.append((ongoing.context, ongoing.ability))
        elif isinstance(ongoing.ability, ir.While):
            modifiers += [(ongoing.context, one) for one in modifiers_in([in_force(ongoing.ability)])]
    natures = [nature_of(modify) for _, modify in modifiers]
    restless = tuple({context.source.id for context, modify in modifiers if nature_of(modify).restless})
    delicate = any(one.delicate for one in natures)
    volatile = any(one.volatile for one in natures) or (delicate and bool(restless))
    game.layers = Layers(modifiers, {context.source.id for context, _ in modifiers}, volatile, delicate, restless)
    return game.layers


def _remaining(game: Game, thing: GameObject) -> tuple[ir.Modify, ...]:
    """CR 613.6: what changes types or takes abilities has begun to apply before it can be lost, except to CR 305.7."""
    now, before = traits(game, thing), own_modifiers(thing)
    kept = modifiers_in(now.abilities)
    begun = [one for one in before if any(isinstance(change, ir.Becomes | ir.Loses) for change in one.changes)]
    return kept if "land" in now.words else (*(one for one in begun if not any(one is k for k in kept)), *kept)


def _work_out(game: Game, layers: Layers, thing: GameObject) -> Traits:
    # A filter that asks about this object on the way sees it as it stands so far.
    layers.traits[thing.id] = result = unmodified(thing)
    if not (layers.modifiers or thing.changes) or thing.kind in ("ability", "player"):
        return result
    modifiers = []
    for entry in layers.modifiers:
        if _could_reach(game, entry[0], entry[1], thing):
            modifiers.append(entry)
    if modifiers or thing.changes:
        index, layers.nested = layers.index, layers.nested + 1
        result = _modified(game, layers, thing, modifiers)
        layers.nested -= 1
        if layers.index is not index:  # a test of its size made the index from its unfinished traits
            layers.stale += (thing.id,)
    return result


def _work_out_the_rest(game: Game, layers: Layers) -> None:
    """Where each object's traits turn on all the others', go over them twice instead of nesting once for each."""
    rest = [thing for thing in game.objects.values() if thing.id not in layers.traits]
    layers.traits.update((thing.id, unmodified(thing)) for thing in rest)
    for thing in (*rest, *rest):
        _work_out(game, layers, thing)


def _modified(game: Game, layers: Layers, thing: GameObject, modifiers: list[tuple[Context, ir.Modify]]) -> Traits:
    plain, result = printed(thing.face).traits, layers.traits[thing.id]
    start = found = thing.face.words | words.CREATURE_TYPES if "changeling" in plain.words else thing.face.words
    waiting = [entry for entry in modifiers if nature_of(entry[1]).retypes]
    mine = [change for change, _ in thing.changes if isinstance(change, ir.Becomes)] if thing.changes else []
    applied = []
    for _ in range(2 if waiting or mine else 0):  # CR 613.8: one type change may bring the object under another
        for entry in list(waiting):
            if _reaches(game, *entry, thing):
                waiting.remove(entry)
                applied.append(id(entry[1]))
                for change in entry[1].changes:
                    if isinstance(change, ir.Becomes):
                        found = become(found, change, game.now(entry[0].source).chosen)
        for change in mine:
            found = become(found, change, thing.chosen)
        mine = []
        layers.traits[thing.id] = dressed(Traits(found | (plain.words - start), plain.abilities), thing)
    changes: list[ir.Change] = []
    for context, modify in modifiers:
        if id(modify) in applied or _reaches(game, context, modify, thing):
            changes += [borrowed(game, context, c) if isinstance(c, ir.Borrows) else c for c in modify.changes]
    if thing.changes:
        changes += [change for change, _ in thing.changes]
    if changes:
        result = dressed(with_implied(found - keywords_lost(changes), changed(thing.face.abilities, changes)), thing)
    layers.traits[thing.id] = result
    return result


def _could_reach(game: Game, context: Context, modify: ir.Modify, thing: GameObject) -> bool:
    """Say whether a static ability could apply to an object, whatever its types turn out to be."""
    what = modify.what
    if isinstance(what, ir.Filter):
        return not what.zone or what.zone == thing.zone
    if what is ir.HOST:
        return game.now(context.source).host == thing.id
    return what is not ir.SELF or context.source.id == thing.id


def _reaches(game: Game, context: Context, modify: ir.Modify, thing: GameObject) -> bool:
    return subjects.fits(game, context, modify.what, thing) and conditions.holds(game, context, modify.condition)


def borrowed(game: Game, context: Context, borrows: ir.Borrows) -> ir.Gains:
    found: list[ir.Ability] = []
    for lender in subjects.recalled(game, context, borrows.of):
        for ability in _lent_by(game, lender):
            if isinstance(ability, ir.Triggered) and borrows.triggered:
                found.append(ability)
            if not isinstance(ability, ir.Activated) or ability.special:
                continue
            if ability.loyalty is not None or not borrows.only_loyalty:
                found.append(_once_a_turn(ability) if borrows.limit else ability)
    return ir.Gains(tuple(found))


def _lent_by(game: Game, lender: GameObject) -> tuple[ir.Ability, ...]:
    """A permanent lends what it has been given too, unless it borrows in its turn (CR 613.8b)."""
    borrows = any(isinstance(node, ir.Borrows) for node in lender.face.nodes)
    return (
        traits(game, lender) if lender.zone == "battlefield" and not borrows else printed(lender.face).traits
    ).abilities


@ir.per_node
def _once_a_turn(ability: ir.Activated) -> ir.Activated:
    return replace(ability, limit=1)
