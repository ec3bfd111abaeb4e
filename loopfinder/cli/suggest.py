"""Runs `loopfinder suggest`, which lists cards that would complete a combo."""

import sys
from functools import partial
from typing import Any

import click

import loopfinder
from loopfinder import Deck, DeckFile, Pool, deck_led_by, read_deck
from loopfinder.cli import inputs
from loopfinder.cli.answers import Printout, answer_each
from loopfinder.cli.output import FORMATS, Output


@click.command("suggest")
@inputs.decks_argument(required=False)
@click.option("--limit", metavar="N", type=click.IntRange(1, 100), default=10, help="How many cards.  [default: 10]")
@click.option("--exclude", metavar="NAME", multiple=True, shell_complete=inputs.card_names, help="Not this card.")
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
    scheduler: str | None,
    **options: Any,
) -> None:
    """List cards that would complete a combo with a deck.

    DECK is a file, a folder of them, or - for standard input. With none, it starts from --commander alone.

    \b
    Example: loopfinder suggest examples/teysa.txt
    """
    if not decks and not commanders:
        raise click.UsageError("give a deck, or a --commander to start from")
    pool = inputs.pool_of_all_cards()
    asked: list[DeckFile | Deck] = [*decks] or [deck_led_by(commanders, pool)]
    options["catalog"] = inputs.catalog_unless(no_catalog, needed=True) or False
    if not scheduler:
        inputs.index_with_progress(pool)
    work = partial(_suggest, pool, commanders, options, Output(output_format, pool, detail))
    sys.exit(answer_each(work, asked, output_format=output_format, jobs=jobs, scheduler=scheduler, label=_named))


def _suggest(
    pool: Pool, commanders: tuple[str, ...], options: dict[str, Any], output: Output, given: DeckFile | Deck
) -> Printout:
    deck = given if isinstance(given, Deck) else read_deck(given, pool, commanders)
    return output.of("suggestions", loopfinder.suggest(deck, **options, pool=pool))


def _named(given: DeckFile | Deck) -> str:
    return given.title if isinstance(given, Deck) else str(given)
