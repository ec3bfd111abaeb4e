"""What an opponent's plays do to a line, each beside a case in which they do nothing."""

import random
from dataclasses import replace

import pytest
from other_side import deck, explain, pool, whole
from small_decks import catalog_of, variant

import loopfinder
from loopfinder.report.cards import cards_report
from loopfinder.report.comparison import comparison_report

CRAWLER = "Gravecrawler + Phyrexian Altar"
DRAIN = f"{CRAWLER} + Blood Artist"
KIKI = "Kiki-Jiki, Mirror Breaker + Zealous Conscripts"
ORACLE = "Thassa's Oracle + Demonic Consultation"
SKELETON = "Reassembling Skeleton + Ashnod's Altar + Pitiless Plunderer"


@pytest.mark.parametrize(
    ("cards", "against", "said"),
    [
        (DRAIN, "Urn", "Urn stops it at step 2: with Blood Artist's trigger on the stack, the opponent activates it"),
        (DRAIN, "Deep Urn", "Deep Urn stops it at step 2"),
        (KIKI, "Banish", "targeting Kiki-Jiki"),
        (KIKI, "Ambusher", "Ambusher stops it"),
        (ORACLE, "Hush", "targeting Thassa's Oracle's"),
        (ORACLE, "Toll", "With 2 more mana you would play through it."),
        (CRAWLER, "Banish", "With a spare Zombie creature you would play through it."),
        ("Basalt Monolith + Rings of Brighthearth", "Shatterling", "more mana you would play through it."),
        ("Spring + Gusher", "Refusal", "at step 1 of the finish"),
        ("Balm + Sovereign", "Sweep", "in their own main phase"),
    ],
)
def test_a_play_stops_a_line(cards, against, said):
    answer = explain(cards, against)
    assert whole(explain(cards))
    assert not whole(answer)
    assert said in " ".join(reason.text for reason in answer.why_not)


@pytest.mark.parametrize(
    ("cards", "against", "said"),
    [
        (CRAWLER, "Urn", "is a mana ability, which passes no priority"),
        ("Basalt Monolith + Rings of Brighthearth", "Banish", "has no target"),
        ("Devoted Druid + Vizier of Remedies", "Banish", "goes on in response"),
        (ORACLE, "Banish", "carries on after it"),
        (ORACLE, "Refill", "carries on after it"),  # one card is less than your devotion
        (DRAIN, "Upkeep Urn", "never has priority at a time when it can be used"),
        (DRAIN, "Sweep", "a sorcery cannot be cast during your turn"),
        ("Nest", "Banish", "carries on after it"),  # one attacker fewer is made up for
    ],
)
def test_a_line_survives_a_play(cards, against, said):
    (line,) = whole(answer := explain(cards, against))
    assert said in line.survives
    assert (line.outcome, answer.why_not) == (whole(explain(cards))[0].outcome, ())


def test_a_loop_outlasts_its_attack():
    (line,) = whole(answer := explain(KIKI, "Mist"))
    assert (line.outcome, line.survives) == ("advantage", "")
    assert "Mist weakens it" in answer.why_not[0].text


def test_in_a_deck_it_does_too():
    (combo,) = loopfinder.analyze(deck(KIKI), against=["Mist"], catalog=False, pool=pool()).combos
    assert combo.outcome == "advantage"


def test_each_of_several_cards_is_tried():
    cards = "Devoted Druid + Vizier of Remedies"
    assert whole(explain(cards, "Banish", "Refusal"))
    assert whole(explain(cards, "Banish", "Banish"))  # it goes on in response to that one too
    assert not whole(explain(CRAWLER, "Sweep", "Refusal"))


@pytest.mark.parametrize("card", ["Riddle", "Brawl"])
def test_a_card_that_cannot_be_played_out_leaves_a_line_unconfirmed(card):
    assert {combo.status for combo in explain(KIKI, card).combos} == {"unconfirmed"}


def test_a_given_permanent_can_protect_a_line():
    reasons = explain(f"{CRAWLER} + Warden", "Refusal").why_not
    assert reasons[-1].text.endswith("With Warden out you would play through it.")


