"""Every command in every format."""

import json
import os
import re
import subprocess
import sys
from html.parser import HTMLParser
from pathlib import Path

import click
import jsonschema
import networkx as nx
import pytest
from click.testing import CliRunner
from small_decks import catalog_file, listing, variant

from loopfinder.cli import cli
from loopfinder.cli.answers import answer_each
from loopfinder.report.page import wrap
from loopfinder.sources import starter_pool

SCHEMA = json.loads((Path(__file__).resolve().parents[2] / "docs/schema.json").read_text("utf-8"))
ODD = '<b id="x">*[a](b)* @all & \\ \x1b[31m\x07\u202e'
CARDS = ("Sanguine Bond", "Exquisite Blood", "Gravecrawler", "Phyrexian Altar", "Blood Artist", "Diregraf Ghoul")
BOND = f"Bond {ODD}"


@pytest.fixture
def run(tmp_path, monkeypatch):
    """With odd text in a file's name, a card's name and text, an unknown name and the catalog."""
    rows = [
        {"name": BOND if name == CARDS[0] else name, "type_line": face.type_line, "mana_cost": face.mana_cost}
        | {"oracle_text": face.text, "power": face.power, "toughness": face.toughness}
        for name in (*CARDS, "Teysa Karlov", "Sol Ring", "Wastes")
        for face in starter_pool().find(name).faces
    ]
    rows.append({"name": "Riddle", "type_line": "Artifact", "oracle_text": ODD})
    (tmp_path / "pool").write_text("\n".join(map(json.dumps, rows)))
    variants = (variant(ODD, "Riddle", "Blood Artist", description=ODD), variant("2", "Sol Ring", BOND, produces=[ODD]))
    monkeypatch.setenv("LOOPFINDER_CARDS", str(tmp_path / "pool"))
    monkeypatch.setenv("LOOPFINDER_CATALOG", str(catalog_file(tmp_path, *variants)))
    deck = tmp_path / f"{ODD}.json"
    main = [BOND, *CARDS[1:], "Riddle", f"Nobody {ODD}", "Wastes"]

    def invoke(command, *args):
        fewer = [name for name in main if name != "Gravecrawler"]  # its odds take long
        held = fewer if command in ("odds", "compare") else main
        deck.write_text(json.dumps({"commanders": ["Teysa Karlov"], "mainboard": held}))
        inputs = {"explain": [BOND, "Exquisite Blood"], "card": [BOND], "data": ["status"]}.get(command, [str(deck)])
        inputs += ["--cut", BOND] if command == "compare" else []
        result = CliRunner().invoke(cli, [command, *inputs, *args], color=True)
        assert result.stdout, result.stderr
        return result.stdout

    invoke.deck = str(deck)
    return invoke


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(text)

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))

    def handle_data(self, data):
        self.text += data


def strictly(schema):
    """So that a field which the schema lacks is a failure here, though users should let it pass."""
    if isinstance(schema, list):
        return [strictly(part) for part in schema]
    if not isinstance(schema, dict):
        return schema
    closed = {"unevaluatedProperties": False} if list(schema) == ["$ref"] else {}
    return {key: strictly(part) for key, part in schema.items()} | closed


@pytest.mark.parametrize(
    "command", ["analyze", "explain", "bracket", "suggest", "odds", "compare", "check", "card", "data"]
)
def test_the_json_fits_the_schema(run, command):
    jsonschema.validate(json.loads(run(command, "--format", "json")), strictly(SCHEMA))


def test_the_schema_takes_an_error_and_refuses_a_wrong_answer(run):
    answer, error = map(json.loads, run("bracket", "no-such-file", "--format", "json").splitlines())
    jsonschema.validate(error, SCHEMA)
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(answer | {"bracket": 6}, SCHEMA)


@pytest.mark.parametrize("command", ["analyze", "explain", "bracket", "suggest", "odds", "compare"])
def test_text_stays_text(run, command):
    text, markdown, html = (run(command, "--format", name) for name in ("text", "markdown", "html"))
    assert not re.search("[\x00-\x09\x0b-\x1f\u202e]", text + markdown + html)
    assert '<b id="x">*[a](b)*' in " ".join(text.split())
    assert r'\<b id="x"\>\*\[a\](b)\*' in markdown
    assert "@all" not in markdown
    assert len(markdown) < 2000
    page = Page(html)
    assert '<b id="x">*[a](b)* @all & \\' in page.text
    assert ("b", {"id": "x"}) not in page.tags
    assert not {"script", "link", "img"} & {tag for tag, _ in page.tags}
    links = r"#[\w-]+|https://commanderspellbook\.com[\w/%-]*|https://scryfall\.com/search\?q=[\w%+.-]*"
    assert all(re.fullmatch(links, a["href"]) for t, a in page.tags if t == "a")


