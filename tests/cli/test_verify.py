"""`--certificates`, and `loopfinder verify`."""

import json

import pytest
from click.testing import CliRunner

from loopfinder.cli import cli

DRAIN = ("Gravecrawler", "Phyrexian Altar", "Blood Artist")


def run(*args, text=None, env=None):
    return CliRunner().invoke(cli, args, input=text, env=env)


@pytest.fixture(scope="module")
def answer():
    return run("explain", *DRAIN, "--certificates", "--format", "json").stdout


@pytest.fixture
def win(answer):
    return json.loads(answer)["combos"][0]["payoffs"][0]


def test_a_certificate_is_for_the_claim_of_its_line(win):
    claim = win["certificate"]["claim"]
    assert (claim["class"], claim["outcome"], claim["iterations"]) == ("net-positive", "win", 120)
    assert (win["class"], win["outcome"], win["shortcut"]["iterations"]) == ("net-positive", "win", 120)
    assert sorted(win["certificate"]["cards"]) == sorted(DRAIN)


def test_the_steps_are_data_too(win):
    start, *moves = win["playback"]
    drain = next(frame for frame in moves if frame["cards"] == ["Blood Artist"])
    assert [seat["life"] for seat in start["players"]] == [40, 40, 40, 40]
    assert [seat["life"] for seat in drain["players"]] == [41, 39, 40, 40]
    assert (moves[0]["sacrificed"], moves[0]["targets"]) == (["Gravecrawler"], ["opponent 1"])
    assert [frame["mana_paid"] for frame in moves if frame["move"] == "play"] == [["B"]]


def test_none_is_printed_unasked():
    combo = json.loads(run("explain", *DRAIN, "--format", "json").stdout)["combos"][0]
    assert (combo["certificate"], combo["playback"]) == (None, [])


def test_a_whole_answer_can_be_piped_in(answer):
    result = run("verify", "-", "--passes", "5", text=answer)
    assert result.exit_code == 0
    assert result.stdout.count("Valid: ") == 2
    assert "win in 120 passes" in result.stdout


def test_one_pass_is_not_a_plural(answer):
    assert "one by one: 1 pass." in run("verify", "-", "--passes", "1", text=answer).stdout


def test_text_has_them_one_a_line():
    lines = run("explain", *DRAIN, "--certificates").stdout.partition("Certificates:\n")[2]
    assert run("verify", "-", text=lines).stdout.count("Valid: ") == 2


def test_one_forgery_among_others_fails_the_run(win, tmp_path):
    real = win["certificate"]
    lines = [real, real | {"claim": real["claim"] | {"iterations": 119}}, real | {"pass": []}, [1]]
    (path := tmp_path / "proofs.jsonl").write_text("\r\n".join(map(json.dumps, lines)), "utf-16")
    result = run("verify", str(path), "--format", "json")
    answers = [json.loads(line) for line in result.stdout.splitlines()]
    assert [one["fault"] for one in answers] == [None, "wrong_claim", "nobody_loses", "malformed"]
    assert result.exit_code == 1


def test_it_is_checked_against_the_text_that_the_pool_has_now(win, tmp_path):
    cards = [
        {"name": "Gravecrawler", "mana_cost": "{B}", "type_line": "Creature — Zombie", "power": "2", "toughness": "1"},
        {"name": "Phyrexian Altar", "mana_cost": "{3}", "type_line": "Artifact"},
        {"name": "Blood Artist", "mana_cost": "{1}{B}", "type_line": "Creature", "power": "0", "toughness": "1"},
    ]
    (path := tmp_path / "pool.jsonl").write_text("\n".join(map(json.dumps, cards)), "utf-8")
    result = run("verify", "-", text=json.dumps(win["certificate"]), env={"LOOPFINDER_CARDS": str(path)})
    assert (result.exit_code, result.stdout.startswith("Refused (line 1): a move cannot be made")) == (1, True)


@pytest.mark.parametrize("text", ["", "{not json"])
def test_what_cannot_be_read_is_an_error_and_no_refusal(text):
    assert run("verify", "-", text=text).exit_code == 2


def test_a_page_cannot_hold_them():
    result = run("explain", *DRAIN, "--certificates", "--format", "html")
    assert (result.exit_code, "text or json" in result.stderr) == (2, True)
