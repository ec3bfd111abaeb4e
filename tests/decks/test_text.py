"""Lists as tools export them and as people type them."""

import pytest

from loopfinder.decks import Unknown, parse_deck


def cards(deck):
    return {card.name: count for card, count in deck.cards}


def leaders(deck):
    return [card.name for card in deck.commanders]


@pytest.mark.parametrize(
    ("line", "name", "count"),
    [
        *(
            (line, "Swamp", 12)
            for line in [
                "12 Swamp",
                "12x Swamp",
                "12 x Swamp",
                "12×Swamp",
                "x12 Swamp",
                "12Swamp",
                "Swamp x12",
                "Swamp (12)",
                "Swamp 12",
                "Swamp (M21) 311 x12",
                "12\tSwamp",
                "12\u00a0Swamp",
                "12;Swamp",
                "Swamp;12",
                '"12","Swamp"',
                "- 12 Swamp",
                "• 12x swamp",
                "* 12 [[Swamp]]",
                "12 [Swamp](https://example.invalid/swamp)",
                "**12 SWAMP**",
                "12 Swamp (M21) 311p *F* #Land #!Other Tag",
                "12x Swamp (m21) 311 [Land,Ramp] ^Have,#37d67a^",
                "12 Swamp|M21|1",
                "12 [M21:311] Swamp",
                "12 [M21#311] Swamp",
                "12 Swamp // the good art",
                "12 Swamp - $0.10",
                "\x1b[1m12 Swamp\x1b[0m",
            ]
        ),
        ("12. Sol Ring", "Sol Ring", 1),
        ("1 Ashnod’s Altar", "Ashnod's Altar", 1),
        ("1 Æther Vial", "Aether Vial", 1),
        ("9 nazgul", "Nazgûl", 9),
        *((f"1 {name}", "Dusk // Dawn", 1) for name in ["Dusk/Dawn", "Dusk / Dawn", "Dusk /// Dawn", "Dusk", "Dawn"]),
        *(
            (prefix + name, name, 1)
            for name in ["+2 Mace", "Pip-Boy 3000", "1996 World Champion", "Hazmat Suit (Used)", "Conspiracy"]
            for prefix in ["", "1 "]
        ),
    ],
)
def test_a_line(pool, line, name, count):
    deck = parse_deck(f"1 Plains\n{line}\n1 Island", pool)
    assert cards(deck) == {"Plains": 1, name: count, "Island": 1}
    assert (deck.unknown, deck.notes) == ((), ())


@pytest.mark.parametrize(
    "form",
    [
        "Commander\n1 Teysa Karlov\n\nDeck\n{}",
        "Commander\n1 Teysa Karlov\n{}",
        "Commander (1)\nTeysa Karlov\nCreatures (99)\n{}",
        "## Commander:\n\n- [[Teysa Karlov]]\n\n## Sac outlets\n\n{}",
        "// COMMANDER\n1 Teysa Karlov\n\n{}",
        "[metadata]\nName=Drain\n[Commander]\n1 Teysa Karlov|RNA\n[Main]\n{}[Sideboard]\n",
        "About\nName Drain\n\nCommander\n1 Teysa Karlov\n\nDeck\n{}",
        "About\nName\tDrain\n\nCommander\n1\tTeysa Karlov\n\nDeck\n{}",
        "Commander: Teysa Karlov\n{}",
        "{}1 Teysa Karlov *CMDR*",
        "{}1 Teysa Karlov # !Commander",
        "{}1x Teysa Karlov (rna) 212 [Commander{{top}}]",
        "{}\nCommander\n1 Teysa Karlov\n\nTotal: 100 cards",
    ],
)
def test_a_marked_commander(pool, ninety_nine, form):
    deck = parse_deck(form.format(ninety_nine), pool)
    assert (leaders(deck), deck.size, deck.unknown, deck.notes) == (["Teysa Karlov"], 100, (), ())


@pytest.mark.parametrize(
    ("form", "reason"),
    [
        ("{}SB: 1 Teysa Karlov", "the sideboard"),
        ("{}\n1 Teysa Karlov", "the last block"),
        ("{}\nSIDEBOARD:\n1 Sol Ring\n\n1 Teysa Karlov", "the last block"),
        ("1 Teysa Karlov\n\n{}", "the first block"),
        ("1 Teysa Karlov\n{}", "its place, first in the list"),
        ("1 Teysa Karlov\n{}\nSideboard\n1 Isamaru, Hound of Konda", "its place, first in the list"),
        ("1 Sol Ring\n{}1 Teysa Karlov", "its place, last in the list"),
    ],
)
def test_an_inferred_commander_is_announced(pool, ninety_nine, form, reason):
    deck = parse_deck(form.format(ninety_nine), pool)
    assert leaders(deck) == ["Teysa Karlov"]
    assert deck.notes[0].startswith(f"Inferred the commander from {reason}: Teysa Karlov.")


@pytest.mark.parametrize(
    "top", ["1 Tymna the Weaver\n1 Ravos, Soultender\n", "Commanders: Tymna the Weaver + Ravos, Soultender\n"]
)
def test_partners(pool, ninety_nine, top):
    assert leaders(parse_deck(top + ninety_nine, pool)) == ["Tymna the Weaver", "Ravos, Soultender"]


