"""Runs `loopfinder bracket`, which gives a deck's Commander Bracket."""

import sys
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import click

import loopfinder
from loopfinder import DeckFile, Pool, read_deck
from loopfinder.cli import inputs
from loopfinder.cli.answers import Answered, Failure, Printout, answer_each
from loopfinder.cli.output import FORMATS, Output


@click.command("bracket")
@inputs.decks_argument()
@click.option(
    "--max",
    "at_most",
    metavar="N",
    type=click.IntRange(1, 5),
    help="Exit with 1 above bracket N or with a banned card, and give the fewest cuts. Exit with 2 if undecided.",
)
@inputs.format_option(*FORMATS, "csv")
@inputs.detail_option
@inputs.commander_option
@inputs.search_options
def command(
    decks: list[DeckFile],
    output_format: str,
    detail: bool,
    commanders: tuple[str, ...],
    no_catalog: bool,
    jobs: int,
    scheduler: str | None,
    **options: Any,
) -> None:
    """Give the lowest Commander Bracket that a deck fits, with reasons.

    DECK is a file, a folder of them, or - for standard input. Several decks get a table first.

    \b
    Example: loopfinder bracket examples/teysa.txt --max 2
    """
    pool = inputs.pool_for_decks(decks, commanders)
    inputs.head_start(decks, pool)
    # True tells the library that a catalog is wanted, and that there is none.
    options["catalog"] = inputs.catalog_unless(no_catalog, needed=True) or not no_catalog
    output = Output(output_format, pool, detail)
    work = partial(_bracket, pool, commanders, options, output)
    has_table = output_format == "csv" or (len(decks) > 1 and output_format != "json")
    overview = partial(_overview, output) if has_table else None
    sys.exit(answer_each(work, decks, output_format=output_format, jobs=jobs, scheduler=scheduler, overview=overview))


def _bracket(
    pool: Pool, commanders: tuple[str, ...], options: dict[str, Any], output: Output, file: DeckFile
) -> Printout:
    from loopfinder.report.overview import row_of

    answer = loopfinder.bracket(read_deck(file, pool, commanders), **options)
    causes = answer.undecided if answer.gate == "undecided" else ()
    # A terminal shows the causes in the answer itself.
    warnings = () if sys.stdout.isatty() else tuple(f"{file}: the gate is undecided. {cause}" for cause in causes)
    printout = Printout("") if output.format == "csv" else output.of("bracket", answer)
    return replace(printout, passed=answer.gate != "failed", warnings=warnings, decided=not causes, row=row_of(answer))


def _overview(output: Output, outcomes: Sequence[Answered]) -> Printout:
    from loopfinder.report.overview import Overview, Row

    rows = [Row(one.name, problems=one.cause) if isinstance(one, Failure) else one.row for one in outcomes]
    return output.of("overview", Overview(rows))
