"""The server's answers, guards and workers."""

import json
import socket
import sqlite3
import zlib
from contextlib import ExitStack, closing

import psutil
import pytest
from click.testing import CliRunner
from serving import DRAIN, HEAVY, parts, served, until

from loopfinder import InputError
from loopfinder.cli import cli
from loopfinder.decks.limits import BYTES
from loopfinder.sources import lists
from loopfinder.web.server import QUEUE

CRANK = "Crank | {1} | Artifact\n  {0}: You gain 1 life.\n  Hum a tune."


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with served(tmp_path_factory.mktemp("served"), "--jobs", "1") as client:
        yield client


def printed(*arguments, given=None):
    return json.loads(CliRunner().invoke(cli, [*arguments, "--format", "json"], input=given).stdout)


@pytest.mark.parametrize(
    ("address", "options"),
    [
        ("analyze?opponent_life=17&opponent_life=9", ["--opponent-life", "17,9"]),
        ("analyze?constructed=true", ["--constructed"]),
        ("bracket?", []),
        ("bracket?catalog=false&at_most=2", ["--no-catalog", "--max", "2"]),
        ("odds?", []),
        ("compare?cut=Sanguine+Bond", ["--cut", "Sanguine Bond"]),
        ("check?", []),
    ],
)
def test_an_answer_about_a_deck_equals_the_commands(server, address, options):
    answer = server.post(f"/api/{address}", content=DRAIN.encode("utf-16")).json()
    assert answer == printed(address.partition("?")[0], "-", *options, given=DRAIN)


def test_so_does_one_about_cards_and_its_certificate_is_accepted(server):
    cards = ["Sanguine Bond", "Exquisite Blood"]
    answer = server.post("/api/explain", json={"cards": cards, "certificates": True}).json()
    assert answer == printed("explain", *cards, "--certificates")
    assert server.post("/api/verify", json=answer["combos"][0]["certificate"]).json()["valid"]
    assert server.post("/api/card", json={"card": "Crank", "extra_cards": CRANK}).json()["unread"] == ["Hum a tune."]
    assert server.get("/api/names", params={"start": "exquis"}).json() == ["Exquisite Blood"]


def test_every_route_is_described(server):
    described = server.get("/openapi.json").json()["paths"]
    assert {f"/api/{name}" for name in ("analyze", "bracket", "explain", "discover", "suggest")} <= described.keys()
    assert all(route["description"] for methods in described.values() for route in methods.values())


@pytest.mark.parametrize(
    ("address", "body", "cause"),
    [
        ("/api/analyze", b"", "empty"),
        ("/api/analyze", b"%PDF-1.4", "a PDF"),
        ("/api/analyze?effort=0", DRAIN, "effort"),
        ("/api/analyze?lief=20", DRAIN, "lief"),
        ("/api/analyze?extra_cards=examples/teysa.txt", DRAIN, "line 1"),
        ("/api/explain", "{", "JSON"),
        ("/api/verify", "[" * 100_000, "JSON"),
        ("/api/update", "", "offline"),
    ],
    ids=range(8),
)
def test_bad_input_gets_its_cause(server, address, body, cause):
    reply = server.post(address, content=body, headers={"Content-Type": "application/json"})
    assert reply.status_code == 400
    assert cause in reply.json()["error"]


def test_a_path_is_only_text(server):
    assert server.post("/api/check", content="examples/teysa.txt").json().get("cards", {}) == {}
    assert server.get("/deck", params={"deck": "../examples/teysa"}).status_code == 400


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "localhost:1"}, 200),
        ({"Host": "[::1]"}, 200),
        ({"Host": "elsewhere.invalid"}, 400),
        ({"Host": "localhost.elsewhere.invalid"}, 400),
        ({"Host": "localhost:1", "Origin": "http://localhost:1"}, 200),
        ({"Host": "localhost:1", "Origin": "http://localhost:2"}, 403),
        ({"Origin": "null"}, 403),
    ],
)
def test_other_sites_are_refused(server, headers, status):
    reply = server.get("/", headers=headers)
    assert reply.status_code == status
    assert "default-src 'none'" in reply.headers["Content-Security-Policy"]


