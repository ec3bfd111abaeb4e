"""Words the proposal of a shortcut: a number of passes and where they end, with no conditions."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from loopfinder.analysis.loop import Loop
from loopfinder.check.playout import Playout, Totals
from loopfinder.check.reserves import reserves_of
from loopfinder.english import counted, numbered, sentence, series, times
from loopfinder.game.doubts import Unsure
from loopfinder.game.marks import Mark
from loopfinder.search.certify.notes import Notes
from loopfinder.search.certify.stopping import linchpins, stopped
from loopfinder.search.replay import Replay
from loopfinder.shortcut.end_state import end_state, grows
from loopfinder.shortcut.finish import has_a_finish, promise
from loopfinder.shortcut.names import name_of
from loopfinder.shortcut.steps import pass_steps, span, stage_steps
from loopfinder.shortcut.wording import RULES, rule

STEADY_EXAMPLE, GROWING_EXAMPLE = 1000, 10  # passes, where a shortcut must name a number and any will do
MOST_PASSES_BACK = 6
_CHANCE = re.compile(r"\b(flips?|coins?|rolls?|at random|shuffled library)\b", re.IGNORECASE)
_HIDDEN = re.compile(r"\b(reveals?|looks? at)\b.*\b(library|hand)\b", re.IGNORECASE)


class Declaration(NamedTuple):
    passes: int | None  # the number that it names
    text: str


def declare(loop: Loop, asked: int | None = None) -> Declaration:
    """Propose `asked` passes, or else as many as the outcome takes."""
    replay, claim = loop.replay, loop.claim
    if reason := _no_shortcut(loop):
        return Declaration(None, reason)
    if claim.outcome == "draw" and asked is None:
        return Declaration(None, _draw(replay))
    playout, totals = _destination(loop, asked)
    parts = [*_proposal(loop, playout, totals, asked), *_stages(replay, totals.passes)]
    parts.append(end_state(loop.checked, totals, claim.results, estimates=asked is not None))
    parts += [_draw(replay)] if claim.outcome == "draw" else _afterwards(loop, playout, totals)
    parts.append(
        "In turn order, each opponent may accept this, or shorten it by naming where they will choose differently "
        f"({rule('shortcut')})."
    )
    return Declaration(totals.passes, " ".join(parts))


def priority(replay: Replay) -> str:
    """Give the points in a pass at which an opponent can act (CR 117.3d, 117.4)."""
    points: dict[str, list[int]] = {}
    for number, step in enumerate(pass_steps(replay), 1):
        for move in (played.move for played in step.moves):
            if move.kind == "resolve" and move.thing:
                points.setdefault(f"before {name_of(move.thing)} resolves", []).append(number)
            elif move.kind == "advance":
                points.setdefault("before each step of the turn ends", []).append(number)
    told = [
        f"{point} ({'steps' if len(set(numbers)) > 1 else 'step'} {', '.join(map(str, dict.fromkeys(numbers)))})"
        for point, numbers in points.items()
    ]
    opening = f"Opponents get priority {series(told)}" if told else "Opponents get no priority during a pass"
    return f"{opening}. Mana abilities and paying costs give them none."


def _no_shortcut(loop: Loop) -> str | None:
    for card, text in loop.doubts:
        if cause := _unpredictable(text):
            return (
                f"This loop has no shortcut, because it depends on {cause} ({card}: “{text}”). A shortcut must have "
                f"predictable results and no conditions ({rule('no conditions')}), so each pass has to be played."
            )
    return None


def _unpredictable(doubt: str) -> str | None:
    """Say what a doubt depends on that no shortcut may. It is the engine's own, or text of a card that was not read."""
    if isinstance(doubt, Unsure):
        return "chance" if doubt.is_chance else None
    return "chance" if _CHANCE.search(doubt) else "hidden cards" if _HIDDEN.search(doubt) else None


def _draw(replay: Replay) -> str:
    needed = [name_of(thing) for thing in linchpins(replay.counted[0])]
    way = f"removing {series(needed, 'or')} at the right moment" if needed else "stopping its triggers"
    return (
        f"These cards give nobody a way to stop this loop, and it never ends, so the game is a draw ({rule('draw')}). "
        f"A player could break it with another card, by {way}, but nobody has to (CR {RULES['no duty']})."
    )


def _destination(loop: Loop, asked: int | None) -> tuple[Playout, Totals]:
    playout, passes = loop.checked.playout, loop.claim.iterations
    if asked is None and playout:
        if passes == playout.peak.passes:
            return playout, playout.peak
        if playout.end != "open" and passes in (None, playout.last.passes):
            return playout, _last_safe(loop, playout.last)
    example = GROWING_EXAMPLE if grows(loop.replay) else STEADY_EXAMPLE
    playout = loop.checked.play_out(asked or passes or example)
    return playout, playout.last


