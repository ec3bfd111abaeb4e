"""`loopfinder card`."""

import json

from click.testing import CliRunner

from loopfinder.cli import cli


def card(*args):
    return CliRunner().invoke(cli, ["card", *args])


def test_a_card_is_shown_with_what_it_compiles_to():
    rows = card("sol ring").stdout.splitlines()
    assert rows[:4] == ["Sol Ring", "  {T}: Add {C}{C}.", "", "Compiled:"]
    assert rows[-1] == "All of it was understood."


def test_text_that_was_not_understood_is_listed(tmp_path, monkeypatch):
    riddle = {"name": "Riddle Stone", "type_line": "Artifact", "mana_cost": "{1}", "oracle_text": "All is a riddle."}
    (tmp_path / "cards.jsonl").write_text(json.dumps(riddle))
    monkeypatch.setenv("LOOPFINDER_CARDS", str(tmp_path / "cards.jsonl"))
    assert card("Riddle Stone").stdout.endswith("Not understood:\n  All is a riddle.\n")


def test_an_unknown_name_does_not_stop_the_others():
    result = card("Sol Rung", "Sol Ring", "--format", "json")
    missed, found = map(json.loads, result.stdout.splitlines())
    assert (result.exit_code, found["name"]) == (2, "Sol Ring")
    assert missed["error"].endswith("Did you mean Sol Ring?")
