"""Fitting text to a terminal."""

from __future__ import annotations

import textwrap
from collections.abc import Iterable, Sequence

WIDTH = 80
MOST_LISTED = 6


def wrap(text: str, indent: int = 0, hang: int = 0) -> list[str]:
    first, rest = " " * indent, " " * (indent + hang)
    return textwrap.wrap(
        text, WIDTH, initial_indent=first, subsequent_indent=rest, break_on_hyphens=False, break_long_words=False
    )


def wrap_all(texts: Iterable[str], indent: int = 0) -> list[str]:
    return [row for text in texts for row in wrap(text, indent, 2)]


def some(names: Sequence[str], all_of_them: bool = False, most: int = MOST_LISTED) -> str:
    """Semicolons, since card names have commas."""
    if all_of_them or len(names) <= most + 1:
        return "; ".join(names)
    return f"{'; '.join(names[:most])}; and {len(names) - most} more"


def paragraphs(blocks: Iterable[Iterable[str]]) -> str:
    return "\n\n".join(text for block in blocks if (text := "\n".join(block)))
