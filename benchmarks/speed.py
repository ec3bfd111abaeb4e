"""Whole-process times as ratios to Python's start with the three core libraries, and where a deck's time goes.

    python benchmarks/speed.py FOLDER [--decks N]

FOLDER holds decks. LOOPFINDER_CARDS names the pool. It starts from an empty LOOPFINDER_HOME.
"""

from __future__ import annotations

import json
import os
import resource
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from pkgutil import resolve_name
from statistics import median
from typing import Any

import click

import loopfinder

FLOOR = (sys.executable, "-c", "import click, networkx, z3")
COMMAND = (sys.executable, "-c", "from loopfinder.cli import main; main()")
JSON = ("--no-catalog", "--format", "json")
SETS = (
    ("Sanguine Bond", "Exquisite Blood"),
    ("Kiki-Jiki, Mirror Breaker", "Zealous Conscripts"),
    ("Dramatic Reversal", "Isochron Scepter"),
    ("Gravecrawler", "Phyrexian Altar", "Blood Artist"),
    ("Karmic Guide", "Reveillark", "Viscera Seer"),
)
STAGES = {
    "compiling": ("api.deck.compile_cards",),
    "building the graph": ("analysis.leads.net_within", "analysis.leads.Chains"),
    "choosing sets": ("graph.chains.Chains.of_size",),
    "searching and proving": ("analysis.workbench.Workbench._recalled",),
    "riding payoffs": ("analysis.payoffs._ride",),
    "wins without a loop": ("analysis.finite_wins.FiniteWinSearch.in_deck",),
    "verdicts and words": ("api.deck.combos_of",),
}


def forget() -> None:
    shutil.rmtree(Path(os.environ["LOOPFINDER_HOME"], "cache"), ignore_errors=True)


def timed(*command: str | Path) -> tuple[float, str]:
    """Run a command with nothing stored."""
    forget()
    start = time.perf_counter()
    output = subprocess.run(command, capture_output=True, text=True, check=False).stdout
    return time.perf_counter() - start, output


def table(decks: Sequence[Path]) -> None:
    floor = median(timed(*FLOOR)[0] for _ in range(7))
    index, _ = timed(*COMMAND, "card", "Sol Ring")
    runs = [timed(*COMMAND, "analyze", deck, *JSON) for deck in decks]
    times = [seconds for seconds, _ in runs]
    rows = {
        "analyze, the median deck": median(times),
        "analyze, the slowest deck": max(times),
        "explain, median": median(timed(*COMMAND, "explain", *cards, *JSON)[0] for cards in SETS),
        "--help": median(timed(*COMMAND, "--help")[0] for _ in range(3)),
        "check": median(timed(*COMMAND, "check", deck)[0] for deck in decks[:3]),
        "first index of the pool": index,
    }
    click.echo(f"{'floor':28}{floor:7.2f} s")
    for name, seconds in rows.items():
        click.echo(f"{name:28}{seconds:7.2f} s {seconds / floor:6.1f} times")
    click.echo(f"{'peak memory':28}{resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024:7.0f} MB")
    click.echo(f"{'complete':28}{sum(json.loads(output)['complete'] for _, output in runs):7} of {len(decks)}")
    one, two = (timed(*COMMAND, "analyze", *decks, *JSON, "--jobs", jobs)[0] for jobs in "12")
    click.echo(f"{'--jobs 2 against --jobs 1':28}{one / two:7.2f} times as fast")


def stages(decks: Sequence[Path]) -> None:
    spent = dict.fromkeys(STAGES, 0.0)

    def counting(stage: str, work: Callable[..., Any]) -> Callable[..., Any]:
        def counted(*args: Any, **kwargs: Any) -> Any:
            start = time.process_time()
            result = work(*args, **kwargs)
            spent[stage] += time.process_time() - start
            return result

        return counted

    for stage, names in STAGES.items():
        for name in names:
            owner, _, attribute = f"loopfinder.{name}".rpartition(".")
            setattr(resolve_name(owner), attribute, counting(stage, getattr(resolve_name(owner), attribute)))
    start = time.process_time()
    for deck in decks:
        forget()
        loopfinder.analyze(deck, catalog=False)
    for stage in STAGES:
        click.echo(f"{stage:28}{spent[stage] / (time.process_time() - start):7.0%}")


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--decks", "count", type=int, default=16, help="Use about N decks, evenly spread.")
def main(folder: Path, count: int) -> None:
    decks = sorted(folder.glob("*.txt"))
    decks = decks[:: max(1, len(decks) // count)]
    with tempfile.TemporaryDirectory() as home:
        os.environ |= {"LOOPFINDER_HOME": home, "LOOPFINDER_OFFLINE": "1"}
        table(decks)
        stages(decks)


if __name__ == "__main__":
    main()
