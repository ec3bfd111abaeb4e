"""The class of a loop, and what is played after it."""

import pytest
from check.written import ADVANCE, OPPONENT, Written, activate, choice, event, on_stack, resolve, use
from game.tabletop import card, relic

from loopfinder.check import control, playout
from loopfinder.check.refusal import Fault, Refusal

HASTY = "{0}: Create a 2/2 red Goblin creature token with haste."
WELL = "Whenever you gain life, you gain 1 life."


def refused(fault, written):
    with pytest.raises(Refusal) as caught:
        written.proof()
    assert caught.value.fault is fault, caught.value


def running(text, *choices, others=(), **more):
    well = relic(text)
    return Written([well, *others], [resolve(well, 0, *(make(well) for make in choices))], [event("gain life")], **more)


def agreeing(well):
    return choice("option", well, True)


def test_a_loop_with_no_choice_is_a_draw():
    assert running(WELL).verdict == ("mandatory", "draw", None)


def test_a_choice_that_ends_it_makes_it_no_draw():
    assert running("Whenever you gain life, you may gain 1 life.", agreeing).verdict == (
        "net-positive",
        "advantage",
        None,
    )


def test_a_choice_that_changes_nothing_leaves_it_a_draw():
    written = running(WELL + " You may put a charge counter on this artifact.", agreeing)
    assert written.verdict == ("mandatory", "draw", None)


def test_an_ability_that_ends_it_makes_it_no_draw():
    assert running(WELL + "\nSacrifice this artifact: Scry 1.").verdict[:2] == ("net-positive", "advantage")


def test_a_choice_that_would_end_it_only_after_many_passes_makes_it_no_draw():
    text = WELL + " You may put a charge counter on this artifact. "
    text += "Then if there are 90 or more charge counters on this artifact, sacrifice this artifact."
    written = running(text, lambda well: choice("option", well, False))
    written.json["start"]["choices"] = [{"topic": "counters", "of": written.json["cards"][0], "values": [1]}]
    assert written.verdict[1] != "draw"


def test_to_decline_what_keeps_a_piece_alive_makes_it_no_draw():
    text = WELL + " You may put a +1/+1 counter on this creature. This creature deals 1 damage to itself."
    troll = card(text, size="1/70")
    written = Written([troll], [resolve(troll, 0, agreeing(troll))], [event("gain life")])
    assert written.verdict[1] != "draw"


def attacking(nest, passes, shares, *others, then=(), **more):
    picks = [choice("attacker", None, {"label": "Goblin token", "count": share}) for share in shares]
    moves = [ADVANCE | {"choices": picks}, *then, ADVANCE]
    return Written([nest, *others], use(nest), ending={"after": passes, "moves": moves}, **more)


def test_an_attack_is_played_at_full_size():
    nest = relic(HASTY)
    assert attacking(nest, 60, [20, 20, 20]).verdict == ("net-positive", "win", 60)
    assert attacking(nest, 59, [20, 20, 19]).verdict == ("net-positive", "knockout", 59)
    refused(Fault.ILLEGAL_MOVE, attacking(nest, 59, [20, 20, 20]))
    refused(Fault.NOBODY_LOSES, attacking(nest, 57, [19, 19, 19]))


@pytest.mark.parametrize(("life", "wins"), [(61, True), (60, False)])
def test_each_attackers_trigger_is_played(life, wins):
    toll = relic("Whenever a creature you control attacks, you lose 1 life.")
    written = attacking(relic(HASTY), 60, [20, 20, 20], toll, start={"life": life})
    if wins:
        assert written.verdict[1] == "win"
    else:
        refused(Fault.YOU_LOSE, written)


def test_only_tokens_attack():
    giant = card(HASTY, size="40/40")
    moves = [ADVANCE | {"choices": [choice("attacker", None, {"label": giant.name})]}, ADVANCE]
    written = Written([giant], use(giant), ending={"after": 1, "moves": moves}, start={"opponent_life": [40]})
    refused(Fault.BAD_ENDING, written)


def test_no_attack_is_claimed_past_blockers_that_the_loop_makes():
    nest = relic(HASTY + " Each opponent creates a 1/1 green Saproling creature token.")
    refused(Fault.BAD_ENDING, attacking(nest, 2, [2], start={"opponent_life": [4]}))


def test_an_attack_is_the_end_of_its_ending():
    written = attacking(relic(HASTY), 20, [20, 0, 0])
    assert written.verdict[1] == "knockout"
    written.json["ending"]["moves"].append(ADVANCE)
    refused(Fault.BAD_ENDING, written)


