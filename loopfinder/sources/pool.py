"""Looks cards up by name, in the pool of every known card."""

import json
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from hashlib import blake2b
from pathlib import Path
from typing import NamedTuple

from loopfinder.errors import InputError
from loopfinder.sources import bulk, mtgjson, scryfall
from loopfinder.sources.card import OracleCard, OracleFace
from loopfinder.sources.index import Index, Schema
from loopfinder.sources.names import fold
from loopfinder.sources.starter import parse_starter

_SIMILAR = 78  # Out of 100: about one wrong letter in five.
_SHORTEST_FORM = 3
_CANDIDATES = 6
_ALIAS = 6  # The rank of a playable card's other names. Oracle names have the ranks below it.


class Pool:
    def __init__(self, index: Index, notice: str | None = None) -> None:
        self._index = index
        self.notice = notice
        """What the user should be told about this pool, if anything."""
        self._extra: dict[str, OracleCard] = {}
        index.connect()

    @property
    def is_starter(self) -> bool:
        return self._index.schema == STARTER

    def __len__(self) -> int:
        names = self._index.query("SELECT name FROM cards")
        return sum(self._keeps(name) for (name,) in names) + len(self._extra)

    def __iter__(self) -> Iterator[OracleCard]:
        for name, body in self._index.query("SELECT name, body FROM cards ORDER BY name"):
            if self._keeps(name):
                yield _decode(body)
        yield from self._extra.values()

    def with_cards(self, cards: Iterable[OracleCard]) -> "Pool":
        """Give the same pool with these cards laid over it. Each takes the place of any card of its name."""
        pool = Pool(self._index, self.notice)
        pool._extra = self._extra | {fold(card.name): card for card in cards}
        return pool

    def fingerprints(self) -> dict[str, str]:
        """Give each name a short text that changes whenever anything about its card does."""
        bodies = {name: body for name, body in self._index.query("SELECT name, body FROM cards") if self._keeps(name)}
        bodies |= {card.name: _encode(card) for card in self._extra.values()}
        return {name: blake2b(body.encode(), digest_size=8).hexdigest() for name, body in bodies.items()}

    def pictures(self, name: str) -> list[str]:
        """Give the addresses of a card's pictures, one for each side, where the pool's file has them."""
        rows = self._index.query("SELECT address FROM pictures WHERE name = ? ORDER BY rowid", (name,))
        return [address for (address,) in rows] if self._keeps(name) else []

    def picture_sites(self) -> list[str]:
        return [site for (site,) in self._index.query("SELECT DISTINCT site FROM pictures")]

    def _keeps(self, name: str) -> bool:
        return not self._extra or fold(name) not in self._extra

    def get(self, name: str, *, aliases: bool = True) -> OracleCard | None:
        """Give the card with this name or face name, whatever its case, accents and punctuation.

        With `aliases`, a flavor, printed or foreign name will do, if it is that of just one card.
        """
        if not self._extra:
            return self._indexed(name, aliases)
        if extra := self._extra.get(fold(name)):
            return extra
        if card := self._indexed(name, aliases):
            return self._extra.get(fold(card.name), card)
        faces = ((face, card) for card in self._extra.values() for face in card.faces)
        return next((card for face, card in faces if fold(face.name) == fold(name)), None)

    def _indexed(self, name: str, aliases: bool) -> OracleCard | None:
        rows = self._index.query(
            "SELECT rank, spelling, body FROM names JOIN cards ON card = id WHERE key = ? ORDER BY rank, name",
            (fold(name),),
        ).fetchall()
        oracle = [row for row in rows if row[0] < _ALIAS]
        if not (rows := oracle or (rows if aliases else [])):
            return None
        # Only punctuation tells "Lava Axe" from "Lava, Axe", and only accents tell some foreign names apart.
        (rank, _, body), *others = [row for row in rows if row[1] == name.strip().casefold()] or rows
        if not oracle and any(row[0] == rank and row[2] != body for row in others):
            return None
        return _decode(body)

    def find(self, name: str) -> OracleCard:
        """Do as `get` does, but take the start of just one card's name too, and raise `InputError` on a miss."""
        if card := self.get(name):
            return card
        starting = self.starting(name)
        if len(starting) == 1:
            return self.find(starting[0])
        if starting:
            more = f"; and {len(starting) - _CANDIDATES} more" if len(starting) > _CANDIDATES else ""
            raise InputError(f"{name!r} could be: {'; '.join(starting[:_CANDIDATES])}{more}")
        where = " in the starter pool (`loopfinder data update` gets every card)" if self.is_starter else ""
        similar = self.suggest(name)
        raise InputError(
            f"no card named {name!r}{where}" + (f". Did you mean {' or '.join(similar)}?" if similar else "")
        )

    def suggest(self, name: str) -> list[str]:
        """Give up to three names that the user may have meant, the likeliest first."""
        from rapidfuzz import fuzz, process

        keys, names = self._spellings
        close = process.extract(fold(name), keys, scorer=fuzz.ratio, score_cutoff=_SIMILAR, limit=_CANDIDATES)
        nearly_best = [names[at] for _, score, at in close if score >= close[0][1] - 5]
        return list(dict.fromkeys(self.starting(name) + nearly_best))[:3]

    def starting(self, name: str) -> list[str]:
        if len(key := fold(name)) < _SHORTEST_FORM:
            return []
        rows = self._index.query(
            """SELECT name, min(rank) >= ?, NOT playable FROM names JOIN cards ON card = id
               WHERE key BETWEEN ? AND ? GROUP BY name ORDER BY 2, 3, 1""",
            (_ALIAS, key, key + "\U0010ffff"),
        ).fetchall()
        names = [row[0] for row in rows if row[1:] == rows[0][1:]]  # Oracle names first, and playable cards first.
        return [card.name for at, card in self._extra.items() if at.startswith(key)] + [*filter(self._keeps, names)]

    @cached_property
    def _spellings(self) -> tuple[list[str], list[str]]:
        rows = self._index.query("SELECT key, name FROM names JOIN cards ON card = id ORDER BY rank, key").fetchall()
        rows += [(key, card.name) for key, card in self._extra.items()]
        return [key for key, _ in rows], [name for _, name in rows]


