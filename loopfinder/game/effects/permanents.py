"""Plays the effects on what a permanent is, whose it is, and what it is attached to."""

from __future__ import annotations

from loopfinder.english import counted
from loopfinder.game import attaching, faces, layers, marks, meaning, zones
from loopfinder.game.effects.choosing import permanents, players, take
from loopfinder.game.faces import copied
from loopfinder.game.objects import BLANK, YOU, Context, Event, GameObject, Illegal
from loopfinder.game.performing import plays
from loopfinder.game.state import Game
from loopfinder.game.triggers import announce
from loopfinder.oracle import ir
from loopfinder.oracle import vocabulary as words

_NAMEABLE = {
    "creature type": words.CREATURE_TYPES,
    "color": words.COLORS,
    "card type": words.CARD_TYPES,
    "basic land type": words.BASIC_LAND_TYPES,
}


@plays(ir.Attach)
def attach(game: Game, context: Context, effect: ir.Attach) -> bool:
    it = context.it
    hosts = take(game, context, effect.to, effect)[0]
    if ir.IT in effect.what.nodes:  # which was said before the host was chosen
        context.it = it
    done = False
    if hosts:
        for thing in permanents(game, context, effect.what, effect)[0]:
            host = hosts[0]
            revives = thing.id == context.source.id and any(
                new == host.id and old in game.gone and game.gone[old].zone == "graveyard"
                for old, new in context.moved.items()
            )
            if revives and "equipment" not in thing.face.words:
                # CR 303.4: such an Aura now enchants the creature that it brought back.
                thing = game.put(thing.marked(marks.REVIVED).but(face=_as_aura(thing.face)))
            if thing.host != host.id and attaching.can_attach(game, thing, host):
                events = attaching.unattached(game, thing)
                announce(
                    game, [*events, Event("attach", host, host.controller, source=game.put(thing.but(host=host.id)))]
                )
                done = True
            elif revives and "equipment" not in thing.face.words:
                game.put(thing.but(host=context.source.host or host.id))
    return done


@plays(ir.Unattach)
def unattach(game: Game, context: Context, effect: ir.Unattach) -> bool:
    things = [thing for thing in permanents(game, context, effect.what, effect)[0] if thing.host is not None]
    for thing in things:
        events = attaching.unattached(game, thing)
        game.put(thing.but(host=None))
        game.log.append(Event("becomes", thing, detail="unattached"))
        announce(game, events)
    return bool(things)


def _as_aura(face: ir.Face) -> ir.Face:
    return face if "aura" in face.words else copied(face, (ir.Becomes(frozenset({"aura"})),))


@plays(ir.Pair)
def pair(game: Game, context: Context, effect: ir.Pair) -> bool:
    both = [t for side in (ir.SELF, effect.other) for t in permanents(game, context, side, effect)[0]]
    free = [t for t in both if t.paired not in game.objects and t.controller == context.you]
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
                _hand_to(game, thing, seat, None if effect.until == "forever" else thing.controller)
    return enough


@plays(ir.ExchangeControl)
def exchange_control(game: Game, context: Context, effect: ir.ExchangeControl) -> bool:
    """Exchange control in full or not at all (CR 701.12a, b)."""
    things = permanents(game, context, effect.what, effect)[0]
    if len(things) != 2 or things[0].controller == things[1].controller:
        return False
    for one, other in (things, things[::-1]):
        _hand_to(game, one, other.controller, None)
    return True


def _hand_to(game: Game, thing: GameObject, seat: int, before: int | None) -> None:
    game.put(thing.but(controller=seat, sick=True, attacking=0, controller_before=before))
    game.log.append(Event("control", thing, seat))


@plays(ir.RemoveFromCombat)
def remove_from_combat(game: Game, context: Context, effect: ir.RemoveFromCombat) -> bool:
    things, enough = permanents(game, context, effect.what, effect)
    for thing in things:
        if thing.attacking:
            game.touch(thing.but(attacking=0))
            game.log.append(Event("becomes", thing, detail="removed from combat"))
    return enough


@plays(ir.BecomeCopy)
def become_copy(game: Game, context: Context, effect: ir.BecomeCopy) -> bool:
    chosen = isinstance(effect.of, ir.Choose)
    models = take(game, context, effect.of, effect)[0] if chosen else meaning.recalled(game, context, effect.of)
    if models:
        for thing in permanents(game, context, effect.what, effect)[0]:
            before = None if effect.until == "forever" else thing.face_before or thing.face
            if "face-down" in thing.face.words:  # CR 708.10
                continue
            face = copied(faces.copiable(models[0]), faces.filled_in(game, context, effect.changes, thing))
            game.put(thing.but(face=face, face_before=before))
            game.log.append(Event("becomes", thing, detail=f"a copy of {_called(models[0].face)}"))
    return bool(models)


@plays(ir.Transform)
def transform(game: Game, context: Context, effect: ir.Transform) -> bool:
    things = [t for t in permanents(game, context, effect.what, effect)[0] if t.card and t.card.layout == "transform"]
    # CR 701.27f: not if it has transformed since its ability went on the stack.
    things = [t for t in things if t.id != context.source.id or t.face is context.source.face]
    events = []
    for thing in things:
        assert thing.card
        if any(thing.face is face for face in thing.card.faces):  # a copy of something else stays one
            face = thing.card.faces[thing.face is thing.card.faces[0]]
            game.log.append(Event("becomes", thing, detail=face.name))
            events.append(Event("action", game.put(thing.but(face=face)), thing.controller, detail="transform"))
    announce(game, events)
    return bool(events)


