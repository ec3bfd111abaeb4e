"""Declares the options that describe the table."""

import re
from collections.abc import Callable
from typing import Any, TypeVar

import click

import loopfinder
from loopfinder import InputError, Pool
from loopfinder.cli.inputs import card_names

_NUMBER = re.compile(r"(\d{1,30}|\d{1,3}(?:,\d{3}){1,9})(?:(\^|e)(\d{1,2}))?", re.ASCII)
Command = TypeVar("Command", bound=Callable[..., Any])


def whole_number(_context: click.Context, parameter: click.Parameter, text: str | None) -> int | None:
    """Read digits, with or without commas, or a power such as 10^12 or 1e12."""
    if text is None:
        return None
    if not (found := _NUMBER.fullmatch(text.strip())):
        raise InputError(f"{parameter.opts[0]} takes a whole number, such as 40 or 10^12, not {text!r:.40}")
    number, form, power = int(found[1].replace(",", "")), found[2], int(found[3] or 1)
    return int(number * 10**power if form == "e" else number**power)


def _life_totals(_context: click.Context, _parameter: click.Parameter, text: str | None) -> list[int] | None:
    try:
        return None if text is None else [int(part) for part in text.split(",")]
    except ValueError:
        raise InputError(f"--opponent-life takes whole numbers, such as 17,40,9, not {text!r:.40}") from None


def settle_table(options: dict[str, Any], pool: Pool, constructed: bool = False) -> None:
    """Fill in the format's defaults, and make a bad option one error, not one for each input."""
    if options["life"] is None:
        options["life"] = 20 if constructed else 40
    if constructed and options["opponents"] is None and options["opponent_life"] is None:
        options["opponents"] = 1
    table = {key: options[key] for key in ("opponents", "life", "opponent_life", "against")}
    loopfinder.check_table(**table, times=options.get("times"), pool=pool)


def life_options(command: Command) -> Command:
    """Add `--opponents`, `--life` and `--opponent-life`, under the names that the library takes."""
    options = (
        click.option("--opponents", metavar="N", callback=whole_number, help="How many opponents.  [default: 3]"),
        click.option("--life", metavar="N", callback=whole_number, help="Every player's life.  [default: 40]"),
        click.option("--opponent-life", metavar="N,N,N", callback=_life_totals, help="Each opponent's, in turn order."),
    )
    for option in reversed(options):
        command = option(command)
    return command


def table_options(command: Command) -> Command:
    """Add those, and `--against`."""
    told = "The first opponent controls or holds this, and uses it once. Repeatable."
    against = click.option("--against", metavar="CARD", multiple=True, shell_complete=card_names, help=told)
    return life_options(against(command))
