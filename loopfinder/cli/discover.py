"""Runs `loopfinder discover`, which finds a card's combos in the whole pool, or every two-card combo."""

import re
import sys
from functools import partial
from typing import Any

import click

import loopfinder
from loopfinder import Catalog, InputError, Pool, deck_files, read_deck
from loopfinder.cli import inputs
from loopfinder.cli.answers import Printout, answer_each
from loopfinder.cli.certificates import certificates_option, check_format, with_certificates
from loopfinder.cli.output import FORMATS, Output
from loopfinder.cli.table import life_options
from loopfinder.cli.terminal import Bar, warn
from loopfinder.report.plain import printable

_RANGE = re.compile(r"(\d{1,3})(?:-(\d{1,3}))?", re.ASCII)
_OF_THE_SWEEP = ("listing", "shards", "export")
_OF_ONE_CARD = ("colors", "commanders", "any_card", "opponents", "life", "opponent_life")


def _shards(_context: click.Context, _parameter: click.Parameter, text: str | None) -> set[int] | None:
    if text is None:
        return None
    ranges = [_RANGE.fullmatch(part.strip()) for part in text.split(",")]
    spans = [range(int(one[1]), int(one[2] or one[1]) + 1) for one in ranges if one]
    if len(spans) < len(ranges) or not all(spans):
        raise InputError(f"--shards takes numbers and ranges, such as 0-63,70, not {text!r:.40}")
    return {shard for span in spans for shard in span}


@click.command("discover")
@click.argument("cards", metavar="CARD...", nargs=-1, shell_complete=inputs.card_names)
@click.option("--colors", metavar="WUBRG", help="Only partners within these colors. C is for none.")
@inputs.commander_option
@click.option("--most-cards", metavar="N", type=click.IntRange(2, 3), default=2, help="2 or 3.  [default: 2]")
@click.option("--new", is_flag=True, help="Only combos that the catalog lacks.")
@click.option("--any-card", is_flag=True, help="Also partners that are not legal in Commander.")
@click.option("--all", "whole", is_flag=True, help="Find and keep every two-card combo. It goes on where it was.")
@click.option("--cards", "listing", metavar="FILE", type=inputs.PATH, help="With --all: only those with these cards.")
@click.option("--shards", metavar="N-N", callback=_shards, help="With --all: only these, of 0-255.")
@click.option("--export", type=click.Choice(("csv", "jsonl")), help="With --all: list what is kept, with no search.")
@inputs.format_option(*FORMATS)
@inputs.detail_option
@life_options
@certificates_option
@inputs.search_options
def command(
    cards: tuple[str, ...], whole: bool, output_format: str, detail: bool, no_catalog: bool, **options: Any
) -> None:
    """Find the combos of a card with any other card, or with --all, every two-card combo.

    \b
    Example: loopfinder discover "Basalt Monolith" --colors UG
    """
    check_format(output_format, options["certificates"])
    if bool(cards) == whole:
        raise InputError("name a card, or give --all")
    if any(options[name] is not None for name in _OF_THE_SWEEP) and not whole:
        raise InputError("--cards, --shards and --export go with --all")
    if whole and (any(options[name] for name in _OF_ONE_CARD) or options["most_cards"] > 2):
        raise InputError("--all searches every legal pair at the usual table, so it takes no colors, table or size")
    files = deck_files([options["listing"]]) if options["listing"] else []
    pool = inputs.pool_of_all_cards()
    catalog = inputs.catalog_unless(no_catalog, needed=options["new"]) or False
    output = Output(output_format, pool, detail)
    if not whole:
        sys.exit(_each_card(cards, output, catalog, options))
    names = [name for file in files for name in _names_in(file, pool)] if files else None
    if options["export"]:
        _export(names, pool, catalog, options)
    else:
        _sweep(names, output, options)


def _each_card(cards: tuple[str, ...], output: Output, catalog: Catalog | bool, options: dict[str, Any]) -> int:
    jobs, scheduler = options.pop("jobs"), options.pop("scheduler")
    given = {name: value for name, value in options.items() if name not in _OF_THE_SWEEP and value is not None}
    if any(map(output.pool.starting, cards)) and not scheduler:  # a mistyped name need not wait for the index
        inputs.index_with_progress(output.pool)
    work = partial(_discover, given | {"catalog": catalog}, output)
    return answer_each(work, cards, output_format=output.format, jobs=jobs, scheduler=scheduler, label=lambda name: "")


def _discover(options: dict[str, Any], output: Output, card: str) -> Printout:
    answer = loopfinder.discover(card, **options, pool=output.pool)
    return with_certificates(output.of("discovery", answer), answer, output.format)


def _names_in(file: loopfinder.DeckFile, pool: Pool) -> list[str]:
    listing = read_deck(file, pool, infer=False)
    if listing.unknown:
        raise InputError(f"{file}: unknown name: {listing.unknown[0]}")
    return [card.name for card, _ in (*listing.cards, *listing.sideboard)]


def _sweep(names: list[str] | None, output: Output, options: dict[str, Any]) -> None:
    if output.format not in ("text", "json"):
        raise InputError(f"--all goes with --format text or json, not {output.format}")
    if options["new"]:
        raise InputError("with --all, --new goes with --export")
    inputs.index_with_progress(output.pool)
    given = {name: options[name] for name in ("shards", "effort", "jobs", "scheduler")}
    with Bar("Cards searched", is_long=True) as bar:
        answer = loopfinder.sweep(cards=names, **given, progress=bar.show, pool=output.pool)
    click.echo(output.of("sweep", answer).text)


def _export(names: list[str] | None, pool: Pool, catalog: Catalog | bool, options: dict[str, Any]) -> None:
    from loopfinder.report.submissions import COLUMNS, as_csv, as_json

    combos = loopfinder.swept_combos(cards=names, new=options["new"], jobs=options["jobs"], catalog=catalog, pool=pool)
    is_csv, count = options["export"] == "csv", 0
    for count, combo in enumerate(combos, 1):
        heading = ",".join(COLUMNS) + "\n" if is_csv and count == 1 else ""
        click.echo(heading + printable(as_csv(combo)) if is_csv else as_json(combo, options["certificates"]))
    warn(f"{count:,} listed, each checked again.")
