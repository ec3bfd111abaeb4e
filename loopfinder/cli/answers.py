"""Works out one answer for each input, and prints them in order."""

import gc
import json
from collections.abc import Callable, Generator, Iterable, Sequence, Sized
from contextlib import closing
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

import click

from loopfinder.cli.terminal import Bar, shows_color, warn
from loopfinder.errors import DeckError, cause_of
from loopfinder.parallel import map_each
from loopfinder.value import Value

Item = TypeVar("Item")


class Printout(Value):
    text: str
    passed: bool = True  # False where a gate failed.
    warnings: tuple[str, ...] = ()  # For standard error.
    decided: bool = True  # False where a gate could neither pass nor fail.
    head: str = ""  # Of a page, which several answers share.
    row: Any = None  # For an overview.

    @property
    def status(self) -> int:
        return int(not self.passed) if self.decided else 2


class Failure(Value):
    cause: str
    names_input: bool = False
    name: str = ""  # Of the input.

    @property
    def message(self) -> str:
        return self.cause if not self.name or self.names_input else f"{self.name}: {self.cause}"


Answered = Printout | Failure


def answer_each(
    work: Callable[[Item], Printout | str],
    inputs: Iterable[Item],
    *,
    output_format: str,
    jobs: int = 1,
    scheduler: str | None = None,
    label: Callable[[Item], str] = str,
    overview: Callable[[Sequence[Answered]], Printout] | None = None,
) -> int:
    """Print each input's answer, in order, and return the exit status. `label` names an input that fails.

    An `overview` of them all comes first, so with one nothing is printed until the last is done.
    """
    status, is_first = 0, True
    with closing(_with_progress(work, inputs, jobs, scheduler, label)) as coming:
        outcomes: Iterable[Answered] = coming
        if overview:
            done = list(coming)
            outcomes = [overview(done), *done]
        for outcome in outcomes:
            if isinstance(outcome, Failure):
                _print_failure(outcome, output_format)
                status = 2
            else:
                _print(outcome, output_format, is_first)
                status, is_first = max(status, outcome.status), False
    return status


def _with_progress(
    work: Callable[[Item], Printout | str],
    inputs: Iterable[Item],
    jobs: int,
    scheduler: str | None,
    label: Callable[[Item], str],
) -> Generator[Answered, None, None]:
    total = len(inputs) if isinstance(inputs, Sized) else None
    outcomes = map_each(partial(_attempt, work), inputs, 1 if total == 1 else jobs, scheduler)
    with closing(outcomes), Bar("Working", ticking=total == 1) as bar:
        for done, (item, outcome) in enumerate(outcomes, 1):
            bar.show(done, total)
            outcome = outcome or Failure("the process working on it died")
            with bar.hidden():
                yield outcome if isinstance(outcome, Printout) else replace(outcome, name=label(item))


def _attempt(work: Callable[[Item], Printout | str], item: Item) -> Answered:
    if gc.get_freeze_count():
        gc.collect()  # The last input's maps are full of cycles.
    gc.freeze()  # What is left is compiled cards, which need not be gone through again for every input.
    try:
        answer = work(item)
    except Exception as error:
        return Failure(cause_of(error), isinstance(error, DeckError))
    return Printout(answer) if isinstance(answer, str) else answer


def _print(answer: Printout, output_format: str, is_first: bool) -> None:
    for warning in answer.warnings:
        warn(warning)
    if text := answer.text.rstrip("\n"):
        before = answer.head if is_first else "" if output_format == "json" else "\n"
        click.echo(before + text, color=shows_color())


def _print_failure(failure: Failure, output_format: str) -> None:
    if output_format == "json":
        click.echo(json.dumps({"error": failure.message}))
    else:
        warn(f"error: {failure.message}")
