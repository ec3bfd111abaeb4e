"""Answers as plain text."""

from __future__ import annotations

import textwrap
from collections.abc import Iterator, Sequence

from loopfinder.api.results import Analysis, Combo, Line, Payoff, Reading
from loopfinder.report.families import Family, families
from loopfinder.shortcut.wording import amount_of, series

WIDTH = 80
MOST_LISTED = 6
_WINS_BY = {"combat": " in combat", "next_draw": " as they next draw", "upkeep": " at your next upkeep"}


def deck_report(analysis: Analysis, detail: bool = False) -> str:
    """The verdict, then each loop once. Without `detail`, only the first comes with its steps."""
    shown = [combo for combo in analysis.combos if not _idle(combo)]
    idle = [combo for combo in analysis.combos if _idle(combo)]
    folded = families(shown)
    lines = _wrap(f"{analysis.title}: {_headline(folded, analysis)}")
    for number, family in enumerate(folded, 1):
        lines += ["", *_family(number, family, detail or number == 1)]
    lines.append("")
    if idle:
        lines += _wrap(
            "Loops that do nothing by themselves: " + _some([" + ".join(c.cards) for c in idle], detail, "; ")
        )
    if not analysis.complete:
        lines += _wrap("The search stopped early, so there may be more.")
    if cards := list(dict.fromkeys(item.card for item in analysis.unread)):
        count = f"{len(cards)} cards have" if len(cards) > 1 else "One card has"
        lines += _wrap(f"{count} text that was not understood, where a combo could hide: {_some(cards, detail, '; ')}")
    lines += [line for note in analysis.notes for line in _wrap(note)]
    if not detail and (len(folded) > 1 or len(cards) > MOST_LISTED):
        lines += _wrap("For every loop's steps and the full lists, add --detail.")
    return "\n".join(lines).rstrip()


def cards_report(analysis: Analysis) -> str:
    """The line that uses the most cards in full, with the smaller ones after it."""
    blocks = [_wrap(reason.text) for reason in analysis.why_not]
    blocks = [[*_wrap(f"{analysis.title}: no proven loop uses all of these."), *block] for block in blocks]
    lines = [(combo, payoff) for combo in analysis.combos for payoff in (*combo.payoffs, None)]
    sizes = [len(combo.cards) + (len(payoff.cards) if payoff else 0) for combo, payoff in lines]
    for (combo, payoff), size in zip(lines, sizes, strict=True):
        line = payoff or combo
        title = " + ".join(combo.cards) + (f", with {series(payoff.cards)}" if payoff else "")
        block = [*_wrap(title), *_wrap(_summary(line), 2), *_doubts(combo, 2)]
        blocks.append(block + (["", *_how(line, 2)] if size == max(sizes) else []))
    if analysis.unread:
        blocks.append(
            ["Not understood:", *(row for u in analysis.unread for row in _wrap(f"{u.card}: {u.text}", 2, 2))]
        )
    return "\n\n".join("\n".join(block) for block in blocks)


def card_report(reading: Reading) -> str:
    unread = [row for text in reading.unread for row in _wrap(text, 2, 2)]
    return "\n".join(
        [
            reading.name,
            *(row for line in reading.text.splitlines() for row in _wrap(line, 2, 2)),
            "",
            "Compiled:",
            textwrap.indent(reading.compiled, "  "),
            "",
            *(["Not understood:", *unread] if unread else ["All of it was understood."]),
        ]
    )


def _idle(combo: Combo) -> bool:
    alone = len(combo.cards) == 1 and combo.bound is not None and combo.outcome == "advantage"
    return not combo.payoffs and (combo.outcome == "none" or alone)


