"""Runs `loopfinder analyze`, which finds a deck's combos."""

import sys
from functools import partial
from typing import Any

import click

import loopfinder
from loopfinder import Deck, DeckFile, read_deck
from loopfinder.cli import inputs
from loopfinder.cli.answers import Printout, answer_each
from loopfinder.cli.certificates import certificates_option, check_format, with_certificates
from loopfinder.cli.output import FORMATS, Output
from loopfinder.cli.table import settle_table, table_options


@click.command("analyze")
@inputs.decks_argument()
@inputs.format_option(*FORMATS)
@inputs.detail_option
@inputs.commander_option
@inputs.constructed_option
@table_options
@certificates_option
@click.option(
    "--most-cards",
    metavar="N",
    type=click.IntRange(1, 8),
    default=5,
    help="The largest combo to look for, not counting commanders.  [default: 5]",
)
@inputs.search_options
def command(
    decks: list[DeckFile],
    output_format: str,
    detail: bool,
    commanders: tuple[str, ...],
    constructed: bool,
    no_catalog: bool,
    jobs: int,
    scheduler: str | None,
    **options: Any,
) -> None:
    """Find and prove a deck's combos.

    DECK is a file, a folder of them, or - for standard input.

    \b
    Example: loopfinder analyze examples/teysa.txt
    """
    check_format(output_format, options["certificates"])
    inputs.check_constructed(constructed, commanders)
    pool = inputs.pool_for_decks(decks, (*commanders, *options["against"]))
    inputs.head_start(decks, pool)
    settle_table(options, pool, constructed)
    read = partial(read_deck, pool=pool, commanders=commanders, infer=not constructed)
    options["catalog"] = inputs.catalog_unless(no_catalog) or False
    work = partial(_analyze, read, options, Output(output_format, pool, detail))
    sys.exit(answer_each(work, decks, output_format=output_format, jobs=jobs, scheduler=scheduler))


def _analyze(read: partial[Deck], options: dict[str, Any], output: Output, file: DeckFile) -> Printout:
    deck = read(file)
    analysis = loopfinder.analyze(deck, **options, weak_points=output.format == "html", pool=output.pool)
    # A page has the bracket and the odds too, unless this search could have missed what decides them.
    if output.format == "html" and deck.commanders and not analysis.against and options["most_cards"] > 1:
        judged, chances = loopfinder.bracket_of(deck, analysis), loopfinder.odds_of(deck, analysis)
        return output.of("deck", analysis, judged=judged, chances=chances)
    return with_certificates(output.of("deck", analysis), analysis, output.format)
