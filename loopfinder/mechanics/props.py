"""Defines props, the plain things that a combo may assume."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from enum import IntEnum, auto

from loopfinder.game import table
from loopfinder.game.table import LARGEST, PRINTABLE, SUBTYPES, plain
from loopfinder.oracle import ir
from loopfinder.oracle import vocabulary as words


class Use(IntEnum):
    """Searches add props in this order."""

    HOST = auto()  # for an Aura or Equipment to be on, or for a plan to cast
    BOOST = auto()  # counted, or tapped for mana
    FODDER = auto()  # targeted, paid with or cast


class Prop(table.Prop):
    """This is a prop, with what a search knows about it."""

    use: Use = Use.FODDER
    taps_by: ir.Activated | None = None  # for mana, if it is a real card
    dearest: int | None = None  # the most mana value that a card in its place may have, where that matters
    largest: int | None = None  # the same, for power and toughness

    @property
    def kind(self) -> object:
        return self.face.key, self.zone, self.seat, self.token, self.differ_in

    @property
    def makes_mana(self) -> bool:
        return bool(self.face.abilities) or not self.face.words.isdisjoint(words.BASIC_LAND_TYPES)

    @property
    def is_rock_or_dork(self) -> bool:
        """Say whether it is a card other than a land that taps for mana."""
        return bool(self.face.abilities) and not self.token and "land" not in self.face.words

    def cut_to(self, found: frozenset[str], size: int) -> Prop:
        return self._with_face(plain(found, size, self.face.cost, self.face.abilities))

    def costing(self, mana: int) -> Prop:
        return self._with_face(plain(self.face.words, self.face.power or 1, (str(mana),), self.face.abilities))

    def without_mana(self) -> Prop:
        return self._with_face(plain(self.face.words, self.face.power or 1, self.face.cost))

    def _with_face(self, face: ir.Face) -> Prop:
        return replace(self, face=face, label=self.called)


def enough(amount: ir.Node, text: Iterable[ir.Node]) -> int:
    """Give as many as a comparison asks of an amount. Where none does, the more the better."""
    for node in text:
        if isinstance(node, ir.Compare) and node.left is amount and isinstance(node.right, int):
            return {">": node.right + 1, ">=": node.right, "==": node.right}.get(node.op, 0)
    return LARGEST


def least(wanted: ir.Filter, *stats: str) -> int:
    """Give how much of these an object must have to pass a filter's tests, as far as a prop may."""
    needed = [0]
    for test in wanted.tests:
        match test:
            case ir.Compare(ir.Stat(name, ir.CANDIDATE), ">=" | "==" | ">" as op, int(number)) if name in stats:
                needed.append(number + (op == ">"))
    return min(max(needed), LARGEST)


def fitting(wanted: ir.Filter, default: str = "creature") -> frozenset[str] | None:
    """Give the words of a plain object that fits, or None if only a card with abilities would."""
    for choice in wanted.either:
        both = replace(choice, words=choice.words | wanted.words, without=choice.without | wanted.without)
        if found := fitting(both, default):
            return found
    if wanted.either or wanted.words - PRINTABLE - words.STATES - {"chosen"} or "commander" in wanted.words:
        return None
    if wanted.words & {"aura", "equipment", "planeswalker", "saga", "battle", "ability"}:
        return None
    found = wanted.words & PRINTABLE
    found |= {kind for kind, subtypes in SUBTYPES if found & subtypes}
    if "historic" in wanted.words:
        found |= {"artifact"}
    if "multicolored" in wanted.words:
        found |= words.COLORS
    if not found & words.CARD_TYPES:
        found |= set([kind for kind in (default, "artifact", "enchantment") if kind not in wanted.without][:1])
    return found
