"""Plays a loop at the real table. Passes that the induction step covers are counted instead of played."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import Literal

from loopfinder.check.counts import Guards
from loopfinder.check.induction import GROWING, InductionStep, Pass, leaves_alone, step_from
from loopfinder.check.player import Player, Stretch
from loopfinder.check.refusal import Fault, Refusal
from loopfinder.check.reserves import Reserve, changes_between, reserves_of, with_reserves
from loopfinder.check.verdicts import Bound
from loopfinder.game.credit import pays
from loopfinder.game.objects import YOU, Event
from loopfinder.game.state import Game
from loopfinder.oracle import ir
from loopfinder.value import Value

MOST_PLAYED = 400  # passes, which is enough for a full table to leave one by one
# Beyond so many passes, objects or moves in a pass, only bounds are kept on a loop that grows.
MOST_GROWING, LARGEST_BOARD, LONGEST_PASS = 120, 70, 70
FEW_PASSES = 24  # that are played sooner than bounded
MOST_CLONES = 1500
LARGEST_PLAYED = 200  # objects, up to which a few passes are played all the same

# open: it could go on. stuck: no further pass can be played. fatal: you lose in the next. uncounted: not known.
End = Literal["open", "won", "stuck", "fatal", "uncounted"]
Payments = tuple[tuple[Event, ...], int]  # the mana that a pass makes and spends, and how many passes do that


class Totals(Value):
    """How the players stand after some passes."""

    game: Game
    passes: int = 0
    results: dict[str, int] = field(default_factory=dict)  # of each result
    out: dict[int, int] = field(default_factory=dict)  # the pass in which each opponent left
    exact: bool = True  # or else the totals and your life are at least these, and the board is larger
    fewest: bool = True  # or else fewer passes might do as much
    payments: tuple[Payments, ...] = ()  # of those passes that are known to leave at least this over

    @property
    def decked(self) -> list[int]:
        return [seat for seat in self.game.opponents if not self.game.won and not self.game.size_of("library", seat)]

    @property
    def beaten(self) -> int:
        """Count those who are out, and those whose next draw could put them out."""
        return len(self.out) + len(self.decked)


class Playout(Value):
    end: End
    last: Totals
    peak: Totals  # the first at which as many opponents are beaten as ever are
    bound: Bound | None = None
    step: InductionStep | None = None  # that shows an open playout to be endless


@dataclass
class Passes:
    """One run from the start, for `limit` passes or as far as the loop goes."""

    player: Player
    model: InductionStep  # the loop, as it goes with bottomless reserves
    now: Totals
    limit: int | None = None
    counting: Literal["any", "whole", "none"] = "any"  # which passes may be counted
    window: list[tuple[Totals, Pass]] = field(default_factory=list)  # regular passes, each with where it began
    next_try: int = 0  # the pass at which to try again to bound a growing loop

    def run(self) -> Playout:
        peak, last = self.now, self.model.window[-1]
        before_a_stub = None  # a pass that only played out what a player who left had set off
        for _ in range(MOST_PLAYED):
            if self.now.passes == self.limit:
                return Playout("open", self.now, peak)
            if self.counting == "none" and len(self.now.game.objects) > LARGEST_PLAYED:
                break
            try:
                one = self._next_pass()
            except Refusal as refusal:
                ends: dict[Fault, End] = {Fault.YOU_LOSE: "fatal", Fault.ILLEGAL_MOVE: "stuck"}
                return _ended(ends.get(refusal.fault, "uncounted"), before_a_stub or self.now, peak, last)
            if end := self._fault(one, last):
                return _ended(end, before_a_stub or self.now, peak, last)
            before_a_stub = None if one.match or one.stretch.after.seats != self.now.game.seats else self.now
            self._take(one)
            if self.now.game.over:
                return Playout("won", self.now, self.now)
            peak = self.now if self.now.beaten > peak.beaten else peak
            last = one if one.match else last
            if self.counting != "none" and (endless := self._count_ahead()):
                return Playout("open", self.now, peak, step=endless)
        return _ended("uncounted", self.now, peak, last)

    def _next_pass(self) -> Pass:
        one = self.player.recall(Pass.played, self.now.game, self.now.passes)  # runs of any length begin alike
        if leaves_alone(one.stretch, self.now.game.crowd):
            return one
        self.now, self.window = replace(self.now, game=one_by_one(self.now.game)), []
        return Pass.played(self.player, self.now.game, self.now.passes)

    def _fault(self, one: Pass, last: Pass) -> End | None:
        before, after, ledger = one.stretch.before, one.stretch.after, one.stretch.ledger
        known = self.model.window[-1].stretch.after.doubts
        if set(after.doubts) - set(known):
            return "uncounted"
        # A pass that ends the game may stop before it has made its mana. The pass before has made it.
        if not pays(ledger.made + last.stretch.ledger.made if after.over else ledger.made, ledger.paid):
            return "stuck"
        if after.over or after.seats != before.seats:
            return None
        # Triggers about a player who has just left may be waiting, and the first passes may not have settled.
        unsettled = self.now.passes in self.now.out.values() or self.now.passes < self.model.window[0].number
        spent = last.stretch.ledger.net.get("library", 0) < 0 and not before.size_of("library", YOU)
        idle = spent and not ledger.gains and any(played.move.kind != "resolve" for played in one.stretch.played)
        return "stuck" if idle or not (one.match or (unsettled and one.stretch.played)) else None

    def _take(self, one: Pass) -> None:
        now, after = self.now, one.stretch.after
        left = [seat for seat in now.game.opponents if after.won or seat not in after.seats]
        regular = one.match and now.passes >= len(self.player.certificate.first_passes)
        self.window = [*self.window, (now, one)][-self.model.span :] if regular else []
        self.now = replace(
            now,
            game=after,
            passes=now.passes + 1,
            results=_added(now.results, one.stretch.ledger.net),
            out=now.out | dict.fromkeys(left, now.passes + 1),
            payments=(*now.payments, (payments_in(one.stretch), 1)),
        )

    def _count_ahead(self) -> InductionStep | None:
        """Go on to the last pass that is sure to go as these did. Give the step if there is no last."""
        if len(self.window) < self.model.span or self.now.passes <= self.model.window[0].number:
            return None
        if not self.model.exact:
            return self._bound_ahead()
        origin, passes = self.window[0][0], tuple(one for _, one in self.window)
        piles_up = bool(passes[0].match and passes[0].match.spare)
        if (piles_up and self.counting == "whole") or not (step := self.player.recall(step_from, passes, ())):
            return None
        ahead = _least(step.holds_for, self.limit and self.limit - origin.passes)
        if ahead is not None and ahead > len(passes):
            totals = _added(origin.results, step.totals(ahead))
            game = step.state_after(ahead)
            payments = (
                *origin.payments,
                (payments_in(passes[0].stretch), ahead if _leaves_no_less(step, self.model) else 1),
            )
            self.now = replace(origin, game=game, passes=origin.passes + ahead, results=totals, payments=payments)
            self.window = []
        return step if ahead is None else None

    def _bound_ahead(self) -> InductionStep | None:
        """A growing loop does at least as much to each opponent in every pass, whatever else it piles up."""
        (origin, _), now, passes = self.window[0], self.now, tuple(one for _, one in self.window)
        harms = [changes_between(one.stretch.before, one.stretch.after) for one in passes]
        theirs = [key for key in harms[0] if key[0] != YOU]
        steady = all(harm.get(key) == harms[0][key] for harm in harms for key in theirs)
        small = len(now.game.objects) < LARGEST_BOARD and len(passes[-1].stretch.played) < LONGEST_PASS
        small &= now.passes < MOST_GROWING
        easing = any(harms[-1].get(key, 0) > harms[0][key] for key in theirs)
        near = self.limit is not None and self.limit <= FEW_PASSES and len(now.game.objects) < LARGEST_PLAYED
        reads_life = any(_reads_life(card) for card in self.player.cards.values())
        if self.counting == "whole" or easing or reads_life or near or (small and not steady):
            return None
        if now.passes < self.next_try:
            return None
        self.next_try = now.passes + GROWING  # a window that overlaps this one is likely to fare as it does
        if not (step := self.player.recall(step_from, passes, now.game.opponents)):
            return None
        guards, left = Guards(), reserves_of(now.game)
        if not all(left[key] + harms[-1][key] * (guards.n + 1) > 0 for key in theirs if left[key] > 0):
            return None  # someone is beaten in the very next pass
        lasts = None if step.holds_for is None else step.holds_for - GROWING
        ahead = _least(lasts, guards.first_failure(), self.limit and self.limit - now.passes)
        if ahead is not None and ahead > 0:
            yields = {name: amount * ahead for name, amount in passes[-1].stretch.ledger.net.items()}
            game = with_reserves(origin.game, {key: n + harms[-1][key] * ahead for key, n in left.items()})
            totals, fewest = _added(now.results, yields), now.fewest and steady
            self.now = replace(now, game=game, passes=now.passes + ahead, results=totals, exact=False, fewest=fewest)
            self.window = []
        return step if ahead is None else None


def payments_in(stretch: Stretch) -> tuple[Event, ...]:
    return tuple(event for event in stretch.log if event.made or event.paid)


def _leaves_no_less(*steps: InductionStep) -> bool:
    """Say whether each pass has at least the mana over that the one before had."""
    ledgers = [(step.window[0].stretch.ledger, step.window[-1].stretch.ledger) for step in steps]
    return all(
        last.made >= first.made and pays(last.made - first.made, last.paid - first.paid) for first, last in ledgers
    )


def _reads_life(card: ir.Card) -> bool:
    return any(isinstance(node, ir.Stat) and node.name == "life" for node in card.nodes)


def one_by_one(game: Game) -> Game:
    """Give a copy in which every object of a crowd is on the table by itself."""
    if sum(game.crowd.values()) > MOST_CLONES:
        raise Refusal(Fault.TOO_LARGE)
    game, crowd = game.copy(), game.crowd
    game.crowd = {}
    for id, more in crowd.items():
        for _ in range(more):
            game.add(game.objects[id])
    return game


def _ended(end: End, now: Totals, peak: Totals, last: Pass) -> Playout:
    """Name the reserve of yours that another whole pass would have emptied, or that the uncounted ones use up."""
    left, began = reserves_of(now.game), reserves_of(last.stretch.before)
    states = [reserves_of(played.after) for played in last.stretch.played]
    bounds: tuple[Bound, ...] = ("library", "life")
    for name in bounds:
        key: Reserve = (YOU, name)
        change, dip = states[-1][key] - began[key], min(state[key] for state in states) - began[key]
        is_short = left[key] + min(0, change) + min(0, dip) <= 0 and (change < 0 or name == "library")
        if change < 0 if end == "uncounted" else is_short:
            return Playout(end, now, peak, name)
    return Playout(end, now, peak)


def _added(totals: dict[str, int], more: dict[str, int]) -> dict[str, int]:
    return totals | {name: totals.get(name, 0) + amount for name, amount in more.items()}


def _least(*numbers: int | None) -> int | None:
    return min((number for number in numbers if number is not None), default=None)
