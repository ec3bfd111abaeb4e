"""Playing a proven loop at the real table. Passes that only repeat the last are counted instead of played."""

from __future__ import annotations

from dataclasses import replace

from loopfinder.game.settle import TOUGHNESS
from loopfinder.game.state import Game
from loopfinder.game.things import YOU, Illegal
from loopfinder.proof.forecast import forecast
from loopfinder.proof.growth import Amount
from loopfinder.proof.replay import Pass, Replay, play_pass
from loopfinder.proof.standing import (
    LETHAL_COMMANDER_DAMAGE,
    Course,
    End,
    Standing,
    at_the_table,
    can_lose,
    changed,
    changes_in,
    counted_passes,
    dips_in,
    reserves_of,
    same_plays,
    yields_of,
)
from loopfinder.search.follow import Follower
from loopfinder.solver.horizon import first_to_run_out

MOST_PLAYED = 400  # passes, which is enough for a full table to leave one by one
MOST_GROWING = 24  # passes of a loop that grows, before a formula takes over
LARGEST_BOARD = 70  # objects, for the same
STEADY_EXAMPLE, GROWING_EXAMPLE = 1000, 10  # passes, where a shortcut must name a number and any will do


def at_stake(replay: Replay) -> bool:
    """A pass brings some player nearer to losing."""
    return any(change < 0 for one in replay.passes for change in changes_in(one).values())


def grows(replay: Replay) -> bool:
    return not _alike(replay.passes[0], replay.passes[-1])


def _alike(one: Pass, other: Pass) -> bool:
    return yields_of(one) == yields_of(other) and changes_in(one) == changes_in(other)


def play_out(replay: Replay, limit: int | None = None) -> Course:
    """As far as the loop goes, or for `limit` passes."""
    follower, game = Follower(replay.line), at_the_table(replay)
    now = peak = sound = Standing(game, {**reserves_of(game)})
    growing, previous, whole = grows(replay), None, replay.passes[-1]
    if not (growing or replay.warm_up or limit) and game.seats == whole.after.seats and _is_steady(whole, replay):
        now = sound = _counted(now, whole, _passes_alike(whole, whole, game) or 0)  # the proof has shown the first
    if growing and _is_far_off(replay, game, limit):
        course = forecast(replay, now, peak, limit)
        if course.end != "uncounted":
            return course
    for _ in range(MOST_PLAYED):
        if now.passes == limit:
            return Course("open", now, peak)
        if growing and (now.passes >= MOST_GROWING or len(now.game.things) > LARGEST_BOARD):
            return forecast(replay, now, peak, limit)
        try:
            one = play_pass(follower, now.game)
        except Illegal as illegal:
            if "you lose" in str(illegal):
                return _ended("fatal", now, peak, whole)
            return forecast(replay, now, peak, limit) if growing else Course("uncounted", now, peak)
        if len(one.after.doubts) > len(replay.passes[-1].after.doubts):
            return Course("uncounted", now, peak)
        someone_left = one.after.over or one.after.seats != one.before.seats
        if not someone_left and not _goes_on(one, replay, now):
            return _ended("stuck", sound, peak, whole)
        now = _after(now, one)
        if one.after.over:
            return Course("won", now, now)
        peak = now if now.beaten > peak.beaten else peak
        if not someone_left and not growing and (like := _precedent(one, previous, replay)):
            ahead = _passes_alike(like, one, one.after)
            if limit is not None:
                ahead = limit - now.passes if ahead is None else min(ahead, limit - now.passes)
            if ahead is None:
                return Course("open", now, peak)
            now = _counted(now, one, ahead)
        previous = one if one.returns and not someone_left else None
        whole = previous or whole
        sound = now if one.returns or someone_left else sound
    return Course("uncounted", now, peak)


def _is_far_off(replay: Replay, game: Game, limit: int | None) -> bool:
    """Nothing would come of the passes that are played before a formula takes over."""
    changes = [changes_in(one) for one in counted_passes(replay)]
    if any(one != changes[0] for one in changes) or (limit is not None and limit <= MOST_GROWING):
        return False
    left, dips = reserves_of(game), dips_in(replay.passes[-1])
    return all(left.get(key, 0) - dips[key] + MOST_GROWING * by > 0 for key, by in changes[0].items())


