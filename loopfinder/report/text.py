"""Lists the writers of answers for a terminal."""

from loopfinder.report.bracket import bracket_report
from loopfinder.report.cards import cards_report
from loopfinder.report.comparison import comparison_report
from loopfinder.report.deck import deck_report
from loopfinder.report.discovery import discovery_report, sweep_report
from loopfinder.report.odds import odds_report
from loopfinder.report.overview import HEADINGS, Overview
from loopfinder.report.page import table
from loopfinder.report.suggestions import suggestions_report


def overview_report(overview: Overview, detail: bool = False) -> str:
    return "\n".join(table(HEADINGS, overview.rows))


WRITERS = {
    "deck": deck_report,
    "cards": cards_report,
    "bracket": bracket_report,
    "overview": overview_report,
    "suggestions": suggestions_report,
    "odds": odds_report,
    "discovery": discovery_report,
    "sweep": sweep_report,
    "comparison": comparison_report,
}
