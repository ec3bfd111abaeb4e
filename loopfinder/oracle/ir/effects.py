"""Declares the verbs of rules text. A cost is an effect too: one that must be done in full."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal

from loopfinder.oracle.ir.node import Node
from loopfinder.oracle.ir.terms import SELF, YOU, Amount, Condition, Filter, Subject, Zone

if TYPE_CHECKING:
    from loopfinder.oracle.ir.abilities import Ability, Change, Face, Static, Triggered

Duration = Literal[
    "end of step", "end of turn", "end of combat", "your next turn", "your next untap step", "your next end step",
    "forever",
    "perpetually",  # in every zone
]  # fmt: skip


class Effect(Node):
    """One instruction."""


Effects = tuple[Effect, ...]


# Structure


class Opaque(Effect):
    """Text that was not understood. A line that would have to carry it out is not proven."""

    text: str


class May(Effect):
    """All of it in full, or none of it. "A unless you B" is May(B), If(Not(Did()), A).

    Where `who` is PLAYERS or OPPONENTS, any one of them may, as EACH.
    """

    effects: Effects
    who: Subject = YOU
    once: bool = False  # its trigger's limit counts how often this is done, not how often it triggers (CR 603.2h)
    chooses_x: bool = False  # "any amount of", "one or more"

    @property
    def first(self) -> Effect | None:
        """Give None where all that is offered is to reveal a card."""
        return self.effects[0] if self.effects else None


class If(Effect):
    condition: Condition
    then: Effects
    otherwise: Effects = ()
    early: bool = False  # settled as the spell is cast, so that only one branch has targets (CR 601.2c)


class ForEach(Effect):
    """Once for each member, as EACH. "Each player sacrifices a creature" has Choose(controller=EACH, chooser=EACH)."""

    of: Subject
    effects: Effects
    notes: bool = False  # the members that did not do it in full become PASSED


class Together(Effect):
    """Its effects are one event: "create A and B", "2 damage to one and 1 damage to another" (CR 603.2c, 614.5)."""

    effects: Effects


class Repeat(Effect):
    times: Amount | None  # None: any number
    effects: Effects


class Process(Effect):
    """Effects that start over whenever they reach an `Again`."""

    effects: Effects


class Again(Effect):
    """ "Repeat this process"."""


class Mode(Node):
    effects: Effects
    cost: Effects = ()  # an additional cost of choosing it, as with spree


class OtherNumber(Node):
    """ "If this spell was kicked, choose both instead"."""

    condition: Condition
    least: int
    most: int


class Modal(Effect):
    """Bulleted modes are chosen with the targets; an "or" inside a sentence is chosen on resolution (`late`)."""

    modes: tuple[Mode, ...]
    least: int = 1
    most: Amount = 1
    late: bool = False
    fresh: Literal["", "this turn", "so far"] = ""  # only a mode that its source has not chosen in that time
    repeats: bool = False  # a mode may be chosen more than once (CR 700.2d)
    chooser: Subject = YOU
    at_random: bool = False
    rather: OtherNumber | None = None


class Select(Effect):
    """Choose, reveal, look at or search for something, and do no more. It becomes IT."""

    what: Subject


class SetAside(Effect):
    """What IT is becomes PASSED too. What is then chosen among PASSED leaves it, so that it stays "the rest"."""


class Separate(Effect):
    """One player makes two piles, and another picks one (CR 700.3). It becomes IT, and the other PASSED."""

    what: Subject
    by: Subject = YOU
    picker: Subject = YOU


class Dig(Effect):
    """Reveal or exile cards from the top of a library until one fits. It becomes IT, and the others PASSED."""

    until: Filter
    who: Subject = YOU
    exiles: bool = False
    count: Amount = 1  # of cards that fit


class Emblem(Effect):
    """An object in the command zone, whose abilities work as a permanent's do (CR 114)."""

    abilities: tuple[Ability, ...]
    who: Subject = YOU
    until: Duration = "forever"


class Later(Effect):
    """A delayed trigger, which remembers this resolution's subjects. With no events it is reflexive: "when you do"."""

    trigger: Triggered
    once: bool = True
    until: Duration = "forever"
    alone: bool = False  # it goes with one mana, and only one such is followed at a time


class Lasting(Effect):
    """A static ability for a time. A Modify fixes its objects and amounts now (CR 611.2c)."""

    static: Static
    until: Duration = "end of turn"
    x: Amount | None = None  # the X of any other, fixed now too


