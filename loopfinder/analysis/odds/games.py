"""Plays all of a deck's games toward some wins, and again without each of their cards."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cache, reduce
from math import sqrt
from operator import or_

from loopfinder.analysis.odds.goals import Goal
from loopfinder.analysis.odds.shuffles import GAMES, HAND, Deal, Shuffles
from loopfinder.analysis.odds.solitaire import Ready, Solitaire

MARGIN = 1.96 * sqrt(0.25 / GAMES)  # of a share of the games, 19 times in 20, where it is widest


class Games:
    def __init__(self, deck: Shuffles, turns: int) -> None:
        self.deck, self.turns = deck, turns
        self._reach = cache(lambda game: self._within_reach(deck.deals[game]))
        self._all = cache(lambda goals: self._played(goals, range(GAMES)))

    def played(self, goals: Iterable[Goal]) -> dict[int, Ready]:
        """Give the games in which one of the wins was ready in time."""
        return self._all(_cheapest(goals))

    def _played(self, goals: Sequence[Goal], games: Iterable[int]) -> dict[int, Ready]:
        pieces = reduce(or_, (goal.pieces for goal in goals), 0)
        needs = (need for goal in goals for need in goal.needs if need.part.is_piece)
        held = reduce(or_, (need.cards for need in needs if need.part.zone != "battlefield"), 0)
        results = (
            (game, Solitaire(self.deck.deals[game], self.deck.at_hand, goals, pieces, held).play(self.turns))
            for game in games
            if goals and self._could_be_ready(game, goals)
        )
        return {game: ready for game, ready in results if ready}

    def lost_without(self, card: str, goals: Sequence[Goal], won: dict[int, Ready]) -> int:
        """Count the games that are won with a card, and by no win that does without it."""
        bits = self.deck.bits([card])
        at_stake = [game for game, ready in won.items() if ready.goal.pieces & bits]
        others = _cheapest(goal for goal in goals if not goal.pieces & bits)
        return len(at_stake) - len(self._played(others, at_stake))

    def _could_be_ready(self, game: int, goals: Sequence[Goal]) -> bool:
        """Most games never come near the cards of a win, and need not be played."""
        cards, tutors = self._reach(game)
        return any((goal.singles & ~cards).bit_count() <= tutors for goal in goals)

    def _within_reach(self, deal: Deal) -> tuple[int, int]:
        """Give the cards that could be drawn if every spell were free, and how many of them are tutors."""
        cards, tutors, depth = 0, 0, len(self.deck.at_hand) + HAND + self.turns
        for at, card in enumerate((*self.deck.at_hand, *deal.order)):
            if at == depth:
                break
            cards |= card.bit
            if use := card.use:
                tutors += bool(use.finds)
                depth += bool(use.finds) + max(use.draws, use.looks) + use.draws_each_turn * self.turns
        return cards, tutors


def _cheapest(goals: Iterable[Goal]) -> tuple[Goal, ...]:
    """Leave out each that only adds cards to another."""
    kept: list[Goal] = []
    for goal in sorted(goals, key=lambda goal: (goal.pieces.bit_count(), goal.mana)):
        fewer = (one for one in kept if not one.pieces & ~goal.pieces and len(one.to_start) <= len(goal.to_start))
        if not any(set(one.needs) <= set(goal.needs) for one in fewer):
            kept.append(goal)
    return tuple(sorted(kept, key=lambda goal: goal.mana))
