"""These rows are for amounts that more props, or larger ones, would raise."""

from __future__ import annotations

from collections.abc import Iterator

from loopfinder.game.table import LARGEST, Difference, basic_land, plain
from loopfinder.mechanics.prop_kinds import PropKinds, of_every_color
from loopfinder.mechanics.props import Prop, Use, fitting
from loopfinder.mechanics.registry import suggests_props
from loopfinder.oracle import ir
from loopfinder.oracle.vocabulary import COLOR_OF

_CARD_TYPES = ("instant", "artifact", "sorcery", "enchantment", "creature", "land")  # first those that least returns
_DIFFERENCES: dict[str, Difference] = {"names": "name", "powers": "power"}


@suggests_props(ir.Count, ir.ForEach)
def props_to_count(kinds: PropKinds, node: ir.Count | ir.ForEach) -> Iterator[Prop]:
    if isinstance(node.of, ir.Filter):
        yield from kinds.things(node.of, kinds.enough(node), Use.BOOST)


@suggests_props(ir.Namesakes)
def props_to_rename(kinds: PropKinds, node: ir.Namesakes) -> Iterator[Prop]:
    """No two share a name until a card makes copies of them."""
    if isinstance(node.among, ir.Filter) and (found := fitting(node.among)):
        yield Prop(plain(found), kinds.enough(node), differ_in="name", use=Use.BOOST)


@suggests_props(ir.Devotion)
def props_for_devotion(kinds: PropKinds, node: ir.Devotion) -> Iterator[Prop]:
    if kinds.enough(node):
        color = node.colors[0]
        yield Prop(plain(frozenset({"enchantment", COLOR_OF[color]}), 1, (color,)), LARGEST, use=Use.BOOST)


@suggests_props(ir.Stat)
def props_to_measure(kinds: PropKinds, node: ir.Stat) -> Iterator[Prop]:
    if node.name in ("power", "toughness") and (isinstance(node.of, ir.Filter) or node.of is ir.HOST):
        yield Prop(plain(frozenset({"creature"}), LARGEST), use=Use.BOOST)
    match node:
        case ir.Stat("mana value", ir.Filter(zone="battlefield") as among) if found := fitting(among):
            yield Prop(plain(found, cost=(str(LARGEST),)), 2 if node.fold == "sum" else 1, use=Use.BOOST)


@suggests_props(ir.Distinct)
def props_that_differ(kinds: PropKinds, node: ir.Distinct) -> Iterator[Prop]:
    among, count = node.among, kinds.enough(node)
    if node.what == "colors":
        yield from of_every_color(among, apart=True)
    elif not isinstance(among, ir.Filter) or not count or among.among:
        return
    elif node.what == "basic land types":
        yield from (Prop(basic_land(letter), use=Use.BOOST) for letter in COLOR_OF)
    elif node.what == "card types" and among.zone == "graveyard":
        yield from (Prop(plain(frozenset({kind})), 1, "graveyard", use=Use.BOOST) for kind in _CARD_TYPES[:count])
    elif node.what in _DIFFERENCES and among.zone == "battlefield" and (found := fitting(among)):
        yield Prop(plain(found), count, differ_in=_DIFFERENCES[node.what], use=Use.BOOST)