@plays(ir.TurnFace)
def turn_face(game: Game, context: Context, effect: ir.TurnFace) -> bool:
    turned = []
    for thing in permanents(game, context, effect.what, effect)[0]:
        down = "face-down" in thing.face.words
        if effect.up and down and thing.face_up and thing.face_up.words & words.PERMANENT_TYPES:
            turned.append(game.put(thing.but(face=thing.face_up, face_up=None).unmarked(marks.MANIFESTED)))
        elif not effect.up and not down and not layers.has(game, thing, "double-faced"):  # CR 712.16
            beneath = thing.face_up or thing.face_before or thing.face
            turned.append(game.put(thing.but(face=faces.FACE_DOWN, face_up=beneath, face_before=None)))
    detail = "turn face up" if effect.up else "turn face down"
    announce(game, [Event("action", thing, thing.controller, detail=detail) for thing in turned])
    return bool(turned)


@plays(ir.PhaseOut)
def phase(game: Game, context: Context, effect: ir.PhaseOut) -> bool:
    things, enough = permanents(game, context, effect.what, effect)
    phase_out(game, things)
    return enough


def phase_out(game: Game, things: list[GameObject]) -> None:
    """CR 702.26g: what is attached goes along."""
    ids = {thing.id for thing in things}
    for thing in game.zone("battlefield"):
        if thing.id in ids or thing.host in ids:
            game.put(thing.but(zone="phased out", attacking=0))
            game.log.append(Event("becomes", thing, detail="phased out"))


@plays(ir.Door)
def door(game: Game, context: Context, effect: ir.Door) -> bool:
    done = False
    for room in permanents(game, context, effect.what, effect)[0]:
        doors = [
            one
            for one, mark in marks.DOORS.items()
            if effect.door in ("", one) and bool(room.mark(mark)) != effect.unlock
        ]
        if doors and any(isinstance(node, ir.Door) and node.door for node in room.face.nodes):
            picked = game.ask_one("door", doors, effect)
            room, done = game.put(room.marked(marks.DOORS[picked], 1 if effect.unlock else -1)), True
            names = [f"unlock {picked}", *(["fully unlock"] if all(map(room.mark, marks.DOORS.values())) else [])]
            announce(game, [Event("action", room, context.you, detail=name) for name in names if effect.unlock])
    return done


@plays(ir.Mark)
def mark(game: Game, context: Context, effect: ir.Mark) -> bool:
    things, enough = take(game, context, effect.on, effect)
    things = [thing for thing in things if thing.label != BLANK.name]
    noted = marks.named(effect.name)
    for thing in things:
        more = 1 if effect.most is None else min(1, effect.most - thing.mark(noted))
        game.put(thing.marked(noted, more))
    return enough


@plays(ir.Merge)
def merge(game: Game, context: Context, effect: ir.Merge) -> bool:
    spell = game.now(context.source)
    for creature in permanents(game, context, effect.onto, effect)[0]:
        if creature.face_up or creature.face_before:
            raise Illegal("merging with what is face down, or a copy for a turn, is not played")
        new = faces.copiable(spell)
        top, under = (new, creature.face) if game.agrees("option", effect) else (creature.face, new)
        if top is new and (creature.kind, spell.kind) != ("card", "card"):  # CR 730.2d
            raise Illegal("a card over a token, or a token over a card, is not played")
        game.remove(spell)
        game.add(spell.but(zone="merged", face=new, exiled_by=creature.id, context=None, effects=(), aims=(), marks=()))
        merged = game.put(creature.but(face=faces.merged(top, under)))
        game.log.append(Event("merge", merged, source=spell, detail="over" if top is new else "under"))
        announce(game, [Event("action", merged, merged.controller, detail="mutate")])
    return True


@plays(ir.Name)
def name(game: Game, context: Context, effect: ir.Name) -> bool:
    if effect.what in ("player", "opponent"):
        options = [str(seat) for seat in (*game.opponents[:1], *([YOU] if effect.what == "player" else []))]
    elif effect.what == "card name":
        cards = [t.face for t in game.objects.values() if t.kind == "card" and t.face is not BLANK]
        options = [*dict.fromkeys(face.name for face in cards if face.words.isdisjoint(effect.options)), "another card"]
    else:
        every = _NAMEABLE.get(effect.what, frozenset())
        # Words that nothing on the table has or asks about are all alike.
        seen = {word for thing in game.objects.values() for face in _faces(thing) for word in face.words}
        asked, had = sorted(every & game.watched.words), sorted(every & seen - game.watched.words)
        options = list(effect.options) or asked + (had or sorted(every - game.watched.words)[:1])
    if not options:
        raise Illegal("there is nothing to choose")
    word = game.ask_one("word", options, effect)
    if source := game.objects.get(context.source.id):
        game.put(
            source.but(chosen=word).marked(marks.named(word)) if effect.what == "word" else source.but(chosen=word)
        )
        game.log.append(Event("choose", source, detail=word))
    elif context.source.id:  # it has left, and the rest of this effect still asks what was chosen
        context.source = game.gone[context.source.id] = game.now(context.source).but(chosen=word)
    return True


def _called(face: ir.Face) -> str:
    return counted(1, face.noun) if face.noun else face.name


def _faces(thing: GameObject) -> list[ir.Face]:
    return [node for node in thing.face.nodes if isinstance(node, ir.Face)]
