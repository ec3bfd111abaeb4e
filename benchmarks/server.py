"""How soon a warm server shows a deck's first results, and whether many clients get right answers in flat memory.

    python benchmarks/server.py FOLDER [--decks N] [--clients N] [--seconds N]

FOLDER holds decks. LOOPFINDER_CARDS and LOOPFINDER_CATALOG name the data. It starts from an empty LOOPFINDER_HOME.
"""

from __future__ import annotations

import json
import os
import subprocess
import tempfile
import time
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from itertools import cycle, islice
from pathlib import Path
from statistics import median

import click
import httpx
import psutil
from speed import COMMAND, FLOOR, timed

STAGES = ("The bracket by the list and the catalog", "The same with proven two-card combos")
ASKED = 8  # different decks, under load


def first_results(client: httpx.Client, deck: Path) -> list[float]:
    """Time all that a browser asks for, from the paste on. The rest of the answer is cancelled."""
    start, times = time.perf_counter(), []
    address = "/deck?deck=" + client.post("/lists", content=deck.read_bytes()).json()["deck"]
    client.get(address)
    with client.stream("POST", address) as reply:
        for line in reply.iter_lines():
            if "answer" in json.loads(line).get("slots", {}):
                times.append(time.perf_counter() - start)
            if len(times) == len(STAGES):
                break
    return times


def under_load(client: httpx.Client, server: psutil.Process, decks: Sequence[Path], clients: int, seconds: int) -> None:
    def printed(deck: Path) -> object:
        command = [*COMMAND, "bracket", "-", "--format", "json"]
        return json.loads(subprocess.run(command, input=deck.read_bytes(), capture_output=True, check=True).stdout)

    right = {deck: printed(deck) for deck in decks}
    end, tally = time.monotonic() + seconds, Counter[str]()

    def ask(first: int) -> None:
        for deck in islice(cycle(decks), first, None):
            if time.monotonic() > end:
                return
            reply = client.post("/api/bracket", content=deck.read_bytes())
            tally["right" if reply.json() == right[deck] else f"wrong, with status {reply.status_code}"] += 1

    def megabytes() -> int:
        family = [server, *server.children(recursive=True)]
        return sum(one.memory_full_info().pss for one in family if one.is_running()) >> 20

    with ThreadPoolExecutor(clients) as threads:
        asking, sizes = [threads.submit(ask, number) for number in range(clients)], []
        while wait(asking, 1).not_done:
            sizes.append(megabytes())
        [one.result() for one in asking]
    quarters = [max(sizes[len(sizes) * part // 4 : len(sizes) * (part + 1) // 4]) for part in range(4)]
    print(f"{clients} clients for {seconds} s: {dict(tally)}. Peak MB of all its processes, by quarter: {quarters}")


@click.command()
@click.argument("folder", type=click.Path(exists=True, path_type=Path))
@click.option("--decks", "count", default=32)
@click.option("--clients", default=20)
@click.option("--seconds", default=120)
def main(folder: Path, count: int, clients: int, seconds: int) -> None:
    every = sorted(folder.glob("*.txt"))
    decks = every[:: max(1, len(every) // count)]
    with tempfile.TemporaryDirectory() as home:
        os.environ |= {"LOOPFINDER_HOME": home, "LOOPFINDER_OFFLINE": "1"}
        floor = median(timed(*FLOOR)[0] for _ in range(7))
        server = psutil.Popen([*COMMAND, "serve", "--no-browser", "--port", "0"], stdout=subprocess.PIPE, text=True)
        try:
            client = httpx.Client(base_url=server.stdout.readline().split()[-1], timeout=None, trust_env=False)
            client.post("/deck?deck=draw")
            runs = [first_results(client, deck) for deck in decks]
            for stage, times in zip(STAGES, zip(*runs, strict=True), strict=True):
                print(f"{stage}: {median(times):.2f} s, {median(times) / floor:.1f} times the floor of {floor:.2f} s")
            under_load(client, server, decks[:: max(1, len(decks) // ASKED)], clients, seconds)
        finally:
            server.terminate()
            server.wait()


if __name__ == "__main__":
    main()
