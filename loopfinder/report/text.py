"""Lists the writers of answers for a terminal."""

from loopfinder.report.bracket import bracket_report, suggestions_report
from loopfinder.report.cards import cards_report
from loopfinder.report.deck import deck_report

WRITERS = {"deck": deck_report, "cards": cards_report, "bracket": bracket_report, "suggestions": suggestions_report}
