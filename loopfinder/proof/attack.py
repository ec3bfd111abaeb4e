"""Winning by attacking with the creature tokens that a loop leaves behind."""

from __future__ import annotations

from itertools import pairwise
from typing import NamedTuple

from loopfinder.game import layers, moves
from loopfinder.game.life import LETHAL_POISON
from loopfinder.game.moves import Move
from loopfinder.game.state import Game
from loopfinder.game.things import YOU, Illegal
from loopfinder.proof.control import stopped
from loopfinder.proof.growth import Curve
from loopfinder.proof.replay import Pass, Replay
from loopfinder.proof.standing import can_lose, changes_in, counted_passes
from loopfinder.search.follow import Script
from loopfinder.search.line import Answer
from loopfinder.solver.horizon import passes_to_cover

_MOST_STEPS = 6  # from a main phase to combat damage


class Attack(NamedTuple):
    passes: int
    attackers: tuple[int, ...]  # for each opponent; 0 for one who cannot be beaten this way
    damage: int  # that each deals


def attack_after(replay: Replay) -> Attack | None:
    """The fewest passes whose tokens alone deal lethal damage this turn. The attack is played, not assumed."""
    first, last = counted_passes(replay)[0], replay.passes[-1]
    if "creature_tokens" not in replay.gains or any(played.move.kind == "advance" for played in last.played):
        return None
    if _helps_opponents(last):
        return None
    if not (final := _hits(last.after, len(last.played))):
        return None
    states = [first.before, *(one.after for one in counted_passes(replay)[:3])]
    hits = [final if game is last.after else _hits(game, len(last.played)) for game in states]
    more = [len(later) - len(earlier) for earlier, later in pairwise(hits)]
    if min(more) <= 0 or more != sorted(more):
        return None
    new = [hit for some in (*hits[1:], final) for id, hit in some.items() if id > first.before.next_id]
    if not new or len({reserve for _, reserve in new}) > 1:
        return None
    damage, reserve = min(new)
    attackers = tuple(
        passes_to_cover([life if reserve == "life" else LETHAL_POISON], damage) * can_lose(last.after, seat, reserve)
        for seat, life in enumerate(replay.line.start.table.opponent_life, 1)
    )
    curve = Curve.fit([-count for count in more]) or Curve.fit([-more[0]] * 2)
    passes = curve.runs_out(sum(attackers), 0) if curve and any(attackers) else None
    return Attack(passes, attackers, damage) if passes else None


def _helps_opponents(one: Pass) -> bool:
    """Life or blockers for them could keep pace with the attackers."""
    healed = any(seat != YOU and name == "life" and by > 0 for (seat, name), by in changes_in(one).items())
    return healed or any(event.kind == "create" and event.who != YOU for event in one.log)


def _hits(game: Game, length: int) -> dict[int, tuple[int, str]]:
    """Stop the loop and attack with everything: each token's damage, and the reserve that it comes off."""
    state = stopped(game, length)
    hits: dict[int, tuple[int, str]] = {}
    for _ in range(_MOST_STEPS):
        if not state or state.over or ("combat" not in state.phases and state.step.endswith(("main", "end"))):
            break
        try:
            state = moves.play(state, Move("advance"), Script([Answer("attacker", (), greedy=True)]))
        except Illegal:
            break
        if len(state.doubts) > len(game.doubts):  # combat met something that the proof did not
            break
        for event in state.log:
            token = event.source
            if event.kind == "damage" and event.detail == "combat" and token and token.kind == "token":
                reserve = "poison" if layers.has(state, state.now(token), "infect") else "life"
                hits[token.id] = (hits.get(token.id, (0,))[0] + event.amount * (event.who != YOU), reserve)
        state = None if hits else stopped(state, length, by_acting=False)
    return hits
