"""Chooses the data to use: a file that the user names, else the kept one, else the starter pool."""

import os
from datetime import date
from pathlib import Path

from loopfinder.errors import InputError
from loopfinder.sources.catalog import CATALOG, Catalog
from loopfinder.sources.index import Index
from loopfinder.sources.packaged import packaged
from loopfinder.sources.pool import CARDS, STARTER, Pool
from loopfinder.sources.store import CARD_STORE, CATALOG_STORE, KeptFile

STALE_DAYS = 45  # About the time from one set to the next.


def open_pool(path: str | Path | None = None) -> Pool:
    """Give the pool in `path` or LOOPFINDER_CARDS, else the kept one, else the starter pool. It never downloads."""
    if chosen := path or os.environ.get("LOOPFINDER_CARDS"):
        return Pool(Index(CARDS, Path(chosen)))
    CARD_STORE.settle()
    if not os.path.exists(CARD_STORE.path):
        return starter_pool()
    try:
        return Pool(CARD_STORE.index(), _staleness(CARD_STORE, "card data"))
    except InputError as error:
        pool = starter_pool()
        pool.notice = f"{error}. {pool.notice}"
        return pool


def starter_pool() -> Pool:
    pool = Pool(Index(STARTER, packaged("starter.txt"), cached=False))
    pool.notice = (
        f"Using the starter pool of {len(pool)} cards: any other card is unknown, and its combos are missed. "
        "`loopfinder data update` gets every card."
    )
    return pool


def open_catalog(path: str | Path | None = None) -> Catalog | None:
    """Give the catalog in `path` or LOOPFINDER_CATALOG, else the kept one, if there is one. It never downloads."""
    if chosen := path or os.environ.get("LOOPFINDER_CATALOG"):
        return Catalog(Index(CATALOG, Path(chosen)))
    CATALOG_STORE.settle()
    if not os.path.exists(CATALOG_STORE.path):
        return None
    try:
        return Catalog(CATALOG_STORE.index(), _staleness(CATALOG_STORE, "combo catalog"))
    except InputError as error:
        raise InputError(f"{error}. `loopfinder data update` replaces it") from None


def _staleness(store: KeptFile, what: str) -> str | None:
    age = (date.today() - store.provenance().dated).days
    return f"The {what} is {age} days old. `loopfinder data update` refreshes it." if age > STALE_DAYS else None