def _last_safe(loop: Loop, last: Totals) -> Totals:
    """What the last passes leave on the stack may be more than you can live through."""
    if loop.claim.loop_class == "mandatory" or not last.game.stack:
        return last
    earlier = (loop.checked.play_out(passes).last for passes in range(last.passes - 1, 0, -1)[:MOST_PASSES_BACK])
    length = len(loop.replay.passes[-1].played)
    return next((one for one in chain([last], earlier) if stopped(Notes(one.game), length)), last)


def _attackers(loop: Loop) -> Counter[int]:
    """Count the tokens that the ending sends at each opponent."""
    found = Counter[int]()
    if ending := loop.proof.played_once:
        for event in ending.log:
            if event.kind == "attack" and event.what:
                found[event.what.attacking] += 1 + ending.before.crowd.get(event.what.id, 0)
    return found


def _proposal(loop: Loop, playout: Playout, totals: Totals, asked: int | None) -> Iterator[str]:
    claim, passes = loop.claim, totals.passes
    if loop.doubts:
        yield "This is unconfirmed: it holds only if what is in doubt changes nothing."
    if asked is not None and passes < asked:
        if playout.end == "uncounted":
            yield f"The state after {numbered(asked, 'pass')} could not be worked out, only that after {passes:,}."
        else:
            yield f"The loop ends after {numbered(passes, 'pass')}, before it reaches {asked:,}."
    opening = (
        "This loop runs by itself. I propose that we play" if claim.loop_class == "mandatory" else "I propose to play"
    )
    if passes == claim.iterations:
        goal = _goal(loop, totals)
    else:
        goal = " (any number would do)" if asked is None and playout.end == "open" else ""
    yield f"{opening} this pass {times(passes)}{goal}."
    if not totals.fewest:
        yield "That many are enough, though fewer might do."


def _goal(loop: Loop, totals: Totals) -> str:
    if _attackers(loop):
        return ", until I have enough attackers"
    if has_a_finish(loop.proof):
        return ""
    everyone = totals.beaten == len(loop.replay.line.start.table.opponent_life)
    whom = "every opponent" if everyone else counted(totals.beaten, "opponent")
    one = everyone or totals.beaten == 1
    if totals.decked:
        return f", until {whom} {'has' if one else 'have'} no library{' or has lost' if totals.out else ''}"
    if totals.game.won:
        return ", until I win the game"
    harms = loop.replay.gains.keys() & {"opponent_life", "poison", "opponent_draws"}
    commander = any(isinstance(name, Mark) for _, name in reserves_of(loop.replay.passes[-1].after))
    if harms == {"opponent_life"} and not commander:
        return f", until {whom} {'is' if one else 'are'} at 0 life"
    if harms == {"poison"}:
        return f", until {whom} {'has' if one else 'have'} ten poison counters"
    return f", until {whom} {'has' if one else 'have'} lost"


def _stages(replay: Replay, passes: int) -> Iterator[str]:
    """Say where one part of a pass pays for another."""
    if len(replay.line.stages) < 2 or grows(replay):
        return
    parts, first = [], 1
    for stage, played, steps in zip(replay.line.stages, replay.counted[0].stages, stage_steps(replay), strict=True):
        runs = stage.times * passes
        net = runs * sum(len(event.made) - len(event.paid) for one in played for event in one.after.log)
        mana = f" to {'make' if net > 0 else 'spend'} {abs(net):,} mana" if net else ""
        if steps:
            parts.append(
                (net <= 0, f"{numbered(runs, 'round')} of {span(first, len(steps) - (stage.times > 1))}{mana}")
            )
        first += len(steps)
    yield sentence(f"in all that is {series([part for _, part in sorted(parts)])}")


def _afterwards(loop: Loop, playout: Playout, totals: Totals) -> Iterator[str]:
    claim = loop.claim
    if has_a_finish(loop.proof) and totals.passes == claim.iterations:
        yield promise(loop.proof)
    if (shares := _attackers(loop)) and totals.passes >= (claim.iterations or 0) and not totals.game.over:
        split = [f"opponent {seat} with {share:,}" for seat, share in sorted(shares.items())]
        evenly = len(set(shares.values())) == 1 and len(shares) == len(loop.checked.start.opponents)
        whom = f"each opponent with {shares[1]:,}" if evenly else series(split)
        yield f"I will then attack {whom} of the tokens, which is lethal if they are not blocked."
    if (
        claim.loop_class == "mandatory"
        and claim.outcome in ("advantage", "none")
        and not (claim.most_passes or claim.bound)
    ):
        yield "No way to stop it was found, though not every choice could be tried."
        yield f"If there is none, the game is a draw ({rule('draw')})."
    if totals.decked:
        yield "An opponent with no library loses when they next draw."
    whole = playout if playout.end != "open" else loop.checked.playout
    if claim.outcome == "win" or not whole or whole.end not in ("stuck", "fatal"):
        return
    most, cause = whole.last.passes, f"my {whole.bound} runs out" if whole.bound else "it no longer works"
    if claim.loop_class == "mandatory" and whole.end == "fatal":
        yield f"I cannot stop it: in pass {most + 1:,} {cause if whole.bound else 'it kills me'}, and I lose."
    else:
        yield f"It can be played at most {times(most)}, since {cause} then."
