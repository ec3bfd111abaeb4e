"""Says which cards fit a catalog template, such as "Persist Creature"."""

import re

from loopfinder.sources.card import OracleCard
from loopfinder.sources.catalog import Ingredient
from loopfinder.sources.queries import COLORS, matches

_NAME = re.compile(
    r"(?P<words>[a-z ]+?)(?: cards?)?"
    r"(?: with (?:mv ?(?P<value>[<>]?= ?\d+)|(?P<keywords>\w+(?: or \w+)*))| castable for (?P<free>\{0\}))?"
)


def fits(template: Ingredient, card: OracleCard) -> bool | None:
    """Say whether a card fits, or None if that is unknown.

    A template's name can show that it does, but only its search that it does not.
    """
    if template.query:
        return matches(template.query, card)
    return matches(_query_of(template.name), card) or None


def _query_of(name: str) -> str:
    if not (found := _NAME.fullmatch(name.lower())):
        return ""
    terms = [_word(word) for word in found["words"].split()]
    if found["value"]:
        terms.append(f"mv{found['value'].replace(' ', '')}")
    if found["keywords"]:
        terms.append(f"(keyword:{found['keywords'].replace(' or ', ' or keyword:')})")
    if found["free"]:
        terms.append("mana={0}")
    return " ".join(terms)


def _word(word: str) -> str:
    if word.startswith("non"):
        return f"-{_word(word.removeprefix('non'))}"
    if word == "permanent":
        return "is:permanent"
    return f"c:{word}" if word in COLORS else f"(t:{word} or keyword:{word})"
