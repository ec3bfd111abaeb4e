"""Compiled cards that are kept from one run to the next."""

import os
import pickle
import subprocess
import sys
from dataclasses import replace

import pytest

from loopfinder.oracle import compile_card, compile_cards, show
from loopfinder.sources import starter_pool
from loopfinder.sources.cache import Cache


@pytest.fixture(autouse=True)
def empty_home(tmp_path, monkeypatch):
    monkeypatch.setenv("LOOPFINDER_HOME", str(tmp_path))


def test_a_kept_card_is_the_card_as_compiled():
    cards = list(starter_pool())
    fresh = [compile_card(card) for card in cards]
    assert compile_cards(cards) == fresh
    assert [repr(card) for card in compile_cards(cards)] == [repr(card) for card in fresh]


def test_a_second_run_does_not_load_the_grammar():
    script = (
        "import sys, loopfinder.api.deck; from loopfinder import oracle, sources; "
        "oracle.compile_cards([sources.starter_pool().find('Sol Ring')]); "
        "print('loopfinder.oracle.grammar' in sys.modules)"
    )
    runs = [subprocess.check_output([sys.executable, "-c", script], text=True).strip() for _ in range(2)]
    assert runs == ["True", "False"]


def test_new_text_is_compiled_anew():
    ring = starter_pool().find("Sol Ring")
    changed = replace(ring, faces=(replace(ring.faces[0], text="{T}: Draw a card."),))
    compile_cards([ring])
    assert "Draw" in show(compile_cards([changed])[0])


@pytest.mark.parametrize("stored", [b"nonsense", pickle.dumps(3), pickle.dumps(os.getcwd)])
def test_an_entry_that_is_no_card_is_replaced(stored):
    ring = starter_pool().find("Sol Ring")
    with Cache("cards") as cache:
        cache.put(repr(ring), stored)
    assert compile_cards([ring]) == [compile_card(ring)]
    with Cache("cards") as cache:
        assert cache.get(repr(ring)) != stored
