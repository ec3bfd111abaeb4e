"""Plays a line without a loop at a real table, and holds it to what such a line may assume."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from loopfinder.check.ending import Allowance
from loopfinder.check.refusal import Refusal
from loopfinder.game import moves
from loopfinder.game.moves import Move
from loopfinder.game.objects import YOU, Event, Illegal
from loopfinder.game.state import Chooser, Demand, Game
from loopfinder.game.table import LIBRARY
from loopfinder.search.follow import Played, Script, move_for
from loopfinder.search.line import Answer, Step, top_of
from loopfinder.search.start import Start, lay_out
from loopfinder.value import Value

PlayMove = Callable[[Game, Move, Any], Game]


class RealStart(Start):
    """Libraries have their real size, players who lose leave, and the turn passes round the table."""

    @cached_property
    def backdrop(self) -> Game:
        game = super().backdrop.copy()
        game.sparring, game.goes_round = False, True
        for pile in game.zone("library"):
            game.put(pile.but(count=LIBRARY))
        return game


class Playthrough(Value, eq=False):
    start: Start
    layout: tuple[Answer, ...]
    laid_out: Game
    allowance: Allowance
    play: PlayMove = moves.play
    steps: tuple[Step, ...] = ()
    played: tuple[Played, ...] = ()
    late: bool = False  # your next turn has begun

    @classmethod
    def begin(
        cls,
        start: Start,
        chooser: Chooser,
        layout: Sequence[Answer],
        play: PlayMove = moves.play,
        demands: list[Demand] | None = None,
    ) -> Playthrough:
        """`layout` holds the chooser's answers, once it has given them."""
        game = lay_out(start, chooser, demands)
        counters = sum(answer.picks[0] for answer in layout if answer.topic == "counters")
        try:
            return cls(start, tuple(layout), game, Allowance.at_the_start(game, counters), play)
        except Refusal as refusal:
            raise Illegal(str(refusal)) from refusal

    @property
    def game(self) -> Game:
        return self.played[-1].after if self.played else self.laid_out

    @property
    def log(self) -> list[Event]:
        return [event for played in self.played for event in played.after.log]

    @property
    def beaten(self) -> int:
        """Count the opponents who have lost, once nothing is left on the stack that could still make you lose."""
        game, everyone = self.game, len(self.start.table.opponent_life)
        return everyone if game.over else 0 if game.stack else everyone - len(game.opponents)

    def after(self, move: Move, chooser: Chooser) -> Playthrough:
        """Make one move. Raises Illegal."""
        before = self.game
        if self.late and before.step == "first main":
            raise Illegal("it takes longer than until your next draw step")
        self.start.meter.count(len(before.objects))
        game = self.play(before, move, chooser)
        try:
            allowance = self.allowance.after(move, game)
        except Refusal as refusal:
            raise Illegal(str(refusal)) from refusal
        under = before.objects[before.stack[-1]] if before.stack and move.kind != "resolve" else None
        return replace(
            self,
            allowance=allowance,
            played=(*self.played, Played(move, game, True, under)),
            late=self.late or any((e.kind, e.detail, e.who) == ("begin", "untap", YOU) for e in game.log),
        )

    def completing(self, step: Step) -> Playthrough:
        """Take the step that was just begun again for each like trigger, or each like prop."""
        run = self
        while (step.kind == "resolve" or step.bulk) and not run.game.over:
            run = run.resolving_to(step.top) if step.bulk else run
            if run.game.over or not (move := _move(run.game, step)):
                break
            run = run.after(move, Script(step.answers))
        return replace(run, steps=(*self.steps, step))

    def resolving_to(self, top: str) -> Playthrough:
        run = self
        while run.game.stack and top_of(run.game) != top and not run.game.over:
            run = run.completing(Step("resolve", top_of(run.game)))
        return run


def follow(
    start: Start, layout: Sequence[Answer], steps: Iterable[Step], play: PlayMove = moves.play
) -> Playthrough | None:
    """Play the steps on a table laid out afresh, less those that cannot be taken there."""
    try:
        run = Playthrough.begin(start, Script(layout), layout, play)
        for step in steps:
            if not step.top or any(run.game.objects[id].label == step.top for id in run.game.stack):
                run = run.resolving_to(step.top)
            if not run.game.over and (move := _move(run.game, step)):
                run = run.after(move, Script(step.answers)).completing(step)
        return run.resolving_to("")
    except Illegal:
        return None


def _move(game: Game, step: Step) -> Move | None:
    if step.kind == "resolve":
        return moves.resolution(game) if top_of(game) == step.top else None
    return move_for(game, step)
