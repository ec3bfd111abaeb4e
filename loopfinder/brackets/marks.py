"""Finds land denial and extra turns in a card's words. Most such text is about opponents, so the IR lacks it."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from loopfinder.brackets.limits import limits
from loopfinder.oracle.text import lines_of
from loopfinder.sources import OracleCard

_NUMBERS = "one two three four five six seven eight nine ten".split()  # noqa: SIM905
_LANDS = r"(?:nonbasic )?(?:lands|plains|islands|swamps|mountains|forests)"
_TYPES = r"(?:(?:artifacts|creatures|enchantments|planeswalkers)(?:,? and|,? or|,) )*"
_PERMANENTS = r"(?:non(?!land)\w+,? )*permanents"
_END = (
    r"(?=[.,]| and | or | instead| at the | other than this| to their owners' hands| with the same name"
    r"| (?:your )?opponents control| you don't control|$)"
)
_EVERYONE = r"each (?:player|opponent)"
_TAPPED = r"whenever (?:a land is tapped|(?:a player|an opponent) taps a land) for mana,"
_TAKES = (
    rf"\b(?:destroy|exile|return) all (?:other )?{_TYPES}(?:{_LANDS}|{_PERMANENTS}){_END}(?!.*\bexcept\b)",
    rf"{_EVERYONE}\b[^.]* (?:sacrifices|exiles|returns) (?:all|x|half the|a third of the|{{many}}) {_TYPES}{_LANDS}",
    rf"{_EVERYONE} sacrifices a land[^.]* for each card in",
    rf"{_EVERYONE} chooses (?:from (?:among )?the|an?|{{few}}) (?:lands?|permanents?)\b[^.]* sacrifices the rest",
    rf"{_EVERYONE} separates all (?:nontoken )?lands\b.* two piles.* (?:destroy|sacrifices?) all lands",
    r"for each land, destroy that land",
    rf"{_TAPPED} (?:return|destroy|exile|sacrifice) (?:it|that land)",
)
_KEEPS_TAPPED = (
    rf"^(?:{_LANDS}|permanents)(?: your opponents control)? don't untap during their controllers' untap steps",
    r"(?:players|opponents) can't untap more than \w+ (?:nonbasic )?(?:lands?|permanents?)\b",
    r"players skip their untap steps",
    rf"{_TAPPED} (?:it|that land) doesn't untap",
)
_CHANGES = (
    r"\bnonbasic lands are (?:plains|islands|swamps|mountains|forests)\b(?! in addition)",
    r"(?:if (?:a land is )?|\blands )tapped for mana,? (?:\w+ )?produces? [^.]* instead of any other (?:type|color)",
)
_DENIALS = "|".join((*_TAKES, *_KEEPS_TAPPED, *_CHANGES))
_LEAVES_ENOUGH = re.compile(
    r"search(?:es)? their librar|chooses (?:five|six|seven) lands"
    r"|chooses one of the exiled cards and puts it onto the battlefield"
)
_EXTRA_TURN = re.compile(r"(?<!opponent )(?<!that player )\btakes? (?:an|\w+) extra turns?")


def denies_lands(card: OracleCard) -> bool:
    """Say whether it takes, keeps tapped or changes many lands of every player, and does not replace them."""
    return any(map(_denies, _lines(card)))


def gives_land_denial(produces: Iterable[str]) -> bool:
    """Say whether the catalog counts mass land denial among a combo's results."""
    return any(name.lower() == "mass land denial" or _denies(name.lower()) for name in produces)


def gives_turns(produces: Iterable[str]) -> bool:
    """By the catalog's account, the combo chains extra turns for you."""
    return any(re.fullmatch(r"(?i)(?:near-)?infinite (?:extra )?turns(?! for .*opponent).*", name) for name in produces)


def _denies(line: str) -> bool:
    mass = limits().mass
    denial = _DENIALS.replace("{many}", f"(?:{'|'.join(_NUMBERS[mass - 1 :])})")
    denial = denial.replace("{few}", f"(?:{'|'.join(_NUMBERS[: mass - 1])})")
    return re.search(denial, line) is not None and not _LEAVES_ENOUGH.search(line)


def takes_turns(card: OracleCard) -> bool:
    """Say whether it can give you an extra turn."""
    return any(_EXTRA_TURN.search(line) for line in _lines(card))


def _lines(card: OracleCard) -> Iterator[str]:
    return (line.lower() for face in card.faces for line in lines_of(face.text))
