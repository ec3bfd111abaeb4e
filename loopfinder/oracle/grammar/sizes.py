"""Reads instructions that set a base power or toughness, or multiply what it is now."""

from loopfinder.oracle import ir
from loopfinder.oracle.drafts import ACTOR, holds, require, times
from loopfinder.oracle.grammar.costs import either
from loopfinder.oracle.grammar.effects import for_each_object
from loopfinder.oracle.grammar.traits import apply, lasting
from loopfinder.oracle.parser import phrases

Size = tuple[ir.Amount, ir.Amount]
Sides = tuple[bool, bool]  # whether power is meant, and whether toughness is


def _set(base: tuple[ir.Subject, Sides], size: Size, until: ir.Duration | None) -> ir.Effects:
    what, (power, toughness) = base
    require(not holds(what, ir.Choose) and (power == toughness or size[0] == size[1]))
    change = ir.BaseSize(size[0] if power else None, size[1] if toughness else None)
    return (ir.Lasting(ir.Modify(what, (change,)), until or "forever"),)


def _size_of(one: ir.Subject) -> Size:
    return ir.Stat("power", one), ir.Stat("toughness", one)


def _multiplied(factor: int, what: ir.Subject, sides: Sides, until: ir.Duration) -> ir.Effects:
    """CR 701.10b, 701.11b."""
    boost = (times(factor - 1, n) if meant else 0 for n, meant in zip(_size_of(ir.EACH), sides, strict=True))
    return for_each_object(what, ir.Lasting(ir.Modify(ir.EACH, (ir.Pump(*boost),)), until))


def _boosted(what: ir.Subject, boost: Size, until: ir.Duration, each: ir.Amount) -> ir.Effects:
    return (ir.Lasting(ir.Modify(what, (ir.Pump(*(times(n, each) for n in boost)),)), until),)


phrases("sides", {"power": (True, False), "toughness": (False, True), "power and toughness": (True, True)})
phrases("base size", {
    "<possessor> base <sides>": lambda what, sides: (what, sides),
    "the base <sides> of <objects>": lambda sides, what: (what, sides),
})  # fmt: skip
phrases("new size", {
    "<size>": lambda size: size,
    "[equal to] <possessor> power and toughness": _size_of,
    "[equal to] <amount>": lambda n: (n, n),
})  # fmt: skip
# A duration that opens the sentence is that of this too.
phrases("and also", {"and <pronoun> <traits>": apply})
phrases("multiple", {"double": 2, "triple": 3})

phrases("act", {
    "change <base size> to <new size> [<duration>]": _set,
    "have <base size> [each] become <new size> [<duration>]": _set,
    "have <base size> become <size> or <size> <duration>":
        lambda base, one, other, until: either(_set(base, one, until), _set(base, other, until)),
    "<multiple> <possessor> <sides> <duration>": _multiplied,
    "<multiple> the <sides> of <object> <duration>": lambda n, sides, what, until: _multiplied(n, what, sides, until),
})  # fmt: skip
phrases("clause", {
    "<base size> become* <new size> <duration>": _set,
    "<base size> perpetually become* <new size>": lambda base, size: _set(base, size, "perpetually"),
    "<duration> , <base size> become* <new size> [<and also>]":
        lambda until, base, size, more: _set(base, size, until) + lasting(more or (), until),
    "<duration> , double <possessor> <sides> [<and also>]":
        lambda until, what, sides, more: _multiplied(2, what, sides, until) + lasting(more or (), until),
    "<duration> , double <possessor> <sides> <times>":
        lambda until, what, sides, n: (ir.Repeat(n, _multiplied(2, what, sides, until)),),
    "<object> (get* an additional|each get) <boost> <duration> for each <counted>": _boosted,
    "<duration> , <object> has base power <digits> or base toughness <digits>": lambda until, what, p, t: either(
        _set((what, (True, False)), (p, p), until), _set((what, (False, True)), (t, t), until)
    ),
})  # fmt: skip
phrases("feat", {"gets <boost> <duration> for each <counted>": lambda *given: _boosted(ACTOR, *given)})
