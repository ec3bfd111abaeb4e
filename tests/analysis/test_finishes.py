# ruff: noqa: E501
"""Finishes, each beside a near miss."""

import random

import pytest
from small_decks import deck_of

import loopfinder
from loopfinder.analysis.card_set import find
from loopfinder.analysis.finishes import finished
from loopfinder.check.encoding import to_json
from loopfinder.check.proof import verify
from loopfinder.game.table import Table
from loopfinder.oracle import compile_card, unread
from loopfinder.search.start import pieces_of
from loopfinder.shortcut.declaration import declare
from loopfinder.shortcut.finish import finish_steps
from loopfinder.shortcut.requires import requirements
from loopfinder.sources import OracleCard, OracleFace

WINS_IF = "At the beginning of your upkeep, if {}, you win the game."
INVENTED = {
    "Spring": ("{1}", "Artifact", "{1}: Add {C}{C}."),
    "Nursery": ("{1}", "Artifact", "{0}: Add {G}. Spend this mana only to cast creature spells."),
    "Balm": ("{1}", "Artifact", "{0}: You gain 2 life."),
    "Nest": ("{1}", "Artifact", "{0}: Create a 1/1 green Insect creature token."),
    "Hatchery": ("{1}", "Artifact", "{0}: Create a 1/1 green Insect creature token. Sacrifice it at the beginning of the next end step."),
    "Quern": ("{1}", "Artifact", "{0}: Mill a card."),
    "Lens": ("{1}", "Artifact", "{0}: Draw a card."),
    "Yo-yo": ("{0}", "Artifact", "{0}: Return Yo-yo to its owner's hand."),
    "Leech": ("{X}{B}", "Sorcery", "Each opponent loses X life."),
    "Lance": ("{X}{R}", "Sorcery", "Lance deals X damage to any target."),
    "Hail": ("{X}{R}", "Sorcery", "Hail deals X damage divided as you choose among any number of targets."),
    "Meteor": ("{X}{R}", "Instant", "Multikicker {1}\nChoose any target, then choose another target for each time this spell was kicked. Meteor deals X damage to each of them."),
    "Rack": ("{X}{B}", "Sorcery", "Repeat the following process X times. Each opponent loses 3 life unless that player discards a card."),
    "Quake": ("{X}{R}", "Sorcery", "Quake deals X damage to each player."),
    "Sleet": ("{1}{R}", "Sorcery", "Sleet deals 1 damage to any target.\nStorm"),
    "Sling": ("{2}", "Artifact", "{3}: Sling deals 1 damage to any target."),
    "Red Sling": ("{2}", "Artifact", "{R}: Red Sling deals 1 damage to any target."),
    "Slow Sling": ("{2}", "Artifact", "{3}: Slow Sling deals 1 damage to any target. Activate only once each turn."),
    "Battery": ("{2}", "Artifact", "{2}: Put a charge counter on Battery.\nRemove a charge counter from Battery: Each opponent loses 1 life."),
    "Cistern": ("{4}", "Artifact", "Pay 50 life: Cistern deals 50 damage to any target."),
    "Spire": ("{G}", "Enchantment", "{X}: Put X tower counters on Spire.\n" + WINS_IF.format("there are 100 or more tower counters on Spire")),
    "Muster": ("{G}", "Enchantment", WINS_IF.format("you control twenty or more creatures")),
    "Seer": ("{U}{U}", "Enchantment", "When Seer enters, if there are two or fewer cards in your library, you win the game."),
    "Madness": ("{U}", "Enchantment", "If you would draw a card while your library has no cards in it, you win the game instead."),
    "Tome": ("{2}", "Artifact", "{2}: Draw a card."),
    "Library": ("{2}", "Artifact", "{1}: Each player draws a card."),
    "Ward": ("{2}", "Artifact", "You can't lose the game."),
    "Stalemate": ("{2}", "Artifact", "You can't lose the game.\nYour opponents can't lose the game."),
}  # fmt: skip


def printed(name):
    cost, types, text = INVENTED[name]
    return OracleCard(name, (OracleFace(name, cost, types, text),))


def pieces(names):
    cards = [compile_card(printed(name)) for name in names.split(" + ")]
    assert not any(map(unread, cards))
    return pieces_of(cards)


