"""Restates MTGJSON's AtomicCards as Scryfall card objects."""

import re
from typing import Any

Json = dict[str, Any]

_LOYALTY_COST = re.compile(r"^\[([+−-]?(?:\d+|X))\]:", re.MULTILINE)
_LEGALITIES = ("legal", "banned")
_OTHER_NAMES = ("asciiName", "flavorName", "faceFlavorName", "printedName", "facePrintedName")


def one_card(entries: list[Json]) -> list[Json]:
    """Unrelated cards of one name share a key. Keep the entries of the one that may be played."""

    def kind(entry: Json) -> tuple[int, bool, object]:
        legality = _legality(entry)
        rank = _LEGALITIES.index(legality) if legality in _LEGALITIES else len(_LEGALITIES)
        return rank, bool(entry.get("isFunny")), entry.get("layout")

    best = min(map(kind, entries), key=lambda one: one[:2])
    return [entry for entry in entries if kind(entry) == best]


def other_names(entries: list[Json]) -> list[str]:
    translations = [one for entry in entries for one in entry.get("foreignData") or ()]
    names = [one.get(key) for one in translations for key in ("name", "faceName")]
    names += (entry.get(key) for entry in entries for key in _OTHER_NAMES)
    return [str(name) for name in names if name]


def as_scryfall(entries: list[Json]) -> Json:
    """AtomicCards lists one entry for each face, and sometimes several for one."""
    sides: dict[str, Json] = {}
    for entry in entries:
        sides.setdefault(entry.get("side", "a"), entry)
    faces = [sides[side] for side in sorted(sides)]
    front = faces[0]
    if front.get("layout") == "meld":  # The melded back is a card of its own.
        faces = [front]
    return {
        "layout": "split" if front.get("layout") == "aftermath" else front.get("layout"),
        "card_faces": [_face(face) for face in faces],
        "color_identity": front.get("colorIdentity"),
        "legalities": {"commander": _legality(front)},
        "game_changer": front.get("isGameChanger"),
    }


def _legality(entry: Json) -> str:
    return str((entry.get("legalities") or {}).get("commander", "not_legal")).lower()


def _face(entry: Json) -> Json:
    return {
        "name": entry.get("faceName") or entry["name"],
        "mana_cost": entry.get("manaCost"),
        "type_line": entry.get("type"),
        "oracle_text": _LOYALTY_COST.sub(r"\1:", entry.get("text", "")),
        **{key: entry[key] for key in ("power", "toughness", "loyalty", "colors") if key in entry},
    }
