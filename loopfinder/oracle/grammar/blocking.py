"""Reads text about blocks, and about opponents' attacks. Neither ever happens at this table."""

from loopfinder.oracle import ir
from loopfinder.oracle.drafts import ACTOR, IT, Pronoun, at_least, group, kind, permanents, step, trigger
from loopfinder.oracle.grammar.nouns import ATTACKING_YOU
from loopfinder.oracle.grammar.statics import Statics
from loopfinder.oracle.grammar.subjects import target
from loopfinder.oracle.grammar.traits import Traits, apply, gains, lasting
from loopfinder.oracle.parser import phrases

_BLOCKING = kind("blocking")
_OPPOSITE = Pronoun("opposite")
_THEIR_ATTACKS = (ir.Rule("opponents only", detail="attack"),)
_THEIR_BLOCKS = (ir.Rule("opponents only", detail="block"),)


def _keyword(name: str) -> Traits:
    return gains(ir.Keyword(name))


def _flag(what: ir.Subject, name: str) -> Statics:
    return apply(what, _keyword(name))


def _is_theirs(what: ir.Subject) -> bool:
    return getattr(getattr(what, "of", what), "controller", None) == ir.OPPONENTS


def _same_again(effects: ir.Effects) -> ir.Effects:
    return effects


phrases("lately", {"this (turn|combat)": ""})
phrases("qualifier", {
    "[that (was|were)] blocked by <referent> [<lately>]": lambda *_: kind("blocked"),
    "that (was|were) blocked by one of <pronoun> <lately>": lambda *_: kind("blocked"),
    "(it|<self>) blocked <lately>": lambda *_: _BLOCKING,
    "that blocked [or (was|were) blocked by] <referent> <lately>": lambda *_: _BLOCKING,
    "(that's blocking|blocking or being blocked by) <referent>": lambda _: _BLOCKING,
})  # fmt: skip
phrases("pronoun", {"the other creature": _OPPOSITE})
phrases("object", {"both creatures": group((IT, _OPPOSITE))})
phrases("fact", {
    "you've been attacked this step": at_least(ir.Count(permanents(*ATTACKING_YOU.words, tests=ATTACKING_YOU.tests))),
    "<definite> was blocked this turn": lambda one: ir.Is(one, kind("blocked")),
    "<definite> (is|'s) blocking or blocked by <referent>": lambda one, _: ir.Is(one, _BLOCKING),
    "<self> blocked or was blocked by <referent> this turn": lambda *_: ir.Is(ir.SELF, _BLOCKING),
    "<some> (is|are) blocking [<definite>]": lambda some, _: (
        at_least(ir.Count(permanents("blocking"))) if some[0][0] == ">=" else None
    ),
})  # fmt: skip
phrases("happening", {
    "becomes blocked by <digits> or more creatures": lambda _: trigger(ir.On("block", ACTOR)),
})  # fmt: skip
phrases("simple event", {
    "an opponent attacks (a planeswalker you control with one or more creatures|one or more planeswalkers you"
    " control)": trigger(ir.On("attack", who=ir.OPPONENTS), batch=True, provided=ir.Is(
        ir.AttackedBy(ir.THAT), permanents("planeswalker", controller=ir.YOU)
    )),
})  # fmt: skip
phrases("trait", {
    "can block an additional (creature each combat for each <counted>|ninety-nine creatures each combat)":
        lambda *_: _keyword("blocks otherwise"),
    "can block creatures with landwalk abilities as though they didn't have those abilities":
        _keyword("blocks otherwise"),
    "can't attack you or block <plural>": lambda _: (*_keyword("can't block some"), *_THEIR_ATTACKS),
    "can't attack you or (a permanent|permanents) you control": _THEIR_ATTACKS,
    "attack* each combat if able and attack* a player other than you if able": _keyword("must attack"),  # as goad is
    "has bushido x": _keyword("bushido"),
})  # fmt: skip
phrases("static sentence", {
    "<objects> can't be blocked (unless|by creatures) <anything>": lambda what, _: _flag(what, "evasion"),
    "<objects> can't block (unless|creatures) <anything>": lambda what, _: _flag(what, "can't block some"),
    "tapped creatures can block": _THEIR_BLOCKS,
    "creatures with landwalk abilities can be blocked as though they didn't have those abilities": _THEIR_BLOCKS,
    "the attacking player chooses how each creature blocks each combat": _THEIR_BLOCKS,
    "as long as <condition> , creatures can't block unless <anything>": lambda *_: _THEIR_BLOCKS,
    "<plural> can't attack you unless their controller pays <anything>": lambda *_: _THEIR_ATTACKS,
    "if a creature an opponent controls attacks , all creatures that opponent controls attack if able": _THEIR_ATTACKS,
    "<definite> 's controller may have it assign its combat damage as though it weren't blocked":
        lambda what: _flag(what, "assigns as though unblocked"),
})  # fmt: skip
phrases("clause", {
    "[you may have] <objects> assign* (its|their) combat damage this turn as though (it|they) weren't blocked":
        lambda what: lasting(_flag(what, "assigns as though unblocked"), "end of turn"),
    "<targets> blocks <targets> this turn if able": lambda one, other: (
        *lasting(_flag(one, "must block"), "end of turn"), ir.Select(other)
    ),
    "<object> (blocks each attacking creature this turn if able|can block up to two additional creatures this turn)":
        lambda what: lasting(_flag(what, "blocks otherwise"), "end of turn"),
    "<targets> attacks you this turn if able":
        lambda what: lasting(_flag(what, "must attack"), "end of turn") if _is_theirs(what) else None,
    "during target opponent's next turn , creatures that player controls attack (you|<self>) if able":
        lambda *_: (ir.Select(target(ir.OPPONENTS)),),
    "you choose (which creatures block this combat and how those creatures block|how those creatures block)": (),
    "each opponent can't block with more than one creature this combat": (),
})  # fmt: skip
phrases("stage", {
    "at this turn's next end of combat , <instructions>":
        lambda effects: (ir.Later(trigger(step("end of combat"), effects=effects), until="end of turn"),),
})  # fmt: skip
phrases("rider", {
    "each opponent attacking that player (does the same|untaps all nonland permanents they control)":
        lambda: _same_again,
})  # fmt: skip
