"""A deck's bracket."""

from dataclasses import replace

import pytest
from small_decks import catalog_of, deck_of, invented, variant

from loopfinder import InputError, bracket

KINNAN = "Kinnan, Bonder Prodigy"
CHANGERS = [invented(f"Changer {n}", game_changer=True) for n in range(5)]
TURNS = [invented(f"Turn {n}", "Take an extra turn after this one.") for n in range(3)]


@pytest.mark.parametrize(
    ("cards", "number", "basis"),
    [
        (TURNS[:2], 2, "fact"),
        (TURNS, 4, "judgment"),
        (CHANGERS[:3], 3, "fact"),
        (CHANGERS[:4], 4, "fact"),
        ([invented("Doom", "Destroy all lands.")], 4, "judgment"),
        (["Sanguine Bond", "Exquisite Blood"], 3, "fact"),
        (["Basalt Monolith", "Rings of Brighthearth"], 4, "fact"),
    ],
)
def test_each_limit(cards, number, basis):
    answer = bracket(deck_of(*cards))
    assert [(reason.bracket, reason.basis) for reason in answer.reasons] == [(number, basis)]
    assert (answer.bracket, answer.dated, answer.cuts) == (number, "2026-02-09", ())


def test_an_idle_loop_is_no_combo_and_its_payoff_is_a_third_card():
    answer = bracket(deck_of("Gravecrawler", "Phyrexian Altar", "Blood Artist", "Diregraf Ghoul"))
    assert (answer.bracket, answer.two_card_combos) == (1, ())
    assert [(one.cards, one.text) for one in answer.not_counted] == [
        (("Gravecrawler", "Phyrexian Altar"), "The loop is idle.")
    ]


def test_a_commander_does_not_count_toward_the_two():
    zombies = ("Diregraf Ghoul", "Carrion Feeder", "Wayward Servant")
    deck = deck_of("Gravecrawler", "Phyrexian Altar", *zombies, commander="Blood Artist")
    answer = bracket(deck)
    combo = next(one for one in answer.two_card_combos if one.commanders)
    assert (combo.cards, combo.outcome) == (("Blood Artist", "Gravecrawler", "Phyrexian Altar"), "win")
    assert "A commander does not count toward the two." in answer.reasons[0].text


def test_a_prop_that_only_one_card_can_be_is_a_third_card():
    answer = bracket(deck_of("Gravecrawler", "Phyrexian Altar", "Diregraf Ghoul", commander="Blood Artist"))
    assert answer.bracket == 1
    assert any("only Diregraf Ghoul" in one.text for one in answer.not_counted)


def test_mana_turn_and_tutors():
    tutor = invented("Seek", "Search your library for an artifact card, put it into your hand, then shuffle.")
    answer = bracket(deck_of("Basalt Monolith", tutor, commander=KINNAN))
    (combo,) = answer.two_card_combos
    assert (answer.bracket, combo.mana_to_cast, combo.mana_to_start, combo.earliest_turn) == (4, 5, 0, 3)
    assert [(one.card, one.tutors) for one in combo.found_by] == [("Basalt Monolith", ("Seek",))]


@pytest.mark.parametrize(
    ("cards", "mana"),
    [(("Basalt Monolith", "Rings of Brighthearth"), (6, 2)), (("Thassa's Oracle", "Demonic Consultation"), (3, 0))],
)
def test_mana_to_cast_and_to_start(cards, mana):
    (combo,) = bracket(deck_of(*cards)).two_card_combos
    assert (combo.mana_to_cast, combo.mana_to_start) == mana


def test_one_cut_may_serve_two_limits():
    monolith = deck_of("Basalt Monolith").cards[1][0]
    deck = deck_of(replace(monolith, game_changer=True), *CHANGERS[:3], commander=KINNAN)
    answer = bracket(deck, at_most=3)
    assert (answer.bracket, answer.cuts, answer.after_cuts) == (4, ("Basalt Monolith",), 3)


def test_a_commander_is_never_cut():
    answer = bracket(deck_of(commander="Thassa's Oracle"), at_most=2)
    assert (answer.bracket, answer.cuts, answer.after_cuts) == (3, (), None)
    assert answer.notes[0].startswith("Only cutting Thassa's Oracle would reach bracket 2")