# Chance and votes. Each leaves its result as X.


class Flip(Effect):
    """Flip coins (CR 705). The result is how many flips you won."""

    count: Amount | None = 1  # None: until you lose one


class Roll(Effect):
    """Roll a die (CR 706)."""

    sides: int


class Clash(Effect):
    """Clash with an opponent (CR 701.30). The result is 1 if you won."""


class Vote(Effect):
    """Each player votes for one of two words (CR 701.38). The result is the votes for the first."""

    options: tuple[str, str]


# Mana


class Spend(Node):
    """What mana may be spent on."""

    spells: Filter | None = None
    abilities: Filter | None = None  # their sources
    other: bool = False  # any payment for neither
    generic: bool = True  # False: only the colored part of a cost
    bonus: Triggered | None = None  # the spells that `spells` leaves out would get this, so it is not spent on them


class AddMana(Effect):
    """`times` the listed mana. Each entry is the letters of WUBRGC that one mana may be, or "chosen"."""

    mana: tuple[str, ...]  # ("C", "C"), ("WUBRG",), ("RG",)
    times: Amount = 1
    one_color: bool = False  # "of any one color"
    only: Spend | None = None
    kept: bool = False  # it does not empty until end of turn
    who: Subject = YOU


class AddManaLike(Effect):
    """Mana whose type comes from objects: one of their colors, one of each, or a type they could or did produce."""

    how: Literal["any color", "each color", "could produce", "produced"]
    of: Subject  # THAT, with "produced"
    times: Amount = 1  # all of one type


class PayMana(Effect):
    symbols: tuple[str, ...]  # ("2", "B", "G/W", "B/P", "X")
    times: Amount = 1
    greatest_x: Amount | None = None


class PayManaCost(Effect):
    """Pay what an object's mana cost is."""

    of: Subject = SELF


# Objects


class Move(Effect):
    """Exile, return or put. A permanent arrives under your control unless `controller` says otherwise."""

    what: Subject
    to: Zone
    position: Literal["top", "bottom", "shuffled", "scattered"] = "top"  # "scattered": the bottom, in a random order
    controller: Subject | Literal["owner"] = YOU
    tapped: bool = False
    attacking: bool = False
    transformed: bool = False
    counters: tuple[AddCounters, ...] = ()  # it enters with these; their `on` is ignored
    until_leaves: bool = False  # exiled until the source leaves the battlefield (CR 610.3)
    mark: str = ""
    host: Subject | None = None  # it enters attached to this
    face_down: tuple[Change, ...] | None = None  # how it differs from a plain face-down creature
    changes: tuple[Change, ...] = ()  # that it has from the moment it enters (CR 611.2e)
    beneath: int = 0  # so many cards, near the top of a library


class Sacrifice(Effect):
    what: Subject  # a Choose or Filter here always says whose
    who: Subject = YOU  # for any other: only what this player controls (CR 701.21a)


class Destroy(Effect):
    what: Subject
    regenerates: bool = True


class Discard(Effect):
    what: Subject  # cards in a hand


class Tap(Effect):
    what: Subject  # Tap(SELF) in a cost is spelled out; the symbol is `Activated.symbol`


class Untap(Effect):
    what: Subject


class Create(Effect):
    """Tokens: described by a Face, or copies of each of some objects with exceptions."""

    token: Face | Subject
    count: Amount = 1
    changes: tuple[Change, ...] = ()
    tapped: bool = False
    attacking: bool = False
    who: Subject = YOU
    host: Subject | None = None  # they enter attached to this


class AddCounters(Effect):
    kind: str  # "+1/+1", "charge", "loyalty", "energy", "poison"
    count: Amount = 1
    on: Subject = SELF


class RemoveCounters(Effect):
    kind: str | None  # None: of any kind
    count: Amount | None = 1  # None: all
    on: Subject = SELF
    up_to: bool = False
    in_all: bool = False  # from among them, not from each


class MoveCounters(Effect):
    """CR 122.5: none is removed unless it can be put on the other."""

    kind: str | None  # None: of any kind
    count: Amount | None  # None: all
    off: Subject
    on: Subject
    up_to: bool = False


class MatchCounters(Effect):
    """Put on each object as many counters of each kind as `like` has or had, or just `one` of them."""

    on: Subject
    like: Subject | None = None  # None: the object itself
    one: bool = False


