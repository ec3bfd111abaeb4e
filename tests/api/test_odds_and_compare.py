"""`odds` and `compare`, and the odds in a bracket's answer."""

from dataclasses import replace

import pytest
from small_decks import deck_of, invented

from loopfinder import InputError, analyze, bracket, compare, odds
from loopfinder.api import brackets
from loopfinder.sources import starter_pool

KINNAN = "Kinnan, Bonder Prodigy"
BOND = ("Sanguine Bond", "Exquisite Blood")
ALTAR = ("Gravecrawler", "Phyrexian Altar", "Blood Artist", "Diregraf Ghoul")


def black(*cards, **more):
    """With 30 Swamps beside its 30 Wastes."""
    deck = deck_of(*cards, **more)
    return replace(deck, cards=(*deck.cards, (starter_pool().find("Swamp"), 30)))


def changed(deck, **change):
    return compare(deck, **change, catalog=False, pool=starter_pool())


def test_a_commander_is_always_seen_and_is_the_linchpin():
    deck = black("Sanguine Bond", "Vito, Thorn of the Dusk Rose", commander="Exquisite Blood")
    answer = odds(deck)
    assert answer.turns[0].seen == pytest.approx(1 - (54 * 53) / (62 * 61))
    assert [one.ready > 0 for one in answer.turns[3:5]] == [False, True]
    assert (answer.linchpins[0].card, answer.linchpins[0].ready) == ("Exquisite Blood", 0)
    assert 0 < answer.linchpins[1].fall < answer.linchpins[0].fall == answer.turns[-1].ready


def test_a_loop_that_does_not_win_has_no_odds():
    answer = odds(black("Basalt Monolith", commander=KINNAN))
    assert (len(answer.turns), answer.turns[-1].seen, answer.turns[-1].ready, answer.wins) == (10, 0, 0, ())


def test_the_order_of_a_list_does_not_change_its_odds():
    assert odds(black(*BOND)).turns == odds(black(*BOND[::-1])).turns


def test_a_bracket_names_a_larger_win_with_its_odds():
    answer = bracket(black(*ALTAR), catalog=False)
    (win,) = answer.larger_wins
    assert (answer.bracket, win.roles) == (1, (("Gravecrawler",), ("Phyrexian Altar",)))
    assert (win.payoffs, win.turn, 0 < win.ready < 0.05) == ((("Blood Artist",),), 10, True)


def test_a_two_card_combo_has_its_chance_before_turn_six():
    early = bracket(black("Vito, Thorn of the Dusk Rose", commander="Exquisite Blood"), catalog=False)
    late = bracket(black(*BOND), catalog=False)
    assert early.two_card_combos[0].chance == pytest.approx(12 / 61, abs=0.04)
    assert (late.two_card_combos[0].chance, late.larger_wins) == (0, ())


def test_adding_a_card_gains_a_combo_and_cutting_one_loses_it():
    more = changed(black(BOND[0]), add=[BOND[1]])
    assert ([combo.cards for combo in more.gained], more.lost) == ([tuple(sorted(BOND))], ())
    assert (more.bracket_before, more.bracket_after, more.odds_before[-1].ready) == (1, 3, 0)
    assert more.odds_after == odds(black(*BOND)).turns
    less = changed(black(*BOND), cut=[BOND[1]])
    assert (less.lost, less.gained, less.bracket_after, less.cut) == (more.gained, (), 1, (BOND[1],))


def test_cutting_a_payoff_loses_only_its_line_and_cutting_the_last_supplier_loses_all():
    assert [len(one.cards) for one in changed(black(*ALTAR), cut=["Blood Artist"]).lost] == [3]
    assert [len(one.cards) for one in changed(black(*ALTAR), cut=["Diregraf Ghoul"]).lost] == [2]


def test_two_lists_are_compared():
    answer = compare(black(*BOND), black(*ALTAR), catalog=False)
    assert (answer.added, answer.cut) == (tuple(sorted(ALTAR)), tuple(sorted(BOND)))
    assert (len(answer.gained), len(answer.lost), answer.reasons[0].topic) == (1, 1, "combos")


def test_a_combo_that_one_search_misses_is_not_lost(monkeypatch):
    def forgetful(deck, **options):
        found = analyze(deck, **options)
        return replace(found, combos=()) if any(card.name == "Pebble" for card, _ in deck.cards) else found

    monkeypatch.setattr(brackets, "analyze", forgetful)
    answer = compare(black(*BOND), black(*BOND, invented("Pebble")), catalog=False)
    assert (answer.lost, answer.bracket_after) == ((), 3)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({}, "nothing to compare"),
        ({"cut": ["Sol Ring"]}, "has no Sol Ring"),
        ({"cut": [BOND[0]] * 2}, "has no more of"),
        ({"cut": ["Isamaru, Hound of Konda"]}, "is a commander"),
        ({"add": ["Nobody At All"]}, "no card named"),
    ],
)
def test_a_change_that_cannot_be_made(change, cause):
    with pytest.raises(InputError, match=cause):
        changed(black(*BOND), **change)
