"""Plays the set-up of a line and a few passes, to see whether it is worth taking to the checker."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Hashable, Sequence
from dataclasses import replace
from enum import Enum
from functools import cached_property
from itertools import pairwise

from loopfinder.game import marks
from loopfinder.game.credit import pays
from loopfinder.game.ledger import Record
from loopfinder.game.objects import BLANK, YOU, Illegal
from loopfinder.game.state import Game, Test, TestKey
from loopfinder.oracle import ir
from loopfinder.search.follow import Follower, Played
from loopfinder.search.horizon import first_to_run_out
from loopfinder.search.limits import LONGEST_CASCADE, LONGEST_PASS, MOST_PASSES
from loopfinder.search.line import Line
from loopfinder.search.position import Position, position_of
from loopfinder.value import Value

PASSES = 3  # that must agree: two show a trend, and the third that it holds


class Flaw(Enum):
    """It tells why a line is not a loop. The values are only for people to read."""

    ILLEGAL = "a move cannot be made"
    TOO_LARGE = "it grows too fast to play out"
    NOTHING_LEFT = "nothing is left to repeat"
    ONLY_STACKS = "it only piles abilities on the stack"
    MANA_EMPTIES = "mana does not last from one phase to the next"
    CONDITION_ENDS = "a condition that it relies on will stop holding"
    DOES_NOT_RETURN = "a pass does not end where it began"
    UNPAID = "a pass spends more mana than it makes"
    PASSES_DIFFER = "the passes differ"
    YIELD_FALLS = "each pass gives less than the one before"
    MANA_FALLS = "each pass makes less mana than the one before"
    COST_RISES = "each pass costs more than the one before"


class Refused(Exception):
    def __init__(self, flaw: Flaw, detail: str = "") -> None:
        super().__init__(detail or flaw.value)
        self.flaw = flaw


class Pass(Record, Value, eq=False):
    before: Game
    stages: tuple[tuple[Played, ...], ...]  # the first run of each
    played: tuple[Played, ...]
    margins: dict[TestKey, int]  # the closest that each of its tests came to going the other way

    @cached_property
    def positions(self) -> tuple[Position, Position]:
        return position_of(self.before), position_of(self.after)

    @cached_property
    def growth(self) -> dict[Hashable, int]:
        start, end = self.positions
        return {name: count - start.counts.get(name, 0) for name, count in end.counts.items()}

    @cached_property
    def returns(self) -> bool:
        """It ends with all that it started with."""
        start, end = self.positions
        if not self.played or not end.covers(start, min(played.after.lowest_stack for played in self.played)):
            return False
        left = _other_stocks(self.after)
        return all(left[name] >= count for name, count in _other_stocks(self.before).items())

    @property
    def forced(self) -> bool:
        return not any(played.free for played in self.played)

    @property
    def actions(self) -> set[str]:
        return {played.move.name for played in self.played if played.move.kind != "resolve"}


class Replay(Value, eq=False):
    line: Line
    laid_out: Game
    setup: tuple[Played, ...]
    warm_up: tuple[Pass, ...]
    passes: tuple[Pass, ...]
    needed: frozenset[str] = frozenset()  # pieces without which the line is known to fail

    @property
    def gains(self) -> dict[str, int]:
        """Give what a pass yields, once the loop is under way."""
        return self.passes[-1].ledger.gains

    @cached_property
    def settling(self) -> tuple[Pass, ...]:
        """Give the first passes that are not yet like the rest. They belong to the set-up."""
        usual = self.passes[-1].actions
        alike = [
            one.returns and one.actions == usual and pays(one.ledger.made, one.ledger.paid) for one in self.warm_up
        ]
        return self.warm_up[: max((at for at, like in enumerate(alike, 1) if not like), default=0)]

    @property
    def counted(self) -> tuple[Pass, ...]:
        return (*self.warm_up, *self.passes)[len(self.settling) :]

    def lighten(self) -> None:
        """Let go of what was worked out about the states within its later passes, which are seldom read again."""
        for one in self.passes[1:]:
            for played in one.played[:-1]:
                played.after.layers = None

    @cached_property
    def doubts(self) -> tuple[tuple[str, str], ...]:
        """Give the text that was not understood, and that could break the loop."""
        moves = (*self.setup, *(played for one in (*self.warm_up, self.passes[0]) for played in one.played))
        faces = {
            thing.face.key: thing
            for game in (self.laid_out, *(played.after for played in moves))
            for thing in game.objects.values()
            if thing.face.abilities
        }
        unread = [
            (thing.card.name if thing.card else thing.face.name, node.text)
            for thing in faces.values()
            for node in thing.face.nodes
            if isinstance(node, ir.Unread) and not node.activated
        ]
        return tuple(dict.fromkeys((*self.passes[-1].after.doubts, *unread)))


def _other_stocks(game: Game) -> Counter[Hashable]:
    """Count what a position leaves out to keep the search small, but that a pass could still use up."""
    stocks: Counter[Hashable] = Counter({"room for poison": -game.objects[YOU].counter("poison")})
    for thing in game.objects.values():
        if thing.face is BLANK and thing.zone != "library" and (thing.owner != YOU or thing.zone == "exile"):
            stocks[thing.owner, thing.zone] += thing.count
        if shields := thing.mark(marks.REGENERATES):
            stocks[thing.label, marks.REGENERATES] += shields
    return stocks


def play_pass(follower: Follower, game: Game) -> Pass:
    before, game = game, game.copy()
    tests: list[Test] = []
    game.tests = tests
    runs = [(stage.steps, run == 0) for stage in follower.line.stages for run in range(stage.times)]
    stages, played = [], list[Played]()
    for number, (steps, first) in enumerate(runs):
        run = tuple(follower.follow(game, steps, runs[(number + 1) % len(runs)][0][0]))
        game = run[-1].after if run else game
        played += run
        if first:
            stages.append(run)
    margins: dict[TestKey, int] = {}
    for site, margin in tests:
        margins[site] = min(margin, margins.get(site, margin))
    tests.clear()  # every state of the pass holds on to it
    return Pass(before, tuple(stages), tuple(played), margins)


def replay_of(line: Line, removing: str | None = None, table: Game | None = None) -> Replay:
    """Raises Refused. With `removing`, that piece vanishes after the set-up. A `table` takes its layout's place."""
    follower = Follower(line, LONGEST_CASCADE)
    try:
        laid_out = table or follower.lay_out()
        setup = tuple(follower.set_up(laid_out))
        game = setup[-1].after if setup else laid_out
        if removing:
            game = game.copy()
            for thing in [thing for thing in game.objects.values() if thing.label == removing]:
                game.remove(thing)
        passes = _until_steady(follower, game)
    except Illegal as illegal:
        raise Refused(Flaw.ILLEGAL, str(illegal)) from illegal
    return Replay(line, laid_out, setup, tuple(passes[:-PASSES]), tuple(passes[-PASSES:]))


