"""Finds the plays with which an opponent stops a loop, by playing each one and trying to go on."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from loopfinder.analysis.loop import Loop
from loopfinder.analysis.timing.schedule import opening_moves
from loopfinder.analysis.tuning import TUNING
from loopfinder.check.proof import WORST_TO_BEST, Claim, Doubt
from loopfinder.game.credit import starting_mana
from loopfinder.game.objects import YOU
from loopfinder.game.state import Game
from loopfinder.mechanics.props import Prop
from loopfinder.oracle import ir
from loopfinder.search.certify.attack import could_attack
from loopfinder.search.interruptions import (
    Interruption,
    Moment,
    Part,
    WayThrough,
    Window,
    continuations,
    interruptions,
    their_moves,
    windows_of,
)
from loopfinder.search.replay import Replay, attempt, sketch

Spare = (
    ir.Card | Prop | str
)  # another permanent of yours, one more of a prop, or a counter on the piece with that label


class Stop(NamedTuple):
    """No way was found to go on after this play with no more than the line has."""

    moment: Moment
    play: Interruption
    more_mana: int = 0  # with which there is one
    spare: Spare | None = None  # with which the line survives


@dataclass
class Attempts:
    """It keeps what was seen while an opponent's cards were tried against one line."""

    is_wanted: Callable[[Part, Interruption], bool] = lambda part, play: True
    had_a_window: bool = False  # in which one of the cards could be played
    ways: set[WayThrough] = field(default_factory=set)  # in which the line got through
    doubts: dict[Doubt, None] = field(default_factory=dict)
    work: float = 0

    @property
    def is_cut_short(self) -> bool:
        return self.work > TUNING.opposing_work

    def plays_at(self, game: Game, part: Part, cards: Sequence[ir.Card]) -> Iterator[Interruption]:
        for move in their_moves(game, cards):
            self.had_a_window = True
            plays = () if self.is_cut_short else interruptions(game, move)
            yield from (play for play in plays if not self.is_cut_short and self.is_wanted(part, play))


def worst_of(stops: Iterable[Stop]) -> Stop | None:
    """Give the first that no mana gets through, or else the one that takes the most."""
    worst = None
    for stop in stops:
        if not stop.more_mana:
            return stop
        worst = max(worst or stop, stop, key=lambda one: one.more_mana)
    return worst


def does_as_much(claim: Claim, goal: Claim) -> bool:
    is_as_good = WORST_TO_BEST.index(claim.outcome) >= WORST_TO_BEST.index(goal.outcome)
    return is_as_good and set(claim.results) >= set(goal.results) and set(claim.locks) >= set(goal.locks)


def stops_in(
    replay: Replay, goal: Claim | None, cards: Sequence[ir.Card], attempts: Attempts, passes: int
) -> Iterator[Stop]:
    """Try the set-up and so many passes. With no `goal` to check, it is enough that the line still yields as it did."""
    for window in windows_of(replay.line, passes):
        for play in attempts.plays_at(window.game, window.moment.part, cards):
            unused = list(cards)
            unused.remove(next(card for card in cards if play.move.thing and card == play.move.thing.card))
            if stop := _stop(replay, goal, window, play, unused, attempts):
                yield stop


def _stop(
    replay: Replay, goal: Claim | None, window: Window, play: Interruption, unused: list[ir.Card], attempts: Attempts
) -> Stop | None:
    found, meter = Stop(window.moment, play), replay.line.start.meter
    for way, line in continuations(replay.line, window, play):
        before, again = meter.work, (None if goal else sketch(line)) or attempt(line)
        attempts.work += meter.work - before
        if not again or not _was_interrupted(again) or not replay.gains.keys() <= again.gains.keys():
            continue
        if not goal and not _looks_as_good(again, replay):
            continue
        more = _mana_to_start(again) - _mana_to_start(replay)
        if 0 < found.more_mana <= more:
            continue
        if goal and not ((loop := Loop.of(again)) and does_as_much(loop.claim, goal)):
            continue
        if more > 0:
            found = found._replace(more_mana=more)
        elif later := worst_of(stops_in(again, goal, unused, attempts, 1) if unused else ()):
            found = found if found.more_mana else later
        else:
            attempts.ways.add(way)
            attempts.doubts |= dict.fromkeys(again.doubts)
            return None
    return found


def _looks_as_good(again: Replay, replay: Replay) -> bool:
    """Haste and a lock's pieces yield nothing that is counted."""
    if replay.line.start.goes_round:
        return again.passes[-1].positions[1].core == replay.passes[-1].positions[1].core
    return could_attack(again) or not could_attack(replay)


def _was_interrupted(replay: Replay) -> bool:
    return any(played.move.seat != YOU and played.move.thing for played in replay.setup)


def _mana_to_start(replay: Replay) -> int:
    log = (event for played in opening_moves(replay) for event in played.after.log)
    return len(starting_mana(log)) if replay.line.start.on_credit else 0
