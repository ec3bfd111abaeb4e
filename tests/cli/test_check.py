"""`loopfinder check`, and through it what every command shares."""

import json
import os
import signal
import subprocess
import sys
import time
import weakref
from itertools import count, islice

import pytest
from click.testing import CliRunner

from loopfinder.cli import cli
from loopfinder.cli.answers import Printout, answer_each
from loopfinder.errors import InputError
from loopfinder.parallel import map_each
from loopfinder.report.plain import printable

LEGAL = "Commander\n1 Teysa Karlov\n\nDeck\n1 Sol Ring\n98 Swamp\n"
PROGRAM = [sys.executable, "-c", "from loopfinder.cli import main; main()"]

posix_only = pytest.mark.skipif(os.name != "posix", reason="uses signals or a pseudo-terminal")


def check(*args, text=None):
    return CliRunner().invoke(cli, ["check", *map(str, args)], input=text)


@pytest.fixture
def deck(tmp_path):
    (tmp_path / "teysa.txt").write_text(LEGAL)
    return tmp_path / "teysa.txt"


def test_a_legal_deck():
    result = check("-", text=LEGAL)
    assert (result.exit_code, result.stdout) == (
        0,
        "standard input: 100 cards, led by Teysa Karlov\nLegal in Commander.\n",
    )
    assert "starter pool" in result.stderr


def test_an_illegal_deck():
    result = check("-", "--list", text=LEGAL + "1 Sol Rign\n")
    assert result.exit_code == 1
    assert result.stdout.splitlines()[3:] == [
        "  98 Swamp",
        "Unknown names:",
        "  Sol Rign (line 7): did you mean Sol Ring?",
        "Not legal in Commander:",
        "  The deck has 101 cards, not 100.",
    ]


def test_an_unknown_name_leaves_legality_open():
    result = check("-", "--format", "json", text=LEGAL.replace("Ring", "Rign"))
    answer = json.loads(result.stdout)
    assert (result.exit_code, answer["legal"], answer["unknown"], answer["problems"]) == (0, None, ["Sol Rign"], [])
    assert (answer["commanders"], answer["cards"]) == (["Teysa Karlov"], {"Teysa Karlov": 1, "Swamp": 98})


def test_options():
    assert "check it with --constructed" in check("-", text="4 Sol Ring\n56 Swamp").stdout
    assert check("-", "--constructed", text="4 Sol Ring\n56 Swamp\nSB: 1 Teysa Karlov").exit_code == 0
    assert check("-", "--commander", "teysa karlov", text="99 Swamp").exit_code == 0
    assert check("-", "--jobs", "0").exit_code == 2


@pytest.mark.parametrize("jobs", [1, 2])
def test_one_bad_file_does_not_stop_the_others(deck, tmp_path, jobs):
    (tmp_path / "empty.txt").touch()
    result = check(tmp_path, "-", "--format", "json", "--jobs", jobs, text="1 Swamp")
    bad, good, piped = map(json.loads, result.stdout.splitlines())
    assert bad == {"error": f"{tmp_path / 'empty.txt'}: the file is empty"}
    assert (result.exit_code, good["legal"], piped["cards"]) == (2, True, {"Swamp": 1})


def test_a_missing_pool_is_one_line(deck, monkeypatch):
    monkeypatch.setenv("LOOPFINDER_CARDS", str(deck.with_name("gone")))
    result = check(deck)
    assert (result.exit_code, result.stderr) == (2, f"error: {deck.with_name('gone')}: No such file or directory\n")


def unreliable(item):
    match item:
        case "slow":
            time.sleep(0.1)
        case "refuses":
            raise InputError("no good")
        case "crashes":
            raise KeyError("oops")
        case "dies":
            os._exit(9)
    return Printout(json.dumps(item), passed=item != "fails")


def test_each_failure_costs_one_answer(capsys):
    inputs = ["slow", "dies", "dies", "refuses", "crashes", "fine"]
    assert answer_each(unreliable, iter(inputs), output_format="json", jobs=2) == 2
    assert list(map(json.loads, capsys.readouterr().out.splitlines())) == [
        "slow",
        *[{"error": "dies: the process working on it died"}] * 2,
        {"error": "refuses: no good"},
        {"error": "crashes: internal error, KeyError: 'oops' (LOOPFINDER_DEBUG=1 shows where)"},
        "fine",
    ]


def test_a_failure_in_text_goes_to_standard_error(capsys):
    assert answer_each(unreliable, ["fails", "fine"], output_format="text") == 1
    assert answer_each(unreliable, ["refuses"], output_format="text") == 2
    assert capsys.readouterr() == ('"fails"\n\n"fine"\n', "error: refuses: no good\n")


def test_inputs_are_streamed():
    assert list(islice(map_each(str, count(), 2), 3)) == [(0, "0"), (1, "1"), (2, "2")]


def test_printable():
    assert printable("Éowyn\x1b[2J\u202e\n") == "Éowyn\ufffd[2J\ufffd\n"


def test_a_terminal_that_lacks_a_letter():
    env = os.environ | {"PYTHONIOENCODING": "latin-1"}
    done = subprocess.run([*PROGRAM, "check", "-"], input="1 島".encode(), env=env, capture_output=True)
    assert b"? (line 1)" in done.stdout


@posix_only
@pytest.mark.parametrize(("how", "status"), [("pipe", 141), ("interrupt", 130)])
def test_it_ends_quietly(deck, how, status):
    command = [*PROGRAM, "check", "--jobs", "2", *[deck.name] * 5000]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, cwd=deck.parent, start_new_session=True, **pipes) as process:
        process.stdout.readline()
        if how == "pipe":
            process.stdout.close()
        else:
            os.killpg(process.pid, signal.SIGINT)
            process.stdout.read()
        assert len(process.stderr.readlines()) == 1  # The starter pool's notice.
    assert process.returncode == status


@posix_only
def test_a_terminal_gets_a_progress_bar(deck):
    import termios

    near, far = os.openpty()
    termios.tcsetwinsize(far, (24, 80))
    subprocess.run(
        [*PROGRAM, "check", deck, deck],
        stdout=subprocess.DEVNULL,
        stderr=far,
        check=True,
        env=os.environ | {"TERM": "xterm"},
    )
    assert b"1/2" in os.read(near, 1 << 16)
    os.close(near)
    os.close(far)


def test_what_one_input_leaves_behind_is_freed_before_the_next():
    class Knot:
        pass

    left = []

    def work(item):
        alive = sum(knot() is not None for knot in left)
        knot = Knot()
        knot.end = knot
        left.append(weakref.ref(knot))
        return Printout(item, passed=not alive)

    assert answer_each(work, ["one", "two", "three"], output_format="text") == 0
