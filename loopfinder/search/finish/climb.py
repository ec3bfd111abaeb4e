"""Plays a finish by hill climbing: it takes the fewest plays that come nearer to a win, and repeats them."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from loopfinder.analysis.tuning import TUNING
from loopfinder.check.finish import is_a_prop
from loopfinder.check.loop import CheckedLoop
from loopfinder.game import moves
from loopfinder.game.credit import deficit
from loopfinder.game.ledger import Ledger, ledger_of
from loopfinder.game.moves import Move
from loopfinder.game.objects import YOU, Illegal
from loopfinder.game.state import Game
from loopfinder.game.table import LARGEST
from loopfinder.mechanics.finishers import Aim, digs, finishers_of
from loopfinder.search.certify.notes import Notes
from loopfinder.search.certify.stopping import waited
from loopfinder.search.finish.choices import Finishing
from loopfinder.search.finish.progress import progress
from loopfinder.search.limits import MOST_IN_A_ROW
from loopfinder.search.start import Meter

Play = tuple[str, str]  # the label of a piece, and the name of its move


class Point(NamedTuple):
    """It is a state of a finish, with nothing on the stack."""

    notes: Notes
    mana: Ledger
    plays: tuple[Play, ...] = ()
    has_paid_x: bool = False


@dataclass
class Climb:
    loop: CheckedLoop
    aim: Aim
    x: int
    passes: int | None  # whose mana it has, or None for as many as it takes
    spared: frozenset[Play]  # those that another pass would make as well
    meter: Meter
    most_work: float

    def top(self, point: Point) -> Point:
        """Give the point from which no few plays come any nearer."""
        while not point.notes.game.over and (higher := self._first_step_up(point)):
            plays = higher.plays[len(point.plays) :]
            point = higher
            while not point.notes.game.over and (again := self._after(point, plays)) and self._is_up(again, point):
                point = again
        return point._replace(notes=self._waited(point.notes) or point.notes)

    def height(self, game: Game) -> Fraction:
        return progress(self.aim, game, self.loop.start)

    def _first_step_up(self, start: Point) -> Point | None:
        points = [start]
        for left in reversed(range(TUNING.finish_plays)):
            further = []
            for point in points:
                for move in self._plays(point.notes.game):
                    if (left or _could_finish(move)) and (after := self._played(point, move)):
                        if self._is_up(after, start):
                            return after
                        further.append(after)
            points = further
        return None

    def _is_up(self, point: Point, start: Point) -> bool:
        game = point.notes.game
        if start.has_paid_x and point.mana.paid != start.mana.paid and not game.won:
            return False  # the mana is better spent on a larger X
        return game.over or self.height(game) > self.height(start.notes.game)

    def _after(self, start: Point, plays: tuple[Play, ...]) -> Point | None:
        point: Point | None = start
        for play in plays:
            if point and not point.notes.game.over:
                move = next((move for move in self._plays(point.notes.game) if play_of(move) == play), None)
                point = move and self._played(point, move)
        return point

    def _played(self, point: Point, move: Move) -> Point | None:
        """Make a play and resolve all that comes of it."""
        notes = self._resolved(point.notes, move)
        if not notes or len(notes.game.doubts) > len(point.notes.game.doubts):
            return None
        log, mana = notes.log[len(point.notes.log) :], Ledger()
        if any(event.kind == "move" and event.what and is_a_prop(self.loop, event.what) for event in log):
            return None
        mana.add(point.mana)
        mana.add(own := ledger_of({}, {}, log, on_credit=True))
        if own.paid and not self._can_afford(mana, point.mana, is_new=play_of(move) not in point.plays):
            return None
        asked = (choice.topic for made in notes.moves[len(point.notes.moves) :] for choice in made.choices)
        return Point(notes, mana, (*point.plays, play_of(move)), point.has_paid_x or "X" in asked)

    def _can_afford(self, mana: Ledger, before: Ledger, is_new: bool) -> bool:
        """Starting mana pays only for what no number of passes could, and only for the first play of its kind."""
        allowed = min(LARGEST, self._lacking(mana, None)) if is_new else self._lacking(before, self.passes)
        return self._lacking(mana, self.passes) <= allowed

    def _lacking(self, mana: Ledger, passes: int | None) -> int:
        each, times = self.loop.passes[-1].stretch.ledger, passes or mana.paid.total()
        made = mana.made + Counter({kind: count * times for kind, count in each.made.items()})
        return deficit(made, mana.paid + Counter({kind: count * times for kind, count in each.paid.items()}))

    def _resolved(self, notes: Notes, move: Move) -> Notes | None:
        chooser = Finishing(self.aim, self.x, self._color)
        try:
            for _ in range(MOST_IN_A_ROW):
                if self.meter.checking > self.most_work:
                    break
                self.meter.count_checking(1, len(notes.game.objects))
                notes = notes.after(move, chooser)
                if notes.game.over or not notes.game.stack:
                    return notes
                move = moves.resolution(notes.game)
        except Illegal:
            pass
        return None

    @property
    def _color(self) -> str:
        finishers = (card for card in self.loop.player.cards.values() if finishers_of(card))
        symbols = Counter(symbol for card in finishers for symbol in card.faces[0].cost or () if symbol in "WUBRG")
        return max(symbols, key=symbols.__getitem__, default="")

    def _waited(self, notes: Notes) -> Notes | None:
        """Go on until your next draw, if a condition is met or a library is empty."""
        game = notes.game
        decked = any(not game.size_of("library", seat) for seat in game.opponents)
        if game.over or not game.goes_round or not (self.height(game) == 1 if self.aim == "condition" else decked):
            return None
        length = len(self.loop.passes[-1].stretch.played)
        later = waited(notes, length, lambda later: later.untaps and later.game.step == "first main")
        return later if later and (later.game.over or later.game.seats != game.seats) else None

    def _plays(self, game: Game) -> list[Move]:
        """Those of the cards that could finish come first."""
        pieces = [thing for thing in game.objects.values() if thing.named and thing.controller == YOU]
        every = (move for thing in pieces for move in moves.moves_of(game, thing) if play_of(move) not in self.spared)
        return sorted(every, key=lambda move: not _could_finish(move))


def _could_finish(move: Move) -> bool:
    card = move.thing.card if move.thing else None
    return card is not None and bool(finishers_of(card) or digs(card))


def play_of(move: Move) -> Play:
    assert move.thing
    return move.thing.label, move.name
