"""Sums several decks up in one table, with a row for each."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from loopfinder import Bracket
from loopfinder.english import numbered
from loopfinder.report.bracket import bracket_number

HEADINGS = ("Deck", "Bracket", "Reasons", "Fastest combo", "Problems")


class Row(NamedTuple):
    deck: str
    bracket: str = ""
    reasons: str = ""
    fastest_combo: str = ""
    problems: str = ""


class Overview(NamedTuple):
    rows: Sequence[Row]

    @property
    def title(self) -> str:
        return numbered(len(self.rows), "deck")


def row_of(answer: Bracket) -> Row:
    fastest = min(answer.two_card_combos, key=lambda one: (bool(one.unchecked), one.earliest_turn), default=None)
    combo = ""
    if fastest:
        turn = (
            "" if fastest.unchecked else f" (turn {fastest.earliest_turn}{'' if fastest.turn_replayed else ' at best'})"
        )
        combo = " + ".join(fastest.cards) + turn
    return Row(answer.title, bracket_number(answer), ", ".join(_reasons(answer)), combo, ", ".join(_problems(answer)))


def _reasons(answer: Bracket) -> Iterator[str]:
    topics = {reason.topic: reason for reason in reversed(answer.reasons)}
    if answer.game_changers:
        yield numbered(len(answer.game_changers), "Game Changer")
    if "land_denial" in topics:
        yield "mass land denial"
    if turns := topics.get("extra_turns"):
        yield "chained turns" if turns.bracket > 2 else "extra turns"
    if pairs := answer.two_card_combos:
        yield f"{'early' if any(one.early for one in pairs) else 'late'} two-card combo"


def _problems(answer: Bracket) -> Iterator[str]:
    if answer.at_most and answer.bracket > answer.at_most:
        yield f"above bracket {answer.at_most}"
    if answer.banned:
        yield f"banned: {'; '.join(answer.banned)}"
    elif answer.problems:
        yield "not legal"
    if answer.unknown:
        yield numbered(len(answer.unknown), "unknown name")
    elif answer.undecided and (answer.gate == "undecided" or bracket_number(answer).startswith("at least")):
        yield "undecided"
