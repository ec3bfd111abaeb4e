"""Tests a card against a Scryfall search. Where a term that decides it is not understood, the answer is None."""

import operator
import re
from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any

from loopfinder.sources.card import OracleCard, OracleFace, mana_value
from loopfinder.sources.names import fold

_TOKEN = re.compile(r'-?\(|\)|(?:"[^"]*"|(?<=[:=])/(?:\\.|[^/\\])*/|[^\s()"])+')
_TERM = re.compile(r'([a-z]+)(<=|>=|!=|[:=<>])(?:"(.*)"|(.*))')
_REMINDER = re.compile(r" ?\([^()]*\)")
_SELF = re.compile(r"\bthis (?:creature|artifact|enchantment|land|permanent|spell|card|aura|equipment|vehicle|saga)\b")
_COMPARE: dict[str, Callable[[Any, Any], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "!=": operator.ne,
    "=": operator.eq,
}
COLORS = {"white": "w", "blue": "u", "black": "b", "red": "r", "green": "g", "colorless": "c"}
_PERMANENTS = {"artifact", "battle", "creature", "enchantment", "land", "planeswalker"}
_LAND_TYPES = {"plains": "w", "island": "u", "swamp": "b", "mountain": "r", "forest": "g"}
_DEEPEST = 50  # Parentheses.


def matches(query: str, card: OracleCard) -> bool | None:
    tokens = _TOKEN.findall(query)
    if not tokens or sum(token.endswith("(") for token in tokens) > _DEEPEST:
        return None
    answer = _any_of(tokens, card)
    return None if tokens else answer


def _any_of(tokens: list[str], card: OracleCard) -> bool | None:
    """Take tokens off the front, up to a closing parenthesis."""
    options: list[list[bool | None]] = [[]]
    while tokens and tokens[0] != ")":
        token = tokens.pop(0)
        if token.lower() == "or":
            options.append([])
        elif token.lower() != "and":
            if token in ("(", "-("):
                holds = _any_of(tokens, card)
                del tokens[:1]
            else:
                holds = _holds(token.removeprefix("-"), card)
            options[-1].append(None if holds is None else holds != token.startswith("-"))
    return _any(False if False in terms else None if None in terms else True for terms in options)


def _any(answers: Iterable[bool | None]) -> bool | None:
    found = set(answers)
    return True if True in found else None if None in found else False


def _holds(term: str, card: OracleCard) -> bool | None:
    if term.startswith("!"):
        return fold(term) in {fold(card.name), *(fold(face.name) for face in card.faces)}
    if not (found := _TERM.fullmatch(term.lower())):
        return fold(term) in fold(card.name)
    key, sign, value = found[1], found[2], found[3] or found[4] or ""
    if value.startswith("/"):  # In a regular expression, case tells \s from \S.
        value = term[found.end(2) :]
    match key:
        case "legal" | "f" | "format":
            return card.legality == "legal" if value in ("commander", "edh") else None
        case "id" | "identity" | "ci":
            return _colors(card.color_identity, "<=" if sign == ":" else sign, value)
        case "mv" | "cmc" | "manavalue":
            halves = card.faces if card.layout == "split" else card.faces[:1]
            return _number(str(sum(mana_value(face.mana_cost) for face in halves)), sign, value)
    return _any(_face_holds(key, sign, value, face) for face in card.faces)


def _face_holds(key: str, sign: str, value: str, face: OracleFace) -> bool | None:
    types, text = face.type_line.lower().split(), _REMINDER.sub("", face.text).lower()
    match key:
        case "t" | "type":
            return _finds(value, face.type_line) if value.startswith("/") else set(value.split()) <= set(types)
        case "o" | "oracle" | "fo" | "fulloracle":
            text = face.text.lower() if key.startswith("f") else text
            name = face.name.lower()
            return _finds(value, _SELF.sub("~", text.replace(name, "~")) if "~" in value else text)
        case "name":
            return _finds(value, face.name.lower())
        case "keyword" | "kw":
            listed = rf"(?m)^(?:[\w ]+, )*{re.escape(value)}(?![\w ]*\.$)\b"
            # A keyword action, or an ability that is only granted, is a word inside a sentence.
            return True if re.search(listed, text) else None if _is_an_action(value, text) else False
        case "c" | "color":
            return _colors(face.colors, ">=" if sign == ":" else sign, value)
        case "produces":
            return _colors(_produced(types, text), ">=" if sign == ":" else sign, value, colorless="c")
        case "m" | "mana":
            return _COMPARE[">=" if sign == ":" else sign](_symbols(face.mana_cost.lower()), _symbols(value))
        case "is" if value in ("permanent", "spell"):
            return bool(_PERMANENTS.intersection(types)) if value == "permanent" else "land" not in types
        case "pow" | "power":
            return _number(face.power, sign, value)
        case "tou" | "toughness":
            return _number(face.toughness, sign, value)
        case "loy" | "loyalty":
            return _number(face.loyalty, sign, value)
    return None


def _is_an_action(word: str, text: str) -> bool:
    return re.search(rf"(?:^|[,.:] |\bthen |\bmay ){re.escape(word)}\b", text, re.MULTILINE) is not None


def _finds(wanted: str, text: str) -> bool | None:
    if not wanted.startswith("/"):
        return wanted in text
    if re.search(r"\\s[mcshrp]", wanted):  # Scryfall's own shorthands, such as \sm for a mana symbol.
        return None
    try:
        return re.search(wanted[1:-1], text, re.IGNORECASE | re.MULTILINE) is not None
    except re.error:
        return None


def _number(printed: str | None, sign: str, value: str) -> bool | None:
    if printed is None:
        return False
    if not re.fullmatch(r"-?\d{1,9}", value):
        return None
    number = re.match(r"-?\d{1,9}", printed)  # A star counts as zero.
    return _COMPARE["=" if sign == ":" else sign](int(number[0]) if number else 0, int(value))


def _colors(held: Iterable[str], sign: str, value: str, colorless: str = "") -> bool | None:
    """`colorless` is what the letter C stands for: no color at all, or a sixth kind of mana."""
    have, letters = {color.lower() for color in held}, COLORS.get(value, value)
    if letters in ("m", "multicolor"):
        return (len(have) > 1) != (sign == "!=")
    if letters.isdecimal():
        return _number(str(len(have)), sign, letters)
    if not set(letters) <= set("wubrgc"):
        return None
    wanted = set(letters.replace("c", colorless))
    return _COMPARE["=" if sign == ">=" and not wanted else sign](have, wanted)


def _produced(types: list[str], text: str) -> set[str]:
    made = " ".join(re.findall(r"\badds? ([^.]*)", text))
    any_color = "wubrg" if re.search(r"\bcolors?\b|any type", made) else ""
    return {*re.findall(r"\{([wubrgc])\}", made), *any_color, *(_LAND_TYPES[t] for t in types if t in _LAND_TYPES)}


def _symbols(cost: str) -> Counter[str]:
    """Give the cost as a bag of symbols. Having a cost at all counts as one, so that no cost is less than {0}."""
    bag = Counter({"": int(bool(cost))})
    for braced, bare in re.findall(r"\{([^}]*)\}|(\d+|\w)", cost):
        symbol = braced or bare
        bag.update({"1": int(symbol[:9])} if symbol.isdecimal() else [symbol])
    return bag
