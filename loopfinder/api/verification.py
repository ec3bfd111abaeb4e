"""Checks a certificate against the text that its cards have now."""

from __future__ import annotations

from loopfinder.api.results import Verification
from loopfinder.api.table import check_whole
from loopfinder.check import proof as checker
from loopfinder.check.playout import MOST_PLAYED
from loopfinder.check.refusal import Fault, Refusal
from loopfinder.oracle import compile_card, ir
from loopfinder.sources import Pool, open_pool


def verify(certificate: object, *, passes: int | None = None, pool: Pool | None = None) -> Verification:
    """Check a certificate as JSON gives it, with no search. With `passes`, also play so many one by one."""
    if passes is not None:
        check_whole("the number of passes", passes, MOST_PLAYED)
    cards = pool or open_pool()

    def card_named(name: str) -> ir.Card:
        if (card := cards.get(name)) is None or card.name != name:
            raise Refusal(Fault.UNKNOWN_CARD, f"the pool has no {name!r:.80}")
        return compile_card(card)

    try:
        proof = checker.verify(certificate, card_named)
        played = checker.bear_out(proof, passes) if passes else 0
    except Refusal as refusal:
        return Verification(valid=False, reason=str(refusal), fault=refusal.fault.name.lower())
    return Verification(valid=True, cards=proof.certificate.cards, claim=proof.claim.to_json(), passes_played=played)
