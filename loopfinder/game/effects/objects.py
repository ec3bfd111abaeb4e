"""Effects on permanents and cards."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from loopfinder.game import counters, layers, life, meaning, replacements, zones
from loopfinder.game.effects.table import permanents, players, plays, take
from loopfinder.game.state import Game
from loopfinder.game.things import YOU, Context, Event, Illegal, Thing
from loopfinder.game.triggers import announce
from loopfinder.oracle import ir
from loopfinder.oracle import vocabulary as words

REGENERATES = "regeneration this turn"
_NAMEABLE = {
    "creature type": words.CREATURE_TYPES,
    "color": words.COLORS,
    "card type": words.CARD_TYPES,
    "basic land type": words.BASIC_LAND_TYPES,
}


def _moved(context: Context, subject: ir.Subject, olds: Sequence[Thing], news: Sequence[Thing]) -> bool:
    context.this_way = len(news)
    if context.strict:
        context.paid += tuple(old.id for old in olds)
    if not isinstance(subject, ir.Ref | ir.Target) or subject is ir.IT:
        blank = any(old.id not in context.moved for old in olds)  # a pile cannot be followed
        context.it = tuple(thing.id for thing in (news if blank else olds))
    return len(news) == len(olds)


@plays(ir.Move)
def move(game: Game, context: Context, effect: ir.Move) -> bool:
    if effect.until_leaves and context.source.id not in game.things:  # CR 610.3b
        context.this_way, context.it = 0, ()
        return False
    things, enough = take(game, context, effect.what, effect)
    if effect.to == "library" and len(things) > 1:
        things = things[::-1]
    seats = [] if isinstance(effect.controller, str) else meaning.seats(game, context, effect.controller)
    how = zones.Arrival(
        effect.position,
        seats[0] if seats else None,
        effect.tapped,
        effect.attacking,
        effect.transformed,
        tuple((add.kind, meaning.amount(game, context, add.count)) for add in effect.counters),
        zones.RETURNS if effect.until_leaves else effect.mark,
    )
    news = zones.move(game, context, things, effect.to, how)
    return _moved(context, effect.what, things, news) and enough


@plays(ir.Sacrifice)
def sacrifice(game: Game, context: Context, effect: ir.Sacrifice) -> bool:
    things, enough = permanents(game, context, effect.what, effect)
    why = "cost" if context.paying else ""
    allowed = [t for t in things if not replacements.forbidder(game, Event("sacrifice", t, t.controller, detail=why))]
    if context.strict:  # CR 701.21a: only what you control
        allowed = [thing for thing in allowed if thing.controller == context.you]
    news = zones.move(game, context, allowed, "graveyard", zones.Arrival(cause="sacrifice"))
    return _moved(context, effect.what, things, news) and enough


@plays(ir.Discard)
def discard(game: Game, context: Context, effect: ir.Discard) -> bool:
    things, enough = take(game, context, effect.what, effect)
    things = [thing for thing in things if thing.zone == "hand"]
    news = zones.move(game, context, things, "graveyard", zones.Arrival(cause="discard"))
    return _moved(context, effect.what, things, news) and enough


@plays(ir.Destroy)
def destroy(game: Game, context: Context, effect: ir.Destroy) -> bool:
    things, enough = permanents(game, context, effect.what, effect)
    doomed = [thing for thing in things if not survives(game, thing, shielded=True)]
    return _moved(context, effect.what, things, zones.move(game, context, doomed, "graveyard")) and enough


def survives(game: Game, thing: Thing, shielded: bool = False) -> bool:
    """Apply whatever stops a permanent from being destroyed."""
    if layers.has(game, thing, "indestructible"):
        return True
    if shielded and thing.counter("shield"):
        announce(game, counters.take(game, thing, "shield", 1))
        return True
    if thing.mark(REGENERATES):
        turn(game, [game.touch(thing.marked(REGENERATES, -1).but(damage=0, attacking=0))], tapped=True)
        return True
    umbras = [t for t in game.zone("battlefield") if t.host == thing.id and layers.has(game, t, "umbra armor")]
    if umbras:
        game.touch(thing.but(damage=0))
        zones.move(game, Context(thing), umbras[:1], "graveyard")
    return bool(umbras)


def turn(game: Game, things: Sequence[Thing], tapped: bool, detail: str = "") -> int:
    """Tap or untap permanents, and give how many changed."""
    events = []
    for thing in things:
        thing = game.now(thing)
        event = Event("tap" if tapped else "untap", thing, thing.controller, detail=detail)
        if thing.tapped == tapped or replacements.forbidder(game, event):
            continue
        if not tapped and thing.counter("stun"):
            announce(game, counters.take(game, thing, "stun", 1))
        else:
            events.append(event._replace(what=game.touch(thing.but(tapped=tapped))))
    announce(game, events)
    return len(events)


def tap(game: Game, context: Context, effect: ir.Tap | ir.Untap) -> bool:
    things, enough = permanents(game, context, effect.what, effect)
    context.this_way = turn(game, things, isinstance(effect, ir.Tap))
    if context.strict:
        context.paid += tuple(thing.id for thing in things)
    return enough and (context.this_way == len(things) or isinstance(effect.what, ir.Filter))


plays(ir.Tap)(tap)
plays(ir.Untap)(tap)


@plays(ir.Create)
def create(game: Game, context: Context, effect: ir.Create) -> bool:
    if isinstance(effect.token, ir.Face):
        models = [effect.token]
    elif isinstance(effect.token, ir.Choose):
        models = [thing.face for thing in take(game, context, effect.token, effect)[0]]
    else:
        models = [thing.face for thing in meaning.recalled(game, context, effect.token)]
    changes = [_sized(game, context, change) for change in effect.changes]
    faces = [_copy_face(face, changes) for face in models if face.words & words.PERMANENT_TYPES]
    count = min(meaning.amount(game, context, effect.count), zones.MOST_OBJECTS)
    made: list[Thing] = []
    for seat in players(game, context, effect.who, effect):
        how = zones.Arrival(controller=seat, tapped=effect.tapped, attacking=effect.attacking)
        made += zones.create(game, _multiplied(game, faces * count, seat), how)
    context.it, context.this_way = tuple(token.id for token in made), len(made)
    return bool(made)


def _sized(game: Game, context: Context, change: ir.Change) -> ir.Change:
    if isinstance(change, ir.BaseSize) and len(change.nodes) > 1:
        return ir.BaseSize(*(meaning.signed(game, context, side or 0) for side in (change.power, change.toughness)))
    return change


def _copy_face(face: ir.Face, changes: Sequence[ir.Change]) -> ir.Face:
    if not changes:
        return face
    # Kept on the face, so that all such copies share what is worked out about theirs.
    copies: dict[object, ir.Face] = face.memo
    key = tuple(change.key for change in changes)
    if key not in copies:
        new = layers.copied(face, changes)
        copies[key] = face if new == face else new
    return copies[key]


def _multiplied(game: Game, faces: list[ir.Face], seat: int) -> list[ir.Face]:
    """CR 614.5: each replacement applies once. Those that add come before those that double."""
    index = layers.index(game)
    if not faces or (ir.MoreTokens not in index and ir.Scale not in index):
        return faces

    def event(face: ir.Face, count: int) -> Event:
        token = Thing(-1, face.name, "battlefield", face, "token", seat, seat)
        return Event("create", token.but(last=layers.unmodified(token)), seat, count)

    waiting = sorted(layers.at_work(game, ir.MoreTokens), key=lambda entry: entry[1].instead)
    for _ in range(2):  # one may add the kind of token that another waits for
        for context, more in list(waiting):
            seen = [face for face in faces if meaning.happened(game, context, more.on, event(face, 1))]
            if seen:
                waiting = [entry for entry in waiting if entry[0] is not context or entry[1] is not more]
                context = replace(context, events=(event(seen[0], len(seen)),))
                count = len(seen) if more.instead else meaning.amount(game, context, more.count)
                faces = [f for f in faces if not more.instead or f not in seen] + list(more.tokens) * count
    kinds = {face.key: face for face in faces}
    counts = {key: sum(face.key == key for face in faces) for key in kinds}
    return [face for key, face in kinds.items() for _ in range(replacements.scaled(game, event(face, counts[key])))]


@plays(ir.AddCounters)
def add_counters(game: Game, context: Context, effect: ir.AddCounters) -> bool:
    things, enough = take(game, context, effect.on, effect)
    things = [thing for thing in things if thing.zone in ("battlefield", "table", "exile")]
    counts = [max(0, meaning.signed(game, context, effect.count, thing)) for thing in things]
    # CR 614.17b: "can't" leaves a cost unpaid, while "instead" pays it.
    barred = any(replacements.forbidder(game, Event("counters", t, context.you, detail=effect.kind)) for t in things)
    events = [
        event
        for thing, count in zip(things, counts, strict=True)
        for event in counters.place(game, game.now(thing), effect.kind, count, context.you, context.paying)
    ]
    announce(game, events)
    context.this_way = sum(event.amount for event in events)
    return enough and bool(things) and not barred


@plays(ir.RemoveCounters)
def remove_counters(game: Game, context: Context, effect: ir.RemoveCounters) -> bool:
    things, enough = take(game, context, effect.on, effect)
    events: list[Event] = []
    for thing in things:
        held = [kind for kind, count in thing.counters if effect.kind in (kind, None) for _ in range(count)]
        wanted = len(held) if effect.count is None else meaning.amount(game, context, effect.count)
        enough &= len(held) >= wanted
        count = min(wanted, len(held))
        picked = game.ask("counter", held, count, count) if len(set(held)) > 1 else held[:count]
        for kind in dict.fromkeys(picked):
            events += counters.take(game, game.now(thing), kind, picked.count(kind))
    announce(game, events)
    context.this_way = sum(event.amount for event in events)
    return enough


@plays(ir.Proliferate)
def proliferate(game: Game, context: Context, effect: ir.Proliferate) -> bool:
    options = [thing for thing in game.things.values() if thing.counters and thing.zone in ("battlefield", "table")]
    events = [Event("action", None, context.you, detail="proliferate")]
    for thing in game.ask("choice", options, 0, len(options), effect):
        for kind, _ in thing.counters:
            events += counters.place(game, game.now(thing), kind, 1, context.you)
    announce(game, events)
    return True


@plays(ir.Damage)
def damage(game: Game, context: Context, effect: ir.Damage) -> bool:
    sources = meaning.recalled(game, context, effect.source)
    recipients = [t for t in take(game, context, effect.to, effect)[0] if t.zone in ("battlefield", "table")]
    hits = [(s, t, meaning.signed(game, context, effect.amount, t)) for s in sources for t in recipients]
    context.this_way = life.deal(game, hits)
    return True


@plays(ir.Fight)
def fight(game: Game, context: Context, effect: ir.Fight) -> bool:
    pair = [thing for side in (effect.one, effect.other) for thing in permanents(game, context, side, effect)[0]]
    if len(pair) != 2 or not all(layers.has(game, thing, "creature") for thing in pair):
        return False
    life.deal(game, [(one, other, layers.size(game, one)[0]) for one, other in (pair, pair[::-1])])
    return True


@plays(ir.Attach)
def attach(game: Game, context: Context, effect: ir.Attach) -> bool:
    hosts = take(game, context, effect.to, effect)[0]
    done = False
    for thing in permanents(game, context, effect.what, effect)[0] if hosts else ():
        host = hosts[0]
        revives = thing.id == context.source.id and any(
            new == host.id and old in game.gone and game.gone[old].zone == "graveyard"
            for old, new in context.moved.items()
        )
        if revives and "equipment" not in thing.face.words:
            # CR 303.4: such an Aura now enchants the creature that it brought back.
            thing = game.put(thing.marked(zones.REVIVED).but(face=_as_aura(thing.face)))
        if thing.host != host.id and zones.can_attach(game, thing, host):
            announce(game, [Event("attach", host, host.controller, source=game.put(thing.but(host=host.id)))])
            done = True
        elif revives and "equipment" not in thing.face.words:
            game.put(thing.but(host=context.source.host or host.id))
    return done


def _as_aura(face: ir.Face) -> ir.Face:
    return face if "aura" in face.words else _copy_face(face, (ir.Becomes(frozenset({"aura"})),))


@plays(ir.Pair)
def pair(game: Game, context: Context, effect: ir.Pair) -> bool:
    both = [t for side in (ir.SELF, effect.other) for t in permanents(game, context, side, effect)[0]]
    free = [t for t in both if t.paired not in game.things and t.controller == context.you]
    if len({thing.id for thing in free}) != 2 or not all(layers.has(game, thing, "creature") for thing in free):
        return False
    for one, other in (free, free[::-1]):
        game.put(one.but(paired=other.id))
    game.log.append(Event("pair", free[1], source=free[0]))
    return True


@plays(ir.Haunt)
def haunt(game: Game, context: Context, effect: ir.Haunt) -> bool:
    hosts = permanents(game, context, effect.creature, effect)[0]
    cards = meaning.present(game, context, ir.SELF) if hosts else []
    for card in zones.move(game, context, cards, "exile"):
        game.put(card.but(haunting=hosts[0].id))
    return bool(cards)


@plays(ir.GainControl)
def gain_control(game: Game, context: Context, effect: ir.GainControl) -> bool:
    things, enough = permanents(game, context, effect.what, effect)
    for seat in players(game, context, effect.who, effect)[:1]:
        for thing in things:
            if thing.controller != seat:
                before = None if effect.until == "forever" else thing.controller
                game.put(thing.but(controller=seat, sick=True, attacking=0, controller_before=before))
                game.log.append(Event("control", thing, seat))
    return enough


@plays(ir.BecomeCopy)
def become_copy(game: Game, context: Context, effect: ir.BecomeCopy) -> bool:
    chosen = isinstance(effect.of, ir.Choose)
    models = take(game, context, effect.of, effect)[0] if chosen else meaning.recalled(game, context, effect.of)
    for thing in permanents(game, context, effect.what, effect)[0] if models else ():
        before = None if effect.until == "forever" else thing.face_before or thing.face
        game.put(thing.but(face=_copy_face(models[0].face, effect.changes), face_before=before))
        game.log.append(Event("becomes", thing, detail=f"a copy of {models[0].face.name}"))
    return bool(models)


@plays(ir.Transform)
def transform(game: Game, context: Context, effect: ir.Transform) -> bool:
    things = [t for t in permanents(game, context, effect.what, effect)[0] if t.card and t.card.layout == "transform"]
    for thing in things:
        assert thing.card
        face = thing.card.faces[thing.face is thing.card.faces[0]]
        game.put(thing.but(face=face))
        game.log.append(Event("becomes", thing, detail=face.name))
    return bool(things)


@plays(ir.Mark)
def mark(game: Game, context: Context, effect: ir.Mark) -> bool:
    things, enough = take(game, context, effect.on, effect)
    for thing in things:
        game.put(thing.marked(effect.name))
    return enough


@plays(ir.Name)
def name(game: Game, context: Context, effect: ir.Name) -> bool:
    if effect.what in ("player", "opponent"):
        options = [str(seat) for seat in (*game.opponents[:1], *([YOU] if effect.what == "player" else []))]
    else:
        every = _NAMEABLE.get(effect.what, frozenset())
        # Words that nothing on the table has or asks about are all alike.
        seen = {word for thing in game.things.values() for face in _faces(thing) for word in face.words}
        asked, had = sorted(every & game.interests.words), sorted(every & seen - game.interests.words)
        options = list(effect.options) or asked + had or sorted(every)[:1]
    if not options:
        raise Illegal("there is nothing to choose")
    word = game.ask_one("word", options, effect)
    if source := game.things.get(context.source.id):
        game.put(source.but(chosen=word).marked(word) if effect.what == "word" else source.but(chosen=word))
        game.log.append(Event("choose", source, detail=word))
    return True


def _faces(thing: Thing) -> list[ir.Face]:
    return [node for node in thing.face.nodes if isinstance(node, ir.Face)]
