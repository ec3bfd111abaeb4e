"""The starter pool says what the real cards say."""

import json
from collections import Counter

import pytest

from loopfinder.oracle import compile_card, show, unread
from loopfinder.sources import starter_pool
from loopfinder.sources.names import fold
from loopfinder.sources.packaged import packaged
from loopfinder.sources.starter import parse_starter

ENTRIES = list(parse_starter(packaged("starter.txt").read_text("utf-8")))
MAY_BE_UNREAD = {"Demonic Consultation", "Tainted Pact"}


def facts(card):
    faces = [(face.mana_cost, face.type_line, face.power, face.toughness, face.colors) for face in card.faces]
    return card.name, faces, card.color_identity, card.legality, card.game_changer


def test_the_pool_holds_every_entry():
    pool = starter_pool()
    assert len(ENTRIES) >= 300
    assert list(pool) == sorted(ENTRIES, key=lambda card: card.name)


def test_no_card_is_entered_twice():
    counts = Counter(fold(card.name) for card in ENTRIES)
    assert [name for name, count in counts.items() if count > 1] == []


def test_no_entry_has_reminder_text():
    assert [card.name for card in ENTRIES if any("(" in face.text for face in card.faces)] == []


def test_the_compiler_reads_the_entries_whole():
    missed = {card.name: unread(compile_card(card)) for card in ENTRIES if card.name not in MAY_BE_UNREAD}
    assert {name: texts for name, texts in missed.items() if texts} == {}


def test_the_pool_holds_the_cards_of_the_rules_cases(shared):
    cases = map(json.loads, (shared / "cases/rules.jsonl").read_text("utf-8").splitlines())
    assert {name for case in cases for name in case["cards"]} - {card.name for card in ENTRIES} == set()


@pytest.mark.parametrize("entry", ENTRIES, ids=lambda card: card.name)
def test_an_entry_matches_its_oracle_text(entry, full_pool):
    real = full_pool.find(entry.name)
    assert facts(entry) == facts(real)
    assert show(compile_card(entry)) == show(compile_card(real))  # For a readable difference.
    assert compile_card(entry) == compile_card(real)
