"""Reads costs, and the limits on activating an ability."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from loopfinder.oracle import ir
from loopfinder.oracle.drafts import ACTOR, OTHER, Pronoun, at_least, both, holds, kind, narrow, none, swap
from loopfinder.oracle.parser import Parser, Reading, phrases, scanner

ONE_OR_MORE = ir.Arithmetic("max", ir.X, 1)
_PAYABLE = (
    ir.PayMana, ir.LoseLife, ir.Sacrifice, ir.Discard, ir.Move, ir.Tap, ir.Untap, ir.AddCounters, ir.RemoveCounters,
    ir.PayManaCost, ir.Mill, ir.Select, ir.Mark, ir.Action, ir.Modal, ir.Lasting, ir.If, ir.Later, ir.Unattach,
    ir.Together, ir.Name,
)  # fmt: skip


def _as_cost(effects: ir.Effects) -> ir.Effects | None:
    payable = all(isinstance(effect, _PAYABLE) for effect in effects) and not holds(effects, ir.Target)
    return swap(effects, ACTOR, ir.YOU) if payable else None


def _some(what: ir.Filter, **whose: Any) -> ir.Choose:
    return ir.Choose(narrow(what, kind(**whose)), ONE_OR_MORE, chooser=ACTOR)


def either(*options: ir.Effects) -> ir.Effects:
    return (ir.Modal(tuple(ir.Mode(option) for option in options), late=True),)


phrases("payment", {
    "<symbols>": lambda symbols: (ir.PayMana(symbols),),
    "<life>": lambda amount: (ir.LoseLife(amount, ACTOR),),
    "<energy>": lambda n: (ir.RemoveCounters("energy", n, ACTOR),),
    "<number> {e}": lambda n: (ir.RemoveCounters("energy", n, ACTOR),),
    "<symbols> and <life>": lambda symbols, life: (ir.PayMana(symbols), ir.LoseLife(life, ACTOR)),
    "an amount of {e} equal to <amount>": lambda n: (ir.RemoveCounters("energy", n, ACTOR),),
    "any amount of {e}": (ir.RemoveCounters("energy", None, ACTOR, up_to=True),),
    "<symbols> or <symbols>": lambda *prices: either(*((ir.PayMana(symbols),) for symbols in prices)),
    "<symbols> or <life>": lambda symbols, life: either((ir.PayMana(symbols),), (ir.LoseLife(life, ACTOR),)),
    "<symbols> plus an additional <symbols> for each <counted>": lambda base, more, each: (
        ir.PayMana(base), ir.PayMana(more, each)
    ),
    "its own mana cost": (ir.PayManaCost(),),
    "<possessor> mana cost": lambda of: (ir.PayManaCost(of),),
    "{x} , where x is less than or equal to <amount>": lambda most: (ir.PayMana(("X",), greatest_x=most),),
})  # fmt: skip
# Each is of a size that is chosen as it is paid.
phrases("open payment", {
    "pay any amount of life": (ir.LoseLife(ir.X, ACTOR),),
    "pay one or more {e}": (ir.RemoveCounters("energy", ONE_OR_MORE, ACTOR),),
    "sacrifice one or more <plural>": lambda what: (ir.Sacrifice(_some(what, controller=ACTOR)),),
    "discard one or more <plural>": lambda what: (ir.Discard(_some(what, zone="hand", owner=ACTOR)),),
    "exile one or more <plural>": lambda what: (ir.Move(_some(what), "exile"),) if what.owner == ir.YOU else None,
})  # fmt: skip
phrases("act", {"pay* <payment>": lambda payment: payment, "settle <price>": lambda cost: cost})

phrases("cost item", {
    "<symbols>": lambda symbols: (ir.PayMana(symbols),),
    "<do>": _as_cost,
    "<open payment>": _as_cost,
    "<do> or <do>": lambda one, other: _as_cost(either(one, other)) if _as_cost(one + other) else None,
})  # fmt: skip

phrases("cost", {
    "<cost item>": lambda item: item,
    "<cost item> (,|and|, and) <cost>": lambda item, rest: item + rest,
})  # fmt: skip

# The same after a keyword, where a dash sets off anything but mana.
phrases("price", {"<symbols>": lambda symbols: (ir.PayMana(symbols),), "<cost>": lambda cost: cost})

phrases("activation item", {
    "{t}": ir.Activated((), (), "T"),
    "{q}": ir.Activated((), (), "Q"),
    "<cost item>": lambda cost: ir.Activated(cost, ()),
})  # fmt: skip

phrases("activation", {
    "<activation item>": lambda item: item,
    "<activation item> (,|and) <activation>": lambda item, rest: ir.Activated(
        item.cost + rest.cost, (), item.symbol or rest.symbol
    ),
})  # fmt: skip


def _only_if(condition: ir.Condition) -> Callable[[ir.Activated], ir.Activated]:
    return lambda ability: replace(ability, condition=both(ability.condition, condition))


def _discounted(change: ir.Discount, condition: ir.Condition | None) -> Callable[[ir.Activated], ir.Activated] | None:
    change = swap(change, OTHER, ir.SELF)
    if holds((change, condition), Pronoun):  # about its targets
        return None
    return lambda ability: replace(
        ability, discount=replace(change, on=ir.On("activate", ir.SELF), condition=condition)
    )


def once(ability: ir.Activated) -> ir.Activated:
    """Limit an ability to once for each object, as exhaust does."""
    condition = both(ability.condition, none(ir.Marks("exhausted")))
    return replace(ability, cost=(*ability.cost, ir.Mark("exhausted")), condition=condition)


# Each means a function that limits an activated ability.
phrases("limit", {
    "as a sorcery": lambda: lambda ability: replace(ability, timing="sorcery"),
    "as an instant": lambda: lambda ability: replace(ability, timing="instant"),
    "<times> each turn": lambda n: lambda ability: replace(ability, limit=n),
    "once": lambda: once,
    "if <condition>": _only_if,
    "<moment>": _only_if,
})  # fmt: skip

phrases("limits", {
    "<limit>": lambda limit: limit,
    "<limit> (and|,|, and) only <limits>": lambda limit, rest: lambda ability: rest(limit(ability)),
})  # fmt: skip

phrases("activation rider", {
    "activate [this ability] only <limits>": lambda limits: limits,
    "activate no more than <times> each turn": lambda n: lambda ability: replace(ability, limit=n),
    "x can't be 0": lambda: _only_if(at_least(ir.X)),
    "this ability can't be copied and x can't be 0": lambda: lambda ability: replace(
        _only_if(at_least(ir.X))(ability), keyword="uncopiable"
    ),
    "any player may activate this ability": lambda: lambda ability: replace(ability, by_anyone=True),
    "any player may activate this ability but only <limits>": lambda limits: lambda ability: replace(
        limits(ability), by_anyone=True
    ),
    "this ability <cost change> [if <condition>]": lambda change, condition: _discounted(change, condition),
    "this ability <cost change> , where x is <amount>": lambda change, x: _discounted(swap(change, ir.X, x), None),
    "this ability <cost change> <moment>": lambda change, moment: _discounted(change, moment),
    "x is the mana value of (that|the exiled) card": lambda: _only_if(
        ir.Compare(ir.X, "==", ir.Stat("mana value", ir.LINKED))
    ),
})  # fmt: skip

_GERUNDS = {
    "paying": "pay", "discarding": "discard", "sacrificing": "sacrifice", "exiling": "exile", "removing": "remove",
    "tapping": "tap", "returning": "return", "foraging": "forage",
}  # fmt: skip


@scanner("paying")
def _paying(parser: Parser, start: int) -> Iterator[Reading]:
    """Read a cost after "by": "paying 2 life and discarding a card"."""
    if parser.tokens[start] in _GERUNDS:
        plain = Parser([_GERUNDS.get(token, token) for token in parser.printed[start:]])
        yield from ((start + end, cost) for end, cost in plain.parse("cost", 0))
