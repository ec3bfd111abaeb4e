"""Fits text to a terminal."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

WIDTH = 80
MOST_LISTED = 6

_CONSOLE = Console(width=WIDTH)


def wrap(text: str, indent: int = 0, hang: int = 0) -> list[str]:
    """Break text into rows. The first is indented by `indent`, and the others by `hang` more."""
    first, *rest = _rows(text, WIDTH - indent) or [""]
    rows = [
        " " * indent + first,
        *(" " * (indent + hang) + row for row in _rows(" ".join(rest), WIDTH - indent - hang)),
    ]
    return rows if first else []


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
