"""Joins the profiles of a few cards: which of their rules could go on for ever, and whose text draws on whose.

It knows nothing of amounts, so it promises far too much. It only says which sets are worth a graph of their own.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from loopfinder.graph.profiles import OWN, Rule
from loopfinder.mechanics.bodies import union

Names = int  # a set of resources, one bit each
Reach = tuple[Names, Names]  # all that could come of a card's text, and all that could lead to it


class Packed(NamedTuple):
    """It is a rule with a bit for each name."""

    needs: tuple[Names, ...]
    gives: Names
    offers: Names
    wants: Names  # all that could meet a need
    is_text: bool
    is_ability: bool
    yields: bool


class Alive(NamedTuple):
    """It holds those rules of a card that are renewed, given what the others offer."""

    rules: tuple[Packed, ...]
    offers: Names
    has_text: bool
    has_an_ability: bool
    yields: bool  # some of its text does


@dataclass(eq=False, slots=True)
class Rules:
    every: tuple[Packed, ...]
    shared: Names  # those of its wants that others could offer
    _alive: dict[Names, Alive] = field(default_factory=dict)  # the latest answers of `given`

    def given(self, offered: Names) -> Alive:
        offered &= self.shared
        if not (alive := self._alive.get(offered)):
            if len(self._alive) > len(self.every):
                self._alive.clear()
            alive = self._alive[offered] = _alive(_renewed(self.every, offered))
        return alive


class Packer:
    """It gives each name its bit."""

    def __init__(self, names: Iterable[str] = ()) -> None:
        self.bits = {name: 1 << bit for bit, name in enumerate(names)}

    def names(self, names: Iterable[str]) -> Names:
        bits, found = self.bits, 0
        for name in names:
            found |= bits.get(name) or bits.setdefault(name, 1 << len(bits))
        return found

    def rules(self, rules: Sequence[Rule]) -> Rules:
        """Those that nothing could renew are left out."""
        shared = self.names(name for rule in rules for need in rule.needs for name in need if not name.startswith(OWN))
        return Rules(tuple(_renewed([*map(self._packed, rules)], shared)), shared)

    def _packed(self, rule: Rule) -> Packed:
        needs = tuple(map(self.names, rule.needs))
        return Packed(needs, self.names(rule.gives), self.names(rule.offers), union(needs), *rule[3:])


def reach_of(rules: Rules, table: Rules) -> Reach:
    """Two cards can renew each other only if some of what each offers is wanted by the other."""
    text = [rule for rule in rules.every if rule.is_text]
    gives, offers, wants = (union(getattr(rule, part) for rule in text) for part in ("gives", "offers", "wants"))
    of_props = 0
    while True:
        before = gives, offers, wants, of_props
        for rule in rules.every:
            if rule.wants & gives:
                gives, offers = gives | rule.gives, offers | rule.offers
            if rule.gives & wants:
                wants |= rule.wants
        for rule in table.every:
            if rule.wants & (offers | of_props):
                of_props, offers = of_props | rule.gives, offers | rule.offers
        if (gives, offers, wants, of_props) == before:
            return offers, wants & rules.shared


def _renewed(rules: Sequence[Packed], offered: Names) -> Sequence[Packed]:
    """Drop the rules that need what nothing gives, until none is left to drop."""
    while True:
        given, kept = offered, []
        for rule in rules:
            given |= rule.gives
        for rule in rules:
            for need in rule.needs:
                if not need & given:
                    break
            else:
                kept.append(rule)
        if len(kept) == len(rules):
            return rules
        rules = kept


def _alive(rules: Sequence[Packed]) -> Alive:
    offers = 0
    has_text = has_an_ability = yields = False
    for rule in rules:
        offers |= rule.offers
        has_text, has_an_ability = has_text or rule.is_text, has_an_ability or rule.is_ability
        yields = yields or (rule.is_text and rule.yields)
    return Alive(tuple(rules), offers, has_text, has_an_ability, yields)


def together(parties: Sequence[Rules]) -> list[Alive]:
    """Give what is renewed of each party, when each has what the others offer. One of them should be the table."""
    alive = [party.given(party.shared) for party in parties]
    changed = True
    while changed:
        changed = False
        for at, party in enumerate(parties):
            offered = 0
            for other in alive[:at] + alive[at + 1 :]:
                offered |= other.offers
            now = party.given(offered)
            changed, alive[at] = changed or now.offers != alive[at].offers, now
    return alive


def draws_on(alive: Sequence[Alive], taker: int, giver: int) -> bool:
    """Say whether one party's text takes anything, however indirectly, that comes of another's."""
    reached = [[rule for rule in one.rules if at == taker and rule.is_text] for at, one in enumerate(alive)]
    wants = [union(rule.wants for rule in rules) for rules in reached]
    left = [[rule for rule in one.rules if not (at == taker and rule.is_text)] for at, one in enumerate(alive)]
    while True:
        grew = False
        for at, rules in enumerate(left):
            outside, rest = union(wants[:at] + wants[at + 1 :]), []
            for rule in rules:
                if not (rule.gives & wants[at] or rule.offers & outside):
                    rest.append(rule)
                elif at == giver and rule.is_text:
                    return True
                else:
                    wants[at], grew = wants[at] | rule.wants, True
            left[at] = rest
        if not grew:
            return False
