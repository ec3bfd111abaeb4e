"""Compiles a permanent's lines, with the frames that span several: Sagas, Classes, levelers and stations."""

import re
from collections.abc import Iterator

from loopfinder.oracle import ir
from loopfinder.oracle.drafts import at_least, none
from loopfinder.oracle.grammar.mana import symbols_of
from loopfinder.oracle.instructions import read_effects
from loopfinder.oracle.lines import gated, read_line, without_label
from loopfinder.oracle.scope import Scope

_READ_AHEAD = "Read ahead"
_CHAPTERS = {"I": 1, "II": 2, "III": 3, "IV": 4, "V": 5, "VI": 6}


def permanent_abilities(lines: list[str], words: frozenset[str]) -> Iterator[ir.Ability]:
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


def _sides(line: str) -> ir.Abilities:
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
