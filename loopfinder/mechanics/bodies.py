"""Lists the objects that a deck can have in play, and says which of them a description could mean."""

from __future__ import annotations

from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import reduce
from operator import or_
from typing import Any, NamedTuple, TypeVar

from loopfinder.game.table import LARGEST, TAP_FOR_ANY
from loopfinder.mechanics.descriptions import CREATURE, could_be, in_any_zone, reaches, retypes, retypings_of
from loopfinder.mechanics.stand_ins import PLAIN_TYPES, StandIn, any_stand_in, faces_of, is_plain, words_of
from loopfinder.oracle import ir
from loopfinder.oracle import vocabulary as words
from loopfinder.value import Value

Cards = int  # a set of the deck's cards, one bit each
N = TypeVar("N", bound=ir.Node)

MANY = LARGEST  # what any amount that depends on the table is taken for
_PLAIN_TOKEN = ir.Face("a plain token", frozenset({"artifact", "creature"}), None, 1, 1)


class Body(Value, eq=False):
    """A card, a kind of token, or a prop: any of the deck's cards of some type, without its text.

    A token copy counts as the card that it copies.
    """

    face: ir.Face
    words: frozenset[str]  # for a prop, all that it could have
    cards: Cards = 0
    prop: bool = False
    count: int = 1  # how many of a prop could tap for mana together
    size: int = 1  # the most power or toughness that a prop could have for its cost

    @property
    def is_permanent(self) -> bool:
        return "permanent" in self.words

    @property
    def is_card(self) -> bool:
        return self.prop or bool(self.cards)

    def __repr__(self) -> str:
        return self.face.name


class Option(NamedTuple):
    """A body that could fit some description."""

    body: Body
    helpers: Cards = 0  # whose text it takes to make it fit


class CopyOnly(Option):
    """Only a token copy of the body fits, since the helper adds a type to the copies that it makes."""


def union(sets: Iterable[Cards]) -> Cards:
    return reduce(or_, sets, 0)


def each_card(cards: Cards) -> Iterator[Cards]:
    while cards:
        yield (card := cards & -cards)
        cards ^= card


def subsets(cards: Cards) -> list[Cards]:
    found = [cards]
    while found[-1]:
        found.append(found[-1] - 1 & cards)
    return found


def _derived(found: frozenset[str]) -> frozenset[str]:
    colors = len(found & words.COLORS)
    states = {
        "permanent": bool(found & words.PERMANENT_TYPES),
        "historic": bool(found & {"artifact", "legendary", "saga"}),
        "colorless": colors == 0,
        "multicolored": colors > 1,
    }
    return found | {word for word, true in states.items() if true}


def _body(face: ir.Face, cards: Cards = 0, more: frozenset[str] = frozenset()) -> Body:
    return Body(face, _derived(words_of(face) | more), cards)


def _prop(one: StandIn) -> Body:
    power = 1 if "creature" in one.name else None
    abilities = (TAP_FOR_ANY,) if one.sources else ()
    face = ir.Face(f"a plain {one.name}", frozenset(one.name.split()), one.cost, power, power, None, abilities)
    count = min(MANY, one.sources or one.plain)
    return Body(face, _derived(one.words | face.words), prop=True, count=count, size=one.size)


_ANY_PROPS = [any_stand_in(kind, MANY if kind in ("artifact", "creature") else 0) for kind in PLAIN_TYPES]


def _copies_a_token(model: ir.Face | ir.Subject) -> bool:
    return isinstance(model, ir.Subject) and any("token" in getattr(node, "words", ()) for node in model.nodes)


