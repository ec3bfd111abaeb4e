"""Locks, each beside a near miss."""

import pytest
from other_side import deck, explain, pool, whole

import loopfinder

WELL = {"card": "Well", "label": "Well"}
SPELLS = "Opponents cannot resolve a spell cast from their hand."


@pytest.mark.parametrize(
    ("cards", "locked", "miss"),
    [
        ("Rust + Gilding", "Opponents cannot tap their permanents for mana.", "Rust + Land Gilding"),
        ("Well + Curfew", SPELLS, "Well + Lax Curfew"),
        ("Curfew + Well", SPELLS, "Well + Creature Curfew"),
        ("Gag + Plainness", SPELLS, "Gag + Gilding"),  # it wears out
        ("Gag + Plainness", SPELLS, "Total Gag + Plainness"),  # one card does it alone
        ("Half Gag + Other Half", SPELLS, "Lax Gag + Other Half"),  # any player may end it
        ("Leash + Salvage", "An opponent cannot make the decisions of their own turn.", "Leash + Last Salvage"),
        ("Frost + Thaw", "Opponents cannot untap their permanents.", "Frost + Salvage"),
    ],
)
def test_a_lock_and_a_near_miss(cards, locked, miss):
    (lock,) = whole(explain(cards, certificates=True))
    assert (lock.loop_class, lock.outcome, lock.locks) == ("lock", "advantage", (locked,))
    assert loopfinder.verify(lock.certificate, passes=100, pool=pool()).valid
    assert not whole(explain(miss))


def test_it_says_what_gets_out():
    assert "cast a commander" in whole(explain("Well + Curfew"))[0].ways_out[0]
    (ways,) = whole(explain("Gag + Plainness"))[0].ways_out
    assert "can't be countered" in ways
    assert "commander" not in ways


def test_a_round_has_no_more_lands_than_it_taps():
    (lock,) = whole(explain("Leash + Salvage"))
    assert (lock.requires, lock.mana_in_all) == (("You control 6 lands.",), 10)


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        (lambda c: c | {"claim": c["claim"] | {"locks": {"mana": [1, 2, 3]}}}, "wrong_claim"),
        (lambda c: c | {"start": c["start"] | {"goes_round": False}}, "illegal_move"),
        (lambda c: c | {"cards": ["Well"], "start": c["start"] | {"pieces": [WELL]}}, "no_lock"),
    ],
)
def test_a_changed_certificate_is_refused(change, fault):
    (lock,) = whole(explain("Well + Curfew", certificates=True))
    assert loopfinder.verify(change(lock.certificate), pool=pool()).fault == fault


def test_a_lock_in_a_deck_counts_toward_its_bracket():
    answer = loopfinder.bracket(deck("Well + Curfew + Rust + Land Gilding + Leash"), catalog=False)
    assert [(combo.cards, combo.locks) for combo in answer.two_card_combos] == [(("Curfew", "Well"), (SPELLS,))]
    assert answer.bracket == 4


def test_a_deck_must_have_the_lands():
    found = [loopfinder.analyze(deck("Leash + Salvage", f"{n} Wastes"), catalog=False).combos for n in (6, 5)]
    assert [len(combos) for combos in found] == [1, 0]


def test_an_opponent_gets_out_only_with_what_the_lock_lets_them_play():
    assert whole(explain("Well + Curfew", "Shatterling"))
    assert not whole(explain("Rust + Gilding", "Shatterling"))
