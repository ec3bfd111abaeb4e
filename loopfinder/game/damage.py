"""Deals, prevents and redirects damage (CR 120, 614.9, 615)."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from loopfinder.game import counters, layers, life, marks, meaning, replacements
from loopfinder.game.doubts import Unsure
from loopfinder.game.marks import Mark
from loopfinder.game.objects import YOU, Context, Event, GameObject
from loopfinder.game.performing import perform
from loopfinder.game.state import Game
from loopfinder.game.triggers import announce
from loopfinder.oracle import ir

_DAMAGEABLE = frozenset({"creature", "planeswalker", "battle", "player"})

Sequels = dict[tuple[int, int, int], tuple[Context, ir.Effects]]  # what shields go on to do, for each recipient


def deal(game: Game, hits: Sequence[tuple[GameObject, GameObject, int]], combat: bool = False) -> int:
    """Deal damage at one moment: each hit is a source, a recipient and an amount. Gives the total dealt."""
    landed: dict[tuple[int, int], tuple[GameObject, int]] = {}
    sequels: Sequels = {}
    detail = "combat" if combat else "noncombat"
    certain = bool(layers.rules(game, "no prevention", game.objects[YOU]))  # CR 615.12
    for source, recipient, amount in hits:
        if amount > 0 and recipient.id in game.objects and _can_be_damaged(game, recipient):
            event = Event("damage", game.now(recipient), recipient.controller, amount, source, detail=detail)
            event = event._replace(amount=replacements.scaled(game, event, recipient.controller, only_more=certain))
            for id, part in _past_shields(game, event, sequels, (), certain):
                landed[source.id, id] = source, part + landed.get((source.id, id), (source, 0))[1]
    events: list[Event] = []
    lifelink: dict[tuple[int, int], int] = {}
    total = 0
    for (_, id), (source, amount) in landed.items():
        recipient = game.objects[id]
        if recipient.counter("shield"):
            events += counters.take(game, recipient, "shield", 1)
            if not certain:
                continue
        events.append(Event("damage", recipient, recipient.controller, amount, source, detail=detail))
        events += _results(game, source, recipient, amount, combat)
        total += amount
        if layers.has(game, source, "lifelink"):
            key = (source.id, source.controller)
            lifelink[key] = lifelink.get(key, 0) + amount
    announce(game, events)
    for (_, seat), amount in lifelink.items():
        life.gain(game, seat, amount)
    for context, then in sequels.values():
        perform(game, context, then)
    return total


def _can_be_damaged(game: Game, thing: GameObject) -> bool:
    found = layers.traits(game, thing).words
    if "battle" in found:
        game.doubt(thing, Unsure.BATTLE)
    return thing.zone in ("battlefield", "table") and not found.isdisjoint(_DAMAGEABLE)


def _past_shields(
    game: Game, event: Event, sequels: Sequels, used: tuple[int, ...], certain: bool
) -> Iterator[tuple[int, int]]:
    """Say who is dealt how much of this damage. Each shield applies to it once (CR 614.5)."""
    assert event.what and event.source
    if not certain and replacements.protected(game, event.what, event.source):
        return
    left = event.amount
    shields = list(replacements.applying(game, ir.Shield, event))
    if len(shields) > 1:
        game.choose_unasked()  # CR 616.1
    for context, shield in shields:
        key = shield.key + context.source.id
        stopped = {"next point": min(left, 1), "all but one": left - 1, "half": (left + 1) // 2}.get(
            shield.covers, left
        )
        others = [t for t in meaning.present(game, context, shield.to) if _can_be_damaged(game, t)] if shield.to else []
        if certain and shield.then:
            game.doubt(context.source, Unsure.UNPREVENTABLE)
        if stopped <= 0 or ((shield.to or certain) and not others):
            continue
        one_use = shield.covers in ("next time", "next point")
        if not replacements.use_up(game, context, shield) if one_use else key in used:
            continue
        left -= stopped
        for other in others[:1]:
            onward = event._replace(what=other, who=other.controller, amount=stopped)
            yield from _past_shields(game, onward, sequels, (*used, key), certain)
        if shield.then:
            context.events, context.did = (), True
            context = sequels.setdefault(
                (shield.key, context.source.id, event.what.id if shield.on.what else 0), (context, shield.then)
            )[0]
            context.events += (event._replace(amount=stopped),)
    if left:
        yield event.what.id, left


def _results(game: Game, source: GameObject, recipient: GameObject, amount: int, combat: bool) -> list[Event]:
    words = layers.traits(game, source).words
    if recipient.kind == "player":
        if combat and source.commander:
            recipient = game.touch(recipient.marked(Mark("commander damage", source.label), amount))
        toxic = sum(ability.count for ability in layers.own(game, source, ir.Toxic)) if combat else 0  # CR 120.3g
        if "infect" in words or layers.rules(game, "damage as though infect", recipient):
            return counters.place(game, recipient, "poison", amount + toxic, source.controller)
        if amount >= game.now(recipient).life > 0 and layers.rules(game, "damage leaves 1 life", recipient):
            amount = game.now(recipient).life - 1
        events = life.lose(game, recipient.id, amount, "damage")
        if toxic:
            events += counters.place(game, game.now(recipient), "poison", toxic, source.controller)
        return events
    events = counters.take(game, recipient, "loyalty", amount) if layers.has(game, recipient, "planeswalker") else []
    if layers.has(game, recipient, "creature"):
        if "deathtouch" in words:
            game.touch(game.now(recipient).marked(marks.DEATHTOUCHED))
        recipient = game.now(recipient)
        if "infect" in words or "wither" in words or layers.rules(game, "damage as though wither", game.objects[YOU]):
            return events + counters.place(game, recipient, "-1/-1", amount, source.controller)
        game.touch(recipient.but(damage=recipient.damage + amount))
    return events
