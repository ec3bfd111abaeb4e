"""Finds the pairs of cards that could sustain one another, in a list too long to wire each card to every other.

Each card is wired once, with only itself, its tokens and props, so this takes time in step with the cards. What a
card does to a prop it could do to any card of that type, and that is what joins two cards.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from functools import cache, reduce
from operator import and_
from typing import Literal

from loopfinder.graph.net import MANA
from loopfinder.mechanics.abilities import transitions_of
from loopfinder.mechanics.bodies import Body, Cards, Option, each_card, union
from loopfinder.mechanics.descriptions import retypes
from loopfinder.mechanics.stand_ins import StandIn
from loopfinder.mechanics.transition import Resource, Transition
from loopfinder.mechanics.wiring import Room, Scope
from loopfinder.oracle import ir
from loopfinder.oracle.vocabulary import ARTIFACT_TYPES, CARD_TYPES

EVERYONE = -1
Pairs = dict[Cards, Cards]  # for each card, those that it may be wired to
_Offer = tuple[Resource, Literal["any", "its own"]]  # with whether it is about the card that offers it
_BOOSTS = (ir.Discount, ir.Retrigger, ir.Scale)


def partners_among(cards: Sequence[ir.Card], commanders: Container[str], props: Sequence[StandIn]) -> Pairs:
    """Each of a pair must renew something that the other does, unless it only makes the other's text do more."""
    alone = transitions_of(cards, commanders, props=props, room=Room(1, admits=wired_to(cards, {})))
    bits = {1 << bit: card for bit, card in enumerate(cards)}
    wild = union(bit for bit, card in bits.items() if any(map(_is_lost_on_props, card.nodes)))
    boosters = union(bit for bit, card in bits.items() if any(isinstance(node, _BOOSTS) for node in card.nodes))
    join = _Join(alone, _makers(cards), list(bits), boosters)
    while join.narrow():
        pass
    return {card: EVERYONE if card & wild else join.partners[card] | wild for card in bits}


def wired_to(cards: Sequence[ir.Card], partners: Pairs) -> Callable[[Scope, Option], bool]:
    """Give the test that lets an ability act only on props, and on its own and its partners' cards and tokens."""
    makers = _makers(cards)

    @cache
    def reach(owners: Cards) -> Cards:
        return union(card | partners.get(card, 0) for card in each_card(owners))

    def admits(scope: Scope, option: Option) -> bool:
        source = _owners(scope.source, makers)
        alone = scope.cards.bit_count() < 2 and (not scope.cards or not source or source & scope.cards)
        within = reach(scope.cards or source) if alone else scope.cards | source
        return option.body.prop or bool(within & _owners(option.body, makers))

    return admits


def _is_lost_on_props(node: ir.Node) -> bool:
    """Say whether it needs what no prop has: text to copy or to borrow, types to add to, or a token's own words."""
    if isinstance(node, ir.Filter):
        return "token" in node.words or not node.words.isdisjoint(ARTIFACT_TYPES - {"equipment", "vehicle"})
    return isinstance(node, ir.Borrows | ir.EntersAsCopy | ir.Copy) or (
        isinstance(node, ir.Modify) and _retypes_others(node)
    )


def _retypes_others(modify: ir.Modify) -> bool:
    return retypes(modify) and modify.what is not ir.SELF


def _makers(cards: Sequence[ir.Card]) -> dict[int, Cards]:
    """Give the cards that make each token, by the key of its face."""
    makers: dict[int, Cards] = defaultdict(int)
    for bit, card in enumerate(cards):
        for face in card.faces:
            for token in (node for node in face.nodes[1:] if isinstance(node, ir.Face)):
                makers[token.key] |= 1 << bit
    return makers


def _owners(body: Body, makers: dict[int, Cards]) -> Cards:
    return body.cards or makers.get(body.face.key, 0)


