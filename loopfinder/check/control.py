"""Decides whether anyone can stop a loop (CR 104.4b, 732.4), over every choice that its cards give."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import combinations, islice
from typing import Any

from loopfinder.check import smt
from loopfinder.check.induction import InductionStep, step_from
from loopfinder.check.player import Player
from loopfinder.check.states import Match, counts, match, shape
from loopfinder.game import moves
from loopfinder.game.branching import ByNumber
from loopfinder.game.objects import YOU, GameObject, Illegal, TooLarge
from loopfinder.game.state import Game, Question
from loopfinder.game.turn import HAND_SIZE
from loopfinder.oracle import ir

MOST_MOVES, MOST_STATES = 300, 40
MOST_ANSWERS = 40  # to one question


class _Uncovered(Exception):
    """Some choice is not followed."""


@dataclass
class Choices:
    """Every state that some choices lead to within a pass, and which leads to which."""

    player: Player
    step: InductionStep
    floor: int  # what lies lower on the stack is never reached, unless the pass can be left
    states: list[Game] = field(default_factory=list)
    edges: set[tuple[int, int | None]] = field(default_factory=set)  # None is the way out, or what was not followed
    drift: set[object] = field(default_factory=set)  # each way in which a count differs once a state has recurred
    costs_life: bool = False  # some move does, to anyone
    has_choices: bool = False
    has_a_way_out: bool = False

    @classmethod
    def of(cls, player: Player, step: InductionStep) -> Choices:
        first = step.window[0].stretch
        choices = cls(player, step, min(played.after.lowest_stack for played in first.played))._explored()
        return cls(player, step, 0)._explored() if choices.has_a_way_out and choices.floor else choices

    def _explored(self) -> Choices:
        start, limit = self.step.window[0].stretch.before.copy(), self.player.moves + MOST_MOVES
        start.sparring = True
        self.player.begin_a_run()
        self.states.append(start)
        try:
            for number, state in enumerate(self.states):
                for following in self._following(state, limit):
                    if following.over or self._is_outside(following):
                        self.has_a_way_out = True
                        raise _Uncovered
                    if following.doubts != state.doubts or any(event.kind == "unasked" for event in following.log):
                        raise _Uncovered
                    self.costs_life |= any(event.kind == "lose life" for event in following.log)
                    self.edges.add((number, self._number_of(following)))
        except (_Uncovered, TooLarge):
            self.edges.add((0, None))
        return self

    def _is_outside(self, game: Game) -> bool:
        """A loop of cleanup steps lets the stack clear in every pass."""
        if any(event.kind == "begin" for event in self.step.window[0].stretch.log):
            return game.step != "cleanup" or game.active != self.states[0].active
        return len(game.stack) <= self.floor

    def is_a_trap(self) -> bool:
        """Ask z3 for a set of states that holds the first, and that no choice leaves."""
        names = [f"in{number}" for number in range(len(self.states))]
        facts = [f"(<= {names[here]} {0 if there is None else names[there]})" for here, there in self.edges]
        return smt.solve(names, ["(= in0 1)", *sorted(facts)]) is not None

    def is_endless(self) -> bool:
        """Say whether no mixture of choices could bring some count to where the pass goes differently."""
        if not self.has_choices:
            return True
        first = self.step.window[0]
        assert first.match
        usual = set(_moved(first.stretch.before, first.stretch.after, first.match))
        rises = (True,) if self.costs_life else (True, False)  # where life is only gained, it may come later
        usual |= {(player, ("own", "life"), up) for player in ("you", "opponent") for up in rises}
        step = self.drift <= usual and step_from(self.player, self.step.window, (), apart=True)
        return bool(step and step.holds_for is None)

    def _following(self, game: Game, limit: int) -> Iterator[Game]:
        own = {t.label: t for t in game.objects.values() if t.controller == YOU and (t.named or t.kind == "token")}
        onward = moves.resolution(game) if game.stack else moves.Move("advance", passes=True)
        plays = [move for thing in own.values() for move in moves.moves_of(game, thing)]
        # A play is followed to its end before the next is made.
        for move in (onward, *(() if onward.thing and isinstance(onward.thing.ability, ir.Activated) else plays)):
            paths: list[tuple[int, ...]] = [()]
            for path in paths:
                if self.player.moves > limit:
                    raise _Uncovered
                self.player.count(game)
                answers = ByNumber(_distinct_answers, path)
                try:
                    yield moves.play(game, move, answers)
                    self.has_choices |= bool(path) or move is not onward
                except TooLarge:
                    raise
                except Illegal:  # to lose the game is no way to stop
                    pass
                paths += answers.others()

    def _number_of(self, game: Game) -> int:
        top = _top_of(game)
        for number, known in enumerate(self.states):
            if _top_of(known) == top and (found := match(known, game, self.floor)):
                self.drift |= set(_moved(known, game, found))
                return number
        if len(self.states) == MOST_STATES:
            raise _Uncovered
        self.states.append(game)
        return len(self.states) - 1


def _top_of(game: Game) -> object:
    """In a cleanup step, it matters too whether there will be more to discard."""
    overfull = game.step == "cleanup" and game.size_of("hand", YOU) > HAND_SIZE
    return overfull, shape(game, ("thing", game.stack[-1])) if game.stack else None


def _moved(before: Game, after: Game, found: Match) -> Iterator[object]:
    for part, later in found.pairs.items():
        thing, now = before.objects.get(part[1]) if part[0] == "thing" else None, counts(after, later)
        for name, count in counts(before, part).items():
            if now[name] != count:
                yield thing and thing.label, name, now[name] > count
    yield from (after.objects[id].label for kind, id in found.spare if kind == "thing" and id not in after.stack)
    yield from (after.ongoing[number].ability.key for kind, number in found.spare if kind == "ongoing")


def _distinct_answers(game: Game, question: Question) -> Sequence[Sequence[Any]]:
    sizes = range(question.least, question.most + 1)
    every = (picked for size in sizes for picked in combinations(question.options, size))
    tries = list(islice(every, MOST_ANSWERS**2))
    distinct = list({frozenset(enumerate(sorted(_told(game, one) for one in some))): some for some in tries}.values())
    if len(tries) == MOST_ANSWERS**2 or len(distinct) > MOST_ANSWERS:
        raise _Uncovered
    return distinct


def _told(game: Game, option: object) -> str:
    """Objects that nothing tells apart are one choice."""
    if not isinstance(option, GameObject):
        return str(option)
    part = ("thing", option.id)
    held = option.kind == "player" or option.id in game.stack or any(t.host == option.id for t in game.objects.values())
    return str(option.id if held or option.id not in game.objects else (shape(game, part), counts(game, part)))  # type: ignore[arg-type]
