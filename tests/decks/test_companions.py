"""Whether a deck may have its companion."""

from dataclasses import replace

import pytest

from loopfinder.decks import commander_problems, parse_deck
from loopfinder.sources import OracleCard, OracleFace


def companion(condition, name="Friend", **fields):
    face = OracleFace(name, "{2}", "Legendary Creature — Otter", f"Companion — {condition} (Reminder.)")
    return OracleCard(name, (face,), **fields)


@pytest.fixture
def problems(pool):
    deck = parse_deck("Commander\n1 Teysa Karlov\n\nDeck\n1 Ashnod's Altar\n98 Swamp", pool)
    return lambda *cards: commander_problems(replace(deck, companions=cards))


@pytest.mark.parametrize(
    ("condition", "failing"),
    [
        ("Your starting deck contains only cards with even mana values.", "Ashnod's Altar does not"),
        ("Your starting deck contains only cards with odd mana values and land cards.", "Teysa Karlov does not"),
        ("Your starting deck contains only cards with mana value 3 or greater and land cards.", None),
        ("Each permanent card in your starting deck has mana value 2 or less.", "Teysa Karlov and 1 more do not"),
        ("Each creature card in your starting deck is a Cat, Human, or Beast card.", None),
        ("Each creature card in your starting deck is a Cat or Beast card.", "Teysa Karlov does not"),
        ("No card in your starting deck has more than one of the same mana symbol in its mana cost.", None),
        ("Each nonland card in your starting deck has a different name.", None),
        ("Each nonland card in your starting deck shares a card type.", "Ashnod's Altar does not"),
        ("Each permanent card in your starting deck has an activated ability.", "Teysa Karlov and 1 more do not"),
        ("Your starting deck contains at least twenty cards more than the minimum deck size.", "Friend needs"),
    ],
)
def test_a_condition(problems, condition, failing):
    assert [problem[: len(failing or "")] for problem in problems(companion(condition))] == (
        [failing] if failing else []
    )


def test_bans_colors_and_number(problems, pool):
    assert problems(companion("Any.", "Lutri, the Spellchaser")) == ["Lutri, the Spellchaser is banned as a companion."]
    assert problems(companion("Any.", legality="banned")) == ["Friend is banned in Commander."]
    assert "outside the commander's color identity" in problems(companion("Any.", color_identity=("G",)))[0]
    assert problems(pool.get("Sol Ring")) == ["Sol Ring cannot be a companion."]
    assert "2 companions" in problems(companion("Any."), companion("Any.", "Other"))[0]
