"""Keeps every card of the pool compiled and summed up. Only new and changed cards are ever worked out."""

from __future__ import annotations

import marshal
import sqlite3
import zlib
from collections.abc import Callable, Iterable
from contextlib import closing, suppress
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from loopfinder.analysis.pool.entries import Alone, Study, study
from loopfinder.graph.join import Names, Packed, Packer, Reach, Rules, reach_of
from loopfinder.graph.profiles import table_rules
from loopfinder.mechanics.bodies import union
from loopfinder.oracle import compile_card, ir
from loopfinder.oracle.cards import dumped, loaded
from loopfinder.parallel import map_each
from loopfinder.sources import OracleCard, Pool
from loopfinder.sources.cache import program
from loopfinder.sources.home import home, locked

VERSION = 1
Progress = Callable[[int, int], None]  # is told how many of how many are done

_BATCH = 200  # cards that are worked out, and then written, at a time
_SCHEMA = """
    CREATE TABLE IF NOT EXISTS cards (name TEXT PRIMARY KEY, fingerprint TEXT, entry BLOB, details BLOB);
    CREATE TABLE IF NOT EXISTS names (name TEXT UNIQUE);
    CREATE TABLE IF NOT EXISTS made_by (program BLOB)
"""


class Entry(NamedTuple):
    """It holds what is read of every card, for every question."""

    name: str
    fingerprint: str
    is_legal: bool
    identity: frozenset[str]
    reach: tuple[Reach, Reach]  # as it is, and beside a mirror
    goes_on: tuple[bool, bool]  # the same
    freely: Names  # what its text offers with no need at all
    mirrors: frozenset[str]
    asks: frozenset[str]
    idles: bool
    alone: Alone | None
    is_powered: bool
    brings: frozenset[str]
    takes: frozenset[str]


@dataclass
class PoolIndex:
    """It is all in memory, so it can be sent to a worker."""

    entries: dict[str, Entry]
    failed: dict[str, str]  # the cards that could not be worked out, each with the cause
    names: list[str]  # of resources, by their bits
    _details: dict[str, bytes]
    _rules: dict[str, tuple[Rules, ...]] = field(default_factory=dict)

    @cached_property
    def packer(self) -> Packer:
        return Packer(self.names)

    @cached_property
    def table(self) -> Rules:
        return self.packer.rules(table_rules())

    def rules(self, entry: Entry, mirrored: bool = False) -> Rules:
        if entry.name not in self._rules:
            both = marshal.loads(zlib.decompress(self._details[entry.name]))[0]
            self._rules[entry.name] = tuple(Rules(tuple(map(Packed._make, every)), shared) for every, shared in both)
        return self._rules[entry.name][mirrored]

    def card(self, entry: Entry) -> ir.Card:
        return loaded(marshal.loads(zlib.decompress(self._details[entry.name]))[1])


def open_index(pool: Pool, jobs: int = 1, progress: Progress | None = None) -> PoolIndex:
    """Bring the index up to date with the pool. One that is damaged is made anew."""
    path = home() / "indexes" / f"partners-{VERSION}.sqlite"
    with locked(path):
        with suppress(sqlite3.DatabaseError, zlib.error, ValueError, EOFError, TypeError):
            return _updated(path, pool, jobs, progress)
        path.unlink(missing_ok=True)
        return _updated(path, pool, jobs, progress)


def _updated(path: Path, pool: Pool, jobs: int, progress: Progress | None) -> PoolIndex:
    wanted = pool.fingerprints()
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(_SCHEMA)
        if connection.execute("SELECT program FROM made_by").fetchall() != [(program(),)]:
            connection.executescript("DELETE FROM cards; DELETE FROM names; DELETE FROM made_by")
            connection.execute("INSERT INTO made_by VALUES (?)", (program(),))
        packer = Packer(name for (name,) in connection.execute("SELECT name FROM names ORDER BY rowid"))
        known = dict(connection.execute("SELECT name, fingerprint FROM cards"))
        if missing := [name for name, fingerprint in wanted.items() if known.get(name) != fingerprint]:
            _add(connection, packer, pool, missing, wanted, jobs, progress or (lambda done, total: None))
        rows = connection.execute("SELECT name, entry, details FROM cards ORDER BY name")
        return _index_of((row for row in rows if row[0] in wanted), packer)


def _add(
    connection: sqlite3.Connection,
    packer: Packer,
    pool: Pool,
    missing: list[str],
    fingerprints: dict[str, str],
    jobs: int,
    progress: Progress,
) -> None:
    """Each batch is kept as it comes, so a run that is stopped has lost nothing."""
    cards = (pool.find(name) for name in missing)
    batches = iter(lambda: list(islice(cards, _BATCH)), [])
    table, done = packer.rules(table_rules()), 0
    with closing(map_each(_worked_out, batches, jobs if len(missing) > _BATCH else 1)) as results:
        for batch, studies in results:
            for card, result in zip(batch, studies or _worked_out(batch), strict=True):
                row = _row(card, fingerprints[card.name], result, packer, table)
                connection.execute("REPLACE INTO cards VALUES (?, ?, ?, ?)", (card.name, fingerprints[card.name], *row))
            connection.executemany("INSERT OR IGNORE INTO names VALUES (?)", ((name,) for name in packer.bits))
            connection.commit()
            progress(done := done + len(batch), len(missing))


def _worked_out(cards: list[OracleCard]) -> list[tuple[Study, bytes] | str]:
    def one(card: OracleCard) -> tuple[Study, bytes] | str:
        try:
            stored = dumped(compiled := compile_card.__wrapped__(card))
            return study(compiled), stored
        except Exception as error:  # It costs only this card.
            return f"{type(error).__name__}: {error}"

    return [*map(one, cards)]


def _row(
    card: OracleCard, fingerprint: str, result: tuple[Study, bytes] | str, packer: Packer, table: Rules
) -> tuple[bytes, bytes | None]:
    if isinstance(result, str):
        return marshal.dumps(result), None
    (profile, goes_on, mirrored, *rest), compiled = result
    both = [packer.rules(rules) for rules in (profile.rules, profile.beside_a_mirror)]
    own = (card.name, fingerprint, card.legality == "legal", frozenset(card.color_identity))
    reach = tuple(reach_of(rules, table) for rules in both)
    freely = union(rule.offers for rule in both[0].every if rule.is_text and not rule.needs and not rule.is_ability)
    entry: Any = (*own, reach, (goes_on, mirrored), freely, profile.mirrors, profile.asks, *rest)
    packed: list[tuple[Any, Names]] = [([*map(tuple, rules.every)], rules.shared) for rules in both]
    return marshal.dumps(entry), zlib.compress(marshal.dumps((packed, compiled)), 1)


def _index_of(rows: Iterable[tuple[str, bytes, bytes | None]], packer: Packer) -> PoolIndex:
    index = PoolIndex({}, {}, [*packer.bits], {})
    for name, entry, details in rows:
        if details is None:
            index.failed[name] = marshal.loads(entry)
        else:
            index.entries[name], index._details[name] = Entry._make(marshal.loads(entry)), details
    return index
