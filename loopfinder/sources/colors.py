"""Works out a card's colors and color identity, for sources that do not state them."""

import re
from collections.abc import Iterable

from loopfinder.sources.card import OracleFace

_SYMBOL = re.compile(r"\{([WUBRGCP2/]+)\}")
_REMINDER = re.compile(r"\([^()]*\)")
_DEVOID = re.compile(r"^Devoid\b", re.MULTILINE)
_LAND_TYPES = {"Plains": "W", "Island": "U", "Swamp": "B", "Mountain": "R", "Forest": "G"}


def in_order(letters: Iterable[str]) -> tuple[str, ...]:
    """Give the colors among these letters, in WUBRG order."""
    present = set(letters)
    return tuple(color for color in "WUBRG" if color in present)


def colors_of_cost(cost: str, text: str) -> tuple[str, ...]:
    return () if _DEVOID.search(text) else in_order(_symbols(cost))


def identity_of(faces: Iterable[OracleFace]) -> tuple[str, ...]:
    """Give a card's color identity (CR 903.4), with basic land types counted as Scryfall counts them (CR 903.5d)."""
    letters: list[str] = []
    for face in faces:
        letters += face.colors
        letters += _symbols(face.mana_cost + _REMINDER.sub("", face.text))
        letters += (_LAND_TYPES.get(word, "") for word in face.type_line.split())
    return in_order(letters)


def _symbols(text: str) -> str:
    return "".join(_SYMBOL.findall(text))
