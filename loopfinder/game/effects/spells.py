"""Plays the effects on the stack."""

from __future__ import annotations

from loopfinder.game import casting, layers, meaning, replacements, stack, zones
from loopfinder.game.doubts import Unsure
from loopfinder.game.effects.choosing import players, take
from loopfinder.game.objects import YOU, Context, Event, GameObject, playable
from loopfinder.game.performing import plays
from loopfinder.game.state import Game
from loopfinder.game.triggers import announce
from loopfinder.oracle import ir

MOST_COPIES = 200


@plays(ir.Copy)
def copy(game: Game, context: Context, effect: ir.Copy) -> bool:
    if players(game, context, effect.who, effect) != [YOU]:
        game.doubt(context.source, Unsure.OPPONENT_COPIES)
        return False
    if effect.what is ir.THAT and context.events[0].kind == "activate":
        originals = [game.now(event.became) for event in context.events if event.became]
    elif isinstance(effect.what, ir.Ref):  # CR 707.10: even if it has left the stack
        originals = meaning.recalled(game, context, effect.what)
    else:
        originals = take(game, context, effect.what, effect)[0]
    copies: list[GameObject] = []
    for original in originals:
        if original.zone == "stack" and getattr(original.ability, "keyword", "") != "uncopiable":
            times = meaning.amount(game, context, effect.times)
            if original.kind != "ability":
                times = replacements.scaled(game, Event("copy", original, YOU, times))
            times = playable(times, MOST_COPIES)
            copies += [stack.copy(game, original, effect.new_targets, effect.changes) for _ in range(times)]
    context.it = tuple(thing.id for thing in copies)
    return bool(copies)


@plays(ir.Cast)
def cast(game: Game, context: Context, effect: ir.Cast) -> bool:
    done = False
    if not game.asks(seat := context.doer) or casting.is_slowed(game, seat):
        return False
    for card in take(game, context, effect.what, effect)[0]:
        if not effect.copy and card.id not in game.objects:  # an earlier one of them has used it up
            continue
        card = game.now(card)
        if effect.face:  # CR 722.3c
            card = card.but(zone="exile", face=effect.face)
        if card.zone in ("battlefield", "stack") or "land" in card.face.words or not card.face.words:
            if isinstance(effect.what, ir.Choose) and any(node is ir.PASSED for node in effect.what.nodes):
                context.passed += (card.id,)  # it is still one of the rest
            continue
        if effect.copy:  # CR 707.12
            card = game.add(GameObject(0, f"copy of {card.face.name}", card.zone, card.face, "copy"))
        way = ir.MayPlay(ir.SELF, cost=() if effect.free else effect.price or None, then_exile=effect.then_exile)
        spell = casting.cast(game, card, card.face, ((context, way),), seat)
        context.moved[card.id] = spell.id
        done = True
    return done


@plays(ir.Retarget)
def retarget(game: Game, context: Context, effect: ir.Retarget) -> bool:
    if context.you != YOU:
        game.doubt(context.source, Unsure.OPPONENT_CHOOSES)
        return False
    done = False
    for item in take(game, context, effect.what, effect)[0]:
        if item.zone != "stack" or not item.context:
            continue
        aimed = item.context.copy()
        olds = [(aim, id) for aim in item.aims for id in aimed.targets[aim.slot]]
        changes = [
            (new, aim.slot, old)
            for aim, old in olds
            for new in stack.legal_targets(game, item, aimed, aim)
            if _may_replace(game, item, aimed, aim, old, new)
            and (meaning.fits(game, context, effect.to, new) if effect.to else len(olds) == 1)
        ]
        if not changes:
            continue
        new = game.ask_one("target", list(dict.fromkeys(change[0] for change in changes)), effect)
        (_, slot, old), *others = (change for change in changes if change[0] is new)
        if others:
            game.choose_unasked()
        aimed.targets[slot] = tuple(new.id if id == old else id for id in aimed.targets[slot])
        item, done = game.touch(item.but(context=aimed)), True
        announce(game, [event for event in stack.targeting(game, item, copied=True) if event.what is new])
    return done


def _may_replace(game: Game, item: GameObject, aimed: Context, aim: ir.Target, old: int, new: GameObject) -> bool:
    """Say whether the targets would still be legal together (CR 115.7e)."""
    rivals = [aim, *(other for other in item.aims if aim.slot in other.apart)]
    if any(new.id in aimed.targets[rival.slot] for rival in rivals):
        return False
    kept = [thing for thing in meaning.present(game, aimed, aim) if thing.id != old]
    return meaning.adds_up(game, aimed, aim.total, [*kept, new])


@plays(ir.CounterSpell)
def counter(game: Game, context: Context, effect: ir.CounterSpell) -> bool:
    things = [thing for thing in take(game, context, effect.what, effect)[0] if thing.zone == "stack"]
    things = [thing for thing in things if not layers.has(game, thing, "can't be countered")]
    for thing in things:
        event = Event("counter", layers.remembered(game, thing), context.you)
        if thing.kind == "ability":
            game.remove(thing)
        else:
            zones.move(game, context, [thing], "graveyard")
        announce(game, [event])
    return bool(things)