def _until_steady(follower: Follower, game: Game, played: Sequence[Pass] = ()) -> list[Pass]:
    """The first passes may have been played already."""
    passes: list[Pass] = []
    patience = PASSES  # as many may differ from the rest, for no reason that can be foreseen
    while len(passes) < MOST_PASSES:
        last = played[len(passes)] if len(passes) < len(played) else play_pass(follower, game)
        passes.append(last)
        game = last.after
        if len(last.played) > LONGEST_PASS:
            raise Refused(Flaw.TOO_LARGE)
        if not last.played or game.over:
            raise Refused(Flaw.NOTHING_LEFT)
        piles_up = len(game.stack) > len(last.before.stack) and all(one.move.kind != "resolve" for one in last.played)
        if piles_up and not last.ledger.gains:
            raise Refused(Flaw.ONLY_STACKS)
        if last.outlasts_credit:
            raise Refused(Flaw.MANA_EMPTIES)
        recent = passes[-PASSES:]
        fault = _fault(recent)
        if fault:
            patience -= 1
            still_to_spoil = PASSES - 1 if _fault([last]) else 0  # of the runs of passes that it will be part of
            if patience < still_to_spoil or (len(passes) > 1 and not last.returns and not passes[-2].returns):
                raise Refused(fault)
        elif len(recent) == PASSES:
            crossing = first_to_run_out(_trends(recent, follower.start.library_tests))
            if crossing is None:
                return passes
            # A test is heading for its threshold: play on past it, and see whether the loop survives.
            if len(passes) + crossing > MOST_PASSES - PASSES:
                break
            patience = PASSES + 1
    raise Refused(Flaw.CONDITION_ENDS)


