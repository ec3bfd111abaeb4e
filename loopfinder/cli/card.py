"""Runs `loopfinder card`, which shows how a card was read."""

import json
import sys
from functools import partial

import click

import loopfinder
from loopfinder import Pool
from loopfinder.cli import inputs
from loopfinder.cli.answers import answer_each
from loopfinder.report.plain import printable


@click.command("card")
@click.argument("names", metavar="NAME...", nargs=-1, required=True, shell_complete=inputs.card_names)
@inputs.format_option("text", "json")
@inputs.extra_cards_option
def command(names: tuple[str, ...], output_format: str) -> None:
    """Show how a card was compiled, and which text was not understood.

    \b
    Example: loopfinder card "Teysa Karlov"
    """
    work = partial(_card, inputs.pool_for_names(names), output_format)
    sys.exit(answer_each(work, names, output_format=output_format, label=lambda name: ""))


def _card(pool: Pool, output_format: str, name: str) -> str:
    from loopfinder.report.cards import card_report

    reading = loopfinder.read_card(name, pool=pool)
    return json.dumps(reading.to_json()) if output_format == "json" else printable(card_report(reading))
