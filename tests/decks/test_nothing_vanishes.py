"""Each line, cell and entry is read, is known to be ignorable, or is reported."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from loopfinder.decks import parse_deck
from loopfinder.decks.decoding import decode
from loopfinder.errors import InputError

PARTNERS = ["Tymna the Weaver", "Ravos, Soultender"]
THREE = {"Sol Ring": 1, "Lava Axe": 1, "Swamp": 30}
SEEDED = settings(derandomize=True, database=None, deadline=None, max_examples=150)


def cards(deck):
    return {card.name: count for card, count in deck.cards}


def leaders(deck):
    return [card.name for card in deck.commanders]


def passed_over(deck):
    return [one.text for one in deck.passed_over]


@pytest.mark.parametrize("joint", [" // ", " / ", "/", " & ", " and ", ", ", "; ", " + ", " | ", "\nPartner: "])
def test_partners_on_one_line(pool, joint):
    deck = parse_deck(f"Commander: {joint.join(PARTNERS)}\n1 Sol Ring", pool)
    assert (leaders(deck), deck.size, deck.notes) == (PARTNERS, 3, ())


def test_a_misspelt_partner_is_unknown(pool):
    deck = parse_deck("Commander: Tymna the Weaver // Ravos, Soultendr\n1 Sol Ring", pool)
    assert [one.is_commander for one in deck.unknown] == [True] * len(deck.unknown) != []


@pytest.mark.parametrize(
    "text",
    [
        "Ramp: Sol Ring, Lava Axe\n30 Swamp",
        "Good stuff (2): Sol Ring and Lava Axe.\nLands: 30 Swamp",
        "Deck: Sol Ring, Lava Axe, 30 Swamp",
        "1 Sol Ring (C21) 263, 1 Lava Axe, 30 Swamp",
        "1 Sol Ring      1 Lava Axe\n30 Swamp",
        "Combo: Sol Ring + Lava Axe\n1 Sol Ring\n1 Lava Axe\n30 Swamp",
        "```1 Sol Ring\n1 Lava Axe\n30 Swamp```\n#",
        "Format: Commander\nCover: Dusk\n1 Sol Ring // the good art\n1 Lava Axe (M21) 12 Foil\n30 Swamp [Sacrifice]",
        "Qty,Name,Qty,Name\n1,Sol Ring,30,Swamp\n1,Lava Axe,,",
        "Name;Qty;;Name;Qty\nSol Ring;1;;Swamp;30\n;;;Lava Axe;1",
        "Main,,Sideboard,\nQty,Card,Qty,Card\n1,Sol Ring,1,Dusk\n1,Lava Axe,,\n30,Swamp,,",
        "Qty,Deck,Qty,Sideboard\n1,Sol Ring,1,Dusk\n1,Lava Axe,,\n30,Swamp,,",
        "Artifacts,Sorceries,Lands,Maybeboard\nSol Ring,Lava Axe,30 Swamp,Dusk",
        "1,Sol Ring,30,Swamp\n1,Lava Axe,,",
        "Number,Card\n1,Sol Ring\n30,Swamp\n1,Lava Axe",
        "Card,Stk\nSol Ring,1\nSwamp,30\nLava Axe,1",
        "#,Name\n1,Sol Ring\n2,Lava Axe\n3,30 Swamp",
        ",Name,Count\n0,Sol Ring,1\n1,Lava Axe,1\n2,Swamp,30",
        "1\t1\tSol Ring\n2\t1\tLava Axe\n3\t30\tSwamp",
        "Name,Qty,Set,CMC\nArtifacts,,,\nSol Ring,1,Conspiracy,1\nLava Axe,1,Conspiracy,5\nSwamp,30,Dusk,0",
        json.dumps({"artifacts": ["Sol Ring"], "sorceries": ["Lava Axe"], "lands": {"Swamp": 30}}),
        json.dumps({"cards": {"Artifact": [["Sol Ring", 1]], "Odd": [["Lava Axe", 1], ["Swamp", 30]]}}),
        json.dumps({"main": {"name": "Dusk"}, "boards": {"mainboard": {"count": 32, "cards": THREE}}}),
        json.dumps({"deck": ["1 Sol Ring", "1 Lava Axe", "30 Swamp"], "cards": list(THREE), "similar": ["Dusk"]}),
        json.dumps({"cards": [{"name": n, "amount": c} for n, c in THREE.items()] + [{"count": 1, "raw_text": ""}]}),
        json.dumps({"cards": [*([n, c] for n, c in THREE.items()), {"name": "Dusk", "isCompanion": True}]}),
    ],
)
def test_every_card_is_read(pool, text):
    deck = parse_deck(text, pool)
    assert (cards(deck), deck.unknown, deck.passed_over) == (THREE, (), ())


def test_a_label_holds_for_its_whole_line(pool):
    deck = parse_deck("1 Swamp\nSideboard: Sol Ring, Lava Axe\nCuts: Dusk", pool)
    assert (cards(deck), deck.sideboard_size) == ({"Swamp": 1}, 2)


def test_a_commander_above_a_table(pool):
    assert leaders(parse_deck('Commander,"Teysa, Orzhov Scion"\nQty,Name\n1,Sol Ring', pool)) == ["Teysa, Orzhov Scion"]


def test_a_scryfall_deck(pool):
    def row(section, count, name):
        return {"section": section, "count": count, "raw_text": f"{count} {name}", "card_digest": {"name": name}}

    lost = {"section": "nonlands", "count": 1, "raw_text": "1 Sol Rign", "card_digest": None}
    entries = {"commanders": [row("commanders", 1, "Teysa Karlov")], "lands": [row("lands", 98, "Swamp")]}
    entries |= {"nonlands": [lost], "outside": [row("outside", 1, "Dusk")]}
    deck = parse_deck(json.dumps({"sections": {"primary": ["commanders"]}, "entries": entries}), pool)
    assert (leaders(deck), deck.size, [one.name for one in deck.unknown]) == (["Teysa Karlov"], 100, ["Sol Rign"])


def test_row_numbers_in_a_text_list(pool):
    names = ["Sol Ring", "Lava Axe", "Swamp", "Aether Vial", "Sacrifice"]
    text = "\n".join(f"{number},{name}" for number, name in enumerate(names, 1))
    assert cards(parse_deck(text, pool)) == dict.fromkeys(names, 1)


@pytest.mark.parametrize(
    "text",
    [
        "Commander: Teysa Karlov\n\nConspiracy\nSol Ring\n30 Plains\n30 Swamp",
        "Commander: Teysa Karlov\n\nConspiracy\n30 Plains\n30 Swamp",
        "Commander: Teysa Karlov\n\nConspiracy\n1 Sol Ring\n97 Swamp",
    ],
)
def test_a_one_word_card_that_opens_a_block(pool, text):
    assert "Conspiracy" in cards(parse_deck(text, pool))


@pytest.mark.parametrize(
    ("text", "reported"),
    [
        ("9 Swamp\n\nSacrifice\n1 Sol Ring", "Sacrifice"),
        ("Sacrifice\n1 Sol Ring\n9 Swamp", "Sacrifice"),
        ("1 Swamp\nQuux of Tomorrow\n1 Sol Ring", "Quux of Tomorrow"),
        ("1 Swamp\n1 Sol Ring // Lava Axe", "Lava Axe"),
        ("1 Swamp\n1 Sol Ring (C21) 263 Lava Axe", "Lava Axe"),
        ("1 Teysa Karlov\n99 Swamp\nTo buy: Lava Axe", "Lava Axe"),
        ("Companion\n1 Quux\n\nDeck\n1 Swamp", "Quux"),
        ("Qty,Name,Swap for\n1,Swamp,\n1,Sol Ring,Lava Axe", "Lava Axe"),
        ("Qty,Name\n1,Swamp\nLava Axe,", "Lava Axe"),
        ('{"mainboard": ["Swamp"], "more": [{"name": "Lava Axe"}]}', "Lava Axe"),
        ('<Deck><Cards Name="Swamp"/><Card Name="Lava Axe"/></Deck>', "Lava Axe"),
    ],
)
def test_what_could_be_a_card_is_reported(pool, text, reported):
    deck = parse_deck(text, pool)
    assert passed_over(deck) == [reported]
    assert any(note.startswith("Passed over") and reported in note for note in deck.notes)


def test_a_title_and_headings_are_no_cause_for_doubt(pool):
    deck = parse_deck("My deck\n\nSac outlets\n1 Ashnod's Altar\n\nSacrifice:\n1 Sol Ring\n# 1 Lava Axe", pool)
    assert (deck.size, deck.passed_over) == (2, ())


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Number,Card\n263,Sol Ring\n17,Lava Axe", r"column 1 \('Number'\) may or may not hold counts"),
        ("#,Card\n1,Sol Ring\n2,Swamp", "may or may not hold counts"),
        ("Card,Stk\nSol Ring,4\nLava Axe,4", "may or may not hold counts"),
        ("Qty,Name\n#N/A,Sol Ring\n1,Swamp", "line 2: '#N/A' is not a number"),
        ('{"cards": {"Swamp": 1, "Swamp": 2}}', "'Swamp' twice"),
        ('[{"name": "Swamp", "n": 30}]', "'n' may or may not be its count"),
    ],
)
def test_an_ambiguous_file_is_refused_with_the_cause(pool, text, cause):
    with pytest.raises(InputError, match=cause):
        parse_deck(text, pool)


NAMES = ["Sol Ring", "Lava Axe", "Sacrifice", "Conspiracy", "Dusk", "Teysa, Orzhov Scion", "Nazgûl", *PARTNERS]
JOINTS = [
    "\n",
    "\n\n",
    ", ",
    "; ",
    " // ",
    " / ",
    " - ",
    " + ",
    " and ",
    " | ",
    "\nRamp: ",
    "\n\nOdds and ends\n",
]


@SEEDED
@given(
    st.lists(
        st.tuples(
            st.sampled_from(NAMES), st.sampled_from(["{}", "1 {}", "{} x1", "1 {} (SET) 12"]), st.sampled_from(JOINTS)
        ),
        min_size=1,
        unique_by=lambda part: part[0],
    )
)
def test_no_card_vanishes_however_a_list_is_typed(pool, parts):
    text = "".join(form.format(name) + joint for name, form, joint in parts).removesuffix(parts[-1][2])
    deck = parse_deck(f"9 Swamp\n{text}", pool)
    if not (deck.unknown or deck.passed_over):
        assert cards(deck) == {"Swamp": 9} | {pool.get(name).name: 1 for name, _, _ in parts}


@SEEDED
@given(st.text("1 Swamp\nûÉ’•×島🔥═★€\u00a0", min_size=1), st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-32"]))
def test_unicode_is_decoded_exactly(text, encoding):
    assert decode(text.encode(encoding)).lstrip("\ufeff") == text
