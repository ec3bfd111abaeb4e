"""The earliest turn of a line, with its cards in hand and one land a turn."""

from itertools import product
from random import Random
from time import process_time

import pytest
from game.tabletop import face
from small_decks import deck_of

import loopfinder
from loopfinder.analysis.timing.timetable import Job, timetables
from loopfinder.api.lines import lines_of
from loopfinder.sources import OracleCard


def made(name, *printed, **more):
    return OracleCard(name, (face(*printed, name=name, **more),))


def line_in(*cards):
    """The proven line of a deck that takes all of its first two cards."""
    names = {card if isinstance(card, str) else card.name for card in cards[:2]}
    lines = lines_of(loopfinder.analyze(deck_of(*cards), catalog=False).combos)
    return next(line for line in lines if set(line.cards) == names and line.status == "proven")


def pair(one, other, *more):
    return loopfinder.bracket(deck_of(one, other, *more), catalog=False).two_card_combos[0]


@pytest.mark.parametrize(
    ("cards", "turn", "mana"),
    [
        (("Heliod, Sun-Crowned", "Walking Ballista"), 5, 9),
        (("Sanguine Bond", "Exquisite Blood"), 6, 10),
        (("Splinter Twin", "Pestermite"), 4, 7),
        (("Thassa's Oracle", "Demonic Consultation"), 3, 3),
    ],
)
def test_the_turn_is_replayed(cards, turn, mana):
    line = line_in(*cards)
    assert (line.earliest_turn, line.turn_replayed, line.mana_in_all) == (turn, True, mana)


def test_a_combo_is_early_by_its_turn_whatever_its_mana():
    combo = pair("Heliod, Sun-Crowned", "Walking Ballista")
    assert (combo.early, combo.mana_in_all > 8) == (True, True)


def test_an_aura_follows_its_host_and_little_mana_is_early_on_any_turn():
    sage = made("Sage", "Whenever you draw a card, this creature deals 1 damage to any target.", cost="{4}{U}{R}")
    text = "Enchant creature\nWhenever enchanted creature deals damage to an opponent, you may draw a card."
    answer = loopfinder.bracket(deck_of(sage, made("Wonder", text, "Enchantment — Aura", "{U}")), catalog=False)
    (combo,), (reason,) = answer.two_card_combos, answer.reasons
    assert (combo.earliest_turn, combo.early, reason.basis) == (7, True, "judgment")
    assert "only 7 mana" in reason.text


UNTAPPER = made("Crank", "{0}: Untap target creature.", "Artifact", "{1}")


@pytest.mark.parametrize(("keyword", "turn", "waits"), [("", 4, True), ("Haste\n", 3, False)])
def test_summoning_sickness_costs_a_turn(keyword, turn, waits):
    line = line_in(made("Healer", keyword + "{T}: You gain 1 life.", cost="{2}{W}"), UNTAPPER)
    assert (line.earliest_turn, "must survive" in " ".join(line.from_hand)) == (turn, waits)


def test_a_creature_whose_hasty_copy_does_the_work_need_not_wait():
    text = "Whenever this creature attacks for the first time each turn, untap it. "
    chief = made("Chief", text + "After this phase, there is an additional combat phase.", cost="{2}{R}")
    text = "At the beginning of combat on your turn, create a token that's a copy of equipped creature. "
    crown = made("Crown", text + "That token gains haste.\nEquip {0}", "Artifact — Equipment", "{1}")
    line = line_in(chief, crown)
    assert (line.earliest_turn, "must survive" in " ".join(line.from_hand)) == (3, False)


def test_turning_a_card_over_is_paid_for():
    front = face("{5}: Transform this creature.", cost="{1}", name="Cub")
    back = face("{T}: You gain 1 life.", cost="", name="Bear")
    line = line_in(OracleCard("Cub // Bear", (front, back), "transform"), UNTAPPER)
    assert (line.earliest_turn, line.turn_replayed, line.mana_to_cast) == (5, True, 7)
    assert "transform Cub for {5}" in line.from_hand[0]


