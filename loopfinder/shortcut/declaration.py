"""The proposal of a shortcut: a number of passes and where they end, with no conditions."""

from __future__ import annotations

from loopfinder.proof.find import Loop
from loopfinder.shortcut.steps import steps_of
from loopfinder.shortcut.wording import amount_of, rule, series, times

_EXAMPLE = 1000  # a shortcut must name a number, and any will do


def pass_steps(loop: Loop) -> list[str]:
    steps: list[str] = []
    for stage, played in zip(loop.proof.line.stages, loop.proof.passes[0].stages, strict=True):
        first = len(steps) + 1
        steps += steps_of(played)
        if stage.times > 1:
            which = f"steps {first} to {len(steps)}" if len(steps) > first else f"step {first}"
            steps.append(f"Do {which} {times(stage.times)} in all.")
    return steps


def setup_steps(loop: Loop) -> list[str]:
    proof = loop.proof
    return steps_of([*proof.setup, *(played for one in proof.warm_up[:1] for played in one.played)]) + [
        f"Play the pass below {times(len(proof.warm_up) - 1)} while it settles."
    ] * (len(proof.warm_up) > 1)


def each_pass(loop: Loop) -> str:
    gains = loop.proof.passes[0].ledger.gains or loop.proof.gains
    if not gains:
        return "Each pass ends where it began."
    growing = ", and more each time" if gains != loop.proof.gains else ""
    return f"Each pass gives {series([amount_of(name, count) for name, count in gains.items()])}{growing}."


def declaration(loop: Loop) -> str:
    verdict = loop.verdict
    if verdict.outcome == "draw":
        return f"No player can stop this loop, and it never ends: the game is a draw ({rule('draw')})."
    if verdict.mandatory and verdict.bound:
        return f"This loop cannot be stopped, and your {verdict.bound} runs out after {verdict.most_passes} passes."
    count = verdict.iterations or verdict.most_passes or _EXAMPLE
    opening = (
        "This loop repeats by itself. I propose that we play it"
        if verdict.mandatory
        else "I propose to repeat this pass"
    )
    return (
        f"{opening} {times(count)}{_goal(loop)}. {each_pass(loop)} "
        f"Each opponent, in turn order, may accept, or name the point where they will act instead ({rule('shortcut')})."
    )


def _goal(loop: Loop) -> str:
    verdict, gains = loop.verdict, loop.proof.gains
    if not verdict.wins_by:
        return f", which is as far as my {verdict.bound} goes" if verdict.bound else " (any number will do)"
    whom = "every opponent" if verdict.outcome == "win" else f"{verdict.knocked_out} of my opponents"
    one = verdict.outcome == "win" or verdict.knocked_out == 1
    if verdict.wins_by == "next_draw":
        return f", until {whom} {'has' if one else 'have'} no library and will lose on drawing"
    if verdict.swarms:
        return ", and then to attack every opponent for lethal damage"
    if "opponent_life" in gains and "poison" not in gains and verdict.wins_by == "now":
        return f", until {whom} {'is' if one else 'are'} at 0 life"
    return f", until {whom} {'has' if one else 'have'} lost"
