"""Applies state-based actions and then waiting triggers, before a player gets priority (CR 117.5, 704)."""

from __future__ import annotations

from loopfinder.game import attaching, counters, dungeons, faces, layers, life, marks, meaning, stack, zones
from loopfinder.game.effects import objects
from loopfinder.game.objects import YOU, Context, GameObject, TooLarge
from loopfinder.game.state import Game, Test
from loopfinder.game.triggers import announce, end_lapsed, notice_states
from loopfinder.oracle import ir

MOST_ROUNDS = 50
MOST_STACK = 600
TOUGHNESS = "toughness"  # the site of a test
_TWO_CONTROLLERS = "Two effects give control of one permanent."
_MORTAL = ("creature", "planeswalker", "role", "aura")


def settle(game: Game) -> None:
    for _ in range(MOST_ROUNDS):
        if game.over:
            return
        if game.watched.has_durations:
            end_lapsed(game)
        if _state_based_actions(game):
            continue
        notice_states(game)
        if not game.triggers:
            if not game.stack:
                game.gone = {}
            return
        height, logged = len(game.stack) + len(game.triggers), len(game.log)
        if height > MOST_STACK:
            break
        stack.put_triggers(game)
        if len(game.stack) == height and not game.triggers and all(e.kind == "target" for e in game.log[logged:]):
            return  # nothing has changed but the stack
    raise TooLarge("there is too much to play out")


def _state_based_actions(game: Game) -> bool:
    acted = False
    doomed: list[GameObject] = []
    told: list[GameObject] = []
    worlds: list[GameObject] = []
    legends: dict[tuple[str, int], list[GameObject]] = {}
    for thing in list(game.objects.values()):
        if thing.id not in game.objects:
            continue
        if thing.zone == "battlefield":
            found = layers.traits(game, thing).words
            if "world" in found:
                worlds.append(thing)
            if thing.face_up and thing.mark(marks.BESTOW) and not _is_attached(game, thing):  # CR 702.103f
                acted = bool(game.put(faces.unbestowed(thing)))
            elif not found.isdisjoint(_MORTAL) and _dies(game, thing, found):
                doomed.append(thing)
            elif "saga" in found and _told(game, thing):
                told.append(thing)
            elif "legendary" in found:
                legends.setdefault((thing.face.name, thing.controller), []).append(thing)
        elif thing.kind == "player":
            if thing.life <= 0 or thing.marks or thing.counters:
                acted |= _loses(game, thing) and life.eliminate(game, thing.id)
                acted |= bool(thing.marks) and dungeons.leave_if_done(game, thing)
        elif thing.zone == "phased out":
            continue
        elif thing.kind == "token" or (thing.kind == "copy" and thing.zone != "stack"):  # CR 704.5d, e
            game.remove(thing)
        elif thing.commander and thing.zone in ("graveyard", "exile") and not thing.mark(marks.LEFT_THERE):  # CR 903.9a
            if game.agrees("command zone"):
                acted = bool(zones.move(game, Context(thing), [thing], "command"))
            else:
                game.touch(thing.marked(marks.LEFT_THERE))
    for namesakes in legends.values():
        if len(namesakes) > 1:
            doomed += _lost_to_legend_rule(game, namesakes)
    if worlds:
        doomed += _lost_to_world_rule(game, worlds)
    if doomed:
        _bury(game, doomed)
    if told:
        acted |= bool(objects.give_up(game, Context(game.objects[YOU]), _still_there(game, told)))
    return _tidy(game) or acted or bool(doomed)


def _still_there(game: Game, things: list[GameObject]) -> list[GameObject]:
    return [game.objects[thing.id] for thing in things if thing.id in game.objects]


def _bury(game: Game, doomed: list[GameObject]) -> None:
    context = Context(game.objects[YOU])
    zones.move(game, context, _still_there(game, doomed), "graveyard")
    for aura in doomed:
        _recall_host(game, context.moved.get(aura.id), aura.host)
    for trigger in game.triggers:  # CR 400.7f: an Aura that saw its host leave can find itself
        source = trigger.context.source
        if source.id in context.moved and source.host is not None:
            trigger.context.moved[source.id] = context.moved[source.id]


def _lost_to_legend_rule(game: Game, namesakes: list[GameObject]) -> list[GameObject]:
    """Give those that the legend rule puts into the graveyard (CR 704.5j)."""
    bound = [thing for thing in namesakes if not layers.rules(game, "no legend rule", thing)]
    kept = game.ask("legend to keep", bound) if bound else []
    return [thing for thing in bound if thing not in kept]


def _lost_to_world_rule(game: Game, worlds: list[GameObject]) -> list[GameObject]:
    """CR 704.5k: only the newest stays. Those that became world permanents since the last check are tied."""
    newest = [thing for thing in worlds if not thing.mark(marks.THE_WORLD)] or worlds
    if len(newest) > 1:
        return worlds
    if not newest[0].mark(marks.THE_WORLD):
        game.touch(game.now(newest[0]).marked(marks.THE_WORLD))
    return [thing for thing in worlds if thing is not newest[0]]


