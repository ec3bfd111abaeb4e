"""Reads the rarer amounts and conditions that ask how things stand now."""

from typing import Any

from loopfinder.oracle import ir, vocabulary
from loopfinder.oracle.drafts import RING_BEARER, ThatMuch, at_least, cards_in, kind, narrow, none, permanents, require
from loopfinder.oracle.grammar.amounts import distance
from loopfinder.oracle.parser import phrases
from loopfinder.oracle.pronouns import Resolved

_CLANS = {"abzan": "WBG", "jeskai": "URW", "sultai": "BGU", "mardu": "RWB", "temur": "GUR"}
_HAND = ir.Count(cards_in("hand", ir.YOU))
_EXILED = kind(zone="exile")
_STORIED = permanents(either=(kind("artifact"), kind("saga"), kind("legendary")), controller=ir.YOU)


def _yours(what: ir.Filter) -> ir.Filter:
    require(what.zone == "battlefield")
    return narrow(what, kind(controller=ir.YOU))


def _most_common(color: str) -> ir.Condition:
    counts = {one: ir.Count(permanents(one)) for one in sorted(vocabulary.COLORS)}
    return ir.All((at_least(counts[color]), *(at_least(counts[color], n) for one, n in counts.items() if one != color)))


def _of_the_most_common(one: ir.Subject) -> ir.Condition:
    return ir.AnyOf(
        tuple(ir.All((ir.Is(one, kind(color)), _most_common(color))) for color in sorted(vocabulary.COLORS))
    )


def _is_extreme(one: ir.Subject, fold: Any, stat: Any, same: str, again: str, among: ir.Filter) -> ir.Condition | None:
    test = ir.Compare(ir.Stat(stat, one), "==", ir.Stat(stat, among, fold))
    return test if (fold, stat) == (same, again) else None


def _one_of(amount: ir.Amount, *values: int) -> ir.Condition:
    return ir.AnyOf(tuple(ir.Compare(amount, "==", value) for value in values))


def _doors(rooms: ir.Filter) -> ir.Amount:
    return ir.Arithmetic("+", *(ir.Marks(door, rooms) for door in vocabulary.DOORS))


phrases("clan", _CLANS)
phrases("number", {
    "x minus <digits>": lambda n: ir.Arithmetic("-", ir.X, n),
    "that number of": ThatMuch(),
    "that amount of": ThatMuch(),
})  # fmt: skip
phrases("cards", {
    "another card": 1,
    "that many cards minus <digits>": lambda n: ir.Arithmetic("-", ThatMuch(), n),
})  # fmt: skip
phrases("life", {
    "a third of <whose> life <rounding>": lambda whose, op: ir.Arithmetic(op, ir.Stat("life", whose), 3),
})  # fmt: skip
phrases("bound", {
    "<number> or higher": lambda n: (">=", n),
    "equal to or less than <amount>": lambda n: ("<=", n),
})  # fmt: skip
phrases("term", {
    "your devotion to <clan>": ir.Devotion,
    "the difference between <possessor> power and toughness":
        lambda one: distance(ir.Stat("power", one), ir.Stat("toughness", one)),
    "the greatest power and/or toughness among <plural>": lambda among: ir.Arithmetic(
        "max", ir.Stat("power", among, "greatest"), ir.Stat("toughness", among, "greatest")
    ),
    "your ring-bearer's <stat>": lambda stat: ir.Stat(stat, RING_BEARER),
})  # fmt: skip
phrases("counted", {
    "unlocked doors among <plural>": _doors,
    "counter among players and permanents":
        ir.Arithmetic("+", ir.Counters(None, ir.PLAYERS), ir.Counters(None, permanents())),
})  # fmt: skip
phrases("mark", {"suspected": "suspected"})
phrases("fact", {
    "<definite> has the chosen name": lambda one: ir.Is(one, kind("chosen")),
    "<definite> has the same name as <referent>": lambda one, other: at_least(
        ir.Count(kind(among=one, tests=(ir.Shares("name", ir.CANDIDATE, other),)))  # no unknown card passes a test
    ),
    "<self> is suspended": lambda _: ir.All(
        (ir.Is(ir.SELF, _EXILED), ir.Is(ir.SELF, kind("suspend")), at_least(ir.Counters("time")))
    ),
    "<self> is exiled with (a|an) <counter> counter on it":
        lambda _, counter: ir.All((ir.Is(ir.SELF, _EXILED), at_least(ir.Counters(counter)))),
    "<self> is the only <noun>": lambda _, cards: ir.All(
        (ir.Is(ir.SELF, cards), ir.Compare(ir.Count(cards), "==", 1))
    ) if cards.zone == "graveyard" else None,
    "<definite> (is|'s) attacking a battle": lambda one: ir.Is(ir.AttackedBy(one), permanents("battle")),
    "<definite> (is|'s) attacking one of your opponents": lambda one: ir.Is(ir.AttackedBy(one), ir.OPPONENTS),
    "<definite> has the <extreme> <stat> or is tied for <extreme> <stat> among <plural>": _is_extreme,
    "<possessor> <stat> is greater than <self> 's":
        lambda one, stat, _: ir.Compare(ir.Stat(stat, one), ">", ir.Stat(stat, Resolved(ir.SELF))),
    "<possessor> power was different from its base power":
        lambda one: ir.Not(ir.Compare(ir.Stat("power", one), "==", ir.Stat("base power", one))),
    "<pronoun> have total <stat> <bound>": lambda them, stat, bound: ir.Compare(ir.Stat(stat, them), *bound),
    "<color> is the most common color among all permanents or is tied for most common":
        lambda letter: _most_common(vocabulary.COLOR_OF[letter]),
    "<definite> shares a color with the most common color among all permanents or a color tied for most common":
        _of_the_most_common,
    "(a|an) <noun> has (a|an) <counter> counter on it":
        lambda what, counter: at_least(ir.Counters(counter, what)) if what.zone else None,
    "all <plural> are <adjective>": lambda what, quality: none(
        ir.Count(narrow(what, kind(tests=(ir.Not(ir.Is(ir.CANDIDATE, quality)),))))
    ),
    "there are five basic land types among <plural>": lambda among: at_least(ir.Distinct("basic land types", among), 5),
    "you control a land of each basic land type and a creature of each color": ir.All((
        at_least(ir.Distinct("basic land types", permanents("land", controller=ir.YOU)), 5),
        at_least(ir.Distinct("colors", permanents("creature", controller=ir.YOU)), 5),
    )),
    "you control (a|an) <bare noun> , <one of each>":
        lambda first, rest: ir.All(tuple(at_least(ir.Count(_yours(what))) for what in (first, *rest))),
    "you don't control a ring-bearer": none(ir.Marks("ring-bearer", permanents("creature", controller=ir.YOU))),
    "<known player> (has|have) exactly <digits> or [exactly] <digits> cards in hand":
        lambda who, *values: _one_of(ir.Count(cards_in("hand", who)), *values),
    "<known player> (don't|doesn't) have any <counter> counters": lambda who, counter: none(ir.Counters(counter, who)),
    "a player's life total is less than or equal to half their starting life total":
        ir.Compare(ir.Stat("life", ir.PLAYERS, "least"), "<=", ir.Arithmetic("/down", ir.STARTING_LIFE, 2)),
    "you own (a|an) <noun>": lambda cards: (
        at_least(ir.Count(narrow(cards, kind(owner=ir.YOU)))) if cards.zone == "exile" else None
    ),
    # Once had, the story is kept. Asking for three such permanents now is the stricter test.
    "you have an enduring story": at_least(ir.Count(_STORIED), 3),
})  # fmt: skip