class _Printing(NamedTuple):
    card: OracleCard
    other_names: Sequence[str] = ()
    pictures: Sequence[str] = ()


def _fill(connection: sqlite3.Connection, printings: Iterable[_Printing]) -> None:
    connection.execute("CREATE TABLE pictures (name TEXT, site TEXT, address TEXT)")
    connection.execute("CREATE TABLE cards (id INTEGER PRIMARY KEY, name TEXT, playable INTEGER, body TEXT)")
    connection.execute("CREATE TABLE names (key TEXT, rank INTEGER, card INTEGER, spelling TEXT)")
    by_name: dict[str, OracleCard] = {}
    aliases: set[tuple[str, str]] = set()
    pictures: dict[str, Sequence[str]] = {}
    for card, others, addresses in printings:
        # A playtest card may share a real card's name.
        if card.name not in by_name or by_name[card.name].legality == "not_legal" != card.legality:
            by_name[card.name], pictures[card.name] = card, addresses
        aliases.update((other, card.name) for other in others)
    if not by_name:
        raise InputError("the file holds no cards")
    ids = {name: number for number, name in enumerate(by_name)}
    names = [
        (fold(alias), _ALIAS + (by_name[name].legality == "not_legal"), ids[name], alias.casefold())
        for alias, name in aliases
    ]
    for name, card in by_name.items():
        # A playable card beats one that is not; then a whole name beats a front face, which beats a back.
        rank = 3 if card.legality == "not_legal" else 0
        names.append((fold(name), rank, ids[name], name.casefold()))
        if len(card.faces) > 1:
            names += ((fold(face.name), rank + 1 + bool(at), ids[name], "") for at, face in enumerate(card.faces))
    rows = ((ids[name], name, card.legality != "not_legal", _encode(card)) for name, card in by_name.items())
    connection.executemany("INSERT INTO cards VALUES (?, ?, ?, ?)", rows)
    connection.executemany("INSERT INTO names VALUES (?, ?, ?, ?)", sorted(row for row in names if row[0]))
    shown = ((name, scryfall.site_of(one), one) for name, addresses in pictures.items() for one in addresses)
    connection.executemany("INSERT INTO pictures VALUES (?, ?, ?)", shown)
    connection.execute("CREATE INDEX names_by_key ON names (key)")
    connection.execute("CREATE INDEX pictures_by_name ON pictures (name)")
    connection.execute("CREATE INDEX pictures_by_site ON pictures (site)")


def _fill_starter(connection: sqlite3.Connection, source: Path) -> None:
    _fill(connection, map(_Printing, parse_starter(source.read_text("utf-8"))))


def _fill_bulk(connection: sqlite3.Connection, source: Path) -> None:
    _fill(connection, _bulk_cards(source))


def _bulk_cards(source: Path) -> Iterator[_Printing]:
    shape, _ = bulk.survey(source)
    if shape is bulk.Shape.SPELLBOOK:
        raise InputError("this is a combo catalog, not a card pool")
    for number, record in enumerate(bulk.records(source, shape), 1):
        try:
            if shape is bulk.Shape.MTGJSON:
                entries = mtgjson.one_card(record)
                card, others = scryfall.card_of(mtgjson.as_scryfall(entries)), mtgjson.other_names(entries)
            else:
                card, others = scryfall.card_of(record), scryfall.other_names(record)
            if card:
                yield _Printing(card, others, () if shape is bulk.Shape.MTGJSON else scryfall.pictures(record))
        except (AttributeError, LookupError, TypeError, ValueError):
            raise InputError(f"entry {number} is not a card object") from None


def _encode(card: OracleCard) -> str:
    faces = [[f.name, f.mana_cost, f.type_line, f.text, f.power, f.toughness, f.loyalty, f.colors] for f in card.faces]
    return json.dumps([card.name, faces, card.layout, card.color_identity, card.legality, card.game_changer])


def _decode(body: str) -> OracleCard:
    name, parts, layout, identity, legality, game_changer = json.loads(body)
    faces = tuple(OracleFace(*part[:-1], tuple(part[-1])) for part in parts)  # type: ignore[call-arg]
    return OracleCard(name, faces, layout, tuple(identity), legality, game_changer)


CARDS = Schema("cards", 3, _fill_bulk)
STARTER = Schema("starter", 1, _fill_starter)
