"""The verbs of rules text. A cost is an effect too: one that must be done in full."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from loopfinder.oracle.ir.terms import SELF, YOU, Amount, Condition, Filter, Node, Subject, Zone

if TYPE_CHECKING:
    from loopfinder.oracle.ir.abilities import Change, Face, Static, Triggered

Duration = Literal["end of turn", "end of combat", "your next turn", "forever"]


@dataclass(frozen=True)
class Effect(Node):
    """One instruction."""


Effects = tuple[Effect, ...]


# Structure


@dataclass(frozen=True)
class Opaque(Effect):
    """Text that was not understood. A line that would have to carry it out is not proven."""

    text: str


@dataclass(frozen=True)
class May(Effect):
    """All of it in full, or none of it. "A unless you B" is May(B), If(Not(Did()), A)."""

    effects: Effects
    who: Subject = YOU


@dataclass(frozen=True)
class If(Effect):
    condition: Condition
    then: Effects
    otherwise: Effects = ()


@dataclass(frozen=True)
class ForEach(Effect):
    """Once for each member, as EACH. "Each player sacrifices a creature" has Choose(controller=EACH, chooser=EACH)."""

    of: Subject
    effects: Effects


@dataclass(frozen=True)
class Repeat(Effect):
    times: Amount
    effects: Effects


@dataclass(frozen=True)
class Mode(Node):
    effects: Effects


@dataclass(frozen=True)
class Modal(Effect):
    """Bulleted modes are chosen with the targets; an "or" inside a sentence is chosen on resolution (`late`)."""

    modes: tuple[Mode, ...]
    least: int = 1
    most: Amount = 1
    late: bool = False


@dataclass(frozen=True)
class Select(Effect):
    """Choose, reveal, look at or search for something, and do no more. It becomes IT."""

    what: Subject


@dataclass(frozen=True)
class Later(Effect):
    """A delayed trigger, which remembers this resolution's subjects. With no events it is reflexive: "when you do"."""

    trigger: Triggered
    once: bool = True
    until: Duration = "forever"


@dataclass(frozen=True)
class Lasting(Effect):
    """A static ability for a time. A Modify fixes its objects and amounts now (CR 611.2c)."""

    static: Static
    until: Duration = "end of turn"


# Mana


@dataclass(frozen=True)
class Spend(Node):
    """What mana may be spent on."""

    spells: Filter | None = None
    abilities: Filter | None = None  # their sources


@dataclass(frozen=True)
class AddMana(Effect):
    """`times` the listed mana. Each entry is the letters of WUBRGC that one mana may be, or "chosen"."""

    mana: tuple[str, ...]  # ("C", "C"), ("WUBRG",), ("RG",)
    times: Amount = 1
    one_color: bool = False  # "of any one color"
    only: Spend | None = None
    kept: bool = False  # it does not empty until end of turn
    who: Subject = YOU


@dataclass(frozen=True)
class AddManaLike(Effect):
    """Mana whose type comes from objects: one of their colors, one of each, or a type they could or did produce."""

    how: Literal["any color", "each color", "could produce", "produced"]
    of: Subject  # THAT, with "produced"
    times: Amount = 1  # all of one type


@dataclass(frozen=True)
class PayMana(Effect):
    symbols: tuple[str, ...]  # ("2", "B", "G/W", "B/P", "X")
    times: Amount = 1


# Objects


@dataclass(frozen=True)
class Move(Effect):
    """Exile, return or put. A permanent arrives under your control unless `controller` says otherwise."""

    what: Subject
    to: Zone
    position: Literal["top", "bottom", "shuffled"] = "top"  # in a library
    controller: Subject | Literal["owner"] = YOU
    tapped: bool = False
    attacking: bool = False
    transformed: bool = False
    counters: tuple[AddCounters, ...] = ()  # it enters with these; their `on` is ignored
    until_leaves: bool = False  # exiled until the source leaves the battlefield (CR 610.3)
    mark: str = ""


@dataclass(frozen=True)
class Sacrifice(Effect):
    what: Subject  # a Choose or Filter here always says whose


@dataclass(frozen=True)
class Destroy(Effect):
    what: Subject


@dataclass(frozen=True)
class Discard(Effect):
    what: Subject  # cards in a hand


