"""What happens before a player gets priority: state-based actions, then waiting triggers (CR 117.5, 704)."""

from __future__ import annotations

from loopfinder.game import counters, layers, life, stack, zones
from loopfinder.game.effects import objects, players
from loopfinder.game.state import Game, Test
from loopfinder.game.things import YOU, Context, Illegal, Thing
from loopfinder.oracle import ir

MOST_ROUNDS = 50
MOST_STACK = 600
LEFT_THERE = "left outside the command zone"


def settle(game: Game) -> None:
    for _ in range(MOST_ROUNDS):
        if game.over:
            return
        if _state_based_actions(game):
            continue
        if not game.triggers:
            if not game.stack:
                game.gone = {}
            return
        if len(game.stack) + len(game.triggers) > MOST_STACK:
            break
        stack.put_triggers(game)
    raise Illegal("there is too much to play out")


def _state_based_actions(game: Game) -> bool:
    acted = False
    doomed: list[Thing] = []
    legends: dict[tuple[str, int], list[Thing]] = {}
    for thing in list(game.things.values()):
        if thing.id not in game.things:
            continue
        if thing.zone == "battlefield":
            found = layers.traits(game, thing).words
            if _dies(game, thing, found):
                doomed.append(thing)
            elif "legendary" in found:
                legends.setdefault((thing.face.name, thing.controller), []).append(thing)
        elif thing.kind == "player":
            acted |= _loses(game, thing) and life.eliminate(game, thing.id)
        elif thing.kind == "token" or (thing.kind == "copy" and thing.zone != "stack"):  # CR 704.5d, e
            game.remove(thing)
        elif thing.commander and thing.zone in ("graveyard", "exile") and not thing.mark(LEFT_THERE):  # CR 903.9a
            if game.agrees("command zone"):
                acted = bool(zones.move(game, Context(thing), [thing], "command"))
            else:
                game.touch(thing.marked(LEFT_THERE))
    for namesakes in legends.values():  # CR 704.5j
        namesakes = [
            thing for thing in namesakes if len(namesakes) > 1 and not layers.rules(game, "no legend rule", thing)
        ]
        if len(namesakes) > 1:
            kept = game.ask_one("legend to keep", namesakes)
            doomed += [thing for thing in namesakes if thing is not kept]
    if doomed:
        context = Context(game.things[YOU])
        zones.move(game, context, [game.things[t.id] for t in doomed if t.id in game.things], "graveyard")
        for trigger in game.triggers:  # CR 400.7f: an Aura that saw its host leave can find itself
            source = trigger.context.source
            if source.id in context.moved and source.host is not None:
                trigger.context.moved[source.id] = context.moved[source.id]
    return _tidy(game) or acted or bool(doomed)


def _dies(game: Game, thing: Thing, found: frozenset[str]) -> bool:
    if "creature" in found:
        toughness = layers.size(game, thing)[1]
        deathtouched = thing.mark(life.DEATHTOUCHED)
        if game.tests is not None:
            health = toughness - (0 if "indestructible" in found else thing.damage)
            game.tests.append(Test(("toughness", thing.label, health > 0), max(0, health)))
        if deathtouched:
            thing = game.touch(thing.marked(life.DEATHTOUCHED, -deathtouched))
        if toughness <= 0 or ((thing.damage >= toughness or deathtouched) and not objects.survives(game, thing)):
            return True
    if "planeswalker" in found and not thing.counter("loyalty"):
        return True
    if "aura" in found:
        return thing.host not in game.things or not zones.can_attach(game, thing, game.things[thing.host])
    return "saga" in found and _told(game, thing)


def _told(game: Game, saga: Thing) -> bool:
    """CR 714.4."""
    chapters = [a for a in layers.own(game, saga, ir.Triggered) if any("lore" in on.detail for on in a.on)]
    numbers = [n.right for a in chapters if a.provided for n in a.provided.nodes if isinstance(n, ir.Compare)]
    last = max((number for number in numbers if isinstance(number, int)), default=0)
    contexts = [game.things[id].context for id in game.stack] + [trigger.context for trigger in game.triggers]
    return 0 < last <= saga.counter("lore") and not any(c and c.source.id == saga.id for c in contexts)


def _loses(game: Game, player: Thing) -> bool:
    if player.life <= 0 and not layers.rules(game, "no loss at zero life", player):
        return True
    if player.marks and player.mark(players.DREW_FROM_NOTHING):
        game.touch(player.but(marks=tuple(m for m in player.marks if m[0] != players.DREW_FROM_NOTHING)))
        return True
    struck = any(mark.startswith(life.COMMANDER_DAMAGE) and amount >= 21 for mark, amount in player.marks)
    return struck or player.counter("poison") >= 10


def _tidy(game: Game) -> bool:
    acted = False
    for thing in list(game.things.values()):
        if len(thing.counters) > 1 and (both := min(thing.counter("+1/+1"), thing.counter("-1/-1"))):  # CR 704.5q
            for kind in ("+1/+1", "-1/-1"):
                counters.take(game, game.now(thing), kind, both)
            acted = True
        if thing.host is not None and thing.zone == "battlefield" and "aura" not in thing.face.words:  # CR 704.5n
            host = game.things.get(thing.host)
            if not host or not zones.can_attach(game, thing, host):
                acted = bool(game.put(game.now(thing).but(host=None)))
        if thing.paired is not None and thing.paired not in game.things:
            acted = bool(game.put(game.now(thing).but(paired=None)))
    return acted
