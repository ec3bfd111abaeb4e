"""Wires a few cards of the pool to one another, for a plan that uses the text of each."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from loopfinder.analysis.tuning import TUNING
from loopfinder.game.table import Piece
from loopfinder.graph.balance import leanest
from loopfinder.graph.budget import Budget, Shape
from loopfinder.graph.chains import Chains
from loopfinder.graph.net import Chain, Net
from loopfinder.graph.partners import Partners
from loopfinder.graph.profiles import outline_of
from loopfinder.graph.pruning import EVERY_PASS, KEEPING_CARDS_OUT
from loopfinder.mechanics.abilities import transitions_of
from loopfinder.mechanics.bodies import MANY
from loopfinder.mechanics.stand_ins import PLAIN_TYPES, any_stand_in
from loopfinder.search.plan import Plan


class Lead(NamedTuple):
    pieces: tuple[Piece, ...]
    plan: Plan
    role: frozenset[int]  # the same for sets that go round in the same way
    length: int

    @property
    def promise(self) -> tuple[object, ...]:
        """Rank it. Smaller is better."""
        return self.plan.uses_props, self.plan.takes_time, self.length


def lead_of(pieces: tuple[Piece, ...], mana_props: bool = True, idle: Sequence[Piece] = ()) -> Lead | None:
    """Without `mana_props`, only lands tap for mana. The `idle` pieces loop alone, so the others may be payoffs."""
    cards, leaders = [piece.card for piece in pieces], [piece.card.name for piece in pieces if piece.commander]
    props = None if mana_props else [any_stand_in(kind)._replace(plain=MANY) for kind in PLAIN_TYPES]
    net = Net(transitions_of(cards, leaders, any_props=mana_props, props=props))
    every = (1 << len(pieces)) - 1
    if not net.cyclic:
        return None
    chains = Chains(net, EVERY_PASS & ~KEEPING_CARDS_OUT)

    def chain_of(texts: int) -> Chain | None:
        budget = Budget(TUNING.chain_steps, Shape().halved(max(0, len(pieces) - 2)))
        return next((one for one in chains.of_size(len(pieces), budget, texts=texts) if one.texts == texts), None)

    chain = chain_of(every)
    for own in filter(None, (chain_of(1 << pieces.index(piece)) for piece in (() if chain else idle))):
        payoffs = Partners(net).of(own._replace(cards=own.texts), spare_mana=False)
        chain = chain or next((payoff.chain for payoff in payoffs), None)
    if not chain:
        return None
    chain = leanest(chain._replace(cards=every))
    role = frozenset(map(outline_of, chain.firing))
    return Lead(pieces, Plan.of(chain), role, sum(chain.firing.values()) + len(chain.extra))
