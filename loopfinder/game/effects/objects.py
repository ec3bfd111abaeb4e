"""Plays the effects that move, destroy, tap and damage objects."""

from __future__ import annotations

from collections.abc import Sequence

from loopfinder.game import counters, damage, faces, layers, library, marks, meaning, replacements, tapping, zones
from loopfinder.game.arrival import Arrival
from loopfinder.game.doubts import Unsure
from loopfinder.game.effects.choosing import defender, hosts, permanents, players, take
from loopfinder.game.objects import BLANK, Context, Event, GameObject
from loopfinder.game.performing import plays
from loopfinder.game.state import Game
from loopfinder.game.triggers import announce
from loopfinder.oracle import ir


def note_moved(context: Context, subject: ir.Subject, olds: Sequence[GameObject], news: Sequence[GameObject]) -> bool:
    context.this_way = len(news)
    if context.strict:
        context.paid += tuple(old.id for old in olds)
    if subject is ir.PASSED:
        context.passed = tuple(thing.id for thing in news)
    elif not isinstance(subject, ir.Ref | ir.Target) or subject is ir.IT:
        blank = any(old.face is BLANK for old in olds)  # a pile cannot be followed
        context.it = tuple(thing.id for thing in (news if blank else olds) if blank or thing.id in context.moved)
    if context.targets and not context.paying and not _could_name_a_target(subject):
        # CR 400.7: a target that was moved under another name is a new object, and no longer the target.
        gone = {old.id for old in olds if old.id in context.moved}
        for slot, ids in context.targets.items():
            context.targets[slot] = tuple(id for id in ids if slot < 0 or id not in gone)
    return len(news) == len(olds)


def _could_name_a_target(subject: ir.Subject) -> bool:
    return any(isinstance(node, ir.Target) or node is ir.IT or node is ir.EACH for node in subject.nodes)


@plays(ir.Move)
def move(game: Game, context: Context, effect: ir.Move) -> bool:
    if effect.until_leaves and context.source.id not in game.objects:  # CR 610.3b
        context.this_way, context.it = 0, ()
        return False
    attached_to = hosts(game, context, effect.host, effect)
    things, enough = take(game, context, effect.what, effect)
    if not things:
        shuffle_anyway(game, context, effect)
    if effect.to == "library":
        things = library.worth_moving(game, things[::-1], effect.position)
    elif context.by_chance and any(node is ir.PASSED for node in effect.what.nodes):
        game.doubt(context.source, Unsure.SHUFFLED)
    seats = [] if isinstance(effect.controller, str) else meaning.seats(game, context, effect.controller)
    how = Arrival(
        effect.position,
        seats[0] if seats else None,
        effect.tapped,
        defender(game, context) if effect.attacking else 0,
        effect.transformed,
        tuple((add.kind, meaning.amount(game, context, add.count)) for add in effect.counters),
        marks.RETURNS if effect.until_leaves else marks.named(effect.mark) if effect.mark else None,
        hosts=attached_to,
        changes=effect.changes,
        detail=f"under the top {effect.beneath}" if effect.beneath else "",
        face=None if effect.face_down is None else faces.copied(faces.FACE_DOWN, effect.face_down),
    )
    news = zones.move(game, context, things, effect.to, how)
    if effect.beneath:
        for card in news:
            library.sink(game, card, effect.beneath)
    return note_moved(context, effect.what, things, news) and enough


def shuffle_anyway(game: Game, context: Context, effect: ir.Effect) -> None:
    """CR 701.24c, 701.24d: a library is shuffled even if there is nothing to shuffle into it."""
    if isinstance(effect, ir.Move) and effect.position == "shuffled":
        owners = [node.owner for node in effect.what.nodes if isinstance(node, ir.Filter) and node.owner]
        for seat in meaning.seats(game, context, owners[0] if owners else ir.YOU):
            library.shuffle(game, seat)


@plays(ir.Dig)
def dig(game: Game, context: Context, effect: ir.Dig) -> bool:
    context.it = context.passed = ()
    for seat in players(game, context, effect.who, effect):
        if not game.asks(seat):
            game.doubt(context.source, Unsure.OPPONENT_LIBRARY)
        passed, found, by_chance = _dug(game, context, seat, effect.until, meaning.amount(game, context, effect.count))
        if effect.exiles:
            if by_chance:
                game.doubt(context.source, Unsure.SHUFFLED)
            passed, found = zones.move(game, context, passed, "exile"), zones.move(game, context, found, "exile")
        context.passed += tuple(card.id for card in passed)
        context.it += tuple(card.id for card in found)
        context.by_chance = by_chance
    context.this_way = len(context.it) + len(context.passed)
    return bool(context.it)


