"""Runs `loopfinder compare`, which says what a change of cards does to a deck."""

import sys
from collections.abc import Sequence
from functools import partial
from typing import Any

import click

import loopfinder
from loopfinder import DeckFile, InputError, deck_files, read_deck
from loopfinder.cli import inputs
from loopfinder.cli.answers import Printout, answer_each
from loopfinder.cli.output import FORMATS, Output

_card_option = partial(click.option, metavar="CARD", multiple=True, shell_complete=inputs.card_names)


@click.command("compare")
@click.argument("deck", type=inputs.PATH)
@click.argument("other", type=inputs.PATH, required=False)
@_card_option("--add", help="Put one copy of this card in. Repeatable.")
@_card_option("--cut", help="Take one copy of this card out. Repeatable.")
@inputs.format_option(*FORMATS)
@inputs.detail_option
@inputs.commander_option
@inputs.effort_option
@inputs.no_catalog_option
@inputs.extra_cards_option
def command(
    deck: str,
    other: str | None,
    output_format: str,
    detail: bool,
    commanders: tuple[str, ...],
    no_catalog: bool,
    **options: Any,
) -> None:
    """Give the combos gained and lost by a change, and the bracket and odds before and after.

    The change is from DECK to OTHER, or is --add and --cut.

    \b
    Example: loopfinder compare examples/teysa.txt --add "Sanguine Bond" --cut Gravecrawler
    """
    paths = [deck] if other is None else [deck, other]
    if len(files := deck_files(paths)) != len(paths):
        raise InputError("compare takes one list or two, not a folder of them")
    pool = inputs.pool_for_decks(files, (*commanders, *options["add"]))
    options["catalog"] = inputs.catalog_unless(no_catalog, needed=True) or False
    work = partial(_compare, commanders, options, Output(output_format, pool, detail))
    sys.exit(answer_each(work, [files], output_format=output_format, label=lambda files: ""))


def _compare(
    commanders: tuple[str, ...], options: dict[str, Any], output: Output, files: Sequence[DeckFile]
) -> Printout:
    decks = [read_deck(file, output.pool, commanders) for file in files]
    return output.of("comparison", loopfinder.compare(*decks, **options, pool=output.pool))
