"""Plays that are made once after a loop, in certificates that are written by hand."""

import pytest
from check.test_endings import refused
from check.written import ADVANCE, Written, activate, cast, choice, resolve, use
from game.tabletop import card, relic

from loopfinder.check.refusal import Fault


def spending(passes, x, spring="{0}: Add {C}.", cost="{X}{B}"):
    source, drain = relic(spring), card("Each opponent loses X life.", "Sorcery", cost=cost)
    ending = {"after": passes, "moves": cast(drain, "hand", choice("X", None, x))}
    return Written([source, drain], [activate(source)], places={drain: "hand"}, ending=ending)


def starting_mana(written):
    return [pip.colors for pip in written.proof().claim.starting_mana]


def test_a_finish_spends_the_mana_of_the_passes():
    assert spending(40, 40).verdict == ("net-positive", "win", 40)


def test_what_the_passes_cannot_pay_is_starting_mana():
    assert starting_mana(spending(40, 40)) == ["B"]
    assert starting_mana(spending(38, 40)) == ["B", "WUBRGC", "WUBRGC"]
    assert starting_mana(spending(41, 40, "{0}: Add {B}.")) == []


def test_only_the_surplus_of_a_pass_is_left():
    needed = [len(starting_mana(spending(passes, 40, "{2}: Add {C}{C}{C}."))) for passes in (37, 38, 39)]
    assert needed == [4, 3, 3]  # the {2} that starts the loop is there again at its end
    refused(Fault.UNPAID, spending(20, 40, "{2}: Add {C}{C}{C}."))


def test_a_finish_assumes_no_more_than_ten_mana():
    assert len(starting_mana(spending(31, 40))) == 10
    refused(Fault.UNPAID, spending(30, 40))


def test_mana_for_one_use_does_not_pay_for_another():
    refused(Fault.UNPAID, spending(99, 40, "{0}: Add {C}. Spend this mana only to cast creature spells."))


def test_too_small_an_x_beats_nobody():
    refused(Fault.NOBODY_LOSES, spending(99, 39))


def test_the_mana_is_gone_in_the_next_step():
    spring = relic("{0}: Add {C}.")
    toll = relic("At the beginning of your end step, you may pay {1}. If you do, you win the game.")
    moves = [ADVANCE, ADVANCE, resolve(toll, 0, choice("option", toll, True))]
    refused(Fault.UNPAID, Written([spring, toll], [activate(spring)], ending={"after": 9, "moves": moves}))


@pytest.mark.parametrize("token", [False, True])
def test_a_finish_uses_up_no_prop(token):
    dart = relic("{0}: You gain 1 life.\nSacrifice a creature: Each opponent loses 40 life.")
    start = {"props": [{"label": "Ox", "words": ["creature"], "token": token}]}
    written = Written([dart], use(dart), ending={"after": 1, "moves": use(dart, 1)}, start=start)
    refused(Fault.BAD_ENDING, written)
