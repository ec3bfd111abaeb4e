"""Writes the answer of `bracket`, short enough to paste to a playgroup, in sentences that every format shares."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from loopfinder import Bracket, Chance, Reason, TwoCardCombo
from loopfinder.api.families import families
from loopfinder.english import numbered, series
from loopfinder.report.line import listing, summary, yield_told
from loopfinder.report.odds import of_games, roles_told, win_told
from loopfinder.report.page import some, wrap

MOST_LINES = 15
MOST_NAMED = 3  # combos of each kind
_BY_INTENT = {1: "1 or 2", 4: "4 or 5"}
_ENDINGS = {"win": "Wins.", "knockout": "Knocks a player out.", "draw": "Draws the game."}


class Point(NamedTuple):
    heading: str
    body: str = ""
    link: str | None = None

    def __str__(self) -> str:
        return f"{self.heading}: {self.body}" if self.body else self.heading


class Pairing(NamedTuple):
    """Two-card combos that differ only in interchangeable cards."""

    chance: Chance
    versions: Sequence[TwoCardCombo]  # the soonest first
    reason: Reason  # of that one


def bracket_report(answer: Bracket, detail: bool = False) -> str:
    return "\n".join(_rows(answer, points(answer, detail), caveats(answer)))


def _rows(answer: Bracket, said: Sequence[Point], small: Sequence[str]) -> list[str]:
    body = [row for text in gate_told(answer) for row in wrap(text)]
    body += [row for point in said for row in wrap(f"- {point}", 0, 2)]
    return [*wrap(bracket_headline(answer), style="bold"), *body, *wrap(" ".join(small))]


def points(answer: Bracket, detail: bool = False) -> list[Point]:
    """Give all that there is to say, or else as much as fits."""
    if detail:
        return [*card_points(answer, True), *_combo_points(answer, None, None), *lesser_points(answer, True)]
    for pairs, wins, lesser in (
        (MOST_NAMED, MOST_NAMED, True),
        (2, 2, True),
        (2, 2, False),
        (1, 1, False),
        (1, 0, False),
    ):
        said = [*card_points(answer), *_combo_points(answer, pairs, wins), *(lesser_points(answer) if lesser else ())]
        if len(_rows(answer, said, caveats(answer))) <= MOST_LINES:
            break
    return said


def bracket_headline(answer: Bracket) -> str:
    return f"{answer.title}: {bracket_verdict(answer)}"


def bracket_verdict(answer: Bracket) -> str:
    known = f", by its known cards ({len(answer.unknown)} unknown)" if answer.unknown else ""
    return f"{bracket_named(answer)}{known}."


def bracket_named(answer: Bracket) -> str:
    if _is_open(answer):
        return f"at least bracket {answer.bracket} ({answer.name})"
    if answer.bracket in _BY_INTENT:
        return f"bracket {_BY_INTENT[answer.bracket]} (intent decides)"
    return f"bracket {answer.bracket} ({answer.name})"


def bracket_number(answer: Bracket) -> str:
    return f"at least {answer.bracket}" if _is_open(answer) else number_or_two(answer.bracket)


def number_or_two(bracket: int) -> str:
    """No written limit tells 1 from 2, or 4 from 5."""
    return _BY_INTENT.get(bracket, str(bracket))


def _is_open(answer: Bracket) -> bool:
    """A deck that is above the bracket that was asked for is so whatever else it holds, and none is above the last."""
    return bool(answer.undecided) and answer.bracket <= (answer.at_most or answer.bracket) and answer.bracket < 4


def gate_told(answer: Bracket) -> Iterator[str]:
    """Give what follows the headline: bans, the gate's verdict, and what is left open."""
    if answer.banned:
        yield f"Banned, so it fits no bracket as it stands: {'; '.join(answer.banned)}."
    if verdict := cuts_told(answer):
        yield verdict
    if _is_open(answer) or answer.gate == "undecided":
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
        f"No fewer would do. Without {'them' if answer.cuts[1:] else 'it'}, "
        f"the deck is bracket {number_or_two(answer.after_cuts or 1)}."
    )


def reason_told(reason: Reason, detail: bool = True) -> tuple[str, str]:
    """Give a heading, and what goes under it."""
    if reason.together:
        return " + ".join(reason.cards), reason.text
    return reason.text.removesuffix("."), some(reason.cards, detail, 3)


