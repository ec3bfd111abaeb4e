"""These rows are for amounts that more props, or larger ones, would raise."""

from __future__ import annotations

from collections.abc import Iterator

from loopfinder.game.table import LARGEST, plain
from loopfinder.mechanics.prop_kinds import OF_EVERY_COLOR, PropKinds
from loopfinder.mechanics.props import Prop, Use
from loopfinder.mechanics.registry import suggests_props
from loopfinder.oracle import ir
from loopfinder.oracle.vocabulary import COLOR_OF


@suggests_props(ir.Count, ir.ForEach)
def props_to_count(kinds: PropKinds, node: ir.Count | ir.ForEach) -> Iterator[Prop]:
    if isinstance(node.of, ir.Filter):
        yield from kinds.things(node.of, kinds.enough(node), Use.BOOST)


@suggests_props(ir.Devotion)
def props_for_devotion(kinds: PropKinds, node: ir.Devotion) -> Iterator[Prop]:
    if kinds.enough(node):
        color = node.colors[0]
        yield Prop(plain(frozenset({"enchantment", COLOR_OF[color]}), 1, (color,)), LARGEST, use=Use.BOOST)


@suggests_props(ir.Stat)
def props_to_measure(kinds: PropKinds, node: ir.Stat) -> Iterator[Prop]:
    if node.name in ("power", "toughness") and (isinstance(node.of, ir.Filter) or node.of is ir.HOST):
        yield Prop(plain(frozenset({"creature"}), LARGEST), use=Use.BOOST)


@suggests_props(ir.Distinct)
def props_of_each_color(kinds: PropKinds, node: ir.Distinct) -> Iterator[Prop]:
    if node.what == "colors":
        yield OF_EVERY_COLOR
