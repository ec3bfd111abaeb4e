"""`loopfinder data` and the first download, against a real HTTP server on loopback."""

import dataclasses
import gzip
import json
import os
import random
import select
import shutil
import socket
import socketserver
import subprocess
import sys
import threading
from datetime import date
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import httpx
import platformdirs
import pytest
from click.testing import CliRunner

from loopfinder.cli import cli
from loopfinder.sources import choice, download, open_catalog, open_pool, store

PROGRAM = [sys.executable, "-c", "from loopfinder.cli import main; main()"]
TODAY = date.today().isoformat()


def card_file(name):
    noise = random.Random(0).randbytes(20_000).hex()  # So that the file outgrows a small disk.
    return gzip.compress(json.dumps({"name": name, "type_line": "Artifact", "noise": noise}).encode())


def catalog_file(variant_id, timestamp=TODAY):
    variants = [{"id": variant_id, "uses": [{"card": {"name": "A"}}]}]
    return gzip.compress(json.dumps({"timestamp": timestamp, "variants": variants}).encode())


def reply(body=b"", status=200, headers=(), *, cut=False, stall=False):
    def send(handler):
        handler.send_response(status)
        for header in (("Content-Length", len(body)), *headers):
            handler.send_header(*header)
        handler.end_headers()
        handler.wfile.write(body[: len(body) // 2] if cut or stall else body)
        if stall:
            handler.server.stalled.set()
            handler.server.closing.wait()

    return send


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(self)
        replies = self.server.replies[self.path]
        (replies.pop(0) if len(replies) > 1 else replies[0])(self)

    def log_message(self, *args):
        pass


@pytest.fixture
def server(monkeypatch):
    """Plays both services. Each path has a list of replies, of which the last repeats."""
    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    server.url = f"http://127.0.0.1:{server.server_port}"
    server.requests, server.waits, server.stalled, server.closing = [], [], threading.Event(), threading.Event()
    files = [
        {"type": "all_cards", "jsonl_download_uri": f"{server.url}/all"},
        {"type": "rulings", "jsonl_download_uri": f"{server.url}/rulings"},
        {"type": "oracle_cards", "updated_at": f"{TODAY}T09:00:00+00:00", "jsonl_download_uri": f"{server.url}/oracle"},
    ]
    server.replies = {
        "/bulk-data": [reply(json.dumps({"data": files}).encode())],
        "/all": [reply(json.dumps({"name": "New Card", "printed_name": "Neue Karte", "type_line": "Land"}).encode())],
        "/oracle": [reply(card_file("New Card"))],
        "/variants.json.gz": [reply(catalog_file("new"), headers=[("Content-Encoding", "gzip")])],
    }
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    monkeypatch.setenv("LOOPFINDER_SCRYFALL_URL", server.url)
    monkeypatch.setenv("LOOPFINDER_SPELLBOOK_URL", server.url)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.delenv("LOOPFINDER_OFFLINE")
    monkeypatch.setattr(download, "time", SimpleNamespace(sleep=server.waits.append, time=lambda: 0))
    yield server
    server.closing.set()
    server.shutdown()
    server.server_close()


@pytest.fixture
def old_data(tmp_path):
    for name, content in (("cards", card_file("Old Card")), ("catalog", catalog_file("old"))):
        (tmp_path / name).write_bytes(content)
        assert run("data", "import", tmp_path / name).exit_code == 0
        (tmp_path / name).unlink()


def run(*args, text=None):
    return CliRunner().invoke(cli, list(map(str, args)), input=text, catch_exceptions=False)


def in_use():
    return [card.name for card in open_pool()], [variant.id for variant in open_catalog().within(["A"])]


OLD, NEW = (["Old Card"], ["old"]), (["New Card"], ["new"])


def test_update(server, old_data):
    assert run("data", "update").exit_code == 0
    assert in_use() == NEW
    for request in server.requests:
        assert request.headers["User-Agent"].startswith("loopfinder/")
        assert "application/json" in request.headers["Accept"]
    status = json.loads(run("data", "status", "--format", "json").stdout)
    assert status["cards"] == {"count": 1, "source": f"{server.url}/oracle", "date": TODAY, "notice": None}
    assert status["catalog"]["source"] == f"{server.url}/variants.json.gz"


def test_the_first_run_that_needs_more_cards_downloads_them(server):
    assert "Downloading" not in run("check", "-", text="1 Swamp").stderr
    assert server.requests == []
    for announced in (True, False):
        result = run("check", "-", "--format", "json", text="1 New Card")
        assert (json.loads(result.stdout)["cards"], "Downloading" in result.stderr) == ({"New Card": 1}, announced)
    assert [request.path for request in server.requests] == ["/bulk-data", "/oracle"]


def test_with_no_network_it_falls_back_at_once(server):
    server.shutdown()
    server.server_close()
    result = run("check", "-", "--format", "json", text="1 New Card\n1 Swamp")
    assert json.loads(result.stdout)["unknown"] == ["New Card"]
    assert "cannot connect" in result.stderr and "its combos are missed" in result.stderr
    assert server.waits == []


def test_offline_means_no_request(server, monkeypatch):
    monkeypatch.setenv("LOOPFINDER_OFFLINE", "1")
    run("check", "-", text="1 New Card")
    assert (run("data", "update").exit_code, server.requests) == (2, [])


@pytest.mark.parametrize(
    ("first", "wait"),
    [
        (reply(status=429, headers=[("Retry-After", "7")]), 7),
        (reply(status=503, headers=[("Retry-After", "Thu, 01 Jan 1970 00:00:09 GMT")]), 9),
        (reply(status=429), 30),
        (reply(card_file("New Card"), cut=True), 1),
    ],
)
def test_a_passing_fault_is_retried(server, first, wait):
    server.replies["/oracle"].insert(0, first)
    assert (run("data", "update").exit_code, server.waits, in_use()) == (0, [wait], NEW)


FAULTS = {
    "the connection was cut (3 attempts)": reply(card_file("New Card"), cut=True),
    "stopped answering": reply(card_file("New Card"), stall=True),
    "answered 500 (3 attempts)": reply(status=500),
    "answered 404": reply(status=404),
    "try again in 3600 s": reply(status=429, headers=[("Retry-After", "3600")]),
    "gzip data is cut off": reply(card_file("New Card")[:-50]),
    "not a file of Scryfall cards": reply(b"<html>Sign in to this network</html>"),
}


@pytest.mark.parametrize("cause", FAULTS)
def test_a_failed_update_leaves_the_old_data(server, old_data, home, monkeypatch, cause):
    if cause == "stopped answering":
        monkeypatch.setattr(download, "TIMEOUT", httpx.Timeout(30, read=0.2))
    server.replies["/oracle"] = server.replies["/variants.json.gz"] = [FAULTS[cause]]
    result = run("data", "update")
    assert (result.exit_code, result.stderr.count(cause), in_use()) == (2, 2, OLD)
    assert list(home.rglob("*.part")) == []


def test_one_service_failing_does_not_stop_the_other(server, old_data):
    server.replies["/bulk-data"] = [reply(b'{"data": []}')]
    result = run("data", "update")
    assert "does not list an Oracle card file" in result.stderr
    assert (result.exit_code, in_use()) == (2, (["Old Card"], ["new"]))


@pytest.mark.skipif(os.name != "posix", reason="limits the size of files")
def test_a_full_disk_leaves_the_old_data(server, old_data):
    # The card file does not fit. The catalog's does, but its index does not.
    limit = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (5000, 5000)); "
    done = subprocess.run([sys.executable, "-Bc", limit + PROGRAM[2], "data", "update"], capture_output=True, text=True)
    assert (done.returncode, done.stderr.count("cannot write in"), in_use()) == (2, 2, OLD)


def test_a_kill_leaves_the_old_data_and_no_lock(server, old_data):
    server.replies["/oracle"].insert(0, reply(card_file("New Card"), stall=True))
    with subprocess.Popen([*PROGRAM, "data", "update"], stderr=subprocess.DEVNULL) as process:
        try:
            assert server.stalled.wait(30)
            assert in_use() == OLD  # A reader does not wait for a download.
        finally:
            process.kill()
    assert in_use() == OLD
    assert (run("data", "update").exit_code, in_use()) == (0, NEW)


def at_once(*args):
    processes = [subprocess.Popen([*PROGRAM, *args], stdout=subprocess.PIPE, text=True) for _ in range(2)]
    return [(process.communicate()[0], process.returncode) for process in processes]


def test_two_updates_at_once(server, old_data):
    assert ([status for _, status in at_once("data", "update")], in_use()) == ([0, 0], NEW)


def test_two_first_runs_download_once(server, tmp_path):
    (tmp_path / "deck").write_text("1 New Card")
    answers = at_once("check", tmp_path / "deck", "--format", "json")
    assert [json.loads(text)["cards"] for text, _ in answers] == [{"New Card": 1}] * 2
    assert len(server.requests) == 2


@pytest.mark.parametrize(
    "damage", [lambda data: b"", lambda data: data[:5000], lambda data: data.replace(b"ld", b"xx")]
)
def test_a_damaged_index_is_rebuilt_from_the_kept_file(old_data, home, damage):
    for index in home.glob("indexes/*.sqlite"):
        index.write_bytes(damage(index.read_bytes()))
    assert in_use() == OLD


def test_an_outdated_index_is_rebuilt(old_data, home, monkeypatch):
    [index] = home.glob("indexes/cards-*.sqlite")
    before = index.read_bytes()
    monkeypatch.setattr(choice, "CARD_STORE", store.KeptFile(dataclasses.replace(store.CARDS, version=99)))
    assert in_use() == OLD
    assert index.read_bytes() != before


def test_a_lost_record_does_not_lose_the_data(old_data, home):
    (home / "cards.json").write_text("{")
    assert in_use() == OLD


def test_a_damaged_kept_file_falls_back_to_the_starter_pool(old_data, home):
    (home / "cards.gz").write_bytes(card_file("Old Card")[:-50])
    pool = open_pool()
    assert pool.is_starter and "cut off or damaged" in pool.notice


def test_a_bad_import_leaves_the_old_data(old_data, tmp_path):
    (tmp_path / "bad").write_text('{"name": "New Card", "type_line": "Artifact"}\n{"name": ')
    result = run("data", "import", tmp_path / "bad")
    assert result.stderr == f"error: {tmp_path / 'bad'}: line 2 is cut off or is not JSON\n"
    assert (result.exit_code, in_use()) == (2, OLD)


def test_stale_data_is_mentioned_and_still_used(tmp_path):
    atomic = {"meta": {"date": "2020-01-01"}, "data": {"Old Card": [{"name": "Old Card", "type": "Artifact"}]}}
    (tmp_path / "atomic.json").write_text(json.dumps(atomic))
    assert "Dated: 2020-01-01" in run("data", "import", tmp_path / "atomic.json").stdout
    result = run("check", "-", "--list", text="1 Old Card")
    assert "days old" in result.stderr and "  1 Old Card" in result.stdout


def test_status_before_any_data():
    text = run("data", "status").stdout
    assert "Source: starter pool" in text and "Catalog: none" in text


def test_the_first_run_that_needs_the_catalog_downloads_it(server):
    assert run("bracket", "-", "--max", "2", "--no-catalog", text="1 Swamp").exit_code == 0
    assert server.requests == []
    assert [run("bracket", "-", "--max", "2", text="1 Swamp").exit_code for _ in range(2)] == [0, 0]
    assert [request.path for request in server.requests] == ["/variants.json.gz"]


@pytest.mark.parametrize(("path", "deck"), [("/variants.json.gz", "1 Swamp"), ("/oracle", "1 Swamp\n1 New Card")])
def test_a_failed_download_does_not_pass_the_gate(server, path, deck):
    server.replies[path] = [reply(status=404)]
    assert run("bracket", "-", "--max", "2", text=deck).exit_code == 2


def test_a_cut_off_file_is_downloaded_again(server, home):
    run("data", "update")
    for path in home.glob("*.gz"):
        path.write_bytes(path.read_bytes()[:-20])
    assert (run("bracket", "-", "--max", "2", text="1 New Card").exit_code, in_use()) == (0, NEW)


def test_a_pool_with_foreign_names_is_fetched_and_then_kept_up(server):
    for args in (["--names", "foreign"], []):
        run("data", "update", "--no-catalog", *args)
        assert open_pool().get("Neue Karte").name == "New Card"


def test_a_small_file_does_not_replace_a_large_one_unasked(tmp_path):
    for name, size in (("large", 9), ("small", 4)):
        (tmp_path / name).write_text(json.dumps([{"name": f"Card {n}", "type_line": "Land"} for n in range(size)]))
    run("data", "import", tmp_path / "large")
    result = run("data", "import", tmp_path / "small")
    assert (result.exit_code, "--force" in result.stderr, len(open_pool())) == (2, True, 9)
    assert (run("data", "import", tmp_path / "small", "--force").exit_code, len(open_pool())) == (0, 4)


@pytest.fixture
def folders(tmp_path, monkeypatch):
    """The user's cache folder and data folder, with no LOOPFINDER_HOME."""
    monkeypatch.delenv("LOOPFINDER_HOME")
    monkeypatch.setattr(platformdirs, "user_cache_path", lambda *args, **more: tmp_path / "cache")
    monkeypatch.setattr(platformdirs, "user_data_path", lambda *args, **more: tmp_path / "data")
    return tmp_path / "cache", tmp_path / "data"


def test_an_import_outlives_the_cache(folders, old_data):
    shutil.rmtree(folders[0])
    assert in_use() == OLD


@pytest.mark.parametrize(("origin", "moved"), [("mine.json", True), ("https://example.invalid/cards", False)])
def test_what_version_1_imported_is_moved_out_of_the_cache(folders, origin, moved):
    cache, data = folders
    cache.mkdir()
    for name, content in (("cards", card_file("Old Card")), ("catalog", catalog_file("old"))):
        (cache / f"{name}.gz").write_bytes(content)
        record = {"version": 1, "origin": origin, "date": TODAY, "size": len(content)}
        (cache / f"{name}.json").write_text(json.dumps(record))
    assert (in_use(), store.CARD_STORE.provenance().origin) == (OLD, origin)
    assert [len(list(folder.glob("*.gz"))) for folder in (cache, data)] == ([0, 2] if moved else [2, 0])


def test_an_import_that_cannot_be_moved_is_used_where_it_is(folders):
    folders[0].mkdir()
    (folders[0] / "cards.gz").write_bytes(card_file("Old Card"))
    folders[1].touch()
    assert [card.name for card in open_pool()] == ["Old Card"]


def test_an_update_sets_an_import_aside(folders, server, old_data):
    assert (run("data", "update").exit_code, in_use()) == (0, NEW)
    assert [card.name for card in open_pool(folders[1] / "cards-replaced.gz")] == ["Old Card"]


class Socks(socketserver.BaseRequestHandler):
    """Leads every connection to the test's own server, unless it is told to answer with something else."""

    def handle(self):
        self.request.recv(99)
        if self.server.answer is not None:
            self.request.sendall(self.server.answer)
            self.request.recv(99)
            return
        self.request.sendall(b"\5\0")
        self.request.recv(99)
        self.request.sendall(b"\5\0\0\1" + bytes(6))
        self.server.tunnels += 1
        with socket.create_connection(self.server.target) as far:
            other = {far: self.request, self.request: far}
            while data := (ready := select.select(list(other), [], [])[0][0]).recv(1 << 16):
                other[ready].sendall(data)


@pytest.fixture
def proxy(server, monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Socks) as proxy:
        proxy.daemon_threads, proxy.target, proxy.answer, proxy.tunnels = True, server.server_address, None, 0
        threading.Thread(target=proxy.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("ALL_PROXY", f"socks5://127.0.0.1:{proxy.server_address[1]}")
        yield proxy
        proxy.shutdown()


def test_a_socks_proxy_is_used(proxy):
    assert (run("data", "update").exit_code, in_use(), proxy.tunnels) == (0, NEW, 3)


@pytest.mark.parametrize("fault", ["socks4", "babbles", "silent"])
def test_a_proxy_that_does_not_work_costs_one_line(proxy, server, monkeypatch, fault):
    if fault == "socks4":
        monkeypatch.setenv("ALL_PROXY", f"socks4://name:secret@127.0.0.1:{proxy.server_address[1]}")
    proxy.answer = b"" if fault == "silent" else b"HTTP/1.1 400"
    monkeypatch.setattr(download, "TIMEOUT", httpx.Timeout(30, read=0.2))
    result = run("check", "-", "--format", "json", text="1 New Card\n1 Swamp")
    assert (json.loads(result.stdout)["unknown"], server.requests) == (["New Card"], [])
    assert "The download failed" in result.stderr and "proxy" in result.stderr and "secret" not in result.stderr
