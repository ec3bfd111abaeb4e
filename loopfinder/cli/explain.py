"""`loopfinder explain`: what some cards do together."""

import json
import sys
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import click

import loopfinder
from loopfinder.cli import inputs
from loopfinder.cli.output import FORMATS, Output
from loopfinder.cli.table import check_table, table_options, whole_number
from loopfinder.errors import InputError
from loopfinder.sources import Catalog

_REQUEST_KEYS = ("cards", "commanders", "opponents", "life")


class _Request(NamedTuple):
    where: str
    line: str  # one JSON object

    def __str__(self) -> str:
        return self.where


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
@inputs.no_catalog_option
@inputs.jobs_option
def command(
    cards: tuple[str, ...],
    batch: str | None,
    combo: str | None,
    output_format: str,
    detail: bool,
    no_catalog: bool,
    jobs: int,
    **options: Any,
) -> None:
    """Say what these cards do together, or why no loop was found.

    \b
    Example: loopfinder explain Gravecrawler "Phyrexian Altar" "Blood Artist"
    """
    if sum(map(bool, (cards, batch, combo))) != 1:
        raise InputError("name some cards, or give one of --batch FILE and --combo ID")
    catalog = inputs.catalog_unless(no_catalog, needed=bool(combo))
    request = _look_up(combo, catalog) if combo else {"cards": cards}
    requests = _read_batch(batch) if batch else [_Request("", json.dumps(request))]
    names = (name for one in requests for name in _names(one))
    pool = inputs.pool_for_names([*options["commanders"], *options["against"], *names])
    check_table(options, pool)
    work = partial(_explain, options | {"catalog": catalog or False}, Output(output_format, pool, detail))
    sys.exit(inputs.answer_each(work, requests, output_format=output_format, jobs=jobs))


def _look_up(combo: str, catalog: Catalog | None) -> dict[str, Any]:
    if catalog is None:
        raise InputError("--combo needs Commander Spellbook's catalog; see `loopfinder data update --help`")
    if (variant := catalog.get(combo)) is None:
        raise InputError(f"the catalog has no combo {combo!r:.80}")
    return {
        "cards": [piece.name for piece in variant.uses for _ in range(piece.quantity)],
        "commanders": [piece.name for piece in variant.uses if piece.must_be_commander] or None,
    }


def _read_batch(path: str) -> list[_Request]:
    try:
        text = (sys.stdin.buffer.read() if path == "-" else Path(path).read_bytes()).decode("utf-8-sig")
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error
    except UnicodeDecodeError as error:
        raise InputError(f"{path}: a batch must be UTF-8 text") from error
    return [_Request(f"line {number}", line) for number, line in enumerate(text.split("\n"), 1) if line.strip()]


def _parsed(request: _Request) -> dict[str, Any]:
    try:
        fields = json.loads(request.line)
    except (ValueError, RecursionError) as error:
        raise InputError("not valid JSON") from error
    if not isinstance(fields, dict) or not fields.get("cards"):
        raise InputError('a request is an object with a list of "cards"')
    for key in ("cards", "commanders"):
        names = fields.get(key) or []
        if not isinstance(names, list) or not all(isinstance(name, str) for name in names):
            raise InputError(f'"{key}" must be a list of card names')
    return {key: fields[key] for key in _REQUEST_KEYS if fields.get(key) is not None}


def _names(request: _Request) -> list[str]:
    try:
        fields = _parsed(request)
    except InputError:  # Reported when its turn comes.
        return []
    return [*fields["cards"], *fields.get("commanders", [])]


def _explain(options: dict[str, Any], output: Output, request: _Request) -> str:
    return output.of("cards", loopfinder.explain(**options | _parsed(request), pool=output.pool))
