"""Says what a deck's cards could be as props, and which cards are no more than that."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from loopfinder.game.layers import cost_value
from loopfinder.game.table import LARGEST
from loopfinder.mechanics.hints import taps_for_mana
from loopfinder.oracle import ir
from loopfinder.oracle.vocabulary import CARD_TYPES, COLORS, CREATURE_TYPES

PLAIN_TYPES = ("artifact", "artifact creature", "creature", "enchantment", "instant", "sorcery")
_TWO_FACED = ("modal_dfc", "adventure", "split", "transform")
_NOT_ON_PROPS = frozenset({"haste", "lifelink"})


class StandIn(NamedTuple):
    """It sums up a deck's cards of one type, without their text."""

    name: str
    words: frozenset[str]  # all that any of them has
    cost: tuple[str, ...] | None  # the lowest
    size: int  # the most power or toughness that one could have for that cost
    sources: int  # those that tap for mana, up to as many as any one effect could untap
    sources_among: dict[int, int]  # the same, by the key of the filter of each such effect
    plain: int = 1  # how many there may be, where none taps for mana


def any_stand_in(kind: str, sources: int = 0, words: frozenset[str] = frozenset()) -> StandIn:
    """Give the most that a combo may assume of a prop of this type."""
    found = COLORS | words | (CREATURE_TYPES if "creature" in kind else frozenset())
    return StandIn(kind, found, None if kind == "land" else ("0",), LARGEST, sources, {})


def faces_of(card: ir.Card) -> Sequence[ir.Face]:
    return card.faces if card.layout in _TWO_FACED else card.faces[:1]


@ir.per_node
def words_of(face: ir.Face) -> frozenset[str]:
    found = face.words | {ability.name for ability in face.abilities if isinstance(ability, ir.Keyword)}
    return found | CREATURE_TYPES if "changeling" in found else found


def stand_ins(cards: Sequence[ir.Card]) -> tuple[StandIn, ...]:
    faces = [face for card in cards for face in faces_of(card) if face.cost is not None]
    untaps = [untap for face in (face for card in cards for face in faces_of(card)) for untap in _untaps(face)]
    found = []
    for name in PLAIN_TYPES:
        if alike := [face for face in faces if _plain_type(face) == name]:
            words = frozenset().union(*map(words_of, alike)) - _NOT_ON_PROPS
            cheapest = min(alike, key=_price)
            size = max(max(one.power or 0, one.toughness or 0) - _price(one) for one in alike) + _price(cheapest)
            sources = [words_of(face) for face in alike if any(map(taps_for_mana, face.abilities))]
            among: dict[int, int] = {}
            for wanted, most in untaps:
                fitting = min(most, sum(_has_the_types(wanted, one) for one in sources))
                among[wanted.key] = max(fitting, among.get(wanted.key, 0))
            useful = max([min(1, len(sources)), *among.values()])
            found.append(StandIn(name, words, cheapest.cost, max(1, size), useful, among))
    return tuple(found)


def _plain_type(face: ir.Face) -> str:
    """An enchantment creature has no prop of its own, so it counts among the creatures."""
    types = face.words & CARD_TYPES
    return " ".join(sorted(types - {"enchantment"} if "creature" in types else types))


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


@ir.per_node
def _untaps(face: ir.Face) -> list[tuple[ir.Filter, int]]:
    """Give the permanents that its text untaps, or exiles so that they may come back untapped, and how many."""
    found = []
    moves = [node for node in face.nodes if isinstance(node, ir.Move)]
    returns = any(move.to == "battlefield" or move.until_leaves for move in moves)
    for ability in face.abilities:
        for node in ability.nodes:
            if isinstance(node, ir.Untap) or (returns and isinstance(node, ir.Move) and node.to == "exile"):
                count = node.what.count if isinstance(node.what, ir.Target | ir.Choose) else None
                most = count if isinstance(count, int) else LARGEST
                them = ability if node.what is ir.IT and isinstance(node, ir.Untap) else node.what
                found += [(one, most) for one in _outer_filters(them) if one.zone == "battlefield"]
    return found


def _outer_filters(node: ir.Node) -> Iterator[ir.Filter]:
    if isinstance(node, ir.Filter):
        yield node
    else:
        yield from (one for child in node.children() for one in _outer_filters(child))


def _has_the_types(wanted: ir.Filter, words: frozenset[str]) -> bool:
    if not wanted.words & (CARD_TYPES | CREATURE_TYPES | {"token"}) <= words or wanted.without & words:
        return False
    return not wanted.either or any(_has_the_types(one, words) for one in wanted.either)


def _price(face: ir.Face) -> int:
    """X is seldom any use as zero."""
    return cost_value(face.cost or ()) + (face.cost or ()).count("X")
