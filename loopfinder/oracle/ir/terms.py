"""Declares the nouns of rules text: which objects, which players, how many, under what condition, on what event."""

from __future__ import annotations

from typing import Literal

from loopfinder.oracle.ir.node import Named, Node

Zone = Literal["battlefield", "graveyard", "hand", "library", "exile", "stack", "command"]


# Subjects: objects and players


class Subject(Node):
    """Some objects or players."""


class Ref(Named, Subject):
    """A subject that the context supplies. It follows an object that this ability or its trigger event moved."""


SELF = Ref("self")  # the object that has the ability
HOST = Ref("host")  # what it enchants or equips
GRANTER = Ref("granter")  # what gave it the ability: an attachment, its own card, or for a token its maker
PAIRED = Ref("paired")  # its soulbond partner
LINKED = Ref("linked")  # the cards that it exiled, while they are in exile
HAUNTED = Ref("haunted")
IT = Ref("it")  # what an earlier effect last chose, searched for, milled, copied, created or took with a Filter
PASSED = Ref("passed")  # what a Dig turned up before the card that it was looking for
CREATED = Ref("created")  # the tokens that it created
ACTIVATED = Ref("activated")  # after "activate", the ability on the stack
PAID = Ref("paid")  # what this ability's cost sacrificed, exiled, discarded, returned or tapped
EACH = Ref("each")  # the current member of a ForEach
CANDIDATE = Ref("candidate")  # the object that a Filter's tests, or a static ability's amounts, are about
AFFECTED = Ref("affected")  # inside a Filter's tests, what CANDIDATE was outside them
SUCH_PLAYER = Ref("such player")  # the player that a PerPlayer is asking about
THAT = Ref("that")  # the event's object: see On
THAT_PLAYER = Ref("that player")  # the event's player
THAT_SOURCE = Ref("that source")  # the event's source
YOU = Ref("you")
OPPONENTS = Ref("opponents")  # in an effect, each of them; in a Filter, On or Target, any one of them
PLAYERS = Ref("players")  # the same, with you
CHOSEN_PLAYER = Ref("chosen player")
DEFENDER = Ref("defending player")


class Filter(Subject):
    """Every object that fits.

    Words are lower case: card types, supertypes, subtypes, colors and keywords, the states in `vocabulary.STATES`,
    and "chosen" for what the source's `Name` effect chose. On the stack, "spell" and "ability" (with "activated"
    or "triggered") tell the two apart.
    """

    words: frozenset[str] = frozenset()  # it has all of these
    without: frozenset[str] = frozenset()  # and none of these
    either: tuple[Filter, ...] = ()  # and fits one of these, whose own zone is ignored
    zone: Zone | None = "battlefield"  # None: in any zone
    controller: Subject | None = None  # off the battlefield and the stack, the owner
    owner: Subject | None = None
    besides: Subject | None = None  # "another", "other": not this one
    among: Subject | None = None  # only these: "from among them", "exiled with this creature"
    tests: tuple[Condition, ...] = ()  # about CANDIDATE


class Total(Node):
    """What some chosen objects must add up to. With "different", no two may have the same. With "same", all
    have one in common."""

    of: Literal["power", "toughness", "mana value", "name", "owner", "controller", "creature type", "land type"]
    op: Literal["<=", ">=", "different", "same"]
    amount: Amount = 0


class Target(Subject):
    """Chosen as the ability goes on the stack. A later mention repeats the node, with the same slot."""

    of: Subject  # a Filter, OPPONENTS, PLAYERS, or a Group of them ("any target")
    slot: int = 0  # unique within a Spell, Activated or Triggered, across all its modes
    count: Amount | None = 1  # None: any number
    up_to: bool = False
    total: Total | None = None
    apart: tuple[int, ...] = ()  # the slots whose players it may not be, which a Filter cannot say
    divided: int = 0  # its effect's amount may be shared among so many targets, of which this is the first (CR 601.2d)


