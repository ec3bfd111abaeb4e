"""From a card to its faces' abilities, including the frames that span lines: Sagas, Classes and levelers."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import cache, lru_cache

from loopfinder.oracle import ir, vocabulary
from loopfinder.oracle.drafts import at_least
from loopfinder.oracle.grammar.mana import symbols_of
from loopfinder.oracle.grammar.nouns import singular
from loopfinder.oracle.instructions import read_effects
from loopfinder.oracle.keywords import definitions
from loopfinder.oracle.lines import Abilities, gated, read_ability, read_line, without_label
from loopfinder.oracle.parser import is_phrase_word, read
from loopfinder.oracle.scope import Scope
from loopfinder.oracle.text import GRANTER, SELF, anonymizer, lines_of
from loopfinder.sources.card import OracleCard, OracleFace

_CHAPTERS = {"I": 1, "II": 2, "III": 3, "IV": 4, "V": 5, "VI": 6}
# On an instant or sorcery, these open an ability of the card rather than an instruction.
_ABOUT_THE_SPELL = re.compile(
    r"(This spell|~) (costs|can't|has)|As an additional cost|Cast this spell|When you (cast|cycle|discard) (this|~)"
    r"|[^.]*(rather than pay this spell's|(may|can't) cast (this|~)|this spell costs|this spell can't|opening hand)"
    r"|If (~|this card) would|[^.\"]*: |(When|Whenever|At )[^.]*\b[^.]*this card|Spend only|A deck can"
)


@lru_cache(maxsize=1 << 16)
def compile_card(card: OracleCard) -> ir.Card:
    """What a card does. Text that is not understood is kept as `Unread` and `Opaque`."""
    return ir.Card(card.name, tuple(_face(face, card) for face in card.faces), card.layout)


def restated_count() -> int:
    """How many passages `cards/restated.toml` puts in plainer words."""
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
    try:
        abilities = _spell(lines) if words & {"instant", "sorcery"} else tuple(_permanent(lines, words))
    except RecursionError:  # nested far deeper than any real card
        abilities = (ir.Unread(text=face.text),)
    if any(isinstance(one, ir.Keyword) and one.name == "devoid" for one in abilities):
        words -= vocabulary.COLORS
    return ir.Face(
        face.name,
        words,
        symbols_of(face.mana_cost) if face.mana_cost else None,
        _number(face.power),
        _number(face.toughness),
        _number(face.loyalty),
        _labelled(abilities, printed, face.name),
    )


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
    return re.sub(r"(?<=enters tapped\.) As it enters", "\nAs ~ enters", line)


def _labelled(abilities: Abilities, printed: dict[str, str], name: str) -> Abilities:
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


def _spell(lines: list[str]) -> Abilities:
    abilities: list[ir.Ability] = []
    instructions: list[str] = []
    for line in lines:
        text = without_label(line)
        is_keyword = not text.endswith((".", '"')) or re.match(r"[A-Z][\w -]*—", text) or read("keywords", text)
        if "\n" not in text and (is_keyword or _ABOUT_THE_SPELL.match(text)):
            abilities += read_line(line)
        elif instructions and "instead" in text and "\n" not in text + instructions[-1]:
            instructions[-1] += " " + text
        else:
            instructions.append(text)
    if ir.Keyword("haunt") in abilities:  # its definition is a creature's
        abilities.append(ir.Unread(text="Haunt"))
    if ir.Keyword("rebound") in abilities:
        instructions.append(definitions("keywords")["frames"]["rebound"])
    if instructions:
        scope = Scope(knows_x=True)
        if any(isinstance(one, ir.Extra) and not one.optional for one in abilities):
            scope.cost(next(one.cost for one in abilities if isinstance(one, ir.Extra) and not one.optional))
        effects = tuple(effect for text in instructions for effect in read_effects(text, scope))
        abilities.append(ir.Spell(effects, text="\n".join(instructions)))
    return tuple(abilities)


def _permanent(lines: list[str], words: frozenset[str]) -> Iterator[ir.Ability]:
    gate = at_least(ir.Marks("cast")) if "room" in words else None  # CR 709.5d: only a cast half enters unlocked
    chapters = [match for line in lines if (match := re.match(r"([IV]+(?:, [IV]+)*) — (.*)", line, re.S))]
    if chapters and "saga" in words:
        yield from _saga(chapters)
        lines = [line for line in lines if not any(line == chapter[0] for chapter in chapters)]
    for line in lines:
        if level := re.fullmatch(r"((?:\{\w+\})+): Level (\d)", line):
            yield _class_level(line, symbols_of(level[1]), int(level[2]))
            gate = at_least(ir.Marks("level"), int(level[2]) - 1)
        elif band := re.fullmatch(r"LEVEL (\d{1,3})(?:-(\d{1,3})|\+)", line):
            gate = at_least(ir.Counters("level"), int(band[1]))
            if band[2]:
                gate = ir.All((gate, ir.Compare(ir.Counters("level"), "<=", int(band[2]))))
        elif gate and (size := re.fullmatch(r"(\d{1,3})/(\d{1,3})", line)):
            yield ir.Modify(ir.SELF, (ir.BaseSize(int(size[1]), int(size[2])),), condition=gate, text=line)
        elif station := re.fullmatch(r"(\d{1,3})\+ \| (.*)", line, re.S):
            gate = at_least(ir.Counters("charge"), int(station[1]))
            yield from gated(read_line(station[2]), gate)
        elif sides := _sides(line):
            yield from sides
        else:
            yield from gated(read_line(line), gate) if gate else read_line(line)


def _class_level(line: str, cost: tuple[str, ...], level: int) -> ir.Ability:
    """CR 716.2a. A Class bears one "level" mark for each level past the first."""
    effects = (ir.Mark("level"), ir.Action(f"level {level}", by=ir.SELF))
    below = ir.Compare(ir.Marks("level"), "==", level - 2)
    return ir.Activated((ir.PayMana(cost),), effects, timing="sorcery", condition=below, text=line)


def _sides(line: str) -> Abilities:
    """CR 614.12c: "choose Khans or Dragons", with an ability for each word."""
    match = re.fullmatch(r"(As [^,]+ enters, choose (\w+) or (\w+)\.)\n• \2 — (.*)\n• \3 — (.*)", line)
    if match is None:
        return ()
    one, other = match[2].lower(), match[3].lower()
    choice = ir.Enters(effects=(ir.Name("word", (one, other)),), text=match[1])
    return (
        choice,
        *gated(read_line(match[4]), at_least(ir.Marks(one))),
        *gated(read_line(match[5]), at_least(ir.Marks(other))),
    )


def _saga(chapters: list[re.Match[str]]) -> Iterator[ir.Ability]:
    """CR 714. The last chapter ends by sacrificing the Saga, in place of the state-based action."""
    for line in definitions("keywords")["frames"]["saga"].splitlines():
        yield from (replace(one, text=line) for one in read_ability(line) or ())
    numbered = [(_CHAPTERS.get(numeral, 0), match) for match in chapters for numeral in match[1].split(", ")]
    final = max(number for number, _ in numbered)
    lore = ir.Counters("lore")
    for number, match in numbered:
        effects = read_effects(without_label(match[2]), Scope())
        if number == final:
            effects += (ir.If(at_least(lore, final), (ir.Sacrifice(ir.SELF),)),)
        reached = ir.All((at_least(lore, number), ir.Compare(ir.Arithmetic("-", lore, ir.THAT_MUCH), "<", number)))
        yield ir.Triggered((ir.On("counters", ir.SELF, detail=("lore",)),), effects, provided=reached, text=match[0])
