"""Compiles an instant or sorcery: its instructions, and the abilities that stand beside them."""

import re
from dataclasses import replace

from loopfinder.oracle import ir
from loopfinder.oracle.drafts import kind
from loopfinder.oracle.instructions import read_effects
from loopfinder.oracle.keywords import definitions
from loopfinder.oracle.lines import read_line, without_label
from loopfinder.oracle.parser import read
from loopfinder.oracle.scope import Scope

_AWAKEN = (
    "Put {} +1/+1 counters on target land you control. "
    "It becomes a 0/0 Elemental creature with haste in addition to its other types."
)
# On an instant or sorcery, these open an ability of the card rather than an instruction.
_ABOUT_THE_SPELL = re.compile(
    r"(This spell|~) (costs|can't|has)|As an additional cost|Cast this spell|When you (cast|cycle|discard) (this|~)"
    r"|[^.]*(rather than pay this spell's|(may|can't) cast (this|~)|this spell costs|this spell can't|opening hand)"
    r"|If (~|this card) would|[^.\"]*: |(When|Whenever|At )[^.]*\b[^.]*this card|Spend only|A deck can"
    r"|X can't be [^.]*\.$|If you revealed [^.]*, this spell can't"
)


def spell_abilities(lines: list[str]) -> ir.Abilities:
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


def with_cipher(face: ir.Face) -> ir.Face:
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