def _fault(passes: list[Pass]) -> Flaw | None:
    """Give why these passes do not show that the next one works too."""
    if not all(one.returns for one in passes):
        return Flaw.DOES_NOT_RETURN
    if not all(pays(one.ledger.made, one.ledger.paid) for one in passes):
        return Flaw.UNPAID
    if any(one.actions != passes[0].actions for one in passes):
        return Flaw.PASSES_DIFFER
    for earlier, later in pairwise(passes):
        if any(later.growth.get(name, 0) < grown for name, grown in earlier.growth.items()):
            return Flaw.YIELD_FALLS
        if any(later.ledger.net.get(name, 0) < gain for name, gain in earlier.ledger.gains.items()):
            return Flaw.YIELD_FALLS
    made, paid = [one.ledger.made for one in passes], [one.ledger.paid for one in passes]
    while len(made) > 1:  # a cost may rise, if what pays for it rises as fast
        if any(earlier - later for earlier, later in pairwise(made)):
            return Flaw.MANA_FALLS
        made = [later - earlier for earlier, later in pairwise(made)]
        paid = [later - earlier for earlier, later in pairwise(paid)]
        if not all(map(pays, made, paid)):
            return Flaw.COST_RISES
    return None


def _trends(passes: list[Pass], ignored: Collection[object]) -> list[tuple[int, int]]:
    """Give each test's margin, and how a pass changes it. One that narrows faster and faster counts as narrowing."""
    trends = []
    for site, margin in passes[-1].margins.items():
        history = [one.margins[site] for one in passes if site in one.margins]
        changes = [later - earlier for earlier, later in pairwise(history)]
        if changes and site[0] not in ignored:
            trends.append((margin + 1, min(changes[-1], changes[-1] - changes[0])))
    return trends


def sketch(line: Line) -> Replay | None:
    """Take a quick look, which proves nothing, at the first pass that ends where it began and pays for itself."""
    follower = Follower(line, LONGEST_CASCADE)
    try:
        laid_out = follower.lay_out()
        setup = tuple(follower.set_up(laid_out))
        passes = [play_pass(follower, setup[-1].after if setup else laid_out)]
        if passes[0].played and _fault(passes):
            passes.append(play_pass(follower, passes[0].after))
    except Illegal:
        return None
    return None if _fault(passes[-1:]) else Replay(line, laid_out, setup, tuple(passes[:-1]), tuple(passes[-1:]))


def confirmed(glance: Replay) -> Replay | None:
    """Give the replay of a line that has been sketched, going on from there."""
    played = (*glance.warm_up, *glance.passes)
    try:
        passes = _until_steady(Follower(glance.line, LONGEST_CASCADE), played[0].before, played)
    except (Illegal, Refused):
        return None
    return replace(glance, warm_up=tuple(passes[:-PASSES]), passes=tuple(passes[-PASSES:]))


def attempt(line: Line, removing: str | None = None) -> Replay | None:
    try:
        return replay_of(line, removing)
    except Refused:
        return None
