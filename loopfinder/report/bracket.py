"""Writes the text answers of `bracket` and `suggest`, and the sentences that the other formats share."""

from __future__ import annotations

from collections.abc import Iterator

from loopfinder import Bracket, Combo, Reason, Suggestion, Suggestions, TwoCardCombo
from loopfinder.english import numbered, series
from loopfinder.report.line import listing, summary
from loopfinder.report.page import paragraphs, some, wrap, wrap_all

MOST_REASONS = 3  # that are combos, in full
_INTENT = {
    1: "Intent decides between 1 and 2: bracket 1 is for a deck built for its theme more than to win.",
    4: "Intent decides between 4 and 5: bracket 5 is for a deck built for the cEDH metagame.",
}


def bracket_report(answer: Bracket, detail: bool = False) -> str:
    shown, rest = reasons_shown(answer, detail)
    passed_over = answer.not_counted if detail else answer.not_counted[:2]
    return paragraphs(
        [
            wrap(bracket_headline(answer)),
            [row for text in gate_told(answer) for row in wrap(text)],
            *(list(_reason(reason, answer, detail)) for reason in shown),
            wrap(f"{numbered(len(rest), 'more combo')}: {some(rest, most=4)}", 0, 2) if rest else [],
            wrap_all(also_checked(answer, detail)),
            wrap_all(f"Not counted: {' + '.join(one.cards)}. {one.text}" for one in passed_over),
            wrap_all(bracket_caveats(answer)),
            ["For the full lists, add --detail."] if not detail and (answer.reasons or answer.not_counted) else [],
        ]
    )


def bracket_headline(answer: Bracket) -> str:
    return f"{answer.title}: {bracket_verdict(answer)}"


def bracket_verdict(answer: Bracket) -> str:
    known = f", by its known cards ({len(answer.unknown)} unknown)" if answer.unknown else ""
    return f"{bracket_named(answer)}{known}."


def bracket_named(answer: Bracket) -> str:
    """A deck that is above the bracket that was asked for is so whatever else it holds."""
    is_open = answer.undecided and answer.bracket <= (answer.at_most or answer.bracket)
    return f"{'at least ' if is_open else ''}bracket {answer.bracket} ({answer.name})"


def gate_told(answer: Bracket) -> Iterator[str]:
    """Give what follows the headline: bans, the gate's verdict, and what is left open."""
    if answer.banned:
        yield f"Banned, so it fits no bracket as it stands: {'; '.join(answer.banned)}."
    if verdict := cuts_told(answer):
        yield verdict
    if answer.gate != "failed":
        yield from answer.undecided


def cuts_told(answer: Bracket) -> str:
    if answer.gate is None:
        return ""
    if answer.gate == "passed":
        return f"It is within bracket {answer.at_most}."
    if answer.gate == "undecided":
        return f"Whether it is within bracket {answer.at_most} is undecided."
    if not answer.cuts:
        return f"It is not within bracket {answer.at_most}. {answer.notes[0]}"
    return (
        f"To reach bracket {answer.at_most}, cut {numbered(len(answer.cuts), 'card')}: {'; '.join(answer.cuts)}. "
        f"No fewer would do, though others might. Run again without {'them' if answer.cuts[1:] else 'it'}, "
        f"the deck is bracket {answer.after_cuts}."
    )


def reasons_shown(answer: Bracket, detail: bool = False) -> tuple[list[Reason], list[str]]:
    """Give the reasons to show, and the titles of the combos that are left out."""
    rest = [] if detail else [reason for reason in answer.reasons if reason.topic == "combos"][MOST_REASONS:]
    return [reason for reason in answer.reasons if reason not in rest], [" + ".join(one.cards) for one in rest]


def combo_behind(reason: Reason, answer: Bracket) -> TwoCardCombo | None:
    combos = answer.two_card_combos if reason.topic == "combos" else ()
    return next((combo for combo in combos if set(combo.cards) == set(reason.cards)), None)


def reason_told(reason: Reason) -> tuple[str, str]:
    """Give a heading, and what goes under it."""
    if reason.together:
        return " + ".join(reason.cards), reason.text
    return reason.text.removesuffix("."), "; ".join(reason.cards)


def _reason(reason: Reason, answer: Bracket, detail: bool) -> Iterator[str]:
    heading, body = reason_told(reason)
    yield from wrap(f"Bracket {reason.bracket} [{reason.basis}]: {heading}", 0, 4)
    yield from wrap(body, 2)
    if combo := combo_behind(reason, answer):
        link = listing([combo]) if detail or combo.status == "catalogued" else ""
        yield from wrap_all([summary([combo], with_class=False), pace(combo), *combo_facts(combo, detail), link], 2)


