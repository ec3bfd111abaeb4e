"""Finds the plays with which an opponent stops what is played once: a loop's ending, or a win without a loop."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import takewhile

from loopfinder.analysis.finite_wins import FiniteWin
from loopfinder.analysis.loop import Loop
from loopfinder.analysis.opposition.stops import Attempts, Stop, does_as_much
from loopfinder.analysis.tuning import TUNING
from loopfinder.check import certificate
from loopfinder.check.certificate import Moves
from loopfinder.check.names import Names
from loopfinder.check.proof import Proof, conclude, prove
from loopfinder.check.refusal import Refusal
from loopfinder.game import moves
from loopfinder.game.objects import Illegal
from loopfinder.game.table import LARGEST
from loopfinder.oracle import ir
from loopfinder.search.certify.drafts import cards_on
from loopfinder.search.certify.notes import Notes, folded
from loopfinder.search.certify.submit import certify
from loopfinder.search.follow import Script, move_for
from loopfinder.search.interruptions import TO_THEIR_TURN, Interruption, Moment, Part, WayThrough, their_main_phase
from loopfinder.search.line import top_of
from loopfinder.value import Value


class LastMoves(Value, eq=False):
    part: Part
    proof: Proof
    written: Moves
    names: Names
    prove_with: Callable[[Moves], Proof]  # others in their place; raises Refusal

    @classmethod
    def of_win(cls, win: FiniteWin) -> LastMoves:
        written, cards = win.proof.certificate, cards_on(win.playthrough.start)
        return cls(
            "pass", win.proof, written.setup, Names(list(cards.values())),
            lambda others: prove(replace(written, setup=others), cards),
        )  # fmt: skip

    @classmethod
    def of_loop(cls, loop: Loop) -> LastMoves | None:
        if not loop.proof.played_once:
            return None
        proof = _with_some_to_spare(loop)
        stop, ending = proof.certificate.stop, proof.certificate.ending
        assert ending
        return cls(
            "finish", proof, ending.moves, loop.checked.player.names,
            lambda others: conclude(loop.checked, stop, replace(ending, moves=others)),
        )  # fmt: skip

    def stops(self, cards: Sequence[ir.Card], attempts: Attempts) -> Iterator[Stop]:
        stretch, seen = self.proof.played_once, Counter[object]()
        assert stretch
        written = tuple(replace(move, times=1) for move in self.written for _ in range(move.times))
        states = (stretch.before, *(played.after for played in stretch.played))
        for at, (game, (move, _)) in enumerate(zip(states, stretch.played, strict=False)):
            kind = top_of(game), game.step, game.active
            if move.kind not in ("resolve", "advance") or seen[kind] >= TUNING.tries:
                continue
            moment = Moment(self.part, move, seen[kind])
            seen[kind] += 1
            windows = [(moment, Notes(game, self.names, written[:at]))]
            if later := their_main_phase(game, move):
                waited = (*written[:at], certificate.Move("advance", seat=TO_THEIR_TURN.seat))
                windows.append((moment._replace(in_their_turn=True), Notes(later, self.names, waited)))
            for moment, notes in windows:
                for play in attempts.plays_at(notes.game, self.part, cards):
                    attempts.work += len(written)
                    yield from self._stop(Stop(moment, play), notes, written[at:], attempts)

    def _stop(self, stop: Stop, notes: Notes, rest: Moves, attempts: Attempts) -> Iterator[Stop]:
        for way, others in _continuations(notes, stop.play, rest):
            with suppress(Refusal):
                if does_as_much((proof := self.prove_with(folded(others))).claim, self.proof.claim):
                    if (more := len(proof.claim.starting_mana) - len(self.proof.claim.starting_mana)) <= 0:
                        attempts.ways.add(way)
                        attempts.doubts |= dict.fromkeys(proof.doubts)
                        return
                    stop = stop._replace(more_mana=min(stop.more_mana or more, more))
        yield stop


def _with_some_to_spare(loop: Loop) -> Proof:
    """A loop can be played for longer, so one attacker fewer or a little more life does not stop it."""
    line = loop.replay.line
    table = replace(line.start.table, opponent_life=tuple(life + LARGEST for life in line.start.table.opponent_life))
    with suppress(Refusal):
        longer = certify(loop.replay, replace(line, start=replace(line.start, table=table))).certificate.ending
        proof = conclude(loop.checked, loop.proof.certificate.stop, longer)
        if proof.played_once and does_as_much(proof.claim, loop.claim):
            return proof
    return loop.proof


def _resolved(notes: Notes, most: int) -> Notes:
    for _ in range(most):
        if notes.game.stack and not notes.game.over:
            notes = notes.after(moves.resolution(notes.game), Script(()))
    return notes


def _continuations(notes: Notes, play: Interruption, rest: Moves) -> Iterator[tuple[WayThrough, Moves]]:
    names, before = notes.names, notes.game
    assert names
    try:
        notes = begun = notes.after(move_for(before, play.play) or play.move, Script(play.play.answers))
        for step in play.resolutions or [play.play._replace(answers=())]:
            notes = notes.after(moves.resolution(notes.game), Script(step.answers))
    except Illegal:
        return
    left = list(rest)
    for countered in (names.kind_of(before.objects[id]) for id in before.stack if id not in notes.game.stack):
        if lost := next((move for move in left if move.do == "resolve" and move.on == countered), None):
            left.remove(lost)
    yield WayThrough.CARRIES_ON, (*notes.moves, *left)
    if all(move.do == "resolve" for move in left):  # their play may bring up a choice that is not written
        with suppress(Illegal):
            yield WayThrough.CARRIES_ON, _resolved(notes, len(left)).moves
    waiting = tuple(takewhile(lambda move: move.do == "resolve", rest))
    top = names.kind_of(begun.game.objects[begun.game.stack[-1]])
    above = tuple(move if move.on else replace(move, on=top) for move in rest[len(waiting) :])
    if above:
        yield WayThrough.IN_RESPONSE, (*begun.moves, *above, *notes.moves[len(begun.moves) :], *waiting)
