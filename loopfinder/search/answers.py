"""Lists the answers worth trying to each question of the game, likeliest first."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Sequence
from itertools import combinations, islice, zip_longest
from operator import attrgetter
from typing import Any

from loopfinder.analysis.tuning import TUNING
from loopfinder.game import layers
from loopfinder.game.objects import BLANK, YOU, GameObject
from loopfinder.game.state import Game, Question
from loopfinder.game.table import LARGEST
from loopfinder.mechanics.families.activated import takes_its_source
from loopfinder.mechanics.hints import harms, uses_up
from loopfinder.oracle import ir

_X_IS_ITS_VALUE = ir.Compare(ir.Stat("mana value", ir.CANDIDATE), "==", ir.X)
_HOST = attrgetter("host")

Look = tuple[Hashable, ...]


def look(game: Game, thing: GameObject) -> Look:
    """Give how a thing would be pointed out: its label and zone, then what tells it from others of its kind."""
    if thing.named or thing.zone != "battlefield":
        return thing.label, thing.zone, thing.controller != YOU
    worn = thing.id in map(_HOST, game.objects.values())
    status = (worn, thing.tapped, thing.sick, bool(thing.counters), bool(thing.damage), bool(thing.attacking))
    return thing.label, thing.zone, thing.controller != YOU, *status


def answers(game: Game, question: Question) -> list[Sequence[Any]]:
    options = question.options
    if isinstance(options[0], GameObject):
        return _among_things(game, question)
    if question.topic == "X":
        return [
            [x]
            for x in dict.fromkeys((*_matching_x(game, question), *_x_for_all(game, question), 1, 2, *range(LARGEST)))
        ]
    if question.topic == "counters":
        assert isinstance(question.about, ir.AddCounters)
        few = 0 if question.about.count else min(TUNING.starting_counters, options[-1])
        return [[count] for count in dict.fromkeys((few, options[-1], 0))]
    if isinstance(question.about, ir.Modal):
        modes = question.about.modes
        options = sorted(options, key=lambda mode: is_seldom_meant(modes[mode]))
    sizes = sorted(range(question.least, question.most + 1), key=lambda size: (size == 0, size))
    return [*islice(dict.fromkeys(picked for size in sizes for picked in combinations(options, size)), TUNING.many)]


def is_seldom_meant(mode: ir.Mode) -> bool:
    return all(isinstance(first, ir.Tap | ir.Action) for first in mode.effects[:1])


def _matching_x(game: Game, question: Question) -> list[int]:
    """Give the mana values of the cards under study that an ability would take with "mana value X"."""
    nodes = question.about.nodes if question.about else ()
    zones = {node.zone for node in nodes if isinstance(node, ir.Filter) and _X_IS_ITS_VALUE in node.tests}
    values = (layers.mana_value(thing) for thing in game.objects.values() if thing.named and thing.zone in zones)
    return [value for value in values if value in question.options]


def _x_for_all(game: Game, question: Question) -> list[int]:
    """Where X is both how many permanents are copied and how often, only a large one can pay for itself."""
    nodes = question.about.nodes if question.about else ()
    if not all(any(isinstance(node, kind) and node.count is ir.X for node in nodes) for kind in (ir.Target, ir.Create)):
        return []
    return [
        sum(thing.kind == "card" and (thing.named or "land" in thing.face.words) for thing in game.zone("battlefield"))
    ]


def ranked(game: Game, question: Question) -> list[GameObject]:
    """Give the options in the order in which a player would reach for them."""
    about = question.about
    pays = uses_up(about) or question.topic == "helper"
    taken = _aimed_at_by_twins(game) if question.topic == "target" and isinstance(about, ir.Untap | ir.Move) else ()
    paid_with = _about_to_be_paid_with(game) if question.topic == "target" else None
    turns = isinstance(about, ir.Tap | ir.Untap)
    harmful = harms(about)
    exiles = isinstance(about, ir.Move) and about.to == "exile"

    def rank(thing: GameObject) -> tuple[int, ...]:
        if thing.kind == "player":
            emptied = isinstance(about, ir.Mill) and not game.size_of("library", thing.id)
            return emptied, -1 if (thing.id != YOU) == harmful else 3, 0
        idle = (turns and thing.tapped == isinstance(about, ir.Tap)) or thing.id in taken or _is_resolving(game, thing)
        idle |= thing.id == paid_with
        if isinstance(about, ir.Untap) and not game.on_credit and "land" in thing.face.words:  # they pay for the next
            return idle, 0, 0
        spent = pays or (exiles and thing.zone != "battlefield")
        if thing.face is BLANK or thing.kind == "token":
            return idle, 0 if spent else 2, not thing.tapped if pays else 0
        height = -game.stack.index(thing.id) if thing.id in game.stack else 0
        return idle, 1 if thing.named or thing.kind != "card" else 2, height

    ranks = {thing: rank(thing) for thing in dict.fromkeys(question.options)}  # a pile is there many times
    return sorted(question.options, key=ranks.__getitem__)


def _is_resolving(game: Game, thing: GameObject) -> bool:
    """A spell that is resolving will be gone before anything that aims at it resolves."""
    return thing.zone == "stack" and any(event.kind == "resolve" and event.what is thing for event in game.log)


def _about_to_be_paid_with(game: Game) -> int | None:
    """Give the source of the ability that is being activated, if its cost takes that away."""
    item = game.objects[game.stack[-1]] if game.stack else None
    if item and item.context and isinstance(item.ability, ir.Activated) and takes_its_source(item.ability):
        return item.context.source.id
    return None


def _aimed_at_by_twins(game: Game) -> set[int]:
    """Give the targets of the abilities that wait beneath the newest, and are just like it."""
    items = [game.objects[id] for id in game.stack]
    twins = (item.context for item in items[:-1] if item.label == items[-1].label and item.context)
    return {id for twin in twins for ids in twin.targets.values() for id in ids}


def _among_things(game: Game, question: Question) -> list[Sequence[Any]]:
    groups: dict[Look, list[GameObject]] = {}
    looks: dict[int, Look] = {}
    for thing in ranked(game, question):
        if thing.id not in looks:
            looks[thing.id] = look(game, thing)
        groups.setdefault(looks[thing.id], []).append(thing)
    if question.most == 1:
        ones: list[Sequence[Any]] = [group[:1] for group in groups.values()]
        worthwhile = [one for one in ones if not _pointless(game, question, one[0])] or ones[:1]
        return worthwhile if question.least else [*worthwhile, []]
    found: dict[Hashable, Sequence[Any]] = {}
    for picked in _subsets(list(groups.values()), question):
        if question.least <= len(picked) <= question.most:
            found.setdefault(tuple(sorted(thing.id for thing in picked)), picked)
    return list(found.values())


def _pointless(game: Game, question: Question, thing: GameObject) -> bool:
    """No text on the table could make anything of this choice."""
    about, watched = question.about, game.watched.events
    if "target" in watched:
        return False
    if _is_resolving(game, thing):
        return question.topic == "target"
    if isinstance(about, ir.Damage | ir.LoseLife) and thing.controller == YOU:
        return watched.isdisjoint(("damage", "lose life") if thing.kind == "player" else ("damage", "dies"))
    if isinstance(about, ir.Untap) and not thing.tapped:
        # It could still be tapped in response to a trigger, or between an ability and its copy.
        return not game.stack[:-1] and not any("triggered" in game.objects[id].face.words for id in game.stack)
    return isinstance(about, ir.GainLife | ir.ExtraTurn) and thing.id != YOU


def _subsets(groups: list[list[GameObject]], question: Question) -> Iterator[list[GameObject]]:
    most = question.most
    every = [thing for group in groups for thing in group]
    mixed = [thing for row in zip_longest(*groups) for thing in row if thing]
    if isinstance(question.about, ir.Untap):  # a spread of colors, and nothing that is untapped already
        yield sorted(mixed, key=lambda thing: not thing.tapped)[:most]
    yield every[:most]
    yield mixed[:most]
    for group in groups:
        rest = [thing for thing in every if thing not in group]
        yield from (group[:1], group[:most], (group + rest)[:most], rest[:most])
    yield []
    yield from map(list, islice(combinations([group[0] for group in groups], max(2, question.least)), TUNING.many))
