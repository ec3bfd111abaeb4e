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


def _has_room(left: Sequence[int], costs: Sequence[int]) -> bool:
    """Say whether, for each cost, the turns that could pay it could pay all that are as dear or dearer."""
    for least in set(costs):
        dear = [cost for cost in costs if cost >= least]
        if sum(dear) > sum(mana for mana in left if mana >= least) or len(dear) > sum(mana // least for mana in left):
            return False
    return True


def _fitted(jobs: Sequence[Job], mana: tuple[int, ...]) -> tuple[int, ...] | None:
    """`mana` has what each turn can pay, from turn 0."""
    failed: set[object] = set()

    def choices(turns: tuple[int, ...], left: tuple[int, ...]) -> list[tuple[tuple[int, ...], tuple[int, ...]]]:
        """Give the turns and the mana left for each place of the next job, the latest first."""
        job = jobs[len(turns)]
        first = max((turns[earlier] + job.waits for earlier in job.after), default=1)
        places = [turn for turn in reversed(range(first, len(left) - job.settles)) if job.mana <= left[turn]]
        return [((*turns, turn), (*left[:turn], left[turn] - job.mana, *left[turn + 1 :])) for turn in places]

    def fits(turns: tuple[int, ...], left: tuple[int, ...]) -> bool:
        if len(turns) == len(jobs):
            return True
        rest = jobs[len(turns) :]
        # Of the turns so far, all that matters is how late they make each job that is left.
        soonest = [max((turns[at] for at in job.after if at < len(turns)), default=0) for job in rest]
        if any(job.mana > max(left[turn:]) for job, turn in zip(rest, soonest, strict=True)):
            return False
        key = (left, *soonest)
        if key in failed or not _has_room(left, [job.mana for job in rest if job.mana]):
            return False
        # If a free job does not fit on its earliest turn, it fits on none.
        if any(fits(*choice) for choice in choices(turns, left)[0 if jobs[len(turns)].mana else -1 :]):
            return True
        failed.add(key)
        return False

    turns: tuple[int, ...] = ()
    if not fits(turns, mana):
        return None
    for _ in jobs:
        turns, mana = next(choice for choice in choices(turns, mana) if fits(*choice))
    return turns
