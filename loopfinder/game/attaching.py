"""Says what an Aura or Equipment can be attached to, and when it comes off (CR 701.3)."""

from __future__ import annotations

from loopfinder.game import layers, marks, meaning, replacements
from loopfinder.game.objects import Event, GameObject, context_of
from loopfinder.game.state import Game
from loopfinder.oracle import ir


def can_attach(game: Game, thing: GameObject, host: GameObject) -> bool:
    stays = thing.host == host.id and layers.has(game, thing, "stays despite its protection")
    if host.id == thing.id or (replacements.protected(game, host, thing) and not stays):
        return False
    if "aura" not in thing.face.words or thing.mark(marks.REVIVED):
        found = layers.traits(game, thing).words
        if "creature" in found and "reconfigure" not in found:  # CR 301.5c
            return False
        walks = _names_planeswalkers(thing.face)
        loose = layers.has(game, host, "creature") or (walks and layers.has(game, host, "planeswalker"))
        return host.zone == "battlefield" and loose and thing.zone == "battlefield"
    limits = [ability.what for ability in thing.face.abilities if isinstance(ability, ir.Enchant)]
    return bool(limits) and all(meaning.fits(game, context_of(thing), limit, host) for limit in limits)


@ir.per_node
def _names_planeswalkers(face: ir.Face) -> bool:
    return any(isinstance(node, ir.Filter) and "planeswalker" in node.words for node in face.nodes)


def unattached(game: Game, thing: GameObject) -> list[Event]:
    """Give the event of its coming off its host, if it has one (CR 701.3d)."""
    host = game.objects.get(thing.host or 0) if thing.host and "unattach" in game.watched.events else None
    return [Event("unattach", host, host.controller, source=thing)] if host else []
