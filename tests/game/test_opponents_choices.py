"""A line counts only on what every choice of the opponents gives."""

import pytest
from game.tabletop import Table, card, proven, relic

from loopfinder.game.doubts import Unsure

VOTE = (
    "Starting with you, each player votes for evidence or bribery. For each evidence vote, investigate. "
    "For each bribery vote, create a Treasure token."
)
SECOND_VOTE = "While voting, you may vote an additional time."
OFFER = (
    "Each opponent may investigate. Each opponent who doesn't loses 1 life. "
    "You investigate X times, where X is one plus the number of opponents who investigated this way."
)


def used(text, *choices, others=()):
    source = relic(f"{{0}}: {text}")
    return Table(source, *others, opponents=3).use(source, *choices)


def test_only_your_own_votes_count():
    table = used(VOTE, "bribery", "evidence", others=[relic(SECOND_VOTE)])
    assert (table.count("treasure"), table.count("clue"), table.game.doubts) == (1, 1, ())


def test_opponents_who_could_avoid_a_loss_do_not_take_it():
    table = used(OFFER)
    assert (table.count("clue"), table.life, table.game.doubts) == (1, [40] * 4, ())


@pytest.mark.parametrize(
    "text",
    [
        "Whenever an artifact enters, you lose 1 life.",
        "Whenever an opponent loses life, you draw a card.",
        "This creature gets -1/-1 for each artifact you control.",
        "{0}: Sacrifice all Clues.",
        "At the beginning of your upkeep, if an opponent has 10 or less life, you lose the game.",
    ],
)
def test_text_that_minds_what_they_choose_is_a_doubt(text):
    table = used(OFFER, others=[card(text, size="9/9")])
    assert Unsure.OPPONENT_CHOOSES in [why for _, why in table.game.doubts]


def test_a_choice_that_could_make_blockers_is_a_doubt():
    assert used("Each opponent may create a 1/1 white Ox creature token.").game.doubts


@pytest.mark.parametrize(("price", "loops"), [("{2}", True), ("{3}", False)])
def test_your_own_votes_have_to_pay_for_a_loop(price, loops):
    voter = card(f"When this creature enters, {VOTE[0].lower()}{VOTE[1:]}\n{SECOND_VOTE}")
    blink = relic(f"{price}: Exile target creature you control, then return it to the battlefield.")
    assert bool(proven(voter, blink)) is loops