def test_a_bad_bracket():
    with pytest.raises(InputError, match="from 1 to 5"):
        bracket(deck_of(), at_most=0)


@pytest.mark.parametrize(
    ("fields", "number"),
    [
        ({}, 4),
        ({"manaNeeded": "{5}{W}"}, 3),
        ({"notablePrerequisites": "You control seven creatures."}, 3),
        ({"notablePrerequisites": "You control a creature.", "bracketTag": "R"}, 4),
        ({"produces": ["Infinite ETB", "Infinite death triggers"]}, 1),
        ({"templates": ["Artifact"]}, 1),
    ],
)
def test_a_catalogued_combo_counts(tmp_path, fields, number):
    catalog = catalog_of(tmp_path, variant("1-2", "Sol Ring", "Mind Stone", **fields))
    deck = deck_of("Sol Ring", "Mind Stone", "Arcane Signet")
    assert (bracket(deck, catalog=catalog).bracket, bracket(deck, catalog=False).bracket) == (number, 1)


def test_a_loop_of_turns_is_a_chain_at_any_size(tmp_path):
    cards = ("Sol Ring", "Mind Stone", "Arcane Signet")
    catalog = catalog_of(tmp_path, variant("1-2-3", *cards, produces=["Infinite turns"]))
    answer = bracket(deck_of(*cards), catalog=catalog, at_most=2)
    assert (answer.bracket, answer.reasons[0].topic, len(answer.cuts)) == (4, "extra_turns", 1)


@pytest.mark.parametrize("at_most", [2, 5])
def test_a_banned_card_fails_the_gate_and_is_cut(at_most):
    answer = bracket(deck_of(replace(invented("Lotus"), legality="banned")), at_most=at_most, catalog=False)
    assert (answer.gate, answer.banned, answer.cuts) == ("failed", ("Lotus",), ("Lotus",))


def test_a_card_may_be_banned_only_as_a_companion():
    otter = invented("Lutri, the Spellchaser")
    assert bracket(deck_of(otter), at_most=2, catalog=False).gate == "passed"
    answer = bracket(replace(deck_of(), companions=(otter,)), at_most=2, catalog=False)
    assert (answer.gate, answer.cuts) == ("failed", (otter.name,))


def test_a_companion_counts_toward_the_bracket():
    answer = bracket(replace(deck_of(), companions=(CHANGERS[0],)), at_most=2)
    assert (answer.bracket, answer.cuts, answer.after_cuts) == (3, ("Changer 0",), 1)


@pytest.mark.parametrize(
    ("feature", "topic"), [("Mass Land Denial", "land_denial"), ("Near-infinite turns", "extra_turns")]
)
@pytest.mark.parametrize("cards", [("Sol Ring", "Mind Stone", "Arcane Signet"), ("Sanguine Bond", "Exquisite Blood")])
def test_what_the_catalog_says_a_combo_produces_counts_even_if_it_is_proven(tmp_path, cards, feature, topic):
    answer = bracket(deck_of(*cards), catalog=catalog_of(tmp_path, variant("1", *cards, produces=[feature])))
    assert (answer.bracket, answer.reasons[0].topic) == (4, topic)


@pytest.mark.parametrize(
    ("name", "status", "number"), [("Infinite ETB", "S", 4), ("Infinite fog", "H", 1), ("Win the game", "H", 4)]
)
def test_a_features_status_says_whether_it_matters(tmp_path, name, status, number):
    entry = variant("1", "Sol Ring", "Mind Stone") | {"produces": [{"feature": {"name": name, "status": status}}]}
    assert bracket(deck_of("Sol Ring", "Mind Stone"), catalog=catalog_of(tmp_path, entry)).bracket == number


def test_an_example_of_the_catalog_is_neither_free_nor_finite(tmp_path):
    unstated = {"status": "E", "description": None, "manaNeeded": None, "notablePrerequisites": None}
    entry = variant("1", "Sol Ring", "Mind Stone", produces=["Infinite damage"], **unstated)
    answer = bracket(deck_of("Sol Ring", "Mind Stone"), catalog=catalog_of(tmp_path, entry))
    (combo,) = answer.two_card_combos
    assert (answer.bracket, combo.loop_class, combo.early) == (3, "net-positive", False)
    assert "does not say what mana" in combo.requires[0]
