"""Runs `loopfinder verify`, which says whether some certificates prove what they claim."""

import json
import sys
from functools import partial

import click

import loopfinder
from loopfinder import InputError, Pool
from loopfinder.cli import inputs
from loopfinder.cli.answers import Printout, answer_each
from loopfinder.cli.json_lines import JsonLine, json_lines
from loopfinder.report.certificates import certificates_in, verification_told


@click.command("verify")
@click.argument("file", type=inputs.PATH)
@click.option(
    "--passes",
    metavar="N",
    type=click.IntRange(min=1),
    help="Also play N passes one by one, or all that the claim allows.",
)
@inputs.format_option("text", "json")
@inputs.extra_cards_option
@inputs.jobs_option
def command(file: str, passes: int | None, output_format: str, jobs: int) -> None:
    """Check certificates against the text that their cards have now. Exit with 1 if one is refused.

    FILE has one certificate a line, or the JSON that --certificates printed. - reads standard input.

    \b
    Example: loopfinder verify answer.json
    where answer.json is what `loopfinder analyze DECK --certificates --format json` printed.
    """
    lines = [one for line in json_lines(file) for one in _certificates_in(line)]
    if not lines:
        raise InputError(f"{file}: it holds no certificate")
    pool = inputs.pool_for_names(name for line in lines for name in line.strings("cards"))
    work = partial(_verify, pool, passes, output_format)
    sys.exit(answer_each(work, lines, output_format=output_format, jobs=jobs))


def _certificates_in(line: JsonLine) -> list[JsonLine]:
    try:
        return [JsonLine(line.where, json.dumps(one)) for one in certificates_in(line.value)]
    except InputError:  # Reported when its turn comes.
        return [line]


def _verify(pool: Pool, passes: int | None, output_format: str, line: JsonLine) -> Printout:
    answer = loopfinder.verify(line.value, passes=passes, pool=pool)
    text = json.dumps(answer.to_json()) if output_format == "json" else verification_told(answer, line.where)
    return Printout(text, answer.valid)
