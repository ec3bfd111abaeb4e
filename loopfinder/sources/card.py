"""Declares a card as Wizards of the Coast words it."""

import re
from dataclasses import dataclass

_SYMBOL = re.compile(r"\{(\d{1,9}|[WUBRGCS])[^}]*\}")


@dataclass(frozen=True, slots=True)
class OracleFace:
    name: str
    mana_cost: str  # "" where there is none, which is not "{0}"
    type_line: str
    text: str
    power: str | None = None
    toughness: str | None = None
    loyalty: str | None = None
    colors: tuple[str, ...] = ()  # letters of WUBRG, in that order


@dataclass(frozen=True, slots=True)
class OracleCard:
    name: str  # "A // B" for a two-part card
    faces: tuple[OracleFace, ...]
    layout: str = "normal"
    color_identity: tuple[str, ...] = ()
    legality: str = "legal"  # in Commander: "legal", "banned" or "not_legal"
    game_changer: bool = False


def mana_value(text: str) -> int:
    """Add up all the mana symbols in some text, with X as zero."""
    return sum(int(symbol) if symbol.isdecimal() else 1 for symbol in _SYMBOL.findall(text))