class Proliferate(Effect):
    pass


class Damage(Effect):
    amount: Amount
    to: Subject
    source: Subject = SELF


class Fight(Effect):
    one: Subject
    other: Subject


class Attach(Effect):
    what: Subject
    to: Subject


class Unattach(Effect):
    what: Subject = SELF


class Pair(Effect):
    """Soulbond: pair the source with a creature, if both are unpaired and yours."""

    other: Subject


class Haunt(Effect):
    """Exile the source, haunting a creature."""

    creature: Subject


class GainControl(Effect):
    what: Subject
    until: Duration = "forever"
    who: Subject = YOU


class ExchangeControl(Effect):
    what: Subject  # two permanents


class RemoveFromCombat(Effect):
    what: Subject


class BecomeCopy(Effect):
    what: Subject
    of: Subject
    changes: tuple[Change, ...] = ()
    until: Duration = "forever"


class Merge(Effect):
    """The resolving spell goes over or under a creature, which then has the abilities of both (CR 702.140c, e)."""

    onto: Subject


class Transform(Effect):
    what: Subject = SELF


class TurnFace(Effect):
    what: Subject = SELF
    up: bool = True


class PhaseOut(Effect):
    what: Subject = SELF


class Door(Effect):
    """Unlock or lock a door of a Room (CR 709.5). An unlocked one is a mark in `vocabulary.DOORS`."""

    what: Subject = SELF
    unlock: bool = True
    door: str = ""  # or any


class Mark(Effect):
    """Note a fact on an object, for `Marks` to test: "monstrous", "exerted this turn", "level"."""

    name: str
    on: Subject = SELF
    most: int | None = None  # how often it can bear the mark; 0 takes the mark off


class Name(Effect):
    """Choose a word, which the source keeps as "chosen", or a player, kept as CHOSEN_PLAYER. A "word" is a mark too."""

    what: Literal["creature type", "color", "card type", "basic land type", "card name", "player", "opponent", "word"]
    options: tuple[str, ...] = ()  # where the text lists them; for a name, the types that its card must not have


# The stack


class Copy(Effect):
    """Copy spells or abilities on the stack."""

    what: Subject
    times: Amount = 1
    new_targets: bool = False
    who: Subject = YOU
    changes: tuple[Change, ...] = ()


class Cast(Effect):
    """Cast a card, or a copy of it, during this resolution."""

    what: Subject
    free: bool = False
    copy: bool = False
    face: Face | None = None  # the copy has this face instead
    price: Effects = ()  # in place of its mana cost
    then_exile: bool = False


class Retarget(Effect):
    """Change one target of a spell or ability to another that is legal (CR 115.7)."""

    what: Subject
    to: Subject | None = None  # None: any, and only where it has a single target


class CounterSpell(Effect):
    what: Subject


# Players


class GainLife(Effect):
    amount: Amount
    who: Subject = YOU


class LoseLife(Effect):
    """As a cost, or inside a May, it pays life."""

    amount: Amount
    who: Subject = YOU


class SetLife(Effect):
    amount: Amount
    who: Subject = YOU


class ExchangeLife(Effect):
    who: Subject  # two players


class Draw(Effect):
    count: Amount = 1
    who: Subject = YOU


class Mill(Effect):
    count: Amount = 1
    who: Subject = YOU


class MillUntil(Effect):
    """Mill a card at a time, until one that fits, or `most` of any kind, have reached the graveyard. Those are IT."""

    until: Filter
    most: Amount
    who: Subject = YOU


class Shuffle(Effect):
    who: Subject = YOU


class Action(Effect):
    """Announce a keyword action, for triggers to see. "scry" and "surveil" are played; any other only announces."""

    name: str
    count: Amount = 1
    by: Subject | None = None
    who: Subject = YOU


class ExtraTurn(Effect):
    count: Amount = 1
    who: Subject = YOU


class SkipTurn(Effect):
    count: Amount = 1
    who: Subject = YOU


class Venture(Effect):
    """Move to the next room of your dungeon, or enter one (CR 701.49). They are in `cards/dungeons.toml`."""

    into: str = ""  # the name of a dungeon that can only be entered by name


class ExtraCombat(Effect):
    """An additional combat phase after this phase."""

    then_main: bool = False
    only_in_main: bool = False  # "after this main phase"


class Win(Effect):
    who: Subject = YOU


class Lose(Effect):
    who: Subject = YOU
