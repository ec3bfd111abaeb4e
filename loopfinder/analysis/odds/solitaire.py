"""Plays one game with no opponents, as a plain player would, until some win is ready to start."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import reduce
from operator import or_
from typing import NamedTuple

from loopfinder.analysis.odds.goals import Goal, Need
from loopfinder.analysis.odds.payment import GENERIC, Mana, left_after
from loopfinder.analysis.odds.shuffles import HAND, Card, Deal
from loopfinder.analysis.odds.uses import CardUse, Land


class Ready(NamedTuple):
    turn: int
    goal: Goal


class _Payment(NamedTuple):
    left: Mana
    bursts: tuple[Card, ...]  # that it takes


class Solitaire:
    def __init__(self, deal: Deal, at_hand: Sequence[Card], goals: Sequence[Goal], pieces: int, held: int) -> None:
        """The goals come cheapest first. Of all their `pieces`, those that are `held` are never put to another use."""
        self.goals, self.pieces, self.held, self.at_hand = goals, pieces, held, at_hand
        self.library = [*deal.order[: HAND - 1 : -1]]  # the top card is last
        self.hand: list[Card] = []  # with the command zone
        self.have = 0  # the cards that are in hand, in play, or in the graveyard by choice
        self.out: dict[Card, int] = {}  # on the battlefield, since which turn
        self.buried: list[Card] = []
        self.paid: set[tuple[int, Mana]] = set()  # what has been attached, transformed or charged
        self.sources: list[int] = []
        self.pool: Mana = ()
        self.turn = self.lands = self.draws = 0
        self.has_played_a_land = self.has_stacked_the_top = False
        for card in (*deal.order[:HAND], *at_hand):
            self._take(card)
        self._discard(HAND - deal.kept)

    def play(self, turns: int) -> Ready | None:
        for self.turn in range(1, turns + 1):
            self.pool, self.has_played_a_land = tuple(sorted(self.sources)), False
            self._draw(1 + self.draws)  # CR 103.8c: in a multiplayer game, the first player draws too
            while True:
                self._play_a_land()
                whole = [goal for goal in self.goals if not goal.singles & ~self.have]
                if goal := next(filter(self._can_start, whole), None):
                    return Ready(self.turn, goal)
                if not self._make_a_play(whole):
                    break
        return None

    def _make_a_play(self, whole: Sequence[Goal]) -> bool:
        """Ramp comes first, but for a win whose cards are all there. Then tutors, card draw, and other pieces."""
        usable = [(card, card.use) for card in self.hand if card.use and len(card.use.cost) <= len(self.pool)]
        usable = [(card, use) for card, use in usable if not card.bit & (self.held if use.stays else self.pieces)]
        usable.sort(key=lambda entry: len(entry[1].cost))
        ramp = [(card, use) for card, use in usable if use.ramps]
        return (
            any(self._use(card, use) for card, use in ramp if not use.slow and len(use.sources) >= len(use.cost))
            or any(map(self._prepare, whole[:1]))
            or any(self._use(card, use) for card, use in ramp)
            or (not whole and any(self._tutor(card, use) for card, use in usable if use.finds))
            or any(self._use(card, use) for card, use in usable if use.digs)
            or any(map(self._prepare, whole[1:] if whole else self._nearest()[:1]))
        )

    def _nearest(self) -> list[Goal]:
        lacking = ~self.have
        return sorted(self.goals, key=lambda goal: (goal.singles & lacking).bit_count())

    # Cards

    def _take(self, card: Card) -> None:
        self.hand.append(card)
        self.have |= card.bit

    def _lose(self, card: Card) -> None:
        self.hand.remove(card)
        self.have &= ~card.bit

    def _draw(self, count: int, looks: int = 0) -> None:
        """It looks at so many first, and draws those that it wants the most."""
        if looks:
            self.library[-looks:] = sorted(self.library[-looks:], key=self._worth)
        for _ in range(min(count, len(self.library))):
            self._take(self.library.pop())
        self.has_stacked_the_top &= not count

    def _discard(self, count: int) -> None:
        for _ in range(count):
            if cards := [card for card in self.hand if card not in self.at_hand]:
                self._lose(min(cards, key=self._worth))

    def _worth(self, card: Card) -> int:
        """Rank pieces and tutors, then a land where few are left, other uses, spare lands and all else."""
        if card.bit & self.pieces or (card.use and card.use.finds):
            return 4
        if card.land:
            return 3 if sum(other.land is not None and other is not card for other in self.hand) < 2 else 1
        return 2 if card.use else 0

    # Mana

    def _play_a_land(self) -> None:
        if self.has_played_a_land or not (lands := [(card, card.land) for card in self.hand if card.land]):
            return
        colors = reduce(or_, self.sources, 0)
        wants_mana = any(
            len(card.cost) == len(self.pool) + 1 for card in self.hand if card.use or card.bit & self.pieces
        )

        def merit(entry: tuple[Card, Land]) -> tuple[int, ...]:
            """A tapped land goes on a turn when its mana would not be used."""
            card, land = entry
            more = (reduce(or_, land.mana, 0) & ~colors).bit_count()
            is_a_spell_too = card.use is not None or bool(card.cost and card.bit & self.pieces)
            return not is_a_spell_too, bool(land.mana), land.tapped != wants_mana, len(land.mana), more

        card, land = max(lands, key=merit)
        self.has_played_a_land, self.lands = True, self.lands + 1
        self._put_out(card)
        self._add_sources(land.mana, land.tapped)

    def _add_sources(self, mana: Mana, slow: bool) -> None:
        self.sources += mana
        if not slow:
            self.pool = tuple(sorted(self.pool + mana))

    def _payment(self, cost: Mana, spared: int = 0) -> _Payment | None:
        """It uses mana that comes only once if it must, but not from the `spared` cards."""
        pool, bursts = self.pool, list[Card]()
        spare = [(card, card.use) for card in self.hand if card.use and card.use.burst and not card.bit & spared]
        spare.sort(key=lambda entry: -len(entry[1].cost))
        while (left := left_after(pool, cost)) is None:
            if not spare:
                return None
            card, use = spare.pop()
            if (less := left_after(pool, use.cost)) is not None:
                pool = tuple(sorted(less + use.burst))
                bursts.append(card)
        return _Payment(left, tuple(bursts))

    def _pay(self, cost: Mana, spared: int = -1) -> bool:
        if not (payment := self._payment(cost, spared)):
            return False
        self.pool = payment.left
        for card in payment.bursts:
            self._lose(card)
        return True

    # Plays

    def _put_out(self, card: Card) -> None:
        self.hand.remove(card)
        self.out[card] = self.turn

    def _use(self, card: Card, use: CardUse, more: Mana = ()) -> bool:
        if not self._pay(card.fee + use.cost + more):
            return False
        (self._put_out if use.stays else self._lose)(card)
        self._add_sources(use.sources, use.slow)
        self.lands, self.draws = self.lands + use.lands, self.draws + use.draws_each_turn
        self.hand += [Card("", 0, land=land) for land in use.lands_to_hand]
        self._draw(use.draws, use.looks)
        self._discard(use.discards)
        return True

    def _tutor(self, tutor: Card, use: CardUse) -> bool:
        """It fetches a piece of the nearest win that it can."""
        if self.has_stacked_the_top:
            return False
        found = [card for card in self.library if card.bit & self.pieces and card.name in use.finds]
        for goal in self._nearest() if found else ():
            for need in goal.needs:
                fits = use.finds_to in ("hand", "library", need.part.zone) and need.part.is_piece
                if fits and not need.cards & self.have:
                    for card in (card for card in found if card.bit & need.cards):
                        return self._fetch(tutor, use, card)
        return False

    def _fetch(self, tutor: Card, use: CardUse, card: Card) -> bool:
        if not self._use(tutor, use, (GENERIC,) * len(card.cost) if use.pays_for_it else ()):
            return False
        if card not in self.library:  # the tutor drew it
            return True
        self.library.remove(card)
        if use.finds_to == "library":
            self.library.append(card)
            self.has_stacked_the_top = True
            return True
        self._take(card)
        if use.finds_to == "battlefield":
            self._put_out(card)
        elif use.finds_to == "graveyard":
            self.hand.remove(card)
            self.buried.append(card)
        return True

    # Wins

    def _filled(self, goal: Goal) -> Iterator[tuple[Need, list[Card]]]:
        """Give the cards that meet each need, which may be too few: those that are out, and then the cheapest."""
        taken = 0
        for need in goal.needs:
            zone = need.part.zone
            placed = self.out if zone == "battlefield" else () if zone == "hand" else self.buried
            cards = [card for card in placed if card.bit & need.cards & ~taken]
            if len(cards) < need.part.count and not need.of_lands:
                held = (card for card in self.hand if card.bit & need.cards & ~taken)
                cards += sorted(held, key=lambda card: len(card.cost))
            cards = cards[: need.part.count]
            taken |= sum(card.bit for card in cards)
            yield need, cards

    def _cost_to_cast(self, need: Need, card: Card) -> Mana:
        return card.fee + (card.cost if need.mana is None else need.mana)

    def _can_start(self, goal: Goal) -> bool:
        cost, used = goal.to_start, 0
        for need, cards in self._filled(goal):
            part = need.part
            if (self.lands if need.of_lands else len(cards)) < part.count:
                return False
            if need.of_lands:
                cost += (GENERIC,) * part.count if part.tapped_for_mana else ()
                continue
            for card in cards:
                used |= card.bit
                if part.zone != "battlefield":
                    cost += card.fee
                    continue
                if (part.waits and self.out.get(card, self.turn) == self.turn) or (card not in self.out and card.land):
                    return False
                if card not in self.out:
                    cost += self._cost_to_cast(need, card)
                elif part.tapped_for_mana:
                    cost += (GENERIC,) * len(card.land.mana if card.land else card.use.sources if card.use else ())
                if (card.bit, need.then) not in self.paid:
                    cost += need.then
        return self._payment(tuple(sorted(cost)), used) is not None

    def _prepare(self, goal: Goal) -> bool:
        """Make the dearest payment toward it that can be made now: first for what has to wait a turn."""
        plays = [
            (need, card, need.then if card in self.out else self._cost_to_cast(need, card))
            for need, cards in self._filled(goal)
            for card in cards
            if need.part.zone == "battlefield" and not card.land
            if card not in self.out or (need.then and (card.bit, need.then) not in self.paid)
        ]
        plays.sort(key=lambda play: (not play[0].part.waits, -len(play[2])))
        for need, card, cost in plays:
            if self._pay(cost, -1 if goal.singles & ~self.have else self.pieces | card.bit):
                if card in self.out:
                    self.paid.add((card.bit, need.then))
                    return True
                self._put_out(card)
                if card.use and card.use.stays:
                    self._add_sources(card.use.sources, card.use.slow)
                return True
        return False
