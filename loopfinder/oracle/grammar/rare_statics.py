"""Reads the rarer wordings of static abilities and of traits."""

from dataclasses import replace
from typing import Any

from loopfinder.oracle import ir, vocabulary
from loopfinder.oracle.drafts import ACTOR, IT, kind, narrow, permanents, swap, times
from loopfinder.oracle.grammar.casting import Statics, by_mana, casting, discounting, spells_have
from loopfinder.oracle.grammar.statics import provided
from loopfinder.oracle.grammar.traits import Traits, apply, becomes, gains
from loopfinder.oracle.parser import Unreadable, phrases
from loopfinder.oracle.pronouns import Resolved

Counters = tuple[ir.AddCounters, ...]
_BEFORE_THE_GAME = (ir.Rule("before the game"),)
_NOT_MANA = ("loyalty", "other")
_UNCOUNTERABLE = (ir.Keyword("can't be countered"),)
_ITS_X: Any = Resolved(ir.X)  # type: ignore[arg-type]


def _each(counters: Counters, each: ir.Amount) -> Counters:
    return tuple(replace(one, count=times(one.count, each)) for one in counters)


def _rather(statics: Statics, boost: tuple[ir.Amount, ir.Amount], condition: ir.Condition) -> Statics:
    match statics:
        case (ir.Modify(ir.HOST, (ir.Pump(),), condition=None) as usual,):
            instead = replace(usual, changes=(ir.Pump(*boost),), condition=condition)
            return replace(usual, condition=ir.Not(condition)), instead
    raise Unreadable


def _the_only(what: ir.Filter, traits: Traits) -> Statics:
    yours = narrow(what, kind(controller=ir.YOU))
    return provided(ir.Compare(ir.Count(yours), "==", 1), apply(yours, traits))


def _just_two(yours: bool, more: Statics | None) -> Statics:
    alike = permanents(controller=ir.YOU if yours else None, tests=(ir.Shares("name", ir.CANDIDATE, ir.SELF),))
    return provided(ir.Compare(ir.Count(alike), "==", 2), (ir.Rule("no legend rule", alike), *(more or ())))


def _cheap_and_sure(what: ir.Filter, more: ir.Filter | None, change: ir.Discount) -> Statics:
    on = casting(what, ir.YOU, more)
    return discounting(on, change) + (spells_have(on, _UNCOUNTERABLE) or ())


def _only_while(condition: ir.Condition) -> Statics:
    return (ir.Forbid(ir.On("cast", ir.SELF), condition=ir.Not(condition)),)


phrases("identity", {
    "a legendary <size> <type line> [<with>] [<in addition>]": lambda size, words, extras, keeps: (
        *becomes(("legendary", *words), keeps), ir.BaseSize(*size), *(extras or ())
    ),
    "(a|an) <size> <type line> token <in addition>": lambda size, words, keeps: (
        *becomes(words, keeps), ir.BaseSize(*size)
    ),
})  # fmt: skip
phrases("trait", {
    "gain* all basic land types": (ir.Becomes(vocabulary.BASIC_LAND_TYPES),),
    "has power and toughness each equal to <amount>": lambda n: (ir.BaseSize(n, n),),
})  # fmt: skip
phrases("entry", {
    "with <counter> counters on it equal to <amount>":
        lambda counter, n: ir.Enters(ACTOR, counters=(ir.AddCounters(counter, n),)),
    "with <counters> on it plus an additional <counter> counter on it for each <counted>":
        lambda counters, counter, each: ir.Enters(ACTOR, counters=(*counters, ir.AddCounters(counter, each))),
    "with <counters> on it for each <counted> and <counters> on it for each <counted>":
        lambda some, each, more, other: ir.Enters(ACTOR, counters=_each(some, each) + _each(more, other)),
})  # fmt: skip
phrases("exception", {
    "(it|he|she) has [<abilities> and] this ability": lambda abilities: gains(*(abilities or ()), ir.THIS_ABILITY),
    "those creatures aren't legendary if the chosen creature is legendary":
        (ir.Becomes(lose=frozenset({"legendary"})),),
})  # fmt: skip
phrases("gerund", {"becoming the target of a spell or ability": (ir.On("target"),)})
phrases("manner", {
    "as though it had flash if you <keyword action> as an additional cost to cast it":
        lambda cost: {"flash": True, "extra": swap(cost, ACTOR, ir.YOU)},
})  # fmt: skip
phrases("price", {
    "<symbols> or <symbols>": lambda *prices: (
        ir.Modal(tuple(ir.Mode((ir.PayMana(symbols),)) for symbols in prices), late=True),
    ),
})  # fmt: skip

