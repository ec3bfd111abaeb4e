"""How much card text is read, and which unread phrases block the most catalogued loops.

python benchmarks/reading.py [--top N] [--pool]
"""

import argparse
import gzip
import json
import statistics
import time
from collections import Counter
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from loopfinder.decks import read_deck
from loopfinder.oracle import compile_card, ir, unread
from loopfinder.oracle.compiler import restated_count
from loopfinder.sources import OracleCard, Pool, open_pool

SHARED = Path(__file__).resolve().parents[2] / "shared"
Loop = list[OracleCard]


@cache
def blocking(card: OracleCard) -> frozenset[str]:
    """Unread text that could matter in a loop. An unread option, such as morph, is simply not used."""
    parts = (part for part in compile_card(card).walk() if isinstance(part, ir.Opaque | ir.Unread))
    return frozenset(part.text for part in parts if part != ir.Unread(activated=True))


def looked_up(loops: Iterable[list[str]], pool: Pool) -> list[Loop]:
    find = cache(pool.get)
    return [[card for name in names if (card := find(name))] for names in loops]


def case_loops(suite: str) -> list[list[str]]:
    lines = (SHARED / "cases" / f"{suite}.jsonl").read_text(encoding="utf-8").splitlines()
    return [json.loads(line)["cards"] for line in lines]


def catalog_loops() -> list[list[str]]:
    """Variants that repeat, need no template, and use at most five cards."""
    with gzip.open(SHARED / "data" / "spellbook-variants.json.gz", "rt", encoding="utf-8") as file:
        variants = json.load(file)["variants"]
    return [
        [use["card"]["name"] for use in variant["uses"]]
        for variant in variants
        if "repeat" in variant["description"].lower() and not variant["requires"] and len(variant["uses"]) <= 5
    ]


def share(flags: Iterable[bool]) -> str:
    counted = Counter(flags)
    return f"{counted[True] / counted.total():6.1%} of {counted.total():,}"


def report_loops(title: str, loops: list[Loop]) -> None:
    cards = {card for loop in loops for card in loop}
    whole = share(not unread(compile_card(card)) for card in cards)
    clear = share(not any(map(blocking, loop)) for loop in loops)
    print(f"{title:8} cards read whole {whole:18} loops with nothing unread but options {clear}")


def report_decks(pool: Pool) -> None:
    decks = [read_deck(path, pool) for path in sorted((SHARED / "decks" / "real").iterdir())]
    counts = [sum(bool(unread(compile_card(card))) for card, _ in deck.cards) for deck in decks]
    print(f"decks    cards with unread text: median {statistics.median(counts):g}, most {max(counts)}")


def report_pool(pool: Pool) -> None:
    cards = list(pool)
    start = time.process_time()
    whole = share(not unread(compile_card(card)) for card in cards)
    print(f"pool     cards read whole {whole:18} {(time.process_time() - start) / len(cards) * 1000:.1f} ms a card")


def report_phrases(loops: list[Loop], top: int) -> None:
    blocked = Counter(text for loop in loops for text in frozenset().union(*map(blocking, loop)))
    print("\nloops  unread phrase")
    for text, count in sorted(blocked.items(), key=lambda pair: (-pair[1], pair[0]))[:top]:
        print(f"{count:5}  {' '.join(text.split())[:110]}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--top", type=int, default=30, help="how many unread phrases to rank")
    parser.add_argument("--pool", action="store_true", help="also compile every card")
    options = parser.parse_args()
    pool = open_pool(SHARED / "data" / "oracle-cards.jsonl.gz")
    if options.pool:  # first, while nothing is cached
        report_pool(pool)
    for suite in ("rules", "popular", "pairs", "sample"):
        report_loops(suite, looked_up(case_loops(suite), pool))
    catalog = looked_up(catalog_loops(), pool)
    report_loops("catalog", catalog)
    report_decks(pool)
    print(f"restated passages: {restated_count()}")
    report_phrases(catalog, options.top)


if __name__ == "__main__":
    main()
