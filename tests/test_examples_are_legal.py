"""The example decks are legal, and need no card beyond the starter pool."""

import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from loopfinder.cli import cli

EXAMPLES = Path(__file__).resolve().parents[1] / "examples"
COMMANDERS = {
    "draw.txt": "Ruby, Daring Tracker",
    "no-combo.txt": "Isamaru, Hound of Konda",
    "teysa.txt": "Teysa Karlov",
}


def test_every_example_is_checked():
    assert sorted(path.name for path in EXAMPLES.glob("*.txt")) == sorted(COMMANDERS)


@pytest.mark.parametrize(("name", "commander"), COMMANDERS.items())
def test_an_example_is_legal_with_the_starter_pool(name, commander):
    result = CliRunner().invoke(cli, ["check", str(EXAMPLES / name), "--format", "json"])
    answer = json.loads(result.stdout)
    assert "starter pool" in result.stderr
    assert (result.exit_code, answer["legal"], answer["unknown"], answer["problems"]) == (0, True, [], [])
    assert (answer["commanders"], sum(answer["cards"].values())) == ([commander], 100)
