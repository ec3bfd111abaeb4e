"""Words the finish of a loop."""

from __future__ import annotations

from loopfinder.check.finish import plays_of
from loopfinder.check.proof import Proof
from loopfinder.english import counted, series, times
from loopfinder.search.follow import Played
from loopfinder.shortcut.names import name_of
from loopfinder.shortcut.steps import ToldStep, span, steps_of

_WHEN = {"upkeep": " in my next upkeep", "next_draw": " by my next draw step"}


def has_a_finish(proof: Proof) -> bool:
    """Say whether more follows the loop than a wait for opponents to draw, or an attack."""
    ending = proof.played_once
    return bool(proof.loop and ending and (plays_of(ending) or ending.after.won))


def finish_steps(proof: Proof) -> list[ToldStep]:
    """Steps that are played over and over are told once."""
    if not has_a_finish(proof) or not proof.played_once:
        return []
    steps = steps_of([Played(move, after, free=False) for move, after in proof.played_once.played])
    told: list[ToldStep] = []
    while steps:
        length, rounds = _longest_repeat([step.text for step in steps])
        told += steps[:length]
        if rounds > 1:
            told.append(ToldStep(f"repeat {span(len(told) - length + 1, length)}, to make {rounds:,} rounds in all"))
        steps = steps[length * rounds :]
    return told


def _longest_repeat(texts: list[str]) -> tuple[int, int]:
    """Give the length of the shortest opening that comes again at once, and how often it comes."""
    for length in range(2, len(texts) // 2 + 1):
        rounds = 1
        while texts[rounds * length : (rounds + 1) * length] == texts[:length]:
            rounds += 1
        if rounds > 1:
            return length, rounds
    return 1, 1


def promise(proof: Proof) -> str:
    """Say what is done once the shortcut is over, as the one who proposes it would."""
    ending, claim = proof.played_once, proof.claim
    assert ending
    plays: dict[str, int] = {}
    for move, after in plays_of(ending):
        assert move.thing
        x = next((event.became.x for event in after.log if event.became and event.became.x), 0)
        play = f"{'cast' if move.face else 'activate'} {name_of(move.thing)}" + (f" with X = {x:,}" if x else "")
        plays[play] = plays.get(play, 0) + 1
    told = [play + (f" {times(count)}" if count > 1 else "") for play, count in plays.items()]
    beaten = len(ending.before.opponents) - len(ending.after.opponents)
    outcome = "win" if claim.outcome == "win" else f"knock out {counted(beaten, 'opponent')}"
    when = _WHEN.get(claim.wins_by or "", "")
    return f"I will then {series(told) or 'pass the turn'}. If nobody responds, I {outcome}{when}."
