"""Folds cards that are alike in a net into one role, so that chaining meets each role only once or twice."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator
from itertools import product

from loopfinder.mechanics.bodies import Body, Cards, each_card, union
from loopfinder.mechanics.transition import Transition


class Roles:
    """Two cards have one role if their text needs, gives and pays just the same, of the same other cards."""

    def __init__(self, transitions: Iterable[Transition], barred: dict[Transition, Cards]) -> None:
        self.members: dict[Cards, list[Cards]] = {}  # of each card that stands for others, itself first
        self.folded: Cards = 0  # the cards that are stood for
        own = _transitions_by_card(transitions, barred)
        for alike in _alike(own):
            kept = 2 if any(map(_adds_to_its_like, own[alike[0]])) else 1
            self.members |= {card: [card, *alike[kept:]] for card in alike[:kept]}
            self.folded |= union(alike[kept:])

    def casts(self, cards: Cards) -> Iterator[Cards]:
        """Give the other sets of cards that have the same roles."""
        for cast in map(union, product(*(self.members.get(card, [card]) for card in each_card(cards)))):
            if cast != cards and cast.bit_count() == cards.bit_count():
                yield cast


def _transitions_by_card(
    transitions: Iterable[Transition], barred: dict[Transition, Cards]
) -> dict[Cards, list[Transition]]:
    """Leave out what is done to a mere body, since a prop does as well there."""
    own: dict[Cards, list[Transition]] = {}
    for transition in transitions:
        if not barred[transition]:
            for card in each_card(transition.cards):
                own.setdefault(card, []).append(transition)
    return own


def _alike(own: dict[Cards, list[Transition]]) -> Iterator[list[Cards]]:
    """Most cards differ at a glance, so only the rest are compared in full."""
    at_a_glance: dict[Hashable, list[Cards]] = {}
    for card, transitions in sorted(own.items()):
        glance = tuple((one.pays, one.makes, len(one.needs), len(one.gives)) for one in transitions)
        at_a_glance.setdefault(glance, []).append(card)
    for cards in at_a_glance.values():
        in_full: dict[Hashable, list[Cards]] = {}
        if len(cards) > 1:
            for card in cards:
                in_full.setdefault(_role(card, own[card]), []).append(card)
        yield from (alike for alike in in_full.values() if len(alike) > 1)


def _role(card: Cards, transitions: list[Transition]) -> Hashable:
    """Write a card's transitions with nothing in them that names it."""
    numbers: dict[Hashable, int] = {}

    def unnamed(part: Hashable) -> Hashable:
        match part:
            case Body() | Transition() if part.cards & card:
                return "own", numbers.setdefault(part, len(numbers))
            case ("port", _):
                return "own", numbers.setdefault(part, len(numbers))
            case tuple():
                return tuple(map(unnamed, part))
        return part

    return tuple(
        (
            unnamed((*one.needs.items(), one.sees, one.serves, *one.gives.items())),
            (one.cards & ~card, one.texts & ~card, one.texts & card != 0, one.stay & ~card, one.leave & ~card),
            (one.pays, one.makes, one.chosen, one.slow),
        )
        for one in transitions
    )


def _adds_to_its_like(transition: Transition) -> bool:
    """A second trigger or a second card to tap does more than one. A second free outlet does not."""
    uses_itself = any(isinstance(need, tuple) and _is_of(need[1], transition.texts) for need in transition.needs)
    return uses_itself or (transition.sees is not None and not transition.chosen and transition.serves is None)


def _is_of(part: object, cards: Cards) -> bool:
    return isinstance(part, Body) and bool(part.cards & cards)
