"""Says whether an event is one that an ability watches for."""

from __future__ import annotations

from loopfinder.game.meaning.subjects import fits, seated
from loopfinder.game.objects import Context, Event
from loopfinder.game.state import Game
from loopfinder.oracle import ir
from loopfinder.oracle import vocabulary as words


def happened(game: Game, context: Context, on: ir.On, event: Event) -> bool:
    if on.kind != event.kind or (on.origin and on.origin != event.origin) or (on.to and on.to != event.to):
        return False
    if on.detail:
        details = event.detail if on.kind == "mana" else (event.detail,)
        wanted = [words.LETTER_OF.get(game.now(context.source).chosen, "?")] if "chosen" in on.detail else on.detail
        if not any(detail in details for detail in wanted):
            return False
    if on.who and not seated(game, context, on.who, event.who):
        return False
    if on.source and not (event.source and fits(game, context, on.source, event.source, any_zone=True)):
        return False
    if on.what is None:
        return True
    if on.kind == "cast" and isinstance(on.what, ir.Target) and event.source:  # the card that became the spell
        return fits(game, context, on.what, event.source)
    looks_back = on.origin in ("battlefield", "graveyard") and on.to != "battlefield"
    moved = event.became if event.kind in ("move", "discard", "mill") and not looks_back else None
    seen = moved or event.what
    if seen is None:
        return False
    if on.kind in ("damage", "counters", "target", "activate", "remove counters") and isinstance(on.what, ir.Filter):
        # "A creature" is a permanent, not a card or a spell.
        return fits(game, context, on.what, seen)
    if moved and event.what and isinstance(on.what, ir.Target | ir.Ref) and fits(game, context, on.what, event.what):
        return True
    return fits(game, context, on.what, seen, any_zone=True)
