"""A transition is one thing that can happen, with the resources that it needs and gives."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from loopfinder.mechanics.bodies import Body, Cards

Resource = Hashable  # such as ("untapped", body) or ("dies", body)
BEARER = 0  # in place of a subject's key: the body that an Aura, an Equipment or a granted ability is on


class Tie(NamedTuple):
    """A card keeps this for a whole chain: an Aura its host, or an artifact the card that it exiled as it entered."""

    card: Cards
    to: Body


class Claims(NamedTuple):
    """They say where some cards have to be. No chain can have one both ways."""

    exiled: Cards = 0  # to lend their abilities
    active: Cards = 0  # anywhere else
    stay: Cards = 0  # on the battlefield, since a new object would be no use (CR 400.7)
    leave: Cards = 0

    def joined(self, other: Claims) -> Claims | None:
        exiled, active, stay, leave = self[0] | other[0], self[1] | other[1], self[2] | other[2], self[3] | other[3]
        return None if exiled & active or stay & leave else Claims(exiled, active, stay, leave)


NO_CLAIMS = Claims()


@dataclass(eq=False, slots=True)
class Transition:
    """One thing that can happen, for particular bodies."""

    cards: Cards
    texts: Cards  # those of the cards whose text it uses; the others are mere bodies
    label: str
    needs: dict[Resource, int] = field(default_factory=dict)  # used up
    sees: Resource | None = None  # an event, which any number of abilities can see
    serves: Resource | None = None  # it pays a cost, so it happens only as often as that ability gives this
    gives: dict[Resource, int] = field(default_factory=dict)
    pays: str = ""  # one letter a mana: its color, or "*" for generic
    makes: str = ""  # the same, where "*" is any color
    chosen: bool = False  # a player has to do it: it is no mere trigger
    whole: bool = True  # it is an ability, not just one's trigger event or its effect on one body
    instant: bool = False  # it is part of an instant
    yields: str = ""  # "harm" if it works toward a win, "gain" for any other result
    play: str | Body = ""  # the text of the ability that is activated, or the spell that is cast
    pick: tuple[int, Body] | None = None  # the key of a subject, and the body that is chosen for it
    tie: Tie | None = None
    exiled: Cards = 0  # see `Claims`, for these three
    stay: Cards = 0
    leave: Cards = 0
    casts: Body | None = None
    copies: Body | None = None  # a spell that is already on the stack
    slow: bool = False  # it needs an empty stack

    def need(self, resource: Resource, count: int = 1) -> None:
        self.needs[resource] = self.needs.get(resource, 0) + count

    def give(self, *resources: Resource, count: int = 1) -> None:
        for resource in resources:
            self.gives[resource] = self.gives.get(resource, 0) + count

    def clashes_with(self, others: Iterable[Transition]) -> bool:
        mine = self.tie
        return bool(mine and any(t.tie and t.tie.card == mine.card and t.tie != mine for t in others))

    @property
    def claims(self) -> Claims:
        return Claims(self.exiled, self.cards & ~self.exiled, self.stay, self.leave)

    @property
    def is_play(self) -> bool:
        """It is a spell or an activation, other than for mana."""
        return bool(self.play and not self.makes)

    @property
    def uses_a_prop(self) -> bool:
        parts = (part for resource in (*self.inputs, *self.gives) if isinstance(resource, tuple) for part in resource)
        return any(isinstance(part, Body) and part.prop and "land" not in part.words for part in parts)

    @property
    def gains(self) -> list[Resource]:
        return [resource for resource, count in self.gives.items() if count > self.needs.get(resource, 0)]

    @property
    def lacks(self) -> list[Resource]:
        """Give the inputs that it does not give straight back."""
        return [r for r in self.inputs if r not in self.needs or self.needs[r] > self.gives.get(r, 0)]

    @property
    def inputs(self) -> list[Resource]:
        return [*self.needs, *filter(None, (self.sees, self.serves))] if self.sees or self.serves else [*self.needs]


def kind_of(resource: Resource) -> Hashable:
    return resource[0] if isinstance(resource, tuple) else resource


def is_port(resource: Resource) -> bool:
    """It only joins the parts of one ability."""
    return kind_of(kind_of(resource)) in ("port", "one of")