class Bodies:
    """It holds a deck's bodies, and what their text as a whole makes worth following."""

    def __init__(self, cards: Sequence[ir.Card], commanders: Container[str], props: Sequence[StandIn] | None) -> None:
        """With no `props` given, it has any that a combo may assume."""
        self.all = [
            _body(face, 1 << bit, frozenset({"commander"} if card.name in commanders else ()))
            for bit, card in enumerate(cards)
            for face in faces_of(card)
            if not ("land" in face.words and is_plain(face))
        ]
        given = _ANY_PROPS if props is None else props
        own = {_prop(one): one for one in given}
        self._sources = {body: one.sources_among for body, one in own.items()}
        self._faces: dict[Cards, list[Body]] = {}
        for body in self.all:
            self._faces.setdefault(body.cards, []).append(body)
        faces = [node for body in self.all for node in body.face.nodes[1:] if isinstance(node, ir.Face)]
        self.tokens = {face.key: _body(face, more=frozenset({"token"})) for face in faces}
        if props is None and any(_copies_a_token(node.token) for _, node in self.having(ir.Create)):
            self.tokens[_PLAIN_TOKEN.key] = _body(_PLAIN_TOKEN, more=frozenset({"token"}))
        self.land = _prop(StandIn("land", words.BASIC_LAND_TYPES | {"basic"}, None, MANY, MANY, {}))
        self.all += [*self.tokens.values(), self.land, *own]
        # No prop is both a land and a creature, so such a card counts for its types as another does for its text.
        self.without_a_prop = union(body.cards for body in self.all if {"land", "creature"} <= body.face.words)
        self._retypings = [(body, one) for body in self.all if body.cards for one in retypings_of(body.face)]
        self.retyping_no_tokens = union(
            body.cards
            for body, one in self._retypings
            if one.gain & words.CARD_TYPES and "token" in getattr(one.whom, "without", ())
        )
        self.unmaking_legends = union(body.cards for body, one in self.having(ir.Becomes) if "legendary" in one.lose)
        creations = self.having(ir.Create)
        # These change the types of what is there at the time, and of no object that comes later.
        lasting = (body.cards for body, node in self.having(ir.Lasting) if retypes(node.static))
        self.animators = union(lasting) & ~union(
            body.cards for body in self.all if any(map(retypes, body.face.abilities))
        )
        self._models = [(body, node.token) for body, node in creations if not isinstance(node.token, ir.Face)]
        self._copiers = [*self._models, *((body, node.of) for body, node in self.having(ir.EntersAsCopy))]
        self._spell_copiers = [(body, node.what) for body, node in self.having(ir.Copy)]
        self.scalers: dict[str, list[Body]] = {}  # the cards that replace each kind of event with more of it
        for body, scale in self.having(ir.Scale):
            self.scalers.setdefault(scale.on.kind, []).append(body)
        for body, more in self.having(ir.MoreTokens):
            self.scalers.setdefault(more.on.kind, []).append(body)
        self.spent_marks = {mark.name for _, mark in self.having(ir.Mark) if mark.most == 0}
        self.minds_targets = any(on.kind == "target" and on.who is not ir.OPPONENTS for _, on in self.having(ir.On))
        self._found: dict[int, list[Option]] = {}
        self._mentioned: dict[Callable[[ir.Node], bool], bool] = {}
        costs = (cost for _, ability in self.having(ir.Activated) for cost in ability.cost)
        tapped = (cost.what.of for cost in costs if isinstance(cost, ir.Tap) and isinstance(cost.what, ir.Choose))
        self.tapped_as_a_cost = {
            one.body for kind in tapped if isinstance(kind, ir.Filter) for one in self.fitting(kind)
        }

    def having(self, kind: type[N]) -> list[tuple[Body, N]]:
        """Give each card whose text has a node of just this class, with the node."""
        return [(body, node) for body in self.all if body.cards for node in _by_class(body.face).get(kind, ())]

    def mention(self, test: Callable[[ir.Node], bool]) -> bool:
        """Say whether any text has such a node. Rows ask this to leave out transitions that nothing could use."""
        if test not in self._mentioned:
            self._mentioned[test] = any(test(node) for body in self.all if body.cards for node in body.face.nodes)
        return self._mentioned[test]

    def token_copies(self, wanted: ir.Subject | None) -> list[Option]:
        """Give the cards that fit a description of tokens once a token copies them, if anything could."""
        if not (self._models and isinstance(wanted, ir.Filter) and "token" in wanted.words):
            return []
        cards = (one for one in self.fitting(_as_a_card(wanted)) if one.body.cards or one.body is self.land)
        return [one for one in cards if one.body.is_permanent and self.could_be_copied(one.body)]

    def _could_copy(self, copier: Body, model: ir.Subject, body: Body) -> bool:
        wanted = model.of if isinstance(model, ir.Target | ir.Choose) else model
        wanted = CREATURE if wanted is ir.HOST else wanted
        if isinstance(wanted, ir.Filter):  # which it may fit only as another card changes it
            return any(one.body is body for one in self.fitting(wanted))
        if wanted is ir.SELF and not _grants_copying(copier.face):
            return body is copier
        return "creature" in body.words and (wanted is not ir.THAT or self._could_see(copier, body))

    def _could_see(self, copier: Body, body: Body) -> bool:
        """Say whether this body could be "that" object, which a trigger of the card copies."""
        seen = _copied_on(copier.face)
        return not seen or any(one.body is body for wanted in seen for one in self.fitting(in_any_zone(wanted)))

    def twins_of(self, body: Body) -> list[Cards]:
        """Give the other cards that could make a second of it, once, to stay beside it."""
        if "legendary" in body.words:
            return []
        found = (one.cards for one, model in self._copiers if one is not body and self._could_copy(one, model, body))
        return list(dict.fromkeys(found))

    def could_be_copied(self, body: Body) -> bool:
        return any(self._could_copy(*model, body) for model in self._models)

    def copiers_by_trigger(self, body: Body) -> list[Cards]:
        """Give the other cards that could copy it for an event, and so even after it has left."""
        copiers = (copier for copier, model in self._models if model is ir.THAT and copier is not body)
        return [copier.cards for copier in copiers if self._could_see(copier, body)]

    def copiers_of(self, body: Body, as_spell: bool = False) -> list[Cards]:
        """Give the other cards that could put a second of it on the battlefield, or on the stack."""
        found = []
        for copier, model in self._spell_copiers if as_spell else self._copiers:
            wanted = model.of if isinstance(model, ir.Target) else model
            if isinstance(wanted, ir.Filter):
                fits = Option(body) in self.fitting(wanted)
            else:
                fits = wanted is ir.THAT and self._could_see(copier, body)
            if fits and copier is not body:
                found.append(copier.cards)
        return list(dict.fromkeys(found))

    def sources_among(self, subject: ir.Subject, prop: Body) -> int:
        """Count the cards that a prop stands for which fit a description and tap for mana."""
        wanted = subject.of if isinstance(subject, ir.Target | ir.Choose) else subject
        if not isinstance(wanted, ir.Filter) or Option(prop) not in self.fitting(wanted):  # another card retypes it
            return prop.count
        return self._sources.get(prop, {}).get(wanted.key, prop.count)

    def face_of(self, body: Body, back: bool) -> Body:
        faces = self._faces.get(body.cards, [body])
        return self.land if back and body.cards and len(faces) == 1 else faces[-back]  # a plain land has no body

    def fitting(self, wanted: ir.Filter) -> list[Option]:
        if wanted.key not in self._found:
            self._found[wanted.key] = list(self._fitting(wanted))
        return self._found[wanted.key]

    def _fitting(self, wanted: ir.Filter) -> Iterator[Option]:
        if ir.OPPONENTS in (wanted.controller, wanted.owner) or wanted.controller is ir.DEFENDER:
            return
        helpful = [(changer, one) for changer, one in self._retypings if one.helps(wanted)]
        for body in self.all:
            if wanted.zone == "battlefield" and not body.is_permanent:
                continue
            if wanted.zone not in ("battlefield", None) and not body.is_card:
                continue
            if could_be(wanted, body, body.words):
                yield Option(body)
                continue
            for changer, one in helpful:
                for helpers, found in self._within_reach(changer, one.whom, body):
                    lost = one.lose & wanted.without
                    if could_be(wanted, body, _derived((found | one.gain) - lost)):
                        yield (CopyOnly if one.of_copies else Option)(body, helpers)

    def _within_reach(self, changer: Body, whom: ir.Subject, body: Body) -> Iterator[tuple[Cards, frozenset[str]]]:
        """A change of type reaches a body as it is, or once another has given it a card type."""
        if reaches(changer, whom, body, body.words):
            yield changer.cards, body.words
            return
        if not (isinstance(whom, ir.Filter) and body.cards):
            return
        for first, (others, gain, _, of_copies) in self._retypings:
            if gain & whom.words & words.CARD_TYPES and not of_copies and reaches(first, others, body, body.words):
                found = body.words | gain
                if reaches(changer, whom, body, found):
                    yield changer.cards | first.cards, found


