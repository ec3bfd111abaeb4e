"""Writes answers short enough to paste into a forum or a chat."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Sequence

from loopfinder import Analysis, Bracket, ComboLine, Comparison, Discovery, Odds, Suggestions
from loopfinder.api.lines import lines_of
from loopfinder.report import bracket, cards, comparison, deck, discovery, odds, suggestions
from loopfinder.report.line import cautions, credit, doubts, summary, weak_points
from loopfinder.report.overview import HEADINGS, Overview
from loopfinder.report.page import paragraphs, some

MOST_SHOWN = 5

_MARKUP = re.compile(r"[\\`*_\[\]<>|~&#$]")
_LIST_MARK = re.compile(r"^(\d*)([-+=.)])")
_MENTION = re.compile(r"@(?=\w)")


def deck_markdown(analysis: Analysis, detail: bool = False) -> str:
    folded = deck.folded_combos(analysis)
    shown = folded if detail else folded[:MOST_SHOWN]
    rows = [
        _entry(
            number, deck.title(one), [summary(one.combos, False), *doubts(one.combos[0]), *deck.helpers(one, detail)]
        )
        + _link(one.combos[0])
        for number, one in enumerate(shown, 1)
    ]
    rest = [f"And {len(folded) - len(shown)} more."] if len(folded) > len(shown) else []
    hindered = _items(f"{' + '.join(one.cards)}: {one.text}" for one in analysis.why_not[: None if detail else 3])
    return paragraphs([[_bold(deck.headline(folded, analysis))], rows, rest, hindered, _small(_caveats(analysis))])


def cards_markdown(analysis: Analysis, detail: bool = False) -> str:
    lines = sorted(lines_of(analysis.combos), key=lambda line: -len(line.cards))
    blocks: list[Iterable[str]] = [[_text(text)] for text in cards.opening(analysis)]
    for line in lines:
        verdict = " ".join((summary([line], False), *doubts(line), *cautions([line])))
        blocks.append([f"{_bold(' + '.join(line.cards))}: {_text(verdict)}{_link(line)}"])
        if detail or line is lines[0]:
            blocks += _play(line)
    return paragraphs([*blocks, _small(_caveats(analysis))])


def bracket_markdown(answer: Bracket, detail: bool = False) -> str:
    rows = [
        f"- {_bold(heading)}: {_text(body)}" + (f" <{link}>" if link and not detail else "")
        if body
        else f"- {_text(heading)}"
        for heading, body, link in bracket.points(answer, detail)
    ]
    gate = _text(" ".join(bracket.gate_told(answer)))
    return paragraphs([[_bold(bracket.bracket_headline(answer))], [gate], rows, _small(bracket.caveats(answer))])


def overview_markdown(overview: Overview, detail: bool = False) -> str:
    return paragraphs([_table([HEADINGS, *overview.rows])])


def odds_markdown(answer: Odds, detail: bool = False) -> str:
    shown, last = None if detail else odds.MOST_SHOWN, answer.turns[-1].turn
    wins = [f"{odds.win_told(one, detail)}: {odds.percent(one.ready)} by turn {last}" for one in answer.wins[:shown]]
    linchpins = [f"{one.card} ({odds.percent(one.ready)})" for one in answer.linchpins[:shown] if one.fall]
    return paragraphs(
        [
            [_bold(odds.odds_headline(answer))],
            _table(odds.turn_rows(answer) if wins else []),
            _items(wins),
            [_text(f"Linchpins, with the odds without each: {'; '.join(linchpins)}")] if linchpins else [],
            _small([*(odds.meanings(answer) if wins else ()), *odds.odds_caveats(answer)]),
        ]
    )


def comparison_markdown(answer: Comparison, detail: bool = False) -> str:
    combos = [
        f"- {heading}: {_bold(title)} {_text(told)}".rstrip()
        for heading, some_combos in (("Gained", answer.gained), ("Lost", answer.lost))
        for title, told in comparison.combos_told(some_combos, detail)
    ]
    return paragraphs(
        [
            [_bold(comparison.comparison_headline(answer))],
            [*_items(comparison.changes(answer, detail)), *combos, *_items(comparison.bracket_change(answer))],
            [_text(comparison.odds_change(answer))],
            _table(comparison.odds_rows(answer)),
            _small(comparison.comparison_caveats(answer)),
        ]
    )


def suggestions_markdown(answer: Suggestions, detail: bool = False) -> str:
    rows = []
    for number, one in enumerate(answer.suggestions, 1):
        combos = one.combos if detail else one.combos[:1]
        told = [suggestions.outlook(one, combo) for combo in combos]
        told += [f"Needs: {' '.join(needs)}"] if detail and (needs := combos[0].needs) else []
        told += suggestions.warnings(one)
        link = _link(combos[0]) if detail or combos[0].status != "proven" else ""
        rows.append(_entry(number, one.card, [*told, f"The deck {suggestions.bracket_change(one, answer)}."]) + link)
    return paragraphs(
        [[_bold(suggestions.suggestions_headline(answer))], rows, _small(suggestions.suggestions_caveats(answer))]
    )


def discovery_markdown(answer: Discovery, detail: bool = False) -> str:
    folded = discovery.groups(answer)
    shown = folded if detail else folded[:MOST_SHOWN]
    rows = [
        _entry(number, discovery.title(one, answer), [summary(one.combos, False), *discovery.particulars(one, detail)])
        for number, one in enumerate(shown, 1)
    ]
    rest = [f"And {len(folded) - len(shown)} more."] if len(folded) > len(shown) else []
    opening = [_bold(f"{answer.title}: {discovery.verdict(answer)}"), *map(_text, discovery.not_understood(answer))]
    return paragraphs([opening, rows, rest, _small([*discovery.caveats(answer), credit(answer)])])


def _play(line: ComboLine) -> Iterator[list[str]]:
    yield [_text("In place: " + " ".join((*line.start, *line.requires)))]
    yield [_text("Set-up: " + " ".join(line.setup))] if line.setup else []
    yield [f"{number}. {_text(step)}" for number, step in enumerate(line.steps, 1)]
    yield ["Then, to finish:"] if line.finish else []
    yield [f"{number}. {_text(step)}" for number, step in enumerate(line.finish, 1)]
    yield [f"> {_text(line.shortcut.text)}"] if line.shortcut.text else []
    yield ["Weak points:", "", *points] if (points := _items(weak_points(line))) else []


def _caveats(analysis: Analysis) -> Iterator[str]:
    if not analysis.complete:
        yield "The search stopped early, so there may be more."
    if unread := list(dict.fromkeys(item.card for item in analysis.unread)):
        yield f"Some text was not understood: {some(unread, most=2)}."
    yield from analysis.notes
    yield credit(analysis)


def _text(text: str) -> str:
    """Put text on one line, with nothing that would be taken for markup or would ping anyone."""
    escaped = _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))
    return _MENTION.sub("@\u200b", _LIST_MARK.sub(r"\1\\\2", escaped))


def _bold(text: str) -> str:
    return f"**{_text(text)}**"


def _entry(number: int, heading: str, told: Iterable[str]) -> str:
    return f"{number}. {_bold(heading)}: {_text(' '.join(told))}"


def _items(texts: Iterable[str]) -> list[str]:
    return [f"- {_text(text)}" for text in texts]


def _table(rows: Sequence[Sequence[str]]) -> list[str]:
    lines = [f"| {' | '.join(map(_text, row))} |" for row in rows]
    return [lines[0], "|" + "---|" * len(rows[0]), *lines[1:]] if rows else []


def _small(texts: Iterable[str]) -> list[str]:
    return [f"*{text}*"] if (text := _text(" ".join(texts))) else []


def _link(line: ComboLine) -> str:
    return (
        f" <{line.spellbook_url}>"
        if line.spellbook_url
        else (" Not in the catalog." if line.in_catalog is False else "")
    )


WRITERS: dict[str, Callable[..., str]] = {
    "deck": deck_markdown,
    "cards": cards_markdown,
    "bracket": bracket_markdown,
    "overview": overview_markdown,
    "suggestions": suggestions_markdown,
    "odds": odds_markdown,
    "discovery": discovery_markdown,
    "comparison": comparison_markdown,
}
