"""Reads damage that is prevented, redirected or changed for a turn, and damage that can't be prevented."""

from dataclasses import replace
from typing import Any

from loopfinder.oracle import ir
from loopfinder.oracle.drafts import Pronoun, ThatMuch, at_least, group, holds, kind, narrow, require
from loopfinder.oracle.grammar.clauses import scaled
from loopfinder.oracle.grammar.replacements import Statics, points
from loopfinder.oracle.grammar.riders import Rider, amend
from loopfinder.oracle.parser import phrases

On = ir.On
_SURE = "dealing damage that can't be prevented"
_ITS_CONTROLLER = ir.ControllerOf(ir.THAT_SOURCE)


def _for_the_turn(static: ir.Shield | ir.Scale) -> ir.Effects:
    """A source of your choice is chosen first, and has to fit still as it deals the damage (CR 609.7)."""
    source = static.on.source
    if not isinstance(source, ir.Choose):
        return (ir.Lasting(static),)
    require(source.count == 1 and isinstance(source.of, ir.Filter) and not holds(static.on.what, Pronoun))
    assert isinstance(source.of, ir.Filter)
    chosen = narrow(replace(source.of, zone=None), kind(among=ir.IT))
    choice = ir.Select(ir.Choose(replace(source.of, zone="battlefield")))
    return choice, ir.Lasting(replace(static, on=replace(static.on, source=chosen)))


def _damage(combat: tuple[str, ...], to: ir.Subject | None, source: ir.Subject | None) -> ir.On:
    return On("damage", to, source=source, detail=combat)


def _afterwards(effects: ir.Effects) -> Rider:
    """What is done with the damage that was prevented is part of the shield (CR 615.5)."""
    require(not holds(effects, ir.Target, ir.May))

    def shield(static: ir.Shield | ir.Scale) -> ir.Shield:
        if isinstance(static, ir.Scale):
            require(static.times == 0)
            return ir.Shield(static.on, then=effects, condition=static.condition)
        require(not static.to and not static.then)
        return replace(static, then=effects)

    return amend(ir.Shield | ir.Scale, shield)


def _unpreventable(effects: ir.Effects) -> ir.Effects:
    """Nothing is prevented from just before the damage until just after it."""
    require(len(effects) == 1 and isinstance(effects[0], ir.Damage))
    rule = ir.While(ir.YOU, ir.Rule("no prevention", ir.PLAYERS), at_least(ir.Marks(_SURE, ir.YOU)))
    return ir.Mark(_SURE, ir.YOU, 1), ir.Lasting(rule), *effects, ir.Mark(_SURE, ir.YOU, 0)


def _small(on: ir.On, bound: tuple[Any, ir.Amount]) -> Statics:
    return (ir.Shield(on, condition=ir.Compare(ir.THAT_MUCH, *bound)),)


phrases("chosen source", {
    "(a|an) <noun> of your choice [<qualifier>]": lambda noun, more: ir.Choose(narrow(noun, more or kind())),
})  # fmt: skip
phrases("dealer", {"<chosen source>": lambda source: source, "<objects>": lambda sources: sources})
phrases("next blow", {
    "<hitting>": lambda on: on,
    "<chosen source> would deal <damage> to <recipient>": lambda source, combat, to: _damage(combat, to, source),
    "<damage> would be dealt to <self> and/or you": lambda combat, _: _damage(combat, group((ir.SELF, ir.YOU)), None),
})  # fmt: skip
phrases("blows", {
    "all <damage> that would be dealt this turn [to <recipient>] [by <dealer>]": _damage,
    "all <damage> that would be dealt to <recipient> (this turn by <dealer>|by <dealer> this turn)": _damage,
})  # fmt: skip
phrases("bearer", {
    "(that (source|spell) 's|its) controller": _ITS_CONTROLLER,
    "itself": ir.THAT_SOURCE,
    "<recipient>": lambda to: None if holds(to, ir.Choose, ir.ControllerOf) or isinstance(to, ir.Filter) else to,
})  # fmt: skip
phrases("harder", {
    "<factor> damage": lambda factor: factor,
    "that much damage plus <digits>": lambda n: (1, n),
})  # fmt: skip
phrases("same victim", {"to (that (permanent or player|player or permanent|player|creature)|equipped creature)": ""})

phrases("clause", {
    "prevent <blows>": lambda on: _for_the_turn(ir.Scale(on, times=0)),
    "<blows> is dealt to <bearer> instead": lambda on, to: _for_the_turn(ir.Shield(on, to)),
    "the next time <next blow> this turn , prevent that damage":
        lambda on: _for_the_turn(ir.Shield(on, covers="next time")),
    "the next time <next blow> this turn , (that damage is dealt|(it|that (source|creature|spell)) deals that damage)"
    " to <bearer> instead": lambda on, to: _for_the_turn(ir.Shield(on, to, covers="next time")),
    "if <damage> would be dealt to <recipient> this turn by <dealer> , prevent that damage":
        lambda *damage: _for_the_turn(ir.Scale(_damage(*damage), times=0)),
    "the next <number> damage that would be dealt this turn to <recipient> is dealt to <recipient> instead": points,
    "if <watched> would deal <damage> (to <harmed> this turn|this turn to <harmed>) , it deals <harder> [<same victim>]"
    " instead": lambda source, combat, to, factor, _: (ir.Lasting(ir.Scale(_damage(combat, to, source[0]), *factor)),),
})  # fmt: skip
phrases("clauses", {"<timed clause> and the damage can't be prevented": _unpreventable})
phrases("act", {"prevent the next <number> damage that would be dealt to <recipient> this turn": points})
phrases("rider", {
    "the damage can't be prevented": lambda: _unpreventable,
    "you gain life equal to the damage prevented this way": lambda: _afterwards((ir.GainLife(ThatMuch()),)),
    "for each 1 damage prevented this way , <instructions>":
        lambda effects: _afterwards(more) if (more := scaled(effects, ThatMuch())) else None,
    "if damage is prevented this way , <instructions>": _afterwards,
})  # fmt: skip
phrases("harmed", {
    "you or another <noun>": lambda noun: group((ir.YOU, replace(noun, besides=ir.SELF))),
    "a creature , battle , or opponent":
        group((ir.Filter(either=(kind("creature"), kind("battle"))), ir.OPPONENTS)),
})  # fmt: skip
phrases("static", {
    "double all damage <definite> would deal": lambda source: (ir.Scale(On("damage", source=source), 2),),
    "if <watched> would deal <damage> to <harmed> [while <condition>] , it deals <harder> [<same victim>] instead":
        lambda source, combat, to, condition, factor, _: (
            ir.Scale(_damage(combat, to, source[0]), *factor, condition=condition),
        ),
    "if <watched> would deal <damage> to <harmed> , it deals that much damage plus an amount of damage equal to"
    " <amount> instead": lambda source, combat, to, n: (ir.Scale(_damage(combat, to, source[0]), 1, n),),
    "if <watched> would deal <damage> to <harmed> , prevent that damage":
        lambda source, combat, to: (ir.Shield(_damage(combat, to, source[0])),),
    "if <hitting> , prevent <digits> damage that spell would deal <same victim>":
        lambda on, n, _: (ir.Scale(on, 1, -n),),
    "if <hitting> , it deals that damage to its controller instead": lambda on: (ir.Shield(on, _ITS_CONTROLLER),),
    "if <watched> would deal <how many> damage to <harmed> , prevent that damage":
        lambda source, bound, to: _small(_damage((), to, source[0]), bound),
})  # fmt: skip