def test_a_line_is_unconfirmed_where_not_every_moment_was_tried(tune):
    tune(opposing_work=0)
    assert {combo.status for combo in explain(CRAWLER, "Urn").combos} == {"unconfirmed"}


def test_a_certificate_may_not_count_on_an_opponent():
    (line,) = whole(explain(CRAWLER, "Urn", certificates=True))
    assert loopfinder.verify(line.certificate, pool=pool()).valid
    helped = line.certificate | {"setup": [{"do": "advance", "seat": 1}]}
    assert loopfinder.verify(helped, pool=pool()).fault == "assumes_too_much"


def points(cards):
    (line,) = whole(explain(cards))
    assert line.all_weak_points
    return {(one.part, one.step, one.answer, one.card) for one in line.weak_points if not one.more_mana}


def test_weak_points_name_the_step_the_card_and_the_answer():
    assert points(DRAIN) == {
        ("pass", 2, "creature removal", "Blood Artist"),
        ("pass", 2, "creature removal", "Zombie creature"),
        ("pass", 2, "artifact removal", "Phyrexian Altar"),
        ("pass", 2, "graveyard exile", "Gravecrawler"),
        ("pass", 3, "countering a spell", "Gravecrawler"),
    }
    assert "graveyard exile" not in {answer for _, _, answer, _ in points(CRAWLER)}
    assert points("Devoted Druid + Vizier of Remedies") == set()
    assert points("Spring + Gusher") == {("finish", 1, "countering a spell", "Gusher")}
    assert "Weak points:" in cards_report(explain(DRAIN))


def test_each_weak_point_is_borne_out_by_a_real_answer():
    held = {"creature removal": "Banish", "artifact removal": "Shatterling", "graveyard exile": "Urn"}
    held |= {"countering a spell": "Refusal", "countering an ability": "Hush"}
    sets = [CRAWLER, DRAIN, KIKI, ORACLE, SKELETON, "Sanguine Bond + Exquisite Blood", "Spring + Gusher"]
    for cards in random.Random(24).sample(sets, 3):
        weak = {one.answer for one in whole(explain(cards))[0].weak_points}
        for answer, card in held.items():
            assert (not whole(explain(cards, card))) == (answer in weak), (cards, card)


def test_a_report_has_weak_points_only_on_request():
    answers = [loopfinder.analyze(deck(KIKI), weak_points=asked, catalog=False) for asked in (False, True)]
    assert [bool(answer.combos[0].weak_points) for answer in answers] == [False, True]


def test_a_decks_own_permanent_stops_a_combo():
    combos = loopfinder.analyze(deck(f"{SKELETON} + {KIKI} + Rest in Peace + Warden"), catalog=False).combos
    broken = {combo.cards[0]: combo.broken_by for combo in combos if len(combo.cards) > 1}
    assert broken["Ashnod's Altar"] == ("Rest in Peace",)
    assert broken["Kiki-Jiki, Mirror Breaker"] == ()


def test_explain_names_it_as_the_cause():
    (reason,) = explain(f"{SKELETON} + Rest in Peace").why_not
    assert reason.cards == ("Rest in Peace",)
    assert reason.text.startswith("While Rest in Peace is out, it stops")


def test_compare_warns_of_it():
    answer = loopfinder.compare(deck(SKELETON), add=["Rest in Peace"], catalog=False, pool=pool())
    assert [combo.broken_by for combo in answer.broken] == [("Rest in Peace",)]
    assert "While Rest in Peace is out, it stops" in comparison_report(answer)
    assert not loopfinder.compare(deck(SKELETON), add=["Warden"], catalog=False, pool=pool()).broken


def test_suggest_warns_of_it(tmp_path):
    catalog = catalog_of(tmp_path, variant("1-2", "Rest in Peace", "Ashnod's Altar", produces=["Win the game"]))
    listed = replace(deck(SKELETON), commanders=())
    listed = replace(listed, cards=tuple((replace(card, color_identity=("W",)), n) for card, n in listed.cards))
    (suggestion,) = loopfinder.suggest(listed, catalog=catalog, pool=pool()).suggestions
    assert suggestion.breaks == (tuple(sorted(SKELETON.split(" + "))),)