def _headline(folded: Sequence[Family], analysis: Analysis) -> str:
    proven = [family.first for family in folded if family.first.status == "proven"]
    if not proven:
        known = f" among the known cards ({len(analysis.unknown)} unknown)" if analysis.unknown else ""
        return f"no combo was proven{known}."
    wins = sum(any(line.outcome == "win" for line in (combo, *combo.payoffs)) for combo in proven)
    draws = sum(combo.outcome == "draw" for combo in proven)
    parts = [f"{wins} can win the game"] * bool(wins) + [f"{draws} can force a draw"] * bool(draws)
    return f"{len(proven)} proven loop{'s' * (len(proven) > 1)}; {series(parts) or 'none wins by itself'}."


def _family(number: int, family: Family, with_steps: bool) -> Iterator[str]:
    combo = family.first
    yield from _wrap(f"{number}. {' + '.join(combo.cards)}", 0, 3)
    yield from _wrap(_summary(combo), 3)
    yield from _doubts(combo, 3)
    if family.swaps:
        yield from _wrap(f"In place of {family.swaps[0]}: {'; '.join(family.swaps[1:])}", 3, 2)
    wins = [payoff for payoff in family.payoffs if payoff.outcome == "win" and combo.outcome != "win"]
    if wins:
        yield from _wrap("Wins with: " + "; ".join(map(_with_passes, wins)), 3, 2)
    if others := [" + ".join(payoff.cards) for payoff in family.payoffs if payoff not in wins]:
        yield from _wrap("Yields more with: " + _some(others, with_steps, "; "), 3, 2)
    if with_steps:
        best = wins[0] if wins else combo
        yield ""
        yield from _how(best, 3)
        if combo.supplied_by:
            yield from _wrap("This deck has for that: " + _some(combo.supplied_by, False, "; "), 3, 2)
    elif combo.requires:
        yield from _wrap("Needs: " + " ".join(combo.requires), 3, 2)


def _with_passes(payoff: Payoff) -> str:
    return f"{' + '.join(payoff.cards)} ({payoff.shortcut.iterations:,} passes)"


def _summary(line: Line) -> str:
    gains = series([amount_of(result) for result in line.results])
    passes = (
        f"{line.shortcut.iterations:,} pass{'es' * (line.shortcut.iterations != 1)}" if line.shortcut.iterations else ""
    )
    verdict = {
        "win": f"Wins{_WINS_BY.get(line.wins_by or '', '')} after {passes}.",
        "knockout": f"Knocks out some opponents, not all, after {passes}.",
        "draw": "Draws the game: nobody can stop it.",
        "advantage": "Does not win by itself.",
        "none": f"Gains nothing by itself, but repeats {series(line.events) or 'for free'}.",
    }[line.outcome]
    limit = f" until your {line.bound} runs out" if line.bound else " without limit"
    return f"{verdict}{f' Piles up {gains}{limit}.' if gains else ''} [{line.loop_class}]"


def _doubts(combo: Combo, indent: int) -> list[str]:
    return [
        row for doubt in combo.doubts for row in _wrap(f"Unconfirmed, because of {doubt.card}: {doubt.text}", indent, 2)
    ]


def _how(line: Line, indent: int) -> Iterator[str]:
    yield from _wrap("Start: " + " ".join((*line.start, *line.requires)), indent, 2)
    if line.setup:
        yield from _wrap("Set-up:", indent)
        yield from (row for step in line.setup for row in _wrap(f"- {step}", indent + 2, 2))
    yield from _wrap("One pass:", indent)
    yield from (row for number, step in enumerate(line.steps, 1) for row in _wrap(f"{number}. {step}", indent + 2, 3))
    yield from _wrap(f"Say: {line.shortcut.text}", indent, 2)


def _some(names: Sequence[str], all_of_them: bool, separator: str) -> str:
    if all_of_them or len(names) <= MOST_LISTED + 1:
        return separator.join(names)
    return f"{separator.join(names[:MOST_LISTED])}{separator}and {len(names) - MOST_LISTED} more"


def _wrap(text: str, indent: int = 0, hang: int = 0) -> list[str]:
    margins = {"initial_indent": " " * indent, "subsequent_indent": " " * (indent + hang)}
    return textwrap.TextWrapper(WIDTH, break_on_hyphens=False, **margins).wrap(text)  # type: ignore[arg-type]
