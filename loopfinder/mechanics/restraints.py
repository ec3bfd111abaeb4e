"""Says which cards could hold a player back, as in a lock. It only spares a search: a replay decides."""

from __future__ import annotations

from loopfinder.oracle import ir
from loopfinder.oracle.vocabulary import PERMANENT_TYPES

_GIVING_BACK = (ir.Copy, ir.Cast, ir.TurnFace, ir.EntersAsCopy)


@ir.per_node
def restrains(card: ir.Card) -> bool:
    """Say whether it hinders what opponents cast, activate or untap, for as long as it is out."""
    return any(map(_restrains, card.faces[0].abilities))


def _restrains(ability: ir.Ability) -> bool:
    match ability:
        case ir.Forbid(on):
            return on.kind in ("cast", "activate", "untap") and _is_sweeping(on)
        case ir.Rule("sorcery timing"):
            return True
        case ir.Triggered(causes) if any(on.kind == "cast" and _is_sweeping(on) for on in causes):
            stops = (node for node in ability.nodes if isinstance(node, ir.CounterSpell | ir.Move))
            return any(node.what is ir.THAT for node in stops)
    return False


def _is_sweeping(on: ir.On) -> bool:
    of_some = on.kind == "untap" and on.what is not None
    return on.who is not ir.YOU and (on.what is None or isinstance(on.what, ir.Filter)) and not of_some


@ir.per_node
def must_be_renewed(card: ir.Card) -> bool:
    """Say whether it takes over a turn, or keeps players from untapping, which never comes free."""
    return any(
        (isinstance(node, ir.Rule) and node.name == "control their turn")
        or (isinstance(node, ir.Forbid) and node.on.kind == "untap" and _is_sweeping(node.on))
        for node in card.nodes
    )


@ir.per_node
def widens(card: ir.Card) -> bool:
    """Say whether it makes a restraint fit more cards, or keeps one from wearing out."""
    changes = (one for one in card.faces[0].abilities if isinstance(one, ir.Modify) and isinstance(one.what, ir.Filter))
    theirs = (one for one in changes if getattr(one.what, "controller", None) is not ir.YOU)
    retypes = any(isinstance(change, ir.Becomes) for one in theirs for change in one.changes)
    return retypes or any(isinstance(one, ir.Forbid) and one.on.kind == "counters" for one in card.faces[0].abilities)


@ir.per_node
def could_renew(card: ir.Card) -> bool:
    """Say whether it could bring a card back, repeat what one does, or untap lands for an upkeep."""
    return any(map(_gives_back, card.nodes))


def _gives_back(node: ir.Node) -> bool:
    match node:
        case ir.Move(what, to):
            return what is not ir.SELF and to in ("battlefield", "hand", "library") and not _is_from_a_library(what)
        case ir.MayPlay(what, origins):
            return what is not ir.SELF and bool(origins)
        case ir.Create(token):
            return not isinstance(token, ir.Face)
    return isinstance(node, (ir.Untap, *_GIVING_BACK))


def _is_from_a_library(what: ir.Subject) -> bool:
    return what is ir.IT or any(isinstance(one, ir.Top) or getattr(one, "zone", "") == "library" for one in what.nodes)


@ir.per_node
def hindering(card: ir.Card) -> list[ir.Static]:
    """Give the static abilities with which a permanent could get in the way of its controller's other cards."""
    face = card.faces[0]
    stays = face.words & PERMANENT_TYPES and "aura" not in face.words
    return [one for one in face.abilities if stays and isinstance(one, ir.Static) and _hinders(one)]


def _hinders(ability: ir.Static) -> bool:
    match ability:
        case ir.Forbid(on) | ir.Divert(on) | ir.Instead(on) | ir.Shield(on):
            return on.what is not ir.SELF
        case ir.Scale(_, times, plus):
            return not times or (isinstance(plus, int) and plus < 0)
        case ir.Discount(_, amount):
            return isinstance(amount, int) and amount < 0
        case ir.Retrigger():
            return ability.never
        case ir.Enters(ir.Filter()):
            return bool(ability.tapped or ability.counters)
        case ir.Modify(ir.Filter(), changes):
            return any(map(_takes_away, changes))
    return False


def _takes_away(change: ir.Change) -> bool:
    if isinstance(change, ir.Pump):
        return isinstance(change.toughness, int) and change.toughness < 0
    return isinstance(change, ir.Loses | ir.BaseSize) or ir.Keyword("shroud") in change.nodes
