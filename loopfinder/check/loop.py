"""Shows that a pass is a loop: nothing but a player's reserves ever stops it."""

from __future__ import annotations

from dataclasses import field
from functools import cached_property
from typing import Literal

from loopfinder.check.induction import GROWING, InductionStep, Pass, step_from
from loopfinder.check.player import Player, Stretch, plays_in
from loopfinder.check.playout import Passes, Playout, Totals
from loopfinder.check.refusal import Fault, Refusal
from loopfinder.check.reserves import changes_between, refilled
from loopfinder.game.credit import pays
from loopfinder.game.objects import YOU
from loopfinder.game.state import Game
from loopfinder.value import Value

MOST_PASSES = 45  # that are played before a rule shows
PATIENCE = 13  # passes that may show none: ten props can give way to tokens, and three more show growth
LARGEST_BOARD = 200


class CheckedLoop(Value, eq=False):
    player: Player
    setup: Stretch
    start: Game  # from which passes are counted
    passes: list[Pass]  # as they were played, with every reserve made good after each
    step: InductionStep
    _playouts: dict[object, tuple[Playout, int, int]] = field(default_factory=dict)  # each with its moves and work

    @classmethod
    def of(cls, player: Player) -> CheckedLoop:
        """Play the set-up and enough passes to show that they loop. Raises Refusal."""
        certificate = player.certificate
        if any(plays_in(moves) != plays_in(certificate.pass_) for moves in certificate.first_passes):
            raise Refusal(Fault.OTHER_PLAYS)
        setup = player.set_up()
        # What the set-up did to opponents does not count toward a win.
        start = refilled(setup.after, setup.before, setup.after.opponents, trace=0)
        start.seats = (YOU, *certificate.start.aim) if certificate.start.aim else start.seats
        passes: list[Pass] = []
        return cls(player, setup, start, passes, _endless_step(player, start, passes))

    @property
    def last(self) -> Game:
        """Give the state after the last pass that was played, at which a way to stop is tried."""
        return refilled(self.passes[-1].stretch.after, self.start, self.start.seats)

    @cached_property
    def _real_table(self) -> Game:
        game = self.start.copy()
        game.sparring = False
        return game

    @cached_property
    def playout(self) -> Playout | None:
        """Give how it ends at the real table, or None where no pass brings anyone nearer to losing."""
        changes = (changes_between(one.stretch.before, one.stretch.after) for one in self.passes)
        at_stake = any(change < 0 for some in changes for change in some.values())
        return self.play_out() if at_stake else None

    def play_out(self, limit: int | None = None, counting: Literal["any", "whole", "none"] = "any") -> Playout:
        """Play it at the real table. Asked again, it is counted as work again, but is not played again."""
        player = self.player
        player.begin_a_run()
        if known := self._playouts.get((limit, counting)):
            player.moves, player.work = player.moves + known[1], player.work + known[2]
            return known[0]
        moves, work = player.moves, player.work
        playout = Passes(player, self.step, Totals(self._real_table), limit, counting).run()
        self._playouts[limit, counting] = playout, player.moves - moves, player.work - work
        return playout


def _endless_step(player: Player, start: Game, passes: list[Pass]) -> InductionStep:
    """Play passes until some of them show that all the rest will go alike."""
    game, window, misses = start, list[Pass](), 0
    fault, number, wait_until = Fault.IRREGULAR, 0, 0
    while len(passes) < MOST_PASSES and misses <= PATIENCE and len(game.objects) < LARGEST_BOARD:
        passes.append(one := Pass.played(player, game, number))
        if not pays(one.stretch.ledger.made, one.stretch.ledger.paid):
            raise Refusal(Fault.UNPAID, f"pass {number + 1:,}")
        if one.stretch.outlasts_credit:
            raise Refusal(Fault.UNPAID, "mana does not last from one phase to the next")  # CR 106.4
        game, number = refilled(one.stretch.after, start, start.seats), number + 1
        window = [*window, one][-GROWING:] if one.match and number > len(player.certificate.first_passes) else []
        if number < wait_until:
            continue
        steps = (step_from(player, window[-size:], start.seats) for size in (2, GROWING) if size <= len(window))
        step = None
        for found in filter(None, steps):
            if found.holds_for is None:
                return found
            step = max(step or found, found, key=lambda step: step.holds_for or 0)
        if step and step.holds_for and step.holds_for > len(step.window):  # go on from where a guard fails
            fault, wait_until = Fault.RUNS_OUT, step.window[0].number + step.holds_for
            if step.exact and not any(one.match and one.match.spare for one in step.window):
                game, number, window = step.state_after(step.holds_for), wait_until, []
        else:
            fault, misses = fault if one.match else Fault.DOES_NOT_RETURN, misses + 1
            if len(window) == GROWING and fault is Fault.DOES_NOT_RETURN:  # only its first passes did not
                fault = Fault.IRREGULAR
            if len(window) == GROWING and _next_board(one.stretch) >= LARGEST_BOARD:
                break
    raise Refusal(fault)


def _next_board(last: Stretch) -> float:
    """Give how many objects another pass would leave, if it multiplied them as this one did."""
    return len(last.after.objects) ** 2 / len(last.before.objects)
