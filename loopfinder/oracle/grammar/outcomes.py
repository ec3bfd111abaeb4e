"""Reads what asks about an earlier instruction's outcome: what it moved, destroyed or cost "this way"."""

from dataclasses import replace

from loopfinder.oracle import ir, vocabulary
from loopfinder.oracle.drafts import (
    AIMED,
    FAILED,
    PLAYER,
    Arrived,
    Pronoun,
    ThatMuch,
    at_least,
    holds,
    kind,
    narrow,
    none,
    require,
    swap,
    times,
    trigger,
)
from loopfinder.oracle.grammar.costs import ONE_OR_MORE
from loopfinder.oracle.grammar.riders import Rider, amend
from loopfinder.oracle.grammar.zones import Way
from loopfinder.oracle.parser import phrases

Counters = tuple[ir.AddCounters, ...]
_FROM_A_HAND = kind(among=ir.IT, tests=(ir.Is(ir.CANDIDATE, kind(zone="hand")),))


def _arrived(what: ir.Filter, way: Way) -> ir.Amount:
    require(way["to"] in ("hand", "graveyard", "battlefield") and len(way) == 1 and not what.among)
    return Arrived(replace(what, zone=None), way["to"])


def _when(fact: ir.Condition, effects: ir.Effects) -> ir.Effects:
    return (ir.If(fact, (ir.Later(trigger(effects=effects)),)),)


def _with_more(counters: Counters, test: ir.Filter | ir.Condition | None) -> Rider:
    """Counters that it enters with only if something is so are that many times one or none."""
    require(not holds(counters, Pronoun) and not holds(test, Pronoun))

    def enter(move: ir.Move) -> ir.Move:
        require(move.to == "battlefield" and not move.counters and not move.changes)
        require(not isinstance(test, ir.Filter) or (isinstance(move.what, ir.Target) and move.what.count == 1))
        condition = ir.Is(move.what, test) if isinstance(test, ir.Filter) else test
        factor = ir.PerPlayer(ir.YOU, condition) if condition else 1
        return replace(move, counters=tuple(replace(one, count=times(one.count, factor)) for one in counters))

    return amend(ir.Move, enter)


def _replaces_what_it_lost(effects: ir.Effects) -> ir.Effects:
    require(len(effects) == 1 and isinstance(effects[0], ir.Move) and effects[0].to == "exile")
    return *effects, ir.Shuffle(PLAYER), ir.Draw(ir.Count(_FROM_A_HAND), PLAYER)


def _each_time_paid(effects: ir.Effects) -> Rider:
    def rider(paying: ir.Effects) -> ir.Effects:
        require(len(paying) == 1 and isinstance(paying[0], ir.May) and paying[0].chooses_x)
        return *paying, *_when(ir.Did(), swap(effects, ThatMuch(), ONE_OR_MORE))

    return rider


def _if_a_player_is_hurt(effects: ir.Effects) -> ir.Effects:
    hurt = ir.All((ir.Is(AIMED, ir.PLAYERS), at_least(ThatMuch("damage"))))
    return (ir.If(hurt, swap(effects, PLAYER, AIMED)),)


def _likewise(effects: ir.Effects, cards: ir.Filter) -> ir.Effects | None:
    match effects:
        case (ir.Move(ir.Filter(zone="graveyard") as first) as move,) if "card" in cards.words:
            return move, replace(move, what=narrow(cards, kind(zone=first.zone, owner=first.owner)))
    return None


