"""What a card's words say about land denial, extra turns and tutoring."""

import pytest
from small_decks import invented
from starter import printed

from loopfinder.brackets.marks import denies_lands, takes_turns
from loopfinder.brackets.tutors import can_find, is_tutor
from loopfinder.decks import read_deck


@pytest.mark.parametrize(
    ("text", "denies"),
    [
        ("Destroy all lands.", True),
        ("Destroy all artifacts, creatures, and lands.", True),
        ("Return all Islands to their owners' hands.", True),
        ("Each player sacrifices four lands of their choice.", True),
        ("Nonbasic lands are Mountains.", True),
        ("Players can't untap more than one land during their untap steps.", True),
        ("Destroy all nonartifact permanents.", True),
        ("Exile all lands your opponents control.", True),
        (
            "Each player chooses from among the permanents they control a land, then sacrifices the rest.",
            True,
        ),
        ("Each player chooses two permanents they control, then sacrifices the rest.", True),
        ("Each player separates all lands they control into two piles. Destroy all lands in the chosen piles.", True),
        ("Whenever a land is tapped for mana, return it to its owner's hand.", True),
        ("Whenever an opponent taps a land for mana, that land doesn't untap during the next untap step.", True),
        ("Until end of turn, lands tapped for mana produce mana of the chosen color instead of any other color.", True),
        ("Each player chooses a number of lands they control equal to the fewest, then sacrifices the rest.", False),
        ("Each player chooses six lands they control. Destroy all other permanents.", False),
        ("Each player chooses a nonland permanent they control, then sacrifices the rest.", False),
        ("Destroy all nontoken, nonland permanents.", False),
        ("Each spell that would cost less than three mana to cast costs three mana to cast.", False),
        ("Each player sacrifices three lands of their choice.", False),
        ("Destroy target land.", False),
        ("Destroy all lands you control.", False),
        ("Destroy all nonland permanents.", False),
        ("Destroy all permanents except for artifacts and lands.", False),
        ("Destroy all nonbasic lands. Each player may search their library for as many basic land cards.", False),
        ("Players can't untap more than one creature during their untap steps.", False),
    ],
)
def test_land_denial(text, denies):
    assert denies_lands(invented("Zq", text)) is denies


@pytest.mark.parametrize(
    ("text", "takes"),
    [
        ("Take an extra turn after this one.", True),
        ("Target player takes two extra turns after this one.", True),
        ("Target opponent takes an extra turn after this one.", False),
        ("If an opponent would begin an extra turn, that player skips that turn instead.", False),
    ],
)
def test_extra_turns(text, takes):
    assert takes_turns(invented("Zq", text)) is takes


@pytest.mark.parametrize(
    ("wanted", "found"),
    [
        ("a card", {"Sol Ring", "Gravecrawler", "Phyrexian Altar"}),
        ("an artifact or enchantment card", {"Sol Ring", "Phyrexian Altar"}),
        ("an artifact card with mana value 1 or less", {"Sol Ring"}),
        ("a Zombie card", {"Gravecrawler"}),
        ("a green creature card", set()),
    ],
)
def test_what_a_tutor_finds(wanted, found):
    tutor = invented("Zq", f"Search your library for {wanted}, put it into your hand, then shuffle.")
    assert is_tutor(tutor)
    assert {name for name in ("Sol Ring", "Gravecrawler", "Phyrexian Altar") if can_find(tutor, printed(name))} == found


def test_a_search_for_lands_is_no_tutor():
    assert not is_tutor(invented("Zq", "Search your library for up to two basic Forest cards, then shuffle."))


def test_real_land_denial(full_pool):
    denying = [
        "Cataclysm",
        "Soulscour",
        "Bend or Break",
        "Storm Cauldron",
        "Hall of Gemstone",
        "Vorinclex, Voice of Hunger",
    ]
    others = ["Trinisphere", "Strip Mine", "Magus of the Balance", "Tragic Arrogance"]
    assert [name for name in denying + others if denies_lands(full_pool.find(name))] == denying


def test_no_preconstructed_deck_denies_lands(shared, full_pool):
    decks = [read_deck(path, full_pool) for path in shared.glob("decks/real/precon-*")]
    assert decks
    assert [card.name for card in {card for deck in decks for card, _ in deck.cards} if denies_lands(card)] == []
