"""Indexes Commander Spellbook's catalog of combos, which its editors wrote down and loopfinder has not proven."""

import json
import re
import sqlite3
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any
from urllib.parse import quote

from loopfinder.errors import InputError
from loopfinder.sources import bulk
from loopfinder.sources.index import Index, Schema
from loopfinder.sources.names import fold

CREDIT = "Commander Spellbook (https://commanderspellbook.com)"

_ID_IN_URL = re.compile(r"/(?:combo|variants)/([^/?#]+)")


@dataclass(frozen=True, slots=True)
class Ingredient:
    """A card that a variant uses, or a template: a description that many cards fit."""

    name: str
    quantity: int = 1
    zones: str = ""  # Where it may start: Battlefield, Hand, Graveyard, Exile, Library or Command zone, by initial.
    must_be_commander: bool = False
    query: str | None = None  # A template's Scryfall search, where the file has it.


@dataclass(frozen=True, slots=True)
class Variant:
    id: str
    uses: tuple[Ingredient, ...]
    requires: tuple[Ingredient, ...]  # Templates.
    produces: tuple[str, ...]
    description: str
    mana_needed: str
    prerequisites: str
    popularity: int | None
    bracket_tag: str | None
    notable: str = ""  # Those of the prerequisites that are not easy to meet.
    statuses: tuple[str | None, ...] = ()  # Of each of `produces`, where the file has them.
    is_example: bool = False  # If so, the catalog gives no steps, mana or prerequisites.

    @property
    def cards(self) -> tuple[str, ...]:
        return tuple(piece.name for piece in self.uses)

    @property
    def url(self) -> str:
        return f"https://commanderspellbook.com/combo/{quote(self.id, safe='')}/"


class Catalog:
    def __init__(self, index: Index, notice: str | None = None) -> None:
        self._index = index
        self.notice = notice
        """What the user should be told about this catalog, if anything."""
        index.connect()

    def __len__(self) -> int:
        return int(self._index.query("SELECT count(*) FROM variants").fetchone()[0])

    def get(self, reference: str) -> Variant | None:
        """Give the variant with this id, or at this URL. An id that was replaced leads to its successor."""
        wanted = found[1] if (found := _ID_IN_URL.search(reference)) else reference.strip()
        if not wanted.isascii():
            return None
        # An alias may lead to another. UNION ends a circle of them.
        row = self._index.query(
            """WITH RECURSIVE ids (id) AS (VALUES (?) UNION SELECT variant FROM aliases JOIN ids USING (id))
               SELECT body FROM ids CROSS JOIN variants USING (id)""",
            (wanted,),
        ).fetchone()
        return _decode(row[0]) if row else None

    def within(self, names: Iterable[str], missing: int = 0) -> list[Variant]:
        """Give the variants whose cards are all among these full names, but for at most `missing`.

        The smallest come first, then the most played. Quantities and templates are not checked.
        """
        rows = self._index.query(
            """SELECT body FROM variants WHERE number IN (
                   SELECT variant FROM uses WHERE card IN (SELECT value FROM json_each(?))
                   GROUP BY variant HAVING count(*) + ? >= max(size))""",
            (json.dumps([fold(name) for name in names]), missing),
        )
        return sorted((_decode(body) for (body,) in rows), key=lambda v: (len(v.uses), -(v.popularity or 0), v.id))


def request_for(combo: str, catalog: Catalog | None) -> dict[str, Any]:
    """Give the `cards` and `commanders` of a combo's id or URL, as `explain` takes them."""
    if catalog is None:
        raise InputError("--combo needs Commander Spellbook's catalog; see `loopfinder data update --help`")
    if (variant := catalog.get(combo)) is None:
        raise InputError(f"the catalog has no combo {combo!r:.80}")
    return {
        "cards": [piece.name for piece in variant.uses for _ in range(piece.quantity)],
        "commanders": [piece.name for piece in variant.uses if piece.must_be_commander] or None,
    }


def _fill(connection: sqlite3.Connection, source: Path) -> None:
    shape, _ = bulk.survey(source)
    if shape is not bulk.Shape.SPELLBOOK:
        raise InputError("this is not a Commander Spellbook bulk file")
    connection.execute("CREATE TABLE variants (number INTEGER PRIMARY KEY, id TEXT UNIQUE, body TEXT)")
    connection.execute("CREATE TABLE uses (card, variant, size, PRIMARY KEY (card, variant)) WITHOUT ROWID")
    number = 0
    for number, record in enumerate(bulk.records(source, shape), 1):
        try:
            row = number, str(record["id"]), _encode(record)
            cards = {fold(use["card"]["name"]) for use in record["uses"]}
        except (AttributeError, LookupError, TypeError, ValueError):
            raise InputError(f"entry {number} is not a variant") from None
        connection.execute("INSERT OR IGNORE INTO variants VALUES (?, ?, ?)", row)
        connection.executemany("INSERT INTO uses VALUES (?, ?, ?)", ((card, number, len(cards)) for card in cards))
    if not number:
        raise InputError("the file holds no variants")
    connection.execute("CREATE TABLE aliases (id TEXT PRIMARY KEY, variant TEXT) WITHOUT ROWID")
    # The alias of a combo that was withdrawn leads nowhere.
    aliases = (one for one in bulk.aliases(source) if isinstance(one, dict) and one.get("id") and one.get("variant"))
    rows = ((str(alias["id"]), str(alias["variant"])) for alias in aliases)
    connection.executemany("INSERT OR IGNORE INTO aliases VALUES (?, ?)", rows)


def _encode(record: dict[str, Any]) -> str:
    prerequisites = (record.get(f"{kind}Prerequisites") for kind in ("easy", "notable", "other"))
    popularity = record.get("popularity")
    fields = [
        str(record["id"]),
        [_piece(use, use["card"]) for use in record["uses"]],
        [_piece(need, need["template"]) for need in record.get("requires") or ()],
        [product["feature"]["name"] for product in record.get("produces") or ()],
        record.get("description") or "",
        record.get("manaNeeded") or "",
        "\n".join(filter(None, prerequisites)),
        None if popularity is None else int(popularity),
        record.get("bracketTag"),
        record.get("notablePrerequisites") or "",
        [product["feature"].get("status") for product in record.get("produces") or ()],
        record.get("status") == "E",
    ]
    return json.dumps(fields, separators=(",", ":"))


def _piece(use: dict[str, Any], what: dict[str, Any]) -> list[Any]:
    zones = "".join(use.get("zoneLocations") or ())
    return [what["name"], use.get("quantity", 1), zones, bool(use.get("mustBeCommander")), what.get("scryfallQuery")]


def _decode(body: str) -> Variant:
    variant_id, uses, requires, produces, *rest, statuses, is_example = json.loads(body)
    pieces, templates = tuple(Ingredient(*p) for p in uses), tuple(Ingredient(*p) for p in requires)
    variant = Variant(variant_id, pieces, templates, tuple(produces), *rest)
    return replace(variant, statuses=tuple(statuses), is_example=is_example)


CATALOG = Schema("catalog", 3, _fill)
