"""Fits payments into turns, where the first turn has one mana and each has one more than the last."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import count
from typing import NamedTuple


class Job(NamedTuple):
    mana: int
    after: tuple[int, ...] = ()  # the earlier jobs that it follows, by their place in the list
    waits: bool = False  # it cannot be on the same turn as those
    settles: bool = False  # it cannot be on the turn of the start


class Timetable(NamedTuple):
    turns: tuple[int, ...]  # of each job
    start: int


def timetables(jobs: Sequence[Job], to_start: int, lands: int = 0) -> Iterator[Timetable]:
    """Give one for each turn on which the start could be, the earliest first. The start takes so many `lands`.

    Each leaves as little as it can for that turn, and otherwise does its jobs as late as it can.
    """
    total = to_start + sum(job.mana for job in jobs)
    for start in count(max(1, lands, to_start, *(job.mana for job in jobs))):
        spare = start * (start + 1) // 2 - total
        for last in range(max(0, start - to_start - spare), start - to_start + 1):
            if (turns := _fitted(jobs, (*range(start), last))) is not None:
                yield Timetable(turns, start)
                break


def _fitted(jobs: Sequence[Job], mana: tuple[int, ...]) -> tuple[int, ...] | None:
    """`mana` has what each turn can pay, from turn 0."""
    followed = sorted({earlier for job in jobs for earlier in job.after})
    failed: set[object] = set()

    def fit(turns: tuple[int, ...], left: tuple[int, ...]) -> tuple[int, ...] | None:
        if len(turns) == len(jobs):
            return turns
        if (key := (len(turns), left, *(turns[at] for at in followed if at < len(turns)))) in failed:
            return None
        job = jobs[len(turns)]
        first = max((turns[earlier] + job.waits for earlier in job.after), default=1)
        for turn in reversed(range(first, len(left) - job.settles)):
            rest = (*left[:turn], left[turn] - job.mana, *left[turn + 1 :])
            if job.mana <= left[turn] and (found := fit((*turns, turn), rest)) is not None:
                return found
        failed.add(key)
        return None

    return fit((), mana)
