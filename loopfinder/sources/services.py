"""Refreshes the kept data from Scryfall and Commander Spellbook."""

import json
import os
from collections.abc import Callable
from contextlib import suppress
from datetime import date
from pathlib import Path

from loopfinder.errors import InputError
from loopfinder.sources import bulk
from loopfinder.sources.download import Progress, download
from loopfinder.sources.store import CARD_STORE, CATALOG_STORE, KeptFile, Provenance, parse_date

ORACLE_CARDS = "oracle_cards"


def update_cards(progress: Progress | None = None, *, kind: str | None = None, only_if_missing: bool = False) -> None:
    """`kind` is the type of one of Scryfall's bulk files. The default is the type that was last downloaded."""
    base = os.environ.get("LOOPFINDER_SCRYFALL_URL") or "https://api.scryfall.com"

    def fetch(draft: Path) -> Provenance:
        last = CARD_STORE.provenance().kind if CARD_STORE.path.exists() else None
        listed = _card_file(f"{base.rstrip('/')}/bulk-data", kind or last or ORACLE_CARDS, draft)
        download(listed.origin, draft, progress)
        return listed

    _update(CARD_STORE, fetch, only_if_missing)


def update_catalog(progress: Progress | None = None, *, only_if_missing: bool = False) -> None:
    base = os.environ.get("LOOPFINDER_SPELLBOOK_URL") or "https://json.commanderspellbook.com"
    url = f"{base.rstrip('/')}/variants.json.gz"

    def fetch(draft: Path) -> Provenance:
        download(url, draft, progress)
        stated = None
        with suppress(InputError):  # Indexing says what is wrong with a bad file.
            _, stated = bulk.survey(draft)
        return Provenance(url, parse_date(stated) or date.today())

    _update(CATALOG_STORE, fetch, only_if_missing)


def _update(store: KeptFile, fetch: Callable[[Path], Provenance], only_if_missing: bool) -> None:
    with store.changing():
        # Another run may have fetched it meanwhile. A damaged file is as good as missing.
        if not (only_if_missing and store.count()):
            store.replace(fetch)


def _card_file(url: str, kind: str, scratch: Path) -> Provenance:
    download(url, scratch)
    try:
        with bulk.unpacked(scratch) as stream:
            entry = next(entry for entry in json.load(stream)["data"] if entry["type"] == kind)
        return Provenance(str(entry["jsonl_download_uri"]), parse_date(entry.get("updated_at")) or date.today(), kind)
    except (InputError, ValueError, LookupError, TypeError, StopIteration):
        raise InputError(f"{url}: the reply does not list an Oracle card file of the type {kind}") from None
