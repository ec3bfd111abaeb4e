"""Lists the events of which a line may assume one, to set it off. Each has a name, which its `keyword` holds."""

from __future__ import annotations

import re
from functools import lru_cache

from loopfinder.game.table import PRINTABLE, basic_land, plain
from loopfinder.oracle import ir

COUNTER, ENTERS = "counter ", "enters "  # each followed by what kind
_MINE = ir.Choose(ir.Filter(frozenset({"creature"}), controller=ir.YOU))
_OPPONENT = ir.Choose(ir.OPPONENTS)
_EVENTS: dict[str, tuple[str, ir.Effect]] = {
    "gain life": ("You gain 1 life.", ir.GainLife(1)),
    "lose life": ("You lose 1 life.", ir.LoseLife(1)),
    "draw": ("You draw a card.", ir.Draw()),
    "discard": ("You discard a card.", ir.Discard(ir.Choose(ir.Filter(zone="hand", owner=ir.YOU)))),
    "damage": ("You are dealt 1 damage.", ir.Damage(1, ir.YOU)),
    "creature damage": ("A creature of yours is dealt 1 damage.", ir.Damage(1, _MINE)),
    "creature taps": ("A creature of yours becomes tapped.", ir.Tap(_MINE)),
    "creature dies": ("A creature of yours dies.", ir.Sacrifice(_MINE)),
    "opponent loses life": ("An opponent loses 1 life.", ir.LoseLife(1, _OPPONENT)),
    "opponent draws": ("An opponent draws a card.", ir.Draw(1, _OPPONENT)),
    "opponent damage": ("An opponent is dealt 1 damage.", ir.Damage(1, _OPPONENT)),
    "opponent mills": ("An opponent mills a card.", ir.Mill(1, _OPPONENT)),
}


@lru_cache(maxsize=256)
def starting_event(name: str) -> ir.Activated | None:
    """Give None if no line may assume such an event."""
    found = _described(name)
    return ir.Activated((), (found[1],), keyword=name, text=found[0]) if found else None


def _described(name: str) -> tuple[str, ir.Effect] | None:
    if re.fullmatch(COUNTER + r"[+-]\d/[+-]\d", name):
        kind = name.removeprefix(COUNTER)
        return f"A creature of yours gets a {kind} counter.", ir.AddCounters(kind, 1, _MINE)
    if name.startswith(ENTERS) and (found := frozenset(name.removeprefix(ENTERS).split(", "))) <= PRINTABLE:
        face = basic_land("G") if "land" in found else plain(found)
        noun = face.noun or face.name
        return f"{'An' if noun[0].lower() in 'aeiou' else 'A'} {noun} enters under your control.", ir.Create(face)
    return _EVENTS.get(name)
