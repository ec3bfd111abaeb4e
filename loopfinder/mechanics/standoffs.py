"""Says which cards could keep a state trigger from ever ending its state (CR 603.8), which the graph cannot see."""

from __future__ import annotations

from loopfinder.oracle import ir

_ENDS: dict[type, str] = {ir.Lose: "lose game", ir.Sacrifice: "sacrifice"}


def insists_on(card: ir.Card) -> set[str]:
    """Give the events with which its state triggers would end."""
    triggers = (node for node in card.nodes if isinstance(node, ir.Triggered))
    effects = (effect for one in triggers if [on.kind for on in one.on] == ["state"] for effect in one.effects)
    return {_ENDS[type(effect)] for effect in effects if type(effect) in _ENDS}


def forbids(card: ir.Card) -> set[str]:
    """Give those of such events that it could keep from happening to you, or to your other cards."""
    bans = (node.on for node in card.nodes if isinstance(node, ir.Forbid))
    return {str(on.kind) for on in bans if on.who is not ir.OPPONENTS and on.what is not ir.SELF} & {*_ENDS.values()}
