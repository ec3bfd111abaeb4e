"""Keeps the files of cards and of the catalog: a download in the cache folder, an import in the data folder."""

import gzip
import json
import os
import shutil
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import date
from pathlib import Path

from loopfinder.errors import InputError
from loopfinder.sources import bulk
from loopfinder.sources.catalog import CATALOG
from loopfinder.sources.home import data_home, home, locked, replacing
from loopfinder.sources.index import Index, Schema
from loopfinder.sources.pool import CARDS
from loopfinder.value import Value

_RECORD_VERSION = 2  # Version 1 has no `kind`.


class Provenance(Value):
    origin: str  # A URL or a path.
    dated: date  # When the data was made, as nearly as is known.
    kind: str | None = None  # Which of Scryfall's files it is, if it was downloaded from there.

    @property
    def is_download(self) -> bool:
        return self.origin.startswith(("http://", "https://"))


class KeptFile(Value):
    """One kept file, with a record of where it came from. Renaming the file into place is what commits it."""

    schema: Schema

    @property
    def path(self) -> Path:
        """Give the file in use. It need not exist."""
        return self._imported if os.path.exists(self._imported) else self._downloaded

    @property
    def set_aside(self) -> Path:
        """Give the last import that another file replaced. It cannot be fetched again, so it is not deleted."""
        return data_home() / f"{self.schema.name}-replaced.gz"

    @property
    def _imported(self) -> Path:
        return data_home() / f"{self.schema.name}.gz"

    @property
    def _downloaded(self) -> Path:
        return home() / f"{self.schema.name}.gz"

    def index(self) -> Index:
        return Index(self.schema, self.path)

    def provenance(self) -> Provenance:
        return _provenance(self.path)

    def count(self) -> int:
        """Say how many cards or combos the file in use has. One that is missing or damaged has none."""
        index = self.index()
        try:
            return self._count(index.connect()) if os.path.exists(self.path) else 0
        except InputError:
            return 0

    def _count(self, connection: sqlite3.Connection) -> int:
        table = "variants" if self.schema.name == CATALOG.name else "cards"
        return int(connection.execute(f"SELECT count(*) FROM {table}").fetchone()[0])

    def settle(self) -> None:
        """Move an import that lies in the cache folder to the data folder. If that fails, it is used where it is."""
        with suppress(InputError, OSError):
            if self._is_astray():
                with self.changing():
                    pass

    def _is_astray(self) -> bool:
        return (
            os.path.exists(self._downloaded)
            and not self._is_one_folder()
            and not _provenance(self._downloaded).is_download
        )

    def _is_one_folder(self) -> bool:
        return home().resolve() == data_home().resolve()

    @contextmanager
    def changing(self) -> Iterator[None]:
        """One run at a time may call `replace`, inside this."""
        try:
            with locked(self._downloaded):
                if self._is_astray():
                    self.replace(self._copy_astray, imported=True, indexed=False)
                yield
        except (OSError, sqlite3.OperationalError) as error:
            folder = Path(name).parent if (name := getattr(error, "filename", None)) else home()
            raise InputError(f"cannot write in {folder}: {getattr(error, 'strerror', None) or error}") from None

    def _copy_astray(self, draft: Path) -> Provenance:
        shutil.copy2(self._downloaded, draft)
        return _provenance(self._downloaded)

    def replace(
        self, write: Callable[[Path], Provenance], *, imported: bool = False, indexed: bool = True, in_use: int = 0
    ) -> None:
        """Keep the file that `write` makes, but only if all of it can be indexed.

        It is refused if it has fewer than half of `in_use` entries. A file that is only moved need not be `indexed`.
        """
        old, new = self.path, self._imported if imported else self._downloaded
        new.parent.mkdir(parents=True, exist_ok=True)

        def accept(connection: sqlite3.Connection) -> None:
            if 2 * (count := self._count(connection)) < in_use:
                raise InputError(
                    f"it has {count:,} entries, and would replace {in_use:,}. If you mean that, add --force"
                )

        with replacing(new.with_suffix(".json")) as record, replacing(new) as draft:
            made = write(draft)
            fields = {"origin": made.origin, "date": made.dated.isoformat(), "kind": made.kind}
            record.write_text(json.dumps({"version": _RECORD_VERSION, "size": draft.stat().st_size} | fields))
            try:
                if indexed:
                    Index(self.schema, new).build_from(draft, accept)
            except InputError as error:
                raise InputError(f"{made.origin}: {error}") from None
            if old == self._imported and os.path.exists(old) and not _provenance(old).is_download:
                with replacing(self.set_aside) as copy:
                    shutil.copy2(old, copy)
        if not self._is_one_folder():
            other = self._downloaded if imported else self._imported
            other.unlink(missing_ok=True)
            other.with_suffix(".json").unlink(missing_ok=True)


CARD_STORE = KeptFile(CARDS)
CATALOG_STORE = KeptFile(CATALOG)


def _provenance(path: Path) -> Provenance:
    status = path.stat()
    with suppress(OSError, ValueError, LookupError, TypeError):
        record = json.loads(path.with_suffix(".json").read_bytes())
        if record["version"] <= _RECORD_VERSION and record["size"] == status.st_size:
            return Provenance(str(record["origin"]), date.fromisoformat(record["date"]), record.get("kind"))
    return Provenance(str(path), date.fromtimestamp(status.st_mtime))


def import_file(path: Path, *, force: bool = False) -> KeptFile:
    """Keep a copy of a Scryfall, MTGJSON or Commander Spellbook bulk file. Returns the store that took it.

    Without `force`, a file is refused if it has fewer than half the entries of the one that it would replace.
    """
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
        store.replace(copy, imported=True, in_use=0 if force else store.count())
    return store


def parse_date(timestamp: object) -> date | None:
    try:
        return date.fromisoformat(str(timestamp)[:10])
    except ValueError:
        return None