def test_a_deck_page_has_every_part(run):
    text = Page(run("analyze", "--format", "html")).text
    parts = (
        "Why bracket 4",
        "How soon",
        "hinge on",
        "I propose",
        "Whenever you gain life",
        "Nobody",
        "was not understood",
    )
    assert [part for part in parts if part not in text] == []


def test_several_decks_share_one_page(run):
    tags = [tag for tag, _ in Page(run("bracket", run.deck, "--format", "html")).tags]
    assert (tags.count("html"), tags.count("style"), tags.count("article")) == (1, 1, 3)


def test_the_graph_opens_as_graphml_and_has_the_loop(run):
    graph = nx.parse_graphml(run("graph", "--cycles"))
    cards = {fields.get("cards") for fields in graph.nodes.values()}
    assert {"Exquisite Blood", "Gravecrawler"} <= cards
    assert all(graph.nodes[tail]["kind"] != graph.nodes[head]["kind"] for tail, head in graph.edges)
    assert not nx.is_directed_acyclic_graph(graph)


def test_a_graph_of_too_many_cards_is_refused_at_once():
    cards = "\n".join(f"1 {card.name}" for card in starter_pool())
    result = CliRunner().invoke(cli, ["graph", "-"], input=cards)
    assert (result.exit_code, result.stdout, "at most 200 different cards" in result.stderr) == (2, "", True)


@pytest.mark.parametrize("command", ["analyze", "bracket", "suggest", "odds"])
@pytest.mark.parametrize("output_format", ["text", "json", "markdown", "html"])
def test_every_format_keeps_the_notes(command, output_format, tmp_path, monkeypatch):
    monkeypatch.setenv("LOOPFINDER_CATALOG", str(catalog_file(tmp_path, variant("1", "A", "B"))))
    text = listing("Sol Rign") + "Sideboard\n1 Mind Stone"
    shown = " ".join(CliRunner().invoke(cli, [command, "-", "--format", output_format], input=text).stdout.split())
    assert "Left out (sideboard, 1): Mind Stone." in shown
    assert "did you mean Sol Ring?" in shown


def test_dot_keeps_names_inside_their_quotes(run):
    bare = re.sub(r'"(?:[^"\\\n]|\\.)*"', "S", run("graph", "--format", "dot")).splitlines()
    assert (bare[0], bare[-1]) == ("digraph S {", "}")
    assert all(re.fullmatch(r"  \w+(?: -> \w+)? \[\w+=\w+(?:, \w+=\w+)*\];", row) for row in bare[1:-1])


def test_the_graph_does_not_depend_on_the_hash_seed():
    def export(seed):
        command = [sys.executable, "-c", "from loopfinder.cli import main; main()", "graph", "-"]
        env = os.environ | {"PYTHONHASHSEED": seed}
        return subprocess.run(
            command, input=listing(*CARDS), env=env, capture_output=True, text=True, check=True
        ).stdout

    assert export("1") == export("2")


@pytest.mark.parametrize(("tty", "no_color", "colored"), [(True, "", True), (True, "1", False), (False, "", False)])
def test_color_is_only_for_a_terminal(monkeypatch, capsys, tty, no_color, colored):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: tty)
    monkeypatch.setenv("NO_COLOR", no_color)
    answer_each(lambda text: "".join(wrap(text, style="green")), ["Wins."], output_format="text")
    text = capsys.readouterr().out
    assert ("\x1b[" in text, click.unstyle(text)) == (colored, "Wins.\n")


def commands(group=cli, path=()):
    yield path
    for name in group.list_commands(None) if isinstance(group, click.Group) else ():
        yield from commands(group.get_command(None, name), (*path, name))


@pytest.mark.parametrize("path", list(commands()))
def test_every_help_has_an_example(path):
    assert f"Example: {' '.join(('loopfinder', *path))} " in CliRunner().invoke(cli, [*path, "--help"]).stdout


@pytest.mark.parametrize(
    ("typed", "offered"),
    [("bra", "plain,bracket"), ("explain Gravec", "plain,Gravecrawler"), ("analyze - exam", "file,exam")],
)
def test_a_shell_completes_commands_cards_and_files(typed, offered):
    env = {"_LOOPFINDER_COMPLETE": "bash_complete", "COMP_WORDS": f"loopfinder {typed}"}
    result = CliRunner().invoke(cli, env=env | {"COMP_CWORD": str(len(typed.split()))}, prog_name="loopfinder")
    assert result.stdout.splitlines() == [offered]


def test_help_loads_nothing_heavy():
    program = "import sys; from loopfinder.cli import cli; cli(['--help'], standalone_mode=False); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout.split()
    assert "loopfinder.cli.bracket" in loaded
    assert not {"networkx", "z3", "jinja2", "loopfinder.oracle"} & set(loaded)
