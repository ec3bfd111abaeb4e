"""What playing some chains out has shown, for the chains that are still to be tried."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass, field
from math import inf

from loopfinder.graph.mana_balance import mana_of
from loopfinder.graph.net import Chain, Firing
from loopfinder.mechanics.bodies import Cards, each_card, union
from loopfinder.mechanics.transition import Resource, Transition, kind_of

Roles = int  # a set of roles, one bit each

WITNESSES = 2  # cards that must fail in one place of a chain, before the fault is taken to lie in the rest of it


def includes_any(whole: int, sets: Iterable[int]) -> bool:
    return not all(map((~whole).__and__, sets))


@dataclass
class Nogoods:
    """The graph promises too much. Where a chain has failed, so does every chain that is built on it."""

    proven: list[Cards] = field(default_factory=list)  # larger sets only add payoffs
    broken: list[Roles] = field(default_factory=list)  # they do not come round, even with mana on credit
    short: dict[Roles, float] = field(default_factory=dict)  # they do, but the graph must promise this much spare mana
    places: dict[Hashable, list[float]] = field(default_factory=dict)  # the same, for each card tried in a place
    twins: dict[Hashable, float] = field(default_factory=dict)  # the least mana lacked, for each outline of a chain
    _bits: dict[Hashable, Roles] = field(default_factory=dict)
    _known: dict[Transition, Roles] = field(default_factory=dict)  # until there are more bits

    def role(self, transition: Transition) -> Roles:
        """Only a role that some failed chain had has a bit."""
        if (role := self._known.get(transition)) is None:
            role = self._known[transition] = self._bits.get(transition.role, 0) if transition.texts else 0
        return role

    def _roles(self, firing: Firing) -> Roles:
        return union(map(self.role, firing))

    def _suspected(self, firing: Firing) -> Roles:
        self._known.clear()
        return union(self._bits.setdefault(t.role, 1 << len(self._bits)) for t in firing if t.texts)

    def note(self, chain: Chain, mana_lacking: float) -> None:
        """A chain that works lacks none, and one that does not come round lacks more than any amount."""
        for place in _places(chain):
            self.places.setdefault(place, []).append(_spare_mana(chain) + mana_lacking if mana_lacking else -inf)
        for outline in _outlines(chain) if mana_lacking < inf else ():
            self.twins[outline] = min(mana_lacking, self.twins.get(outline, inf))
        self.note_roles(chain, mana_lacking)

    def note_roles(self, chain: Chain, mana_lacking: float) -> None:
        # Where further cards were there to pay for it, the fault may have been theirs.
        if mana_lacking == inf and chain.core == chain.texts:
            self.broken.append(self._suspected(chain.firing))
        elif mana_lacking > 0:
            self.short[self._suspected(chain.firing | chain.extra)] = _spare_mana(chain) + mana_lacking

    def is_broken(self, firing: Firing) -> bool:
        """No amount of mana would help."""
        roles = self._roles(firing)
        hopeless = (some for some, mana in self.short.items() if mana == inf)
        return includes_any(roles, self.broken) or includes_any(roles, hopeless)

    def rules_out(self, chain: Chain) -> bool:
        known = includes_any(chain.cards, self.proven) or includes_any(self._roles(chain.firing), self.broken)
        return known or self.is_short(chain)

    def is_short(self, chain: Chain) -> bool:
        """It promises too little more mana than a chain that it is built on."""
        roles = self._roles(chain.firing | chain.extra) if self.short else 0
        asked = [mana for some, mana in self.short.items() if roles & some == some]
        return bool(asked) and _spare_mana(chain) < max(asked)

    def never_together(self, transitions: Iterable[Transition]) -> list[list[list[Transition]]]:
        """The broken chains that could be made of these: for each, the transitions that have each of its roles."""
        having: dict[Roles, list[Transition]] = {}
        for transition in transitions:
            having.setdefault(self.role(transition), []).append(transition)
        every = union(having)
        return [[having[role] for role in each_card(roles)] for roles in self.broken if every & roles == roles]

    def by_analogy(self, chain: Chain) -> bool:
        """Rule a chain out if it differs by one card from some that all failed, and promises no more than they did."""
        tried = (self.places.get(place, ()) for place in _places(chain))
        lacking = max((min(some) for some in tried if len(some) >= WITNESSES), default=-inf) - _spare_mana(chain)
        lacking = max([lacking, *(self.twins.get(outline, 0) for outline in _outlines(chain))])
        self.note_roles(chain, lacking)
        return lacking > 0


def _places(chain: Chain) -> Iterator[Hashable]:
    """For each card, what the others do in the chain, to it as to one another.

    Damage may be too little to kill, so a chain that counts on it says nothing of one that does not.
    """
    hurts = any(kind_of(resource) == "hurt" for transition in chain.firing for resource in transition.needs)
    roles = {transition.role for transition in chain.firing | chain.extra if transition.texts}
    for card in each_card(chain.cards) if chain.cards.bit_count() > 2 else ():
        others = frozenset((texts, cards & ~card, deed) for texts, cards, deed in roles if not texts & card)
        yield chain.cards & ~card, others, hurts


def _outlines(chain: Chain) -> Iterator[Hashable]:
    """For each card, the other cards, and all that the chain does with the card's own name and words left out."""
    for card in each_card(chain.cards) if chain.cards.bit_count() > 3 else ():
        deeds = (
            (t.texts & ~card, t.cards & ~card, bool(t.texts & card), t.pays, t.makes, _kinds(t.inputs), _kinds(t.gives))
            for t in chain.firing | chain.extra
            if t.texts
        )
        yield chain.cards & ~card, frozenset(deeds)


def _kinds(resources: Iterable[Resource]) -> frozenset[Hashable]:
    return frozenset(kind_of(kind_of(resource)) for resource in resources)


def _spare_mana(chain: Chain) -> int:
    made, paid = mana_of(chain.firing)
    return len(made) + len(mana_of(chain.extra)[0]) - len(paid)
