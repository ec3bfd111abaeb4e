"""The card file and the catalog file that are kept in the user's folder."""

import gzip
import json
import shutil
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from loopfinder.errors import InputError
from loopfinder.sources import bulk
from loopfinder.sources.catalog import CATALOG
from loopfinder.sources.home import home, locked, replacing
from loopfinder.sources.index import Index, Schema
from loopfinder.sources.pool import CARDS

_RECORD_VERSION = 1


@dataclass(frozen=True)
class Provenance:
    origin: str  # A URL or a path.
    dated: date  # When the data was made, as nearly as is known.


@dataclass(frozen=True)
class Store:
    """One kept file, with a record of where it came from. Renaming the file into place is what commits it."""

    schema: Schema

    @property
    def path(self) -> Path:
        return home() / f"{self.schema.name}.gz"

    def index(self) -> Index:
        return Index(self.schema, self.path)

    def provenance(self) -> Provenance:
        status = self.path.stat()
        try:
            record = json.loads(self.path.with_suffix(".json").read_bytes())
            if (record["version"], record["size"]) == (_RECORD_VERSION, status.st_size):
                return Provenance(str(record["origin"]), date.fromisoformat(record["date"]))
        except (OSError, ValueError, LookupError, TypeError):
            pass
        return Provenance(str(self.path), date.fromtimestamp(status.st_mtime))

    @contextmanager
    def changing(self) -> Iterator[None]:
        """One run at a time may call `replace`, inside this."""
        try:
            with locked(self.path):
                yield
        except (OSError, sqlite3.OperationalError) as error:
            raise InputError(f"cannot write in {home()}: {getattr(error, 'strerror', None) or error}") from None

    def replace(self, write: Callable[[Path], Provenance]) -> None:
        """Keep the file that `write` makes, but only if all of it can be indexed."""
        with replacing(self.path.with_suffix(".json")) as record, replacing(self.path) as draft:
            made = write(draft)
            fields = {"origin": made.origin, "date": made.dated.isoformat(), "size": draft.stat().st_size}
            record.write_text(json.dumps({"version": _RECORD_VERSION} | fields))
            try:
                self.index().build_from(draft)
            except InputError as error:
                raise InputError(f"{made.origin}: {error}") from None


CARD_STORE = Store(CARDS)
CATALOG_STORE = Store(CATALOG)


def import_file(path: Path) -> Store:
    """Keep a copy of a Scryfall, MTGJSON or Commander Spellbook bulk file. Returns the store that took it."""
    try:
        shape, stated = bulk.survey(path)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None

    def copy(draft: Path) -> Provenance:
        if bulk.is_gzipped(path):
            shutil.copyfile(path, draft)
        else:
            with path.open("rb") as original, gzip.open(draft, "wb", compresslevel=3) as kept:
                shutil.copyfileobj(original, kept)
        return Provenance(str(path.absolute()), parse_date(stated) or date.fromtimestamp(path.stat().st_mtime))

    store = CATALOG_STORE if shape is bulk.Shape.SPELLBOOK else CARD_STORE
    with store.changing():
        store.replace(copy)
    return store


def parse_date(timestamp: object) -> date | None:
    try:
        return date.fromisoformat(str(timestamp)[:10])
    except ValueError:
        return None
