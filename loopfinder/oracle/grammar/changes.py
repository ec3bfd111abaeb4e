"""Reads instructions that change objects in a way that you choose, or for an unusual length of time."""

from collections.abc import Iterable

from loopfinder.oracle import ir, vocabulary
from loopfinder.oracle.drafts import ACTOR, Arriving, Pronoun, holds, kind, parts, require, swap
from loopfinder.oracle.grammar.costs import either
from loopfinder.oracle.grammar.traits import Traits, apply, becomes, gains, lasting
from loopfinder.oracle.parser import phrases

_COLORS = tuple(vocabulary.COLOR_OF.values())
_COLOR_QUALITIES = tuple(kind(color) for color in _COLORS)


def _one_of(what: ir.Subject, options: Iterable[Traits], until: ir.Duration | None) -> ir.Effects:
    require(not holds(what, ir.Choose))
    return either(*(lasting(apply(what, traits), until or "forever") for traits in options))


def _protection(against: ir.Filter) -> Traits:
    name = "protection"
    text = f"Protection from {' '.join(sorted(against.words))}"
    return gains(ir.Keyword(name, of_keyword=name), ir.Protection(against, text=text, of_keyword=name))


def _some_colors(what: ir.Subject, until: ir.Duration | None) -> ir.Effects:
    require(isinstance(what, ir.Ref | ir.Target))
    loss = lasting(apply(what, (ir.Becomes(lose=vocabulary.COLORS),)), until or "forever")
    each = (lasting(apply(what, (ir.Becomes(frozenset({color})),)), until or "forever") for color in _COLORS)
    return *loss, ir.Modal(tuple(map(ir.Mode, each)), most=len(_COLORS), late=True)


def _perpetually(what: ir.Subject, traits: Traits) -> ir.Effects:
    require(all(isinstance(trait, ir.Change) for trait in traits))
    return lasting(apply(what, traits), "perpetually")


def _arriving(what: ir.Subject, entry: ir.Enters) -> ir.Effects:
    counters = tuple(one.count for one in entry.counters)
    require(isinstance(what, Pronoun) and not holds(counters, Pronoun, ir.Stat, ir.Counters, ir.Marks))
    require(all(isinstance(one, ir.Count | ir.Filter | ir.Ref) or one is ir.COMMANDER_CASTS for one in parts(counters)))
    return (Arriving(what, ir.Gains((swap(entry, ACTOR, ir.SELF),))),)


def _flag(name: str, until: ir.Duration) -> ir.Effects:
    return lasting(apply(ACTOR, gains(ir.Keyword(name))), until)


phrases("qualities", {
    "the color of your choice": _COLOR_QUALITIES,
    "<quality> or from the color of your choice": lambda quality: (quality, *_COLOR_QUALITIES),
})  # fmt: skip

phrases("clause", {
    "<objects> gain* protection from <qualities> <duration>": lambda what, qualities, until: _one_of(
        what, map(_protection, qualities), until
    ),
    "you gain protection from <qualities> <duration>": lambda qualities, until: either(
        *((ir.Lasting(ir.Protection(quality, ir.YOU), until),) for quality in qualities)
    ),
    "<objects> become* the color of your choice [<duration>]": lambda what, until: _one_of(
        what, (becomes((color,)) for color in _COLORS), until
    ),
    "<object> becomes the color or colors of your choice [<duration>]": _some_colors,
    "<objects> become* the basic land type of your choice <duration>": lambda what, until: _one_of(
        what, (becomes((land,)) for land in sorted(vocabulary.BASIC_LAND_TYPES)), until
    ),
    "<object> <traits> and gains your choice of <choices> <duration>": lambda what, traits, choices, until: _one_of(
        what, (traits + gains(*one) for one in choices), until
    ),
    "<duration> , <object> <traits> and gains your choice of <choices>": lambda until, what, traits, choices: _one_of(
        what, (traits + gains(*one) for one in choices), until
    ),
    "<objects> perpetually <traits>": _perpetually,
    "<definite> enters <entry>": _arriving,
    "<possessor> base power and toughness become <size> <duration>": lambda what, size, until: lasting(
        (ir.Modify(what, (ir.BaseSize(*size),)),), until
    ),
})  # fmt: skip

# Opponents never block, and you never do on your own turn.
phrases("duty", {
    "block* [<definite>] <duration> if able": lambda _, until: _flag("must block", until),
    "can block an additional creature <duration>": lambda until: _flag("blocks otherwise", until),
    "must be blocked <duration> if able": lambda until: _flag("must be blocked", until),
    "attack* [or block*] <duration> if able": lambda until: _flag("must attack", until),
})  # fmt: skip
phrases("clause", {"<objects> <duty>": lambda what, duty: swap(duty, ACTOR, what)})
phrases("feat", {
    "<duty>": lambda duty: duty,
    "can attack <duration> as though (it|they) didn't have defender": lambda until: (
        ir.Lasting(ir.Rule("attack despite defender", ACTOR), until),
    ),
})  # fmt: skip
