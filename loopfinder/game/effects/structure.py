"""Plays the effects that arrange other effects."""

from __future__ import annotations

from dataclasses import replace

from loopfinder.english import counted
from loopfinder.game import layers, marks, meaning
from loopfinder.game.doubts import Unsure
from loopfinder.game.effects.choosing import members_of, players, take
from loopfinder.game.effects.together import at_once, note_failures
from loopfinder.game.marks import Mark
from loopfinder.game.meaning.unknown import NoSuchCard
from loopfinder.game.modes import pick_modes
from loopfinder.game.objects import BLANK, YOU, Context, Event, GameObject, Illegal, TooLarge, playable
from loopfinder.game.performing import perform, plays
from loopfinder.game.state import Game, Ongoing, Trigger
from loopfinder.game.table import plain
from loopfinder.oracle import ir
from loopfinder.oracle.moments import is_one_event
from loopfinder.oracle.vocabulary import CARD_TYPES

MOST_REPEATS = 500
MOST_ROUNDS = 100  # of a process that repeats itself


@plays(ir.Opaque)
def opaque(game: Game, context: Context, effect: ir.Opaque) -> bool:
    if context.by_choice or context.strict:
        raise Illegal("its text was not understood")
    game.doubt(context.source, effect.text)
    return False


@plays(ir.If)
def branch(game: Game, context: Context, effect: ir.If) -> None:
    did = context.did
    taken = effect.then if meaning.holds(game, context, effect.condition) else effect.otherwise
    if taken and taken is effect.otherwise:
        _assume_of_the_library(game, context, effect.condition)
    if context.each and context.each.id in game.opponents:
        meaning.mind_holdings(game, effect.condition)
    perform(game, context, taken)
    if any(isinstance(node, ir.Did) for node in effect.condition.nodes):
        context.did = did and (context.did or not any(isinstance(part, ir.May) for part in taken))
    elif not taken:
        context.did = False


def _assume_of_the_library(game: Game, context: Context, failed: ir.Condition) -> None:
    """An unknown card is of no type, but the real one in its place is of some."""
    match failed:
        case ir.Is(subject, ir.Filter(words=kinds)) if kinds & CARD_TYPES:
            seen = meaning.recalled(game, context, subject)
            if any(card.face is BLANK and card.zone == "library" and card.owner == YOU for card in seen):
                game.assume(NoSuchCard.of(kinds & CARD_TYPES, context.source))


@plays(ir.ForEach)
def for_each(game: Game, context: Context, effect: ir.ForEach) -> None:
    if is_one_event(effect):
        context.did = at_once(game, context, (effect,))
        return
    outer, it, totals = context.each, context.it, [0]
    made: tuple[int, ...] = ()
    failed = []
    for member in members_of(game, context, effect):
        context.each, context.it, context.this_way = member, it, 0
        perform(game, context, effect.effects)
        made += () if context.it is it else context.it
        totals.append(context.this_way)
        if not context.did:
            failed.append(member.id)
    note_failures(game, context, effect, failed)
    context.each, context.it, context.this_way, context.most_this_way = outer, made, sum(totals), max(totals)


@plays(ir.Repeat)
def repeat(game: Game, context: Context, effect: ir.Repeat) -> None:
    times = (
        game.ask_one("X", range(MOST_REPEATS)) if effect.times is None else meaning.amount(game, context, effect.times)
    )
    for _ in range(playable(times, MOST_REPEATS)):
        perform(game, context, effect.effects)


@plays(ir.Process)
def process(game: Game, context: Context, effect: ir.Process) -> None:
    for _ in range(MOST_ROUNDS):
        context.again = False
        perform(game, context, effect.effects)
        if not context.again:
            return
    raise TooLarge("it repeats too often to play out")


@plays(ir.Again)
def again(game: Game, context: Context, effect: ir.Again) -> bool:
    context.again = True
    return True


@plays(ir.Emblem)
def emblem(game: Game, context: Context, effect: ir.Emblem) -> bool:
    face = _emblem_face(effect)
    for seat in players(game, context, effect.who, effect):
        thing = GameObject(0, face.name, "command", face, "emblem", seat, seat, chosen=game.now(context.source).chosen)
        game.log.append(Event("lasting", context.source, detail=face.name, became=thing))
        game.add(thing.marked(Mark("until", effect.until)))
    return True


@ir.per_node
def _emblem_face(effect: ir.Emblem) -> ir.Face:
    name = "an emblem with " + " and ".join(dict.fromkeys(f"“{ability.text}”" for ability in effect.abilities))
    return ir.Face(name, frozenset(), abilities=effect.abilities)


@plays(ir.Modal)
def modal(game: Game, context: Context, effect: ir.Modal) -> None:
    for mode in pick_modes(game, context, effect):
        perform(game, context, mode.effects)


@plays(ir.Select)
def select(game: Game, context: Context, effect: ir.Select) -> bool:
    things, enough = take(game, context, effect.what, effect)
    context.it, context.this_way = tuple(thing.id for thing in things), len(things)
    return enough


@plays(ir.SetAside)
def set_aside(game: Game, context: Context, effect: ir.SetAside) -> None:
    context.passed, context.it, context.by_chance = context.it, (), False  # a later IT is only what is picked


