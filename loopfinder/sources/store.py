"""Which data is in use."""

import os
from pathlib import Path

from loopfinder.sources.index import Index
from loopfinder.sources.packaged import packaged
from loopfinder.sources.pool import CARDS, STARTER, Pool


def open_pool(path: str | Path | None = None) -> Pool:
    """The pool in `path` or LOOPFINDER_CARDS, else the stored one, else the starter pool. It never downloads."""
    chosen = path or os.environ.get("LOOPFINDER_CARDS")
    return Pool(Index(CARDS, Path(chosen))) if chosen else starter_pool()


def starter_pool() -> Pool:
    pool = Pool(Index(STARTER, packaged("starter.txt"), cached=False))
    pool.notice = (
        f"Using the starter pool of {len(pool)} cards: any other card is unknown, and its combos are missed. "
        "`loopfinder data update` gets every card."
    )
    return pool
