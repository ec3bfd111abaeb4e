"""Declares abilities, and the faces and cards that have them."""

from __future__ import annotations

from dataclasses import field
from typing import Literal

from loopfinder.oracle.ir.effects import AddCounters, Effects, Opaque
from loopfinder.oracle.ir.node import Node
from loopfinder.oracle.ir.terms import SELF, YOU, Amount, Condition, Filter, On, Subject, Zone


class Ability(Node):
    # Its own words, for messages. Two wordings of one ability are equal.
    text: str = field(default="", compare=False, kw_only=True)
    of_keyword: str = field(default="", compare=False, kw_only=True)  # the one that it is lost with


Abilities = tuple[Ability, ...]


class Unread(Ability):
    """Text that was not understood at all. An activated one is never used; any other leaves a line unconfirmed."""

    activated: bool = False


class Keyword(Ability):
    """A word that the object has. If the word stands for abilities, they follow it in the same list.

    The engine plays those in `vocabulary.PLAYED_KEYWORDS`. Any other has no effect of its own at a table where
    opponents neither block nor act: "flying", "can't block", "can't be countered", "partner".
    """

    name: str


THIS_ABILITY = Keyword("this ability")  # among a copy's exceptions: the ability that says so


class Spell(Ability):
    """All that an instant or sorcery does as it resolves."""

    effects: Effects


class Activated(Ability):
    cost: Effects
    effects: Effects
    symbol: Literal["T", "Q", ""] = ""
    loyalty: Amount | None = None  # the cost of a loyalty ability
    zone: Zone = "battlefield"
    timing: Literal["any", "instant", "sorcery"] = "any"
    limit: int | None = None  # each turn
    condition: Condition | None = None
    keyword: str = ""  # "equip", "cycling"
    discount: Discount | None = None  # "this ability costs less"
    special: bool = False  # a special action (CR 116), which is no ability and does not use the stack
    by_anyone: bool = False  # CR 602.1b


class Triggered(Ability):
    on: tuple[On, ...]  # any of them
    effects: Effects
    condition: Condition | None = None  # intervening "if" (CR 603.4)
    provided: Condition | None = None  # part of the event, so tested only then: "your second card each turn"
    batch: bool = False  # "one or more": once for simultaneous events, with THAT as all of them
    limit: int | None = None  # each turn: "only once each turn", "for the first time each turn"
    zone: Zone = "battlefield"  # where it works from; "stack" for "when you cast this spell"
    chapter: int = 0  # of a Saga


# Changes to an object's characteristics


class Change(Node):
    pass


class Becomes(Change):
    """Types and colors: `lose` goes first. "Is a black Zombie" loses the other colors and creature types."""

    gain: frozenset[str] = frozenset()
    lose: frozenset[str] = frozenset()


class Gains(Change):
    abilities: tuple[Ability, ...]


class Loses(Change):
    keyword: str | None = None  # None: all abilities


class Borrows(Change):
    """ "Has all activated abilities of ..."."""

    of: Subject
    only_loyalty: bool = False
    triggered: bool = False  # those too
    limit: int | None = None  # of each, each turn


class Renamed(Change):
    """For a copy. With no name, it keeps the one that it had."""

    name: str = ""


class Repriced(Change):
    """For a copy: another mana cost, or none."""

    cost: tuple[str, ...] | None = None


class BaseSize(Change):
    power: Amount | None
    toughness: Amount | None


class Pump(Change):
    power: Amount
    toughness: Amount


# Static abilities


class Static(Ability):
    """It works on the battlefield, unless it is about casting its own card or says otherwise."""

    condition: Condition | None = field(default=None, kw_only=True)  # "as long as"
    zone: Zone = field(default="battlefield", kw_only=True)


class Unplayed(Static):
    """Text that was not understood, but that is known to do nothing unless the condition holds."""

    what: Opaque


class Modify(Static):
    what: Subject
    changes: tuple[Change, ...]


class While(Static):
    """In a Lasting: another ability, which ends for good once `lasts` is false (CR 611.2b). EACH in it is `what`."""

    what: Subject
    static: Static
    lasts: Condition


