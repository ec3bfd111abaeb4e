"""Declares the answers about cards and their combos: immutable data, with the JSON that the command line prints."""

from __future__ import annotations

from dataclasses import dataclass, field, fields, is_dataclass
from typing import Any, Literal

from loopfinder.analysis.odds.parts import Part
from loopfinder.check.verdicts import Bound, Class, Outcome, WinsBy

SCHEMA = 1
_NOT_IN_JSON = frozenset({"needs", "unstated", "parts", "starting_mana"})  # `start` and `requires` say these there


@dataclass(frozen=True, kw_only=True)
class Shortcut:
    iterations: int | None  # the fewest passes that reach the outcome; None where any number will do
    passes: int | None  # the number that `text` names
    most_passes: int | None  # before something runs out
    text: str
    priority: str  # where in a pass opponents can act


@dataclass(frozen=True, kw_only=True)
class CycleLink:
    """One that acts in a pass, and what comes of its moves. The last leads back to the first."""

    card: str  # or a token, a prop or the turn
    gives: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class Seat:
    seat: int  # 0 is yours
    life: int
    library: int


@dataclass(frozen=True, kw_only=True)
class Objects:
    """Some that are alike."""

    name: str
    zone: str
    seat: int
    count: int = 1
    tapped: bool
    size: str | None
    counters: tuple[str, ...]
    attached_to: str | None


@dataclass(frozen=True, kw_only=True)
class Frame:
    """One move of a proof, and the table after it."""

    part: str  # "start", "setup" or "pass"
    move: str
    told: str = ""  # the move, as a step is written
    cards: tuple[str, ...] = ()
    ability: str | None = None
    targets: tuple[str, ...] = ()
    mana_paid: tuple[str, ...] = ()  # for each mana, the colors that it may be
    mana_made: tuple[str, ...] = ()
    mana: tuple[str, ...] = ()  # what you have left, with any that the line starts with
    tapped: tuple[str, ...] = ()
    sacrificed: tuple[str, ...] = ()
    discarded: tuple[str, ...] = ()
    players: tuple[Seat, ...]
    objects: tuple[Objects, ...]
    stack: tuple[str, ...]  # from the top


@dataclass(frozen=True, kw_only=True)
class WeakPoint:
    """An opponent's answer that was played against a line, after which no way to go on was found."""

    part: Literal["setup", "pass", "finish"]
    step: int  # of that part; 0 for one that is not told
    when: str
    card: str  # to hit, or whose spell or ability to counter
    answer: str
    must_exile: bool = False  # destroying it does not do
    more_mana: int = 0  # with which you would play through it


@dataclass(frozen=True, kw_only=True)
class ComboLine:
    """How some cards are played, and what comes of it."""

    cards: tuple[str, ...]
    loop_class: Class  # "class" in JSON
    outcome: Outcome
    wins_by: WinsBy | None
    bound: Bound | None
    results: tuple[str, ...]
    events: tuple[str, ...]
    start: tuple[str, ...]
    requires: tuple[str, ...]
    from_hand: tuple[str, ...]
    setup: tuple[str, ...]
    steps: tuple[str, ...]
    each_pass: str
    shortcut: Shortcut
    finish: tuple[str, ...] = ()  # the plays that are made once, after the passes
    mana_to_cast: int = 0  # its cards, at their printed costs
    mana_to_start: int = 0  # once they are cast
    mana_for_props: int = 0  # in a deck, with its cheapest cards in their place
    earliest_turn: int | None = None  # with its cards in hand, one land a turn and no other mana
    turn_replayed: bool = False  # or else that turn is an estimate
    cycle: tuple[CycleLink, ...] = ()
    locks: tuple[str, ...] = ()  # what opponents cannot do
    ways_out: tuple[str, ...] = ()  # and what they still can
    weak_points: tuple[WeakPoint, ...] = ()
    all_weak_points: bool = False  # they were looked for, and every answer was tried at every moment
    survives: str = ""  # why the cards that an opponent could use do not stop it
    broken_by: tuple[str, ...] = ()  # your own permanents that stop it while they are out
    in_catalog: bool | None = None  # None without a catalog
    spellbook_id: str | None = None
    spellbook_url: str | None = None
    # Of a proven line, where certificates were asked for
    certificate: dict[str, Any] | None = field(default=None, hash=False)
    playback: tuple[Frame, ...] = ()
    needs: tuple[str, ...] = ()  # `requires`, without the mana to start
    parts: tuple[Part, ...] = ()
    starting_mana: tuple[str, ...] = ()  # for each mana, the colors that it may be

    @property
    def mana_in_all(self) -> int:
        return self.mana_to_cast + self.mana_to_start + self.mana_for_props


@dataclass(frozen=True, kw_only=True)
class Payoff(ComboLine):
    """Further cards for a combo. All but `cards` describes the combo and these cards together."""


@dataclass(frozen=True, kw_only=True)
class Unread:
    card: str
    text: str


@dataclass(frozen=True, kw_only=True)
class Combo(ComboLine):
    status: Literal["proven", "unconfirmed", "catalogued"]
    supplied_by: tuple[str, ...] = ()
    payoffs: tuple[Payoff, ...] = ()
    doubts: tuple[Unread, ...] = ()  # why it is unconfirmed
    # Of a catalogued combo
    produces: tuple[str, ...] = ()
    unchecked: tuple[str, ...] = ()  # those of `requires` that take some arranging
    templates: tuple[str, ...] = ()  # further pieces, each a description that many cards fit
    missing: tuple[str, ...] = ()  # those that no card was found to fit
    unverified: tuple[str, ...] = ()  # those that could not be checked
    unstated: bool = False  # the catalog gives no mana or conditions for it


@dataclass(frozen=True, kw_only=True)
class WhyNot:
    cards: tuple[str, ...]
    text: str


@dataclass(frozen=True, kw_only=True)
class BaseAnswer:
    def to_json(self) -> dict[str, Any]:
        return {"schema": SCHEMA, **_plain(self)}


@dataclass(frozen=True, kw_only=True)
class Analysis(BaseAnswer):
    title: str
    against: tuple[str, ...] = ()
    combos: tuple[Combo, ...]
    why_not: tuple[WhyNot, ...] = ()
    complete: bool = True
    unsettled: tuple[tuple[str, ...], ...] = ()  # sets of a deck's cards that were neither proven nor refuted
    out_of_budget: bool = False  # some of a deck's sets or payoffs were not tried at all
    unread: tuple[Unread, ...] = ()
    unknown: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    catalog: str | None = None  # its credit, if one was used


@dataclass(frozen=True, kw_only=True)
class Reading(BaseAnswer):
    """How a card was compiled. `compiled` is for people to read, and its form may change."""

    name: str
    text: str
    compiled: str
    unread: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class Verification(BaseAnswer):
    valid: bool
    reason: str | None = None  # why it was refused
    fault: str | None = None  # the same, as one of a fixed set of words
    cards: tuple[str, ...] = ()
    claim: dict[str, Any] | None = field(default=None, hash=False)
    passes_played: int = 0


def _plain(value: Any) -> Any:
    if is_dataclass(value):
        names = (one.name for one in fields(value) if one.name not in _NOT_IN_JSON)
        return {"class" if name == "loop_class" else name: _plain(getattr(value, name)) for name in names}
    return [_plain(item) for item in value] if isinstance(value, tuple) else value
