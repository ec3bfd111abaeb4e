"""Compares two states. Each part has a shape, which must recur, and counts, which may change.

Every field of a game counts toward a shape unless it is listed here with the reason why it does not.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass, fields, replace
from operator import attrgetter
from typing import Any, Literal

from loopfinder.game.marks import Mark
from loopfinder.game.objects import BLANK, Context, GameObject
from loopfinder.game.state import Game

Part = tuple[Literal["thing", "ongoing", "game"], int]  # with its id, or its place in `Game.ongoing`
Name = tuple[str, str | int | Mark]  # of a count
Counts = dict[Name, int]
THE_GAME: Part = ("game", 0)


def _rest(kind: type, *set_apart: tuple[str, ...]) -> attrgetter[Any]:
    return attrgetter(*(one.name for one in fields(kind) if not any(one.name in names for names in set_apart)))


_NUMBERS = ("count", "life", "damage", "x")
_LINKS = ("host", "paired", "haunting", "exiled_by")  # ids differ from pass to pass, so what they point at is compared
_NODES = ("face", "face_up", "face_before", "ability")
_LINKS_OF, _NODES_OF = attrgetter(*_LINKS), attrgetter(*_NODES)
_NO_LINKS = (None,) * len(_LINKS)
_OWN_NAMES, _NUMBERS_OF = [("own", name) for name in _NUMBERS], attrgetter(*_NUMBERS)
_REST_OF_THING = _rest(
    GameObject,
    (*_NUMBERS, *_LINKS, *_NODES, "counters", "marks", "pump", "last_size"),
    ("card", "effects", "aims", "changes", "context", "depth", "last"),  # each in a form of its own, below
    ("id", "unmodified"),  # a name for it, and a memo
)
_CONTEXT_NUMBERS = ("x", "this_way", "most_this_way", "resolved")
_REST_OF_CONTEXT = _rest(
    Context,
    (*_CONTEXT_NUMBERS, "tallies", "events"),
    ("source", "targets", "moved", "it", "paid", "passed", "each", "candidate"),  # by what they point at
)
_REST_OF_GAME = _rest(
    Game,
    ("objects", "gone", "stack", "ongoing", "tallies", "extra_turns", "phases", "pool", "lent"),  # part by part
    ("next_id", "crowd", "layers", "watched"),  # the engine's own bookkeeping
    ("doubts", "facts"),  # reported, and never read by a rule
    ("chooser", "log", "tests", "pauses", "lowest_stack"),  # about one move
)


@dataclass
class Match:
    """How a later state holds all that an earlier one did."""

    pairs: dict[Part, Part]
    spare: list[Part]  # what the later one has besides
    emptied: frozenset[int] = frozenset()  # players who have lost the last card of some pile of their library
    thickens: bool = False  # some object has more effects of the same kinds on it


def match(before: Game, after: Game, lowest: int = 0) -> Match | None:
    """Find how a later state holds all of an earlier one. Below the height `lowest`, the stack was left alone."""
    needed, there = before.stack[lowest:], after.stack[lowest:]
    if len(there) < len(needed) or not _same_moment(before, after):
        return None
    found = Match({THE_GAME: THE_GAME}, [("thing", id) for id in there[: len(there) - len(needed)]])
    for old, new in zip(reversed(needed), reversed(there), strict=False):
        if shape(before, ("thing", old)) != shape(after, ("thing", new)):
            return None
        found.pairs["thing", old] = ("thing", new)
        for one, other in zip(_ids(before.objects[old].context), _ids(after.objects[new].context), strict=True):
            if one in before.gone and one not in before.objects and other in after.gone:  # CR 608.2h
                found.pairs["thing", one] = ("thing", other)
    earlier, later = _by_shape(before), _by_shape(after)
    for form, news in later.items():
        pairs = _paired(before, earlier.get(form, []), after, news)
        found.pairs |= pairs
        paired = set(pairs.values())
        found.spare += [part for part in news if part not in paired]
    missing = [part for olds in earlier.values() for part in olds if part not in found.pairs]
    if not all(is_library(before, part) for part in missing):  # a library is a reserve, and may run out
        return None
    found.emptied = frozenset(before.objects[id].owner for _, id in missing)
    things = [
        (_thing(before, old), _thing(after, new)) for (kind, old), (_, new) in found.pairs.items() if kind == "thing"
    ]
    found.thickens = any(len(old.changes) != len(new.changes) for old, new in things)
    return found


def _same_moment(before: Game, after: Game) -> bool:
    # More combats may be waiting, and more mana floating.
    phases = (
        after.phases[:1] == before.phases[:1]
        and after.phases[len(after.phases) - len(before.phases) :] == before.phases
    )
    lent = [Counter((_where(game, id), seat) for id, seat in game.lent) for game in (before, after)]
    held = Counter(before.pool) <= Counter(after.pool) and lent[0] <= lent[1]
    return phases and held and _REST_OF_GAME(before) == _REST_OF_GAME(after)


def _by_shape(game: Game) -> dict[Hashable, list[Part]]:
    parts: list[Part] = [("thing", thing.id) for thing in game.objects.values() if thing.zone != "stack"]
    parts += [("ongoing", number) for number in range(len(game.ongoing))]
    alike = defaultdict(list)
    for part in parts:
        alike[shape(game, part)].append(part)
    return alike


def _paired(before: Game, olds: list[Part], after: Game, news: list[Part]) -> dict[Part, Part]:
    """Pair parts of one shape: each with itself, unless a newcomer has simply taken its place in a queue."""
    if len(olds) == len(news) == 1:
        return {olds[0]: news[0]}
    if len(news) > 1:
        earlier, later = _by_counts(before, olds), _by_counts(after, news)
        if earlier.keys() == later.keys() and all(len(earlier[key]) <= len(later[key]) for key in earlier):
            return {old: new for key in earlier for old, new in _in_order(earlier[key], later[key]).items()}
    return _in_order(olds, news)


def _by_counts(game: Game, parts: list[Part]) -> dict[Hashable, list[Part]]:
    alike: dict[Hashable, list[Part]] = defaultdict(list)
    for part in parts:
        alike[tuple(counts(game, part).items())].append(part)
    return alike


def _in_order(olds: list[Part], news: list[Part]) -> dict[Part, Part]:
    same = set(olds) & set(news)
    others = zip((part for part in olds if part not in same), (part for part in news if part not in same), strict=False)
    return {part: part for part in olds if part in same} | dict(others)


def is_library(game: Game, part: Part) -> bool:
    return part[0] == "thing" and (pile := _thing(game, part[1])).zone == "library" and pile.label == BLANK.name


def shape(game: Game, part: Part) -> Hashable:
    if part[0] == "ongoing":
        ongoing = game.ongoing[part[1]]
        return ongoing.ability.key, ongoing.until, ongoing.once, _context_shape(game, ongoing.context, False)
    thing = _thing(game, part[1])
    links = _LINKS_OF(thing)
    return (
        _REST_OF_THING(thing),
        tuple([node and node.key for node in _NODES_OF(thing)]),
        links if links == _NO_LINKS else tuple(id and _where(game, id) for id in links),
        tuple([kind for kind, _ in thing.counters]) if thing.counters else (),
        tuple(_marks(game, thing)) if thing.marks else (),
        thing.card and thing.card.name,
        tuple([node.key for node in (*thing.effects, *thing.aims)]) if thing.effects or thing.aims else (),
        frozenset((change.key, until) for change, until in thing.changes) if thing.changes else (),
        thing.context and thing.id in game.objects and _context_shape(game, thing.context, True),
        thing.depth and (thing.depth > 0, sum(card.depth >= thing.depth for card in game.zone("library"))),
        thing.last and thing.last.words,
    )


def _marks(game: Game, thing: GameObject) -> Iterator[Hashable]:
    for mark, _ in thing.marks:
        if mark.kind != "by source":
            yield mark
        elif mark.number in game.objects:  # no text can ask what a new object's former self did (CR 400.7)
            yield mark.about, _where(game, mark.number)


def _context_shape(game: Game, context: Context, on_stack: bool) -> Hashable:
    def seen(id: int) -> Hashable:
        if on_stack and id in game.gone and id not in game.objects:
            return shape(game, ("thing", id))
        return _where(game, id), on_stack and id in game.objects and game.objects[id].tapped

    events = tuple((one.kind, one.who, one.origin, one.to, one.detail) for one in context.events)
    slots = tuple((slot, len(ids)) for slot, ids in context.targets.items())
    return _REST_OF_CONTEXT(context), events, slots, len(context.it), tuple(map(seen, _ids(context)))


def _ids(context: Context | None) -> Iterator[int]:
    """Give all that a context points at, each followed by what it has become."""
    if context:
        held = [context.source, context.each, context.candidate]
        held += [thing for event in context.events for thing in (event.what, event.source, event.became)]
        listed = (*context.targets.values(), context.it, context.paid, context.passed)
        for id in [thing.id for thing in held if thing] + [id for ids in listed for id in ids]:
            yield from (id, context.moved.get(id, id))


def _where(game: Game, id: int) -> Hashable:
    thing = game.objects.get(id)
    return thing and (thing.label, thing.zone, thing.controller)


def _thing(game: Game, id: int) -> GameObject:
    return game.objects.get(id) or game.gone[id]


def counts(game: Game, part: Part) -> Counts:
    if part == THE_GAME:
        return {("extra turns", 0): game.extra_turns, **_numbered("tally", game.tallies)}
    if part[0] == "ongoing":
        return _context_counts(game.ongoing[part[1]].context)
    thing = _thing(game, part[1])
    found: Counts = dict(zip(_OWN_NAMES, _NUMBERS_OF(thing), strict=False))
    found["pump", 0], found["pump", 1] = thing.pump
    if thing.last_size:
        found["last size", 0], found["last size", 1] = thing.last_size
    for kind, count in thing.counters:
        found["counter", kind] = count
    for mark, count in thing.marks:
        if mark.kind != "by source":
            found["mark", mark] = count
    return found | _context_counts(thing.context) if thing.context else found


def _context_counts(context: Context) -> Counts:
    found: Counts = {("context", name): getattr(context, name) for name in _CONTEXT_NUMBERS}
    return found | _numbered("tally", context.tallies) | _numbered("amount", tuple(e.amount for e in context.events))


def _numbered(name: str, numbers: tuple[int, ...]) -> Counts:
    return {(name, place): number for place, number in enumerate(numbers)}


def with_counts(game: Game, changed: Mapping[Part, Counts]) -> Game:
    """Give a copy of the state, in which these counts have these values."""
    game = game.copy()
    game.layers = None
    for part, new in changed.items():
        if part == THE_GAME:
            game.extra_turns = new.get(("extra turns", 0), game.extra_turns)
            game.tallies = _renumbered("tally", game.tallies, new)
        elif part[0] == "ongoing":
            ongoing = list(game.ongoing)
            ongoing[part[1]] = ongoing[part[1]]._replace(context=_context_with(ongoing[part[1]].context, new))
            game.ongoing = tuple(ongoing)
        else:
            (game.objects if part[1] in game.objects else game.gone)[part[1]] = _thing_with(_thing(game, part[1]), new)
    return game


def _thing_with(thing: GameObject, new: Counts) -> GameObject:
    return thing.but(
        **{name: new.get(("own", name), getattr(thing, name)) for name in _NUMBERS},
        pump=_renumbered("pump", thing.pump, new),
        last_size=thing.last_size and _renumbered("last size", thing.last_size, new),
        counters=tuple((kind, new.get(("counter", kind), count)) for kind, count in thing.counters),
        marks=tuple((mark, new.get(("mark", mark), count)) for mark, count in thing.marks),
        context=thing.context and _context_with(thing.context, new),
    )


def _context_with(context: Context, new: Counts) -> Context:
    events = tuple(one._replace(amount=new.get(("amount", at), one.amount)) for at, one in enumerate(context.events))
    numbers: dict[str, Any] = {name: new.get(("context", name), getattr(context, name)) for name in _CONTEXT_NUMBERS}
    return replace(context, events=events, tallies=_renumbered("tally", context.tallies, new), **numbers)


def _renumbered(name: str, numbers: tuple[int, ...], new: Counts) -> tuple[int, ...]:
    return tuple(new.get((name, place), number) for place, number in enumerate(numbers))
