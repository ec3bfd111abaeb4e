"""Writes the messages and progress bars that go to standard error."""

from __future__ import annotations

import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from typing import TYPE_CHECKING, TextIO

import click

from loopfinder.report.plain import printable

if TYPE_CHECKING:
    from rich.progress import Progress

_SECONDS_BETWEEN_LINES = 20


def shows_color() -> bool:
    return sys.stdout.isatty() and not os.environ.get("NO_COLOR")


def warn(message: str) -> None:
    """Write one line to standard error. If that cannot be written, the answer and its status still stand."""
    try:
        click.echo(printable(" ".join(message.splitlines())), err=True)
    except OSError:
        abandon(sys.stderr)


def abandon(stream: TextIO) -> None:
    """Give up on a stream, which Python would otherwise flush as it exits, and fail on again."""
    with suppress(OSError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


class Bar:
    """A progress bar on standard error. Only a terminal shows it, and elsewhere a long job writes a line at times."""

    def __init__(self, label: str, *, in_bytes: bool = False, ticking: bool = False, is_long: bool = False) -> None:
        shown = sys.stderr and sys.stderr.isatty()
        self._progress = _progress(label, in_bytes, ticking, is_long) if shown else None
        self._label, self._is_long = label, is_long
        self._began = self._told = time.monotonic()

    def __enter__(self) -> Bar:
        if self._progress:
            self._progress.start()
            self._progress.console.show_cursor()  # A process that is killed could not bring it back.
        return self

    def __exit__(self, *_: object) -> None:
        if self._progress:
            self._progress.stop()

    def show(self, done: int, total: int | None) -> None:
        now = time.monotonic()
        left = timedelta(seconds=round((now - self._began) * (total - done) / done)) if done and total else ""
        if self._progress:
            self._progress.update(self._progress.task_ids[0], completed=done, total=total, left=left, refresh=True)
        elif self._is_long and now - self._told >= _SECONDS_BETWEEN_LINES:
            self._told = now
            warn(f"{self._label}: {done:,} of {total:,}, about {left} left")

    @contextmanager
    def hidden(self) -> Iterator[None]:
        """Print inside this, so that the bar does not run into the text."""
        self.__exit__()
        yield
        self.__enter__()


def _progress(label: str, in_bytes: bool, ticking: bool, is_long: bool) -> Progress:
    from rich import progress
    from rich.console import Console

    amount = progress.DownloadColumn() if in_bytes else progress.MofNCompleteColumn()
    bar = progress.Progress(
        label,
        progress.BarColumn(),
        progress.TimeElapsedColumn() if ticking else amount,
        "{task.fields[left]}" if is_long else "",
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
        auto_refresh=ticking,  # It takes a thread, which would make it unsafe to fork workers.
        refresh_per_second=2,
    )
    bar.add_task(label, total=None, left="")
    return bar
