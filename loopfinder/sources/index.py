"""Keeps a SQLite index of one source file, and rebuilds it whenever it is missing, outdated or damaged."""

import hashlib
import os
import sqlite3
import zlib
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, BinaryIO

from loopfinder.errors import InputError
from loopfinder.sources.home import home, locked, replacing
from loopfinder.value import Value

# SQLite leaves these four bytes of its header to the application. Ours hold a checksum of all that follows.
_CHECKSUM_AT = 68


class Schema(Value):
    name: str
    version: int  # Raise it with any change to what `fill` writes.
    fill: Callable[[sqlite3.Connection, Path], None]


class Index:
    """May be forked or pickled: each process opens a connection of its own."""

    def __init__(self, schema: Schema, source: Path, *, cached: bool = True) -> None:
        self.schema = schema
        self.source = source.absolute()
        digest = hashlib.sha256(os.fsencode(self.source)).hexdigest()[:16]
        self.path = home() / "indexes" / f"{schema.name}-{digest}.sqlite" if cached else None
        self._connections: dict[int, sqlite3.Connection] = {}

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_connections": {}}

    def with_contents(self) -> tuple[Any, ...]:
        """Say how to pickle it for another machine."""
        return _SentIndex, (self.schema, self.source, self.connect().serialize())

    def __del__(self) -> None:
        if connection := self._connections.get(os.getpid()):
            connection.close()

    def query(self, sql: str, values: Sequence[object] = ()) -> sqlite3.Cursor:
        return self.connect().execute(sql, values)

    def connect(self) -> sqlite3.Connection:
        if os.getpid() not in self._connections:
            try:
                self._connections[os.getpid()] = self._open()
            except InputError as error:
                raise InputError(f"{self.source}: {error}") from None
        return self._connections[os.getpid()]

    def build_from(self, draft: Path, accept: Callable[[sqlite3.Connection], None]) -> None:
        """Index a file that is about to be renamed to `source`, and so learn whether it is any good.

        `accept` sees the new index, and may raise to keep the old one.
        """
        assert self.path is not None
        with locked(self.path):
            self._write(self.path, draft, accept)

    def _open(self) -> sqlite3.Connection:
        if self.path is not None:
            if connection := self._current(self.path):
                return connection
            # With a full disk or a read-only folder, an index in memory still answers.
            with suppress(OSError, sqlite3.OperationalError), locked(self.path):
                if connection := self._current(self.path):  # Another run built it while this one waited.
                    return connection
                self._write(self.path, self.source)
                return _read_only(self.path)
        connection = sqlite3.connect(":memory:", check_same_thread=False)
        self.schema.fill(connection, self.source)
        return connection

    def _current(self, path: Path) -> sqlite3.Connection | None:
        stamp = self._stamp(self.source)
        with suppress(OSError, sqlite3.DatabaseError), path.open("rb") as file:
            file.seek(_CHECKSUM_AT)
            if file.read(4) == _checksum(file) and _origin(path)[1] == stamp:
                return _read_only(path)
        return None

    def _write(self, path: Path, source: Path, accept: Callable[[sqlite3.Connection], None] | None = None) -> None:
        with replacing(path) as draft:
            with closing(sqlite3.connect(draft)) as connection:
                connection.executescript(
                    "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; CREATE TABLE origin (source, stamp)"
                )
                connection.execute("INSERT INTO origin VALUES (?, ?)", (os.fsencode(self.source), self._stamp(source)))
                self.schema.fill(connection, source)
                if accept:
                    accept(connection)
                connection.commit()
            with draft.open("r+b") as file:
                checksum = _checksum(file)
                file.seek(_CHECKSUM_AT)
                file.write(checksum)
        _remove_orphans(path)

    def _stamp(self, source: Path) -> str:
        try:
            status = source.stat()
        except OSError as error:
            raise InputError(error.strerror) from None
        return f"{self.schema.version}:{status.st_size}:{status.st_mtime_ns}"


class _SentIndex(Index):
    def __init__(self, schema: Schema, source: Path, contents: bytes) -> None:
        super().__init__(schema, source, cached=False)
        self.contents = contents

    def _open(self) -> sqlite3.Connection:
        connection = sqlite3.connect(":memory:", check_same_thread=False)
        connection.deserialize(self.contents)
        return connection


def _read_only(path: Path) -> sqlite3.Connection:
    # An index is replaced and never changed, so readers need no locks.
    return sqlite3.connect(f"{path.as_uri()}?immutable=1&mode=ro", uri=True, check_same_thread=False)


def _origin(path: Path) -> tuple[bytes, str]:
    with closing(_read_only(path)) as connection:
        source, stamp = connection.execute("SELECT source, stamp FROM origin").fetchone() or (b"", "")
    return source, stamp


def _checksum(file: BinaryIO) -> bytes:
    file.seek(_CHECKSUM_AT + 4)
    checksum = 0
    while block := file.read(1 << 18):
        checksum = zlib.crc32(block, checksum)
    return checksum.to_bytes(4)


def _remove_orphans(beside: Path) -> None:
    """Drop the other indexes of this kind whose source is gone."""
    kind = beside.name.partition("-")[0]
    for path in set(beside.parent.glob(f"{kind}-*.sqlite")) - {beside}:
        with suppress(OSError, sqlite3.DatabaseError):
            if not os.path.exists(_origin(path)[0]):
                path.unlink()
