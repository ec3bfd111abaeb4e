"""Reads effects that last "for as long as" something is so (CR 611.2b)."""

from loopfinder.oracle import ir
from loopfinder.oracle.drafts import IT, Pronoun, holds, permanents, require
from loopfinder.oracle.grammar.traits import Traits, apply
from loopfinder.oracle.parser import phrases

_CONTROL = ir.Rule("control", ir.EACH)


def _while(what: ir.Subject, statics: tuple[ir.Static, ...], lasts: ir.Condition) -> ir.Effects:
    """Its objects and amounts have to be fixed as it begins (CR 611.2c), which only these are."""
    require(isinstance(what, ir.Target | ir.Ref | Pronoun) and what is not ir.HOST)
    require(not holds(statics, ir.Quantity, Pronoun, ir.Borrows, ir.Enters))
    require(not any("chosen" in getattr(node, "gain", ()) for static in statics for node in static.walk()))
    return tuple(ir.Lasting(ir.While(what, static, lasts), "forever") for static in statics)


def _has(what: ir.Subject, traits: Traits, lasts: ir.Condition) -> ir.Effects:
    return _while(what, apply(ir.EACH, traits), lasts)


phrases("staying", {
    "you control <self>": lambda _: ir.Is(ir.SELF, permanents(controller=ir.YOU)),
    "<self> remains on the battlefield": lambda _: ir.Is(ir.SELF, permanents()),
    "<self> remains tapped": lambda _: ir.Is(ir.SELF, permanents("tapped")),
    "you control <self> and <self> remains tapped": lambda *_: ir.Is(ir.SELF, permanents("tapped", controller=ir.YOU)),
})  # fmt: skip
phrases("single", {
    "it": IT,
    "that <bare noun>": lambda noun: Pronoun("that", noun),
    "<targets>": lambda one: one if getattr(one, "count", None) == 1 else None,
})  # fmt: skip
phrases("while", {"for as long as <staying>": lambda lasts: lasts})
phrases("clause", {
    "[you] gain control of <object> <while>": lambda what, lasts: _while(what, (_CONTROL,), lasts),
    "you may gain control of <object> <while>": lambda what, lasts: (ir.May(_while(what, (_CONTROL,), lasts)),),
    "<while> , gain control of <object>": lambda lasts, what: _while(what, (_CONTROL,), lasts),
    "<object> <traits> <while>": _has,
    "<while> , <object> <traits>": lambda lasts, what, traits: _has(what, traits, lasts),
    "<possessor> activated abilities can't be activated <while>":
        lambda what, lasts: _while(what, (ir.Forbid(ir.On("activate", ir.EACH)),), lasts),
    "<single> <traits> for as long as it has (a|an) <counter> counter on it": lambda what, traits, counter: _has(
        what, traits, ir.Compare(ir.Counters(counter, what), ">=", 1)
    ),
    "for as long as <single> has (a|an) <counter> counter on it , it <traits>": lambda what, counter, traits: _has(
        what, traits, ir.Compare(ir.Counters(counter, what), ">=", 1)
    ),
})  # fmt: skip