def pace(combo: TwoCardCombo) -> str:
    if combo.unstated:
        return f"{combo.mana_to_cast} mana to cast the pieces, and an unknown amount to start."
    return (
        f"{combo.mana_to_cast} mana to cast the pieces and {combo.mana_to_start} to start: "
        f"about turn {combo.earliest_turn} at the earliest."
    )


def combo_facts(combo: TwoCardCombo, detail: bool = False) -> Iterator[str]:
    if combo.needs:
        yield f"Needs: {' '.join(combo.needs)}"
    yield from (f"Tutors for {one.card}: {some(one.tutors, detail, 2)}" for one in combo.found_by if one.tutors)


def also_checked(answer: Bracket, detail: bool = False) -> Iterator[str]:
    topics = {reason.topic for reason in answer.reasons}
    found = {
        "Game Changers": answer.game_changers,
        "mass land denial": "land_denial" in topics,
        "extra turns": "extra_turns" in topics,
        "two-card combos": answer.two_card_combos,
    }
    if clear := [what for what, cards in found.items() if not cards]:
        yield f"None found: {', '.join(clear)}."
    if answer.tutors:
        yield f"Tutors, which no bracket limits: {some(answer.tutors, detail, 4)}"


def bracket_limits(answer: Bracket) -> Iterator[str]:
    yield f"By the limits as of {answer.dated}. {_INTENT.get(answer.bracket, '')}".strip()
    if answer.bracket < 4:
        yield "No written limit covers combos of three or more cards, so tell the table about any."
    if not answer.catalog:
        unread = len({item.card for item in answer.unread})
        cards = f" and the {numbered(unread, 'card')} with unread text" if unread else ""
        yield f"No catalog was used, so locks{cards} may hide a combo."


def bracket_caveats(answer: Bracket) -> Iterator[str]:
    yield from bracket_limits(answer)
    if answer.catalog:
        yield f"The catalog is the work of {answer.catalog}."
    if not answer.complete and answer.gate in ("passed", "failed"):  # Otherwise the headline has said so.
        yield "The search stopped early, so there may be more combos."
    # Where no cuts would do, the first note says why, and `cuts_told` has given it.
    yield from answer.notes[1:] if answer.gate == "failed" and not answer.cuts else answer.notes


def suggestions_report(answer: Suggestions, detail: bool = False) -> str:
    entries = (list(_suggestion(n, one, answer, detail)) for n, one in enumerate(answer.suggestions, 1))
    caveats = wrap_all(suggestions_caveats(answer))
    return paragraphs([wrap(suggestions_headline(answer)), *entries, caveats])


def suggestions_headline(answer: Suggestions) -> str:
    return f"{answer.title}: {suggestions_verdict(answer)}"


def suggestions_verdict(answer: Suggestions) -> str:
    count = len(answer.suggestions)
    found = (
        f"{numbered(count, 'card')} that would complete a combo" if count else "no card was found to complete a combo"
    )
    return f"{found}. It is bracket {answer.bracket} now."


def bracket_change(one: Suggestion, answer: Suggestions) -> str:
    topics = {"game_changers": "a Game Changer", "land_denial": "land denial", "extra_turns": "extra turns"}
    causes = dict.fromkeys(topics.get(r.topic, "a two-card combo") for r in one.reasons if r.bracket == one.bracket)
    if one.bracket == answer.bracket:
        return f"stays in bracket {one.bracket}"
    return f"moves to bracket {one.bracket}, with {series(list(causes))}"


def partners(one: Suggestion, combo: Combo) -> str:
    others = [card for card in combo.cards if card != one.card]
    return f"With {' + '.join(others)}" if others else "By itself"


def outlook(one: Suggestion, combo: Combo) -> str:
    proven = " (proven)" if combo.status == "proven" else ""
    return f"{partners(one, combo)}{proven}. {summary([combo], with_class=False)}"


def _suggestion(number: int, one: Suggestion, answer: Suggestions, detail: bool) -> Iterator[str]:
    yield from wrap(f"{number}. {one.card}: the deck {bracket_change(one, answer)}", 0, 3)
    for combo in one.combos if detail else one.combos[:1]:
        yield from wrap(outlook(one, combo), 3, 2)
        if combo.needs:
            yield from wrap(f"Needs: {' '.join(combo.needs)}", 3, 2)
        if detail or combo.status == "catalogued":
            yield from wrap(combo.spellbook_url or "", 3)
    if more := one.more + (0 if detail else len(one.combos[1:])):
        yield f"   And {numbered(more, 'more combo')}."


def suggestions_caveats(answer: Suggestions) -> Iterator[str]:
    if answer.catalog:
        yield f"Proposed from {answer.catalog}, and then put to the replay."
    else:
        yield "No catalog was used, so only the starter pool's cards were tried. `loopfinder data update` gets one."
    if not answer.complete:
        yield "The search stopped early, so there may be more."
    yield from answer.notes
