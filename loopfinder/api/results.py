"""The answers: plain, immutable data, with the JSON that the command line prints."""

from __future__ import annotations

from dataclasses import asdict, dataclass
from typing import Any, Literal

SCHEMA = 1

Class = Literal["optional", "mandatory", "net-positive", "finite"]
Outcome = Literal["win", "knockout", "draw", "advantage", "none"]


@dataclass(frozen=True, kw_only=True)
class Shortcut:
    iterations: int | None  # the fewest passes that reach the outcome; None where any number will do
    passes: int | None  # the number that `text` names
    most_passes: int | None  # before something runs out
    text: str
    priority: str  # where in a pass opponents can act


@dataclass(frozen=True, kw_only=True)
class Line:
    """How some cards are played, and what comes of it."""

    cards: tuple[str, ...]
    loop_class: Class  # "class" in JSON
    outcome: Outcome
    wins_by: str | None
    bound: str | None
    results: tuple[str, ...]
    events: tuple[str, ...]
    start: tuple[str, ...]
    requires: tuple[str, ...]
    from_hand: tuple[str, ...]
    setup: tuple[str, ...]
    steps: tuple[str, ...]
    each_pass: str
    shortcut: Shortcut


@dataclass(frozen=True, kw_only=True)
class Payoff(Line):
    """Further cards for a combo. All but `cards` describes the combo and these cards together."""


@dataclass(frozen=True, kw_only=True)
class Unread:
    card: str
    text: str


@dataclass(frozen=True, kw_only=True)
class Combo(Line):
    status: Literal["proven", "unconfirmed", "catalogued"]
    supplied_by: tuple[str, ...] = ()
    payoffs: tuple[Payoff, ...] = ()
    doubts: tuple[Unread, ...] = ()  # why it is unconfirmed


@dataclass(frozen=True, kw_only=True)
class WhyNot:
    cards: tuple[str, ...]
    text: str


@dataclass(frozen=True, kw_only=True)
class Analysis:
    title: str
    against: tuple[str, ...] = ()
    combos: tuple[Combo, ...]
    why_not: tuple[WhyNot, ...] = ()
    complete: bool = True
    unread: tuple[Unread, ...] = ()
    unknown: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()

    def to_json(self) -> dict[str, Any]:
        return {"schema": SCHEMA, **asdict(self, dict_factory=_named_for_json)}


@dataclass(frozen=True, kw_only=True)
class Reading:
    """How a card was compiled. `compiled` is for people to read, and its form may change."""

    name: str
    text: str
    compiled: str
    unread: tuple[str, ...]

    def to_json(self) -> dict[str, Any]:
        return {"schema": SCHEMA, **asdict(self, dict_factory=_named_for_json)}


def _named_for_json(fields: list[tuple[str, Any]]) -> dict[str, Any]:
    return {
        "class" if name == "loop_class" else name: list(value) if isinstance(value, tuple) else value
        for name, value in fields
    }
