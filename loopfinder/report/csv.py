"""Writes tables for a spreadsheet."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterable

from loopfinder.report.overview import HEADINGS, Overview

# What a spreadsheet would take for a formula, a number, a date or a truth value.
_NOT_TEXT = re.compile(
    r"[-=+@#]|[\W\de]*\d[\W\de]*$|(true|false)$|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\w*[ -]\d+$",
    re.IGNORECASE,
)


def overview_csv(overview: Overview, detail: bool = False) -> str:
    writer = csv.writer(file := io.StringIO(), lineterminator="\n")
    writer.writerow(heading.lower().replace(" ", "_") for heading in HEADINGS)
    for row in overview.rows:
        writer.writerow(cell if at == 1 else _as_text(cell) for at, cell in enumerate(row))
    return file.getvalue()


def csv_row(cells: Iterable[str]) -> str:
    csv.writer(file := io.StringIO(), lineterminator="").writerow(map(_as_text, cells))
    return file.getvalue()


def _as_text(cell: str) -> str:
    cell = " ".join(cell.split())
    return f"'{cell}" if _NOT_TEXT.match(cell) else cell


WRITERS = {"overview": overview_csv}
