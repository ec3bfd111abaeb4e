"""Runs `loopfinder odds`, which says how soon a deck has a win."""

import sys
from functools import partial

import click

import loopfinder
from loopfinder import DeckFile, read_deck
from loopfinder.cli import inputs
from loopfinder.cli.answers import Printout, answer_each
from loopfinder.cli.output import FORMATS, Output


@click.command("odds")
@inputs.decks_argument()
@inputs.format_option(*FORMATS)
@inputs.detail_option
@inputs.commander_option
@inputs.search_options
def command(
    decks: list[DeckFile],
    output_format: str,
    detail: bool,
    commanders: tuple[str, ...],
    effort: int,
    no_catalog: bool,  # Only proven wins count, so it changes nothing.
    jobs: int,
    scheduler: str | None,
) -> None:
    """Give the chance of having a winning combo, turn by turn.

    DECK is a file, a folder of them, or - for standard input.

    \b
    Example: loopfinder odds examples/teysa.txt
    """
    output = Output(output_format, inputs.pool_for_decks(decks, commanders), detail)
    inputs.head_start(decks, output.pool)
    sys.exit(
        answer_each(
            partial(_odds, commanders, effort, output),
            decks,
            output_format=output_format,
            jobs=jobs,
            scheduler=scheduler,
        )
    )


def _odds(commanders: tuple[str, ...], effort: int, output: Output, file: DeckFile) -> Printout:
    return output.of("odds", loopfinder.odds(read_deck(file, output.pool, commanders), effort=effort))
