"""Turns Scryfall's card objects into cards."""

import re
from typing import Any

from loopfinder.sources.card import OracleCard, OracleFace
from loopfinder.sources.colors import colors_of_cost, identity_of, in_order

Json = dict[str, Any]

# Some of these bear a real card's name.
_NOT_CARDS = {"token", "double_faced_token", "emblem", "art_series", "front_card"}
_NOT_CARD_TYPES = ("Token", "Emblem", "Card")
_SITE = re.compile(r"https?://[\w.-]+(:\d+)?/", re.ASCII)


def card_of(record: Json) -> OracleCard | None:
    """Give the card, or None for a token, an emblem, an art card, or an object without rules fields."""
    layout = record.get("layout") or "normal"
    parts = record.get("card_faces") or [record]
    if layout == "reversible_card":  # One card, printed on both sides.
        layout = parts[0].get("layout") or "normal"
        parts = list({part["name"]: part for part in parts}.values())
    type_line = parts[0].get("type_line") or record.get("type_line")
    if layout in _NOT_CARDS or not type_line or type_line.split()[0] in _NOT_CARD_TYPES:
        return None
    front = _face({"type_line": type_line} | parts[0], record.get("colors") or ())
    faces = (front, *(_face(part, record.get("colors") or front.colors) for part in parts[1:]))
    identity = record.get("color_identity")
    legality = (record.get("legalities") or {}).get("commander", "legal")
    return OracleCard(
        name=" // ".join(face.name for face in faces),
        faces=faces,
        layout=layout,
        color_identity=identity_of(faces) if identity is None else in_order(identity),
        legality=legality if legality in ("legal", "banned") else "not_legal",
        game_changer=bool(record.get("game_changer")),
    )


def other_names(record: Json) -> list[str]:
    """Give the flavor names and the printed names of this printing, in whatever language it is."""
    faces = record.get("card_faces") or ()
    names = []
    for key in ("flavor_name", "printed_name"):
        names += [str(part[key]) for part in (record, *faces) if part.get(key)]
        if any(face.get(key) for face in faces):
            names.append(" // ".join(str(face.get(key) or face["name"]) for face in faces))
    return names


def pictures(record: Json) -> list[str]:
    """Give the address of the whole card's picture, or one for each side."""
    parts = [record] if record.get("image_uris") else record.get("card_faces") or ()
    found = [(part.get("image_uris") or {}).get("normal") for part in parts]
    return [address for address in found if isinstance(address, str) and _SITE.match(address)]


def site_of(address: str) -> str:
    return "/".join(address.split("/")[:3])


def _face(part: Json, card_colors: tuple[str, ...]) -> OracleFace:
    cost, text = str(part.get("mana_cost") or ""), str(part.get("oracle_text") or "")
    type_line = str(part.get("type_line") or "")
    colors = part.get("colors", part.get("color_indicator"))
    if colors is None:
        colors = colors_of_cost(cost, text) if cost or "Land" in type_line else card_colors
    power, toughness, loyalty = (
        None if part.get(key) is None else str(part[key]) for key in ("power", "toughness", "loyalty")
    )
    return OracleFace(str(part["name"]), cost, type_line, text, power, toughness, loyalty, in_order(colors))
