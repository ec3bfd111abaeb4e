"""Compiles a card's faces to abilities, including the frames that span lines: Sagas, Classes and levelers."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import cache

from loopfinder.oracle import ir, vocabulary
from loopfinder.oracle.drafts import at_least, kind, none, swap
from loopfinder.oracle.grammar.events import THIS_DOOR
from loopfinder.oracle.grammar.mana import symbols_of
from loopfinder.oracle.grammar.nouns import singular
from loopfinder.oracle.grammar.ways_to_cast import OF_ITS_TYPES, TRANSFORMED
from loopfinder.oracle.instructions import read_effects
from loopfinder.oracle.keywords import definitions
from loopfinder.oracle.lines import Abilities, gated, read_line, without_label
from loopfinder.oracle.parser import is_phrase_word, read
from loopfinder.oracle.printer import unread
from loopfinder.oracle.rewording import reworded
from loopfinder.oracle.scope import Scope
from loopfinder.oracle.text import GRANTER, SELF, anonymizer, lines_of
from loopfinder.sources.card import OracleCard, OracleFace

_NAMED_TOKEN = re.compile(r'token named ([A-Z][\w -]*) with "|[Cc]reate ([A-Z][\w -]*), a legendary [^"]* with "')
_TIER = re.compile(r"^• [^—\n]+ — ((?:\{\w\})+) — ", re.M)
_OTHER_TARGET = re.compile(
    r"([^.\"]+)\. If (this spell|the gift) was (kicked|bargained|promised), (?=[^.]*target)"
    r"(?:instead ([^.]+)|([^.]+) instead)\."
)
_AWAKEN = (
    "Put {} +1/+1 counters on target land you control. "
    "It becomes a 0/0 Elemental creature with haste in addition to its other types."
)
_READ_AHEAD = "Read ahead"
_CHAPTERS = {"I": 1, "II": 2, "III": 3, "IV": 4, "V": 5, "VI": 6}
# On an instant or sorcery, these open an ability of the card rather than an instruction.
_ABOUT_THE_SPELL = re.compile(
    r"(This spell|~) (costs|can't|has)|As an additional cost|Cast this spell|When you (cast|cycle|discard) (this|~)"
    r"|[^.]*(rather than pay this spell's|(may|can't) cast (this|~)|this spell costs|this spell can't|opening hand)"
    r"|If (~|this card) would|[^.\"]*: |(When|Whenever|At )[^.]*\b[^.]*this card|Spend only|A deck can"
    r"|X can't be [^.]*\.$|If you revealed [^.]*, this spell can't"
)


def compiled(card: OracleCard) -> ir.Card:
    faces = tuple(_face(face, card) for face in card.faces)
    if len(faces) == 2 and all("room" in face.words for face in faces):
        faces = _room(faces)
    elif len(faces) == 2 and card.layout == "prepare":
        faces = _prepared(*faces), faces[1]
    elif len(faces) == 2 and card.layout == "transform":
        faces = _cast_transformed(*faces)
    return ir.Card(card.name, faces, card.layout)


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
        abilities = _spell(lines) if is_spell else tuple(_permanent(lines, words))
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
    return _with_cipher(result) if "Cipher" in lines else result


def _with_cipher(face: ir.Face) -> ir.Face:
    """CR 702.99a. The card is encoded as one would haunt, and its copies are no cards."""
    spells = [one for one in face.abilities if isinstance(one, ir.Spell)]
    if len(spells) != 1:
        return replace(face, abilities=(*face.abilities, ir.Unread(text="Cipher")))
    casting = ir.May((ir.Cast(ir.SELF, free=True, copy=True, face=replace(face, name="the encoded card")),))
    hit = ir.On("damage", ir.PLAYERS, source=ir.SELF, detail=("combat",))
    granted = ir.Gains((ir.Triggered((hit,), (casting,), text="Cast a copy of the encoded card."),))
    encoding = ir.May((ir.Haunt(ir.Choose(ir.Filter(frozenset({"creature"}), controller=ir.YOU))),))
    spell = replace(spells[0], effects=(*spells[0].effects, ir.If(ir.Is(ir.SELF, kind("card")), (encoding,))))
    abilities = tuple(spell if one is spells[0] else one for one in face.abilities)
    return replace(face, abilities=(*abilities, ir.Modify(ir.HAUNTED, (granted,), zone="exile", text="Encoded")))


def _with_gift(line: str, is_spell: bool) -> list[str]:
    """Give the lines that a gift stands for (CR 702.174b). Any other line stays as it is."""
    gift = definitions("keywords")["gifts"].get(line.removeprefix("Gift ")) if line.startswith("Gift ") else None
    if gift is None:
        return [line]
    giving = f"the gift was promised, the chosen player {gift}."
    if is_spell:
        return ["~ has a gift", f"If {giving}"]
    return ["~ has a gift", "As ~ enters, if the gift was promised, choose an opponent.", f"When ~ enters, if {giving}"]


def _cast_transformed(front: ir.Face, back: ir.Face) -> tuple[ir.Face, ...]:
    """CR 712.11a: the back face is what is cast, for as long as the front face has the keyword."""
    ways = [one for one in front.abilities if isinstance(one, ir.MayPlay) and one.name in TRANSFORMED]
    if not ways:
        return front, back
    moved = [replace(way, only=True, condition=ir.Is(ir.SELF, kind(way.of_keyword))) for way in ways]
    kept = tuple(one for one in front.abilities if one not in ways)
    return replace(front, abilities=kept), replace(back, abilities=(*back.abilities, *moved))


def _room(halves: tuple[ir.Face, ...]) -> tuple[ir.Face, ...]:
    """CR 709.5: either half becomes a permanent with both doors, and the one that was cast is unlocked."""
    doors = list(zip(halves, vocabulary.DOORS, strict=True))
    shared: list[ir.Ability] = []
    for half, door in doors:
        unlocked, opens = at_least(ir.Marks(door)), ir.On("action", ir.SELF, detail=(f"unlock {door}",))
        shared += gated(swap(half.abilities, THIS_DOOR, opens), unlocked)
        cost, effects = (ir.PayMana(half.cost or ()),), (ir.Door(door=door),)
        locked, text = ir.Not(unlocked), f"Unlock {half.name}."
        shared.append(ir.Activated(cost, effects, timing="sorcery", condition=locked, special=True, text=text))
    cast = at_least(ir.Marks("cast"))
    entries = [ir.Enters(effects=(ir.Door(door=door),), condition=cast, text="Room") for _, door in doors]
    return tuple(replace(half, abilities=(*shared, entry)) for half, entry in zip(halves, entries, strict=True))


def _prepared(front: ir.Face, spell: ir.Face) -> ir.Face:
    """CR 722.3c: while it is prepared, you may cast a copy of its spell."""
    if unread(spell):
        return front
    casting = ir.Activated(
        (ir.Mark("prepared", most=0), ir.Cast(ir.SELF, copy=True, face=spell)),
        (),
        timing="any" if "instant" in spell.words else "sorcery",
        condition=at_least(ir.Marks("prepared")),
        special=True,
        text=f"Cast a copy of {spell.name}.",
    )
    return replace(front, abilities=(*front.abilities, casting))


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
    instructions += [text for name, text in definitions("keywords")["endings"].items() if ir.Keyword(name) in abilities]
    if not instructions:
        return tuple(abilities)
    cost = next((one.cost for one in abilities if isinstance(one, ir.Extra) and not one.optional), None)
    for at, guise in enumerate(abilities):
        if isinstance(guise, ir.Guise) and not guise.face_down:
            texts = _reworded(guise.name, instructions, lines)
            abilities[at] = replace(guise, instructions=_instructions(texts, cost))
    plain = [re.sub(r"[][]", "", text) for text in instructions] if ir.Keyword("cleave") in abilities else instructions
    return *abilities, ir.Spell(_instructions(plain, cost), text="\n".join(instructions))


def _instructions(texts: list[str], cost: ir.Effects | None) -> ir.Effects:
    scope = Scope(knows_x=True)
    scope.is_spell = True
    if cost is not None:
        scope.cost(cost)
    return tuple(effect for text in texts for effect in read_effects(text, scope))


def _reworded(keyword: str, instructions: list[str], lines: list[str]) -> list[str]:
    """Give a spell's instructions as overload, cleave or awaken has them (CR 702.96a, 702.148a, 702.113a)."""
    if keyword == "overload":
        return [re.sub(r"\b[Tt]arget\b", "each", text) for text in instructions]
    if keyword == "cleave":
        return [re.sub(r" ?\[[^]]*\]", "", text) for text in instructions]
    return instructions + [_AWAKEN.format(found[1]) for line in lines if (found := re.match(r"Awaken (\d+)", line))]


