"""`discover`, `--extra-cards`, and work on a Dask cluster."""

import csv
import io
import json
import os
import subprocess
import sys
from contextlib import ExitStack

import pytest
from click.testing import CliRunner
from serving import until
from small_pool import PAIRS, pool_file, pool_of

import loopfinder
from loopfinder.cli import cli

SPOILED = "Dark Pact | {B} | Enchantment\nWhenever you gain life, target opponent loses 3 life.\n{T}: Hum a tune.\n"


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.setenv("LOOPFINDER_CARDS", str(pool_file(tmp_path)))
    return lambda *arguments, **more: CliRunner().invoke(cli, [*map(str, arguments)], **more)


@pytest.mark.parametrize("form", ["text", "markdown", "html", "json"])
def test_every_format_names_the_partners(run, form):
    result = run("discover", "Red Pact", "--format", form)
    assert result.exit_code == 0
    assert "White Pact" in result.stdout and "Slow Pact" not in result.stdout


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_a_typed_card_is_searched_and_its_unread_text_comes_first(run, tmp_path, encoding):
    (file := tmp_path / "new.txt").write_bytes(SPOILED.replace("\n", "\r\n").encode(encoding))
    shown = run("discover", "Dark Pact", "--extra-cards", file).stdout
    assert shown.index("Hum a tune") < shown.index("White Pact")


@pytest.mark.parametrize("command", ["analyze", "bracket", "odds", "suggest", "check", "graph"])
def test_extra_cards_are_known_to_every_command(run, tmp_path, command):
    (file := tmp_path / "new.txt").write_text(SPOILED)
    result = run(command, "-", "--extra-cards", file, input="Commander\n1 Old Abbot\n\nDeck\n1 Dark Pact\n")
    assert "Hum a tune" in result.stderr and "nknown" not in result.output and result.exit_code < 2


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("Imp | 1B | Creature — Imp | 1/1", "a cost"),
        ("Imp | {B} | Creature — Imp", "a size"),
        ("Imp | {B}", "expected"),
    ],
)
def test_a_mistake_gets_its_line(run, tmp_path, line, cause):
    (file := tmp_path / "new.txt").write_text(f"{SPOILED}\n{line}\n")
    result = run("card", "Red Pact", "--extra-cards", file)
    assert result.exit_code == 2 and f"line 5: {cause}" in result.stderr


def test_the_sweep_is_exported_with_what_a_submission_asks_for(run):
    assert "no sweep" in run("discover", "--all", "--export", "csv").stderr
    assert json.loads(run("discover", "--all", "--format", "json").stdout)["combos"] == len(PAIRS)
    rows = list(csv.DictReader(io.StringIO(run("discover", "--all", "--export", "csv").stdout)))
    assert {row["cards"] for row in rows} == set(map(" + ".join, PAIRS))
    assert all(row["prerequisites"] and "Repeat from step" in row["steps"] and row["results"] for row in rows)
    lines = run("discover", "--all", "--export", "jsonl", "--cards", "-", input="Oil Can\n").stdout.splitlines()
    assert [json.loads(line)["cards"] for line in lines] == [["Dull Stone", "Oil Can"]]


@pytest.mark.parametrize(
    "arguments",
    [[], ["Red Pact", "--all"], ["Red Pact", "--shards", "1"], ["--all", "--shards", "9-300"], ["Red Pact", "--new"]],
)
def test_bad_usage(run, arguments):
    assert run("discover", *arguments).exit_code == 2


def test_a_cluster_that_loses_a_worker_gives_the_local_results(run, tmp_path, monkeypatch):
    distributed = pytest.importorskip("distributed")
    pool, meeting = pool_of(tmp_path), tmp_path / "scheduler.json"
    (deck := tmp_path / "deck.txt").write_text("Commander\n1 Old Abbot\n\nDeck\n1 Red Pact\n")
    loopfinder.sweep(pool=pool)
    local, batch = [*loopfinder.swept_combos(pool=pool)], ["analyze", deck.name, "absent.txt", "--format", "json"]
    monkeypatch.setenv("LOOPFINDER_HOME", str(tmp_path / "second"))
    with ExitStack() as stack:

        def start(role, *options):
            """It has a folder and a home of its own, and no pool."""
            (folder := tmp_path / f"{role}{len([*tmp_path.iterdir()])}").mkdir()
            own = {name: value for name, value in os.environ.items() if name != "LOOPFINDER_CARDS"}
            only_here = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
            command = [sys.executable, "-m", "dask", role, *only_here, "--scheduler-file", meeting, *options]
            process = stack.enter_context(
                subprocess.Popen(command, cwd=folder, env=own | {"LOOPFINDER_HOME": str(folder)})
            )
            stack.callback(process.kill)
            return process

        start("scheduler", "--port", "0")
        workers = [start("worker", "--no-nanny", "--nthreads", "1") for _ in range(2)]
        until(lambda: meeting.exists() and meeting.read_text().endswith("}"))
        address = json.loads(meeting.read_text())["address"]
        with distributed.Client(address, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=60)
        answer = loopfinder.sweep(pool=pool, scheduler=address, progress=lambda done, total: workers[0].kill())
        assert not answer.crashes and [*loopfinder.swept_combos(pool=pool)] == local
        monkeypatch.chdir(tmp_path)
        assert run(*batch, "--scheduler", address).stdout == run(*batch).stdout
