"""Class, outcome and bound. A false win is the worst fault, so most of these are near wins."""

import pytest

ALTAR = "Gravecrawler + Phyrexian Altar"
RAPTORS = "Polyraptor + Marauding Raptor"


@pytest.mark.parametrize(
    ("cards", "table", "expected"),
    [
        (f"{ALTAR} + Blood Artist", {"opponent_life": [17, 40, 9]}, ("win", "now", None, 66)),
        (f"{ALTAR} + Zulaport Cutthroat", {"opponent_life": [17, 40, 9]}, ("win", "now", None, 40)),
        (f"{ALTAR} + Altar of the Brood", {}, ("win", "next_draw", None, 85)),
        ("Sanguine Bond + Exquisite Blood", {}, ("win", "now", None, 120)),
        ("Niv-Mizzet, Parun + Curiosity", {}, ("knockout", "now", "library", 80)),
        ("Venom Vial", {}, ("win", "now", None, 30)),
        # You would lose at the same moment, or sooner.
        ("Crank + Pact of Ash", {"life": 20, "opponent_life": [38]}, ("win", "now", None, 19)),
        ("Crank + Pact of Ash", {"life": 20, "opponent_life": [40]}, ("advantage", None, "life", None)),
        ("Blood Dart", {}, ("advantage", None, "life", None)),
        ("Blood Dart", {"opponent_life": [39, 39, 40]}, ("knockout", "now", "life", 39)),
        ("Leech Dart", {"opponent_life": [35]}, ("win", "now", None, 35)),
        ("Leech Dart", {"opponent_life": [36]}, ("advantage", None, "life", None)),
        ("Scholar's Dart", {"life": 85}, ("win", "now", None, 85)),
        ("Scholar's Dart", {"life": 86}, ("advantage", None, "library", None)),
        # An empty library is lost with the next card drawn from it.
        ("Gift Horn", {}, ("win", "now", None, 86)),
        ("Shared Horn", {}, ("win", "next_draw", None, 85)),
        # With two opponents left it no longer pays for itself.
        ("Toll Gate", {}, ("knockout", "now", None, 40)),
        ("Quick Nest", {"opponent_life": [17, 40, 9]}, ("win", "combat", None, 34)),
        ("Quick Nest", {"life": 10**12}, ("win", "combat", None, 15 * 10**11)),
        ("Slow Nest", {}, ("advantage", None, None, None)),
        ("Tired Nest", {}, ("advantage", None, None, None)),
        ("Hollow Nest", {}, ("advantage", None, None, None)),
        ("Doomed Nest", {}, ("advantage", None, None, None)),
        ("Quick Nest", {"against": ["Platinum Angel"]}, ("knockout", "combat", None, 40)),
        ("Quick Nest", {"against": ["Field Hospital"]}, ("advantage", None, None, None)),
        ("Dualcaster Mage + Twinflame", {}, ("win", "combat", None, 120)),
        # A library that is empty loses nothing while the loop goes on.
        (f"{RAPTORS} + Altar of the Brood", {}, ("draw", None, None, None)),
        (f"{RAPTORS} + Shy Warden", {}, ("draw", None, None, None)),
        (f"{RAPTORS} + Impact Tremors", {}, ("win", "now", None, 40)),
        ("Restoration Angel + Felidar Guardian", {}, ("none", None, None, None)),
        ("Basalt Monolith + Mesmeric Orb", {}, ("advantage", None, "library", None)),
        # Constant, quadratic and exponential totals.
        (f"{ALTAR} + Blood Artist", {"life": 10**12}, ("win", "now", None, 3 * 10**12)),
        ("Blood Dart", {"life": 10**12 + 1, "opponent_life": [10**12]}, ("win", "now", None, 10**12)),
        ("Rising Pyre", {"life": 10**12}, ("win", "now", None, 1_414_213)),  # the set-up leaves it one counter
        ("Doubling Pyre", {"life": 10**12}, ("win", "now", None, 37)),
    ],
)
def test_how_it_ends(line, cards, table, expected):
    found = line(cards, **table)
    assert (found.outcome, found.wins_by, found.bound, found.shortcut.iterations) == expected


def test_a_tax_on_attacking_is_not_overlooked(line):
    found = line("Quick Nest", against=["Ghostly Prison"])
    assert found.outcome != "win" or found.status == "unconfirmed"


def test_a_choice_that_cannot_end_the_loop_leaves_it_mandatory(line):
    assert line(f"{RAPTORS} + Shy Warden").loop_class == "mandatory"
    assert line("Enduring Scalelord + Enduring Scalelord").loop_class == "net-positive"


def test_endless_combats_win_by_their_damage(line):
    found = line("Aggravated Assault + Sword of Feast and Famine")
    assert (found.outcome, found.wins_by) == ("win", "combat")
