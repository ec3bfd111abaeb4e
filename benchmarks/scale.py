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
from typing import Any

import click
import ijson

from loopfinder import explain
from loopfinder.decks import read_deck
from loopfinder.sources import open_pool

COMMAND = (sys.executable, "-c", "from loopfinder.cli import main; main()", "analyze", "--no-catalog")
BASICS = [f"10 {land}" for land in ("Plains", "Island", "Swamp", "Mountain", "Forest")]
CUBE, BATCH, SMALL_DECK = 1000, 2500, 12
Json = dict[str, Any]


def most_used(catalog: Path, count: int) -> list[str]:
    with gzip.open(catalog) as file:
        uses = Counter(ijson.items(file, "variants.item.uses.item.card.name"))
    return [name for name, _ in uses.most_common(count)]


def listed_pairs(catalog: Path, names: Iterable[str]) -> list[frozenset[str]]:
    with gzip.open(catalog) as file:
        variants = ijson.items(file, "variants.item")
        sets = {frozenset(use["card"]["name"] for use in variant["uses"]) for variant in variants}
    return sorted((cards for cards in sets if len(cards) == 2 and cards <= set(names)), key=sorted)


def lines_in(answer: Json) -> list[set[str]]:
    proven = [combo for combo in answer["combos"] if combo["status"] == "proven"]
    return [{*combo["cards"], *line["cards"]} for combo in proven for line in (combo, *combo["payoffs"])]


def report_pairs(answer: Json, pairs: list[frozenset[str]]) -> None:
    """Say how many of the catalog's pairs the list got, of those that `explain` proves."""
    known = [pair for pair in pairs if pair in lines_in(explain(sorted(pair), catalog=False).to_json())]
    lost = [pair for pair in known if pair not in lines_in(answer)]
    click.echo(f"  {len(known) - len(lost)} of the {len(known)} catalogued pairs that explain proves")
    for pair in lost:
        click.echo(f"    lost: {' + '.join(sorted(pair))}")


def written(path: Path, names: Iterable[str]) -> Path:
    path.write_text("\n".join([*(f"1 {name}" for name in names), *BASICS]), "utf-8")
    return path


def run(title: str, *arguments: str | Path) -> Json:
    """Give the last answer."""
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
    return answer


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--catalog", type=click.Path(exists=True, path_type=Path), required=True)
@click.option("--only", type=click.Choice(["worst", "cube", "batch"]))
def main(folder: Path, catalog: Path, only: str | None) -> None:
    pool, chance = open_pool(), random.Random(1)
    played = sorted({card.name for deck in folder.glob("*.txt") for card, _ in read_deck(deck, pool).cards})
    with tempfile.TemporaryDirectory() as scratch:
        if only in (None, "worst"):
            names = most_used(catalog, 100)
            answer = run("the 100 cards most used in the catalog", written(Path(scratch, "worst"), names))
            report_pairs(answer, listed_pairs(catalog, names))
        if only in (None, "cube"):
            names = chance.sample(played, CUBE)
            answer = run(f"{CUBE} cards from those decks", written(Path(scratch, "cube"), names))
            report_pairs(answer, listed_pairs(catalog, names))
        for count in (BATCH // 10, BATCH) if only in (None, "batch") else ():
            Path(scratch, str(count)).mkdir()
            for number in range(count):
                written(Path(scratch, str(count), f"{number}.txt"), chance.sample(played, SMALL_DECK))
            run(f"{count} decks of {SMALL_DECK} such cards", Path(scratch, str(count)), "--jobs", "2")


if __name__ == "__main__":
    main()
