"""Real cards and decks."""

import json

from loopfinder.decks import commander_problems, parse_deck, read_deck


def test_exports(shared, full_pool):
    folder = shared / "decks/exports"
    for file, expected in json.loads((folder / "expected.json").read_text("utf-8")).items():
        deck = read_deck(folder / file, full_pool)
        assert {card.name: count for card, count in deck.cards} == expected["cards"], file
        assert sorted(entry.name for entry in deck.unknown) == sorted(expected.get("unknown", [])), file
        if expected["commanders"] is not None:
            assert {card.name for card in deck.commanders} == set(expected["commanders"]), file


def test_preconstructed_decks_are_legal(shared, full_pool):
    paths = sorted(shared.glob("decks/real/precon-*.txt"))
    assert len(paths) == 62
    assert [problem for path in paths for problem in commander_problems(read_deck(path, full_pool))] == []


def test_no_name_is_mistaken_for_a_count_a_heading_or_a_tag(full_pool):
    names = [card.name for card in full_pool if card.legality != "not_legal"]
    odd = [name for name in names if " " not in name or not name.replace(" ", "").replace(",", "").isalpha()]
    deck = parse_deck("\n".join(f"2x {name} (SET) 12 *F*" for name in odd), full_pool)
    assert {card.name: count for card, count in deck.cards} == dict.fromkeys(odd, 2)
