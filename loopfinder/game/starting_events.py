"""Lists the events of which a line may assume one, to set it off. Each has a name, which its `keyword` holds."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import lru_cache

from loopfinder.english import counted, sentence
from loopfinder.game.table import LARGEST, PRINTABLE, basic_land, plain
from loopfinder.oracle import ir

COUNTER, ENTERS = "counter ", "enters "  # each followed by what kind
_MINE = ir.Filter(frozenset({"creature"}), controller=ir.YOU)
_OPPONENT = ir.Choose(ir.OPPONENTS)
_HAND = ir.Filter(zone="hand", owner=ir.YOU)
_EVENTS: dict[str, Callable[[int], tuple[str, ir.Effect]]] = {
    "gain life": lambda n: (f"You gain {n} life.", ir.GainLife(n)),
    "lose life": lambda n: (f"You lose {n} life.", ir.LoseLife(n)),
    "draw": lambda n: (f"You draw {counted(n, 'card')}.", ir.Draw(n)),
    "discard": lambda n: (f"You discard {counted(n, 'card')}.", ir.Discard(ir.Choose(_HAND, n))),
    "sacrifice": lambda n: (f"You sacrifice {counted(n, 'creature')}.", ir.Sacrifice(ir.Choose(_MINE, n))),
    "damage": lambda n: (f"You are dealt {n} damage.", ir.Damage(n, ir.YOU)),
    "creature damage": lambda n: (f"A creature of yours is dealt {n} damage.", ir.Damage(n, ir.Choose(_MINE))),
    "creature taps": lambda _: ("A creature of yours becomes tapped.", ir.Tap(ir.Choose(_MINE))),
    "creature dies": lambda _: ("A creature of yours dies.", ir.Sacrifice(ir.Choose(_MINE))),
    "opponent loses life": lambda n: (f"An opponent loses {n} life.", ir.LoseLife(n, _OPPONENT)),
    "opponent draws": lambda n: (f"An opponent draws {counted(n, 'card')}.", ir.Draw(n, _OPPONENT)),
    "opponent damage": lambda n: (f"An opponent is dealt {n} damage.", ir.Damage(n, _OPPONENT)),
    "opponent mills": lambda n: (f"An opponent mills {counted(n, 'card')}.", ir.Mill(n, _OPPONENT)),
}


class StartingEvent(ir.Activated):
    size: int = 1


@lru_cache(maxsize=256)
def starting_event(name: str, size: int = 1) -> StartingEvent | None:
    """Give None if no line may assume such an event."""
    found = _described(name, size) if 1 <= size <= LARGEST else None
    return StartingEvent((), (found[1],), keyword=name, text=found[0], size=size) if found else None


def _described(name: str, size: int) -> tuple[str, ir.Effect] | None:
    if re.fullmatch(COUNTER + r"[+-]\d/[+-]\d", name):
        kind = name.removeprefix(COUNTER)
        effect = ir.AddCounters(kind, size, ir.Choose(_MINE))
        return f"A creature of yours gets {counted(size, f'{kind} counter')}.", effect
    if name.startswith(ENTERS) and (found := frozenset(name.removeprefix(ENTERS).split(", "))) <= PRINTABLE:
        face = basic_land("G") if "land" in found else plain(found, size)
        return sentence(f"{counted(1, face.noun or face.name)} enters under your control"), ir.Create(face)
    return _EVENTS[name](size) if name in _EVENTS else None