phrases("static", {
    "<possessor> activated abilities can't be activated unless they're mana abilities":
        lambda what: (ir.Forbid(ir.On("activate", what, detail=_NOT_MANA)),),
    "activated abilities of <objects> <cost change> unless they're mana abilities":
        lambda what, change: discounting(ir.On("activate", what, detail=_NOT_MANA), change),
    "<self> 's equip abilities <cost change>":
        lambda _, change: discounting(ir.On("activate", permanents(among=ir.SELF)), change, keyword="equip"),
    "<player> can't activate abilities that aren't mana abilities or loyalty abilities":
        lambda who: (ir.Forbid(ir.On("activate", who=who, detail=("other",))),),
    "<player> can't lose the game or win the game":
        lambda who: (ir.Forbid(ir.On("lose game", who=who)), ir.Forbid(ir.On("win game", who=who))),
    "<player> can't lose life": lambda who: (ir.Forbid(ir.On("lose life", who=who)),),
    "<player> can't play <plural>": lambda who, lands: (
        (ir.Forbid(ir.On("play land", replace(lands, zone=None), who)),)
        if "land" in lands.words and lands.zone == "battlefield" else None
    ),
    "your opponents can't untap more than <digits> <noun> during their untap steps":
        lambda n, what: (ir.Rule("most untaps", replace(what, controller=ir.OPPONENTS), n),),
    "you and <objects> (have|gain) protection from <quality>":
        lambda what, against: (ir.Protection(against, ir.YOU), ir.Protection(against, what)),
    "<plural> you cast [<qualifier>] <cost change> and can't be countered": _cheap_and_sure,
    "each <noun> you cast <qualifier> has <abilities>": lambda what, more, abilities: spells_have(
        casting(what, ir.YOU, more), abilities
    ),
    "you may <do list> rather than pay the mana cost for spells that you cast":
        lambda cost: (ir.MayPlay(kind(), cost=swap(cost, ACTOR, ir.YOU)),),
    "<self> costs <symbols> less to cast if <fact> and <symbols> less to cast if <fact>":
        lambda _, one, when, other, also: (
            *discounting(ir.On("cast", ir.SELF), by_mana(one, 1, None), condition=when),
            *discounting(ir.On("cast", ir.SELF), by_mana(other, 1, None), condition=also),
        ),
    "cast <self> only <moment> and only if <condition>": lambda _, *tests: _only_while(ir.All(tests)),
    "you can't cast <self> if <condition>": lambda _, condition: _only_while(ir.Not(condition)),
    "if <watched> dealing <damage> to a player causes a triggered ability of <referent> to trigger , that ability"
    " triggers an additional time": lambda source, combat, of: (
        ir.Retrigger(of, (ir.On("damage", ir.PLAYERS, source=source[0], detail=combat),)),
    ),
    "if a triggered ability of <referent> triggers while <condition> , that ability triggers an additional time":
        lambda of, condition: (ir.Retrigger(of, condition=condition),),
    "you draw cards from the bottom of your library instead of the top of your library":
        (ir.Rule("draw from the bottom"),),
    # Opponents make you discard nothing.
    "if a spell or ability an opponent controls causes you to discard (<self>|a card) , <anything>":
        (ir.Rule("opponents only", detail="discard"),),
    "if <self> is in your opening hand , you may begin the game with him on the battlefield": _BEFORE_THE_GAME,
    "if <self> is your commander , (you may include|your starting deck can|your deck can) <anything>": _BEFORE_THE_GAME,
    "(a deck can have only one card named ~|your minimum deck size is reduced by five)": _BEFORE_THE_GAME,
    "you may look at [the] <plural> , and you may play lands and cast spells from among those cards": lambda cards: (
        (ir.MayPlay(kind(among=ir.LINKED), ("exile",), lands=True),) if cards.among == ir.LINKED else None
    ),
})  # fmt: skip
phrases("static sentence", {
    "if there are exactly two permanents named ~ on the battlefield , the <legend rule> doesn't apply to them":
        lambda _: _just_two(False, None),
    "as long as you control exactly two permanents named ~ , the <legend rule> doesn't apply to them [, and <statics>]":
        lambda _, more: _just_two(True, more),
    "if <condition> , damage that would reduce your life total to less than 1 reduces it to 1 instead":
        lambda condition: (ir.Rule("damage leaves 1 life", condition=condition),),
    "<moment> , if <condition> , <permission>":
        lambda moment, condition, plays: provided(ir.All((moment, condition)), plays) if not plays[0].limit else None,
    "x can't be 0": _only_while(ir.Compare(_ITS_X, ">=", 1)),
    "x can't be greater than <amount>": lambda most: _only_while(ir.Compare(_ITS_X, "<=", most)),
})  # fmt: skip
phrases("static rider", {
    "it gets <boost> instead as long as <condition>":
        lambda boost, condition: lambda statics: _rather(statics, boost, condition),
    "if <condition> , it gets <boost> instead":
        lambda condition, boost: lambda statics: _rather(statics, boost, swap(condition, IT, ir.HOST)),
})  # fmt: skip
