"""What a proven loop amounts to at a real table: who controls it, what runs out, and how it ends."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Literal

from loopfinder.proof.attack import Attack, attack_after
from loopfinder.proof.control import is_mandatory, stopped
from loopfinder.proof.course import at_stake, play_out
from loopfinder.proof.replay import Pass, Replay
from loopfinder.proof.standing import Course

Outcome = Literal["win", "knockout", "draw", "advantage", "none"]
WinsBy = Literal["now", "combat", "next_draw"]
Bound = Literal["library", "life"]


@dataclass(frozen=True)
class Verdict:
    mandatory: bool
    outcome: Outcome
    wins_by: WinsBy | None = None
    bound: Bound | None = None
    iterations: int | None = None  # the fewest passes that reach a win or knockout
    most_passes: int | None = None  # where there is an end to them
    course: Course | None = None  # None where no pass brings anyone nearer to losing
    attack: Attack | None = None  # where that is how it wins


def verdict_of(replay: Replay) -> Verdict:
    last = replay.passes[-1]
    mandatory = is_mandatory(last)
    course = play_out(replay) if at_stake(replay) else None
    at_once: WinsBy = "combat" if _fights(last) else "now"
    if course and course.end == "won":
        return Verdict(mandatory, "win", at_once, None, course.last.passes, course=course)
    if mandatory and (not course or course.end == "open"):
        return Verdict(True, "draw", course=course)
    verdict = Verdict(mandatory, "advantage" if replay.gains else "none", course=course)
    if course and course.end != "open":
        most = None if course.end == "uncounted" else course.last.passes
        verdict = replace(verdict, bound=course.bound, most_passes=most)
    options = [verdict]
    if course and course.peak.beaten and _lives_through(course, mandatory, len(last.played)):
        peak = course.peak
        options.append(_beating(verdict, replay, peak.beaten, "next_draw" if peak.decked else at_once, peak.passes))
    attack = None if mandatory else attack_after(replay)
    if attack and (not course or course.end == "open" or attack.passes <= course.last.passes):
        beaten = sum(map(bool, attack.attackers))
        options.append(replace(_beating(verdict, replay, beaten, "combat", attack.passes), attack=attack))
    return max(options, key=lambda option: (option.outcome == "win", option.outcome == "knockout"))


def _beating(verdict: Verdict, replay: Replay, beaten: int, wins_by: WinsBy, passes: int) -> Verdict:
    if beaten == len(replay.line.start.table.opponent_life):
        return replace(verdict, outcome="win", wins_by=wins_by, iterations=passes, bound=None)
    return replace(verdict, outcome="knockout", wins_by=wins_by, iterations=passes)


def _lives_through(course: Course, mandatory: bool, length: int) -> bool:
    """You are still in the game once the loop is over."""
    if mandatory and course.end != "stuck":
        return False
    return stopped((course.last if mandatory else course.peak).game, length) is not None


def _fights(one: Pass) -> bool:
    return any(event.kind == "damage" and event.detail == "combat" for event in one.log)