def test_an_ending_comes_after_passes_that_can_be_played():
    refused(Fault.BAD_ENDING, attacking(relic("Pay 1 life" + HASTY[3:]), 60, [20, 20, 20]))


def in_groups(passes, groups, *others, text=HASTY):
    written = attacking(relic(text), passes, [1] * len(groups), *others, start={"opponent_life": [10**6] * 2})
    written.json["ending"]["groups"] = groups
    return written


def test_like_tokens_attack_in_groups_where_they_are_too_many_to_put_out():
    half = 500_000
    assert in_groups(2 * half, [half, half]).verdict == ("net-positive", "win", 2 * half)
    refused(Fault.TOO_LARGE, in_groups(2 * half, []))
    refused(Fault.BAD_ENDING, in_groups(2 * half - 1, [half, half]))
    refused(Fault.TOO_LARGE, in_groups(2 * half, [half, half], text=HASTY + " Create a Clue token."))


@pytest.mark.parametrize(
    "text",
    [
        "Whenever a creature you control attacks, you lose 1 life.",
        "If a source would deal damage to an opponent, prevent 1 of that damage.",
    ],
)
def test_a_group_does_not_attack_past_what_counts_each_attacker(text):
    refused(Fault.TOO_LARGE, in_groups(4_000_000, [2_000_000] * 2, relic(text)))


def milling(*against, text="{0}: Target player mills five cards.", turns=2):
    mill = relic(text)
    aim = choice("target", mill, OPPONENT | {"status": ["has a library"]})
    ending = {"after": 51, "moves": [ADVANCE] * turns}
    start = {"against": [one.name for one in against]}
    return Written([mill], use(mill, 0, aim), others=against, ending=ending, start=start)


def test_empty_libraries_lose_in_their_own_draw_steps():
    assert (milling().verdict, milling().proof().claim.wins_by) == (("net-positive", "win", 51), "next_draw")


def test_a_player_who_skips_their_draw_does_not_lose():
    assert milling(card("Skip your draw step.", "Enchantment")).verdict[1] == "knockout"


def test_your_own_queued_turns_come_before_their_draws():
    written = milling(text="{0}: Target player mills five cards. Take an extra turn after this one.")
    refused(Fault.NOBODY_LOSES, written)


def queuing(rider=""):
    clock = relic("{0}: Take an extra turn after this one." + rider)
    return clock, Written([clock], use(clock))


def test_turns_count_once_some_have_been_lived_through():
    _, written = queuing()
    assert written.proof().claim.results == ()
    written.json["stop"] = [ADVANCE] * 4
    assert written.proof().claim.results == ("turns",)


def test_a_loss_that_waits_in_a_queued_turn_is_met():
    clock, written = queuing(" At the beginning of your next upkeep, you lose the game.")
    written.json["stop"] = [ADVANCE, ADVANCE, {"do": "resolve", "on": on_stack(clock, 1)}]
    refused(Fault.YOU_LOSE, written)


def test_mana_is_a_result_only_if_some_is_left_over():
    even, ahead = relic("{1}: Add {C}."), relic("{1}: Add {C}{C}.")
    assert Written([even], [activate(even)]).verdict == ("optional", "none", None)
    assert Written([ahead], [activate(ahead)]).verdict == ("net-positive", "advantage", None)


def test_an_order_of_replacements_that_was_not_tried_makes_it_no_draw():
    more = relic("If you would gain life, you gain that much life plus 1 instead.")
    double = relic("If you would gain life, you gain twice that much life instead.")
    assert running(WELL, others=[double]).verdict[1] == "draw"
    assert running(WELL, others=[more, double]).verdict[:2] == ("mandatory", "advantage")


@pytest.mark.parametrize("limit", ["MOST_MOVES", "MOST_STATES", "MOST_ANSWERS"])
def test_no_draw_is_claimed_where_there_are_more_choices_than_are_tried(limit, monkeypatch):
    echo = relic("Whenever you gain life, you may put a charge counter on this artifact.")
    well = relic(WELL)
    order = {"topic": "first trigger", "picks": [on_stack(echo), on_stack(well)]}
    written = Written([well, echo], [resolve(well)], [event("gain life")], standing_choices=[order, agreeing(echo)])
    assert written.verdict[1] == "draw"
    monkeypatch.setattr(control, limit, 1)
    assert written.verdict[:2] == ("mandatory", "advantage")


def test_a_crowd_is_put_out_only_up_to_a_limit(monkeypatch):
    monkeypatch.setattr(playout, "MOST_CLONES", 10)
    refused(Fault.TOO_LARGE, attacking(relic(HASTY), 60, [20, 20, 20]))
