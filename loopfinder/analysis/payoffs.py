"""Finds the cards of a deck that make something of its loops."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from loopfinder.analysis import minimizing
from loopfinder.analysis.deck_finishes import DeckFinishes
from loopfinder.analysis.leads import Lead, PayoffLead, Proposer
from loopfinder.analysis.loop import Loop
from loopfinder.analysis.tuning import TUNING
from loopfinder.analysis.workbench import Workbench
from loopfinder.game.table import Piece
from loopfinder.mechanics.bodies import Cards, union
from loopfinder.oracle import vocabulary as words
from loopfinder.search.line import Line
from loopfinder.search.passengers import with_passengers
from loopfinder.search.replay import Replay, attempt, confirmed, sketch


class Base(NamedTuple):
    """It is a loop that payoffs are tried with."""

    lead: Lead
    loop: Loop


def payoffs_of(bases: Sequence[Base], deck: Workbench) -> list[Loop]:
    if not bases:
        return []
    deck.graph.tell(Proposer.wire_for_payoffs, union(base.lead.cards for base in bases))
    return _Payoffs(bases, deck).found()


class _Payoffs:
    def __init__(self, bases: Sequence[Base], deck: Workbench) -> None:
        self.deck, self.budget = deck, deck.work + TUNING.payoff_work * deck.effort
        self.offers = {base: self._offers(base) for base in bases}
        self.winners: dict[Base, Loop] = {}
        self.finishes = DeckFinishes(deck, self.budget)
        self.searches: Counter[Base] = Counter()
        self.letdowns: Counter[tuple[Cards, bool, bool]] = Counter()  # see `_pairing`

    def found(self) -> list[Loop]:
        """Cards that could win come first. A loop gets a second of those once the next larger have had their first."""

        def urgency(offer: tuple[Base, int, PayoffLead]) -> tuple[bool, bool, bool, int, bool]:
            base, order, payoff = offer
            size = len(base.loop.pieces)
            may_not_pay = payoff.chosen and size > 1 and not base.loop.gains_colored_mana
            return not (size == 1 or payoff.harms), payoff.chosen, may_not_pay, size + (order > 0), order > 0

        offers = [(base, *one) for base, some in self.offers.items() for one in enumerate(some)]
        offers.sort(key=urgency)
        first = sum(urgency(offer)[:2] == (False, False) for offer in offers)  # these could win, and take no search
        loops = [loop for base, _, payoff in offers[:first] for loop in self._tried(base, payoff)]
        loops += self.finishes.of([*(base.loop for base in self.offers), *loops])
        later = [loop for base, _, payoff in offers[first:] for loop in self._tried(base, payoff)]
        loops += [*later, *self.finishes.of(later)]
        return loops + [loop for base, winner in self.winners.items() for loop in self._hastened(base, winner)]

    def _offers(self, base: Base) -> list[PayoffLead]:
        """A combo that wins at once has no use for a card that does not make it win sooner."""
        offers = self.deck.graph.ask(Proposer.payoffs, base.lead, "mana" in base.loop.replay.gains)
        if len(base.loop.pieces) > 1 and (base.loop.claim.outcome, base.loop.claim.wins_by) == ("win", "now"):
            offers = [payoff for payoff in offers if payoff.harms]
        return sorted(offers, key=lambda payoff: (not payoff.harms, payoff.chosen))

    def _is_worth_a_search(self, base: Base, payoff: PayoffLead) -> bool:
        """What one card does alone is no combo, so it may take any partner. Another loop must lack a win."""
        if len(base.loop.pieces) == 1:
            return self.searches[base] < 2 * TUNING.tries
        lacks_a_win = payoff.harms and base not in self.winners and not self.finishes.has_a_win(base.loop)
        hopeful = self.letdowns[_pairing(base, payoff)] < TUNING.tries * self.deck.effort
        return payoff.chosen and lacks_a_win and hopeful and self.searches[base] < TUNING.tries

    def _tried(self, base: Base, payoff: PayoffLead) -> list[Loop]:
        deck = self.deck
        if (payoff.chosen and not self._is_worth_a_search(base, payoff)) or deck.has_used(self.budget):
            return []
        if not payoff.chosen and (richer := _ride(base.loop, payoff.card, deck)):
            if payoff.harms:
                self.winners.setdefault(base, richer[0])
            return richer
        if payoff.lead.cards in deck.tried or not self._is_worth_a_search(base, payoff):
            return []
        self.searches[base] += 1
        newcomer = payoff.card if payoff.chosen else 0
        loops = deck.search(payoff.lead, TUNING.looks[1], newcomer).loops
        if len(base.loop.pieces) > 1:
            used = any(deck.cards_of(loop) & payoff.card for loop in loops)
            self.letdowns[_pairing(base, payoff)] += -TUNING.tries if used else 1
        return [loop for loop in loops if loop.replay.gains]  # a mere body in an idle loop is no payoff

    def _hastened(self, base: Base, winner: Loop) -> Iterator[Loop]:
        """Try the cards, such as a doubler, that need a payoff to work on."""
        deck, direct = self.deck, {payoff.card for payoff in self.offers[base]}
        for payoff in deck.graph.ask(Proposer.payoffs, base.lead._replace(cards=deck.cards_of(winner)), False):
            if payoff.harms and not payoff.chosen and payoff.card not in direct and not deck.has_used(self.budget):
                yield from _ride(winner, payoff.card, deck)


def _pairing(base: Base, payoff: PayoffLead) -> tuple[Cards, bool, bool]:
    """A card that fails with one loop is likely to fail with another that has the same mana to spare."""
    return payoff.card, "mana" in base.loop.replay.gains, base.loop.gains_colored_mana


def _ride(base: Loop, card: Cards, deck: Workbench) -> list[Loop]:
    """Play a loop again with one more card on the battlefield."""
    line, piece, fresh = base.replay.line, deck.pieces(card)[0], list[Replay]()

    def work_out() -> tuple[Line | None, float]:
        before = line.start.meter.work
        fresh.extend(filter(None, [with_passenger(base.replay, piece)]))
        return fresh[0].line if fresh else None, line.start.meter.work - before

    richer, work = deck.supply.store.recall(("payoff", line, piece), (*base.pieces, piece), work_out)
    deck.work += work
    replay = (
        fresh[0] if fresh else richer and attempt(replace(richer, start=replace(richer.start, meter=line.start.meter)))
    )
    with deck.metering(base):
        loop = replay and deck.supply.with_payoff(base, replay)
    return deck.with_cores([loop] if loop else [])


def with_passenger(base: Replay, piece: Piece) -> Replay | None:
    """Give the same line with this piece on the battlefield, if its text makes a pass yield more."""
    if not piece.card.faces[0].words & words.PERMANENT_TYPES:
        return None
    glance = sketch(with_passengers(base.line, [piece]))
    replay = confirmed(glance) if glance and not minimizing.yields_as_much(base, glance) else None
    if not replay or replay.doubts or minimizing.yields_as_much(base, replay):
        return None
    if replay.gains.keys() <= base.gains.keys() and minimizing.is_a_mere_body(replay, piece):
        return None
    return replay
