"""Keywords, keyword actions and predefined tokens, which `cards/` defines in ordinary rules text."""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import replace
from functools import cache, partial
from typing import Any

from loopfinder.oracle import ir
from loopfinder.oracle.drafts import kind, require, unzoned
from loopfinder.oracle.lines import Abilities, read_ability, read_line
from loopfinder.oracle.parser import Parser, Reading, later_phrases, phrases, read, scanner
from loopfinder.oracle.scope import Scope
from loopfinder.oracle.text import sentences_of
from loopfinder.sources.packaged import packaged


@cache
def definitions(name: str) -> dict[str, Any]:
    return tomllib.loads(packaged(f"{name}.toml").read_text(encoding="utf-8"))


@cache
def token(name: str) -> ir.Face:
    """A predefined token (CR 111.10), such as "Treasure". Raises KeyError for any other name."""
    entry = definitions("tokens")[name.title()]
    abilities = tuple(ability for line in entry["text"].splitlines() for ability in read_line(line))
    return ir.Face(name.title(), frozenset(entry["types"].lower().split()), abilities=abilities)


@scanner("predefined")
def _predefined(parser: Parser, at: int) -> Iterator[Reading]:
    if parser.tokens[at].title() in definitions("tokens"):
        yield at + 1, token(parser.tokens[at])


def _name_of(pattern: str) -> str:
    return re.split(r" [<\[(—!]", re.sub(r"^<.*?> ", "", pattern))[0]


def _fill(template: str, given: tuple[str | None, ...]) -> str:
    return re.sub(r"\$(\d)", lambda slot: given[int(slot[1]) - 1] or "", template)


def _spelled_out(name: str, template: str, *given: str | None) -> Abilities:
    abilities: list[ir.Ability] = [ir.Keyword(name)]
    for line in _fill(template, given).splitlines():
        meaning = read_ability(line)
        require(meaning)
        abilities += (replace(one, keyword=name) if isinstance(one, ir.Activated) else one for one in meaning or ())
    label = " ".join([name.capitalize(), *filter(None, given)]).replace("} {", "}{").replace(" ,", ",")
    return tuple(replace(one, text=label) for one in abilities)


def _never_used(name: str, *_: object) -> Abilities:
    return ir.Keyword(name), ir.Unread(activated=True, text=name.capitalize())


def _keyword_rows() -> dict[str, object]:
    data = definitions("keywords")
    rows: dict[str, object] = {
        word: (ir.Keyword(_name_of(word), text=_name_of(word).capitalize()),) for word in data["words"]
    }
    rows |= {pattern: partial(_never_used, _name_of(pattern)) for pattern in data["options"]}
    for pattern, text in data["abilities"].items():
        rows[pattern.replace("<", "<$")] = partial(_spelled_out, _name_of(pattern), text)
    return rows


def _action(template: str, *given: str | None) -> ir.Effects:
    effects: ir.Effects = ()
    for sentence in sentences_of(_fill(template, given)):
        meaning = read("sentence", sentence)
        require(meaning is not None)
        effects += meaning
    return effects


def _action_rows(table: str) -> dict[str, object]:
    rows = definitions("keywords")[table].items()
    return {pattern.replace("<", "<$"): partial(_action, text) for pattern, text in rows}


def _keyword_names() -> dict[str, object]:
    data = definitions("keywords")
    return {name: name for name in map(_name_of, ["ward", *data["words"], *data["options"], *data["abilities"]])}


def _protection(*qualities: ir.Filter | None) -> Abilities:
    return ir.Keyword("protection"), *(ir.Protection(quality) for quality in qualities if quality)


def _enchant(what: ir.Subject) -> Abilities:
    return ir.Keyword("enchant"), ir.Enchant(Scope().term(what))


later_phrases("keyword", _keyword_rows)
later_phrases("keyword name", _keyword_names)
later_phrases("keyword action", partial(_action_rows, "actions"))

phrases("quality", {
    "<adjective>": lambda quality: quality,
    "<plural>": unzoned,
    "everything": kind(),
    "(all colors|each color)": kind(without=frozenset({"colorless"})),
    "the chosen color": kind("chosen"),
})  # fmt: skip

phrases("keyword", {
    "protection from <quality> [and from <quality>]": _protection,
    "protection from <quality> , from <quality> , and from <quality>": _protection,
    "enchant <targetable>": _enchant,
    "ward [—] <price>": lambda cost: (ir.Keyword("ward"), ir.Ward(Scope().cost(cost))),
    "ward — <anything>": lambda _: (ir.Keyword("ward"), ir.Rule("opponents only", detail="target")),
})  # fmt: skip

phrases("keywords", {
    "<keyword>": lambda abilities: abilities,
    "<keyword> (,|;) <keywords>": lambda abilities, rest: abilities + rest,
})  # fmt: skip
later_phrases("clause", partial(_action_rows, "clauses"))