def _recall_host(game: Game, id: int | None, host: int | None) -> None:
    if marks.WAS_ATTACHED in game.watched.marks and id in game.objects and host in game.gone:
        game.touch(game.objects[id].marked(marks.WAS_ATTACHED.by(game.gone[host].id)))


def _is_attached(game: Game, aura: GameObject) -> bool:
    return aura.host in game.objects and attaching.can_attach(game, aura, game.objects[aura.host])


def _dies(game: Game, thing: GameObject, found: frozenset[str]) -> bool:
    if "creature" in found:
        toughness = layers.size(game, thing)[1]
        deathtouched = thing.mark(marks.DEATHTOUCHED) if thing.marks else 0
        if game.tests is not None:
            health = toughness - (0 if "indestructible" in found else thing.damage)
            game.tests.append(Test((TOUGHNESS, thing.label, health > 0), max(0, health)))
        if deathtouched:
            thing = game.touch(thing.marked(marks.DEATHTOUCHED, -deathtouched))
        if toughness <= 0 or ((thing.damage >= toughness or deathtouched) and not objects.survives(game, thing)):
            return True
    if "planeswalker" in found and not thing.counter("loyalty"):
        return True
    return ("role" in found and _is_recast(game, thing)) or ("aura" in found and not _is_attached(game, thing))


def _is_recast(game: Game, role: GameObject) -> bool:
    """CR 704.5z: its host has a newer Role."""
    roles = [other for other in game.objects.values() if other.host == role.host and "role" in other.face.words]
    return any(other.id > role.id and other.controller == role.controller for other in roles)


def _told(game: Game, saga: GameObject) -> bool:
    """Say whether a Saga's last chapter is over (CR 714.4)."""
    waiting = [*game.triggers, *((game.objects[id].ability, game.objects[id].context) for id in game.stack)]
    telling = any(isinstance(a, ir.Triggered) and a.chapter and c and c.source.id == saga.id for a, c in waiting)
    return 0 < final_chapter(game, saga) <= saga.counter("lore") and not telling


def final_chapter(game: Game, saga: GameObject) -> int:
    return max((ability.chapter for ability in layers.own(game, saga, ir.Triggered)), default=0)


def _loses(game: Game, player: GameObject) -> bool:
    if player.life <= 0 and not layers.rules(game, "no loss at zero life", player):
        return True
    if player.marks and player.mark(marks.DREW_FROM_NOTHING):
        game.touch(player.unmarked(marks.DREW_FROM_NOTHING))
        return True
    if player.marks and any(mark.kind == "commander damage" and amount >= 21 for mark, amount in player.marks):
        return True
    return player.counter("poison") >= life.LETHAL_POISON


def _tidy(game: Game) -> bool:
    acted = False
    for thing in list(game.objects.values()):
        if thing.counters and (both := min(thing.counter("+1/+1"), thing.counter("-1/-1"))):  # CR 704.5q
            for kind in ("+1/+1", "-1/-1"):
                counters.take(game, game.now(thing), kind, both)
            acted = True
        if thing.host is not None and thing.zone == "battlefield" and "aura" not in thing.face.words:  # CR 704.5n
            host = game.objects.get(thing.host)
            if not host or not attaching.can_attach(game, thing, host):
                events = attaching.unattached(game, thing)
                acted = bool(game.put(game.now(thing).but(host=None)))
                _recall_host(game, thing.id, thing.host)
                announce(game, events)
        if thing.paired is not None and not _stays_paired(game, thing, game.objects.get(thing.paired)):
            acted = bool(game.put(game.now(thing).but(paired=None)))
        if thing.attacking and not layers.has(game, thing, "creature"):  # CR 506.4
            game.touch(game.now(thing).but(attacking=0))
    return (bool(game.lent or ir.Rule in layers.index(game)) and _hand_over(game)) or acted


def _stays_paired(game: Game, one: GameObject, other: GameObject | None) -> bool:
    """Say whether two creatures are still paired (CR 702.95e)."""
    if other is None or other.controller != one.controller:
        return False
    return all(thing.zone == "battlefield" and layers.has(game, thing, "creature") for thing in (one, other))


def _hand_over(game: Game) -> bool:
    """Control that a static ability gives lasts as long as the ability does."""
    rules = [entry for entry in layers.index(game).get(ir.Rule, ()) if entry[1].name == "control"]
    if not game.lent and not rules:
        return False
    before = dict(game.lent)
    held = {
        thing.id: context.you
        for context, rule in rules
        if meaning.holds(game, context, rule.condition)
        for thing in meaning.present(game, context, rule.what)
    }
    for context, rule in rules:  # a later effect has taken it, and which of the two wins is not followed
        taken = (thing for thing in meaning.present(game, context, rule.what) if thing.id in before)
        if any(thing.controller != held.get(thing.id, thing.controller) for thing in taken):
            game.doubt(context.source, rule.text or _TWO_CONTROLLERS)
    game.lent = tuple((id, before.get(id, game.objects[id].controller)) for id in held)
    changed = [(game.objects[id], seat) for id, seat in (before | held).items() if id in game.objects]
    changed = [(thing, seat) for thing, seat in changed if thing.controller != seat]
    for thing, seat in changed:
        game.put(thing.but(controller=seat, sick=True, attacking=0))
    return bool(changed)
