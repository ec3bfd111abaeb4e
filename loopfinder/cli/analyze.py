"""`loopfinder analyze`: a deck's combos."""

import gc
import json
import sys
from functools import partial
from typing import Any

import click

import loopfinder
from loopfinder.cli import inputs
from loopfinder.cli.table import check_table, table_options
from loopfinder.cli.terminal import printable
from loopfinder.decks import DeckFile, read_deck
from loopfinder.sources import Pool


@click.command("analyze")
@inputs.decks_argument
@inputs.format_option("text", "json")
@click.option("--detail", is_flag=True, help="Give every loop's steps, and the full lists.")
@inputs.commander_option
@table_options
@inputs.no_catalog_option
@inputs.jobs_option
def command(
    decks: list[DeckFile],
    output_format: str,
    detail: bool,
    commanders: tuple[str, ...],
    no_catalog: bool,
    jobs: int,
    **table: Any,
) -> None:
    """Find and prove a deck's loops.

    DECK is a file, a folder of them, or - for standard input.

    \b
    Example: loopfinder analyze examples/teysa.txt
    """
    pool = inputs.pool_for_decks(decks, (*commanders, *table["against"]))
    check_table(table, pool)
    work = partial(_analyze, pool, commanders, table, output_format, detail)
    sys.exit(inputs.answer_each(work, decks, output_format=output_format, jobs=jobs))


def _analyze(
    pool: Pool, commanders: tuple[str, ...], table: dict[str, Any], output_format: str, detail: bool, file: DeckFile
) -> str:
    from loopfinder.report.deck import deck_report

    gc.collect()  # The last deck's maps are full of cycles.
    analysis = loopfinder.analyze(read_deck(file, pool, commanders), **table, pool=pool)
    return json.dumps(analysis.to_json()) if output_format == "json" else printable(deck_report(analysis, detail))
