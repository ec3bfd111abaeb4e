"""Cuts a line without a loop down to the steps and the props that it needs."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import product

from loopfinder.oracle import ir
from loopfinder.search.finite.playthrough import Playthrough, follow
from loopfinder.search.line import Answer


def trimmed(run: Playthrough) -> Playthrough:
    """Drop needless steps, and take each prop, your life, assumed counters and X down to the least that will do."""
    run = next((other for other in _without_counters(run) if _as_good(other, run)), run)
    for step in reversed(run.steps):
        if step.kind != "resolve":
            shorter = follow(run.start, run.layout, [other for other in run.steps if other is not step])
            run = shorter if shorter and _as_good(shorter, run) else run
    for number in reversed(range(len(run.start.props))):
        run = _least(run, run.start.props[number].count, partial(_with_count, run, number))
        if run.start.props[number:] and (power := run.start.props[number].face.power or 0) > 1:
            run = _least(run, power - 1, partial(_with_power, run, number))
    run = _least(run, run.start.extra_life, lambda n: follow(replace(run.start, extra_life=n), run.layout, run.steps))
    for answer in (*run.layout, *(answer for step in run.steps for answer in step.answers)):
        if answer.topic in ("X", "counters"):
            run = _least(run, answer.picks[0], partial(_with_number, run, answer))
    return run


def _without_counters(run: Playthrough) -> Iterator[Playthrough]:
    """Counters take turns to gather, so try each other ability of a card in the place of one that needs them."""
    faces = {piece.label: piece.card.faces[0] for piece in run.start.pieces}
    for answer in (one for one in run.layout if one.topic == "counters" and one.picks[0] and one.of in faces):
        layout = [one._replace(picks=(0,)) if one is answer else one for one in run.layout]
        abilities = [one.text for one in faces[answer.of].abilities if isinstance(one, ir.Activated)]
        for step, text in product((one for one in run.steps if one.action[0] == answer.of), abilities):
            steps = [one._replace(name=text, answers=()) if one is step else one for one in run.steps]
            if other := follow(run.start, layout, steps):
                yield other


def _as_good(run: Playthrough, other: Playthrough) -> bool:
    sooner = run.late <= other.late
    return sooner and run.beaten >= other.beaten and set(run.game.doubts) <= set(other.game.doubts)


def _least(run: Playthrough, high: int, with_size: Callable[[int], Playthrough | None]) -> Playthrough:
    low, best = 0, run
    while low < high:
        middle = (low + high) // 2 if low else 0
        tried = with_size(middle)
        if tried and _as_good(tried, run):
            best, high = tried, middle
        else:
            low = middle + 1
    return best


def _with_count(run: Playthrough, number: int, count: int) -> Playthrough | None:
    props = list(run.start.props)
    props[number : number + 1] = [replace(props[number], count=count)] if count else []
    return follow(replace(run.start, props=tuple(props)), run.layout, run.steps)


def _with_power(run: Playthrough, number: int, more_than_one: int) -> Playthrough | None:
    props = list(run.start.props)
    props[number] = props[number].cut_to(props[number].face.words, 1 + more_than_one)
    return follow(replace(run.start, props=tuple(props)), run.layout, run.steps)


def _with_number(run: Playthrough, answer: Answer, number: int) -> Playthrough | None:
    def changed(answers: Sequence[Answer]) -> tuple[Answer, ...]:
        return tuple(one._replace(picks=(number,)) if one is answer else one for one in answers)

    return follow(run.start, changed(run.layout), [step._replace(answers=changed(step.answers)) for step in run.steps])
