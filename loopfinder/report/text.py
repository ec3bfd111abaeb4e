"""Each command's text answer."""

from collections.abc import Callable
from typing import Any

from loopfinder.report.bracket import bracket_report, suggestions_report
from loopfinder.report.cards import cards_report
from loopfinder.report.deck import deck_report

REPORTS: dict[str, Callable[[Any, bool], str]] = {
    "analyze": deck_report,
    "explain": lambda analysis, detail: cards_report(analysis),
    "bracket": bracket_report,
    "suggest": suggestions_report,
}
