"""Reads mana symbols, and instructions that add mana."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations

from loopfinder.oracle import ir, vocabulary
from loopfinder.oracle.drafts import ACTOR, Pronoun, at_least, kind, narrow, require, unzoned
from loopfinder.oracle.parser import Parser, Reading, phrases, scanner

_MANA = re.compile(r"\{([0-9]{1,7}|[wubrgcxs]|[wubrg2c]/[wubrgp](?:/p)?)\}")
_ANY = "WUBRG"


def symbols_of(cost: str) -> tuple[str, ...]:
    return tuple(re.findall(r"\{([^}]*)\}", cost))


@scanner("symbols")
def _symbols(parser: Parser, start: int) -> Iterator[Reading]:
    end = start
    while _MANA.fullmatch(parser.tokens[end]):
        end += 1
    if end > start:
        yield end, tuple(token[1:-1].upper() for token in parser.tokens[start:end])


@scanner("energy")
def _energy(parser: Parser, start: int) -> Iterator[Reading]:
    end = start
    while parser.tokens[end] == "{e}":
        end += 1
    if end > start:
        yield end, end - start


def _plain(symbols: tuple[str, ...]) -> tuple[str, ...]:
    require(all(symbol in tuple("WUBRGC") for symbol in symbols))
    return symbols


def _add(mana: tuple[str, ...], count: ir.Amount = 1, one_color: bool = False) -> ir.AddMana:
    return ir.AddMana(mana, count, one_color, who=ACTOR)


def _choice(*options: tuple[str, ...]) -> ir.Effect:
    if all(len(option) == 1 for option in options):
        return _add(("".join(option[0] for option in options),))
    return ir.Modal(tuple(ir.Mode((_add(option),)) for option in options), late=True)


def _by_basic_type(lands: ir.Subject) -> ir.Effect | None:
    """ "Could produce" would include {C}, so ask only the lands whose basic types make colors."""
    basics = kind(either=tuple(kind(land) for land in sorted(vocabulary.BASIC_LAND_TYPES)))
    return ir.AddManaLike("could produce", narrow(lands, basics)) if isinstance(lands, ir.Filter) else None


phrases("made", {"<symbols>": _plain})
phrases("symbol", {"<made>": lambda mana: mana[0] if len(mana) == 1 else None})

phrases("palette", {
    "of any color": _add((_ANY,), one_color=True),
    "of any one color": _add((_ANY,), one_color=True),
    # A deck's spells are all within its commander's colors.
    "of any color in your commander's color identity": _add((_ANY,), one_color=True),
    "in any combination of colors": _add((_ANY,)),
    "in any combination of <symbol> and/or <symbol>": lambda *colors: _add(("".join(colors),)),
    "in any combination of <symbol> , <symbol> , and/or <symbol>": lambda *colors: _add(("".join(colors),)),
    "of (the chosen|that) color": _add(("chosen",)),
    "of any type <definite> produced": lambda _: ir.AddManaLike("produced", ir.THAT),
    "of any type that <referent> could produce": lambda of: ir.AddManaLike("could produce", of),
    "of any color among <plural>": lambda of: ir.AddManaLike("any color", of),
    "of any of <possessor> colors": lambda of: ir.AddManaLike("any color", of),
    "of any type the sacrificed land could produce": ir.AddManaLike("could produce", Pronoun("sacrificed")),
    "of any color that <referent> could produce": lambda of: _by_basic_type(of),
})  # fmt: skip


def _so_much(mana: ir.AddMana | ir.AddManaLike, count: ir.Amount) -> ir.Effect:
    if count == 1 and isinstance(mana, ir.AddMana):
        return replace(mana, one_color=False)
    return replace(mana, times=count)


phrases("mana", {
    "[an additional] <made>": _add,
    "<number> <made>": lambda count, mana: _add(mana, count),
    "<made> or <made>": _choice,
    "<made> , <made> , or <made>": _choice,
    "[an additional] <number> [additional] mana <palette>": lambda count, mana: _so_much(mana, count),
    "an amount of <made> equal to <amount>": _add,
    "an amount of mana <palette> equal to <amount>": _so_much,
    "<symbol> or one mana of the chosen color": lambda symbol: ir.Modal(
        (ir.Mode((_add((symbol,)),)), ir.Mode((_add(("chosen",)),))), late=True
    ),
    "an amount of mana of that color equal to your devotion to that color": ir.Modal(
        tuple(ir.Mode((_add((color,), ir.Devotion(color)),)) for color in _ANY), late=True
    ),
    "<made> , <made> , <made> , or <made>": _choice,
    "<made> , <made> , <made> , <made> , and <made>": lambda *runs: _add(tuple(mana for run in runs for mana in run)),
    "<number> <made> or <number> <made>": lambda n, one, m, other: ir.Modal(
        (ir.Mode((_add(one, n),)), ir.Mode((_add(other, m),))), late=True
    ),
    "two mana of different colors": _choice(*combinations(_ANY, 2)),
    "<number> mana of any one color they choose": lambda n: _add((_ANY,), n, one_color=True),
})  # fmt: skip

phrases("act", {"add* <mana>": lambda mana: (mana,)})
phrases("clause", {
    "for each color among <plural> , add one mana of that color": lambda of: (ir.AddManaLike("each color", of),),
})  # fmt: skip


def _either(one: ir.Spend, other: ir.Spend) -> ir.Spend | None:
    if one.abilities and other.abilities:
        return None
    if one.spells and other.spells:
        return ir.Spend(kind(either=(one.spells, other.spells)), one.abilities or other.abilities)
    return ir.Spend(one.spells or other.spells, one.abilities or other.abilities)


def _any_of(spells: tuple[ir.Filter, ...]) -> ir.Spend | None:
    return ir.Spend(kind(either=tuple(map(unzoned, spells)))) if all("spell" in one.words for one in spells) else None


def cast_from(spell: ir.Filter, zones: tuple[ir.Zone, ...]) -> ir.Filter:
    tests = tuple(at_least(ir.Marks(f"cast from {zone}", ir.CANDIDATE)) for zone in zones)
    return narrow(spell, kind(tests=(ir.AnyOf(tests),)))


NOT_HAND: tuple[ir.Zone, ...] = ("graveyard", "exile", "library", "command")
phrases(
    "casting zones", {"your graveyard": ("graveyard",), "exile": ("exile",), "anywhere other than your hand": NOT_HAND}
)

phrases("use", {
    "cast [a|an] <noun>": lambda spell: ir.Spend(spells=unzoned(spell)) if "spell" in spell.words else None,
    "cast (a|an) <noun> or (a|an) <noun>": lambda *spells: _any_of(spells),
    "cast <plural> or <plural>": lambda *spells: _any_of(spells),
    "cast your commander": ir.Spend(spells=ir.Filter(frozenset({"commander"}), zone=None)),
    "activate (abilities|an ability)": ir.Spend(abilities=ir.Filter(zone=None)),
    "activate (abilities|an ability) of [a|an] <noun>": lambda source: ir.Spend(abilities=source),
    "cast [a|an] <noun> from <casting zones>": lambda spell, zones: (
        ir.Spend(spells=cast_from(unzoned(spell), zones)) if "spell" in spell.words else None
    ),
})  # fmt: skip
phrases("uses", {"<use>": lambda use: use, "<use> (or|and) [to] <use>": _either})