@dataclass(frozen=True)
class Tap(Effect):
    what: Subject  # Tap(SELF) in a cost is spelled out; the symbol is `Activated.symbol`


@dataclass(frozen=True)
class Untap(Effect):
    what: Subject


@dataclass(frozen=True)
class Create(Effect):
    """Tokens: described by a Face, or copies of each of some objects with exceptions."""

    token: Face | Subject
    count: Amount = 1
    changes: tuple[Change, ...] = ()
    tapped: bool = False
    attacking: bool = False
    who: Subject = YOU


@dataclass(frozen=True)
class AddCounters(Effect):
    kind: str  # "+1/+1", "charge", "loyalty", "energy", "poison"
    count: Amount = 1
    on: Subject = SELF


@dataclass(frozen=True)
class RemoveCounters(Effect):
    kind: str | None  # None: of any kind
    count: Amount | None = 1  # None: all
    on: Subject = SELF


@dataclass(frozen=True)
class Proliferate(Effect):
    pass


@dataclass(frozen=True)
class Damage(Effect):
    amount: Amount
    to: Subject
    source: Subject = SELF


@dataclass(frozen=True)
class Fight(Effect):
    one: Subject
    other: Subject


@dataclass(frozen=True)
class Attach(Effect):
    what: Subject
    to: Subject


@dataclass(frozen=True)
class Pair(Effect):
    """Soulbond: pair the source with a creature, if both are unpaired and yours."""

    other: Subject


@dataclass(frozen=True)
class Haunt(Effect):
    """Exile the source, haunting a creature."""

    creature: Subject


@dataclass(frozen=True)
class GainControl(Effect):
    what: Subject
    until: Duration = "forever"
    who: Subject = YOU


@dataclass(frozen=True)
class BecomeCopy(Effect):
    what: Subject
    of: Subject
    changes: tuple[Change, ...] = ()
    until: Duration = "forever"


@dataclass(frozen=True)
class Transform(Effect):
    what: Subject = SELF


@dataclass(frozen=True)
class Mark(Effect):
    """Note a fact on an object, for `Marks` to test: "monstrous", "exerted this turn", "level"."""

    name: str
    on: Subject = SELF


@dataclass(frozen=True)
class Name(Effect):
    """Choose a word, which the source keeps as "chosen", or a player, kept as CHOSEN_PLAYER."""

    what: Literal["creature type", "color", "card type", "basic land type", "player", "opponent", "word"]
    options: tuple[str, ...] = ()  # where the text lists them; a chosen "word" is also left as a mark


# The stack


@dataclass(frozen=True)
class Copy(Effect):
    """Copy spells or abilities on the stack."""

    what: Subject
    times: Amount = 1
    new_targets: bool = False
    who: Subject = YOU


@dataclass(frozen=True)
class Cast(Effect):
    """Cast a card, or a copy of it, during this resolution."""

    what: Subject
    free: bool = False
    copy: bool = False


@dataclass(frozen=True)
class CounterSpell(Effect):
    what: Subject


# Players


@dataclass(frozen=True)
class GainLife(Effect):
    amount: Amount
    who: Subject = YOU


@dataclass(frozen=True)
class LoseLife(Effect):
    """As a cost, or inside a May, it pays life."""

    amount: Amount
    who: Subject = YOU


@dataclass(frozen=True)
class SetLife(Effect):
    amount: Amount
    who: Subject = YOU


@dataclass(frozen=True)
class Draw(Effect):
    count: Amount = 1
    who: Subject = YOU


@dataclass(frozen=True)
class Mill(Effect):
    count: Amount = 1
    who: Subject = YOU


@dataclass(frozen=True)
class Shuffle(Effect):
    who: Subject = YOU


@dataclass(frozen=True)
class Action(Effect):
    """Announce a keyword action, for triggers to see. "scry" and "surveil" are played; any other only announces."""

    name: str
    count: Amount = 1
    by: Subject | None = None


@dataclass(frozen=True)
class ExtraTurn(Effect):
    count: Amount = 1
    who: Subject = YOU


@dataclass(frozen=True)
class ExtraCombat(Effect):
    """An additional combat phase after this phase."""

    then_main: bool = False
    only_in_main: bool = False  # "after this main phase"


@dataclass(frozen=True)
class Win(Effect):
    who: Subject = YOU


@dataclass(frozen=True)
class Lose(Effect):
    who: Subject = YOU
