"""Find and prove Magic: The Gathering combos from card text.

The names in `__all__` are the public API, described in docs/library.md. Everything else may change.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from loopfinder.api.brackets import bracket
    from loopfinder.api.cards import read_card
    from loopfinder.api.graphs import resource_graph
    from loopfinder.api.questions import analyze, explain
    from loopfinder.api.results import (
        Analysis,
        Bracket,
        Combo,
        Payoff,
        Reading,
        Shortcut,
        Suggestions,
        Unread,
        Verification,
        WhyNot,
    )
    from loopfinder.api.suggestions import suggest
    from loopfinder.api.verification import verify
    from loopfinder.decks import parse_deck, read_deck
    from loopfinder.errors import InputError
    from loopfinder.sources import open_catalog, open_pool

__all__ = [
    "Analysis", "Bracket", "Combo", "InputError", "Payoff", "Reading", "Shortcut", "Suggestions", "Unread",
    "Verification", "WhyNot", "analyze", "bracket", "explain", "open_catalog", "open_pool", "parse_deck", "read_card",
    "read_deck", "resource_graph", "suggest", "verify",
]  # fmt: skip

_HOMES = (  # the lightest first
    "errors", "sources", "decks", "api.results", "api.cards", "api.questions", "api.brackets", "api.suggestions",
    "api.graphs", "api.verification",
)  # fmt: skip


def __getattr__(name: str) -> Any:
    # Imported on first use, so that `loopfinder --help` does not load the engine.
    if name in __all__:
        modules = (import_module(f"{__name__}.{home}") for home in _HOMES)
        return next(getattr(module, name) for module in modules if hasattr(module, name))
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
