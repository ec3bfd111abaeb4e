"""Where the loops of a case file are lost, and what blocks the most of them.

    python benchmarks/recall.py CASES.jsonl [--limit N] [--jobs N] [--decks]
    python benchmarks/recall.py --draw N --catalog FILE [--seed S] [--unseen FOLDER] > fresh.jsonl

A case is one JSON object a line, with "cards" and optionally "commanders". LOOPFINDER_CARDS names the pool.
"""

from __future__ import annotations

import json
import random
import re
from collections import Counter
from collections.abc import Sequence
from functools import cache, partial
from multiprocessing import Pool as Workers
from pathlib import Path
from typing import Any, NamedTuple

import click

from loopfinder.analysis.card_set import find
from loopfinder.analysis.findings import Findings
from loopfinder.game.table import Table
from loopfinder.graph.budget import Budget
from loopfinder.graph.chains import Chains
from loopfinder.graph.net import Net
from loopfinder.mechanics.abilities import transitions_of
from loopfinder.oracle import compile_card, ir
from loopfinder.search.start import pieces_of
from loopfinder.sources import open_pool

Case = dict[str, Any]
PROVEN = "proven"


class Loss(NamedTuple):
    stage: str
    causes: tuple[str, ...] = ()


@cache
def card(name: str) -> ir.Card:
    return compile_card(open_pool().find(name))


def trace(case: Case, decks: bool) -> Loss:
    cards = [card(name) for name in case["cards"]]
    commanders = case.get("commanders", [])
    findings = find(pieces_of(cards, commanders), Table())
    whole = [loop for loop in findings.loops if len(loop.pieces) == len(cards)]
    if any(not loop.doubts for loop in whole):
        return Loss(PROVEN) if not decks or proposed(cards, commanders) else Loss("set not proposed", mechanisms(cards))
    if whole:
        return Loss("text unread", tuple(shape(text) for _, text in whole[0].replay.doubts))
    if texts := [node.text for one in cards for node in one.faces[0].nodes if isinstance(node, ir.Unread | ir.Opaque)]:
        return Loss("text unread", tuple(map(shape, texts)))
    return searched(findings, cards)


def searched(findings: Findings, cards: Sequence[ir.Card]) -> Loss:
    if any(len(loop.pieces) > 1 for loop in findings.loops):
        return Loss("only a smaller loop", mechanisms(cards))
    if findings.refusals:
        return Loss("replay refused", tuple({reason for _, reason in findings.refusals}))
    return Loss("no line found" + (", nothing left to try" if findings.complete else " in budget"), mechanisms(cards))


def proposed(cards: Sequence[ir.Card], commanders: Sequence[str]) -> bool:
    """Whether the graph of just these cards has a cycle that would lead a deck's search to them."""
    return bool(Chains(Net(transitions_of(cards, commanders))).of_size(len(cards), Budget(50_000)))


def mechanisms(cards: Sequence[ir.Card]) -> tuple[str, ...]:
    kinds = {type(node).__name__ for one in cards for node in one.nodes if isinstance(node, ir.Effect | ir.Static)}
    return tuple(sorted(kinds))


def shape(text: str) -> str:
    return re.sub(r"\d+", "N", text.lower())[:90]


def report(cases: Sequence[Case], losses: Sequence[Loss], top: int) -> None:
    stages = Counter(loss.stage for loss in losses)
    for stage, count in stages.most_common():
        click.echo(f"{count:6}  {count / len(cases):6.1%}  {stage}")
    usual = Counter(kind for case in cases for kind in mechanisms([card(name) for name in case["cards"]]))
    for stage in (stage for stage, _ in stages.most_common() if stage != PROVEN):
        causes = Counter(cause for loss in losses if loss.stage == stage for cause in set(loss.causes))
        # A mechanism counts by how many more of its loops are lost here than its share would be.
        excess = {cause: count - usual[cause] * stages[stage] / len(cases) for cause, count in causes.items()}
        click.echo(f"\n{stage}:")
        for cause in sorted(causes, key=lambda cause: (-excess[cause], cause))[:top]:
            click.echo(f"{causes[cause]:6}  {cause}")


def draw(catalog: Path, count: int, seed: int, unseen: Path | None) -> list[Case]:
    """Random loops of up to five cards. With `unseen`, each has a card that no case file in that folder names."""
    import gzip

    import ijson

    known = "".join(path.read_text("utf-8") for path in unseen.glob("*.jsonl")) if unseen else None
    seen = cache(lambda name: known is not None and json.dumps(name, ensure_ascii=False) in known)
    pool, loops = open_pool(), []
    with gzip.open(catalog) as file:
        for variant in ijson.items(file, "variants.item"):
            uses = variant["uses"]
            names = [use["card"]["name"] for use in uses for _ in range(use["quantity"])]
            if "repeat" in variant["description"].lower() and not variant["requires"] and len(uses) <= 5:
                leaders = [use["card"]["name"] for use in uses if use["mustBeCommander"]]
                if not all(map(seen, names)):
                    loops.append({"id": variant["id"], "cards": names, "commanders": leaders})
    random.Random(seed).shuffle(loops)
    return [loop for loop in loops[: 2 * count] if all(map(pool.get, loop["cards"]))][:count]


@click.command(help=__doc__)
@click.argument("file", type=click.Path(exists=True, path_type=Path), required=False)
@click.option("--limit", type=int, help="Use about N cases, evenly spread.")
@click.option("--jobs", type=int, default=2)
@click.option("--top", type=int, default=10, help="Causes to list for each stage.")
@click.option("--decks", is_flag=True, help="Also check that the graph proposes each proven set.")
@click.option("--draw", "count", type=int, help="Print N fresh cases instead.")
@click.option("--catalog", type=click.Path(exists=True, path_type=Path))
@click.option("--seed", type=int, default=1)
@click.option("--unseen", type=click.Path(exists=True, path_type=Path))
def main(file: Path | None, limit: int | None, jobs: int, top: int, decks: bool, **fresh: Any) -> None:
    if fresh["count"] and fresh["catalog"]:
        click.echo("\n".join(map(json.dumps, draw(**fresh))))
    elif file:
        cases = [json.loads(line) for line in file.read_text("utf-8").splitlines()]
        cases = cases[:: max(1, len(cases) // limit)] if limit else cases
        with Workers(jobs) as workers:
            report(cases, workers.map(partial(trace, decks=decks), cases, chunksize=1), top)
    else:
        raise click.UsageError("give a case file, or --draw with --catalog")


if __name__ == "__main__":
    main()
