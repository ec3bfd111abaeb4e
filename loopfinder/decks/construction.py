"""Reads what a card's own text says about building a deck with it."""

import re
from collections.abc import Iterable, Sequence

from loopfinder.sources import OracleCard

DECK_SIZE = 100
MINIMUM_SIZE, SIDEBOARD_SIZE = 60, 15  # Outside Commander.

_REMINDER = re.compile(r" ?\([^()]*\)")
_COPIES = re.compile(r"A deck can have (?:any number of|up to (\w+)|only (one)) cards? named")
_NUMBERS = "zero one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
_CREATURE_ELSEWHERE = re.compile(r"isn't on the battlefield, it's a [^.]*creature")


def copies_allowed(card: OracleCard, usual: int) -> int | None:
    """Say how many copies a deck may have, or None for any number."""
    if "Basic" in _types(card):
        return None
    if not (match := _COPIES.search(card.faces[0].text)):
        return usual
    number = match[1] or match[2]
    return _NUMBERS.index(number) if number in _NUMBERS else None


def can_command(card: OracleCard) -> bool:
    """Say whether it may be a commander alone (CR 903.3). Only its front face counts (CR 712.8a)."""
    front, types = card.faces[0], _types(card)
    if "can be your commander" in front.text.lower():
        return True
    return "Legendary" in types and (
        bool(types & {"Creature", "Vehicle"})
        or ("Spacecraft" in types and front.power is not None)
        or _CREATURE_ELSEWHERE.search(front.text) is not None
    )


def can_pair(one: OracleCard, other: OracleCard) -> bool:
    """Say whether two cards may be commanders together (CR 702.124)."""
    if one.name == other.name or "Legendary" not in _types(one) & _types(other):
        return False
    shared = _abilities(one) & _abilities(other)
    return (
        any(ability == "partner" or ability.startswith("partner—") for ability in shared)
        or (_names_as_partner(one, other) and _names_as_partner(other, one))
        or _takes_along(one, other)
        or _takes_along(other, one)
    )


def can_lead(cards: Sequence[OracleCard]) -> bool:
    """Say whether just these cards may be a deck's commanders."""
    return can_command(cards[0]) if len(cards) == 1 else len(cards) == 2 and can_pair(*cards)


def is_background(card: OracleCard) -> bool:
    return {"Legendary", "Enchantment", "Background"} <= _types(card)


def color_identity(cards: Iterable[OracleCard]) -> set[str]:
    return {color for card in cards for color in card.color_identity}


def chooses_color(card: OracleCard) -> bool:
    """CR 903.4b: as a commander, it adds one color of its owner's choice."""
    return "is your commander, choose a color before the game begins" in card.faces[0].text


def _names_as_partner(card: OracleCard, partner: OracleCard) -> bool:
    return f"partner with {partner.faces[0].name.lower()}" in _abilities(card)


def _takes_along(card: OracleCard, other: OracleCard) -> bool:
    abilities = _abilities(card)
    is_doctor = "Creature" in _types(other) and other.faces[0].type_line.endswith("— Time Lord Doctor")
    return ("choose a background" in abilities and is_background(other)) or (
        "doctor's companion" in abilities and is_doctor
    )


def _types(card: OracleCard) -> set[str]:
    return set(card.faces[0].type_line.split())


def _abilities(card: OracleCard) -> set[str]:
    lines = {line.strip() for line in _REMINDER.sub("", card.faces[0].text).lower().splitlines()}
    # Older wording has "Friends forever" as a keyword of its own.
    return {"partner—friends forever" if line == "friends forever" else line for line in lines}
