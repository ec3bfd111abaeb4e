"""Reads what is said of the first or the next spell of some kind that you cast in a turn."""

from dataclasses import replace

from loopfinder.oracle import ir
from loopfinder.oracle.drafts import ACTOR, Pronoun, holds, kind, narrow, none, require, swap, trigger
from loopfinder.oracle.grammar.casting import Statics, casting, spells_have
from loopfinder.oracle.parser import phrases
from loopfinder.oracle.pronouns import Resolved

_WHILE_PAYING = ("convoke", "delve", "improvise")


def _counted(what: ir.Filter, more: ir.Filter | None = None) -> ir.On:
    """A tally knows no particular object, and no choice."""
    on = casting(what, ir.YOU, more)
    require(not holds(on, Pronoun) and ir.SELF not in on.nodes)
    require(not any("chosen" in getattr(node, "words", ()) for node in on.nodes))
    return on


def _for_the_next(on: ir.On, *statics: ir.Static) -> ir.Effects:
    """They last while no more such spells have been cast than have been by now, which X keeps."""
    so_far = ir.Tally(on)
    lasts = ir.Compare(so_far, "==", Resolved(ir.X))  # type: ignore[arg-type]
    return tuple(ir.Lasting(ir.While(ir.YOU, static, lasts), x=so_far) for static in statics)


def _cheaper(on: ir.On, change: ir.Discount) -> ir.Effects | None:
    return _for_the_next(on, replace(change, on=on)) if isinstance(change.amount, int) else None


def _while_paying(on: ir.On, abilities: tuple[ir.Ability, ...]) -> Statics:
    """Give what it has, if that matters only until it has been paid for, when the tally moves on."""
    match abilities:
        case (ir.Keyword("affinity for"), ir.Discount() as discount):
            return (replace(discount, on=on),)
    require(len(abilities) == 1 and getattr(abilities[0], "name", "") in _WHILE_PAYING)
    return spells_have(on, abilities) or ()


def _first(on: ir.On, statics: Statics) -> Statics:
    return tuple(replace(one, condition=none(ir.Tally(on))) for one in statics)


def _quick(on: ir.On) -> ir.Static:
    assert on.what
    return ir.MayPlay(on.what, flash=True)


def _when_next(event: ir.Triggered, effects: ir.Effects) -> ir.Effects:
    return (ir.Later(replace(swap(event, ACTOR, ir.YOU), effects=effects), until="end of turn"),)


def _copied(on: ir.On) -> ir.Effects:
    return _when_next(trigger(on), (ir.Copy(ir.THAT),))


def _free_once(symbols: tuple[str, ...], spell: ir.Filter, place: ir.Filter | None, more: ir.Filter | None) -> Statics:
    """It gives no leave to cast from that place."""
    there = kind(tests=(ir.Is(ir.CANDIDATE, kind(zone=place.zone)),)) if place else kind()
    what = casting(narrow(spell, there), ir.YOU, more).what
    assert what
    return (ir.MayPlay(what, cost=(ir.PayMana(symbols),), limit=1),)


phrases("next spell", {"the next <noun> you cast this turn": _counted})
phrases("first spell", {"the first <noun> you cast each turn": _counted})
phrases("clause", {
    "<next spell> <cost change>": _cheaper,
    "<next spell> has <abilities>": lambda on, abilities: _for_the_next(on, *_while_paying(on, abilities)),
    "<next spell> can be cast as though it had flash": lambda on: _for_the_next(on, _quick(on)),
})  # fmt: skip
phrases("act", {
    "copy <next spell> when you cast it": _copied,
    "copy the next loyalty ability you activate this turn when you activate it":
        lambda: _copied(ir.On("activate", who=ir.YOU, detail=("loyalty",))),
})  # fmt: skip
phrases("stage", {
    "when you cast your next <noun> this turn , <instructions>":
        lambda what, effects: _when_next(trigger(casting(what, ir.YOU, None)), effects),
})  # fmt: skip
phrases("static", {
    "<first spell> has <abilities>": lambda on, abilities: _first(on, _while_paying(on, abilities)),
    "<first spell> <cost change> and can be cast as though it had flash":
        lambda on, change: _first(on, (replace(change, on=on), _quick(on))),
    "you may cast <first spell> as though it had flash": lambda on: _first(on, (_quick(on),)),
    "once each turn , you may pay <symbols> rather than pay the mana cost for (a|an) <noun> you cast [from <place>]"
    " [<qualifier>]": _free_once,
})  # fmt: skip