phrases("counted", {
    "<noun> [you] put <destination> this way": _arrived,
    "<noun> that died this way": lambda what: ThatMuch("died", what),
    "{e} paid this way": ThatMuch("removed"),
    "<noun> (they|that player) discarded this way": lambda what: ThatMuch("discarded", what),
    "opponents who investigated this way": ir.Arithmetic("-", ir.Count(ir.OPPONENTS), ir.Count(FAILED)),
    "of <pronoun>": lambda them: ir.Count(them) if getattr(them, "plural", False) else None,
    "<noun> among those cards": lambda what: ir.Count(narrow(what, kind(among=Pronoun("that", kind("card"), True)))),
})  # fmt: skip
phrases("term", {
    "the amount of {e} paid this way": ThatMuch("removed"),
    "the amount of damage (it|<self>) dealt to that player": lambda *_: ThatMuch(),
    "(the amount of damage dealt|the damage)": ThatMuch(),
    "their total <stat>": lambda stat: ir.Stat(stat, Pronoun("many")),
})  # fmt: skip
phrases("cards", {"as many cards as they discarded this way": ThatMuch("discarded", kind("card"))})
phrases("fact", {
    "no (one|player) does": ir.Not(ir.Did()),
    "you (put|return|returned) (a|an|one or more) <noun> <destination> this way":
        lambda what, way: at_least(_arrived(what, way)),
    "you (put no|(don't|didn't) put (a|an)) <noun> <destination> this way": lambda what, way: none(_arrived(what, way)),
    "(a|an) <noun> is put <destination> this way": lambda what, way: at_least(_arrived(what, way)),
    "<digits> or more <noun> were returned <destination> this way":
        lambda n, what, way: at_least(_arrived(what, way), n),
    "<definite> is (put|returned) <destination> this way": lambda one, way: (
        ir.Is(one, kind(zone=way["to"])) if way["to"] in ("hand", "graveyard") else None
    ),
    "(a|an) <noun> dies this way": lambda what: ir.All(
        (ir.Is(Pronoun("destroyed"), replace(what, zone=None)), ir.Is(Pronoun("destroyed"), kind(zone="graveyard")))
    ),
    "(that|the) player discards (a|an) <noun> this way": lambda what: at_least(ThatMuch("discarded", what)),
    "no <noun> were <participle> this way": lambda what, verb: none(ThatMuch(verb, what)),
    "no counters were removed this way": none(ThatMuch("removed")),
    "fewer than <digits> <noun> were <participle> this way":
        lambda n, what, verb: ir.Compare(ThatMuch(verb, what), "<", n),
    "you reveal (a|an) <noun> this way": lambda what: at_least(ThatMuch("revealed", what)),
    "you lost life this way": at_least(ThatMuch("life")),
    "(it|<self>) deals damage to you this way": lambda *_: at_least(ThatMuch("damage")),
    "two <plural> that share a color were milled this way": lambda what: ir.AnyOf(tuple(
        at_least(ir.Count(narrow(what, kind(color, among=Pronoun("milled")))), 2) for color in sorted(vocabulary.COLORS)
    )),
    "two cards that share a card type (were|are) <participle> this way": lambda verb: ir.AnyOf(
        tuple(at_least(ir.Count(kind(word, among=Pronoun(verb))), 2) for word in sorted(vocabulary.CARD_TYPES))
    ),
})  # fmt: skip
phrases("pronoun", {
    "(the amassed army|the army you amassed)": Pronoun("that", kind("army", zone="battlefield")),
    "the blighted creature": Pronoun("that", kind("creature", zone="battlefield")),
    "each artifact that became a creature this way": Pronoun("that", kind("artifact", zone="battlefield")),
    "that exiled card": Pronoun("exiled", kind("card")),
    "those exiled cards": Pronoun("exiled", kind("card"), plural=True),
    "each of the chosen <bare plural>": lambda noun: Pronoun("chosen", noun),
})  # fmt: skip
phrases("open payment", {
    "pay <symbols> any number of times": lambda symbols: (ir.PayMana(symbols, ONE_OR_MORE),),
    "remove any number of <counter> counters from among <plural>":
        lambda counter, among: (ir.RemoveCounters(counter, ir.X, among, in_all=True),),
})  # fmt: skip
phrases("stage", {
    "if a player is dealt damage this way , <instructions>": _if_a_player_is_hurt,
    "when <fact> , <instructions>": lambda fact, effects: _when(fact, effects) if holds(fact, Arrived) else None,
    "when it connives this way , <instructions>": lambda effects: _when(ir.Did(), effects),
    "<clauses> , then do the same for <plural>": _likewise,
})  # fmt: skip
phrases("arriver", {"(it|that creature|that card|each of them)": ""})
phrases("rider", {
    "when you pay this cost one or more times , <instructions>": _each_time_paid,
    "that player shuffles , then draws a card for each card exiled from their hand this way":
        lambda: _replaces_what_it_lost,
    "<arriver> enters with <counters> on it [if it's <description>]":
        lambda _, counters, what: _with_more(counters, what),
    "<arriver> enters with <counters> on it for each <counted>": lambda _, counters, n: _with_more(
        tuple(replace(one, count=times(one.count, n)) for one in counters), None
    ),
    "if (a|an) <noun> enters this way , it enters with <counters> on it":
        lambda what, counters: _with_more(counters, replace(what, zone=None)),
    "if <condition> , that creature enters with <counters> on it":
        lambda condition, counters: _with_more(counters, condition),
})  # fmt: skip
