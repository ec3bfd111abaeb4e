"""This module says what a deck's cards could be as props, and which cards are no more than that."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from loopfinder.game.layers import cost_value
from loopfinder.mechanics.hints import taps_for_mana
from loopfinder.oracle import ir
from loopfinder.oracle.vocabulary import CARD_TYPES, CREATURE_TYPES

PLAIN_TYPES = ("artifact", "artifact creature", "creature", "enchantment", "instant", "sorcery")
_TWO_FACED = ("modal_dfc", "adventure", "split", "transform")
_NOT_ON_PROPS = frozenset({"haste", "lifelink"})


class StandIn(NamedTuple):
    """It sums up a deck's cards of one type, without their text."""

    name: str
    words: frozenset[str]  # all that any of them has
    cost: tuple[str, ...] | None  # the lowest
    size: int  # the most power or toughness that one could have for that cost
    sources: tuple[frozenset[str], ...]  # the words of each that taps for mana


def faces_of(card: ir.Card) -> Sequence[ir.Face]:
    return card.faces if card.layout in _TWO_FACED else card.faces[:1]


@ir.per_node
def words_of(face: ir.Face) -> frozenset[str]:
    found = face.words | {ability.name for ability in face.abilities if isinstance(ability, ir.Keyword)}
    return found | CREATURE_TYPES if "changeling" in found else found


def stand_ins(cards: Sequence[ir.Card]) -> tuple[StandIn, ...]:
    faces = [face for card in cards for face in faces_of(card) if face.cost is not None]
    in_bulk = [wanted for card in cards for wanted in _renewed_in_bulk(card)]
    found = []
    for name in PLAIN_TYPES:
        if alike := [face for face in faces if face.words & CARD_TYPES == set(name.split())]:
            words = frozenset().union(*map(words_of, alike)) - _NOT_ON_PROPS
            cheapest = min(alike, key=_price)
            size = max(max(one.power or 0, one.toughness or 0) - _price(one) for one in alike) + _price(cheapest)
            sources = [words_of(face) for face in alike if any(map(taps_for_mana, face.abilities))]
            if sources and not any(kinds <= words for kinds in in_bulk):  # so their number makes no difference
                sources = [words]
            found.append(StandIn(name, words, cheapest.cost, max(1, size), tuple(sources)))
    return tuple(found)


def is_no_more_than_a_prop(card: ir.Card) -> bool:
    return all(map(is_plain, faces_of(card)))


@ir.per_node
def is_plain(face: ir.Face) -> bool:
    """Say whether a prop of its type does all that the graph would know of it."""
    has_a_prop = " ".join(sorted(face.words & CARD_TYPES)) in (*PLAIN_TYPES, "land")
    return has_a_prop and _NOT_ON_PROPS.isdisjoint(words_of(face)) and all(map(_adds_nothing, face.abilities))


def is_plain_mana(ability: ir.Ability) -> bool:
    """Say whether it taps for one mana, as a prop does."""
    return isinstance(ability, ir.Activated) and ability.symbol == "T" and _adds_one(*ability.cost, *ability.effects)


def _adds_nothing(ability: ir.Ability) -> bool:
    match ability:
        case ir.Enters(what=ir.SELF, counters=(), effects=()) | ir.Keyword() | ir.Unread():
            return True
        case ir.Activated(symbol="T"):  # to have to pay mana as well only makes it worse than a prop
            return _adds_one(*(part for part in ability.cost if not isinstance(part, ir.PayMana)), *ability.effects)
    return False


def _adds_one(*parts: ir.Effect) -> bool:
    match [part for part in parts if not isinstance(part, ir.LoseLife | ir.Damage)]:
        case [ir.AddMana(mana=(_,), times=1) | ir.AddManaLike(how="any color" | "could produce", times=1)]:
            return True
    return False


def _renewed_in_bulk(card: ir.Card) -> Iterator[frozenset[str]]:
    """Give the card types of each group of objects that its text untaps, exiles or puts onto the battlefield."""
    for node in card.nodes:
        if isinstance(node, ir.Untap) or (isinstance(node, ir.Move) and node.to in ("exile", "battlefield")):
            what = node.what
            if isinstance(what, ir.Target | ir.Choose) and what.count != 1:
                what = what.of
            if isinstance(what, ir.Filter) and what.zone in ("battlefield", "graveyard"):
                yield what.words & CARD_TYPES
            elif isinstance(node, ir.Untap) and (what is ir.IT or isinstance(what, ir.Group)):
                yield frozenset()


def _price(face: ir.Face) -> int:
    """X is seldom any use as zero."""
    return cost_value(face.cost or ()) + (face.cost or ()).count("X")