def card_points(answer: Bracket, detail: bool = False) -> Iterator[Point]:
    """Give the reasons other than two-card combos. Of a kind that several loops share, one will do."""
    reasons = [reason for reason in answer.reasons if reason.topic != "combos"]
    firsts = {(reason.topic, reason.together): reason for reason in reversed(reasons)}
    for reason in (reason for reason in reasons if detail or reason in firsts.values()):
        heading, body = reason_told(reason, detail)
        yield Point(f"{heading} (bracket {reason.bracket})", body)


def pairings(answer: Bracket) -> list[Pairing]:
    reasons = {frozenset(reason.cards): reason for reason in reversed(answer.reasons) if reason.topic == "combos"}
    folded = families(answer.two_card_combos)
    found = []
    for family, chance in zip(folded, answer.two_card_chances, strict=True):
        versions = [one for one in answer.two_card_combos if one in family.combos]
        found.append(Pairing(chance, versions, reasons[frozenset(versions[0].cards)]))
    return found


def _combo_points(answer: Bracket, pairs: int | None, wins: int | None) -> Iterator[Point]:
    """Name so many of each kind, or all."""
    folded = pairings(answer)
    for one in folded[:pairs]:
        yield pair_point(one, pairs is None)
    if rest := folded[pairs:] if pairs else []:
        early = sum(one.versions[0].early for one in rest)
        yield Point(f"And {numbered(len(rest), 'more two-card combo')}{f', {early} early' if early else ''}.")
    for win in answer.larger_wins[:wins]:
        yield win_point(win, wins is None)
    if wins is not None and (more := len(answer.larger_wins[wins:])):
        yield Point(f"And {numbered(more, 'more win' if wins else 'win')} of three or more cards.")


def pair_point(pairing: Pairing, detail: bool = False) -> Point:
    combo, chance = pairing.versions[0], pairing.chance
    what = _ENDINGS.get(combo.outcome, yield_told([combo])) if combo.status == "proven" and not detail else None
    told = [what or summary([combo], with_class=False), pairing.reason.text]
    if not combo.unchecked:  # or the games could not follow what it takes
        told.append(f"Ready before turn {chance.turn + 1} {of_games(chance.ready)}.")
    if needs := combo.needs[: None if detail else 1]:
        told.append(f"Needs: {' '.join(needs)}")
    if detail:
        told += [*combo.from_hand, *_tutors(combo), listing(pairing.versions)]
    return Point(
        f"{roles_told(chance, detail)} (bracket {pairing.reason.bracket})", " ".join(told), combo.spellbook_url
    )


def _tutors(combo: TwoCardCombo) -> Iterator[str]:
    return (f"Tutors for {one.card}: {some(one.tutors, True)}." for one in combo.found_by if one.tutors)


def win_point(win: Chance, detail: bool = False) -> Point:
    how = "Wins" if win.proven else "Wins, by the catalog"
    when = f"Ready by turn {win.turn} {of_games(win.ready)}."
    return Point(win_told(win, detail), f"{how}, and no bracket limits it. {when}")


def lesser_points(answer: Bracket, detail: bool = False) -> Iterator[Point]:
    topics = {reason.topic for reason in answer.reasons}
    found = {
        "Game Changers": answer.game_changers,
        "mass land denial": "land_denial" in topics,
        "extra turns": "extra_turns" in topics,
        "two-card combos": answer.two_card_combos,
    }
    if clear := [what for what, cards in found.items() if not cards]:
        yield Point("None found", f"{series(clear, 'or')}.")
    if answer.tutors:
        yield Point("Tutors, which no bracket limits", some(answer.tutors, detail, 3))
    for one in answer.not_counted if detail else ():
        yield Point("Not counted", f"{' + '.join(one.cards)}. {one.text}")
    if pairs := [" + ".join(cards) for cards in answer.unsettled if detail or answer.gate == "passed"]:
        yield Point("No loop was found in these, though none was ruled out", some(pairs, detail, 1))


def bracket_limits(answer: Bracket) -> Iterator[str]:
    yield f"By the limits of {answer.dated}."
    if answer.catalog:
        yield f"The catalog is the work of {answer.catalog}."
    else:
        unread = len({item.card for item in answer.unread})
        cards = f" and the {numbered(unread, 'card')} with unread text" if unread else ""
        yield f"No catalog was used, so unusual locks{cards} may hide a combo."


def caveats(answer: Bracket) -> list[str]:
    # Where no cuts would do, the first note says why, and `cuts_told` has given it.
    notes = answer.notes[1:] if answer.gate == "failed" and not answer.cuts else answer.notes
    stopped = [] if answer.complete else ["The search stopped early, so there may be more."]
    return [*notes, *bracket_limits(answer), *stopped]
