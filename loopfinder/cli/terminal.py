"""Color for answers, and the messages and progress bars that go to standard error."""

import os
import re
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import click

from loopfinder.report.plain import printable

_HEADING = re.compile(r"^(?:\d+\. |Bracket \d \[|To play |To reach ).*", re.MULTILINE)
_WIN = re.compile(r"(?<=  )Wins\b")
_DOUBT = re.compile(r"(?<=  )(?:Unconfirmed|Catalogued, not proven|Missing)\b|^The search stopped early", re.MULTILINE)
_QUIET_SECONDS = 1  # before work counts as long


def highlighted(text: str) -> str:
    """With its verdict and headings in bold, and color for wins and doubts, if a terminal will show it."""
    if os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb" or not sys.stdout.isatty():
        return text
    verdict, newline, rest = text.partition("\n")
    rest = _HEADING.sub(lambda found: click.style(found[0], bold=True), rest)
    rest = _WIN.sub(lambda found: click.style(found[0], fg="green"), rest)
    rest = _DOUBT.sub(lambda found: click.style(found[0], fg="yellow"), rest)
    return click.style(verdict, bold=True) + newline + rest


def warn(message: str) -> None:
    """Write one line to standard error."""
    click.echo(printable(" ".join(message.splitlines())), err=True)


@contextmanager
def progress_bar(label: str, unit: str) -> Iterator[Callable[[int, int | None], None]]:
    """Gives a function to call with the amount done and the total. Only a terminal shows the bar."""
    if not sys.stderr.isatty():
        yield lambda done, total: None
        return
    from tqdm import tqdm

    tqdm.monitor_interval = 0  # Its thread would make forking unsafe.
    with tqdm(desc=label, unit=unit, unit_scale=unit == "B", leave=False) as bar:

        def show(done: int, total: int | None) -> None:
            bar.total, bar.n = total, done
            bar.update(0)

        yield show


@contextmanager
def ticking(label: str) -> Iterator[Callable[[int, int | None], None]]:
    """Shows a terminal how long one piece of work has taken, until the function that it gives is called."""
    done = threading.Event()

    def tick() -> None:
        seconds = 0
        while not done.wait(_QUIET_SECONDS):
            seconds += _QUIET_SECONDS
            click.echo(f"\r{label}: {seconds} s", nl=False, err=True)
        click.echo(f"\r{' ' * len(f'{label}: {seconds} s')}\r" * bool(seconds), nl=False, err=True)

    clock = threading.Thread(target=tick, daemon=True)

    def stop(_done: int = 1, _total: int | None = 1) -> None:
        done.set()
        if clock.is_alive():
            clock.join()

    if sys.stderr.isatty():
        clock.start()
    try:
        yield stop
    finally:
        stop()


@contextmanager
def bars_hidden() -> Iterator[None]:
    """Print inside this, so that a progress bar does not run into the text."""
    if "tqdm" not in sys.modules:
        yield
        return
    from tqdm import tqdm

    with tqdm.external_write_mode():
        yield
