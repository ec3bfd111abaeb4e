"""`loopfinder bracket`, and a 60-card deck in `analyze`."""

import csv
import io
import json
import re
from dataclasses import replace

import pytest
from click.testing import CliRunner
from small_decks import catalog_file, listing, variant

from loopfinder.api import brackets
from loopfinder.cli import cli

KINNAN = listing("Basalt Monolith", commander="Kinnan, Bonder Prodigy")


def run(*args, text=KINNAN):
    return CliRunner().invoke(cli, [*args, "-"], input=text)


def test_the_gate_fails_above_the_bracket_and_names_the_cut():
    result = run("bracket", "--max", "3")
    text = " ".join(result.stdout.split())
    assert result.exit_code == 1
    for said in ("bracket 4 or 5", "cut 1 card: Basalt Monolith.", "2026-02-09", "on turn 3", "locks may hide"):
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


def gate(text, *args):
    """The exit status at bracket 2, and the answer."""
    result = run("bracket", "--max", "2", "--format", "json", *args, text=text)
    return result.exit_code, json.loads(result.stdout)


DOUBTS = {
    "Thassas Oracel (line 6): did you mean Thassa's Oracle?": listing("Demonic Consultation", "Thassas Oracel"),
    "could be a card: Demonic Consultation (line 5)": listing("Thassa's Oracle // Demonic Consultation").replace(
        "Thassa's Oracle", "Sol Ring"
    ),
}


@pytest.mark.parametrize("cause", DOUBTS)
def test_a_card_that_was_not_read_leaves_the_gate_undecided(cause):
    status, answer = gate(DOUBTS[cause], "--no-catalog")
    assert (status, answer["gate"], cause in answer["undecided"][0]) == (2, "undecided", True)
    assert run("bracket", "--max", "4", text=DOUBTS[cause]).exit_code == 2
    result = run("bracket", "--no-catalog", text=DOUBTS[cause])
    assert (result.exit_code, "at least bracket 1" in result.stdout) == (0, True)


def test_a_deck_above_the_bracket_fails_whatever_is_unknown():
    assert gate(KINNAN + "1 Nobody One\n1 Nobody Two\n1 Nobody Three\n1 Nobody Four")[0] == 1


def test_a_search_that_stopped_early_leaves_the_gate_undecided(monkeypatch):
    analyze = brackets.analyze
    monkeypatch.setattr(
        brackets, "analyze", lambda *args, **more: replace(analyze(*args, **more), complete=False, out_of_budget=True)
    )
    status, answer = gate(listing(), "--no-catalog")
    assert (status, answer["undecided"]) == (2, [brackets.STOPPED_EARLY])


def test_the_gate_needs_a_catalog_or_leave_to_do_without(tmp_path, monkeypatch):
    result = run("bracket", "--max", "2", text=listing())
    assert result.exit_code == 2
    assert "data update" in result.stderr and "--no-catalog" in result.stderr
    assert gate(listing(), "--no-catalog")[0] == 0
    monkeypatch.setenv("LOOPFINDER_CATALOG", str(catalog_file(tmp_path, variant("1", "A", "B"))))
    status, answer = gate(listing())
    assert (status, answer["gate"]) == (0, "passed")
    assert "at least" not in run("bracket", text=listing()).stdout


def test_a_crowded_answer_fits_in_fifteen_lines_and_counts_what_it_leaves_out():
    pairs = ("Sanguine Bond", "Exquisite Blood", "Splinter Twin", "Pestermite", "Power Artifact", "Grim Monolith")
    more = ("Thassa's Oracle", "Demonic Consultation", "Heliod, Sun-Crowned", "Walking Ballista", "Basalt Monolith")
    text = listing(*pairs, *more, commander="Kinnan, Bonder Prodigy")
    short, whole = (run("bracket", "--no-catalog", *options, text=text).stdout for options in ((), ("--detail",)))
    left_out = int(re.search(r"And (\d+) more two-card", short)[1])
    assert len(short.splitlines()) <= 15
    assert " ".join(short.split()).count("Ready before") + left_out == " ".join(whole.split()).count("Ready before")


@pytest.fixture
def decks(tmp_path):
    titles = {"a": '=HYPERLINK("x"), "y"', "b": "True", "c": "Plain"}
    for name, title in titles.items():
        (tmp_path / name).write_text(f"Name: {title}\n" + (KINNAN if name == "a" else listing("Nobody At All")))
    return [str(tmp_path / name) for name in (*titles, "none")]


def test_several_decks_are_a_sheet_whose_titles_stay_text(decks):
    result = CliRunner().invoke(cli, ["bracket", *decks, "--no-catalog", "--format", "csv"])
    rows = list(csv.DictReader(io.StringIO(result.stdout)))
    assert [row["deck"] for row in rows[:3]] == ['\'=HYPERLINK("x"), "y"', "'True", "Plain"]
    assert (rows[0]["bracket"], rows[0]["reasons"]) == ("4 or 5", "early two-card combo")
    assert rows[0]["fastest_combo"] == "Basalt Monolith + Kinnan, Bonder Prodigy (turn 3)"
    assert (rows[2]["bracket"], "1 unknown name" in rows[2]["problems"]) == ("at least 1", True)
    assert (result.exit_code, "No such file" in rows[3]["problems"]) == (2, True)


@pytest.mark.parametrize("output_format", ["text", "markdown", "html"])
def test_several_decks_get_a_table_first(decks, output_format):
    text = CliRunner().invoke(cli, ["bracket", *decks, "--no-catalog", "--format", output_format]).stdout
    assert text.index("Fastest combo") < text.index("Plain") < text.index("Early: lands alone")
