"""Writes an answer as one page that needs nothing else: no script, and no outside style, font or picture."""

from __future__ import annotations

import zlib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

import jinja2

from loopfinder import Analysis, Bracket, Combo, Comparison, Discovery, Odds, Pool, Suggestions
from loopfinder.api.families import Family, families
from loopfinder.api.lines import lines_of
from loopfinder.english import numbered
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
from loopfinder.report.symbols import with_symbols

TEMPLATES = Path(__file__).with_name("templates")


def deck_page(
    analysis: Analysis, pool: Pool, judged: Bracket | None = None, chances: Odds | None = None, **more: Any
) -> str:
    folded = deck.folded_combos(analysis)
    verdict = (deck.headline if analysis.against else deck.verdict)(folded, analysis)  # The page has the title.
    return _page("deck.html", analysis, pool, judged=judged, chances=chances, folded=folded, verdict=verdict, **more)


def cards_page(analysis: Analysis, pool: Pool, **more: Any) -> str:
    lines = sorted(lines_of(analysis.combos), key=lambda one: -len(one.cards))
    return _page("cards.html", analysis, pool, lines=lines, **more)


def bracket_page(answer: Bracket, pool: Pool, **more: Any) -> str:
    return _page("bracket.html", answer, pool, folded=families(answer.two_card_combos), **more)


def suggestions_page(answer: Suggestions, pool: Pool, **more: Any) -> str:
    return _page("suggestions.html", answer, pool, **more)


def discovery_page(answer: Discovery, pool: Pool, **more: Any) -> str:
    return _page("discovery.html", answer, pool, **more)


def odds_page(answer: Odds, pool: Pool, **more: Any) -> str:
    return _page("odds.html", answer, pool, **more)


def comparison_page(answer: Comparison, pool: Pool, **more: Any) -> str:
    return _page("comparison.html", answer, pool, gained=families(answer.gained), lost=families(answer.lost), **more)


def overview_page(answer: Overview, pool: Pool, **more: Any) -> str:
    return _page("overview.html", answer, pool, headings=HEADINGS, **more)


def head_of(title: str) -> str:
    """Give what comes before the first answer of a page."""
    return environment().get_template("head.html").render(title=title) + "\n"


def _page(template: str, answer: object, pool: Pool, look: jinja2.Environment | None = None, **values: Any) -> str:
    """Another `look` has its own `hooks.html`."""
    anchor = "c" if look else f"c{zlib.crc32(ascii(answer).encode()):x}-"  # Several answers may share a report.
    page = (look or environment()).get_template(template)
    return page.render(answer=answer, pool=pool, anchor=anchor, **values).rstrip()


def on_scryfall(name: str) -> str:
    return "https://scryfall.com/search?" + urlencode({"q": '!"{}"'.format(name.replace('"', ""))}, errors="replace")


def _best(combo: Combo) -> Combo:
    """Give the combo with a payoff, if that makes it a win."""
    return next((one for one in lines_of([combo]) if one.outcome == "win"), combo)


def _versions(family: Family) -> list[Combo]:
    return [_best(combo) for combo in family.combos]


@cache
def environment(*folders: Path) -> jinja2.Environment:
    """Templates in these folders take the place of the report's own."""
    made = jinja2.Environment(
        loader=jinja2.FileSystemLoader([*folders, TEMPLATES]),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    made.filters["mana"] = with_symbols
    made.globals.update(
        bracket=bracket, cards=cards, comparison=comparison, curve=curve, deck=deck, drawing=drawing, hinges=hinges,
        discovery=discovery, line=line, odds=odds, suggestions=suggestions, versions=_versions, on_scryfall=on_scryfall,
        numbered=numbered,
    )  # fmt: skip
    return made


WRITERS: dict[str, Callable[..., str]] = {
    "deck": deck_page,
    "cards": cards_page,
    "bracket": bracket_page,
    "overview": overview_page,
    "suggestions": suggestions_page,
    "odds": odds_page,
    "discovery": discovery_page,
    "comparison": comparison_page,
}
