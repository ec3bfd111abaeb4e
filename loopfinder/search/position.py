"""Reduces a state to what matters for repeating it."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from functools import lru_cache
from itertools import repeat
from operator import ge
from typing import NamedTuple

from loopfinder.game import casting, layers
from loopfinder.game.marks import Mark, Marks
from loopfinder.game.objects import BLANK, YOU, Context, GameObject
from loopfinder.game.state import Game
from loopfinder.oracle import ir
from loopfinder.search.limits import FARTHEST


class Position(NamedTuple):
    """Life, libraries and mana on credit are left out: they are accounted for by the pass."""

    core: frozenset[Hashable]  # the named cards, and the time of the turn
    stack: tuple[Hashable, ...]
    counts: dict[Hashable, int]  # what a player would not mind having more of
    measures: frozenset[Hashable]  # those of the counts that are on named cards

    @property
    def key(self) -> Hashable:
        return self.core, self.stack, frozenset(self.counts.items())

    @property
    def place(self) -> Hashable:
        return self.core, self.stack

    def covers(self, other: Position, lowest: int | None = None) -> bool:
        """It has all that the other has. With `lowest`, the stack below that height was left alone in between."""
        if self.core != other.core:
            return False
        if lowest is None:
            if self.stack != other.stack:
                return False
        else:
            needed, there = other.stack[lowest:], self.stack[lowest:]
            if len(there) < len(needed) or there[len(there) - len(needed) :] != needed:
                return False
        return all(map(ge, map(self.counts.get, other.counts, repeat(0)), other.counts.values()))


def position_of(game: Game) -> Position:
    core: list[Hashable] = []
    measures: list[tuple[Hashable, int]] = []
    counts: dict[Hashable, int] = {}
    for thing in game.objects.values():
        if thing.zone == "stack":
            continue
        if thing.kind == "player":
            if thing.id == YOU:
                for mark, count in _marks(game, thing):
                    if mark.kind == "named" and not mark.this_turn:  # such as how often the Ring has tempted you
                        counts[mark] = count
                    else:
                        core.append((mark, count))
                counts.update(thing.counters)
                counts["land plays"] = casting.land_plays_left(game, thing)
        elif thing.label == BLANK.name:
            if thing.owner == YOU and (thing.zone in ("hand", "graveyard") or thing.depth):
                counts[thing.zone] = counts.get(thing.zone, 0) + thing.count
        elif thing.named:
            core.append(_likeness(game, thing))
            if thing.counters or thing.zone == "battlefield":
                measures += _measure(game, thing)
        else:
            likeness = _likeness(game, thing)
            counts[likeness] = counts.get(likeness, 0) + 1
            for kind, count in thing.counters:
                counts[thing.label, kind] = counts.get((thing.label, kind), 0) + count
    for ongoing in game.ongoing:
        name = (ongoing.ability.key, _referents(game, ongoing.context))
        counts[name] = counts.get(name, 0) + 1
    for mana in game.pool:
        counts[mana] = counts.get(mana, 0) + 1
    for number, tally in enumerate(game.tallies):
        if tally:
            counts["tally", number] = tally
    if game.extra_turns:
        counts["extra turns"] = game.extra_turns
    if combats := game.phases.count("combat"):
        counts["combats"] = combats
    time = (game.step, game.phases[:1], "postcombat main" in game.phases, len(game.seats), game.active)
    if game.step == "cleanup":  # a larger hand is no surplus then, but more to discard
        core.append(counts.get("hand"))
    stack = tuple(_on_stack(game, game.objects[id]) for id in game.stack)
    counts.update(measures)
    return Position(frozenset((time, *core)), stack, counts, frozenset(measures))


def _likeness(game: Game, thing: GameObject) -> Hashable:
    if thing.zone != "battlefield":
        return _likeness_elsewhere(game, thing)
    return (
        thing.label,
        thing.face.key,
        thing.controller,
        thing.tapped,
        thing.sick and _minds_sickness(game, thing),
        bool(thing.attacking),
        not thing.named and bool(thing.damage) and not layers.has(game, thing, "indestructible"),
        tuple(kind for kind, _ in thing.counters) if thing.counters else (),
        _marks(game, thing) if thing.marks else (),
        frozenset((change.key, until) for change, until in thing.changes) if thing.changes else (),
        thing.chosen,
        _name(game, partner) if (partner := thing.host or thing.paired) else None,
    )


def _likeness_elsewhere(game: Game, thing: GameObject) -> Hashable:
    order = thing.depth and sum(card.depth >= thing.depth for card in game.zone("library"))
    link = _name(game, thing.exiled_by or thing.haunting)
    return thing.label, thing.zone, thing.owner, order, link in (None, "gone") or link, _marks(game, thing)


def _measure(game: Game, thing: GameObject) -> Iterator[tuple[Hashable, int]]:
    for kind, count in thing.counters:
        yield (thing.label, kind), count
    if thing.zone == "battlefield" and "creature" in (found := layers.traits(game, thing).words):
        harm = 0 if "indestructible" in found else thing.damage
        yield (thing.label, "health"), layers.size(game, thing)[1] - harm
        yield (thing.label, "power"), FARTHEST + thing.pump[0]  # so that a loss is a smaller count, not a missing one


def _minds_sickness(game: Game, thing: GameObject) -> bool:
    found = layers.traits(game, thing)
    if "creature" not in found.words or "haste" in found.words:
        return False
    return not game.on_credit or any(isinstance(a, ir.Activated) and a.symbol for a in found.abilities)


def _marks(game: Game, thing: GameObject) -> Marks:
    return _of_interest(thing.marks, game.watched.marks) if thing.marks else ()


@lru_cache(maxsize=4096)
def _of_interest(marks: Marks, wanted: frozenset[Mark]) -> Marks:
    return tuple(
        (mark, 1 if mark.kind in ("regenerates", "exerted") else count)
        for mark, count in marks
        if mark in wanted or mark.shapes_play
    )


def _name(game: Game, id: int | None) -> Hashable:
    if id is None:
        return None
    thing = game.objects.get(id)
    return (thing.label, thing.zone) if thing else "gone"


def _referents(game: Game, context: Context) -> Hashable:
    names = [_name(game, context.source.id)]
    for slot in context.targets.values():
        for id in slot:
            names.append(_name(game, id))
    if context.events and (thing := context.events[0].became or context.events[0].what):
        names.append(_name(game, thing.id))
    return (*names, len(context.it) and _name(game, context.it[0]))


def _on_stack(game: Game, item: GameObject) -> Hashable:
    assert item.context
    return (
        item.label,
        len(item.effects) and item.effects[0].key,
        item.context.x,
        _marks(game, item),
        _referents(game, item.context),
    )
