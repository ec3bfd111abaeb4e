"""Looks for a card's combos with two others. There are far too many, so it tries one card for each role."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations

from loopfinder.analysis.pool.index import Entry
from loopfinder.analysis.pool.leads import Lead
from loopfinder.analysis.pool.partners import Found, PartnerSearch
from loopfinder.analysis.tuning import TUNING
from loopfinder.graph.join import Names, draws_on, together
from loopfinder.graph.net import MANA
from loopfinder.graph.profiles import DONE, SEEN
from loopfinder.mechanics.bodies import union

Role = list[Entry]  # the plainest card first
_SLOW = (f"{SEEN} turn", f"{SEEN} combat")
_BODILY = ("on", "enters", "dies")


class TripleSearch:
    """It goes on from the search for pairs, with as much work again."""

    def __init__(self, search: PartnerSearch, among: Iterable[Entry]) -> None:
        self.search, self.index = search, search.index
        paired = {name for names in search.proven for name in names}
        self.roles = self._roles([entry for entry in among if entry.name not in paired])
        self.tried = 0  # sets of three roles

    def triples(self) -> Iterator[Found]:
        search = self.search
        search.budget += search.work
        half_way, leads = (search.work + search.budget) / 2, list[tuple[Lead, Role, Role]]()
        for one, other in self._promising():
            if search.work >= half_way:
                search.out_of_budget = True
                break
            search.work, self.tried = search.work + TUNING.many, self.tried + 1
            leads += [(lead, one, other) for lead in filter(None, [search.lead([one[0], other[0]])])]
        yield from search.follow(lead for lead, _, _ in leads)
        for _, one, other in leads:
            if tuple(sorted((search.card.name, one[0].name, other[0].name))) in search.proven:
                casts = [*([card, other[0]] for card in one[1:]), *([one[0], card] for card in other[1:])]
                yield from search.follow(filter(None, (search.lead(cast) for cast in casts if not search.is_spent())))

    def _roles(self, among: Sequence[Entry]) -> list[Role]:
        """Give those of the cards that act on whatever comes along: the free ones first, and the commonest."""
        index, bits = self.index, self.index.packer.bits
        passing = union(bit for name, bit in bits.items() if name.startswith(SEEN) and name not in _SLOW)
        mana = index.packer.names(f"{side} {MANA}" for side in (DONE, SEEN))
        bodily = union(bit for name, bit in bits.items() if name.partition(":")[0].partition(" ")[2] in _BODILY)
        useful = self.search.card.reach[0][1] | index.table.shared | bodily
        nearly = {entry.name for entry in self.search.short}
        roles = defaultdict[tuple[bool, bool, Names, Names], Role](list)
        for entry in (entry for entry in among if entry.reach[0][0] & useful and entry.reach[0][1]):
            rules = index.rules(entry)
            is_free = (alive := rules.given(passing & ~mana)).has_an_ability and bool(alive.offers & useful)
            alive = alive if is_free else rules.given(passing | self.search.card.reach[0][0])
            if is_free or entry.name in nearly:
                wants = union(rule.wants for rule in alive.rules if rule.is_text) & rules.shared
                roles[not is_free, entry.name not in nearly, wants, alive.offers & useful].append(entry)
        ranked = sorted(roles, key=lambda role: (role[0], role[1], -len(roles[role])))[: TUNING.brief_moves]
        return [sorted(roles[role], key=lambda entry: len(index.rules(entry).every)) for role in ranked]

    def _promising(self) -> Iterator[tuple[Role, Role]]:
        """Give the pairs of roles with which each of the three would both feed another and be fed."""
        index, own = self.index, self.index.rules(self.search.card)
        for first, second in sorted(combinations(range(len(self.roles)), 2), key=sum):
            one, other = (index.rules(self.roles[at][0]) for at in (first, second))
            alive = together([own, one, other, index.table])
            if all(party.has_text for party in alive[:3]) and not together([one, other, index.table])[0].has_an_ability:
                feeds = {(giver, taker) for giver in range(3) for taker in range(3) if giver != taker}
                feeds = {(giver, taker) for giver, taker in feeds if draws_on(alive, taker, giver)}
                if len({giver for giver, _ in feeds}) == len({taker for _, taker in feeds}) == 3:
                    yield self.roles[first], self.roles[second]
