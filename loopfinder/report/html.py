"""Writes an answer as one page that needs nothing else: no script, and no outside style, font or picture."""

from __future__ import annotations

import zlib
from functools import cache
from pathlib import Path
from typing import Any

import jinja2

from loopfinder import Analysis, BaseAnswer, Bracket, Combo, Comparison, Discovery, Odds, Pool, Suggestions
from loopfinder.api.families import Family, families
from loopfinder.api.lines import lines_of
from loopfinder.report import (
    bracket,
    cards,
    comparison,
    curve,
    deck,
    discovery,
    drawing,
    hinges,
    line,
    odds,
    suggestions,
)
from loopfinder.report.overview import HEADINGS, Overview


def deck_page(analysis: Analysis, pool: Pool, judged: Bracket | None = None, chances: Odds | None = None) -> str:
    folded = deck.folded_combos(analysis)
    verdict = (deck.headline if analysis.against else deck.verdict)(folded, analysis)  # The page has the title.
    return _page("deck.html", analysis, pool, judged=judged, chances=chances, folded=folded, verdict=verdict)


def cards_page(analysis: Analysis, pool: Pool) -> str:
    lines = sorted(lines_of(analysis.combos), key=lambda one: -len(one.cards))
    return _page("cards.html", analysis, pool, lines=lines)


def bracket_page(answer: Bracket, pool: Pool) -> str:
    return _page("bracket.html", answer, pool, folded=families(answer.two_card_combos))


def suggestions_page(answer: Suggestions, pool: Pool) -> str:
    return _page("suggestions.html", answer, pool)


def discovery_page(answer: Discovery, pool: Pool) -> str:
    return _page("discovery.html", answer, pool)


def odds_page(answer: Odds, pool: Pool) -> str:
    return _page("odds.html", answer, pool)


def comparison_page(answer: Comparison, pool: Pool) -> str:
    return _page("comparison.html", answer, pool, gained=families(answer.gained), lost=families(answer.lost))


def overview_page(answer: Overview, pool: Pool) -> str:
    return _environment().get_template("overview.html").render(answer=answer, headings=HEADINGS).rstrip()


def head_of(title: str) -> str:
    """Give what comes before the first answer of a page."""
    return _environment().get_template("head.html").render(title=title) + "\n"


def _page(template: str, answer: BaseAnswer, pool: Pool, **values: Any) -> str:
    anchor = f"c{zlib.crc32(ascii(answer).encode()):x}-"  # Several answers may share a page.
    page = _environment().get_template(template).render(answer=answer, pool=pool, anchor=anchor, **values)
    return page.rstrip()


def _best(combo: Combo) -> Combo:
    """Give the combo with a payoff, if that makes it a win."""
    return next((one for one in lines_of([combo]) if one.outcome == "win"), combo)


def _versions(family: Family) -> list[Combo]:
    return [_best(combo) for combo in family.combos]


@cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(
        bracket=bracket, cards=cards, comparison=comparison, curve=curve, deck=deck, drawing=drawing, hinges=hinges,
        discovery=discovery, line=line, odds=odds, suggestions=suggestions, versions=_versions,
    )  # fmt: skip
    return environment


WRITERS = {
    "deck": deck_page,
    "cards": cards_page,
    "bracket": bracket_page,
    "overview": overview_page,
    "suggestions": suggestions_page,
    "odds": odds_page,
    "discovery": discovery_page,
    "comparison": comparison_page,
}
