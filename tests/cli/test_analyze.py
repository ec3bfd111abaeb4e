"""`loopfinder analyze`."""

import json

from click.testing import CliRunner

from loopfinder.cli import cli

DECK = """Commander
1 Isamaru, Hound of Konda

Deck
1 Gravecrawler
1 Phyrexian Altar
1 Blood Artist
1 Diregraf Ghoul
1 Sanguine Bond
1 Exquisite Blood
1 Nonesuch the Unheard Of
40 Swamp
"""


def analyze(*args, text=DECK):
    return CliRunner().invoke(cli, ["analyze", *args], input=text)


def test_wins_come_first_and_an_unknown_name_is_listed():
    result = analyze("-")
    assert result.exit_code == 0
    assert result.stdout.splitlines()[2] == "1. Exquisite Blood + Sanguine Bond"
    assert "2. Gravecrawler + Phyrexian Altar\n" in result.stdout
    assert "Wins with: Blood Artist" in result.stdout
    assert "Unknown name: Nonesuch the Unheard Of" in result.stdout.replace("'", "")


def test_only_what_survives_an_opposing_card_is_a_combo():
    answer = json.loads(analyze("-", "--against", "Rest in Peace", "--format", "json").stdout)
    assert [combo["cards"] for combo in answer["combos"]] == [["Exquisite Blood", "Sanguine Bond"]]
    (reason,) = answer["why_not"]
    assert reason["cards"] == ["Gravecrawler", "Phyrexian Altar"]
    assert reason["text"].startswith("Rest in Peace breaks it at step 1")


def test_a_missing_file_gets_one_line():
    result = analyze("no-such-deck.txt")
    assert (result.exit_code, result.stdout) == (2, "")
    assert result.stderr.splitlines()[-1].startswith("error: no-such-deck.txt")


def test_a_bad_number_is_one_error_for_all_the_decks():
    result = analyze("-", "--opponents", "0", "--format", "json")
    assert (result.exit_code, result.stdout) == (2, "")
    assert "the number of opponents must be a whole number from 1 to 20, not 0" in result.stderr