def _dug(
    game: Game, context: Context, seat: int, wanted: ir.Filter, count: int
) -> tuple[list[GameObject], list[GameObject], bool]:
    """Give the cards that are passed, the first so many that fit, and whether chance decides which are passed."""
    cards = library.from_the_top(game, seat) if count else []
    fitting = [card for card in cards if meaning.fits(game, context, wanted, card, any_zone=True)]
    found = [card for card in fitting for _ in range(min(card.count, count))][:count]
    meaning.mind_nonland(game, context, wanted, found)
    ended = bool(found) and len(found) == count
    above = [card for card in (cards[: cards.index(found[-1])] if ended else cards) if card not in found]
    shuffled = ended and not found[-1].depth
    if shuffled and len({card.face.key for card in fitting if not card.depth}) > 1:
        game.doubt(context.source, Unsure.SHUFFLED)
    by_chance = shuffled and sum(not card.depth for card in cards) > 1
    return [card for card in above for _ in range(card.count)], found, by_chance


@plays(ir.Sacrifice)
def sacrifice(game: Game, context: Context, effect: ir.Sacrifice) -> bool:
    things, enough = permanents(game, context, effect.what, effect)
    news = give_up(game, context, theirs_to_sacrifice(game, context, effect, things))
    return note_moved(context, effect.what, things, news) and enough


def theirs_to_sacrifice(
    game: Game, context: Context, effect: ir.Sacrifice, things: Sequence[GameObject]
) -> list[GameObject]:
    """CR 701.21a: a player sacrifices only what that player controls."""
    says_whose = isinstance(effect.what, ir.Filter | ir.Choose | ir.Group)
    who = ir.YOU if context.strict else ir.PLAYERS if says_whose else effect.who
    return [thing for thing in things if meaning.seated(game, context, who, thing.controller)]


def give_up(game: Game, context: Context, things: Sequence[GameObject]) -> list[GameObject]:
    """Sacrifice those of these permanents that can be sacrificed."""
    why = "cost" if context.paying else ""
    allowed = [t for t in things if not replacements.forbidder(game, Event("sacrifice", t, t.controller, detail=why))]
    return zones.move(game, context, allowed, "graveyard", Arrival(cause="sacrifice"))


@plays(ir.Discard)
def discard(game: Game, context: Context, effect: ir.Discard) -> bool:
    things, enough = take(game, context, effect.what, effect)
    things = [thing for thing in things if thing.zone == "hand"]
    if not enough:
        meaning.mind_short_hands(game, context, effect.what)
    news = zones.move(game, context, things, "graveyard", Arrival(cause="discard"))
    return note_moved(context, effect.what, things, news) and enough


@plays(ir.Destroy)
def destroy(game: Game, context: Context, effect: ir.Destroy) -> bool:
    things, enough = permanents(game, context, effect.what, effect)
    doomed = [thing for thing in things if not survives(game, thing, shielded=True, regenerates=effect.regenerates)]
    doomed = [game.objects[thing.id] for thing in doomed if thing.id in game.objects]
    return note_moved(context, effect.what, things, zones.move(game, context, doomed, "graveyard")) and enough


def survives(game: Game, thing: GameObject, shielded: bool = False, regenerates: bool = True) -> bool:
    """Apply whatever stops a permanent from being destroyed."""
    if layers.has(game, thing, "indestructible"):
        return True
    if shielded and thing.counter("shield"):
        announce(game, counters.take(game, thing, "shield", 1))
        return True
    if regenerates and thing.mark(marks.REGENERATES) and not layers.has(game, thing, "can't be regenerated"):
        tapping.turn(game, [game.touch(thing.marked(marks.REGENERATES, -1).but(damage=0, attacking=0))], tapped=True)
        return True
    umbras = [t for t in game.zone("battlefield") if t.host == thing.id and layers.has(game, t, "umbra armor")]
    if len(umbras) > 1:
        game.choose_unasked()
    if umbras:
        game.touch(thing.but(damage=0))
        zones.move(game, Context(thing), umbras[:1], "graveyard")
    return bool(umbras)


def tap(game: Game, context: Context, effect: ir.Tap | ir.Untap) -> bool:
    things, enough = permanents(game, context, effect.what, effect)
    context.this_way = tapping.turn(game, things, isinstance(effect, ir.Tap))
    if context.strict:
        context.paid += tuple(thing.id for thing in things)
    return enough and (context.this_way == len(things) or isinstance(effect.what, ir.Filter))


plays(ir.Tap)(tap)
plays(ir.Untap)(tap)


@plays(ir.Damage)
def deal_damage(game: Game, context: Context, effect: ir.Damage) -> bool:
    context.this_way = damage.deal(game, hits_of(game, context, effect))
    return True


def hits_of(game: Game, context: Context, effect: ir.Damage) -> list[tuple[GameObject, GameObject, int]]:
    """Give each source, recipient and amount of the damage that an effect is about to deal."""
    sources, before = meaning.recalled(game, context, effect.source), context.copy()  # the recipients become IT
    recipients = [t for t in take(game, context, effect.to, effect)[0] if t.zone in ("battlefield", "table")]
    return [(s, t, meaning.signed(game, before, effect.amount, t)) for s in sources for t in recipients]


@plays(ir.Fight)
def fight(game: Game, context: Context, effect: ir.Fight) -> bool:
    pair = [thing for side in (effect.one, effect.other) for thing in permanents(game, context, side, effect)[0]]
    if len(pair) != 2 or not all(layers.has(game, thing, "creature") for thing in pair):
        return False
    damage.deal(game, [(one, other, layers.size(game, one)[0]) for one, other in (pair, pair[::-1])])
    return True
