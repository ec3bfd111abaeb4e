"""Says whether a deck may have its companion (CR 702.139)."""

import re
import tomllib
from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache

from loopfinder.decks.deck import Deck
from loopfinder.sources import OracleCard
from loopfinder.sources.card import mana_value
from loopfinder.sources.packaged import packaged

_CONDITION = re.compile(r"^Companion — ([^(\n]+)", re.MULTILINE)
_PERMANENTS = {"Artifact", "Battle", "Creature", "Enchantment", "Land", "Planeswalker"}
_TYPES = (_PERMANENTS | {"Instant", "Kindred", "Sorcery"}) - {"Land"}
# The keywords that stand for an activated ability, for a pool that lacks their reminder text.
_ACTIVATED = re.compile(
    r"(?im):|^(?:equip|crew|fortify|reconfigure|level up|outlast|saddle|station|unearth|\w*cycling|ninjutsu)\b"
)
_SIDE_BY_SIDE = ("split", "aftermath")  # CR 709.4: in a deck, such a card is both of its halves.
_LARGER = 20


def banned_cards(deck: Deck) -> list[str]:
    """Give the names of the cards that are banned in the role that they have."""
    names = [card.name for card, _ in deck.with_companions.cards if card.legality == "banned"]
    return sorted({*names, *(card.name for card in deck.companions if is_banned_as_companion(card))})


def is_banned_as_companion(card: OracleCard) -> bool:
    return card.name in _banned()


@cache
def _banned() -> list[str]:
    return list(tomllib.loads(packaged("commander.toml").read_text("utf-8"))["banned_as_companion"])


def companion_problems(deck: Deck, minimum: int) -> Iterator[str]:
    """`minimum` is the least size that the format allows a deck."""
    if len(deck.companions) > 1:
        yield f"The deck has {len(deck.companions)} companions, and may have one."
    for card in deck.companions:
        if not (found := _CONDITION.search(card.faces[0].text)):
            yield f"{card.name} cannot be a companion."
        elif "twenty cards more than the minimum" in found[1] and deck.size < minimum + _LARGER:
            yield f"{card.name} needs a deck of at least {minimum + _LARGER} cards."
        elif failing := _failing(found[1], deck):
            more = f" and {len(failing) - 1} more do" if failing[1:] else " does"
            yield f"{failing[0].name}{more} not meet the condition of {card.name}: {found[1].strip()}"


def _failing(condition: str, deck: Deck) -> list[OracleCard]:
    meets = _test(condition, deck)
    return [card for card, _ in deck.cards if not meets(card)]


def _test(condition: str, deck: Deck) -> Callable[[OracleCard], bool]:
    """A condition that is not understood is met by every card."""
    if found := re.search(r"only cards with (even|odd) mana values( and land cards)?", condition):
        parity, lands = int(found[1] == "odd"), bool(found[2])
        return lambda card: _value(card) % 2 == parity or (lands and "Land" in _types(card))
    if found := re.search(r"only cards with mana value (\d+) or greater and land cards", condition):
        least = int(found[1])
        return lambda card: _value(card) >= least or "Land" in _types(card)
    if found := re.search(r"permanent card in your starting deck has mana value (\d+) or less", condition):
        most = int(found[1])
        return lambda card: _value(card) <= most or not _types(card) & _PERMANENTS
    if found := re.search(r"creature card in your starting deck is an? (.+) card", condition):
        kinds = set(re.findall(r"[A-Z]\w+", found[1]))
        return lambda card: "Creature" not in _types(card) or bool(kinds & _types(card)) or _is_changeling(card)
    if "more than one of the same mana symbol" in condition:
        return lambda card: max(Counter(re.findall(r"\{[^}]*\}", _cost(card))).values(), default=0) <= 1
    if "nonland card in your starting deck has a different name" in condition:
        copies = dict(deck.cards)
        return lambda card: copies[card] == 1 or "Land" in _types(card)
    if "nonland card in your starting deck shares a card type" in condition:
        kinds_held = Counter(kind for card, _ in deck.cards for kind in sorted(_types(card) & _TYPES))
        commonest = max(kinds_held, key=kinds_held.__getitem__, default="")
        return lambda card: bool(_types(card) & {"Land", commonest})
    if "permanent card in your starting deck has an activated ability" in condition:
        return lambda card: not _types(card) & _PERMANENTS or _can_activate(card)
    return lambda card: True


def _can_activate(card: OracleCard) -> bool:
    """A basic land type brings a mana ability (CR 305.6). An ability in quotes is given to something else."""
    has_land_type = bool(_types(card) & {"Plains", "Island", "Swamp", "Mountain", "Forest"})
    return has_land_type or _ACTIVATED.search(re.sub(r'"[^"]*"', "", card.faces[0].text)) is not None


def _is_changeling(card: OracleCard) -> bool:
    return re.search(r"(?m)^Changeling|is every creature type", card.faces[0].text) is not None


def _types(card: OracleCard) -> set[str]:
    return {word for face in card.faces[: 2 if card.layout in _SIDE_BY_SIDE else 1] for word in face.type_line.split()}


def _cost(card: OracleCard) -> str:
    return "".join(face.mana_cost for face in card.faces[: 2 if card.layout in _SIDE_BY_SIDE else 1])


def _value(card: OracleCard) -> int:
    return mana_value(_cost(card))
