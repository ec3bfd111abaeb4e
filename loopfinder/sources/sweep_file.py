"""Keeps what the sweep of the whole pool has found, and how far it has come, in one SQLite file.

Each card has a rank, and is searched beside the cards below it. A new or changed card goes on top.
"""

from __future__ import annotations

import json
import sqlite3
import zlib
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from loopfinder.errors import InputError
from loopfinder.sources.cache import program
from loopfinder.sources.home import data_home

VERSION = 1

_SECONDS_TO_WAIT = 60  # for another sweep's write
_SCHEMA = f"""
    BEGIN IMMEDIATE;
    CREATE TABLE IF NOT EXISTS cards (
        rank INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT UNIQUE, fingerprint TEXT,
        program BLOB, complete INTEGER, unsettled INTEGER, seconds REAL
    );
    CREATE TABLE IF NOT EXISTS combos (first TEXT, second TEXT, outcome TEXT, combo BLOB, certificate BLOB);
    CREATE INDEX IF NOT EXISTS by_first ON combos (first, second);
    CREATE INDEX IF NOT EXISTS by_second ON combos (second);
    CREATE TABLE IF NOT EXISTS crashes (card TEXT, other TEXT, cause TEXT);
    PRAGMA user_version = {VERSION};
    COMMIT
"""


class Stored(NamedTuple):
    """It is one combo. Its two parts are JSON, packed by zlib."""

    first: str
    second: str
    outcome: str
    combo: bytes
    certificate: bytes


class Searched(NamedTuple):
    """It tells how the search of one card went."""

    combos: Sequence[Stored] = ()
    complete: bool = True  # it did not stop at its budget
    unsettled: int = 0
    seconds: float = 0
    crashes: Sequence[tuple[str, str]] = ()  # the other card, if there is one, and the cause


class Standing(NamedTuple):
    rank: int
    fingerprint: str
    is_done: bool
    is_current: bool  # this very program searched it to the end


def packed(value: Any) -> bytes:
    return zlib.compress(json.dumps(value, separators=(",", ":")).encode())


def unpacked(stored: bytes) -> Any:
    return json.loads(zlib.decompress(stored))


def sweep_path() -> Path:
    return data_home() / "sweep.sqlite"


@contextmanager
def open_sweep(create: bool = False) -> Iterator[SweepFile]:
    """Unless it is to be created, one that is not there is empty."""
    path = sweep_path()
    if create:
        path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with closing(sqlite3.connect(path if create or path.exists() else ":memory:", _SECONDS_TO_WAIT)) as connection:
            (version,) = connection.execute("PRAGMA user_version").fetchone()
            if version > VERSION:
                raise InputError(f"{path} is from a later version of loopfinder")
            if not version:
                connection.executescript(_SCHEMA)
            yield SweepFile(connection)
    except sqlite3.Error as error:
        raise InputError(f"{path}: {error}. To start a new sweep, move it away") from None


class SweepFile:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection

    def standings(self) -> dict[str, Standing]:
        """Give them from the lowest rank up."""
        query = "SELECT name, rank, fingerprint, program IS NOT NULL, program IS ? AND complete FROM cards ORDER BY 2"
        return {name: Standing(*rest) for name, *rest in self._connection.execute(query, (program(),))}

    def put_on_top(self, fingerprints: Mapping[str, str]) -> None:
        """They are ranked in this order, and are yet to be searched."""
        with self._connection:
            self._connection.executemany("REPLACE INTO cards (name, fingerprint) VALUES (?, ?)", fingerprints.items())

    def record(self, card: str, searched: Searched) -> None:
        """All of it is kept, or none."""
        with self._connection as connection:
            connection.executemany(
                "DELETE FROM combos WHERE first = ? AND second = ?", (s[:2] for s in searched.combos)
            )
            connection.executemany("INSERT INTO combos VALUES (?, ?, ?, ?, ?)", searched.combos)
            connection.execute("DELETE FROM crashes WHERE card = ?", (card,))
            connection.executemany("INSERT INTO crashes VALUES (?, ?, ?)", ((card, *one) for one in searched.crashes))
            connection.execute(
                "UPDATE cards SET program = ?, complete = ?, unsettled = ?, seconds = ? WHERE name = ?",
                (program(), searched.complete, searched.unsettled, searched.seconds, card),
            )

    def combos(self, of: Collection[str] | None = None) -> Iterable[Stored]:
        """Give them all, or those with one of these cards."""
        chosen = "first IN (SELECT value FROM json_each(?1)) OR second IN (SELECT value FROM json_each(?1))"
        query = f"SELECT * FROM combos WHERE {'?1 IS NOT NULL' if of is None else chosen} ORDER BY 1, 2, rowid"
        return map(Stored._make, self._connection.execute(query, (json.dumps([*(of or ())]),)))

    def crashes(self) -> list[tuple[str, str, str]]:
        return self._connection.execute("SELECT * FROM crashes ORDER BY 1, 2").fetchall()

    def totals(self) -> tuple[int, int, float]:
        """Give the cards that stopped at their budget, the pairs that were left unsettled, and the time taken."""
        query = "SELECT total(NOT complete), total(unsettled), total(seconds) FROM cards"
        stopped, unsettled, seconds = self._connection.execute(query).fetchone()
        return int(stopped), int(unsettled), seconds
