"""The registry has a row for each class of IR node, each named rule and each kind of event."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import Flag, auto
from typing import TYPE_CHECKING, Any, Concatenate, NamedTuple, ParamSpec, TypeVar

from loopfinder.game.objects import EventKind
from loopfinder.oracle import ir

if TYPE_CHECKING:
    from loopfinder.mechanics.events import Cause
    from loopfinder.mechanics.prop_kinds import PropKinds
    from loopfinder.mechanics.props import Prop
    from loopfinder.mechanics.wiring import Grant, Scope, Site, Wiring

N = TypeVar("N", bound=ir.Node)
E = TypeVar("E", bound=ir.Effect)
A = TypeVar("A", bound=ir.Ability)
C = TypeVar("C", bound=ir.Change)
F = TypeVar("F")
P = ParamSpec("P")
Decorator = Callable[[F], F]
Key = type[N] | str  # a class of node, or the name of an `ir.Rule`


class Hint(Flag):
    """What a search may assume of an effect when it orders its choices. A wrong hint only costs time."""

    NONE = 0
    HARMS = auto()  # it is aimed at an opponent first
    ELIMINATES = auto()  # repeated, it could put its target out of the game
    PAYMENT = auto()  # after "you may", it is the price of what follows
    USES_UP = auto()  # the objects that are chosen for it are spent, so the least useful go first
    DISPLACES = auto()  # it may take something from where it is wanted
    SAME_TARGET = auto()  # twin triggers with it seldom want different targets
    HARMLESS = auto()  # it only adds something, and nothing is lost by having that sooner
    TRIVIAL = auto()  # it does nothing that a loop is likely to need


class Size(NamedTuple):
    """One thing that a card brings about toward ending a game."""

    gives: str
    amount: ir.Amount = 1
    cause: tuple[str, ...] = ()  # the sizes that it responds to
    conditions: tuple[ir.Condition, ...] = ()
    to_all: bool = False
    times: ir.Amount = 1


@dataclass(slots=True)
class Row:
    """What is known of an effect, an ability, a change or a rule. It has `wire`, `leaves` or else `why_not`."""

    wire: Callable[..., None] | None = None  # adds its needs and gives to the graph
    leaves: Callable[[Site, Any], None] | None = None  # adds the abilities that an effect leaves behind
    why_not: str = ""
    by_the_unit: bool = True  # an amount of X in it is wired one unit at a time
    sizes: Callable[[Any], Iterable[Size]] | None = None
    hints: Hint | Callable[[Any], Hint] = Hint.NONE
    props: Callable[[PropKinds, Any], Iterable[Prop]] | None = None


@dataclass(slots=True)
class EventRow:
    """What is known of a kind of event. If text can speak of it, it has `causes` or else `why_not`."""

    causes: Callable[[Wiring, Scope, ir.On], Iterable[Cause]] | None = None  # the resources that a pattern could see
    why_not: str = ""
    scaled: Callable[[Wiring, Scope, ir.Scale], None] | None = None  # adds what "twice that many instead" gives
    sizes: Callable[[ir.On], tuple[str, ...]] | None = None  # that a pattern responds to, if not the kind's own name
    words: str | None = None  # for the steps of a line, with {what}, {amount} and {detail}; empty if untold


class Unregistered(LookupError):
    """Something in the IR has no row."""


ROWS: dict[Key[Any], Row] = {}
EVENT_ROWS: dict[str, EventRow] = {}


def row_of(node: ir.Node) -> Row:
    key = node.name if isinstance(node, ir.Rule) else type(node)
    row = ROWS.get(key)
    if row is None or not (row.wire or row.leaves or row.why_not):
        raise Unregistered(f"{key!r} needs a row in loopfinder/mechanics/families, or a reason for having none")
    return row


def event_row(kind: str) -> EventRow:
    row = EVENT_ROWS.get(kind)
    if row is None or not (row.causes or row.why_not):
        raise Unregistered(f"the event {kind!r} needs a row in loopfinder/mechanics/families, or a reason for none")
    return row


def _rows(keys: Iterable[Key[Any]]) -> list[Row]:
    return [ROWS.setdefault(key, Row()) for key in keys]


def _event_rows(kinds: Iterable[str]) -> list[EventRow]:
    return [EVENT_ROWS.setdefault(kind, EventRow()) for kind in kinds]


def _filling(column: str, rows: Iterable[Row | EventRow]) -> Decorator[F]:
    def fill(value: F) -> F:
        for row in rows:
            if getattr(row, column):
                raise ValueError(f"a row is given its {column} twice, the second time as {value!r}")
            setattr(row, column, value)
        return value

    return fill


def wires(kind: type[E], hints: Hint = Hint.NONE, *, by_the_unit: bool = True) -> Decorator[Callable[[Site, E], None]]:
    """Register what an effect needs and gives."""
    [row] = _rows([kind])
    row.hints, row.by_the_unit = hints or row.hints, by_the_unit
    return _filling("wire", [row])


def leaves_behind(kind: type[E]) -> Decorator[Callable[[Site, E], None]]:
    """Register the abilities that an effect sets up. They are wired once, whichever mode or branch it is in."""
    return _filling("leaves", _rows([kind]))


def wires_ability(kind: type[A]) -> Decorator[Callable[Concatenate[Wiring, Scope, A, P], None]]:
    """Register the transitions that an ability adds."""
    return _filling("wire", _rows([kind]))


def wires_rule(*names: str) -> Decorator[Callable[[Wiring, Scope, ir.Rule], None]]:
    """Register the transitions that a change to the rules adds."""
    return _filling("wire", _rows(names))


def wires_change(kind: type[C]) -> Decorator[Callable[[Grant, C], None]]:
    """Register the transitions that a change of characteristics adds for the objects that it applies to."""
    return _filling("wire", _rows([kind]))


def unwired(*keys: Key[Any], because: str, hints: Hint = Hint.NONE) -> None:
    """Say why some nodes or rules add nothing to the graph by themselves."""
    for row in _rows(keys):
        row.why_not, row.hints = because, hints or row.hints


def sized(*keys: Key[N]) -> Decorator[Callable[[N], Iterable[Size]]]:
    """Register what a node could bring about toward a win without a loop."""
    return _filling("sizes", _rows(keys))


def suggests_props(*kinds: type[ir.Node]) -> Decorator[Callable[[PropKinds, Any], Iterable[Prop]]]:
    """Register the props that a node could use, though the engine would never call for them."""
    return _filling("props", _rows(kinds))


def hinted(kind: type[E]) -> Decorator[Callable[[E], Hint]]:
    """Register hints that depend on an effect's fields."""
    return _filling("hints", _rows([kind]))


def watches(*kinds: ir.EventKind) -> Decorator[Callable[[Wiring, Scope, ir.On], Iterable[Cause]]]:
    """Register the resources that stand for some kinds of event."""
    return _filling("causes", _event_rows(kinds))


def unwatched(*kinds: ir.EventKind, because: str) -> None:
    """Say why the graph does not follow some kinds of event."""
    for row in _event_rows(kinds):
        row.why_not = because


def scales(kind: ir.EventKind) -> Decorator[Callable[[Wiring, Scope, ir.Scale], None]]:
    """Register what it adds to replace an event with more or less of it."""
    return _filling("scaled", _event_rows([kind]))


def responds_to(kind: ir.EventKind) -> Decorator[Callable[[ir.On], tuple[str, ...]]]:
    """Register the sizes that stand for a kind of event."""
    return _filling("sizes", _event_rows([kind]))


def told(*kinds: EventKind, words: str) -> None:
    """Give the words for an event in the steps of a line. With none, it goes untold."""
    for row in _event_rows(kinds):
        row.words = words
