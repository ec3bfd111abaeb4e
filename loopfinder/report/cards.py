"""The text answers of `explain` and `card`."""

from __future__ import annotations

import textwrap
from collections.abc import Iterator

from loopfinder.api.results import Analysis, Combo, Payoff, Reading
from loopfinder.report.line import credit, doubts, listing, play, summary
from loopfinder.report.page import paragraphs, wrap
from loopfinder.shortcut.wording import series


def cards_report(analysis: Analysis) -> str:
    """The lines that use the most cards in full, with the smaller ones after them."""
    lines = [(combo, payoff) for combo in analysis.combos for payoff in (*combo.payoffs, None)]
    lines.sort(key=lambda line: -_size(*line))
    blocks = [list(_opening(analysis))]
    for combo, payoff in lines:
        title = " + ".join(combo.cards) + (f", with {series(payoff.cards)}" if payoff else "")
        blocks.append([*wrap(title), *wrap(summary([payoff or combo]), 2), *doubts(combo, 2)])
        blocks[-1] += wrap(listing([payoff or combo]), 2)
        if _size(combo, payoff) == _size(*lines[0]):
            blocks.append(list(play(payoff or combo, 2)))
    unread = [row for item in analysis.unread for row in wrap(f"{item.card}: {item.text}", 2, 2)]
    blocks += [["Not understood:", *unread] if unread else [], [row for note in analysis.notes for row in wrap(note)]]
    return paragraphs([*blocks, wrap(credit(analysis))])


def _size(combo: Combo, payoff: Payoff | None) -> int:
    return len(combo.cards) + (len(payoff.cards) if payoff else 0)


def _opening(analysis: Analysis) -> Iterator[str]:
    if analysis.against and not analysis.why_not:
        sure = any(combo.status == "proven" for combo in analysis.combos)
        yield from wrap(f"Against {series(analysis.against)}: it {'still works' if sure else 'may still work'}.")
    elif analysis.against:
        yield from wrap(f"{analysis.title}, against {series(analysis.against)}:")
    elif analysis.why_not:
        yield from wrap(f"{analysis.title}: no proven loop uses all of these.")
    for reason in analysis.why_not:
        yield from wrap(reason.text, 2)


def card_report(reading: Reading) -> str:
    unread = [row for text in reading.unread for row in wrap(text, 2, 2)]
    return paragraphs(
        [
            [reading.name, *(row for line in reading.text.splitlines() for row in wrap(line, 2, 2))],
            ["Compiled:", textwrap.indent(reading.compiled, "  ")],
            ["Not understood:", *unread] if unread else ["All of it was understood."],
        ]
    )
