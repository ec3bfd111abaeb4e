"""Messages and progress bars, which all go to standard error."""

import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import click

# Control codes other than a line break, and the marks that reverse the direction of text.
_UNSAFE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """The text with nothing in it that a terminal would obey. Line breaks stay."""
    return _UNSAFE.sub("\ufffd", text.replace("\t", " "))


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
def bars_hidden() -> Iterator[None]:
    """Print inside this, so that a progress bar does not run into the text."""
    if "tqdm" not in sys.modules:
        yield
        return
    from tqdm import tqdm

    with tqdm.external_write_mode():
        yield
