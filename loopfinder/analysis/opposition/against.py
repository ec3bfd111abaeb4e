"""Replays loops with an opponent's cards on the table."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import zip_longest
from typing import NamedTuple

from loopfinder.analysis import minimizing
from loopfinder.analysis.card_set import find
from loopfinder.analysis.loop import Loop
from loopfinder.check.proof import WORST_TO_BEST
from loopfinder.game.moves import Move
from loopfinder.game.objects import YOU, Illegal
from loopfinder.game.watched_history import WatchedHistory
from loopfinder.oracle import ir
from loopfinder.search.follow import Follower, Played
from loopfinder.search.line import Line
from loopfinder.search.replay import Replay, attempt, play_pass


class Break(NamedTuple):
    """It shows where a line first goes differently."""

    cards: tuple[ir.Card, ...]
    expected: Played | None = None  # None: every move is the same, or the pieces cannot even be laid out
    instead: Played | None = None  # the same move, where it can still be made
    laid_out: bool = True


def facing(line: Line, cards: Sequence[ir.Card]) -> Line:
    start = line.start
    watched = WatchedHistory.of((*(piece.card for piece in start.pieces), *cards))
    table = replace(start.table, against=tuple(cards))
    return replace(line, start=replace(start, watched=watched, table=table))


def survivors(loops: Sequence[Loop], cards: Sequence[ir.Card], moves: int) -> list[Loop]:
    """Give what still works. The cards of a line that fails or falls short are searched again."""
    found: list[Loop] = []
    hopeless: list[frozenset[str]] = []
    searched: set[frozenset[str]] = set()
    for loop in sorted(loops, key=lambda loop: len(loop.pieces)):
        if loop.base and loop.base.labels in hopeless:
            continue
        line, left = facing(loop.replay.line, cards), None
        if loop.claim.locks:
            lock = (replay := attempt(line)) and Loop.of(replay)
            found += [replace(lock, alone=True)] if lock else []
            continue
        if replay := attempt(line):
            replay = replay if minimizing.yields_as_much(replay, loop.replay) else minimizing.trim(replay)
            bases = (other for other in found if loop.base and other.labels == loop.base.labels)
            left = Loop.of(replay, next(bases, None) if len(replay.line.start.pieces) == len(loop.pieces) else None)
            found += [left] if left else []
        if not (left and as_good(left, loop)) and loop.labels not in searched:
            searched.add(loop.labels)
            found += find(loop.pieces, line.start.table, moves, thorough=False).loops
        if not any(other.labels == loop.labels for other in found):
            hopeless.append(loop.labels)
    return found


def as_good(loop: Loop, original: Loop) -> bool:
    """It does all that the original did, with the same cards or fewer."""
    return (
        loop.labels <= original.labels
        and (loop.labels == original.labels or bool(original.replay.gains))
        and WORST_TO_BEST.index(loop.claim.outcome) >= WORST_TO_BEST.index(original.claim.outcome)
        and set(loop.claim.locks) >= set(original.claim.locks)
        and original.replay.gains.keys() <= loop.replay.gains.keys()
    )


def break_in(loop: Loop, cards: Sequence[ir.Card]) -> Break:
    """Blames one card where one is enough."""
    for card in cards:
        if len(cards) == 1:
            break
        replay = attempt(facing(loop.replay.line, [card]))
        if not (left := replay and Loop.of(replay)) or not as_good(left, loop):
            cards = [card]
            break
    return first_difference(loop.replay, facing(loop.replay.line, cards), cards)


def first_difference(replay: Replay, line: Line, cards: Sequence[ir.Card]) -> Break:
    """Follow the same line on a table that has these cards too."""
    follower = Follower(line)
    try:
        follower.lay_out()
    except Illegal:
        return Break(tuple(cards), laid_out=False)
    mine = (played for played in _moves(follower, replay) if _is_yours(played))
    for expected, played in zip_longest(_played(replay), mine):
        if expected and (not played or identity(played.move) != identity(expected.move)):
            return Break(tuple(cards), expected)
        # A tax on the set-up only takes more mana to start.
        costs = all(expected is not move for move in replay.setup)
        if expected and _effect(played, costs) != _effect(expected, costs):
            return Break(tuple(cards), expected, played)
    return Break(tuple(cards))


def _played(replay: Replay) -> list[Played]:
    return [*replay.setup, *(played for one in (*replay.warm_up, *replay.passes) for played in one.played)]


def _moves(follower: Follower, replay: Replay) -> Iterator[Played]:
    """Give the same stretch of play, as far as it can be followed."""
    game = follower.lay_out()
    try:
        for played in follower.set_up(game):
            game = played.after
            yield played
        for _ in (*replay.warm_up, *replay.passes):
            one = play_pass(follower, game)
            game = one.after
            yield from one.played
    except Illegal:
        return


def _is_yours(played: Played) -> bool:
    return not played.move.thing or played.move.thing.controller == YOU


def identity(move: Move) -> object:
    """Give what tells a move from the others of its line."""
    return move.kind, move.thing and move.thing.label, move.name


def _effect(played: Played, costs: bool) -> object:
    ignored = ("target",) if costs else ("target", "pay")  # a trigger that is lost shows as the next move
    events = (event for event in played.after.log if event.kind not in ignored)
    return [(e.kind, e.what and e.what.label, e.who, e.to, e.amount, len(e.made), len(e.paid)) for e in events]