class Enchant(Static):
    what: Subject


class Protection(Static):
    against: Filter
    who: Subject = SELF  # or YOU


class Ward(Static):
    """What an opponent pays to target it."""

    cost: Effects


class Toxic(Static):
    """Its combat damage to a player also gives that player so many poison counters (CR 702.164c)."""

    count: int


class Enters(Static):
    """How permanents enter (CR 614.1c)."""

    what: Subject = SELF
    tapped: bool | None = None  # False: untapped, whatever else says
    counters: tuple[AddCounters, ...] = ()  # their `on` is ignored
    effects: Effects = ()  # "as this enters", for SELF only
    cost: Effects = ()  # for SELF only: what must be paid for it to enter
    changes: tuple[Change, ...] = ()  # for as long as it stays


class EntersAsCopy(Static):
    """ "You may have this enter as a copy of ...". Counters that it enters with are a gained `Enters`."""

    of: Filter
    changes: tuple[Change, ...] = ()
    keeps_abilities: bool = False
    tapped: bool = False
    until_end_of_turn: bool = False


class Scale(Static):
    """Replace an amount n > 0 with n * times + plus. For "create", "counters", "damage", "gain life", "lose life",
    "draw", "mill", "mana" and "copy". Preventing all damage is times=0."""

    on: On
    times: int = 1
    plus: Amount = 0
    effects_only: bool = False  # "if an effect would": not a cost


class Shield(Static):
    """Prevents damage, or with `to` has it dealt to that instead (CR 614.9, 615)."""

    on: On
    to: Subject | None = None
    then: Effects = ()  # THAT_MUCH is how much it stopped
    covers: Literal["all", "all but one", "half", "next time", "next point"] = "all"  # "next" only in a Lasting


class MoreTokens(Static):
    """Replace token creation: add `tokens` (THAT_MUCH is how many there were), or make them for each instead."""

    on: On
    tokens: tuple[Face, ...]
    count: Amount = 1
    instead: bool = False
    optional: bool = False


class Divert(Static):
    """A "move" goes to another zone instead. With on.what SELF it works in every zone."""

    on: On
    to: Zone
    position: Literal["top", "bottom", "shuffled"] = "top"
    then: Effects = ()  # the rest of the replacement, with THAT as the object where it went


class Instead(Static):
    """Replace one "draw", "gain life", "lose game" or scry with effects, which see the event."""

    on: On
    effects: Effects
    optional: bool = False
    once: bool = False  # "the next time", in a Lasting


class Forbid(Static):
    """ "Can't". For "counters", "gain life", "lose life", "draw", "sacrifice", "cast", "play land", "activate",
    "target", "attack", "untap", "move", "extra turn", "lose game" and "win game". The condition may mention the event.

    "sacrifice" and "lose life" have the detail "cost" when they would pay for a spell or an ability."""

    on: On


class Retrigger(Static):
    """Abilities of these permanents trigger once more (CR 603.2d), or with `never` not at all."""

    of: Subject
    cause: tuple[On, ...] = ()  # empty: whatever the cause
    never: bool = False


class Discount(Static):
    """Spells or activated abilities cost less. A negative amount is a tax."""

    on: On  # "cast" or "activate"; on.what SELF for "this spell costs"
    amount: Amount = 1  # times the symbols
    symbols: tuple[str, ...] = ("1",)
    floor: int = 0  # "can't reduce the mana in that cost to less than one mana"
    keyword: str = ""  # only abilities of this keyword, or only the optional cost of this name
    price: Effects = ()  # an optional additional cost, without which there is no discount
    only_colored: bool = False  # or else a color that the cost lacks takes generic mana (CR 118.7b)


class Extra(Static):
    """An additional cost of this spell, which marks it. The engine returns a spell marked "buyback" to hand."""

    cost: Effects
    name: str = ""  # "kicker", "buyback"
    optional: bool = False
    repeatable: bool = False