def _goes_on(one: Pass, replay: Replay, now: Standing) -> bool:
    if now.passes in now.out.values():
        # It may begin with a trigger about the player who has just left, and so cannot end just as it began.
        return bool(one.played) and same_plays(one, replay)
    return one.returns and same_plays(one, replay) and not _spent(one, replay)


def _spent(one: Pass, replay: Replay) -> bool:
    """It could go on, but all that it did was to use up your library."""
    used_up = replay.passes[-1].ledger.net.get("library", 0) < 0 and not one.before.size_of("library", YOU)
    return used_up and not one.ledger.gains and not one.forced


def _after(now: Standing, one: Pass) -> Standing:
    game = one.after
    left = [seat for seat in one.before.opponents if game.won or seat not in game.seats]
    empty = [seat for seat in game.opponents if not game.won and not game.size_of("library", seat)]
    # A game may end while a card is away with its counters. Counted passes put none on it, so their number is unknown.
    away = {name for name, amount in yields_of(one).items() if amount < 0 and game.over}
    return Standing(
        game,
        {**reserves_of(game)},
        now.passes + 1,
        {name: total for name, total in _totals(now, one, 1).items() if name not in away},
        now.out | dict.fromkeys(left, now.passes + 1),
        frozenset(seat for seat in empty if seat in now.decked or can_lose(game, seat, "library")),
    )


def _totals(now: Standing, one: Pass, times: int) -> dict[str, Amount]:
    totals = {name: total for name, total in now.totals.items() if isinstance(total, int)}
    return {**totals, **{name: totals.get(name, 0) + amount * times for name, amount in yields_of(one).items()}}


def _precedent(one: Pass, previous: Pass | None, replay: Replay) -> Pass | None:
    """The pass that shows this one's trend. It needs no other if it goes just as the proof's did, whoever it hit."""
    if previous and _alike(previous, one):
        return previous
    return one if _is_steady(one, replay) and _outline(one) == _outline(replay.passes[-1]) else None


def _is_steady(one: Pass, replay: Replay) -> bool:
    """The proof shows that none of its tests will go the other way."""
    for site, margin in one.margins.items():
        margins = [other.margins.get(site, -1) for other in counted_passes(replay)]
        # Any other test that varies might be about life, which is not here what it was there.
        toughens = site[0] == TOUGHNESS and margins[-1] >= 0 and margins == sorted(margins)
        if not toughens and set(margins) != {margin}:
            return False
    return True


def _outline(one: Pass) -> object:
    changes = {(seat == YOU, name, change) for (seat, name), change in changes_in(one).items() if change}
    return len(one.played), yields_of(one), changes


def _passes_alike(previous: Pass, one: Pass, game: Game) -> int | None:
    """How many passes from this state are sure to go as this one did. None: all of them."""
    left, dips = dict.fromkeys(changes_in(one), LETHAL_COMMANDER_DAMAGE) | reserves_of(game), dips_in(one)
    # A player who is still in with nothing left cannot lose that way.
    changes = {key: change for key, change in changes_in(one).items() if left[key] > 0}
    # A pass may look deeper into a library than it takes from it.
    counts = [(left[key] - dips[key] + by * (key[1] == "library"), by) for key, by in changes.items()]
    counts += [(margin + 1, margin - previous.margins.get(site, margin)) for site, margin in one.margins.items()]
    emptied = any(name == "library" and not left[seat, name] and by for (seat, name), by in changes_in(one).items())
    passes = 0 if emptied else first_to_run_out(counts)
    return None if passes is None else max(0, passes - 1)


def _counted(now: Standing, one: Pass, passes: int) -> Standing:
    game = changed(now.game, {key: change * passes for key, change in changes_in(one).items()})
    return replace(
        now, game=game, reserves={**reserves_of(game)}, passes=now.passes + passes, totals=_totals(now, one, passes)
    )


def _ended(end: End, now: Standing, peak: Standing, whole: Pass) -> Course:
    """Name the reserve of yours that another whole pass would have emptied."""
    left, changes, dips = reserves_of(now.game), changes_in(whole), dips_in(whole)
    for name in ("library", "life"):
        key = (YOU, name)
        if left[key] + 2 * min(0, changes[key]) - dips[key] <= 0 and (changes[key] < 0 or name == "library"):
            return Course(end, now, peak, name)
    return Course(end, now, peak)
