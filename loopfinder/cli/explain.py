"""Runs `loopfinder explain`, which says what some cards do together."""

import json
import sys
from functools import partial
from typing import Any

import click

import loopfinder
from loopfinder import InputError
from loopfinder.cli import inputs
from loopfinder.cli.answers import Printout, answer_each
from loopfinder.cli.certificates import certificates_option, check_format, with_certificates
from loopfinder.cli.json_lines import JsonLine, json_lines
from loopfinder.cli.output import FORMATS, Output
from loopfinder.cli.table import settle_table, table_options, whole_number
from loopfinder.sources.catalog import request_for

_REQUEST_KEYS = ("cards", "commanders", "opponents", "life")


@click.command("explain")
@click.argument("cards", metavar="CARD...", nargs=-1, shell_complete=inputs.card_names)
@click.option(
    "--batch",
    metavar="FILE",
    type=inputs.PATH,
    help='One JSON request a line, such as {"cards": ["A", "B"]}. - reads stdin.',
)
@click.option("--combo", metavar="ID", help="The cards of this Commander Spellbook id or URL.")
@click.option("--times", metavar="N", callback=whole_number, help="State the end after exactly N passes.")
@inputs.format_option(*FORMATS)
@inputs.detail_option
@inputs.commander_option
@table_options
@certificates_option
@inputs.no_catalog_option
@inputs.extra_cards_option
@inputs.jobs_option
@inputs.scheduler_option
def command(
    cards: tuple[str, ...],
    batch: str | None,
    combo: str | None,
    output_format: str,
    detail: bool,
    no_catalog: bool,
    jobs: int,
    scheduler: str | None,
    **options: Any,
) -> None:
    """Say what these cards do together, or why no loop was found.

    \b
    Example: loopfinder explain Gravecrawler "Phyrexian Altar" "Blood Artist"
    """
    check_format(output_format, options["certificates"])
    if sum(map(bool, (cards, batch, combo))) != 1:
        raise InputError("name some cards, or give one of --batch FILE and --combo ID")
    catalog = inputs.catalog_unless(no_catalog, needed=bool(combo))
    request = request_for(combo, catalog) if combo else {"cards": cards}
    requests = json_lines(batch) if batch else [JsonLine("", json.dumps(request))]
    names = (name for one in requests for key in ("cards", "commanders") for name in one.strings(key))
    pool = inputs.pool_for_names([*options["commanders"], *options["against"], *names])
    settle_table(options, pool)
    work = partial(_explain, options | {"catalog": catalog or False}, Output(output_format, pool, detail))
    sys.exit(answer_each(work, requests, output_format=output_format, jobs=jobs, scheduler=scheduler))


def _parsed(request: JsonLine) -> dict[str, Any]:
    fields = request.value
    if not isinstance(fields, dict) or not fields.get("cards"):
        raise InputError('a request is an object with a list of "cards"')
    for key in ("cards", "commanders"):
        names = fields.get(key) or []
        if not isinstance(names, list) or not all(isinstance(name, str) for name in names):
            raise InputError(f'"{key}" must be a list of card names')
    return {key: fields[key] for key in _REQUEST_KEYS if fields.get(key) is not None}


def _explain(options: dict[str, Any], output: Output, request: JsonLine) -> Printout:
    analysis = loopfinder.explain(**options | _parsed(request), pool=output.pool)
    return with_certificates(output.of("cards", analysis), analysis, output.format)