class Choose(Subject):
    """Chosen on resolution, or as a cost is paid. A later mention is IT."""

    of: Subject
    count: Amount | None = 1  # None: any number
    up_to: bool = False
    chooser: Subject = YOU
    at_random: bool = False
    total: Total | None = None  # with ">=", as many are chosen as it takes


class Group(Subject):
    """All of these together."""

    members: tuple[Subject, ...]


class ControllerOf(Subject):
    of: Subject


class OwnerOf(Subject):
    of: Subject


class AttachedTo(Subject):
    """The Auras and Equipment on something."""

    host: Subject


class TargetsOf(Subject):
    spell: Subject


class SourceOf(Subject):
    ability: Subject


class AttackedBy(Subject):
    """The players that some creatures are attacking."""

    attacker: Subject


class Newest(Subject):
    """The top one of some cards in a graveyard. A later mention is IT."""

    of: Filter


class Top(Subject):
    """The top cards of a library. A later mention is IT."""

    count: Amount = 1
    player: Subject = YOU
    bottom: bool = False  # the bottom cards instead


# Amounts


class Quantity(Node):
    """A number that the game supplies."""


Amount = int | Quantity
ANY_NUMBER = 1_000_000  # of land plays


class Variable(Named, Quantity):
    pass


X = Variable("X")  # chosen as the cost is paid; "where X is" is written out instead
THAT_MUCH = Variable("that much")  # the event's amount
THIS_WAY = Variable("this way")  # how much the last effect or cost did: cards moved, life lost, counters removed
MOST_THIS_WAY = Variable("most this way")  # the most that it did for any one member of the last ForEach
TARGETS = Variable("targets")  # how many targets the spell being cast has
RESOLVED = Variable("resolved")  # how often this ability has resolved this turn, this time included
STARTING_LIFE = Variable("starting life")
NAMESAKES_CAST = Variable("namesakes cast")  # how many other spells with the name of this one you have cast this game
TURN_NUMBER = Variable("turn number")  # how many turns you have begun; a line starts in your fourth or later
VOTES = Variable("votes")  # how many are cast in a vote
COMMANDER_CASTS = Variable("commander casts")  # how often you have cast a commander from the command zone


class Count(Quantity):
    of: Subject


class Stat(Quantity):
    """A number that objects or players have, summed over them. An object that left gives its last value."""

    name: Literal[
        "power", "toughness", "base power", "mana value", "life", "mana spent", "colors spent", "targets", "level"
    ]  # fmt: skip
    of: Subject = SELF
    fold: Literal["sum", "greatest", "least"] = "sum"


class Counters(Quantity):
    """Counters on objects or players. Loyalty, energy and poison are counters."""

    kind: str | None  # None: of every kind
    on: Subject = SELF


class Marks(Quantity):
    """How often an object bears a mark. Marks go when it changes zones, except from the stack to the battlefield.

    Casting leaves "cast", "cast from <zone>", and "spent <letter>", the name of each Extra paid and MayPlay used.
    Entering any zone leaves "entered this turn" and "entered from <zone>". Events leave those in
    `vocabulary.HISTORY`, at most twice. `Mark` and `Move.mark` leave any other.
    """

    name: str  # one that ends in "this turn" goes at cleanup
    on: Subject = SELF
    by: Subject | None = None  # only from an event with this source


class Devotion(Quantity):
    colors: str  # letters of WUBRG


class Distinct(Quantity):
    """How many different ones there are among some objects."""

    what: Literal[
        "colors",
        "card types",
        "permanent types",
        "basic land types",
        "creature types",
        "names",
        "powers",
        "mana values",
        "kinds of counters",
    ]
    among: Subject


class Namesakes(Quantity):
    """The most of some objects that have one name."""

    among: Subject


class Tally(Quantity):
    """The total amount of such events so far this turn. `on` may name players, but no particular object."""

    on: On
    players: bool = False  # how many players it has happened to instead