@ir.per_node
def _grants_copying(face: ir.Face) -> bool:
    granted = (inner for node in face.nodes if isinstance(node, ir.Gains) for inner in node.nodes)
    return any(isinstance(node, ir.Create) and node.token is ir.SELF for node in granted)


@ir.per_node
def _copied_on(face: ir.Face) -> list[ir.Filter]:
    """Give what sets off its triggers that copy "that" object, or nothing if some pattern has no such description."""
    triggers = (node for node in face.nodes if isinstance(node, ir.Triggered))
    copying = (one for one in triggers if any(map(_copies_that, one.nodes)))
    seen = [on.what for one in copying for on in one.on]
    described = [what for what in seen if isinstance(what, ir.Filter)]
    return described if len(described) == len(seen) else []


def _copies_that(node: ir.Node) -> bool:
    return (isinstance(node, ir.Create) and node.token is ir.THAT) or (
        isinstance(node, ir.Copy) and node.what is ir.THAT
    )


@ir.per_node
def _by_class(face: ir.Face) -> dict[type, list[Any]]:
    found: dict[type, list[Any]] = {}
    for node in face.nodes:
        found.setdefault(type(node), []).append(node)
    return found


@ir.per_node
def _as_a_card(wanted: ir.Filter) -> ir.Filter:
    return replace(wanted, words=wanted.words - {"token"}, zone=None)
