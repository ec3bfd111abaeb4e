"""Declares the nodes that stand in the parser's output until `pronouns` replaces them, and helps to build the IR."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import reduce
from typing import Any, TypeVar, cast

from loopfinder.oracle import ir
from loopfinder.oracle.parser import Unreadable

T = TypeVar("T")


class Pronoun(ir.Subject):
    """ "It", "that creature", "the exiled card"."""

    word: str
    noun: ir.Filter | None = None
    plural: bool = False


ACTOR = Pronoun("actor")  # the subject of the verb, which the clause around it fills in
BOUND = Pronoun("bound")  # see Bound
THEIR = Pronoun("their")  # the actor if that is another player, or else the player last mentioned
PLAYER = Pronoun("player")
IT = Pronoun("it")
THEM = Pronoun("them")  # a player or objects
OTHER = Pronoun("other")  # what "another" excludes
REST = Pronoun("rest")
ASIDE = Pronoun("aside")  # the cards that were looked at or found, less those picked from them since
FAILED = Pronoun("failed")  # the players who did not do what each was to do
AIMED = Pronoun("aimed")  # "that permanent or player"
OWN = Pronoun("own")  # each object that a static ability affects
EARLIER = (-1,)  # in `Target.apart`: the targets before it


class ThatMuch(ir.Quantity):
    """ "That many", or with a verb "each card discarded this way"."""

    verb: str = ""
    noun: ir.Filter | None = None


class Arrived(ir.Quantity):
    """ "Each card put into your hand this way"."""

    noun: ir.Filter
    zone: ir.Zone


class Where(ir.Effect):
    """Effects whose X is defined in words."""

    effects: ir.Effects
    x: ir.Amount


class Rather(ir.Effect):
    """ "`usual`. If `condition`, `instead` instead"."""

    usual: ir.Effects
    condition: ir.Condition
    instead: ir.Effects


class Unless(ir.Effect):
    effects: ir.Effects
    who: ir.Subject
    cost: ir.Effects


class Provided(ir.Effect):
    """Effects with their "if" after them, which may speak of their targets."""

    effects: ir.Effects
    condition: ir.Condition
    otherwise: ir.Effects = ()


class Bound(ir.Effect):
    """Effects whose actor is a pronoun. It stands in them as BOUND, and is resolved once for all of them."""

    actor: ir.Subject
    effects: ir.Effects


class About(ir.Effect):
    """Effects whose actor names an object that "it" may mean: "target creature's owner shuffles it away"."""

    named: ir.Subject
    effects: ir.Effects


class Redo(ir.Effect):
    """ "Repeat this process" so many times, or any number, until the sentences before it are known."""

    times: ir.Amount | None


class Result(ir.Quantity):
    """What a coin, die, clash or vote came to: "flips won", "roll", "clash", or the word that was voted for.

    "difference" is by how much the last test was passed.
    """

    of: str


class WasNamed(ir.Condition):
    """Among a filter's tests: "that name" is one that this ability had chosen."""


class NotCast(ir.Condition):
    """ "If you don't cast it"."""

    what: ir.Subject


class RemoveThose(ir.Effect):
    """ "Remove those counters": all that the last condition counted."""


class Arriving(ir.Effect):
    """ "That creature enters with a counter on it", said of a spell."""

    what: ir.Subject
    how: ir.Gains


class Half(ir.Quantity):
    """Half of an amount, until a later sentence says which way to round."""

    of: ir.Amount


def fields_of(node: ir.Node) -> dict[str, Any]:
    return {name: getattr(node, name) for name in node.field_names}


def is_finished(node: object) -> bool:
    """Granted abilities and tokens were compiled on their own, with their own pronouns and targets."""
    return isinstance(node, ir.Gains | ir.Face | ir.Emblem)


def rebuild(node: T, change: Callable[[Any], Any]) -> T:
    """Give the node, or tuple of nodes, with `change` applied to each of its parts."""
    if isinstance(node, tuple):
        return tuple(change(item) for item in node)  # type: ignore[return-value]
    if not isinstance(node, ir.Node) or is_finished(node):
        return node
    fields = fields_of(node)
    changed = {name: change(part) for name, part in fields.items() if isinstance(part, ir.Node | tuple) and part}
    return cast(T, type(node)(**fields | changed)) if changed else node


