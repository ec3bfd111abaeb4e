"""Prints certificates with an answer."""

import json

import click

from loopfinder import Analysis, InputError
from loopfinder.cli.answers import Printout
from loopfinder.report.plain import printable

certificates_option = click.option(
    "--certificates",
    is_flag=True,
    help="Print a certificate with each proven line, for `loopfinder verify`.",
)


def check_format(output_format: str, certificates: bool) -> None:
    if certificates and output_format not in ("text", "json"):
        raise InputError(f"--certificates goes with --format text or json, not {output_format}")


def with_certificates(answer: Printout, analysis: Analysis, output_format: str) -> Printout:
    """JSON has them among its fields. Text has them after it, one a line."""
    found = [line.certificate for combo in analysis.combos for line in (combo, *combo.payoffs) if line.certificate]
    if output_format != "text" or not found:
        return answer
    lines = (printable(json.dumps(one, ensure_ascii=False)) for one in found)
    return Printout("\n".join([answer.text, "", "Certificates:", *lines]))
