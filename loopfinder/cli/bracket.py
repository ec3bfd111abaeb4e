"""Runs `loopfinder bracket`, which gives a deck's Commander Bracket."""

import sys
from functools import partial
from typing import Any

import click

import loopfinder
from loopfinder import DeckFile, Pool, read_deck
from loopfinder.cli import inputs
from loopfinder.cli.output import FORMATS, Output


@click.command("bracket")
@inputs.decks_argument
@click.option(
    "--max",
    "at_most",
    metavar="N",
    type=click.IntRange(1, 5),
    help="Exit with 1 above bracket N or with a banned card, and give the fewest cuts. Exit with 2 if undecided.",
)
@inputs.format_option(*FORMATS)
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
    **options: Any,
) -> None:
    """Give the lowest Commander Bracket that a deck fits, with reasons.

    DECK is a file, a folder of them, or - for standard input.

    \b
    Example: loopfinder bracket examples/teysa.txt --max 2
    """
    pool = inputs.pool_for_decks(decks, commanders)
    # True tells the library that a catalog is wanted, and that there is none.
    options["catalog"] = inputs.catalog_unless(no_catalog, needed=True) or not no_catalog
    work = partial(_bracket, pool, commanders, options, Output(output_format, pool, detail))
    sys.exit(inputs.answer_each(work, decks, output_format=output_format, jobs=jobs))


def _bracket(
    pool: Pool, commanders: tuple[str, ...], options: dict[str, Any], output: Output, file: DeckFile
) -> inputs.Printout:
    answer = loopfinder.bracket(read_deck(file, pool, commanders), **options)
    causes = answer.undecided if answer.gate == "undecided" else ()
    # A terminal shows the causes in the answer itself.
    warnings = () if sys.stdout.isatty() else tuple(f"{file}: the gate is undecided. {cause}" for cause in causes)
    return inputs.Printout(output.of("bracket", answer), answer.gate != "failed", warnings, decided=not causes)
