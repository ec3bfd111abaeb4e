"""How the program ends when its output cannot be written, or when it is killed."""

import os
import signal
import subprocess
import sys

import pytest
from click.testing import CliRunner
from small_decks import listing

import loopfinder
from loopfinder.cli import cli

PROGRAM = [sys.executable, "-c", "from loopfinder.cli import main; main()"]
DECK = listing().replace("30 Wastes", "99 Wastes")

pytestmark = pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")


@pytest.mark.parametrize("args", [["check", "-"], ["data", "status"], ["--help"]], ids=" ".join)
def test_a_full_disk_is_one_line_and_status_2(args):
    with open("/dev/full", "w") as full:
        done = subprocess.run([*PROGRAM, *args], input=DECK, stdout=full, stderr=subprocess.PIPE, text=True)
    assert done.returncode == 2
    assert done.stderr.splitlines()[-1] == "error: cannot write the output: No space left on device"
    assert "Traceback" not in done.stderr


def test_a_warning_that_cannot_be_written_does_not_change_the_answer():
    with open("/dev/full", "w") as full:
        done = subprocess.run([*PROGRAM, "check", "-"], input=DECK, stdout=subprocess.PIPE, stderr=full, text=True)
    assert (done.returncode, done.stdout.splitlines()[-1]) == (0, "Legal in Commander.")


def test_a_fault_of_the_program_is_not_a_failed_gate(monkeypatch):
    monkeypatch.setattr(loopfinder, "resource_graph", lambda deck: 1 / 0)
    result = CliRunner().invoke(cli, ["graph", "-"], input=DECK)
    assert (result.exit_code, "internal error, ZeroDivisionError" in result.stderr) == (2, True)


BUSY = """
import os, time
from loopfinder.parallel import map_each

def work(item):
    os.write(1, b"working\\n")
    time.sleep(40)

list(map_each(work, range(2), 2))
"""


@pytest.mark.parametrize("how", ["SIGTERM", "SIGKILL"])
def test_workers_end_with_their_parent(how):
    with subprocess.Popen([sys.executable, "-c", BUSY], stdout=subprocess.PIPE) as parent:
        assert parent.stdout.readline() == parent.stdout.readline() == b"working\n"
        parent.send_signal(getattr(signal, how))
        parent.communicate(timeout=20)  # The pipe stays open for as long as a worker lives.
