"""Declares what a certificate holds. Its JSON has the same fields, less those that are at their defaults."""

from __future__ import annotations

from dataclasses import field
from typing import Any, Literal

from loopfinder.game.state import Topic
from loopfinder.value import Value

VERSION = 1
NEXT_OPPONENT = "next opponent"  # as a label: the first who is left, in the order of `Start.aim`
Zone = Literal["battlefield", "hand", "graveyard", "exile", "library", "command"]
Status = Literal["worn", "tapped", "new", "has counters", "damaged", "attacking", "has a library"]


class Ability(Value):
    """An ability by its place: a face's printed ones count first, and then those that they grant or set up."""

    card: str | None  # None for one that the rules give
    face: int = 0
    index: int = 0


class Pick(Value):
    """Of the objects with this label and zone, those nearest to `status`, and of those the nth oldest."""

    label: str  # of an ability on the stack, that of its source
    zone: str = "battlefield"
    theirs: bool = False
    ability: Ability | None = None
    status: tuple[Status, ...] = ()
    nth: int = 0  # on the stack, counted from the top
    count: int = 1


class Choice(Value):
    topic: Topic
    of: str = ""
    asked_by: Ability | None = None
    picks: tuple[Pick, ...] = ()  # for the order of triggers, a ranking
    values: tuple[bool | int | str, ...] = ()
    every: bool = False  # as many as may be, of all objects with the labels and zones of the picks


class Move(Value):
    """Priority is passed until `on` is on top of the stack, or until the stack is empty, and then the move is made."""

    do: Literal["resolve", "activate", "play", "advance", "event"]
    on: Pick | None = None
    what: Pick | None = None
    ability: Ability | None = None
    face: int = 0  # of those that the card may be played with
    way: tuple[Ability, ...] = ()  # the permissions and the alternative cost that a play uses
    event: str = ""
    size: int = 1  # of the event
    choices: tuple[Choice, ...] = ()
    times: int = 1
    each: bool = False  # again, for as long as it can be made as written
    half: bool = False  # with `each`: only for half of the objects that it could use up, rounded down
    passes: bool = False  # an advance that goes on into the next player's turn, which only a set-up may
    seat: int = 0  # an opponent's move tries a line, and is no part of one


Moves = tuple[Move, ...]


class PlacedCard(Value):
    card: str
    label: str
    zone: Zone = "battlefield"
    back_face: bool = False
    commander: bool = False


class Prop(Value):
    """A real card, a token that a real card makes, or a plain object. With no words it is an unknown card."""

    label: str
    count: int = 1
    zone: Zone = "battlefield"
    theirs: bool = False
    token: bool = False
    tapped: bool = False
    card: str | None = None
    index: int = 0  # of a token, among those that `card` makes
    words: tuple[str, ...] = ()
    cost: tuple[str, ...] | None = None
    size: int = 1
    mana: Literal["", "any", "colorless"] = ""
    differ_in: Literal["", "name", "power"] = ""  # their powers are 1, 2, and so on


class Start(Value):
    pieces: tuple[PlacedCard, ...]
    life: int = 40
    opponent_life: tuple[int, ...] = (40, 40, 40)
    against: tuple[str, ...] = ()
    props: tuple[Prop, ...] = ()  # one in your library takes the place of as many unknown cards
    extra_life: int = 0
    on_credit: bool = True  # mana is accounted for afterwards, and need not be in the pool
    goes_round: bool = False  # opponents take their turns: a pass is one round of a lock
    aim: tuple[int, ...] = ()  # the opponents' seats in the order in which they are attacked, if not in turn order
    choices: tuple[Choice, ...] = ()  # attachments, counters, and what is chosen as a piece enters


class Source(Value):
    label: str
    ability: Ability


class Ending(Value):
    """Moves that are made once, after so many passes."""

    after: int
    moves: Moves = ()
    groups: tuple[int, ...] = ()  # where like tokens are too many to put out: how many each of a few stands for


class Certificate(Value):
    version: int
    cards: tuple[str, ...]
    start: Start
    setup: Moves
    pass_: Moves
    claim: dict[str, Any] = field(compare=False)
    first_passes: tuple[Moves, ...] = ()  # played in place of as many passes, where those differ in detail
    standing_choices: tuple[Choice, ...] = ()  # for whatever a move has no choice left for
    tapped_for_mana: tuple[Source, ...] = ()  # as soon as they can be
    stop: Moves | None = None  # a way to leave the loop, and to take any turns that it has piled up
    ending: Ending | None = None
