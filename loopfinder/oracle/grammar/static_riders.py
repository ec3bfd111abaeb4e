"""Reads a second sentence that amends a static ability. Each phrase means a function of the abilities before it."""

from dataclasses import replace
from functools import partial
from typing import Any

from loopfinder.oracle import ir, vocabulary
from loopfinder.oracle.drafts import ACTOR, IT, group, require, swap
from loopfinder.oracle.grammar.casting import Statics, by_mana, discounting
from loopfinder.oracle.grammar.traits import Traits, apply
from loopfinder.oracle.parser import Unreadable, phrases


def _set(sort: type, **fields: Any) -> object:
    def rider(statics: Statics) -> Statics:
        require(all(isinstance(one, sort) for one in statics))
        return tuple(replace(one, **fields) for one in statics)

    return rider


def _still_a_land(statics: Statics) -> Statics:
    match statics:
        case (ir.Modify(_, (ir.Becomes() as becomes, *rest)) as modify,):
            return (replace(modify, changes=(replace(becomes, lose=becomes.lose & vocabulary.COLORS), *rest)),)
    raise Unreadable


def _borrowed_once(statics: Statics) -> Statics:
    match statics:
        case (ir.Modify(_, (ir.Borrows() as borrows,)) as modify,):
            return (replace(modify, changes=(replace(borrows, limit=1),)),)
    raise Unreadable


def _everywhere(spells: ir.Filter, cards: ir.Filter) -> object:
    def rider(statics: Statics) -> Statics:
        first = statics[0]
        require(len(statics) == 1 and isinstance(first, ir.Modify))
        assert isinstance(first, ir.Modify)
        zones: tuple[ir.Zone, ...] = ("hand", "graveyard", "library", "exile", "command")
        return (replace(first, what=group((first.what, spells, *(replace(cards, zone=zone) for zone in zones)))),)

    return rider


def _priced(change: ir.Discount) -> object:
    def rider(statics: Statics) -> Statics:
        match statics:
            case (ir.Discount(amount=0) as offer,):
                return (replace(offer, amount=change.amount, symbols=change.symbols),)
        raise Unreadable

    return rider


def _for_each_sacrificed(symbols: tuple[str, ...], more: tuple[str, ...] | None, earlier: ir.Filter | None) -> object:
    def rider(statics: Statics) -> Statics:
        match statics:
            case (ir.Extra((ir.Sacrifice() | ir.Move() | ir.Tap() | ir.RemoveCounters(),) as cost, optional=True),):
                on = ir.On("cast", ir.SELF)
                first = discounting(on, by_mana(symbols, 1, ir.THIS_WAY), price=cost)
                if not (more and earlier):
                    return first
                tally = ir.Tally(ir.On("sacrifice", replace(earlier, besides=None), ir.YOU))
                return first + discounting(on, by_mana(more, 1, tally))
        raise Unreadable

    return rider


def _otherwise(statics: Statics, entry: ir.Enters) -> Statics:
    match statics:
        case (ir.Enters(what, condition=ir.Condition() as condition),):
            return *statics, replace(entry, what=what, condition=ir.Not(condition))
    raise Unreadable


def _or_else(statics: Statics, traits: Traits) -> Statics:
    match statics:
        case (ir.Modify(ir.SELF | ir.HOST as what, condition=ir.Condition() as condition),):
            return *statics, *(_unless(one, swap(condition, IT, what)) for one in apply(what, traits))
    raise Unreadable


def _unless(static: ir.Static, condition: ir.Condition) -> ir.Static:
    require(static.condition is None)
    return replace(static, condition=ir.Not(condition))


def _part_of(name: str, statics: Statics) -> Statics:
    """Read a sentence that only goes on about a rule which play never carries out."""
    require(len(statics) == 1 and isinstance(statics[0], ir.Rule) and statics[0].name == name)
    return statics


def _entering(entry: ir.Enters) -> object:
    return _set(ir.MayPlay, gives=(ir.Gains((swap(entry, ACTOR, ir.SELF),)),))


phrases("static rider", {
    "this effect can't reduce the mana in that cost to less than one mana": lambda: _set(ir.Discount, floor=1),
    "the same is true for <plural> and <plural> that aren't on the battlefield": _everywhere,
    "you may choose new targets for the additional copy": lambda: _set(ir.Scale),
    "this effect reduces only the amount of colored mana you pay": lambda: _set(ir.Discount, only_colored=True),
    "if you cast a spell this way , you may cast it as though it had flash": lambda: _set(ir.MayPlay, flash=True),
    "if you cast a spell this way , pay life equal to its mana value rather than pay its mana cost": lambda: _set(
        ir.MayPlay, cost=(ir.LoseLife(ir.Stat("mana value", ir.CANDIDATE)),)
    ),
    "if (a spell cast this way|that spell) would be put into (your|a) graveyard , exile it instead": lambda: _set(
        ir.MayPlay, then_exile=True
    ),
    "if you cast a spell this way , (that <bare noun>|it) enters <entry>": lambda *given: _entering(given[-1]),
    "if you do , (it|<self>) enters <entry>": lambda *given: _entering(given[-1]),
    "those spells <cost change> if you paid life this way": _priced,
    "this effect reduces only the amount of <color> mana you pay": lambda _: _set(ir.Discount, only_colored=True),
    "<self> costs <symbols> less to cast for each <bare noun> sacrificed this way"
    " [and <symbols> less to cast for each <noun> you've sacrificed this turn]":
        lambda _, symbols, __, more, earlier: _for_each_sacrificed(symbols, more, earlier),
    "otherwise , it enters <entry>": lambda entry: lambda statics: _otherwise(statics, entry),
    "this effect doesn't remove <self>": lambda _: lambda statics: (
        *statics, ir.Modify(ir.SELF, (ir.Gains((ir.Keyword("stays despite its protection"),)),))
    ),
    "you may activate each of those abilities only once each turn": lambda: _borrowed_once,
    "it's still a land": lambda: _still_a_land,
    "they're still lands": lambda: _still_a_land,
    "otherwise , it <traits>": lambda traits: lambda statics: _or_else(statics, traits),
    "<self> costs <symbols> less to cast for each (<bare noun> (exiled|tapped)|counter removed) this way":
        lambda _, symbols, *__: _for_each_sacrificed(symbols, None, None),
    "it also <cost change> if <condition>": lambda change, condition: lambda statics: statics + discounting(
        ir.On("cast", ir.SELF), change, condition=condition
    ),
    "if you do , exile a card from your hand": lambda: partial(_part_of, "before the game"),
    "if you do , at the beginning of (the first upkeep|your first upkeep|your first main phase of the game) ,"
    " <instructions>": lambda _: partial(_part_of, "before the game"),
    "if you do , <instructions> at the beginning of your first upkeep": lambda _: partial(_part_of, "before the game"),
    "you may play those cards for as long as they remain exiled , and you may spend mana as though it were mana of any"
    " color to cast them": lambda: partial(_part_of, "takes over searches"),
})  # fmt: skip
