"""Writes the text answers of `explain` and `card`."""

from __future__ import annotations

import textwrap
from collections.abc import Iterator
from dataclasses import replace

from loopfinder import Analysis, Combo, Payoff, Reading
from loopfinder.english import series
from loopfinder.report.line import cautions, color_of, credit, doubts, listing, play, summary
from loopfinder.report.page import paragraphs, wrap, wrap_all


def cards_report(analysis: Analysis, detail: bool = False) -> str:
    """Give the lines that use the most cards in full, with the smaller ones after them."""
    lines = [(combo, payoff) for combo in analysis.combos for payoff in (*combo.payoffs, None)]
    lines.sort(key=lambda line: -_size(*line))
    blocks = [[row for at, text in enumerate(opening(analysis)) for row in wrap(text, 2 if at else 0)]]
    for combo, payoff in lines:
        line = payoff or combo
        title = " + ".join(combo.cards) + (f", with {series(payoff.cards)}" if payoff else "")
        told = wrap(summary([line]), 2, style=color_of(replace(combo, outcome=line.outcome)))
        remarks = [*doubts(combo), *cautions([line]), listing([line])]
        blocks.append([*wrap(title, style="bold"), *told, *wrap_all(remarks, 2)])
        if detail or _size(combo, payoff) == _size(*lines[0]):
            blocks.append(list(play(line, 2)))
    unread = wrap_all((f"{item.card}: {item.text}" for item in analysis.unread), 2)
    blocks += [["Not understood:", *unread] if unread else [], wrap_all([*analysis.notes, credit(analysis)])]
    return paragraphs(blocks)


def _size(combo: Combo, payoff: Payoff | None) -> int:
    return len(combo.cards) + (len(payoff.cards) if payoff else 0)


def opening(analysis: Analysis, titled: bool = True) -> Iterator[str]:
    """Give a verdict and its reasons, unless the first line's own says it all."""
    if analysis.against and not analysis.why_not:
        sure = any(combo.status == "proven" for combo in analysis.combos)
        yield f"Against {series(analysis.against)}: it {'still works' if sure else 'may still work'}."
    elif analysis.against:
        yield f"{f'{analysis.title}, ' if titled else ''}against {series(analysis.against)}:"
    elif analysis.why_not:
        verdict = "no proven loop uses all of these."
        yield f"{analysis.title}: {verdict}" if titled else verdict
    yield from (reason.text for reason in analysis.why_not)


def card_report(reading: Reading) -> str:
    unread = [row for text in reading.unread for row in wrap(text, 2, 2)]
    return paragraphs(
        [
            [reading.name, *(row for line in reading.text.splitlines() for row in wrap(line, 2, 2))],
            ["Compiled:", textwrap.indent(reading.compiled, "  ")],
            ["Not understood:", *unread] if unread else ["All of it was understood."],
        ]
    )
