"""Keeps what took long to work out from one run to the next, in a file of bounded size that is safe to delete."""

import hashlib
import sqlite3
import zlib
from contextlib import closing, suppress
from functools import cache
from pathlib import Path

from loopfinder.sources.home import home
from loopfinder.sources.packaged import packaged

VERSION = 1
MOST_BYTES = 50 << 20  # in one file

_SCHEMA = """
    PRAGMA synchronous = OFF;
    CREATE TABLE IF NOT EXISTS entries (key BLOB UNIQUE, value BLOB)
"""
_BYTES_IN_USE = """
    SELECT (page_count - freelist_count) * page_size FROM pragma_page_count, pragma_freelist_count, pragma_page_size
"""
_DROP_THE_OLDER_HALF = "DELETE FROM entries WHERE rowid <= (SELECT (min(rowid) + max(rowid)) / 2 FROM entries)"


class Cache:
    """Use it in a `with` block, at the end of which it is written. One that cannot be used only forgets."""

    def __init__(self, name: str) -> None:
        self.path = home() / "cache" / f"{name}-{VERSION}.sqlite"
        self._new: dict[bytes, bytes] = {}
        self._reader: sqlite3.Connection | None = None

    def __enter__(self) -> "Cache":
        with suppress(sqlite3.Error):
            self._reader = sqlite3.connect(f"{self.path.as_uri()}?mode=ro", uri=True)
        return self

    def __exit__(self, *error: object) -> None:
        if self._reader:
            self._reader.close()
        if self._new:
            with suppress(OSError, sqlite3.Error):
                self._write()

    def get(self, key: str) -> bytes | None:
        if self._reader:
            with suppress(sqlite3.Error, zlib.error, TypeError):
                row = self._reader.execute("SELECT value FROM entries WHERE key = ?", (_digest(key),)).fetchone()
                return zlib.decompress(row[0]) if row else None  # which also checks that it is undamaged
        return None

    def put(self, key: str, value: bytes) -> None:
        self._new[_digest(key)] = zlib.compress(value, 1)

    def _write(self) -> None:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        try:
            self._add_new_entries()
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorname not in ("SQLITE_CORRUPT", "SQLITE_NOTADB"):
                raise
            self.path.unlink()
            self._add_new_entries()

    def _add_new_entries(self) -> None:
        with closing(sqlite3.connect(self.path)) as connection, connection:
            connection.executescript(_SCHEMA)
            connection.executemany("INSERT OR REPLACE INTO entries VALUES (?, ?)", self._new.items())
            while connection.execute(_BYTES_IN_USE).fetchone()[0] > MOST_BYTES:
                connection.execute(_DROP_THE_OLDER_HALF)


def _digest(key: str) -> bytes:
    return hashlib.sha256(program() + key.encode(errors="surrogatepass")).digest()


@cache
def program() -> bytes:
    """Identify this very program, since any change to its code or its data could change a result."""
    files = sorted([*Path(__file__).parents[1].rglob("*.py"), *packaged("").glob("*.*")])
    stamps = [(status.st_size, status.st_mtime_ns) for status in map(Path.stat, files)]
    return hashlib.sha256(repr(stamps).encode()).digest()
