"""Keeps the deck lists that were given to the web page, each under a key made from its contents."""

from __future__ import annotations

import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from hashlib import blake2b
from typing import NamedTuple

from loopfinder.errors import InputError
from loopfinder.sources.home import data_home

VERSION = 1

_MOST_PAGES = 64_000  # of 4 kB each. Nothing is ever dropped to make room.
_SCHEMA = f"""
    BEGIN IMMEDIATE;
    CREATE TABLE IF NOT EXISTS lists (key TEXT UNIQUE, name TEXT, contents BLOB);
    PRAGMA user_version = {VERSION};
    COMMIT
"""


class KeptList(NamedTuple):
    name: str
    contents: bytes  # just as they were given


def keep(name: str, contents: bytes) -> str:
    key = blake2b(name.encode() + b"\0" + contents, digest_size=10).hexdigest()
    with _opened() as connection:
        connection.execute("REPLACE INTO lists VALUES (?, ?, ?)", (key, name, zlib.compress(contents)))
    return key


def kept(key: str) -> KeptList:
    with _opened() as connection:
        row = connection.execute("SELECT name, contents FROM lists WHERE key = ?", (key,)).fetchone()
    if not row:
        raise InputError("no list is kept under this address: paste it again")
    return KeptList(row[0], zlib.decompress(row[1]))


def names() -> dict[str, str]:
    """Give each key its list's name, the latest first."""
    with _opened() as connection:
        return dict(connection.execute("SELECT key, name FROM lists ORDER BY rowid DESC"))


def forget(key: str) -> None:
    with _opened() as connection:
        connection.execute("DELETE FROM lists WHERE key = ?", (key,))


@contextmanager
def _opened() -> Iterator[sqlite3.Connection]:
    path = data_home() / "lists.sqlite"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(path)) as connection, connection:
            (version,) = connection.execute("PRAGMA user_version").fetchone()
            if version > VERSION:
                raise InputError("the kept lists are from a later version of loopfinder")
            connection.executescript(f"PRAGMA max_page_count = {_MOST_PAGES}; {'' if version else _SCHEMA}")
            yield connection
    except (sqlite3.Error, OSError) as error:
        raise InputError(f"the kept lists cannot be used: {getattr(error, 'strerror', None) or error}") from None
