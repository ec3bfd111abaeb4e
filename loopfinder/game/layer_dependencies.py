"""Says how much of the game a static ability could change, and from where, by its text alone."""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

from loopfinder.game.characteristics import PASSING, SIZES, modifiers_in
from loopfinder.oracle import ir
from loopfinder.oracle.drafts import both, swap

_NEARBY = (ir.SELF, ir.HOST, ir.PAIRED, ir.YOU, ir.OPPONENTS, ir.PLAYERS)  # its source alone says which these are
# Each step works its layers out afresh, as does any change to one of a pair.
_STEADY = (None, ir.During(ir.YOU), ir.Is(ir.SELF, ir.Filter(frozenset({"paired"}), zone=None)))


class Nature(NamedTuple):
    volatile: bool  # it depends on something as slight as tapping
    restless: bool  # it changes only its source, and only while some condition holds
    delicate: bool  # it depends on objects other than its source and the one that it changes
    meddles: bool  # it gives or takes static abilities
    retypes: bool
    resizes: bool


@ir.per_node
def nature_of(modify: ir.Modify) -> Nature:
    lenders = [change.of for change in modify.changes if isinstance(change, ir.Borrows)]
    filters = [node for part in (modify.what, *lenders) for node in part.nodes if isinstance(node, ir.Filter)]
    slight = any(node.tests or (node.words | node.without) & PASSING for node in filters)
    plain = all(isinstance(node, ir.Filter | ir.Group) or node in _NEARBY for node in modify.what.nodes)
    gives = any(modifiers_in(change.abilities) for change in modify.changes if isinstance(change, ir.Gains))
    unsteady = modify.condition not in _STEADY
    return Nature(
        slight or (unsteady and modify.what is not ir.SELF) or any(isinstance(lender, ir.Top) for lender in lenders),
        unsteady and modify.what is ir.SELF,
        bool(lenders) or not plain,
        gives or ir.Loses() in modify.changes,
        any(isinstance(change, ir.Becomes) for change in modify.changes),
        any(isinstance(change, SIZES) for change in modify.changes),
    )


@ir.per_node
def in_force(timed: ir.While) -> ir.Static:
    """Give the ability that applies until the duration is over."""
    static = swap(timed.static, ir.EACH, timed.what)
    return replace(static, condition=both(static.condition, timed.lasts), text=timed.text)


@ir.per_node
def places_of(ability: ir.Ability) -> frozenset[str | None]:
    """Give the zones from which it works by itself."""
    if not isinstance(ability, ir.Static | ir.Triggered):
        return frozenset()
    places: set[str | None] = {ability.zone}
    # "When this card is put into a graveyard from anywhere" looks from where the card lands.
    if isinstance(ability, ir.Triggered):
        for on in ability.on:
            if on.what is ir.SELF and on.origin != "battlefield":
                places |= {"graveyard", "exile", "stack"} if on.kind in ("discard", "mill", "cast") else {on.to}
    return frozenset(places)
