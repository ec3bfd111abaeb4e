"""Reads keywords, keyword actions and predefined tokens, which `cards/` defines in ordinary rules text."""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import replace
from functools import cache, partial
from typing import Any

from loopfinder.oracle import ir, vocabulary
from loopfinder.oracle.drafts import kind, permanents, require
from loopfinder.oracle.grammar import ways_to_cast
from loopfinder.oracle.lines import read_ability, read_line
from loopfinder.oracle.parser import Parser, Reading, later_phrases, phrases, read, scanner
from loopfinder.oracle.scope import Scope
from loopfinder.oracle.text import sentences_of
from loopfinder.sources.packaged import packaged


@cache
def definitions(name: str) -> dict[str, Any]:
    return tomllib.loads(packaged(f"{name}.toml").read_text(encoding="utf-8"))


@cache
def token(name: str) -> ir.Face:
    """Give a predefined token (CR 111.10), such as "Treasure". Raises KeyError for any other name."""
    entry = definitions("tokens")[name.title()]
    abilities = tuple(ability for line in entry["text"].splitlines() for ability in read_line(line))
    cost, size = entry.get("cost") and tuple(entry["cost"]), entry.get("size")
    return ir.Face(name.title(), frozenset(entry["types"].lower().split()), cost, size, size, abilities=abilities)


@scanner("predefined")
def _predefined(parser: Parser, at: int) -> Iterator[Reading]:
    for end in (at + 1, at + 2, at + 3):
        if (name := " ".join(parser.tokens[at:end]).title()) in definitions("tokens"):
            yield end, token(name)


def _name_of(pattern: str) -> str:
    return re.split(r" [<\[(—!]| x\b", re.sub(r"^<.*?> ", "", pattern))[0]


def _fill(template: str, given: tuple[str | None, ...]) -> str:
    return re.sub(r"\$(\d)", lambda slot: given[int(slot[1]) - 1] or "", template)


def _spelled_out(name: str, template: str, *given: str | None) -> ir.Abilities:
    abilities: list[ir.Ability] = [ir.Keyword(name)]
    for line in _fill(template, given).splitlines():
        meaning = read_ability(line)
        require(meaning)
        abilities += (replace(one, keyword=name) if isinstance(one, ir.Activated) else one for one in meaning or ())
    label = " ".join([name.capitalize(), *filter(None, given)]).replace("} {", "}{").replace(" ,", ",")
    return tuple(replace(one, text=label) for one in abilities)


def _never_used(name: str, *_: object) -> ir.Abilities:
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
    patterns = ["ward", "morph", "disguise", "toxic", *ways_to_cast.NAMES]
    patterns += [*data["words"], *data["options"], *data["abilities"]]
    return {name: name for name in map(_name_of, patterns)}


def _of_one_keyword(abilities: ir.Abilities) -> ir.Abilities:
    name = next(one.name for one in abilities if isinstance(one, ir.Keyword))
    return tuple(replace(one, of_keyword=name) for one in abilities)


def _protection(*qualities: ir.Filter | None) -> ir.Abilities:
    return ir.Keyword("protection"), *(ir.Protection(quality) for quality in qualities if quality)


def _morph(name: str, cost: ir.Effects, *more: ir.Effect) -> ir.Abilities:
    """Give the abilities of morph or disguise (CR 702.37, 702.168).

    A disguised creature's ward binds only opponents.
    """
    down = ir.Is(ir.SELF, kind("face-down"))
    return (
        ir.Keyword(name, text=name.capitalize()),
        ir.Guise("morph", (ir.PayMana(("3",)),), face_down=True, text="Cast it face down"),
        ir.Activated(Scope().cost(cost), (ir.TurnFace(), *more), condition=down, special=True, text="Turn it face up."),
    )


def _bestow(cost: ir.Effects) -> ir.Abilities:
    """Give the abilities of bestow (CR 702.103)."""
    aura = ir.Becomes(frozenset({"aura"}), frozenset({"creature"})), ir.Gains((ir.Enchant(permanents("creature")),))
    return ir.Keyword("bestow"), ir.Guise("bestow", Scope().cost(cost), aura, text="Bestow")


def _mutate(cost: ir.Effects) -> ir.Abilities:
    """Give the abilities of mutate (CR 702.140)."""
    merge = ir.Merge(ir.Target(ir.Filter(frozenset({"creature"}), frozenset({"human"}), owner=ir.YOU)))
    return ir.Keyword("mutate"), ir.Guise(
        "mutate", Scope().cost(cost), (ir.Gains((ir.Spell((merge,)),)),), text="Mutate"
    )


def _prototype(symbols: tuple[str, ...], size: tuple[int, int]) -> ir.Abilities:
    """Give the abilities of prototype (CR 702.160)."""
    colors = frozenset(vocabulary.COLOR_OF[letter] for letter in "".join(symbols) if letter in vocabulary.COLOR_OF)
    changes = ir.Repriced(symbols), ir.Becomes(colors), ir.BaseSize(*size)
    return ir.Keyword("prototype"), ir.Guise("prototype", None, changes, text="Prototype")


def _tribute(number: int) -> ir.Abilities:
    """Give the abilities of tribute (CR 702.104a)."""
    paying = ir.May((ir.AddCounters("+1/+1", number), ir.Mark("tribute")), ir.CHOSEN_PLAYER)
    return ir.Keyword("tribute"), ir.Enters(effects=(ir.Name("opponent"), paying))


def _enchant(what: ir.Subject) -> ir.Abilities:
    return ir.Keyword("enchant"), ir.Enchant(Scope().term(what))


later_phrases("keyword abilities", _keyword_rows)
later_phrases("keyword name", _keyword_names)
later_phrases("keyword action", partial(_action_rows, "actions"))

phrases("quality", {
    "<adjective>": lambda quality: quality,
    "<plural>": lambda sources: replace(sources, words=sources.words - {"card"}, zone=None),
    "everything": kind(),
    "(all colors|each color)": kind(without=frozenset({"colorless"})),
    "the chosen color": kind("chosen"),
})  # fmt: skip

phrases("keyword abilities", {
    "protection from <quality> [and from <quality>]": _protection,
    "protection from <quality> , from <quality> , and from <quality>": _protection,
    "enchant <targetable>": _enchant,
    "toxic <digits>": lambda n: (ir.Keyword("toxic", text=f"Toxic {n}"), ir.Toxic(n, text=f"Toxic {n}")),
    "morph [—] <price>": partial(_morph, "morph"),
    "disguise <price>": partial(_morph, "disguise"),
    "megamorph <price>": lambda cost: _morph("megamorph", cost, ir.AddCounters("+1/+1")),
    "tribute <digits>": _tribute,
    "bestow [—] <price>": _bestow,
    "mutate <price>": _mutate,
    "prototype <symbols> — <size>": _prototype,
    "ward [—] <price>": lambda cost: (ir.Keyword("ward"), ir.Ward(Scope().cost(cost))),
    "ward — <anything>": lambda _: (ir.Keyword("ward"), ir.Rule("opponents only", detail="target")),
})  # fmt: skip

phrases("keyword", {"<keyword abilities>": _of_one_keyword})

phrases("keywords", {
    "<keyword>": lambda abilities: abilities,
    "<keyword> (,|;) <keywords>": lambda abilities, rest: abilities + rest,
})  # fmt: skip
later_phrases("clause", partial(_action_rows, "clauses"))