def test_a_large_body_is_refused_whether_or_not_it_says_so(server):
    block = b"\n" * (BYTES // 2 + 1)
    assert server.post("/api/analyze", content=block * 2).status_code == 413
    assert server.post("/lists", content=iter([block, block])).status_code == 413


def test_a_deck_comes_in_stages_with_the_bracket_first_and_the_odds_last(server):
    key = server.post("/lists", content=DRAIN).json()["deck"]
    found = parts(server, f"/deck?deck={key}")
    pages = [part["slots"]["answer"] for part in found if "answer" in part.get("slots", {})]
    assert all("racket" in page for page in pages) and "Exquisite Blood + Sanguine Bond" in pages[1]
    assert ["How soon" in page for page in pages] == [False, False, False, True]
    assert "To reach bracket 2, cut 1 card" in pages[-1]
    assert "<script" not in found[-2]["files"]["html"] and found[-1] == {"done": True}


def waiting(server):
    """Ask for a long search, and read nothing."""
    connection = socket.create_connection((server.base_url.host, server.base_url.port))
    head = f"POST /api/analyze?effort=100 HTTP/1.1\r\nHost: localhost\r\nContent-Length: {len(HEAVY.encode())}\r\n\r\n"
    connection.sendall((head + HEAVY).encode())
    return connection


def test_a_full_queue_gets_a_503_and_those_who_leave_free_it(server):
    with ExitStack() as clients:
        for _ in range(1 + QUEUE):
            clients.enter_context(waiting(server))
        until(lambda: server.searches() == 1 + QUEUE)
        (busy,) = server.workers()
        for address in ("/api/check", "/deck?deck=draw"):
            assert server.post(address, content=DRAIN).status_code == 503
    until(lambda: not server.searches() and not busy.is_running())
    assert server.post("/api/check", content=DRAIN).status_code == 200


def test_a_dead_worker_costs_one_request_and_an_idle_one_none(server):
    until(lambda: len(server.workers()) == 1)
    with waiting(server) as client:
        until(server.searches)
        server.workers()[0].kill()
        assert client.recv(12) == b"HTTP/1.1 500"
    assert server.post("/api/check", content=DRAIN).status_code == 200
    (idle,) = server.workers()
    idle.kill()
    until(lambda: not idle.is_running())
    assert server.post("/api/check", content=DRAIN).status_code == 200


def test_a_list_outlives_a_killed_server_and_its_workers_do_not(server, home):
    with served(home, "--jobs", "1") as other:
        key = other.post("/lists", content=DRAIN).json()["deck"]
        workers = other.workers()
        other.process.kill()
        until(lambda: all(not one.is_running() or one.status() == psutil.STATUS_ZOMBIE for one in workers))
    assert lists.kept(key) == ("Teysa Karlov", DRAIN.encode())


def test_a_port_in_use_is_an_error(server):
    result = CliRunner().invoke(cli, ["serve", "--no-browser", "--port", str(server.base_url.port)])
    assert result.exit_code == 2 and "--port" in result.stderr


def test_lists_of_version_1_open_and_a_later_version_is_left_alone(home):
    with closing(sqlite3.connect(home / "lists.sqlite", isolation_level=None)) as file:
        file.executescript("CREATE TABLE lists (key TEXT UNIQUE, name TEXT, contents BLOB); PRAGMA user_version = 1")
        file.execute("INSERT INTO lists VALUES ('k', 'Mine', ?)", (zlib.compress(b"1 Sol Ring"),))
        assert (lists.names(), lists.kept("k").contents) == ({"k": "Mine"}, b"1 Sol Ring")
        file.execute("PRAGMA user_version = 2")
    with pytest.raises(InputError, match="later version"):
        lists.keep("Other", b"")
