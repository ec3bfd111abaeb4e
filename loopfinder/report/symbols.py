"""Marks up the mana symbols in some text, for the style sheet to draw."""

import re

from markupsafe import Markup, escape

_SYMBOL = re.compile(r"\{(\d{1,7}|[WUBRGCSXYZTQE]|[2WUBRGC]/[WUBRGP](?:/P)?)\}")
_NAMES = {
    "W": "white", "U": "blue", "B": "black", "R": "red", "G": "green", "C": "colorless", "S": "snow",
    "P": "2 life", "T": "tap", "Q": "untap", "E": "energy",
}  # fmt: skip


def with_symbols(text: str) -> Markup:
    """The braces stay in the page, unseen, so that copied text reads as it does elsewhere."""
    return Markup(_SYMBOL.sub(_drawn, escape(text)))


def _drawn(found: re.Match[str]) -> str:
    parts = found[1].split("/")
    name = " or ".join(_NAMES.get(part, part) for part in parts) + ("" if found[1] in "TQE" else " mana")
    style = f"split from-{parts[0]} to-{parts[1]}" if parts[1:] else f"is-{parts[0]}"
    return f'<span class="mana {style}" role="img" aria-label="{name}"><i>{{</i>{found[1]}<i>}}</i></span>'