def test_counters_that_come_from_elsewhere_make_the_turn_a_bound():
    text = "{T}: You gain 1 life. Activate only if this artifact has three or more quest counters on it."
    line = line_in(
        made("Relic", text, "Artifact", "{1}"), made("Key", "{0}: Untap target artifact.", "Artifact", "{1}")
    )
    assert (line.earliest_turn, line.turn_replayed) == (2, False)
    assert line.from_hand[-1].endswith("turn 2 at best.")


def test_props_are_paid_for_and_are_no_plain_fact():
    text = "{T}: You gain 1 life. Activate only if you control four or more creatures."
    bodies = [made(f"Ox {number}", cost="{4}") for number in range(5)]
    deck = deck_of(
        made("Shrine", text, "Artifact", "{1}"), made("Key", "{0}: Untap target artifact.", "Artifact"), *bodies
    )
    answer = loopfinder.bracket(deck, catalog=False)
    (combo,), (reason,) = answer.two_card_combos, answer.reasons
    # The commander costs one mana, and three more creatures take turns 4, 5 and 6.
    assert (combo.mana_for_props, combo.earliest_turn, combo.early, reason.basis) == (13, 6, False, "judgment")


@pytest.mark.parametrize("seed", range(40))
def test_no_timetable_starts_sooner_than_the_first(seed):
    random = Random(seed)
    jobs = [
        Job(random.randint(0, 4), tuple(random.sample(range(at), random.randint(0, min(at, 1)))), *flags)
        for at in range(random.randint(1, 4))
        for flags in [(random.random() < 0.3, random.random() < 0.3)]
    ]
    to_start = random.randint(0, 3)

    def fits(turns, start):
        paid = [sum(job.mana for job, at in zip(jobs, turns, strict=True) if at == turn) for turn in range(start + 1)]
        in_order = all(
            all(turn >= turns[earlier] + job.waits for earlier in job.after) and turn <= start - job.settles
            for job, turn in zip(jobs, turns, strict=True)
        )
        return in_order and all(mana + to_start * (turn == start) <= turn for turn, mana in enumerate(paid))

    turns, start = next(timetables(jobs, to_start))
    assert fits(turns, start)
    assert start == 1 or not any(fits(some, start - 1) for some in product(range(1, start), repeat=len(jobs)))


def test_a_piece_can_be_cast_by_discarding_another_card():
    beast = made("Beast", "As an additional cost to cast this spell, discard a card.\nHaste\n{T}: You gain 1 life.")
    assert line_in(beast, UNTAPPER).turn_replayed


def test_a_win_that_needs_no_gathered_loyalty_is_preferred():
    text = "If you would draw a card while your library has no cards in it, you win the game instead.\n+1: Draw a card."
    text += "\n−8: Draw seven cards. Then if your library has no cards in it, you win the game."
    line = line_in(made("Seer", text, "Planeswalker", "{4}"), "Demonic Consultation")
    assert (line.earliest_turn, line.needs) == (5, ())


def test_energy_that_is_taken_for_granted_makes_no_combo_early():
    battery = made("Battery", "{T}, Pay {E}{E}{E}: You gain 1 life and you get {E}{E}{E}.", "Artifact", "{4}")
    combo = pair(battery, made("Key", "{0}: Untap target artifact.", "Artifact", "{5}"))
    assert (combo.earliest_turn, combo.turn_replayed, combo.mana_in_all, combo.early) == (5, False, 9, False)


def test_many_free_jobs_are_fitted_quickly():
    lands = [Job(0)] * 12
    last = Job(9, after=tuple(range(len(lands))), waits=True, settles=True)
    assert next(timetables([*lands, last, last], 0, len(lands))).turns[-2:] == (11, 10)


def test_a_last_job_that_follows_many_is_fitted_quickly():
    jobs = [Job(mana) for mana in (0, 0, 0, 1, 1, 2, 2, 2, 3, 5, 2)]
    began = process_time()
    assert next(timetables([*jobs, Job(4, tuple(range(len(jobs))))], 0)).start == 7
    assert process_time() - began < 2
