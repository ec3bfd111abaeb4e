"""Writes the text answer of `compare`, and the sentences that the other formats share."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence

from loopfinder import Combo, Comparison
from loopfinder.api.families import families
from loopfinder.english import numbered, series
from loopfinder.report import deck
from loopfinder.report.bracket import number_or_two, reason_told
from loopfinder.report.line import doubts, summary
from loopfinder.report.odds import cell, percent
from loopfinder.report.page import columns, paragraphs, some, wrap, wrap_all

MOST_SHOWN = 5  # of the combos gained, and of those lost


def comparison_report(answer: Comparison, detail: bool = False) -> str:
    blocks = [[*wrap(comparison_headline(answer), style="bold"), *wrap_all(changes(answer, detail))]]
    for heading, combos in (("Gained", answer.gained), ("Lost", answer.lost)):
        entries = list(combos_told(combos, detail))
        rows = [row for title, told in entries for row in (*wrap(title, 2, 2), *wrap(told, 4))]
        blocks.append([f"{heading}:", *rows] if entries else [])
    blocks.append(wrap_all(bracket_change(answer)))
    blocks.append([*wrap(odds_change(answer)), *columns(odds_rows(answer))])
    return paragraphs([*blocks, wrap_all(comparison_caveats(answer))])


def comparison_headline(answer: Comparison) -> str:
    return f"{answer.title}: {comparison_verdict(answer)}"


def comparison_verdict(answer: Comparison) -> str:
    counts = {"gains": len(families(answer.gained)), "loses": len(families(answer.lost))}
    combos = series([f"{verb} {numbered(count, 'combo')}" for verb, count in counts.items() if count])
    was, now = number_or_two(answer.bracket_before), number_or_two(answer.bracket_after)
    bracket = f"stays in bracket {now}" if was == now else f"goes from bracket {was} to {now}"
    return f"it {combos}; it {bracket}." if combos else f"no combo is gained or lost; it {bracket}."


def changes(answer: Comparison, detail: bool = False) -> Iterator[str]:
    for heading, cards in (("In", answer.added), ("Out", answer.cut)):
        if names := [f"{count} {name}" if count > 1 else name for name, count in Counter(cards).items()]:
            yield f"{heading}: {some(names, detail)}"
    for card in dict.fromkeys(card for combo in answer.broken for card in combo.broken_by):
        stopped = families([combo for combo in answer.broken if card in combo.broken_by])
        yield f"While {card} is out, it stops: {some([deck.title(family) for family in stopped], detail, 2)}."


def combos_told(combos: Sequence[Combo], detail: bool = False) -> Iterator[tuple[str, str]]:
    """Give a title for each family, with what it does."""
    folded = families(combos)
    for family in folded if detail else folded[:MOST_SHOWN]:
        told = (summary(family.combos, with_class=False), *doubts(family.combos[0]), *deck.helpers(family, detail))
        yield deck.title(family), " ".join(text if text.endswith((".", "”")) else f"{text}." for text in told)
    if not detail and folded[MOST_SHOWN:]:
        yield f"And {len(folded) - MOST_SHOWN} more.", ""


def bracket_change(answer: Comparison) -> Iterator[str]:
    when = "now" if answer.bracket_after > answer.bracket_before else "before"
    for reason in answer.reasons[:MOST_SHOWN]:
        heading, body = reason_told(reason)
        yield f"Bracket {reason.bracket} {when}: {heading}. {body}"


def odds_change(answer: Comparison) -> str:
    before, after = answer.odds_before[-1], answer.odds_after[-1]
    if not (before.seen or after.seen):
        return "Neither list has a proven win, so there are no odds to compare."
    return (
        f"A win is ready to start by turn {after.turn} in {percent(after.ready)} of games, "
        f"and was in {percent(before.ready)}. Give or take {answer.margin * 100:.0f} points."
    )


def odds_rows(answer: Comparison) -> list[list[str]]:
    rows = {"Before": answer.odds_before, "After": answer.odds_after}
    if not any(turns[-1].seen for turns in rows.values()):
        return []
    shares = ([heading, *(cell(one.ready) for one in turns)] for heading, turns in rows.items())
    return [["Turn", *(str(one.turn) for one in answer.odds_after)], *shares]


def comparison_caveats(answer: Comparison) -> Iterator[str]:
    yield from (f"Not legal after the change: {problem}" for problem in answer.problems)
    if not answer.complete:
        yield "The search stopped early, so more may have changed."
    if any(one.in_catalog for one in (*answer.gained, *answer.lost)):
        yield f"The catalog is the work of {answer.catalog}."
    yield from answer.notes
