"""Compiles a card, face by face. Its name is taken out of its text first, and put back in each ability's label."""

import re
from collections import Counter
from dataclasses import replace
from functools import cache

from loopfinder.oracle import ir, vocabulary
from loopfinder.oracle.drafts import kind, swap
from loopfinder.oracle.grammar.mana import symbols_of
from loopfinder.oracle.grammar.nouns import singular
from loopfinder.oracle.grammar.ways_to_cast import OF_ITS_TYPES
from loopfinder.oracle.keywords import definitions
from loopfinder.oracle.layouts import joined
from loopfinder.oracle.parser import is_phrase_word
from loopfinder.oracle.permanents import permanent_abilities
from loopfinder.oracle.rewording import reworded
from loopfinder.oracle.spells import spell_abilities, with_cipher
from loopfinder.oracle.text import GRANTER, SELF, anonymizer, lines_of
from loopfinder.sources.card import OracleCard, OracleFace

_NAMED_TOKEN = re.compile(r'token named ([A-Z][\w -]*) with "|[Cc]reate ([A-Z][\w -]*), a legendary [^"]* with "')
_TIER = re.compile(r"^• [^—\n]+ — ((?:\{\w\})+) — ", re.M)
_OTHER_TARGET = re.compile(
    r"([^.\"]+)\. If (this spell|the gift) was (kicked|bargained|promised), (?=[^.]*target)"
    r"(?:instead ([^.]+)|([^.]+) instead)\."
)


def compiled(card: OracleCard) -> ir.Card:
    faces = tuple(_face(face, card) for face in card.faces)
    return ir.Card(card.name, joined(faces, card.layout), card.layout)


def restated_count() -> int:
    """Say how many passages `cards/restated.toml` puts in plainer words."""
    return len(_restatements())


@cache
def _restatements() -> list[tuple[str, str]]:
    return [(entry["text"], entry["means"]) for entry in definitions("restated")["passage"]]


def _face(face: OracleFace, card: OracleCard) -> ir.Face:
    words = _words(face)
    anonymize = anonymizer([card.name, face.name], bool(words & {"legendary", "planeswalker"}), _is_game_word)
    printed = {anonymize(line): line for line in lines_of(face.text)}
    lines = [_restate(anonymize(line)) for line in lines_of(face.text)]
    lines = [part for line in lines for part in lines_of(line)]
    is_spell = bool(words & {"instant", "sorcery"})
    lines = [part for line in lines for part in _with_gift(line, is_spell)]
    try:
        abilities = spell_abilities(lines) if is_spell else tuple(permanent_abilities(lines, words))
    except RecursionError:  # nested far deeper than any real card
        abilities = (ir.Unread(text=face.text),)
    if any(isinstance(one, ir.Keyword) and one.name == "devoid" for one in abilities):
        words -= vocabulary.COLORS
    if face.loyalty == "X":
        abilities += (ir.Enters(counters=(ir.AddCounters("loyalty", ir.X),), text="Its starting loyalty is X."),)
    if "Prowl" in face.text:
        types = tuple(kind(word) for word in sorted(words & vocabulary.CREATURE_TYPES))
        abilities = swap(abilities, OF_ITS_TYPES, kind(either=types, controller=ir.YOU)) if types else abilities
    result = ir.Face(
        face.name,
        words,
        symbols_of(face.mana_cost) if face.mana_cost else None,
        _number(face.power),
        _number(face.toughness),
        _number(face.loyalty),
        _labelled(abilities, printed, face.name),
    )
    return with_cipher(result) if "Cipher" in lines else result


def _with_gift(line: str, is_spell: bool) -> list[str]:
    """Give the lines that a gift stands for (CR 702.174b). Any other line stays as it is."""
    gift = definitions("keywords")["gifts"].get(line.removeprefix("Gift ")) if line.startswith("Gift ") else None
    if gift is None:
        return [line]
    giving = f"the gift was promised, the chosen player {gift}."
    if is_spell:
        return ["~ has a gift", f"If {giving}"]
    return ["~ has a gift", "As ~ enters, if the gift was promised, choose an opponent.", f"When ~ enters, if {giving}"]


def _is_game_word(word: str) -> bool:
    return singular(word) is not None or is_phrase_word(word)


def _words(face: OracleFace) -> frozenset[str]:
    types = face.type_line.lower().replace("’", "'").replace("time lord", "time_lord").replace("—", " ").split()
    colors = (vocabulary.COLOR_OF[letter] for letter in face.colors if letter in vocabulary.COLOR_OF)
    return frozenset((*(word.replace("_", " ") for word in types), *colors))


def _number(printed: str | None) -> int | None:
    if printed is None:
        return None
    return int(printed) if re.fullmatch(r"[+-]?[0-9]{1,9}", printed) else 0


def _restate(line: str) -> str:
    for text, means in _restatements():
        line = line.replace(text, means)
    if token := _NAMED_TOKEN.search(line):
        line = re.sub(r'"[^"]*"', lambda quote: _unnamed(quote[0], token[1] or token[2]), line)
    if line.startswith("Tiered\n"):  # CR 702.183a
        line = _TIER.sub(r"+ \1 — ", line.replace("Tiered", "Choose one —", 1))
    if two := _OTHER_TARGET.fullmatch(line):  # CR 601.2c: only one of the two has its targets chosen
        line = f"If {two[2]} wasn't {two[3]}, {two[1]}. If {two[2]} was {two[3]}, {two[4] or two[5]}."
    line = reworded(line)
    return re.sub(r"(?<=enters tapped\.) As it enters", "\nAs ~ enters", line)


def _unnamed(quote: str, name: str) -> str:
    """In a token's ability its name is itself, and in an ability which that grants, the granter."""
    own, mark, granted = quote.partition(" '")
    pattern = rf"(?<!named )\b{re.escape(name)}\b"
    return re.sub(pattern, SELF, own) + mark + re.sub(pattern, GRANTER, granted)


def _labelled(abilities: ir.Abilities, printed: dict[str, str], name: str) -> ir.Abilities:
    """Give each ability its printed words, and tell apart those that share them."""
    seen: Counter[str] = Counter()
    labelled = []
    # A keyword's own abilities get first claim on its line, since they are what messages name.
    order = sorted(range(len(abilities)), key=lambda i: isinstance(abilities[i], ir.Keyword))
    for i in order:
        text = printed.get(abilities[i].text) or abilities[i].text.replace(SELF, name).replace(GRANTER, name)
        seen[text] += 1
        labelled.append((i, replace(abilities[i], text=text if seen[text] == 1 else f"{text} ({seen[text]})")))
    return tuple(ability for _, ability in sorted(labelled, key=lambda pair: pair[0]))
