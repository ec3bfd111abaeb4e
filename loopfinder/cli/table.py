"""The options that describe the table."""

from collections.abc import Callable
from typing import Any, TypeVar

import click

Command = TypeVar("Command", bound=Callable[..., Any])


def _life_totals(_context: click.Context, _parameter: click.Parameter, text: str | None) -> list[int] | None:
    try:
        return None if text is None else [int(part) for part in text.split(",")]
    except ValueError:
        raise click.BadParameter(f"{text!r} is not a list of whole numbers, such as 17,40,9") from None


def table_options(command: Command) -> Command:
    """`--opponents`, `--life` and `--opponent-life`, passed under the names that the library takes."""
    options = (
        click.option("--opponents", metavar="N", type=int, help="How many opponents.  [default: 3]"),
        click.option("--life", metavar="N", type=int, default=40, show_default=True, help="Every player's life."),
        click.option("--opponent-life", metavar="N,N,N", callback=_life_totals, help="Each opponent's, in turn order."),
    )
    for option in reversed(options):
        command = option(command)
    return command
