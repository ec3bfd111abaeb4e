"""A deck's text view, from made-up answers."""

from dataclasses import replace
from itertools import product

import click

from loopfinder import Analysis, Combo, Payoff, Shortcut, Unread
from loopfinder.api.families import families
from loopfinder.report.deck import deck_report
from loopfinder.report.line import summary


def fields(cards, outcome):
    return {
        "cards": tuple(cards),
        "loop_class": "optional" if outcome == "none" else "net-positive",
        "outcome": outcome,
        "wins_by": "now" if outcome == "win" else None,
        "bound": None,
        "results": () if outcome == "none" else ("mana",),
        "shortcut": Shortcut(
            iterations=40 if outcome == "win" else None, passes=40, most_passes=None, text="Go.", priority=""
        ),
        "steps": ("Do it.",),
        "each_pass": "",
        **dict.fromkeys(("events", "start", "requires", "from_hand", "setup"), ()),
    }


def combo(*cards, outcome="advantage", wins_with=()):
    payoffs = tuple(Payoff(**fields([card], "win")) for card in wins_with)
    return Combo(**fields(cards, outcome), status="proven", payoffs=payoffs)


def report(*combos, detail=False, **more):
    return click.unstyle(deck_report(Analysis(title="deck", combos=combos, **more), detail))


def test_five_outlets_and_four_bodies_are_one_entry():
    text = report(*(combo(outlet, body, "Z", wins_with="XY") for outlet in "ABCDE" for body in "KLMN"))
    assert text.splitlines()[:5] == [
        "deck: 1 proven combo, in 20 versions; 1 can win the game.",
        "",
        "1. Z + (K or L or M or N) + (A or B or C or D or E)",
        "   Not shown to win by itself. Piles up mana without limit. [net-positive]",
        "   Wins with: X; Y",
    ]


def test_no_pairing_is_shown_that_was_not_proven():
    proven = {("A", "K"), ("A", "L"), ("B", "K"), ("C", "K"), ("C", "L")}
    found = families([combo(*cards) for cards in sorted(proven)])
    assert sorted(tuple(sorted(cards)) for family in found for cards in product(*family.roles)) == sorted(proven)


def test_a_payoff_proven_for_one_version_is_not_promised_for_all():
    text = report(combo("A", "Z", wins_with="XY"), combo("B", "Z", wins_with="X"))
    assert "   Wins with: X\n   Some versions win with: Y\n" in text


def test_a_win_is_not_folded_with_a_loop_that_does_not_win():
    assert len(families([combo("A", "Z", outcome="win"), combo("B", "Z")])) == 2


def test_idle_loops_and_unread_cards_come_last():
    text = report(combo("Monolith", outcome="none"), unread=(Unread(card="Riddle", text="?"),))
    assert text.splitlines()[:4] == [
        "deck: no combo was proven.",
        "",
        "Loops that do nothing by themselves: Monolith",
        "One card has text that was not understood, where a combo could hide: Riddle",
    ]


def test_many_loops_fit_two_screens_and_detail_gives_them_all():
    combos = [combo(f"Left {n} " * 4, f"Right {n} " * 4, wins_with="XY") for n in range(40)]
    rows = report(*combos).splitlines()
    assert len(rows) <= 80
    assert max(map(len, rows)) <= 80
    assert report(*combos, detail=True).count("1. Do it.") == 40


def test_a_win_without_a_loop_names_no_passes():
    knockout = replace(combo("A", "B", outcome="knockout"), loop_class="finite", results=())
    assert summary([knockout]) == "Knocks out some opponents, not all. [finite]"
    win = replace(knockout, outcome="win", wins_by="next_draw")
    assert summary([win]) == "Wins by your next draw step. [finite]"
