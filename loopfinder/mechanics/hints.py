"""These predicates tell a search what kind of effect it is choosing for. The answers come from the registry."""

from __future__ import annotations

from loopfinder.game.actions import is_mana_ability
from loopfinder.mechanics.registry import Hint, row_of
from loopfinder.oracle import ir


def hints_of(node: ir.Node | None) -> Hint:
    """Give an effect's hints. Anything else that a question can be about has none."""
    if not isinstance(node, ir.Effect):
        return Hint.NONE
    hints = row_of(node).hints
    return hints if isinstance(hints, Hint) else hints(node)


def harms(node: ir.Node | None) -> bool:
    """Say whether it is better aimed at an opponent than at you."""
    return Hint.HARMS in hints_of(node)


def could_eliminate(node: ir.Node | None) -> bool:
    """Say whether enough of it could put a player out of the game."""
    return Hint.ELIMINATES in hints_of(node)


def is_payment(node: ir.Node | None) -> bool:
    """Say whether, after "you may", it is the price of what follows."""
    return Hint.PAYMENT in hints_of(node)


def uses_up(node: ir.Node | None) -> bool:
    """Say whether the objects that are chosen for it are spent."""
    return Hint.USES_UP in hints_of(node)


def keeps_its_target(node: ir.Node | None) -> bool:
    """Say whether twin triggers with it seldom want different targets."""
    return Hint.SAME_TARGET in hints_of(node)


def is_harmless(node: ir.Node | None) -> bool:
    """Say whether it only adds something, so that nothing is lost by having that sooner."""
    return Hint.HARMLESS in hints_of(node)


def is_trivial(node: ir.Node | None) -> bool:
    """Say whether it does nothing that a loop is likely to need."""
    return Hint.TRIVIAL in hints_of(node)


def costs_nothing(option: ir.May) -> bool:
    """Say whether there is seldom a reason to decline it."""
    return not hints_of(option.first) & (Hint.PAYMENT | Hint.USES_UP | Hint.DISPLACES)


def taps_for_mana(ability: ir.Ability) -> bool:
    """Say whether it is a mana ability whose whole cost is {T}."""
    return isinstance(ability, ir.Activated) and ability.symbol == "T" and not ability.cost and is_mana_ability(ability)
