"""Says which of a loop's piles a card could turn into a win. It only decides what is worth playing out."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from loopfinder.mechanics.hints import could_eliminate
from loopfinder.oracle import ir

# A loop's results, with "casts", "life spent", any "tokens", a "library" that empties, and "safety" from losing.
Piles = frozenset[str]
Aim = Literal["harm", "condition"]  # the opponents are put out, or a card says that you win

_PAID_WITH: dict[type[ir.Effect], str] = {
    ir.PayMana: "mana",
    ir.LoseLife: "life",
    ir.Sacrifice: "tokens",
    ir.Tap: "tokens",
    ir.Discard: "cards_drawn",
    ir.Move: "self_mill",
}
_HELD_IN: dict[ir.Zone | None, str] = {"library": "library", "graveyard": "self_mill", "hand": "cards_drawn"}
_COUNTED = {"life": "life", "power": "power", "toughness": "counters", "gain life": "life", "cast": "casts"}


class Finisher(NamedTuple):
    """This is one way in which a card could end the game, given enough of all that it `needs`."""

    aim: Aim
    needs: Piles


def piles_of(results: Iterable[str], casts: bool, spends_life: bool) -> Piles:
    piles = {*results, *(["casts"] if casts else []), *(["life spent"] if spends_life else [])}
    if not piles.isdisjoint(("creature_tokens", "other_tokens")):
        piles.add("tokens")
    if not piles.isdisjoint(("cards_drawn", "self_mill")):
        piles.add("library")
    return frozenset(piles)


def aims_of(cards: Iterable[ir.Card], piles: Piles) -> set[Aim]:
    """Give the ways to win that these cards could have together."""
    cards = list(cards)
    if "mana" in piles and any(map(digs, cards)):
        piles |= {"library"}
    if any(map(_keeps_you_from_losing, cards)):
        piles |= {"safety"}
    return {finisher.aim for card in cards for finisher in finishers_of(card) if finisher.needs <= piles}


@ir.per_node
def finishers_of(card: ir.Card) -> list[Finisher]:
    found: list[Finisher] = []
    for face in card.faces:
        for ability in face.abilities:
            if any(isinstance(node, ir.Win) for node in ability.nodes):
                found += [Finisher("condition", frozenset({pile})) for pile in _counted(ability)]
            elif any(map(_harms_an_opponent, ability.nodes)):
                found += [Finisher("harm", needs) for needs in _ways_to_grow(ability, face)]
            elif any(isinstance(node, ir.Draw) and node.who is ir.PLAYERS for node in ability.nodes):
                found += [Finisher("harm", needs | {"safety"}) for needs in _ways_to_grow(ability, face)]
    if any(_buys_counters(face) for face in card.faces):
        found += [one._replace(needs=one.needs - {"counters"} | {"mana"}) for one in found if "counters" in one.needs]
    return found


@ir.per_node
def digs(card: ir.Card) -> bool:
    """Say whether enough mana lets it empty your library."""
    for ability in card.faces[0].abilities:
        takes = [node for node in ability.nodes if isinstance(node, ir.Draw | ir.Mill) and node.who is not ir.OPPONENTS]
        if takes and (_takes_only_mana(ability) or any(node.count is ir.X for node in takes)):
            return True
    return False


def prepares(card: ir.Card) -> bool:
    """Say whether it could give another card's finish what that needs."""
    return digs(card) or _keeps_you_from_losing(card)


@ir.per_node
def _keeps_you_from_losing(card: ir.Card) -> bool:
    return ir.Forbid(ir.On("lose game", who=ir.YOU)) in card.faces[0].nodes


def _harms_an_opponent(node: ir.Node) -> bool:
    if not could_eliminate(node) or (isinstance(node, ir.AddCounters) and node.kind != "poison"):
        return False
    victim = next(getattr(node, name) for name in ("to", "who", "on") if hasattr(node, name))
    if isinstance(node, ir.Draw) and victim is ir.PLAYERS:
        return False
    return any(one in (ir.OPPONENTS, ir.PLAYERS, ir.EACH) for one in victim.nodes)


def _ways_to_grow(ability: ir.Ability, face: ir.Face) -> Iterator[Piles]:
    """It does more with a larger amount, with more copies, or by being activated again and again."""
    own_arrival = isinstance(ability, ir.Triggered) and all(on.what is ir.SELF for on in ability.on)
    if not (own_arrival or isinstance(ability, ir.Activated | ir.Spell)):
        return
    if price := _price_of_each(ability):
        yield price
    if any(node is ir.X for node in ability.nodes):
        costs = ability.cost if isinstance(ability, ir.Activated) else [ir.PayMana(face.cost or ())]
        yield from (frozenset({pile}) for cost in costs if _takes_x(cost) and (pile := _paid_with(cost)))
    harms = filter(_harms_an_opponent, ability.nodes)
    yield from (frozenset({pile}) for harm in harms for pile in _counted(harm))
    if isinstance(ability, ir.Spell):
        copying = (node for node in face.nodes if isinstance(node, ir.Copy) and node.what is ir.SELF)
        yield from (frozenset({pile}) for node in copying for pile in _counted(node))


def _price_of_each(ability: ir.Ability) -> Piles | None:
    """Give what an ability is paid with, if nothing else limits how often it is activated."""
    if not isinstance(ability, ir.Activated) or ability.symbol or ability.limit or ability.loyalty is not None:
        return None
    if any(isinstance(node, ir.Sacrifice | ir.Discard | ir.Move) and node.what is ir.SELF for node in ability.nodes):
        return None
    piles = [_paid_with(cost) for cost in ability.cost]
    return frozenset(filter(None, piles)) if all(piles) else None


def _takes_only_mana(ability: ir.Ability) -> bool:
    return _price_of_each(ability) == frozenset({"mana"})


def _paid_with(cost: ir.Effect) -> str | None:
    if isinstance(cost, ir.RemoveCounters):
        return "energy" if cost.kind == "energy" else "counters"
    return _PAID_WITH.get(type(cost))


def _takes_x(cost: ir.Effect) -> bool:
    return "X" in cost.symbols if isinstance(cost, ir.PayMana) else any(node is ir.X for node in cost.nodes)


def _buys_counters(face: ir.Face) -> bool:
    for ability in face.abilities:
        added = [node for node in ability.nodes if isinstance(node, ir.AddCounters)]
        if added and (_takes_only_mana(ability) or any(node.count is ir.X for node in added)):
            return True
    return False


def _counted(text: ir.Node) -> Iterator[str]:
    """Give the piles that the numbers in some text depend on."""
    for node in text.nodes:
        match node:
            case ir.Compare(ir.Stat("life", ir.YOU), "==" | "<="):
                yield "life spent"
            case ir.Count(ir.Filter(zone="battlefield") as things) if things.controller is not ir.OPPONENTS:
                yield "lands" if "land" in things.words else "tokens"
            case ir.Count(ir.Filter(zone=zone, owner=ir.YOU)) if zone in _HELD_IN:
                yield _HELD_IN[zone]
            case ir.Stat(name) | ir.Tally(ir.On(kind=name)) if name in _COUNTED:
                yield _COUNTED[name]
            case ir.Counters():
                yield "counters"
