"""Gives the name by which players know some cards that can each fill one place in a combo."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from loopfinder.oracle import ir


def role_of(cards: Sequence[ir.Card]) -> str:
    """Give the most telling name that fits them all, or nothing."""
    first, *others = ([name for node in card.nodes for name in _names_for(node)] for card in cards)
    return next((name for name in first if all(name in names for names in others)), "")


def _names_for(node: ir.Node) -> Iterator[str]:
    match node:
        case ir.Activated(cost=cost) if any(_sacrifices_another(part) for part in cost):
            yield from ["free sacrifice outlet"] if len(cost) == 1 and not node.symbol else []
            yield "sacrifice outlet"
        case ir.Activated(cost=() | (ir.PayMana(("0",)),), keyword="equip"):
            yield "Equipment with a free equip"
        case ir.Untap(what) if what is not ir.SELF:
            yield "untapper"
        case ir.Discount(on) if on.what is not ir.SELF:
            yield "cost reducer"
        case ir.Scale(on) if on.kind in ("mana", "create", "counters"):
            yield {"mana": "mana", "create": "token", "counters": "counter"}[on.kind] + " multiplier"
        case ir.Retrigger(never=False):
            yield "trigger doubler"
        case ir.EntersAsCopy():
            yield "clone"
        case ir.Copy():
            yield "copier"
        case ir.ExtraTurn():
            yield "extra turn"
        case ir.ExtraCombat():
            yield "extra combat"


def _sacrifices_another(cost: ir.Effect) -> bool:
    return isinstance(cost, ir.Sacrifice) and isinstance(cost.what, ir.Choose)