class _Join:
    """It follows all of a card's pairs at once: each transition has the set of partners beside which it is renewed."""

    def __init__(self, alone: list[Transition], makers: dict[int, Cards], cards: list[Cards], boosters: Cards) -> None:
        self.boosters = boosters
        self.props: dict[Body, None] = {}
        self.needs = {transition: _needs(transition) for transition in alone}
        self.gives = {transition: _gives(transition) for transition in alone}
        self.as_props = cache(self._as_props)
        own: dict[Cards, list[Transition]] = defaultdict(list)  # under no card, those of the props
        for transition in alone:
            bodies = [*_bodies((*transition.inputs, *transition.gives))]
            self.props |= dict.fromkeys(body for body in bodies if body.prop)
            owners = transition.cards or union(_owners(body, makers) for body in bodies[:1])
            for card in each_card(owners) if owners else [0]:
                own[card].append(transition)
        self.partners = {card: union(cards) & ~card if own[card] else 0 for card in cards}
        self.alive = {card: dict.fromkeys((*own[card], *own[0]), self.partners[card]) for card in cards}
        self.of_props = set(own[0])

    def narrow(self) -> bool:
        """Drop what a pair does not renew, and then each pair in which a card has nothing left to do."""
        offers, before = self._offers(), self.partners
        sustained = {card: self._renew(card, offers) for card in before}
        self.partners = dict.fromkeys(before, 0)
        for card in before:
            for other in each_card(sustained[card]):
                if other & self.boosters or sustained[other] & card:
                    self.partners[card] |= other
                    self.partners[other] |= card
        return self.partners != before

    def _offers(self) -> dict[_Offer, dict[Cards, Cards]]:
        """Give the cards that offer each resource, each with those that it is offered to."""
        offers: dict[_Offer, dict[Cards, Cards]] = defaultdict(lambda: defaultdict(int))
        for card, alive in self.alive.items():
            for transition, partners in alive.items():
                for resource in () if transition in self.of_props else self.gives[transition]:
                    if as_props := self.as_props(resource):
                        for one in as_props:
                            offers[one, "its own"][card] |= partners
                    else:
                        offers[resource, "any"][card] |= partners
        for card in each_card(self.boosters):
            offers[MANA, "any"][card] = EVERYONE
        return offers

    def _renew(self, card: Cards, offers: dict[_Offer, dict[Cards, Cards]]) -> Cards:
        """Give the partners beside which some of a card's text could go on."""
        alive = {one: some for one, partners in self.alive[card].items() if (some := partners & self.partners[card])}
        needs = {need for transition in alive for need in self.needs[transition]}
        outside = {need: self._offering(need, card, offers) for need in needs}
        while True:
            given = dict(outside)
            for transition, partners in alive.items():
                for resource in needs.intersection(self.gives[transition]):
                    given[resource] |= partners
            renewed = ((one, reduce(and_, map(given.__getitem__, self.needs[one]), alive[one])) for one in alive)
            if (kept := {one: some for one, some in renewed if some}) == alive:
                self.alive[card] = alive
                return union(partners for one, partners in alive.items() if one.texts and one.whole)
            alive = kept

    def _offering(self, need: Resource, card: Cards, offers: dict[_Offer, dict[Cards, Cards]]) -> Cards:
        """What a card needs done to itself, a partner must do to a prop. A prop's place it may take itself."""
        wanted: list[_Offer] = [(one, "any") for one in self.as_props(need)] or [(need, "any"), (need, "its own")]
        return sum({other for offer in wanted for other, to in offers.get(offer, {}).items() if to & card})

    def _as_props(self, resource: Resource) -> list[Resource]:
        """Give the same for each prop that could stand for its card or token, or nothing if it is about neither."""
        body = next((body for body in _bodies([resource]) if not body.prop), None)
        if body is None or not isinstance(resource, tuple):
            return []
        types = body.words & CARD_TYPES
        props = [prop for prop in self.props if prop.face.words & CARD_TYPES <= types] or self.props
        forms = [resource]
        if resource == ("copy on", body):
            forms.append(("on", body))
        elif resource == ("untapped", body) and "haste" in body.words:  # which no prop has
            forms.append(("fresh", body))
        return [tuple(prop if part is body else part for part in form) for form in forms for prop in props]


def _bodies(resources: Iterable[Resource]) -> Iterator[Body]:
    return (
        part for resource in resources if isinstance(resource, tuple) for part in resource if isinstance(part, Body)
    )


def _needs(transition: Transition) -> list[Resource]:
    return [*transition.lacks, MANA] if len(transition.pays) > len(transition.makes) else transition.lacks


def _gives(transition: Transition) -> list[Resource]:
    return [*transition.gains, MANA] if transition.makes else transition.gains
