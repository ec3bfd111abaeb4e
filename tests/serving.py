"""A real `loopfinder serve`, and a site for it to download from, both on loopback."""

import json
import os
import signal
import subprocess
import sys
import threading
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import httpx
import psutil
from small_decks import listing

COMMAND = [sys.executable, "-c", "from loopfinder.cli import main; main()"]
DRAIN = listing("Sanguine Bond", "Exquisite Blood", "Sol Ring", commander="Teysa Karlov")
HEAVY = (Path(__file__).parents[1] / "examples/teysa.txt").read_text()


class Served(httpx.Client):
    def workers(self):
        return [one for one in psutil.Process(self.process.pid).children(True) if one.ppid() != self.process.pid]

    def searches(self):
        return self.get("/api/status").json()["searches"]


@contextmanager
def served(home, *options, **variables):
    environment = os.environ | {"LOOPFINDER_HOME": str(home), "NO_PROXY": "127.0.0.1"} | variables
    command = [*COMMAND, "serve", "--no-browser", "--port", "0", *options]
    with subprocess.Popen(
        command, env=environment, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as process:
        try:
            with Served(base_url=process.stdout.readline().split()[-1], trust_env=False, timeout=60) as client:
                client.process = process
                yield client
        finally:
            process.send_signal(signal.SIGINT)
            assert "Traceback" not in process.communicate(timeout=20)[1]


def parts(client, address, **options):
    return [json.loads(line) for line in client.post(address, **options).text.splitlines()]


def until(test, seconds=30):
    deadline = time.monotonic() + seconds
    while not test():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@contextmanager
def site_of(files):
    """`files` has the bytes of each path, or a function that gives them."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            body = files.get(self.path)
            body = body() if callable(body) else body
            self.send_response(404 if body is None else 200)
            self.send_header("Content-Length", str(len(body or b"")))
            self.end_headers()
            self.wfile.write(body or b"")

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()
