"""`loopfinder explain`."""

import json

import pytest
from click.testing import CliRunner

from loopfinder.cli import cli

DRAIN = ("Gravecrawler", "Phyrexian Altar", "Blood Artist")


def explain(*args, text=None):
    return CliRunner().invoke(cli, ["explain", *args], input=text)


def test_the_answer_leads_with_the_cards_and_the_verdict():
    result = explain(*DRAIN, "--opponent-life", "17,40,9")
    rows = result.stdout.splitlines()
    assert (result.exit_code, rows[0]) == (0, "Gravecrawler + Phyrexian Altar, with Blood Artist")
    assert rows[1].startswith("  Wins after 66 passes.")
    assert max(map(len, rows)) <= 80


def test_names_may_be_short_and_careless():
    answer = json.loads(explain("mikaeus, the unh", "TRISKELION", "--format", "json").stdout)
    assert answer["combos"][0]["cards"] == ["Mikaeus, the Unhallowed", "Triskelion"]


@pytest.mark.parametrize("number", ["1000000", "1,000,000", "10^6", "1e6"])
def test_a_large_number_may_be_written_several_ways(number):
    answer = json.loads(explain(*DRAIN[:2], "--times", number, "--format", "json").stdout)
    assert answer["combos"][0]["shortcut"]["passes"] == 10**6


def test_a_harmless_opposing_card():
    assert explain(*DRAIN, "--against", "Torpor Orb").stdout.startswith("Against Torpor Orb: it still works.\n")


@pytest.mark.parametrize(
    ("args", "said"),
    [
        ([], "name some cards"),
        (["Niv-Mizzet"], "could be: Niv-Mizzet, Parun; Niv-Mizzet, the Firemind"),
        (["Gravecrawlr"], "Did you mean Gravecrawler?"),
        (["Sol Ring", "--times", "many"], "--times takes a whole number"),
        (["Sol Ring", "--times", "0"], "from 1 to 1,000,000,000,000,000"),
        (["Sol Ring", "--life", "-3"], "--life takes a whole number"),
        (["Sol Ring", "--opponent-life", "17,,9"], "such as 17,40,9"),
        (["Sol Ring", "--against", "Rest in Piece"], "Did you mean Rest in Peace?"),
        (["--combo", "1-2"], "needs Commander Spellbook's catalog"),
        (["--batch", "no-such-file"], "no-such-file: No such file"),
    ],
)
def test_bad_input_gets_one_line(args, said):
    result = explain(*args)
    (error,) = [row for row in result.stderr.splitlines() if "starter pool of" not in row]
    assert (result.exit_code, result.stdout) == (2, "")
    assert said in error


def test_a_batch_answers_each_line_whatever_the_others_do():
    requests = [json.dumps({"cards": DRAIN, "opponents": 1, "life": 7}), "{", json.dumps({"cards": DRAIN, "life": "x"})]
    result = explain("--batch", "-", "--format", "json", text="\n".join(requests))
    good, broken, bad = map(json.loads, result.stdout.splitlines())
    assert (result.exit_code, good["combos"][0]["payoffs"][0]["shortcut"]["iterations"]) == (2, 7)
    assert broken == {"error": "line 2: not valid JSON"}
    assert bad["error"].startswith("line 3: a life total must be")


def test_a_catalog_id_names_the_cards(tmp_path, monkeypatch):
    uses = [{"card": {"name": name}, "quantity": 1} for name in DRAIN[:2]]
    (tmp_path / "catalog.json").write_text(json.dumps({"variants": [{"id": "1-2", "uses": uses, "produces": []}]}))
    monkeypatch.setenv("LOOPFINDER_CATALOG", str(tmp_path / "catalog.json"))
    assert explain("--combo", "https://commanderspellbook.com/combo/1-2/").stdout.startswith(" + ".join(DRAIN[:2]))
    assert "has no combo '9-9'" in explain("--combo", "9-9").stderr
