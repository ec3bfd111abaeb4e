"""Names the objects on the table as a player would. The engine's labels never show."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection, Iterable

from loopfinder.english import counted, series
from loopfinder.game.objects import BLANK, YOU, Event, GameObject
from loopfinder.oracle import ir
from loopfinder.oracle.text import GRANTER, SELF
from loopfinder.oracle.vocabulary import CARD_TYPES

_ORDINALS = ("second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")
_KEYWORD = re.compile(r"[^\d{—!]+")  # without its number or cost
_CAUSES = {"attack": "attack", "cast": "cast", "draw": "draw", "gain life": "life-gain", "damage": "damage"}


def piece_name(label: str) -> str:
    name, mark, number = label.rpartition(" #")
    twin = int(number) - 2 if mark and number.isdigit() else -1
    return f"the {_ORDINALS[twin]} {name}" if 0 <= twin < len(_ORDINALS) else label


def familiar(text: str, names: Collection[str]) -> str:
    """Write "Heliod" for "Heliod, Sun-Crowned", unless that could mean another of these cards."""
    for name in names:
        short = name.partition(", ")[0]
        if not any(short in other for other in names if other != name):
            text = text.replace(name, short)
    return text


def kind_name(face: ir.Face) -> str:
    """Name a prop by its size and types, and anything else by its name."""
    return face.noun or face.name


def described(wanted: ir.Filter) -> str:
    """Give the adjectives of a description."""
    if wanted.tests:
        return "such"
    own = sorted(wanted.words - {"card"}, key=lambda word: (word in CARD_TYPES, word))
    either = [series([described(one) for one in wanted.either], "or")] if wanted.either else []
    return " ".join([*(f"non{word}" for word in sorted(wanted.without)), *own, *either])


def uses_of_mana(log: Iterable[Event]) -> str:
    """Say what the mana that is made may be spent on, with a space before it. Most mana needs no words."""
    source = next((event.what for event in log if any(mana.only for mana in event.made)), None)
    if not source:
        return ""
    limits = {node for node in source.face.nodes if isinstance(node, ir.Spend)}
    only = limits.pop() if len(limits) == 1 else ir.Spend(other=True)
    forms = (("{} spells", only.spells), ("abilities of {} sources", only.abilities))
    uses = {form: wanted for form, wanted in forms if wanted}
    if only.other or not only.generic or any(wanted.tests or wanted.zone for wanted in uses.values()):
        return " (for limited uses)"
    return f" (only for {series([' '.join(form.format(described(one)).split()) for form, one in uses.items()])})"


def quoted(text: str, source: GameObject) -> str:
    return f"“{text.replace(SELF, source.face.name).replace(GRANTER, source.face.name)}”"


def name_of(thing: GameObject) -> str:
    """Name it as the subject of a sentence."""
    if thing.kind == "ability" and thing.context:
        return f"{name_of(thing.context.source)}'s {_ability_name(thing)}"
    if thing.kind == "emblem":
        return "the emblem"
    if thing.kind in ("token", "copy"):
        return f"the {_noun(thing)}"
    return thing.label if "dungeon" in thing.face.words else names_of([thing])


def original_of(copy: GameObject) -> str:
    """Name the spell or ability that this is a copy of."""
    return kind_name(copy.face) if copy.kind == "copy" else name_of(copy)


def from_zone(zone: str | None, whose: str = "your") -> str:
    """Say where a card comes from, with a space before it. The battlefield and the stack go without saying."""
    if zone in ("hand", "graveyard", "library"):
        return f" from {whose} {zone}"
    return {"exile": " from exile", "command": " from the command zone"}.get(zone or "", "")


def names_of(things: Iterable[GameObject], new: bool = False, definite: bool = False) -> str:
    """`new` tokens are given with their size. What is `definite` has been spoken of before."""
    named, several = [], Counter[str]()
    for thing in things:
        if thing.kind in ("ability", "emblem"):
            named.append(name_of(thing))
        elif thing.kind == "player" and thing.id == YOU:
            named.append("yourself")
        elif thing.zone in ("battlefield", "stack") and thing.card and thing.face in thing.card.faces[1:]:
            named.append(thing.face.name)
        elif thing.named or (thing.kind == "card" and thing.card):
            named.append(piece_name(thing.label))
        else:
            several[_new_token(thing) if new else _noun(thing)] += 1
    others = (f"the {noun}" if definite and count == 1 else counted(count, noun) for noun, count in several.items())
    return series([*dict.fromkeys(named), *others])


def _ability_name(item: GameObject) -> str:
    ability = item.ability
    if not isinstance(ability, ir.Triggered):
        return "ability"
    if ability.of_keyword and len(ability.text.split()) <= 2:  # a long cost would not read as a name
        return f"{_KEYWORD.findall(ability.of_keyword)[0].strip()} trigger"
    assert item.context
    source, cause = item.context.source, next(iter(item.context.events), None)
    if not cause or sum(isinstance(other, ir.Triggered) for other in source.face.abilities) < 2:
        return "trigger"
    if cause.kind == "move" and "battlefield" in (cause.origin, cause.to):
        dies = cause.to == "graveyard" and any(on.to == "graveyard" for on in ability.on)
        return f"{'enters' if cause.to == 'battlefield' else 'dies' if dies else 'leaves'} trigger"
    return f"{_CAUSES.get(cause.kind, '')} trigger".lstrip()


def _noun(thing: GameObject) -> str:
    if thing.kind == "player":
        return "opponent"
    if thing.kind == "copy":
        return f"copy of {kind_name(thing.face)}"
    if thing.kind == "token":
        return f"{kind_name(thing.face)} token"
    if thing.face is BLANK:
        return "card"
    if "land" in thing.face.words or thing.zone == "stack":
        return kind_name(thing.face)
    if thing.zone != "battlefield":
        return f"{kind_name(thing.face)} card"
    return f"{'other' if thing.controller == YOU else 'opposing'} {kind_name(thing.face)}"


def _new_token(token: GameObject) -> str:
    face = token.face
    if face.cost is not None and not face.noun:
        return f"token copy of {face.name}"
    sized = face.toughness and "/" not in face.name
    return f"{face.power}/{face.toughness} {_noun(token)}" if sized else _noun(token)