class MayPlay(Static):
    """Another way for you to cast cards or play lands: from another zone, for another cost, or at another time."""

    what: Subject  # SELF, a Filter whose zone is ignored, or inside a Lasting any subject
    origins: tuple[Zone, ...] = ()  # "library" is its top card; empty: it only changes how, never from where
    cost: Effects | None = None  # in place of the mana cost; () is free. CANDIDATE is the card
    extra: Effects = ()
    spells: bool = True
    lands: bool = False
    flash: bool = False
    then_exile: bool = False  # as with flashback
    limit: int | None = None  # each turn
    name: str = ""  # the mark that it leaves: "escape", "evoke"
    only: bool = False  # the face that has this cannot be cast for any other cost
    gives: tuple[Change, ...] = ()  # to the spell, and to the permanent that it becomes (CR 400.7a)


class Guise(Static):
    """Another face with which its card may be cast: face down, bestowed, mutating, as a prototype, or overloaded."""

    name: str
    cost: Effects | None = None  # the only cost for it; None: its mana cost
    changes: tuple[Change, ...] = ()
    face_down: bool = False
    instructions: Effects | None = None  # in place of those of its Spell


class Splice(Static):
    """From your hand, it adds its card's instructions to a spell that you cast (CR 702.47)."""

    onto: Filter
    cost: Effects


class Rule(Static):
    """A change to a rule of the game."""

    name: Literal[
        "extra land plays",  # by `amount`
        "extra loyalty activations",  # by `amount`, for the planeswalkers in `what`
        "extra loyalty cost",  # `amount` more counters go on the planeswalkers in `what`
        "loyalty at instant speed",  # `what`
        "no legend rule",  # `what`
        "activate as though hasty",  # `what`
        "attack despite defender",  # `what`
        "attack as though hasty",  # `what`
        "damage as though infect",  # to the players in `what`
        "damage as though wither",
        "damage leaves 1 life",
        "no prevention",
        "draw from the bottom",
        "damage by toughness",  # `what`
        "mana as any color",  # for the spells in `what`, or the abilities of those permanents
        "keep mana",  # of the colors in `detail`, or all
        "life for mana",  # 2 life for each symbol in `detail`
        "no maximum hand size",
        "maximum hand size",  # it is `amount`, for the players in `what`
        "larger hand",  # by `amount`, which may be negative
        "may stay tapped",  # `what`, in its controller's untap step
        "most untaps",  # in each untap step, `amount` of `what`
        "equip at instant speed",
        "takes over searches",  # by the players in `what`: it makes their choices, or takes what they find
        "no loss at zero life",
        "opponents only",  # binds only what opponents may do: events of the kind in `detail`, or any
        "sorcery timing",  # the players in `what` cast spells only when they could cast a sorcery
        "least mana",  # a spell costs at least `amount`
        "no mana for this spell",  # convoke and delve must pay it all
        "extra boasts",  # by `amount`, for `what`
        "extra votes",  # one
        "damage stays",  # on `what`, through cleanup
        "control",  # you control `what`
        "control their turn",  # of the players in `what` (CR 723)
        "most attackers",  # `amount`
        "information",  # understood, and only shows cards, or only amends what is never played
        "before the game",  # understood, and only about deck building or opening hands
    ]
    what: Subject = YOU
    amount: Amount = 1
    detail: str = ""


# Cards


class Face(Node):
    """One face of a card, or a token. A basic land type brings its mana ability by itself (CR 305.6)."""

    name: str
    words: frozenset[str]  # supertypes, card types, subtypes and colors
    cost: tuple[str, ...] | None = None
    power: int | None = None  # 0 for "*", which a Modify then sets
    toughness: int | None = None
    loyalty: int | None = None
    abilities: tuple[Ability, ...] = ()
    noun: str = field(default="", compare=False)  # of a plain object that is no real card: what a player calls it

    @property
    def is_clone(self) -> bool:
        return any(isinstance(ability, EntersAsCopy) for ability in self.abilities)


class Card(Node):
    name: str
    faces: tuple[Face, ...]
    layout: str = "normal"
