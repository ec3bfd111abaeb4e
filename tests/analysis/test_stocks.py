"""A pass may not live off something that only lasts for a while."""

import pytest
from game.tabletop import card, relic
from starter import compiled, reworded, whole_loops

from loopfinder.analysis.card_set import find
from loopfinder.check.proof import bear_out
from loopfinder.game.table import Table
from loopfinder.search.start import pieces_of

TRIGGER = "Whenever another creature enters, untap this creature."


def guard(text):
    return [reworded("Midnight Guard", TRIGGER, text), *compiled("Presence of Gond")]


def test_your_own_poison_is_no_surplus():
    assert whole_loops(guard(TRIGGER[:-1] + " and you get a poison counter."), moves=250) == []
    assert whole_loops(guard(TRIGGER[:-1] + " and each opponent gets a poison counter."), moves=250)


def test_an_opponents_hand_runs_out():
    text = (
        "Whenever another creature enters, each opponent {}.\n"
        "Whenever an opponent discards a card, untap this creature.\n"
        "This creature gets +1/+1 for each card in your opponents' hands."
    )
    assert whole_loops(guard(text.format("discards a card")), moves=250) == []
    assert whole_loops(guard(text.format("draws a card, then discards a card")), moves=250)


def test_stacking_abilities_that_never_resolve_is_no_loop():
    loops = whole_loops([reworded("Midnight Guard", TRIGGER, "{0}: Sacrifice this creature.")], moves=250)
    assert loops == []


@pytest.mark.parametrize(("counted", "loops"), [("Oxen you control", True), ("nontoken Oxen you control", False)])
def test_tokens_that_double_outgrow_the_commander_tax(counted, loops):
    text = f"Haste\n{{T}}: Create X 1/1 red Ox creature tokens, where X is the number of {counted}."
    boss = card(text, "Legendary Creature — Ox", "{R}")
    pieces = pieces_of([boss, relic("Sacrifice a creature: Add {R}.")], [boss.name])
    found = [loop for loop in find(pieces, Table(), 500).loops if len(loop.pieces) == 2 and not loop.doubts]
    assert any(move.half for loop in found for move in loop.proof.certificate.pass_) is loops
    assert all(bear_out(loop.proof, 6) for loop in found)


@pytest.mark.parametrize(("arrival", "loops"), [("the Ring tempts you", True), ("you gain 1 life", False)])
def test_the_ring_may_tempt_you_more_often_in_each_pass(arrival, loops):
    zombie = card(
        "Whenever a legendary creature you control dies, "
        "create a token that's a copy of that creature, except it's not legendary.",
        "Enchantment",
    )
    cards = [zombie, card(f"When this creature enters, {arrival}."), relic("Sacrifice a creature: Scry 1.")]
    assert bool(whole_loops(cards, moves=500)) is loops
