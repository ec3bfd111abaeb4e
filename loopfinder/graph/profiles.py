"""Sums up what one card needs, gives and changes, in terms that hold beside any other card.

The card is wired once, alone with props. What it does to a prop it could do to any card of that type, and what happens
to the card itself could be what another card waits to see happen to a prop.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import cache
from hashlib import blake2b
from typing import NamedTuple

from loopfinder.graph.net import MANA
from loopfinder.mechanics.abilities import UNBOUNDED, transitions_among
from loopfinder.mechanics.bodies import MANY, Bodies, Body
from loopfinder.mechanics.descriptions import FIXED_WORDS, in_any_zone, retypings_of
from loopfinder.mechanics.resources import enter, is_negative, move, whom
from loopfinder.mechanics.stand_ins import PLAIN_TYPES, StandIn, any_stand_in
from loopfinder.mechanics.transition import Resource, Transition, kind_of
from loopfinder.oracle import ir
from loopfinder.oracle.vocabulary import CARD_TYPES, PERMANENT_TYPES

# A resource is named with who has it: the card itself, or the others as something done to a card or seen of one.
OWN, DONE, SEEN = "own", "done", "seen"
ANY_TEXT = "any text"
AGAIN = f"{DONE} again"  # an ability is copied, so it needs nothing more

_KINDS = (*PLAIN_TYPES, "land", "planeswalker")
_OTHER_WORDS = FIXED_WORDS - CARD_TYPES - {"token", "ability", "permanent"}
_SAME_AS = {"copy on": "on", "second": "on"}


class Rule(NamedTuple):
    """It is a transition without its amounts. Any one name of each need will do."""

    needs: tuple[tuple[str, ...], ...]
    gives: tuple[str, ...]  # to the card's own rules
    offers: tuple[str, ...]  # to those of the others
    is_text: bool
    is_ability: bool  # a whole one, which is played or triggers
    yields: bool


class Profile(NamedTuple):
    rules: tuple[Rule, ...]
    beside_a_mirror: tuple[Rule, ...]  # where it could be of any type, or have a twin
    # A mirror copies, borrows, doubles or retypes, and so does more with another card's text than with a prop.
    mirrors: frozenset[str]  # the words that it gives or takes, or `ANY_TEXT`
    asks: frozenset[str]  # the words that its own text tells cards apart by


class _AmongStrangers(Bodies):
    """Any text could stand beside the card, so nothing is left out for want of a use."""

    def __init__(self, cards: list[ir.Card]) -> None:
        props = [_anything(kind) for kind in _KINDS]
        if any(isinstance(node, ir.Filter) and "token" in node.words for card in cards for node in card.nodes):
            props += [_anything(kind, "token") for kind in ("artifact", "creature")]
        super().__init__(cards, (), props)
        self.all.remove(self.land)
        self.land = next(body for body in self.all if body.prop and "land" in body.face.words)
        self.minds_targets = True
        self._found.clear()

    def mention(self, test: Callable[[ir.Node], bool]) -> bool:
        return True


def _anything(kind: str, *more: str) -> StandIn:
    return any_stand_in(kind, MANY if kind in ("artifact", "creature", "land") else 0, _OTHER_WORDS.union(more))


def table_rules() -> tuple[Rule, ...]:
    """Give what props do by the rules alone. A card that merely comes and goes has rules of its own for that."""
    namer = _Namer(as_anything=False)
    rules = (namer.rule(one) for one in transitions_among(_AmongStrangers([]), UNBOUNDED))
    return tuple(
        rule._replace(
            needs=tuple(tuple(name for name in need if name.startswith(DONE)) for need in rule.needs),
            gives=rule.offers,
            offers=tuple(name.replace(DONE, SEEN, 1) for name in rule.offers),
        )
        for rule in rules
    )


def profile_of(card: ir.Card) -> Profile:
    bodies = _AmongStrangers([card])
    own = [body for body in bodies.all if not body.prop]
    transitions = [one for one in transitions_among(bodies, UNBOUNDED) if one.cards or _is_about(one, own)]
    transitions += _discounts(bodies)

    def rules(namer: _Namer, more: Iterable[Transition] = ()) -> tuple[Rule, ...]:
        found = map(namer.rule, (*transitions, *more))
        return tuple(dict.fromkeys((*found, *(namer.entry(body) for body in own if body.is_permanent))))

    filters = [node for node in card.nodes if isinstance(node, ir.Filter)]
    retypings = [one for face in card.faces for one in retypings_of(face) if one.whom is not ir.SELF]
    given = frozenset().union(*(one.gain | (one.lose - CARD_TYPES) for one in retypings)) & FIXED_WORDS
    return Profile(
        rules(_Namer(as_anything=False)),
        rules(_Namer(as_anything=True), _beside_a_twin(own)),
        frozenset({ANY_TEXT}) if any(map(_mirrors, card.nodes)) else given,
        frozenset().union(*(one.words | one.without for one in filters)) & FIXED_WORDS,
    )


def _mirrors(node: ir.Node) -> bool:
    match node:
        case ir.Create(token):
            return not isinstance(token, ir.Face) and token is not ir.SELF
        case ir.Retrigger():
            return not node.never
    return isinstance(node, ir.EntersAsCopy | ir.Borrows)


def _is_about(transition: Transition, bodies: list[Body]) -> bool:
    """Say whether one of the bodies does it, as a token may to a prop, or has it happen."""
    if any(transition.label == body.face.name for body in bodies):
        return True
    resources = (one for one in (*transition.inputs, *transition.gives) if isinstance(one, tuple))
    return any(part in bodies for resource in resources for part in resource if isinstance(part, Body))


def _discounts(bodies: Bodies) -> Iterator[Transition]:
    """Props cost nothing, so the wiring has no refund for them."""
    for source, discount in bodies.having(ir.Discount):
        on = discount.on
        if on.what is not ir.SELF and "you" in whom(on.who) and not is_negative(discount.amount):
            fitting = bodies.fitting(in_any_zone(on.what)) if isinstance(on.what, ir.Filter) else None
            for body in bodies.all if fitting is None else (one.body for one in fitting):
                saving = "*" * (discount.amount if isinstance(discount.amount, int) else MANY)
                yield Transition(source.cards, source.cards, "", sees=(on.kind, body), makes=saving)


def _beside_a_twin(bodies: list[Body]) -> Iterator[Transition]:
    for body in bodies:
        if "legendary" in body.words and body.cards:  # CR 704.5j
            move(lost := Transition(body.cards, 0, "", sees=("enters", body)), body, "battlefield", "graveyard")
            yield lost


class _Namer:
    """It names the resources of one card's transitions."""

    def __init__(self, as_anything: bool) -> None:
        """A card that could be `as_anything` fits each of its own descriptions too."""
        self.as_anything = as_anything
        self._numbers: dict[Hashable, int] = {}
        self._shared_names, self._kinds = cache(self._shared_names_of), cache(self._kinds_of)

    def rule(self, one: Transition) -> Rule:
        needs = [self._ways_to_get(resource) for resource in one.lacks]
        if len(one.pays) > len(one.makes):
            needs.append(self._ways_to_get(MANA))
        is_ability = bool(one.texts and one.whole and (one.inputs or one.chosen))
        if is_ability and not any(kind_of(need) == "resolves" for need in one.needs):
            needs = [(*need, AGAIN) for need in needs]
        gains = [*one.gains, MANA] if one.makes else one.gains
        return self._giving(gains, needs, one)._replace(is_ability=is_ability)

    def entry(self, body: Body) -> Rule:
        """A card that another puts onto the battlefield has more than a prop would, such as its counters."""
        enter(entry := Transition(body.cards, 0, ""), body)
        return self._giving(entry.gains, [self._ways_to_get(("enters", body))[1:]], entry)

    def _giving(self, gains: list[Resource], needs: list[tuple[str, ...]], one: Transition) -> Rule:
        gives = [*map(self._own_name, gains)]
        offers = [name for resource in gains for name in self._shared_names(resource, _offered_as(resource))]
        if self.as_anything:
            gives += offers
        if any(kind_of(resource) == "again" for resource in gains):
            offers.append(AGAIN)
        is_text, yields = bool(one.texts), bool(one.yields or one.makes)
        return Rule(tuple(needs), tuple(gives), tuple(offers), is_text, False, yields)

    def _ways_to_get(self, resource: Resource) -> tuple[str, ...]:
        names = [self._own_name(resource), *self._shared_names(resource, DONE)]
        if _offered_as(resource) == DONE:  # another card could take the prop's place
            names += self._shared_names(resource, SEEN)
        if kind_of(resource) in ("counter", "counters"):
            names.append(f"{DONE} action proliferate")  # which does nothing to a prop, since that has no counters
        return tuple(names)

    def _own_name(self, resource: Resource) -> str:
        """Number it, so that all cards make do with the same few names. Props of one type share theirs."""
        if isinstance(resource, tuple) and isinstance(resource[0], str):
            parts = (_kind_of(part) if isinstance(part, Body) and part.prop else part for part in resource[1:])
            resource = (_SAME_AS.get(resource[0], resource[0]), *parts)
        return f"{OWN} {self._numbers.setdefault(resource, len(self._numbers))}"

    def _shared_names_of(self, resource: Resource, side: str) -> list[str]:
        """What joins the parts of one ability has none."""
        parts = resource if isinstance(resource, tuple) else (resource,)
        bodies = [part for part in parts if isinstance(part, Body)]
        words = [_SAME_AS.get(part, part) if part else "" for part in parts if part is None or isinstance(part, str)]
        if len(bodies) > 1 or len(bodies) + len(words) < len(parts):
            return []
        name = f"{side} {' '.join(words)}"
        return [f"{name}: {kind}" for kind in self._kinds(bodies[0])] if bodies else [name]

    def _kinds_of(self, body: Body) -> list[str]:
        if body.prop:
            return [_kind_of(body)]
        if self.as_anything and body.is_permanent:
            return [kind for kind in _KINDS if PERMANENT_TYPES.issuperset(kind.split())]
        return [kind for kind in _KINDS if body.words.issuperset(kind.split())] or ["enchantment"]


def _kind_of(prop: Body) -> str:
    return " ".join(sorted(prop.face.words))


def _offered_as(resource: Resource) -> str:
    parts = resource if isinstance(resource, tuple) else ()
    return SEEN if any(isinstance(part, Body) and not part.prop for part in parts) else DONE


def outline_of(one: Transition) -> int:
    """Give the same number for transitions that differ only in their cards."""

    def plain(part: Hashable) -> object:
        match part:
            case Body():
                return _kind_of(part) if part.prop else "itself" if part.cards else "its token"
            case Transition() | ("port", _):
                return "a part"
            case tuple():
                return [*map(plain, part)]
        return part

    gives = [(resource, count) for resource, count in one.gives.items() if kind_of(resource) != "survives"]
    whole = plain((*one.needs.items(), one.sees, one.serves, *gives, one.pays, one.makes, one.chosen, one.slow))
    return int.from_bytes(blake2b(repr(whole).encode(), digest_size=7).digest())