def test_a_legend_in_a_short_list_is_no_commander(pool):
    assert leaders(parse_deck("Teysa Karlov\nSol Ring", pool)) == []


def test_the_user_overrules_the_file(pool):
    text = "Commander\n1 Teysa Karlov\n\nDeck\n1 Tymna the Weaver"
    deck = parse_deck(text, pool, ["tymna", "Ravos"])
    assert leaders(deck) == ["Tymna the Weaver", "Ravos, Soultender"]
    assert cards(deck) == {"Teysa Karlov": 1, "Tymna the Weaver": 1, "Ravos, Soultender": 1}
    assert deck.notes == ("Added the commander Ravos, Soultender, which the deck did not hold.",)


@pytest.mark.parametrize(
    ("extra", "board"),
    [
        ("Sideboard (1)\n1 Sol Ring", "sideboard"),
        ("Sideboard\n\nArtifacts\n1 Sol Ring", "sideboard"),
        ("//Maybeboard\n1 Sol Ring", "maybeboard"),
        ("1x Sol Ring [Maybeboard{noDeck}{noPrice},Ramp]", "maybeboard"),
        ("Companion\n1 Sol Ring", "companion"),
        ("Tokens\n1 Sol Ring", "tokens"),
        ("1x Sol Ring [Tokens & Extras{noDeck}]", "tokens"),
    ],
)
def test_what_is_left_out_is_named(pool, ninety_nine, extra, board):
    deck = parse_deck(f"Commander\n1 Teysa Karlov\n\nDeck\n{ninety_nine}\n{extra}", pool)
    assert "Sol Ring" not in cards(deck)
    assert deck.notes == (f"Left out ({board}, 1): Sol Ring.",)


def test_categories_after_a_maybeboard_rejoin_the_deck(pool):
    deck = parse_deck(
        "Lands\n9 Swamp\n\nMaybeboard\n1 Lava Axe\n\nSac Outlets\n1 Ashnod's Altar\n\nTokens\n1 Dusk", pool
    )
    assert cards(deck) == {"Swamp": 9, "Ashnod's Altar": 1, "Dusk // Dawn": 1}


@pytest.mark.parametrize("heading", ["Sacrifice (2)", "Sacrifice:"])
def test_a_category_that_is_also_a_card(pool, heading):
    deck = parse_deck(f"9 Swamp\n\n{heading}\n1 Ashnod's Altar\n1 Sol Ring", pool)
    assert cards(deck) == {"Swamp": 9, "Ashnod's Altar": 1, "Sol Ring": 1}
    assert deck.notes == (f"Read as a heading or remark (line 3): {heading}",)


def test_a_last_block_is_a_sideboard_only_in_a_sixty_card_deck(pool, ninety_nine):
    sixty = parse_deck("4 Sol Ring\n4 Lava Axe\n4 Dusk\n48 Swamp\n\n1 Teysa Karlov", pool)
    assert (sixty.size, sixty.sideboard_size, leaders(sixty)) == (60, 1, [])
    assert parse_deck(ninety_nine + "\n1 Sol Ring", pool).size == 100


@pytest.mark.parametrize("title", ["My best deck", "Teysa Karlov", "Teysa Karlov EDH", "2026 budget list"])
def test_a_title(pool, title):
    deck = parse_deck(f"{title}\n\nCommander\n1 Teysa Karlov\n\nDeck\n1 Sol Ring", pool)
    assert (deck.title, cards(deck), deck.unknown) == (title, {"Teysa Karlov": 1, "Sol Ring": 1}, ())


@pytest.mark.parametrize("text", ["Sol Ring; 2 Swamp; Dusk", "[[Sol Ring]], 2 [[Swamp]] and [[Dusk]]"])
def test_several_cards_on_a_line(pool, text):
    assert cards(parse_deck(text, pool)) == {"Sol Ring": 1, "Swamp": 2, "Dusk // Dawn": 1}


@pytest.mark.parametrize("count", ["1 ", ""])
def test_a_misspelt_name_is_reported_and_not_replaced(pool, count):
    deck = parse_deck(f"1 Swamp\n1 Plains\n{count}Sol Rign (C21) 263", pool)
    assert cards(deck) == {"Swamp": 1, "Plains": 1}
    assert deck.unknown == (Unknown("Sol Rign", 3, ("Sol Ring",)),)
    assert str(deck.unknown[0]) == "Sol Rign (line 3): did you mean Sol Ring?"


def test_a_misspelt_commander_is_not_replaced_by_a_guess(pool, ninety_nine):
    deck = parse_deck(f"Commander\nTeysa Karlof\n\nDeck\n1 Tymna the Weaver\n{ninety_nine}", pool)
    assert (leaders(deck), deck.unknown[0].is_commander) == ([], True)


def test_control_codes_never_leave_the_reader(pool):
    deck = parse_deck("Name: a\x1b]0;b\x07\n1 Swamp\n1 c\x9b2Jd", pool)
    assert (deck.title, deck.unknown[0].name) == ("a\ufffd]0;b\ufffd", "c\ufffd2Jd")


def test_mostly_unknown(pool):
    assert parse_deck("1 Swamp\n1 Qqq\n1 Zzz", pool).mostly_unknown
    assert not parse_deck("1 Swamp\n1 Plains\n1 Zzz", pool).mostly_unknown
