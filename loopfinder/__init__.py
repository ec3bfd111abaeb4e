"""Finds and proves Magic: The Gathering combos from card text.

The names in `__all__` are the public API, described in docs/library.md. Everything else may change.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from loopfinder.analysis.odds.parts import Part
    from loopfinder.api.brackets import bracket, bracket_of
    from loopfinder.api.card_set import explain
    from loopfinder.api.cards import read_card
    from loopfinder.api.comparison import compare
    from loopfinder.api.deck import analyze, look_up
    from loopfinder.api.deck_results import (
        Bracket,
        Chance,
        Comparison,
        Linchpin,
        Odds,
        Suggestion,
        Suggestions,
        TurnOdds,
        Tutored,
        TwoCardCombo,
    )
    from loopfinder.api.discovery import discover
    from loopfinder.api.graphs import resource_graph
    from loopfinder.api.head_start import head_start
    from loopfinder.api.odds import odds, odds_of
    from loopfinder.api.partners import index_pool
    from loopfinder.api.pool_results import Discovery, Role, Sweep
    from loopfinder.api.results import (
        Analysis,
        BaseAnswer,
        Combo,
        ComboLine,
        CycleLink,
        Frame,
        Objects,
        Payoff,
        Reading,
        Seat,
        Shortcut,
        Unread,
        Verification,
        WeakPoint,
        WhyNot,
    )
    from loopfinder.api.suggestions import suggest
    from loopfinder.api.sweep import sweep, swept_combos
    from loopfinder.api.table import check_table
    from loopfinder.api.verification import verify
    from loopfinder.brackets.reasons import Reason
    from loopfinder.decks import (
        Deck,
        DeckFile,
        PassedOver,
        Unknown,
        commander_problems,
        constructed_problems,
        deck_files,
        deck_led_by,
        parse_cards,
        parse_deck,
        read_cards,
        read_deck,
    )
    from loopfinder.errors import InputError
    from loopfinder.sources import Catalog, Ingredient, OracleCard, OracleFace, Pool, Variant, open_catalog, open_pool

__all__ = [
    "Analysis", "BaseAnswer", "Bracket", "Catalog", "Chance", "Combo", "ComboLine", "Comparison", "CycleLink", "Deck",
    "DeckFile", "Discovery", "Frame", "Ingredient", "InputError", "Linchpin", "Objects", "Odds", "OracleCard",
    "OracleFace", "Part", "PassedOver", "Payoff", "Pool", "Reading", "Reason", "Role", "Seat", "Shortcut", "Suggestion",
    "Suggestions", "Sweep", "TurnOdds", "Tutored", "TwoCardCombo", "Unknown", "Unread", "Variant", "Verification",
    "WeakPoint", "WhyNot", "analyze", "bracket", "bracket_of", "check_table", "commander_problems", "compare",
    "constructed_problems", "deck_files", "deck_led_by", "discover", "explain", "head_start", "index_pool", "look_up",
    "odds", "odds_of", "open_catalog", "open_pool", "parse_cards", "parse_deck", "read_card", "read_cards", "read_deck",
    "resource_graph", "suggest", "sweep", "swept_combos", "verify",
]  # fmt: skip

_HOMES = {
    "errors": "InputError",
    "sources": "Catalog Ingredient OracleCard OracleFace Pool Variant open_catalog open_pool",
    "decks": "Deck DeckFile PassedOver Unknown commander_problems constructed_problems deck_files parse_cards "
    "deck_led_by parse_deck read_cards read_deck",
    "brackets.reasons": "Reason",
    "api.results": "Analysis BaseAnswer Combo ComboLine CycleLink Frame Objects Payoff Reading Seat Shortcut Unread "
    "Verification WeakPoint WhyNot",
    "api.deck_results": "Bracket Chance Comparison Linchpin Odds Suggestion Suggestions TurnOdds Tutored TwoCardCombo",
    "api.brackets": "bracket bracket_of",
    "analysis.odds.parts": "Part",
    "api.comparison": "compare",
    "api.discovery": "discover",
    "api.head_start": "head_start",
    "api.partners": "index_pool",
    "api.pool_results": "Discovery Role Sweep",
    "api.sweep": "sweep swept_combos",
    "api.odds": "odds odds_of",
    "api.cards": "read_card",
    "api.graphs": "resource_graph",
    "api.deck": "analyze look_up",
    "api.card_set": "explain",
    "api.suggestions": "suggest",
    "api.table": "check_table",
    "api.verification": "verify",
}


def __getattr__(name: str) -> Any:
    # Imported on first use, so that `loopfinder --help` does not load the engine.
    for home, names in _HOMES.items():
        if name in names.split():
            return getattr(import_module(f"{__name__}.{home}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
