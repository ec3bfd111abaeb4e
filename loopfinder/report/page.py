"""Fits text to a terminal."""

from __future__ import annotations

import shutil
from collections.abc import Iterable, Sequence
from typing import Literal

import click
from rich.cells import cell_len
from rich.console import Console
from rich.table import Table
from rich.text import Text

from loopfinder.report.plain import printable

Style = Literal["", "bold", "green", "yellow"]

WIDTH = 80
WIDEST = 160  # of a table that is not for a terminal
MOST_LISTED = 6

_CONSOLE = Console(width=WIDTH)


def wrap(text: str, indent: int = 0, hang: int = 0, style: Style = "") -> list[str]:
    """Break text into printable rows. The first is indented by `indent`, and the others by `hang` more."""
    first, *rest = _rows(printable(text), WIDTH - indent) or [""]
    rows = [
        " " * indent + first,
        *(" " * (indent + hang) + row for row in _rows(" ".join(rest), WIDTH - indent - hang)),
    ]
    return [_styled(row, style) for row in rows] if first else []


def _styled(row: str, style: Style) -> str:
    if not style:
        return row
    return click.style(row, bold=True) if style == "bold" else click.style(row, fg=style)


def columns(rows: Sequence[Sequence[str]]) -> list[str]:
    """Line up rows of figures, each with a heading first."""
    return [f"{heading:<7}" + "".join(f"{cell:>7}" for cell in cells) for heading, *cells in rows]


def table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> list[str]:
    """It may be wider than other text, so that a row seldom takes a second line."""
    console = Console(width=shutil.get_terminal_size((WIDEST, 0)).columns)
    grid = Table(box=None, pad_edge=False, padding=(0, 1))
    for heading in headings:
        grid.add_column(heading, overflow="fold")
    for row in rows:
        grid.add_row(*(Text(printable(cell)) for cell in row))
    first, *rest = ("".join(part.text for part in line).rstrip() for line in console.render_lines(grid))
    return [_styled(first, "bold"), *rest]


def _rows(text: str, width: int) -> list[str]:
    if not (words := text.split()):
        return []
    width = max(width, *map(cell_len, words))  # A link must stay whole.
    return [row.plain.rstrip() for row in Text(" ".join(words)).wrap(_CONSOLE, width)]


def wrap_all(texts: Iterable[str], indent: int = 0) -> list[str]:
    return [row for text in texts for row in wrap(text, indent, 2)]


def some(names: Sequence[str], all_of_them: bool = False, most: int = MOST_LISTED) -> str:
    """Join some items with semicolons, since card names have commas."""
    if all_of_them or len(names) <= most + 1:
        return "; ".join(names)
    return f"{'; '.join(names[:most])}; and {len(names) - most} more"


def paragraphs(blocks: Iterable[Iterable[str]]) -> str:
    return "\n\n".join(text for block in blocks if (text := "\n".join(block)))
