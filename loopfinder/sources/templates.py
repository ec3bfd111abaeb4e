"""Which cards fit a catalog template, such as "Persist Creature". What cannot be read fits no card."""

import operator
import re

from loopfinder.sources.card import OracleCard, mana_value
from loopfinder.sources.catalog import Piece

_TOKEN = re.compile(r'-?\(|\)|(?:[^\s()"/]|"[^"]*"|/[^/]*/)+')
_TERM = re.compile(r'([a-z]+)(<=|>=|!=|[:=<>])"?(.*?)"?')
_NAME = re.compile(
    r"(?P<words>[a-z ]+?)(?: cards?)?"
    r"(?: with (?:mv ?(?P<value>[<>]?= ?\d+)|(?P<keywords>\w+(?: or \w+)*))| castable for (?P<free>\{0\}))?"
)
_REMINDER = re.compile(r" ?\([^()]*\)")
_COMPARE = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge, "!=": operator.ne}
_COLORS = {"white": "W", "blue": "U", "black": "B", "red": "R", "green": "G"}
_PERMANENTS = ("artifact", "battle", "creature", "enchantment", "land", "planeswalker")


class _Unread(Exception):
    pass


def fits(template: Piece, card: OracleCard) -> bool:
    """By its Scryfall search if the file has one, and otherwise by its name."""
    try:
        tokens = _TOKEN.findall((template.query or _query_of(template.name)).lower())
        return _any_of(tokens, card) and not tokens
    except (_Unread, RecursionError):
        return False


def _query_of(name: str) -> str:
    if not (found := _NAME.fullmatch(name.lower())):
        raise _Unread
    terms = [_word(word) for word in found["words"].split()]
    terms += [f"mv{found['value'].replace(' ', '')}"] if found["value"] else []
    terms += [f"(keyword:{found['keywords'].replace(' or ', ' or keyword:')})"] if found["keywords"] else []
    return " ".join(terms + ["mana={0}"] * bool(found["free"]))


def _word(word: str) -> str:
    if word.startswith("non"):
        return f"-t:{word.removeprefix('non')}"
    if word == "permanent":
        return "is:permanent"
    return f"c:{word}" if word in _COLORS else f"(t:{word} or keyword:{word})"


def _any_of(tokens: list[str], card: OracleCard) -> bool:
    """Takes tokens off the front, up to a closing parenthesis."""
    options = [True]
    while tokens and tokens[0] != ")":
        token = tokens.pop(0)
        if token == "or":
            options.append(True)
        elif token.endswith("("):
            options[-1] &= _any_of(tokens, card) != token.startswith("-")
            del tokens[:1]
        elif token != "and":
            options[-1] &= _holds(token.removeprefix("-"), card) != token.startswith("-")
    return any(options)


def _holds(term: str, card: OracleCard) -> bool:
    if not (found := _TERM.fullmatch(term)):
        raise _Unread
    key, sign, value = found.groups()
    face = card.faces[0]
    types, text = face.type_line.lower().split(), _REMINDER.sub("", face.text).lower()
    numbers = {"mv": str(mana_value(face.mana_cost)), "pow": face.power, "tou": face.toughness}
    match key:
        case "t" | "type":
            return set(value.split()) <= set(types)
        case "o" | "oracle" if not value.startswith("/"):
            return value.replace("~", face.name.lower()) in text
        case "keyword" | "kw":
            return re.search(rf"(?m)^(?:[\w ]+, )*{re.escape(value)}(?![\w ]*\.$)\b", text) is not None
        case "c" | "color" if value in _COLORS or value.upper() in _COLORS.values():
            return _COLORS.get(value, value.upper()) in face.colors
        case "mana" | "m" if sign in ":=":
            return value in face.mana_cost.lower() if sign == ":" else value == face.mana_cost.lower()
        case "is" if value == "permanent":
            return any(kind in types for kind in _PERMANENTS)
        case "legal" | "f" | "format" if value == "commander":
            return card.legality == "legal"
        case "mv" | "pow" | "tou" if value.isdecimal():
            number = numbers[key] or ""
            return number.isdecimal() and _COMPARE.get(sign, operator.eq)(int(number), int(value))
    raise _Unread
