"""Finds the cards of a deck that finish those of its loops that lack a win."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence

from loopfinder.analysis.finishes import finishing_sets, is_better
from loopfinder.analysis.loop import Loop
from loopfinder.analysis.tuning import TUNING
from loopfinder.analysis.workbench import Workbench
from loopfinder.mechanics.finishers import finishers_of, prepares
from loopfinder.search.passengers import with_finishers
from loopfinder.search.replay import attempt
from loopfinder.search.start import pieces_of

Labels = frozenset[str]


class DeckFinishes:
    """A combo is known here by its loop without payoffs. It is tried with each set of finishers once."""

    def __init__(self, deck: Workbench, budget: float) -> None:
        self.deck, self.budget = deck, budget
        cards = [card for card in deck.cards if finishers_of(card) or prepares(card)]
        self.finishers = pieces_of(cards, deck.commanders)
        self.won: set[Labels] = set()
        self.tried: set[tuple[Labels, Labels]] = set()
        self.letdowns: Counter[tuple[Labels, bool]] = Counter()  # of some cards, by whether the loop had colored mana

    def has_a_win(self, loop: Loop) -> bool:
        return _combo_of(loop) in self.won

    def of(self, loops: Sequence[Loop]) -> list[Loop]:
        self.won |= {_combo_of(loop) for loop in loops if loop.claim.wins_by == "now"}
        return [found for loop in loops if not self.has_a_win(loop) for found in self._finished(loop)]

    def _finished(self, loop: Loop) -> Iterator[Loop]:
        """Go on until a few have won."""
        deck, wins = self.deck, 0
        for pieces in finishing_sets(loop, [piece for piece in self.finishers if piece.label not in loop.labels]):
            labels = frozenset(one.label for one in pieces or loop.pieces if finishers_of(one.card))
            attempt_kind = labels, loop.gains_colored_mana
            if (_combo_of(loop), labels) in self.tried or self.letdowns[attempt_kind] >= TUNING.tries * deck.effort:
                continue
            if wins == TUNING.few * deck.effort or deck.has_used(self.budget):
                return
            self.tried.add((_combo_of(loop), labels))
            with deck.metering(loop):
                replay = attempt(with_finishers(loop.replay.line, pieces))
                found = replay and deck.supply.with_payoff(loop, replay)
            if not found or not is_better(found, loop):
                self.letdowns[attempt_kind] += 1
                continue
            yield from deck.with_cores([found])
            if found.claim.outcome == "win":
                self.won.add(_combo_of(found))
                wins, loop = wins + 1, loop if pieces else found


def _combo_of(loop: Loop) -> Labels:
    return (loop.core or loop).labels
