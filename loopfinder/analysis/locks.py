"""Finds and proves locks: cards that together keep opponents from playing, round after round."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import combinations, islice

from loopfinder.analysis.loop import Loop
from loopfinder.analysis.store import Store
from loopfinder.analysis.suppliers import Supply
from loopfinder.analysis.tuning import TUNING
from loopfinder.check.probes import Probes
from loopfinder.check.refusal import Refusal
from loopfinder.game.state import Game
from loopfinder.game.table import FIRST_OPPONENT, LARGEST, TAP_FOR_ANY, Piece, Table, plain
from loopfinder.game.watched_history import WatchedHistory
from loopfinder.mechanics.props import Prop
from loopfinder.mechanics.restraints import could_renew, must_be_renewed, restrains, widens
from loopfinder.oracle import ir
from loopfinder.search.line import Line
from loopfinder.search.replay import Replay, attempt
from loopfinder.search.rounds import layouts, lines_from
from loopfinder.search.start import Start, pieces_of

_LAND = plain(frozenset({"land"}), mana=(TAP_FOR_ANY,))


@dataclass
class LockSearch:
    table: Table
    moves: int = TUNING.free_moves  # for each table
    complete: bool = True
    work: float = 0

    def among(self, pieces: Sequence[Piece]) -> list[Loop]:
        """Give the locks of any few of these cards that take all of those few."""
        found: list[Loop] = []
        for size in range(2, TUNING.small_set + 1):
            for some in combinations(pieces, size):
                if not any(lock.labels <= {piece.label for piece in some} for lock in found):
                    found += self._needing(some)
        return found

    def in_deck(self, supply: Supply, commanders: Sequence[str], most_cards: int) -> list[Loop]:
        """Give the locks of two cards."""
        keys = [card for card in supply.cards if restrains(card) or must_be_renewed(card)]
        pairs = {frozenset((key, card)): (key, card) for key in keys for card in supply.cards if card is not key}
        small = (pair for pair in pairs.values() if sum(card.name not in commanders for card in pair) <= most_cards)
        tried = (pieces_of(pair, commanders) for pair in small if _is_worth_trying(pair))
        found = (self._needing(pieces) for pieces in tried if self._might_lock(pieces, supply.store))
        return [supplied for locks in found for lock in locks if (supplied := supply.loop(lock))]

    def _might_lock(self, pieces: Sequence[Piece], store: Store) -> bool:
        """Few pairs do, so only that is stored. A lock is found and checked afresh."""

        def work_out() -> bool:
            search = LockSearch(self.table)
            return any(search._locks(pieces)) or not search.complete

        return store.recall(("lock", pieces, self.table), (), work_out)

    def _needing(self, pieces: Sequence[Piece]) -> list[Loop]:
        cards = [piece.card for piece in pieces]
        found = list(islice(self._locks(pieces), 1)) if _is_worth_trying(cards) else []
        return [] if found and any(map(self._holds_alone, pieces)) else found

    def _holds_alone(self, piece: Piece) -> bool:
        """The checker takes no single card, so it is given with one that has no text."""
        blank = Piece(ir.Card("", (plain(frozenset({"enchantment"})),)), "no text")
        return any(self._locks((piece, blank)))

    def _locks(self, pieces: Sequence[Piece]) -> Iterator[Loop]:
        cards = [piece.card for piece in pieces]
        renewed = any(map(must_be_renewed, cards))
        lands = _lands(2 * LARGEST)
        start = Start(tuple(pieces), WatchedHistory.of(cards), self.table, lands, on_credit=False, goes_round=True)
        with_effect = renewed and not any(map(restrains, cards))
        for game, layout in islice(layouts(start), 1 if renewed else TUNING.many):
            if renewed or _binds_now(game, cards):
                lines = lines_from(start, game, layout, with_effect, self.moves)
                for replay in filter(None, map(_with_fewest_lands, islice(lines, TUNING.few))):
                    if lock := Loop.of(replay):
                        yield replace(lock, alone=True)
                self.complete &= start.meter.work < self.moves
        self.work += start.meter.work + start.meter.checking


def _is_worth_trying(cards: Sequence[ir.Card]) -> bool:
    others = [card for card in cards if not restrains(card) and not must_be_renewed(card)]
    helps = could_renew if any(map(must_be_renewed, cards)) else widens
    return len(others) < len(cards) and all(map(helps, others))


def _binds_now(game: Game, cards: Sequence[ir.Card]) -> bool:
    """Take a quick look at an opponent's main phase."""
    game, probes = game.copy(), Probes(cards)
    game.active, game.layers = FIRST_OPPONENT, None
    with suppress(Refusal):
        return not probes.can_make_mana(game, FIRST_OPPONENT) or not probes.can_resolve_a_spell(game, FIRST_OPPONENT)
    return False


def _lands(number: int) -> tuple[Prop, ...]:
    shares = {"land": min(number, LARGEST), "further land": number - LARGEST}
    return tuple(Prop(_LAND, count, label=label) for label, count in shares.items() if count > 0)


def _with_fewest_lands(line: Line) -> Replay | None:
    if not (replay := attempt(line)):
        return None
    stretches = (replay.setup, *(one.played for one in (*replay.warm_up, *replay.passes)))
    most = max(sum(len(event.paid) for played in some for event in played.after.log) for some in stretches)
    fewer = attempt(replace(line, start=replace(line.start, props=_lands(most))))
    is_the_same = fewer and [len(one.played) for one in fewer.passes] == [len(one.played) for one in replay.passes]
    return fewer if is_the_same else replay