def _permanent(lines: list[str], words: frozenset[str]) -> Iterator[ir.Ability]:
    gate = None
    chapters = [match for line in lines if (match := re.match(r"([IV]+(?:, [IV]+)*) — (.*)", line, re.S))]
    if chapters and "saga" in words:
        yield from _saga(chapters, _READ_AHEAD in lines)
        lines = [line for line in lines if line != _READ_AHEAD and not any(line == one[0] for one in chapters)]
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
    """Give the ability that gains a level (CR 716.2a). A Class bears one "level" mark for each past the first."""
    effects = (ir.Mark("level"), ir.Action(f"level {level}", by=ir.SELF))
    below = ir.Compare(ir.Marks("level"), "==", level - 2)
    return ir.Activated((ir.PayMana(cost),), effects, timing="sorcery", condition=below, text=line)


def _sides(line: str) -> Abilities:
    """Read "choose Khans or Dragons", with an ability for each word (CR 614.12c)."""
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


def _saga(chapters: list[re.Match[str]], reads_ahead: bool) -> Iterator[ir.Ability]:
    """Give a Saga's chapters (CR 714). The engine adds each turn's lore counter, and sacrifices the Saga."""
    numbered = [(_CHAPTERS.get(numeral, 0), match) for match in chapters for numeral in match[1].split(", ")]
    if reads_ahead:  # CR 702.155
        starts = tuple(ir.Mode((ir.AddCounters("lore", number),)) for number, _ in numbered)
        yield ir.Enters(effects=(ir.Modal(starts, late=True),), text=_READ_AHEAD)
    else:
        yield ir.Enters(counters=(ir.AddCounters("lore"),), text="~ enters with a lore counter on it.")
    lore = ir.Counters("lore")
    for number, match in numbered:
        effects = read_effects(without_label(match[2]), Scope())
        reached = ir.All((at_least(lore, number), ir.Compare(ir.Arithmetic("-", lore, ir.THAT_MUCH), "<", number)))
        if reads_ahead:
            not_skipped = ir.AnyOf((ir.Compare(lore, "==", number), none(ir.Marks("entered this turn"))))
            reached = ir.All((reached, not_skipped))
        on = ir.On("counters", ir.SELF, detail=("lore",))
        yield ir.Triggered((on,), effects, provided=reached, chapter=number, text=match[0])
