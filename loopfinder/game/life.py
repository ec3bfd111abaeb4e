"""Life, damage and leaving the game (CR 104, 119, 120, 800.4)."""

from __future__ import annotations

from collections.abc import Sequence

from loopfinder.game import counters, layers, replacements
from loopfinder.game.state import Game
from loopfinder.game.things import YOU, Event, Thing
from loopfinder.game.triggers import announce

DEATHTOUCHED = "deathtouched"
COMMANDER_DAMAGE = "commander damage:"


def gain(game: Game, seat: int, amount: int) -> int:
    event = Event("gain life", game.things[seat], seat, amount)
    if amount <= 0 or replacements.forbidder(game, event) or replacements.replaced(game, event):
        return 0
    amount = replacements.scaled(game, event, seat)
    player = game.things[seat]
    game.touch(player.but(life=player.life + amount))
    announce(game, [event._replace(amount=amount)] if amount else [])
    return amount


def lose(game: Game, seat: int, amount: int, detail: str = "") -> list[Event]:
    event = Event("lose life", game.things[seat], seat, amount, detail=detail)
    if amount <= 0 or replacements.forbidder(game, event):
        return []
    amount = replacements.scaled(game, event, seat)
    player = game.things[seat]
    game.touch(player.but(life=player.life - amount))
    return [event._replace(amount=amount)] if amount else []


def deal(game: Game, hits: Sequence[tuple[Thing, Thing, int]], combat: bool = False) -> int:
    """Deal damage at one moment: each hit is a source, a recipient and an amount. Gives the total dealt."""
    events: list[Event] = []
    lifelink: dict[tuple[int, int], int] = {}
    total = 0
    for source, recipient, amount in hits:
        if recipient.id not in game.things or amount <= 0 or replacements.protected(game, recipient, source):
            continue
        recipient = game.things[recipient.id]
        event = Event("damage", recipient, recipient.controller, amount, source, detail=("noncombat", "combat")[combat])
        event = event._replace(amount=replacements.scaled(game, event, recipient.controller))
        if recipient.counter("shield"):
            events += counters.take(game, recipient, "shield", 1)
        elif event.amount and not replacements.replaced(game, event):
            events += [event, *_results(game, source, recipient, event.amount, combat)]
            total += event.amount
            if layers.has(game, source, "lifelink"):
                key = (source.id, source.controller)
                lifelink[key] = lifelink.get(key, 0) + event.amount
    announce(game, events)
    for (_, seat), amount in lifelink.items():
        gain(game, seat, amount)
    return total


def _results(game: Game, source: Thing, recipient: Thing, amount: int, combat: bool) -> list[Event]:
    words = layers.traits(game, source).words
    if recipient.kind == "player":
        if combat and source.commander:
            recipient = game.touch(recipient.marked(COMMANDER_DAMAGE + source.label, amount))
        if "infect" in words:
            return counters.place(game, recipient, "poison", amount, source.controller)
        return lose(game, recipient.id, amount, "damage")
    events = counters.take(game, recipient, "loyalty", amount) if layers.has(game, recipient, "planeswalker") else []
    if layers.has(game, recipient, "creature"):
        if "deathtouch" in words:
            game.touch(game.now(recipient).marked(DEATHTOUCHED))
        recipient = game.now(recipient)
        if "infect" in words or "wither" in words:
            return events + counters.place(game, recipient, "-1/-1", amount, source.controller)
        game.touch(recipient.but(damage=recipient.damage + amount))
    return events


def eliminate(game: Game, seat: int) -> bool:
    """The player loses, unless something stops it. Gives whether anything happened."""
    event = Event("lose game", game.things[seat], seat)
    if (game.sparring and seat != YOU) or replacements.forbidder(game, event):
        return False
    if replacements.replaced(game, event):
        return True
    game.seats = tuple(other for other in game.seats if other != seat)
    if seat != YOU:
        for thing in [thing for thing in game.things.values() if thing.owner == seat]:  # CR 800.4a
            game.gone[thing.id] = layers.remembered(game, thing)
            game.remove(thing)
    announce(game, [event])
    return True
