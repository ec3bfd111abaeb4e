"""Restates MTGJSON's AtomicCards as Scryfall card objects."""

import re
from typing import Any

Json = dict[str, Any]

_LOYALTY_COST = re.compile(r"^\[([+−-]?(?:\d+|X))\]:", re.MULTILINE)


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
        "legalities": {"commander": front.get("legalities", {}).get("commander", "not_legal").lower()},
        "game_changer": front.get("isGameChanger"),
    }


def _face(entry: Json) -> Json:
    return {
        "name": entry.get("faceName") or entry["name"],
        "mana_cost": entry.get("manaCost"),
        "type_line": entry.get("type"),
        "oracle_text": _LOYALTY_COST.sub(r"\1:", entry.get("text", "")),
        **{key: entry[key] for key in ("power", "toughness", "loyalty", "colors") if key in entry},
    }
