"""`loopfinder bracket`, and a 60-card deck in `analyze`."""

import json

from click.testing import CliRunner
from small_decks import listing

from loopfinder.cli import cli

KINNAN = listing("Basalt Monolith", commander="Kinnan, Bonder Prodigy")


def run(*args, text=KINNAN):
    return CliRunner().invoke(cli, [*args, "-"], input=text)


def test_the_gate_fails_above_the_bracket_and_names_the_cut():
    result = run("bracket", "--max", "3")
    text = " ".join(result.stdout.split())
    assert result.exit_code == 1
    for said in ("bracket 4 (Optimized)", "cut 1 card: Basalt Monolith.", "2025-10-21", "up to 8", "locks may hide"):
        assert said in text


def test_the_gate_passes_at_the_bracket():
    result = run("bracket", "--max", "4", "--format", "json")
    assert (result.exit_code, json.loads(result.stdout)["cuts"]) == (0, [])


def test_a_60_card_deck_meets_one_opponent_at_20_life():
    result = run("analyze", "--constructed", "--format", "json", text="4 Sanguine Bond\n4 Exquisite Blood\n52 Swamp")
    (combo,) = json.loads(result.stdout)["combos"]
    assert combo["shortcut"]["iterations"] == 20


def test_unknown_cards_are_in_the_verdict_and_do_not_pass_the_gate():
    text = listing("Nobody One", "Nobody Two", "Nobody Three")
    assert "by its known cards (3 unknown)" in run("bracket", text=text).stdout
    assert run("bracket", "--max", "3", text=text).exit_code == 2
