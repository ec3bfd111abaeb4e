"""Small pieces of English."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence

from loopfinder.game.things import BLANK, YOU, Mana, Pip, Thing

EDITION = "2026-08-07"
RULES = {"shortcut": "732.2", "draw": "104.4b"}  # "Taking Shortcuts" was rule 731, and is renumbered often

_YIELDS = {
    "opponent_life": "{} life lost by opponents",
    "poison": "{} poison counter(s) on opponents",
    "opponent_mill": "{} card(s) milled from opponents",
    "turns": "{} extra turn(s)",
    "combats": "{} extra combat(s)",
    "mana": "{} mana",
    "creature_tokens": "{} creature token(s)",
    "life": "{} life",
    "cards_drawn": "{} card(s) drawn",
    "counters": "{} counter(s)",
    "power": "{} power",
    "energy": "{} energy",
    "other_tokens": "{} noncreature token(s)",
    "lands": "{} land(s)",
    "opponent_creatures": "{} creature(s) sacrificed by opponents",
    "opponent_draws": "{} card(s) drawn by opponents",
    "self_mill": "{} card(s) milled from your library",
}


def rule(name: str) -> str:
    return f"CR {RULES[name]}, edition of {EDITION}"


def series(parts: Sequence[str], word: str = "and") -> str:
    if len(parts) < 2:
        return "".join(parts)
    return f"{', '.join(parts[:-1])} {word} {parts[-1]}"


def counted(count: int, noun: str) -> str:
    """With "a" for one."""
    if count == 1:
        return f"{'an' if noun[0].lower() in 'aeiou' else 'a'} {noun}"
    return f"{count:,} {noun}{'' if noun.endswith('s') else 's'}"


def times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count:,} times")


def sentence(text: str) -> str:
    return text[0].upper() + text[1:] + ("" if text.endswith(".") else ".")


def amount_of(result: str, count: int | None = None) -> str:
    """A result in words, with or without a number."""
    return _YIELDS[result].format("" if count is None else f"{count:,}").replace("(s)", "s" * (count != 1)).strip()


def name_of(thing: Thing) -> str:
    if thing.kind == "player":
        return "you" if thing.id == YOU else "an opponent"
    if thing.kind == "ability" and thing.context:
        kind = "trigger" if "triggered" in thing.face.words else "ability"
        return f"{name_of(thing.context.source)}'s {kind}"
    return thing.label if thing.named else counted(1, _noun(thing))


def names_of(things: Iterable[Thing]) -> str:
    things = list(things)
    several = Counter(_noun(thing) for thing in things if not thing.named and thing.kind != "ability")
    named = [name_of(thing) for thing in things if thing.named or thing.kind == "ability"]
    others = [counted(count, noun) for noun, count in several.items() if noun != "you"]
    return series([*(["you"] if "you" in several else []), *dict.fromkeys(named), *others]).replace(
        "copy ofs", "copies of"
    )


def _noun(thing: Thing) -> str:
    if thing.kind == "copy":
        return f"{thing.face.name} copy"
    if thing.kind == "card" and thing.label.startswith(("plain ", "mana ")):
        return thing.face.name.removeprefix("plain ")
    return "card" if thing.face is BLANK else thing.label.removeprefix("plain ")


def cost_of(pips: Iterable[Pip]) -> str:
    colors = [pip.colors for pip in pips]
    generic = sum(len(one) > 2 for one in colors)
    return (f"{{{generic}}}" if generic else "") + "".join(f"{{{'/'.join(one)}}}" for one in colors if len(one) <= 2)


def mana_of(made: Iterable[Mana]) -> str:
    counts = Counter(mana.colors for mana in made)
    fixed = "".join(f"{{{one}}}" * n for one, n in counts.items() if len(one) == 1 and n < 6)
    parts = [fixed] if fixed else []
    for colors, count in counts.items():
        if len(colors) > 1 or count >= 6:
            kinds = "mana of any color" if len(colors) >= 5 else " or ".join(f"{{{color}}}" for color in colors)
            parts.append(f"{count} {kinds}")
    return series(parts)