def finish(loop, finishers, table=None):
    loops = find(pieces(loop), table or Table(), 60, thorough=False).loops
    return next((found for one in loops for found in finished(one, pieces(finishers))), None)


FINISHES = {
    ("Spring", "Leech"): ("win", "now", 39),  # the mana that it began with is there too
    ("Spring", "Lance"): ("knockout", "now", 39),
    ("Spring", "Hail"): ("win", "now", 119),
    ("Spring", "Meteor"): ("win", "now", 41),
    ("Spring", "Rack"): ("win", "now", 13),
    ("Spring", "Sling"): ("win", "now", 359),
    ("Spring", "Battery"): ("win", "now", 79),
    ("Spring", "Spire"): ("win", "upkeep", 99),
    ("Spring", "Tome + Seer"): ("win", "now", 169),
    ("Spring", "Library + Ward"): ("win", "now", 85),
    ("Yo-yo", "Sleet"): ("win", "now", 119),
    ("Balm", "Cistern"): ("win", "now", 56),
    ("Nest", "Muster"): ("win", "upkeep", 20),
    ("Quern", "Seer"): ("win", "now", 83),
    ("Quern", "Madness"): ("win", "next_draw", 85),
    ("Lens", "Madness"): ("win", "now", 86),
}
NEAR_MISSES = [
    ("Spring", "Library"),
    ("Spring", "Library + Stalemate"),
    ("Nursery", "Leech"),
    ("Balm", "Leech"),
    ("Spring", "Quake"),  # you would lose with them
    ("Spring", "Red Sling"),
    ("Spring", "Slow Sling"),
    ("Spring", "Sleet"),
    ("Spring", "Seer"),
    ("Hatchery", "Muster"),
]


@pytest.mark.parametrize("cards", FINISHES, ids=" / ".join)
def test_a_finish_is_found_and_checks_again(cards):
    found = finish(*cards)
    assert (found.claim.outcome, found.claim.wins_by, found.claim.iterations) == FINISHES[cards]
    again = verify(to_json(found.proof.certificate), lambda name: compile_card(printed(name)))
    assert again.claim == found.claim


@pytest.mark.parametrize("cards", NEAR_MISSES, ids=" / ".join)
def test_a_near_miss_has_no_finish(cards):
    assert finish(*cards) is None


@pytest.mark.parametrize("seed", range(3))
def test_copies_are_split_by_the_life_totals(seed):
    lives = tuple(random.Random(seed).choices(range(1, 20), k=3))
    found = finish("Yo-yo", "Sleet", Table(opponent_life=lives))
    assert (found.claim.outcome, found.claim.iterations) == ("win", sum(lives) - 1)


def test_the_declaration_covers_the_finish():
    found = finish("Spring", "Leech")
    assert "I will then cast Leech with X = 40. If nobody responds, I win." in declare(found).text
    assert [pip.colors for pip in found.claim.starting_mana] == ["B", "WUBRGC"]


def test_what_a_finish_assumes_of_opponents_is_listed():
    found = finish("Spring", "Rack")
    assert found.claim.facts and set(found.claim.facts) <= set(requirements(found.replay, found.proof).needs)


def test_plays_that_repeat_are_told_once():
    texts = [step.text for step in finish_steps(finish("Spring", "Battery").proof)]
    assert texts[2] == "Repeat steps 1 and 2, to make 39 rounds in all." and len(texts) == 5


def test_a_deck_has_its_finisher_as_a_payoff():
    deck = deck_of("Basalt Monolith", "Rings of Brighthearth", printed("Leech"), printed("Quake"))
    (combo,) = [one for one in loopfinder.analyze(deck, catalog=False).combos if one.results]
    (payoff,) = combo.payoffs
    assert (payoff.cards, payoff.outcome) == (("Leech",), "win") and payoff.finish[0].startswith(
        "Cast Leech with X = 40"
    )


def test_a_loop_begins_where_it_outlasts_an_opponent(full_pool):
    cards = ["Curiosity", "Niv-Mizzet, Parun", "Niv-Mizzet, the Firemind"]
    (payoff,) = loopfinder.explain(cards, pool=full_pool, catalog=False).combos[0].payoffs
    assert (payoff.outcome, payoff.shortcut.iterations) == ("win", 60)
