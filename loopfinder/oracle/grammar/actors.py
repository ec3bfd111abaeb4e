"""Reads instructions whose players are picked or described: "an opponent", "any player", "each player who can't"."""

from collections.abc import Iterator

from loopfinder.oracle import ir
from loopfinder.oracle.drafts import ACTOR, AIMED, FAILED, PLAYER, THEIR, Pronoun, Unless, holds, parts, require, swap
from loopfinder.oracle.grammar.clauses import acted, scaled
from loopfinder.oracle.grammar.costs import either
from loopfinder.oracle.grammar.players import of_player
from loopfinder.oracle.parser import Parser, Reading, phrases, scanner

_DID_NOT = ir.Is(ir.EACH, FAILED)
_ANYONE_CAN = {"investigate", "manifest", "cloak", "blight"}


@scanner("their keyword action")
def _their_keyword_action(parser: Parser, start: int) -> Iterator[Reading]:
    """Read "investigates" as what "investigate" means, with the actor in your place."""
    verb = parser.tokens[start].removesuffix("s")
    if verb in _ANYONE_CAN:
        rest = parser.printed[start + 1 :]
        for end, effects in Parser([verb, *rest]).parse("keyword action", 0):
            if {"you", "your"}.isdisjoint(rest[: end - 1]):
                yield start + end, swap(effects, ir.YOU, ACTOR)


def _an_opponent(effects: ir.Effects) -> ir.Effects:
    """You pick which, so the instruction may name that player only once."""
    require(acted(ir.EACH, effects) and sum(part in (ACTOR, THEIR) for part in parts(effects)) == 1)
    match effects:
        case (ir.Select(ir.Choose()) | ir.Separate(),):
            return swap(effects, ACTOR, ir.OPPONENTS)
        case (ir.GainControl() | ir.Draw() | ir.Create() | ir.GainLife() | ir.LoseLife(),):
            return swap(effects, ACTOR, ir.Choose(ir.OPPONENTS))
    return ()


def _passing(who: ir.Subject, test: ir.Condition) -> tuple[ir.Subject, ir.Condition]:
    """They act one by one, so the test may not compare one of them with another."""
    require(not holds(test, ir.PerPlayer) and not (who is ir.PLAYERS and ir.YOU in test.nodes))
    return who, of_player(test, ir.EACH)


def _those_who(some: tuple[ir.Subject, ir.Condition], effects: ir.Effects) -> ir.Effects:
    require(not holds(effects, ir.Target))
    return (ir.ForEach(some[0], (ir.If(some[1], swap(effects, PLAYER, ir.EACH)),)),)


def _unless_anyone(effects: ir.Effects, who: ir.Subject, cost: ir.Effects) -> ir.Effects:
    require(not holds(effects, ir.Later))
    return (Unless(effects, who, acted(ir.EACH, cost)),)


phrases("seats", {"player": ir.PLAYERS, "opponent": ir.OPPONENTS, "other player": ir.OPPONENTS})
phrases("any one", {"any <seats>": lambda who: who, "a player": ir.PLAYERS, "an opponent": ir.OPPONENTS})
phrases("which players", {
    "<seats> who (can't|doesn't|didn't)": lambda who: (who, _DID_NOT),
    "<seats> who (does|(searches|searched) (a|their) library this way|(discarded|drew) a card this way)":
        lambda who: (who, ir.Not(_DID_NOT)),
    "<seats> who <player test>": _passing,
})  # fmt: skip

phrases("player", {
    "each of your opponents": ir.OPPONENTS,
    "that player or that (planeswalker's|permanent's) controller": ir.ControllerOf(AIMED),
    "that permanent's controller or that player": ir.ControllerOf(AIMED),
})  # fmt: skip
phrases("recipient", {"(that|the) (permanent|creature) or player": AIMED, "that player or planeswalker": AIMED})

phrases("scaled act", {
    "<their keyword action>": lambda effects: effects,
    "<their keyword action> for each <counted>": scaled,
    "has <self> deal <number> damage to them": lambda _, n: (ir.Damage(n, ACTOR),),
    "faces a villainous choice — <instructions> , or <instructions>": either,
    "has you <do list>": lambda effects: acted(ir.YOU, effects),
})  # fmt: skip

phrases("clause", {
    "an opponent <does>": lambda effects: _an_opponent(effects) or None,
    "any <seats> may <do list>": lambda who, effects: (ir.May(acted(ir.EACH, effects), who),),
    "any <seats> may have (it|<self>) deal <number> damage to them": lambda who, *given: (
        ir.May((ir.Damage(given[-1], ir.EACH),), who),
    ),
    "(each of them|those players each) (<does list>|<do list>)": lambda effects: (
        ir.ForEach(Pronoun("aimed players"), acted(ir.EACH, effects)),
    ),
    "<self> deals <number> damage to each <which players>": lambda _, n, some: _those_who(
        some, (ir.Damage(n, ir.EACH),)
    ),
    "each <which players> <does list>": lambda some, effects: _those_who(some, acted(ir.EACH, effects)),
})  # fmt: skip

phrases("stage", {
    "for each <which players> , <instructions>": _those_who,
    "<clauses> unless <any one> <does>": _unless_anyone,
    "unless <any one> <does> , <instructions>": lambda who, cost, effects: _unless_anyone(effects, who, cost),
    "unless <player> <scaled act> , <instructions>": lambda who, cost, effects: (
        None if who in (ir.PLAYERS, ir.OPPONENTS) else (ir.May(acted(who, cost), who), ir.If(ir.Not(ir.Did()), effects))
    ),
})  # fmt: skip
