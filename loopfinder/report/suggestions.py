"""Writes the text answer of `suggest`, and the sentences that the other formats share."""

from __future__ import annotations

from collections.abc import Iterator

from loopfinder import Combo, Suggestion, Suggestions
from loopfinder.english import numbered, series
from loopfinder.report.bracket import number_or_two
from loopfinder.report.line import cautions, summary
from loopfinder.report.page import paragraphs, some, wrap, wrap_all


def suggestions_report(answer: Suggestions, detail: bool = False) -> str:
    entries = (list(_suggestion(n, one, answer, detail)) for n, one in enumerate(answer.suggestions, 1))
    caveats = wrap_all(suggestions_caveats(answer))
    return paragraphs([wrap(suggestions_headline(answer), style="bold"), *entries, caveats])


def suggestions_headline(answer: Suggestions) -> str:
    return f"{answer.title}: {suggestions_verdict(answer)}"


def suggestions_verdict(answer: Suggestions) -> str:
    count = len(answer.suggestions)
    found = (
        f"{numbered(count, 'card')} that would complete a combo" if count else "no card was found to complete a combo"
    )
    return f"{found}. It is bracket {number_or_two(answer.bracket)} now."


def bracket_change(one: Suggestion, answer: Suggestions) -> str:
    topics = {"game_changers": "a Game Changer", "land_denial": "land denial", "extra_turns": "extra turns"}
    causes = dict.fromkeys(topics.get(r.topic, "a two-card combo") for r in one.reasons if r.bracket == one.bracket)
    if one.bracket == answer.bracket:
        return f"stays in bracket {number_or_two(one.bracket)}"
    return f"moves to bracket {number_or_two(one.bracket)}, with {series(list(causes))}"


def partners(one: Suggestion, combo: Combo) -> str:
    others = [card for card in combo.cards if card != one.card]
    return f"With {' + '.join(others)}" if others else "By itself"


def outlook(one: Suggestion, combo: Combo) -> str:
    proven = " (proven)" if combo.status == "proven" else ""
    return f"{partners(one, combo)}{proven}. {summary([combo], with_class=False)}"


def warnings(one: Suggestion) -> Iterator[str]:
    if one.breaks:
        yield f"While it is out, it stops: {some([' + '.join(cards) for cards in one.breaks], most=2)}."
    yield from cautions(one.combos[:1])


def _suggestion(number: int, one: Suggestion, answer: Suggestions, detail: bool) -> Iterator[str]:
    yield from wrap(f"{number}. {one.card}: the deck {bracket_change(one, answer)}", 0, 3, "bold")
    for combo in one.combos if detail else one.combos[:1]:
        yield from wrap(outlook(one, combo), 3, 2)
        if combo.needs:
            yield from wrap(f"Needs: {' '.join(combo.needs)}", 3, 2)
        if detail or combo.status == "catalogued":
            yield from wrap(combo.spellbook_url or "", 3)
    yield from wrap_all(warnings(one), 3)
    if more := one.more + (0 if detail else len(one.combos[1:])):
        yield f"   And {numbered(more, 'more combo')}."


def suggestions_caveats(answer: Suggestions) -> Iterator[str]:
    if answer.catalog:
        yield f"Proposed by a search of the pool for pairs and by {answer.catalog}, and then put to the replay."
    else:
        yield "Pairs were sought in the whole pool. With no catalog, larger combos were sought only with starter cards."
    if not answer.complete:
        yield "The search stopped early, so there may be more."
    yield from answer.notes
