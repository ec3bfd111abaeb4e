"""Declares marks: the facts that the rules and cards' text note on an object or a player, each with a count."""

from __future__ import annotations

from functools import cache
from typing import Literal, NamedTuple

from loopfinder.oracle import ir
from loopfinder.oracle import vocabulary as words

Kind = Literal[
    "named", "by source",
    "cast", "cast from", "mana spent", "colors spent", "color spent", "buyback", "exile after", "adventured",
    "used", "resolved", "mode", "loyalty used", "lands played", "land plays", "namesakes cast", "tax",
    "commander damage",
    "entered from", "returns", "revived", "left there", "the world", "changed", "until", "room", "completed",
    "exerted", "regenerates", "struck", "deathtouched", "drew from nothing",
]  # fmt: skip

_OF_CASTING: frozenset[Kind] = frozenset({"cast", "cast from", "mana spent", "colors spent", "color spent"})
_OF_PLAY: frozenset[Kind] = frozenset({
    "used", "resolved", "mode", "loyalty used", "room", "struck", "changed", "adventured",
    "exerted", "regenerates", "buyback", "returns", "exile after",
})  # fmt: skip


class Mark(NamedTuple):
    """One fact. Its count is kept by the object or player that bears it."""

    kind: Kind
    about: str = ""  # a label, a zone, an ability or the IR's name for it: compared, and never taken apart
    number: int = 0  # a mode, or the id of a source
    this_turn: bool = False  # it goes at cleanup

    @property
    def is_copied(self) -> bool:
        """Say whether a copy of a spell keeps it. The copy was not cast (CR 707.10)."""
        return self.kind not in _OF_CASTING

    @property
    def shapes_play(self) -> bool:
        """Say whether it bears on what can be done next, even where no text asks about it."""
        return self.kind in _OF_PLAY

    def by(self, source: int) -> Mark:
        """Give the mark which says that the object with this id left this named one."""
        return Mark("by source", self.about, source, self.this_turn)


Marks = tuple[tuple[Mark, int], ...]

CAST = Mark("cast")
CAST_IN_MAIN_PHASE = Mark("cast", "main phase")
MANA_SPENT = Mark("mana spent")
COLORS_SPENT = Mark("colors spent")
BUYBACK = Mark("buyback")
EXILE_AFTER = Mark("exile after")  # it is exiled as it leaves the stack
ADVENTURED = Mark("adventured")
LOYALTY_USED = Mark("loyalty used", this_turn=True)
LANDS_PLAYED = Mark("lands played", this_turn=True)
LAND_PLAYS = Mark("land plays", this_turn=True)  # further ones, that resolved effects have given
RETURNS = Mark("returns")  # when what exiled it leaves
REVIVED = Mark("revived")  # an Aura that has returned its host
LEFT_THERE = Mark("left there")  # a commander that was not sent to the command zone
THE_WORLD = Mark("the world")  # the only world permanent
CHANGED = Mark("changed", this_turn=True)  # a card that a lasting effect applies to
EXERTED = Mark("exerted")
REGENERATES = Mark("regenerates", this_turn=True)
STRUCK = Mark("struck")  # it dealt first-strike damage; on you, it counts the combat damage steps
DEATHTOUCHED = Mark("deathtouched")
DREW_FROM_NOTHING = Mark("drew from nothing")

_BY_NAME = {
    "cast": CAST,
    "cast in your main phase": CAST_IN_MAIN_PHASE,
    "mana spent": MANA_SPENT,
    "colors spent": COLORS_SPENT,
    "buyback": BUYBACK,
    "exerted": EXERTED,
    "exerted this turn": Mark("exerted", this_turn=True),
    "regeneration this turn": REGENERATES,
}
_BY_PREFIX: dict[str, Kind] = {
    "cast from ": "cast from",
    "entered from ": "entered from",
    "spent ": "color spent",
    "completed ": "completed",
}


@cache
def named(name: str) -> Mark:
    """Give the mark that the IR calls by this name. Nothing else in the engine looks into such a name."""
    for prefix, kind in _BY_PREFIX.items():
        if name.startswith(prefix):
            return Mark(kind, name.removeprefix(prefix))
    return _BY_NAME.get(name) or Mark("named", name, this_turn=name.endswith("this turn"))


BESTOW = named("bestow")
ENTERED = named("entered this turn")
ENTWINE = named("entwine")
ESCALATE = named("escalate")
FORETOLD = named("foretold")
MUTATE = named("mutate")
SNEAK = named("sneak")
SPELLS_THIS_TURN = named("spells this turn")  # on a player, up to two
SPELLS_LAST_TURN = named("spells last turn")
LEVEL = named("level")
MANIFESTED = named("manifested")
WAS_ATTACHED = named("was attached")
DOORS = {door: named(door) for door in words.DOORS}
SPENT = {color: Mark("color spent", color) for color in "WUBRG"}
# By the kind of event, the mark on its object and the one on its source.
HISTORY = {kind: tuple(named(name) if name else None for name in names) for kind, names in words.HISTORY.items()}


@ir.per_node
def used(ability: ir.Ability) -> Mark:
    """Give the mark that counts this turn's uses of an ability."""
    # The whole node stands for it, since a granted ability has no place on a face. `Node.key` would sort differently
    # in each run.
    return Mark("used", repr(ability), this_turn=True)


@ir.per_node
def resolved(ability: ir.Ability) -> Mark:
    """Give the mark that counts this turn's resolutions of an ability."""
    return used(ability)._replace(kind="resolved")


def sneaks_at(seat: int) -> Mark:
    """Give the mark of a spell that will enter attacking this player (CR 702.190b)."""
    return Mark("named", "sneaks at", seat, this_turn=True)


def mode(modal: ir.Modal, number: int) -> Mark:
    """Give the mark of a mode that has been chosen, and so cannot be chosen again."""
    return Mark("mode", number=number, this_turn=modal.fresh == "this turn")
