"""The public API."""

import json
from dataclasses import fields
from pathlib import Path

import pytest

import loopfinder

MANUAL = Path(__file__).resolve().parents[2] / "docs/library.md"
DRAIN = ["Gravecrawler", "Phyrexian Altar", "Blood Artist"]


def test_every_public_name_and_field_is_documented():
    manual = MANUAL.read_text("utf-8")
    types = (loopfinder.Analysis, loopfinder.Combo, loopfinder.Shortcut, loopfinder.Reading, loopfinder.Bracket)
    names = [*loopfinder.__all__, *(field.name for kind in types for field in fields(kind))]
    assert [name for name in names if f"`{name}" not in manual] == []
    assert all(getattr(loopfinder, name) for name in loopfinder.__all__)


def test_the_json_holds_the_same_answer():
    answer = json.loads(json.dumps(loopfinder.explain(DRAIN, opponents=1, life=20).to_json()))
    (combo,) = answer["combos"]
    (payoff,) = combo["payoffs"]
    assert (answer["schema"], combo["cards"], combo["class"]) == (1, DRAIN[:2], "optional")
    assert (payoff["cards"], payoff["outcome"], payoff["shortcut"]["iterations"]) == (["Blood Artist"], "win", 20)


def test_a_card_is_read():
    reading = loopfinder.read_card("sol ring")
    assert (reading.name, reading.text, reading.unread) == ("Sol Ring", "{T}: Add {C}{C}.", ())


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"cards": "Gravecrawler"}, "a list of strings"),
        ({"cards": []}, "1 to 8 cards"),
        ({"life": 0}, "a life total must be a whole number"),
        ({"life": True}, "a life total must be a whole number"),
        ({"opponents": 21}, "from 1 to 20"),
        ({"opponents": 2, "opponent_life": [40]}, "one life total for each opponent"),
        ({"opponent_life": 40}, "must be a list"),
        ({"times": 1.5}, "the number of passes"),
        ({"against": ["Swords to Plowshares"]}, "is not a permanent"),
    ],
)
def test_bad_input_is_an_input_error(options, said):
    with pytest.raises(loopfinder.InputError, match=said):
        loopfinder.explain(**{"cards": DRAIN} | options)


def test_a_cycle_has_the_cards_that_act_and_what_each_gives():
    (combo,) = loopfinder.explain(DRAIN).combos
    gives = {link.card: set(link.gives) for link in combo.payoffs[0].cycle}
    assert gives == {
        "Phyrexian Altar": {"Gravecrawler dies", "mana"},
        "Blood Artist": {"life loss for opponents", "life gain"},
        "Gravecrawler": {"it is cast", "it enters"},
    }
    assert {link.card for link in combo.cycle} == set(DRAIN[:2])
