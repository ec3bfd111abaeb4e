"""Ten times the usual size: the worst deck, a cube and a long batch, each with its time and peak memory.

    python benchmarks/scale.py FOLDER --catalog FILE [--only worst|cube|batch]

FOLDER holds decks, and FILE is Commander Spellbook's variants, gzipped. LOOPFINDER_CARDS names the pool.
"""

from __future__ import annotations

import gzip
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

import click
import ijson

from loopfinder.decks import read_deck
from loopfinder.sources import open_pool

COMMAND = (sys.executable, "-c", "from loopfinder.cli import main; main()", "analyze", "--no-catalog")
BASICS = [f"10 {land}" for land in ("Plains", "Island", "Swamp", "Mountain", "Forest")]
CUBE, BATCH, SMALL_DECK = 1000, 2500, 12


def most_used(catalog: Path, count: int) -> list[str]:
    with gzip.open(catalog) as file:
        uses = Counter(ijson.items(file, "variants.item.uses.item.card.name"))
    return [name for name, _ in uses.most_common(count)]


def written(path: Path, names: Iterable[str]) -> Path:
    path.write_text("\n".join([*(f"1 {name}" for name in names), *BASICS]), "utf-8")
    return path


def run(title: str, *arguments: str | Path) -> None:
    start, arrivals = time.perf_counter(), []
    sizes: Counter[int] = Counter()
    complete = 0
    process = subprocess.Popen([*COMMAND, "--format", "json", *arguments], stdout=subprocess.PIPE, text=True)
    for answer in map(json.loads, process.stdout or ()):
        arrivals.append(time.perf_counter() - start)
        complete += answer["complete"]
        sizes.update(len(combo["cards"]) for combo in answer["combos"] if combo["status"] == "proven")
    memory = os.wait4(process.pid, 0)[2].ru_maxrss / 1024
    click.echo(f"{title}: {arrivals[-1]:.1f} s, the first answer after {arrivals[0]:.1f} s, {memory:.0f} MB")
    click.echo(f"  {complete} of {len(arrivals)} complete; combos by their cards: {dict(sorted(sizes.items()))}")


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--catalog", type=click.Path(exists=True, path_type=Path), required=True)
@click.option("--only", type=click.Choice(["worst", "cube", "batch"]))
def main(folder: Path, catalog: Path, only: str | None) -> None:
    pool, chance = open_pool(), random.Random(1)
    played = sorted({card.name for deck in folder.glob("*.txt") for card, _ in read_deck(deck, pool).cards})
    with tempfile.TemporaryDirectory() as scratch:
        if only in (None, "worst"):
            run("the 100 cards most used in the catalog", written(Path(scratch, "worst"), most_used(catalog, 100)))
        if only in (None, "cube"):
            run(f"{CUBE} cards from those decks", written(Path(scratch, "cube"), chance.sample(played, CUBE)))
        for count in (BATCH // 10, BATCH) if only in (None, "batch") else ():
            Path(scratch, str(count)).mkdir()
            for number in range(count):
                written(Path(scratch, str(count), f"{number}.txt"), chance.sample(played, SMALL_DECK))
            run(f"{count} decks of {SMALL_DECK} such cards", Path(scratch, str(count)), "--jobs", "2")


if __name__ == "__main__":
    main()
