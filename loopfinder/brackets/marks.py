"""Land denial and extra turns, from a card's words. Most such text is about opponents, so the IR leaves it unread."""

from __future__ import annotations

import re
from collections.abc import Iterator

from loopfinder.brackets.limits import limits
from loopfinder.oracle.text import lines_of
from loopfinder.sources import OracleCard

_NUMBERS = "one two three four five six seven eight nine ten".split()  # noqa: SIM905
_LANDS = r"(?:nonbasic )?(?:lands|plains|islands|swamps|mountains|forests)"
_TYPES = r"(?:(?:artifacts|creatures|enchantments|planeswalkers)(?:,? and|,? or|,) )*"
_END = r"(?=[.,]| and | or | instead| at the | other than this| to their owners' hands| with the same name|$)"
_DENIALS = (
    rf"\b(?:destroy|exile|return) all (?:other )?{_TYPES}(?:{_LANDS}|permanents){_END}(?!.*\bexcept\b)",
    rf"each (?:player|opponent)\b[^.]* sacrifices (?:all|x|half the|a third of the|{{many}}) {_TYPES}{_LANDS}",
    r"each player chooses from the lands[^.]* sacrifices the rest",
    rf"^{_LANDS} don't untap during their controllers' untap steps",
    r"(?:players|opponents) can't untap more than \w+ (?:nonbasic )?(?:lands?|permanents?)\b",
    r"players skip their untap steps",
    r"^permanents don't untap during their controllers' untap steps",
    r"\bnonbasic lands are (?:plains|islands|swamps|mountains|forests)\b(?! in addition)",
    r"if a land is tapped for mana, it produces [^.]* instead of any other type",
)
_LEAVES_ENOUGH = re.compile(r"search(?:es)? their librar|chooses (?:five|six|seven) lands")
_EXTRA_TURN = re.compile(r"(?<!opponent )(?<!that player )\btakes? (?:an|\w+) extra turns?")


def denies_lands(card: OracleCard) -> bool:
    """It takes, keeps tapped or changes many lands of every player, and does not replace them."""
    many = "|".join(_NUMBERS[limits().mass - 1 :])
    denial = re.compile("|".join(_DENIALS).replace("{many}", many))
    return any(denial.search(line) and not _LEAVES_ENOUGH.search(line) for line in _lines(card))


def takes_turns(card: OracleCard) -> bool:
    """It can give you an extra turn."""
    return any(_EXTRA_TURN.search(line) for line in _lines(card))


def _lines(card: OracleCard) -> Iterator[str]:
    return (line.lower() for face in card.faces for line in lines_of(face.text))