def swap(node: T, old: ir.Node, new: object) -> T:
    """Give the node with `new` wherever it had `old`."""
    if type(node) is type(old) and node == old:
        return new  # type: ignore[return-value]
    return rebuild(node, lambda part: swap(part, old, new))


def parts(node: object) -> Iterator[ir.Node]:
    """Give the node and all below it, short of finished abilities."""
    if isinstance(node, ir.Node):
        yield node
        node = () if is_finished(node) else tuple(fields_of(node).values())
    if isinstance(node, tuple):
        for item in node:
            if isinstance(item, ir.Node | tuple):
                yield from parts(item)


def holds(node: object, *kinds: type) -> bool:
    return any(isinstance(part, kinds) for part in parts(node))


def are_fixed(changes: tuple[ir.Node, ...]) -> bool:
    """Say whether they take nothing from the game."""
    chosen = any(isinstance(change, ir.Becomes) and "chosen" in change.gain for change in changes)
    return not chosen and all(isinstance(one, ir.Change) for one in changes) and not holds(changes, ir.Quantity)


def require(condition: object) -> None:
    if not condition:
        raise Unreadable


def kind(*words: str, **fields: Any) -> ir.Filter:
    """Give a filter in no particular zone."""
    fields.setdefault("zone", None)
    return ir.Filter(frozenset(words), **fields)


def permanents(*words: str, **fields: Any) -> ir.Filter:
    return ir.Filter(frozenset(words), **fields)


def cards_in(zone: ir.Zone, whose: ir.Subject | None) -> ir.Filter:
    return kind("card", zone=zone, owner=whose)


def narrow(wide: ir.Filter, by: ir.Filter) -> ir.Filter:
    """Give what fits both. It refuses two values for one field, which is how most wrong attachments die."""
    single: dict[str, Any] = {}
    for name in ("zone", "controller", "owner", "besides", "among"):
        ours, theirs = getattr(wide, name), getattr(by, name)
        require(ours is None or theirs is None or ours == theirs)
        single[name] = theirs if ours is None else ours
    tests = wide.tests + by.tests
    if wide.either and by.either:
        tests += (ir.Is(ir.CANDIDATE, kind(either=by.either)),)
    return ir.Filter(wide.words | by.words, wide.without | by.without, wide.either or by.either, tests=tests, **single)


def restrict(subject: ir.Subject, by: ir.Filter) -> ir.Subject:
    """Narrow the filters that a subject picks from, and leave a definite subject alone."""
    match subject:
        case ir.Filter():
            return narrow(subject, by)
        case ir.Choose() | ir.Target():
            return replace(subject, of=restrict(subject.of, by))
        case ir.Group():
            return ir.Group(tuple(restrict(member, by) for member in subject.members))
    return subject


def group(members: Iterable[ir.Subject]) -> ir.Subject:
    flat = tuple(one for member in members for one in (member.members if isinstance(member, ir.Group) else (member,)))
    return flat[0] if len(flat) == 1 else ir.Group(flat)


def unzoned(what: ir.Filter) -> ir.Filter:
    """Give the filter for a card that is about to be cast, and so is not yet a spell."""
    return replace(what, words=what.words - {"spell", "card"}, zone=None)


def times(left: ir.Amount, right: ir.Amount) -> ir.Amount:
    if isinstance(left, int) and isinstance(right, int):
        return left * right
    if left == 0 or right == 1:
        return left
    return right if left == 1 else ir.Arithmetic("*", left, right)


def sum_of(amounts: Iterable[ir.Amount]) -> ir.Amount:
    return reduce(lambda left, right: ir.Arithmetic("+", left, right), amounts)


def at_least(amount: ir.Amount, least: ir.Amount = 1) -> ir.Condition:
    return ir.Compare(amount, ">=", least)


def none(amount: ir.Amount) -> ir.Condition:
    return ir.Compare(amount, "==", 0)


def both(one: ir.Condition | None, other: ir.Condition | None) -> ir.Condition | None:
    return ir.All((one, other)) if one and other else one or other


def trigger(*on: ir.On, **fields: Any) -> ir.Triggered:
    """Give a triggered ability that still lacks its effects."""
    return ir.Triggered(on, **{"effects": (), **fields})


def step(name: str, whose: ir.Subject | None = None) -> ir.On:
    return ir.On("step", who=whose, detail=(name,))


RING_BEARER = permanents("creature", controller=ir.YOU, tests=(at_least(ir.Marks("ring-bearer", ir.CANDIDATE)),))
