"""Wordings that are easily taken for something else. Each has a telling part of its reading, or stays unread."""

import pytest
from game.tabletop import instant

from loopfinder.oracle import show, unread

READINGS = {
    "Reveal cards from the top of your library until you reveal two Ox cards. Put those cards onto the battlefield,"
    " then shuffle the rest into your library.": "Move(IT, battlefield)",
    "Choose any target. Reveal cards from the top of your library until you reveal a nonland card. This spell deals 1"
    " damage to that permanent or player. Put the nonland card into your hand and the rest into your graveyard.":
        "Move(IT, hand)",
    "Reveal the top card of your library. If it's an Ox card, you gain 1 life. Then put the revealed card on the"
    " bottom of your library.": "[GainLife(1)]), Move(IT, library",
    "Choose target spell. If it's a creature spell, you gain 1 life. Counter that spell.":
        "[GainLife(1)]), CounterSpell(",
    "Whenever you attack this turn, you may sacrifice one or more Foods. When you do, draw that many cards.":
        "Draw(count=THIS_WAY)",
    "You gain 1 life for each card in your graveyard that's an Ox card, a land card, or a card that has an Adventure.":
        "|<adventurer zone=None>",
    "Look at the top three cards of your library. You may reveal up to two artifact and/or land cards from among them,"
    " then put the rest into your graveyard. Put all land cards revealed this way onto the battlefield.": None,
    "Target opponent reveals their hand. You choose an Ox card from it, then choose an Ox card from their graveyard."
    " Exile the chosen cards.": None,
    "Draw a card. Exile this spell. If you control an Ox, instead draw two cards and exile this spell.": None,
    "Draw a card if an opponent had two or more cards put into their graveyard from anywhere this turn.": None,
    "Counter target spell or permanent that's blue or black.": "<spell <blue zone=None>|<black zone=None> zone=stack>",
    "Target land becomes a creature with base power and toughness 2/2 until end of turn. If you control an Ox, it has"
    " base power and toughness 3/3 until end of turn instead.": None,
    "Roll a six-sided die.\n1 — Draw a card.\n2 — You gain 1 life.": None,
    "Prevent all damage a green source of your choice would deal this turn.": None,
    "Reveal cards from the top of your library until you reveal two Ox cards, then put those cards into your"
    " graveyard.": "Move(Group([PASSED, IT]), graveyard)",
    "Reveal the top four cards of your library. You may put a card that shares a creature type with it from among them"
    " into your hand. Put the rest into your graveyard.": None,
    "Exile all Oxen target player controls. That player may search their library for that many land cards, put those"
    " cards onto the battlefield, then shuffle.": None,
    "Destroy all Oxen. You gain 1 life for each Elk destroyed this way.": "Not(Is(CANDIDATE, <>))",
}  # fmt: skip


@pytest.mark.parametrize("text", READINGS)
def test_a_wording(text):
    compiled = instant(text, whole=False)
    assert unread(compiled) if READINGS[text] is None else not unread(compiled) and READINGS[text] in show(compiled)
