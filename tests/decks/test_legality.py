"""The deck-building rules of Commander and of 60-card play."""

import pytest

from loopfinder.decks import commander_problems, constructed_problems, parse_deck


def problems(pool, commanders, *lines):
    """Of a deck that is filled to 100 with names that the pool lacks."""
    held = len(commanders) + sum(int(line.split()[0]) for line in lines)
    text = "\n".join([*(f"1 {name} *CMDR*" for name in commanders), *lines, f"{100 - held} Something Else"])
    return commander_problems(parse_deck(text, pool))


@pytest.mark.parametrize(
    "commanders",
    [
        ["Teysa Karlov"],
        ["Parhelion II"],
        ["The Seriema"],
        ["Nahiri, the Lithomancer"],
        ["Grist, the Hunger Tide"],
        ["Tymna the Weaver", "Ravos, Soultender"],
        ["Regna, the Redeemer", "Krav, the Unredeemed"],
        ["Bjorna, Nightfall Alchemist", "Wernog, Rider's Chaplain"],
        ["Agent of the Iron Throne", "Abdel Adrian, Gorion's Ward"],
        ["The Tenth Doctor", "Clara Oswald"],
    ],
)
def test_who_may_lead(pool, commanders):
    assert problems(pool, commanders) == []


@pytest.mark.parametrize("name", ["Sol Ring", "Karn Liberated", "The Eternity Elevator", "Syndic of Tithes"])
def test_who_may_not(pool, name):
    assert problems(pool, [name]) == [f"{name} cannot be a commander."]


def test_a_background_needs_its_creature(pool):
    assert "without a commander that has Choose a Background" in problems(pool, ["Agent of the Iron Throne"])[0]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Tymna the Weaver", "Teysa Karlov"),
        ("Tymna the Weaver", "Krav, the Unredeemed"),
        ("Tymna the Weaver", "Agent of the Iron Throne"),
        ("Bjorna, Nightfall Alchemist", "Kratos, Stoic Father"),
        ("The Valeyard", "Clara Oswald"),
    ],
)
def test_who_may_not_pair(pool, one, other):
    assert problems(pool, [one, other]) == [f"{one} and {other} cannot be commanders together."]


def test_copies(pool):
    assert problems(pool, ["Teysa Karlov"], "30 Swamp", "30 Relentless Rats", "9 Nazgûl") == []
    assert problems(pool, ["Teysa Karlov"], "1 Sol Ring", "10 Nazgûl", "1 sol ring") == [
        "Sol Ring has 2 copies, and may have 1.",
        "Nazgûl has 10 copies, and may have 9.",
    ]


def test_color_identity_counts_back_faces_and_land_types_but_not_reminders(pool):
    assert problems(pool, ["Isamaru, Hound of Konda"], "1 Syndic of Tithes", "1 Loyal Cathar", "1 Island") == [
        "Loyal Cathar // Unhallowed Cathar has {B}, outside the commander's color identity ({W}).",
        "Island has {U}, outside the commander's color identity ({W}).",
    ]


def test_a_chosen_color_is_one_color(pool):
    assert problems(pool, ["The Tenth Doctor", "Clara Oswald"], "1 Swamp", "1 Nazgûl", "1 Plains") == [
        "Plains has {W}, outside the commander's color identity ({U}{B}{R})."
    ]


def test_size_bans_and_a_missing_commander(pool):
    assert commander_problems(parse_deck("1 Black Lotus\n1 Hazmat Suit (Used)", pool)) == [
        "The deck has 2 cards, not 100.",
        "The deck has no commander. Put it under a “Commander” heading, or name it with --commander.",
        "Black Lotus is banned in Commander.",
        "Hazmat Suit (Used) is not legal in Commander.",
    ]


def test_sixty_cards(pool):
    assert constructed_problems(parse_deck("4 Sol Ring\n56 Swamp\nSideboard\n15 Plains", pool)) == []
    assert constructed_problems(parse_deck("4 Sol Ring\n55 Swamp\nSideboard\n1 Sol Ring\n15 Qqq", pool)) == [
        "The deck has 59 cards, fewer than 60.",
        "The sideboard has 16 cards, more than 15.",
        "Sol Ring has 5 copies, and may have 4.",
    ]