class PerPlayer(Quantity):
    """A number for each of some players, as SUCH_PLAYER. A condition counts as one if it holds."""

    among: Subject
    each: Amount | Condition
    fold: Literal["sum", "greatest"] = "sum"


class Arithmetic(Quantity):
    op: Literal["+", "-", "*", "/up", "/down", "min", "max"]
    left: Amount
    right: Amount


# Conditions


class Condition(Node):
    """True or false at a moment."""


class Compare(Condition):
    left: Amount
    op: Literal["<", "<=", "==", ">=", ">"]
    right: Amount


class Is(Condition):
    """The subject is there, and all of it is among `what`. With a Filter of zone None, a gone object is as it was."""

    subject: Subject
    what: Subject


class Shares(Condition):
    what: Literal["color", "card type", "permanent type", "creature type", "name"]
    one: Subject
    other: Subject


class Called(Condition):
    """CANDIDATE has a name that the text spells out."""

    name: str


class Priced(Condition):
    """CANDIDATE has just this mana cost."""

    cost: tuple[str, ...]


class During(Condition):
    """It is this player's turn, or this part of a turn, or both."""

    turn: Subject = PLAYERS
    step: Step | Literal["combat", "main"] | None = None


class Did(Condition):
    """ "If you do": the effect just before was taken, and done in full."""


class Not(Condition):
    condition: Condition


class All(Condition):
    conditions: tuple[Condition, ...]


class AnyOf(Condition):
    conditions: tuple[Condition, ...]


# Events

Step = Literal[
    "untap", "upkeep", "draw", "first main", "beginning of combat", "declare attackers", "combat damage",
    "end of combat", "postcombat main", "end", "cleanup",
]  # fmt: skip

EventKind = Literal[
    # kind             what               who                source       amount     detail
    "move",          # the object         its controller                  1          (origin, to)
    "sacrifice",     # the permanent      who did                         1
    "discard",       # the card           who did                         1
    "mill",          # the card           whose library                   1
    "draw",          #                    who drew                        1
    "create",        # the token          who did                         1
    "cast",          # the spell          who did                         1          (origin)
    "play land",     # the land           who did                         1          (origin)
    "copy",          # the copy           who did                         1
    "activate",      # the ability's source   who did                     1          "mana", "loyalty" or "other"
    "target",        # what is targeted   who did            the spell    1
    "tap",           # the permanent      its controller                  1
    "untap",         # the permanent      its controller                  1          "untap step" or ""
    "mana",          # what was tapped for it   who did                   mana made  a symbol that it made
    "counters",      # the permanent or player  who put them              how many   their kind
    "remove counters",  # the permanent   its controller                  how many   their kind
    "damage",        # permanent or player  controller or player  the source   how much   "combat" or "noncombat"
    "gain life",     #                    who did                         how much
    "lose life",     #                    who did                         how much
    "attack",        # the attacker       its controller                  1
    "attach",        # the new host       its controller     the Aura or Equipment
    "step",          #                    whose turn                      1          the Step
    "action",        # the object, if any who did                         1          a keyword action: "scry", "exploit"
    "lose game",     #                    who did
    "win game",      #                    who did
    "unattach",      # the old host       its controller     the Equipment
    "counter",       # the spell          who countered it
    "extra turn",    #                    whose it is
    "state",         # no event: the trigger's `provided` has become true (CR 603.8)
    "block",         # the blocker or the blocked: opponents never block, so it never happens
]  # fmt: skip


class On(Node):
    """A pattern of events. None matches anything. A Filter here sees a moved object as it was before it left the
    battlefield or a graveyard, and otherwise as it arrives; its own zone is ignored."""

    kind: EventKind
    what: Subject | None = None  # THAT. After "activate", Copy(THAT) copies the ability
    who: Subject | None = None  # THAT_PLAYER
    source: Subject | None = None  # THAT_SOURCE
    origin: Zone | None = None
    to: Zone | None = None
    detail: tuple[str, ...] = ()  # any of these