@plays(ir.Later)
def later(game: Game, context: Context, effect: ir.Later) -> None:
    kept = context.copy()
    if not effect.trigger.on:  # CR 603.12
        if context.did and meaning.holds(game, kept, effect.trigger.condition):
            game.triggers += (Trigger(effect.trigger, kept),)
        return
    if effect.alone and any(other.until == effect.until for other in game.ongoing):
        return
    game.ongoing += (Ongoing(effect.trigger, kept, effect.until, effect.once),)
    game.log.append(Event("later", context.source, detail=effect.trigger.text))


@plays(ir.Lasting)
def lasting(game: Game, context: Context, effect: ir.Lasting) -> bool:
    static = effect.static
    if not isinstance(static, ir.Modify) or _makes_all_attack(static):
        _leave_behind(game, context, effect)
        ability = game.resolving[0]
        game.log.append(Event("lasting", context.source, detail=static.text or (ability.text if ability else "")))
        return True
    if static.condition:
        game.doubt(context.source, static.text)
    things = take(game, context, static.what, effect)[0]
    if effect.until == "perpetually" and any(thing.zone not in ("battlefield", "stack") for thing in things):
        game.doubt(context.source, Unsure.PERPETUAL)
    things = [thing for thing in things if thing.zone in ("battlefield", "stack") or _aims_at_cards(static)]
    things = [thing for thing in things if thing.label != BLANK.name]
    fixed = [[_fixed(game, context, change, thing) for change in static.changes] for thing in things]
    for thing, changes in zip(things, fixed, strict=True):
        for change in changes:
            _change(game, game.now(thing), change, effect.until)
    return True


def _makes_all_attack(modify: ir.Modify) -> bool:
    """That changes the rules and no object, so it binds what enters later too (CR 611.2c)."""
    describes = isinstance(modify.what, ir.Filter) and not modify.what.among
    return describes and modify.changes == (ir.Gains((ir.Keyword("must attack"),)),)


def _leave_behind(game: Game, context: Context, effect: ir.Lasting) -> None:
    match effect:
        case ir.Lasting(ir.Rule("extra land plays", ir.YOU, int(more), condition=None), "end of turn"):
            game.touch(game.objects[context.you].marked(marks.LAND_PLAYS, more))  # a count, which a loop can pile up
        case _:
            kept = context.copy()
            kept.source = game.now(context.source)
            kept.x = context.x if effect.x is None else meaning.amount(game, context, effect.x)
            game.ongoing += (Ongoing(effect.static, kept, effect.until),)
            game.layers = None


def _aims_at_cards(modify: ir.Modify) -> bool:
    """Say whether it targets cards. If not, a permanent was meant, which is a new object once it leaves (CR 400.7)."""
    return any(
        isinstance(node, ir.Filter) and node.zone in ("graveyard", "hand", "exile") for node in modify.what.nodes
    )


def _fixed(game: Game, context: Context, change: ir.Change, thing: GameObject) -> ir.Change:
    """Give the change with its amounts and choices filled in (CR 611.2c)."""
    if isinstance(change, ir.Pump | ir.BaseSize) and len(change.nodes) > 1:
        sides = (change.power, change.toughness)
        power, toughness = (side and meaning.signed(game, context, side, thing) for side in sides)
        return ir.Pump(power or 0, toughness or 0) if isinstance(change, ir.Pump) else ir.BaseSize(power, toughness)
    if isinstance(change, ir.Becomes) and "chosen" in change.gain:
        return replace(change, gain=change.gain - {"chosen"} | {game.now(context.source).chosen})
    if isinstance(change, ir.Borrows):
        return layers.borrowed(game, context, change)
    return change


def _what_it_becomes(gained: frozenset[str]) -> str:
    noun = plain(gained).noun
    return noun if gained.isdisjoint(CARD_TYPES) else counted(1, noun)


def _change(game: Game, thing: GameObject, change: ir.Change, until: ir.Duration) -> None:
    if isinstance(change, ir.Pump) and isinstance(change.power, int) and isinstance(change.toughness, int):
        game.log.append(Event("gets", thing, detail=f"{change.power:+}/{change.toughness:+}"))
        if until == "end of turn":
            game.touch(thing.but(pump=(thing.pump[0] + change.power, thing.pump[1] + change.toughness)))
            return
    elif isinstance(change, ir.Gains):
        names = [a.name if isinstance(a, ir.Keyword) else f"“{a.text}”" for a in change.abilities]
        game.log.append(Event("gains", thing, detail=" and ".join(names)))
    elif isinstance(change, ir.Becomes):
        game.log.append(Event("becomes", thing, detail=_what_it_becomes(change.gain)))
    stacks = isinstance(change, ir.Pump) or any(isinstance(node, ir.Triggered | ir.Toxic) for node in change.nodes)
    earlier = tuple(entry for entry in thing.changes if stacks or (entry[0].key, entry[1]) != (change.key, until))
    if thing.zone not in ("battlefield", "stack"):  # of a card, a position shows only the marks
        thing = thing.unmarked(marks.CHANGED).marked(marks.CHANGED)
    game.put(thing.but(changes=(*earlier, (change, until))))
