"""Declares what a game is made of: objects and players, mana, and events."""

from __future__ import annotations

import operator
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, TypeVar, dataclass_transform

from loopfinder.game.copying import copier
from loopfinder.game.marks import Mark, Marks
from loopfinder.oracle import ir

T = TypeVar("T")
K = TypeVar("K", str, Mark)
Place = ir.Zone | Literal["table", "phased out", "merged"]  # players are at the table
Tallies = tuple[tuple[str, int], ...]
YOU = 0  # your seat, and your id

# Any card that the line knows nothing about. It fits no description, and cannot be played.
BLANK = ir.Face("card", frozenset())


class Illegal(Exception):
    """The rules do not allow this move with these choices."""


class YouLose(Illegal):
    """The move would put you out of the game."""


class TooLarge(Illegal):
    """The rules allow the move, but it is more than is played out."""


def playable(times: int, most: int) -> int:
    """Give a number of times as a plain int. Raises TooLarge where it is more than is played out."""
    if (times := operator.index(times)) > most:
        raise TooLarge("there is too much to play out")
    return times


class Traits(NamedTuple):
    """An object's characteristics, other than its size, after continuous effects."""

    words: frozenset[str]
    abilities: tuple[ir.Ability, ...]


class Mana(NamedTuple):
    """One mana. With several colors it is whichever of them it comes to be spent as."""

    colors: str
    only: int = 0  # 1 + the index of its restriction in `WatchedHistory.restrictions`
    kept: bool = False


class Pip(NamedTuple):
    """One mana of a cost."""

    colors: str
    allows: frozenset[int] = frozenset()  # the restrictions that this payment satisfies

    def takes(self, mana: Mana) -> bool:
        return (not mana.only or mana.only in self.allows) and any(color in self.colors for color in mana.colors)


@dataclass_transform(frozen_default=True)
def _unchanging(kind: type[T]) -> type[T]:
    """Freeze it for the type checker alone, since a frozen dataclass takes several times as long to make."""
    return dataclass(eq=False, slots=True)(kind)


@_unchanging
class GameObject:
    """An object or a player. It is never changed, only replaced. A new zone gives it a new id (CR 400.7)."""

    id: int
    label: str  # the same in every zone, and shared by interchangeable tokens and props
    zone: Place
    face: ir.Face  # its copiable values
    kind: Literal["card", "token", "copy", "ability", "emblem", "player"] = "card"
    owner: int = YOU
    controller: int = YOU
    card: ir.Card | None = None
    named: bool = False  # one of the cards under study, not a token or a prop
    commander: bool = False
    count: int = 1  # blank cards lie in piles
    depth: int = 0  # in a library: above 0 it is known to be near the top, the highest first; below 0, the bottom
    life: int = 0
    tapped: bool = False
    sick: bool = False
    attacking: int = 0  # the defending player
    damage: int = 0
    counters: Tallies = ()
    marks: Marks = ()
    pump: tuple[int, int] = (0, 0)  # until end of turn
    changes: tuple[tuple[ir.Change, ir.Duration], ...] = ()
    chosen: str = ""
    x: int = 0
    host: int | None = None
    paired: int | None = None
    haunting: int | None = None
    exiled_by: int | None = None  # or for a token, created by
    face_up: ir.Face | None = None  # what it is underneath, while face down or bestowed
    face_before: ir.Face | None = None  # comes back at cleanup
    controller_before: int | None = None  # the same
    # On the stack
    effects: ir.Effects = ()
    aims: tuple[ir.Target, ...] = ()
    context: Context | None = None
    ability: ir.Ability | None = None
    # Last known information, once it has left (CR 608.2h)
    last: Traits | None = None
    last_size: tuple[int, int] | None = None
    # Worked out once, and not passed on to what replaces it
    unmodified: Traits | None = field(default=None, init=False)

    def but(self, **changes: Any) -> GameObject:
        new = _copy_object(self)
        for name in changes:
            setattr(new, name, changes[name])
        return new

    def counter(self, kind: str) -> int:
        return _tally(self.counters, kind) if self.counters else 0

    def mark(self, mark: Mark) -> int:
        return _tally(self.marks, mark) if self.marks else 0

    def marked(self, mark: Mark, times: int = 1) -> GameObject:
        return self.but(marks=plus(self.marks, mark, times))

    def unmarked(self, mark: Mark) -> GameObject:
        return self.marked(mark, -self.mark(mark))


_copy_object = copier(GameObject)


def _tally(tallies: tuple[tuple[K, int], ...], wanted: K) -> int:
    for name, count in tallies:
        if name == wanted:
            return count
    return 0


def plus(tallies: tuple[tuple[K, int], ...], name: K, amount: int) -> tuple[tuple[K, int], ...]:
    counts = dict(tallies)
    counts[name] = counts.get(name, 0) + amount
    if counts[name] <= 0:
        del counts[name]
    return tuple(sorted(counts.items()))


# No text watches for these. Only the record of a line needs them.
Recorded = Literal[
    "add mana", "pay", "use", "resolve", "fizzle", "begin", "event", "limit", "later", "lasting", "gets", "gains",
    "becomes", "choose", "control", "pair", "edict", "extra combat", "unasked", "merge", "regardless", "vote",
]  # fmt: skip
EventKind = ir.EventKind | Recorded


class Event(NamedTuple):
    """Something that happened."""

    kind: EventKind
    what: GameObject | None = None
    who: int = YOU
    amount: int = 1
    source: GameObject | None = None
    origin: Place | None = None
    to: Place | None = None
    detail: str = ""
    became: GameObject | None = None  # the new object, after a move or an activation
    made: tuple[Mana, ...] = ()
    paid: tuple[Pip, ...] = ()


@dataclass(slots=True)
class Context:
    """What the words of one spell or ability refer to. Objects are held by id."""

    source: GameObject
    you: int = YOU
    targets: dict[int, tuple[int, ...]] = field(default_factory=dict)
    moved: dict[int, int] = field(default_factory=dict)  # CR 400.7: it can find what it moved itself
    events: tuple[Event, ...] = ()
    it: tuple[int, ...] = ()
    paid: tuple[int, ...] = ()
    each: GameObject | None = None
    candidate: GameObject | None = None
    x: int = 0
    this_way: int = 0
    resolved: int = 0
    did: bool = False
    tallies: tuple[int, ...] = ()  # as they stood when it triggered, where that is what counts
    passed: tuple[int, ...] = ()
    by_chance: bool = False  # which cards were passed depends on the order of a shuffled library
    most_this_way: int = 0
    again: bool = False
    strict: bool = False  # it must be done in full
    paying: bool = False  # a spell's or an ability's cost
    by_choice: bool = False  # the player could have avoided this text
    tapped_for_mana: bool = False
    offered_to: int | None = None  # within "that player may"

    @property
    def doer(self) -> int:
        """Give the player who pays or casts."""
        return self.you if self.offered_to is None else self.offered_to

    def copy(self) -> Context:
        return Context(
            self.source, self.you, dict(self.targets), dict(self.moved), self.events, self.it, self.paid,
            self.each, self.candidate, self.x, self.this_way, self.resolved, self.did, self.tallies, self.passed,
            self.by_chance, self.most_this_way,
        )  # fmt: skip


def context_of(thing: GameObject) -> Context:
    return Context(thing, thing.controller, x=thing.x)
