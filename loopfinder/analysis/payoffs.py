"""The cards of a deck that make something of its loops."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from loopfinder.analysis import minimizing
from loopfinder.analysis.card_set import Loop
from loopfinder.analysis.tuning import TUNING
from loopfinder.analysis.workbench import Workbench
from loopfinder.game.table import Piece
from loopfinder.game.watched_history import WatchedHistory
from loopfinder.graph.net import Chain
from loopfinder.graph.partners import Partner, Partners
from loopfinder.mechanics.bodies import Cards
from loopfinder.oracle import vocabulary as words
from loopfinder.search.line import Answer, Line
from loopfinder.search.replay import Replay, attempt, confirmed, sketch


def payoffs_of(bases: Sequence[tuple[Chain, Loop]], partners: Partners, deck: Workbench) -> list[Loop]:
    """Cards that could win come first, and each loop gets one of those before any gets a second."""
    budget = deck.work + TUNING.payoff_work * deck.effort
    offers = [sorted(partners.of(chain, "mana" in base.replay.gains), key=_deadliest) for chain, base in bases]

    def urgency(offer: tuple[int, int]) -> tuple[bool, bool, bool]:
        number, order = offer
        partner, alone = offers[number][order], len(bases[number][1].pieces) == 1
        return not (alone or partner.harms), partner.chosen, order > 0

    found: list[Loop] = []
    winners: dict[int, Loop] = {}
    sinks = [0] * len(bases)
    letdowns: Counter[tuple[Cards, bool]] = Counter()  # of a card, with loops that have mana to spare or with the rest
    for number, order in sorted(((n, at) for n, some in enumerate(offers) for at in range(len(some))), key=urgency):
        base, partner = bases[number][1], offers[number][order]
        alone, richer = len(base.pieces) == 1, []
        lacks_a_win = partner.harms and number not in winners and base.claim.wins_by != "now"
        kind = partner.cards, "mana" in base.replay.gains
        hopeful = partner.chosen and lacks_a_win and letdowns[kind] < TUNING.tries * deck.effort
        worth_a_search = (alone or hopeful) and sinks[number] < TUNING.tries * (1 + alone)
        if partner.chosen and not worth_a_search:
            continue
        if deck.has_used(budget):
            return found
        if not partner.chosen:
            found += (richer := _ride(base, partner.cards, deck))
        if richer and partner.harms:
            winners.setdefault(number, richer[0])
        if worth_a_search and not richer and partner.chain.cards not in deck.tried:
            sinks[number] += 1
            loops = deck.search(
                partner.chain, TUNING.first_look * TUNING.look_growth, partner.cards if partner.chosen else 0
            ).loops
            # A card that an idle loop merely uses as a body is no payoff.
            found += [loop for loop in loops if loop.replay.gains]
            if not alone:
                letdowns[kind] += -TUNING.tries if any(deck.cards_of(loop) & partner.cards for loop in loops) else 1
    for number, winner in winners.items():  # such as a doubler, which needs a payoff to double
        direct = {partner.cards for partner in offers[number]}
        for partner in partners.of(bases[number][0]._replace(cards=deck.cards_of(winner)), False):
            if partner.harms and not partner.chosen and partner.cards not in direct:
                found += [] if deck.has_used(budget) else _ride(winner, partner.cards, deck)
    return found


def _deadliest(partner: Partner) -> tuple[bool, bool]:
    return not partner.harms, partner.chosen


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
    """The same line with this piece on the battlefield, if its text makes a pass yield more."""
    if not piece.card.faces[0].words & words.PERMANENT_TYPES:
        return None
    line, start = base.line, base.line.start
    pieces = (*start.pieces, piece)
    watched = WatchedHistory.of((*(one.card for one in pieces), *start.table.against))
    layout = (*line.layout, Answer("zone", ("battlefield",), of=piece.label))
    start = replace(start, pieces=pieces, watched=watched)
    line = replace(line, start=start, layout=layout, passengers=line.passengers | {piece.label})
    glance = sketch(line)
    replay = confirmed(glance) if glance and not minimizing.yields_as_much(base, glance) else None
    if not replay or replay.doubts or minimizing.yields_as_much(base, replay):
        return None
    if replay.gains.keys() <= base.gains.keys() and minimizing.is_a_mere_body(replay, piece):
        return None
    return replay
