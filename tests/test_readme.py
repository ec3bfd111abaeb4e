"""The examples of the README and the library's page run, and print what they say."""

import re
import shlex
from pathlib import Path

import pytest
from click.testing import CliRunner

from loopfinder.cli import cli

ROOT = Path(__file__).resolve().parents[1]
README = (ROOT / "README.md").read_text("utf-8")
SESSIONS = re.findall(r"^\$ loopfinder (.*)\n((?:(?!\$ |```).*\n)*)", README, re.MULTILINE)
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


@pytest.mark.parametrize(("command", "shown"), SESSIONS, ids=[command for command, _ in SESSIONS])
def test_a_command_prints_what_is_shown(monkeypatch, command, shown):
    monkeypatch.chdir(ROOT)
    result = CliRunner().invoke(cli, shlex.split(command.partition(" > ")[0], comments=True), catch_exceptions=False)
    assert result.exit_code == ("--max" in command)
    assert result.stdout
    for part in shown.split("...\n"):
        assert part in result.stdout


@pytest.mark.parametrize("page", ["README.md", "docs/library.md"])
def test_the_python_runs(page):
    blocks = re.findall(r"```python\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)
    assert blocks
    for block in blocks:
        exec(block, {})


def test_it_is_short_and_its_test_command_is_the_one_that_ci_runs():
    assert len(README.splitlines()) <= 130
    assert len(SESSIONS) >= 3
    assert re.search(r".*\.venv/bin/pytest", README)[0] in (ROOT / ".ci/run").read_text("utf-8")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https:)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
