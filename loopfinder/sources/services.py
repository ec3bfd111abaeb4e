"""Refreshes the kept data from Scryfall and Commander Spellbook."""

import json
import os
from contextlib import suppress
from datetime import date
from pathlib import Path

from loopfinder.errors import InputError
from loopfinder.sources import bulk
from loopfinder.sources.download import Progress, download
from loopfinder.sources.store import CARD_STORE, CATALOG_STORE, Provenance, parse_date


def update_cards(progress: Progress | None = None, *, only_if_missing: bool = False) -> None:
    base = os.environ.get("LOOPFINDER_SCRYFALL_URL") or "https://api.scryfall.com"

    def fetch(draft: Path) -> Provenance:
        oracle = _oracle_file(f"{base.rstrip('/')}/bulk-data", draft)
        download(oracle.origin, draft, progress)
        return oracle

    with CARD_STORE.changing():
        if not (only_if_missing and CARD_STORE.path.exists()):  # Another run may have fetched it meanwhile.
            CARD_STORE.replace(fetch)


def update_catalog(progress: Progress | None = None) -> None:
    base = os.environ.get("LOOPFINDER_SPELLBOOK_URL") or "https://json.commanderspellbook.com"
    url = f"{base.rstrip('/')}/variants.json.gz"

    def fetch(draft: Path) -> Provenance:
        download(url, draft, progress)
        stated = None
        with suppress(InputError):  # Indexing says what is wrong with a bad file.
            _, stated = bulk.survey(draft)
        return Provenance(url, parse_date(stated) or date.today())

    with CATALOG_STORE.changing():
        CATALOG_STORE.replace(fetch)


def _oracle_file(url: str, scratch: Path) -> Provenance:
    download(url, scratch)
    try:
        with bulk.unpacked(scratch) as stream:
            entry = next(entry for entry in json.load(stream)["data"] if entry["type"] == "oracle_cards")
        return Provenance(str(entry["jsonl_download_uri"]), parse_date(entry.get("updated_at")) or date.today())
    except (InputError, ValueError, LookupError, TypeError, StopIteration):
        raise InputError(f"{url}: the reply does not list an Oracle card file") from None
