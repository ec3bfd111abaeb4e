"""Moving objects between zones, and onto the battlefield (CR 400.7, 614.12)."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from loopfinder.game import counters, effects, faces, layers, library, marks, meaning, replacements
from loopfinder.game.marks import Mark
from loopfinder.game.objects import BLANK, YOU, Context, Event, EventKind, GameObject, TooLarge, context_of, plus
from loopfinder.game.state import Game
from loopfinder.game.triggers import announce
from loopfinder.oracle import ir
from loopfinder.oracle import vocabulary as words

MOST_OBJECTS = 450  # a table larger than this is not played out


@dataclass(frozen=True)
class Arrival:
    """The manner of a move."""

    position: str = "top"
    controller: int | None = None  # None: the owner
    tapped: bool = False
    attacking: int = 0  # the defending player
    transformed: bool = False
    counters: tuple[tuple[str, int], ...] = ()
    mark: Mark | None = None
    cause: Literal["sacrifice", "discard", "mill"] | None = None  # the kind of event that this move also is
    face: ir.Face | None = None  # on the battlefield, in place of its front
    creator: int | None = None
    hosts: tuple[GameObject, ...] | None = None  # the one that it enters attached to, if that is still there
    changes: tuple[ir.Change, ...] = ()
    detail: str = ""  # for the record


PLAINLY = Arrival()


class _Plan(NamedTuple):
    """Where an object is about to go, after replacement effects."""

    old: GameObject
    zone: ir.Zone
    position: str
    diverted: tuple[Context, ir.Divert] | None = None


def move(
    game: Game, context: Context, things: Sequence[GameObject], to: ir.Zone, how: Arrival = PLAINLY
) -> list[GameObject]:
    """Move objects at the same moment, and give the new objects."""
    # CR 111.8: a token that has left the battlefield goes nowhere else.
    things = [t for t in things if t.kind != "player" and (t.kind != "token" or t.zone == "battlefield")]
    # An object that is named twice moves once, and a pile gives no more cards than it has.
    named = Counter(things) if len(things) > 1 else dict.fromkeys(things, 1)
    things = [thing for thing in named if thing.id in game.objects]
    before = layers.index(game)
    if ir.Forbid in before:
        things = [
            t for t in things if not replacements.forbidder(game, Event("move", t, t.controller, 1, None, t.zone, to))
        ]
    if to == "battlefield":
        things = [t for t in things if t.zone != to and (how.face or _face_for(t, to)).words & words.PERMANENT_TYPES]
    if not things:
        return []
    olds = [(layers.remembered(game, t), min(named[t], game.objects[t.id].count)) for t in things]
    left = {old.id for old, _ in olds if old.zone == "battlefield"}
    worn = game.objects.values() if left and "unattach" in game.watched.events else ()
    loosened = [e for t in worn if t.host is not None and left & {t.id, t.host} for e in unattached(game, t)]
    plans = [run for old, count in olds for run in _runs(_plan(game, old, to, how.position), count)]
    coming = [plan.old for plan, _ in plans if plan.zone == "battlefield"]
    entrants = [(old, _entrant(game, _renewed(game, old, to), how)) for old in coming] if coming else []
    pairs = [(old, entrant) for old, entrant in entrants if entrant and old.id in game.objects] if coming else []
    events: list[Event] = []
    sequels = []
    for (old, zone, position, diverted), count in plans:
        if zone != "battlefield":
            _take(game, old, count)
            mover = diverted[0] if diverted else context
            new = _lay(game, mover, _renewed(game, old, zone), position, how.mark, count)
            if how.counters and zone == to and new.face is not BLANK:
                new = game.touch(new.but(counters=tuple(sorted(entry for entry in how.counters if entry[1]))))
            events += [Event("move", old, old.controller, 1, None, old.zone, zone, how.detail, new)] * count
            if diverted and diverted[1].then:
                sequels.append((replace(diverted[0], events=(events[-1],), moved={old.id: new.id}), diverted[1].then))
    for old, _ in pairs:
        _take(game, old)
    arrived, more = _enter(game, [entrant for _, entrant in pairs], how, before) if pairs else ([], [])
    for (old, _), new in zip(pairs, arrived, strict=True):
        events.append(Event("move", old, new.controller, 1, None, old.zone, "battlefield", "", new))
    moved = [event.became for event in events if event.became]
    context.moved.update({e.what.id: e.became.id for e in events if e.what and e.became and e.what.face is not BLANK})
    if how.cause:
        events += [Event(how.cause, *event[1:]) for event in events]
    announce(game, events + more + loosened, before)
    for surplus in sequels:
        effects.perform(game, *surplus)
    if left and (freed := [t for t in game.objects.values() if t.exiled_by in left and t.mark(marks.RETURNS)]):
        move(game, context_of(context.source), freed, "battlefield")  # CR 610.3
    return moved


class Order(NamedTuple):
    """One token that is about to be created."""

    face: ir.Face
    how: Arrival


def create(game: Game, orders: Sequence[Order]) -> list[GameObject]:
    """Put tokens onto the battlefield at the same moment."""
    if len(game.objects) + len(orders) > MOST_OBJECTS:
        raise TooLarge("there are too many tokens to play out")
    before = layers.index(game)
    entrants = []
    for face, how in orders:
        seat = how.controller or YOU
        token = GameObject(0, token_label(face), "battlefield", face, "token", seat, seat, exiled_by=how.creator)
        if entrant := _entrant(game, token, how):
            entrants.append(entrant)
    arrived, more = _enter(game, entrants, PLAINLY, before)
    kinds: tuple[EventKind, ...] = ("create", "move")
    events = [Event(kind, t, t.owner, 1, None, None, "battlefield", "", t) for t in arrived for kind in kinds]
    announce(game, events + more)
    return arrived


def token_label(face: ir.Face) -> str:
    return f"{face.name} token"


def unattached(game: Game, thing: GameObject) -> list[Event]:
    """The event of its coming off its host, if it has one (CR 701.3d)."""
    host = game.objects.get(thing.host or 0) if thing.host and "unattach" in game.watched.events else None
    return [Event("unattach", host, host.controller, source=thing)] if host else []


def can_attach(game: Game, thing: GameObject, host: GameObject) -> bool:
    stays = thing.host == host.id and layers.has(game, thing, "stays despite its protection")
    if host.id == thing.id or (replacements.protected(game, host, thing) and not stays):
        return False
    if "aura" not in thing.face.words or thing.mark(marks.REVIVED):
        found = layers.traits(game, thing).words
        if "creature" in found and "reconfigure" not in found:  # CR 301.5c
            return False
        walks = any(isinstance(node, ir.Filter) and "planeswalker" in node.words for node in thing.face.nodes)
        loose = layers.has(game, host, "creature") or (walks and layers.has(game, host, "planeswalker"))
        return host.zone == "battlefield" and loose and thing.zone == "battlefield"
    limits = [ability.what for ability in thing.face.abilities if isinstance(ability, ir.Enchant)]
    return bool(limits) and all(meaning.fits(game, context_of(thing), limit, host) for limit in limits)


def _face_for(thing: GameObject, to: ir.Zone) -> ir.Face:
    if thing.zone == "stack" and to == "battlefield":
        return thing.face
    if thing.card:
        return thing.card.faces[0]
    return thing.face_up or thing.face_before or thing.face


def _plan(game: Game, old: GameObject, to: ir.Zone, position: str) -> _Plan:
    dies = old.zone == "battlefield" and to == "graveyard"
    if (dies and old.counter("finality")) or (old.zone == "stack" and old.mark(marks.EXILE_AFTER)):
        return _Plan(old, "exile", position)
    plan, own = _Plan(old, to, position), layers.own(game, old, ir.Divert)
    if own or ir.Divert in layers.index(game):
        context, event = context_of(old), Event("move", old, old.controller, 1, None, old.zone, to)
        mine = [a for a in own if a.on.what is ir.SELF and old.zone != a.zone]
        diverts = [(context, a) for a in mine if meaning.happened(game, context, a.on, event)]
        diverts += replacements.applying(game, ir.Divert, event)
        if len(diverts) > 1:
            game.choose_unasked()  # CR 616.1
        plan = _Plan(old, diverts[0][1].to, diverts[0][1].position, diverts[0]) if diverts else plan
    if old.commander and plan.zone == "library" and game.agrees("command zone"):  # CR 903.9b
        return plan._replace(zone="command")
    return plan


def _runs(plan: _Plan, count: int) -> list[tuple[_Plan, int]]:
    """Cards go from one pile to another together. Any others go one by one."""
    together = plan.old.face is BLANK and plan.zone in ("hand", "graveyard", "exile") and not plan.diverted
    return [(plan, count)] if together else [(plan, 1)] * count


def _renewed(game: Game, old: GameObject, zone: ir.Zone) -> GameObject:
    resolving = old.zone == "stack" and zone == "battlefield"
    kind = "token" if resolving and old.kind == "copy" else old.kind  # CR 608.3f
    face = _face_for(old, zone)
    label = token_label(face) if kind != old.kind else BLANK.name if face is BLANK else old.label
    new = GameObject(0, label, zone, face, kind, old.owner, old.owner, old.card, old.named, old.commander)
    if resolving:
        new = new.but(marks=old.marks, x=old.x, controller=old.controller, host=old.host, face_up=old.face_up)
        return new.but(changes=old.changes) if old.changes else new  # CR 400.7a
    if zone == "battlefield":
        return new.but(marks=((Mark("entered from", old.zone), 1),))
    if marks.ENTERED in game.watched.marks and face is not BLANK and zone == "graveyard":
        return new.but(marks=((Mark("entered from", old.zone), 1), (marks.ENTERED, 1)))
    return new


def _take(game: Game, old: GameObject, count: int = 1) -> None:
    current = game.objects[old.id]
    if current.label == BLANK.name and current.count > count:
        game.touch(current.but(count=current.count - count))
    else:
        game.remove(current)
        game.gone[old.id] = old


def _lay(game: Game, context: Context, new: GameObject, position: str, mark: Mark | None, count: int) -> GameObject:
    if new.zone == "library":
        new = library.placed(game, new, position)
    elif new.zone == "exile":
        new = new.but(exiled_by=context.source.id if _links(context.source.face) else None)
    if new.face is BLANK and not new.depth:
        for pile in game.objects.values():
            alike = pile.face is BLANK and pile.zone == new.zone and pile.owner == new.owner and not pile.depth
            if alike and pile.exiled_by == new.exiled_by:
                return game.touch(pile.but(count=pile.count + count))
        new = new.but(count=count)
    elif new.label == BLANK.name and new.face is not BLANK:
        new = new.but(label=new.face.name)
    return game.add(new.marked(mark) if mark else new)


@ir.per_node
def _links(face: ir.Face) -> bool:
    return any(node is ir.LINKED or (isinstance(node, ir.Move) and node.until_leaves) for node in face.nodes)


def _entrant(game: Game, new: GameObject, how: Arrival) -> GameObject | None:
    """The permanent after the choices that come before it enters, or None if it cannot."""
    if how.transformed:
        if not new.card or new.card.layout != "transform":
            return None
        new = new.but(face=new.card.faces[-1])
    if how.face:
        new = new.but(face=how.face, face_up=new.face if "face-down" in how.face.words else None)
    if how.changes:
        new = new.but(changes=tuple((change, "forever") for change in how.changes))
    if new.label == BLANK.name:
        new = new.but(label=new.face.name)
    controller = new.controller if how.controller is None else how.controller
    new = new.but(controller=controller, sick=True, tapped=how.tapped, marks=plus(new.marks, marks.ENTERED, 1))
    for ability in new.face.abilities:
        if not isinstance(ability, ir.EntersAsCopy):
            continue
        context = context_of(_outside(new))
        if meaning.holds(game, context, ability.condition):
            for model in game.ask("model", meaning.present(game, context, ability.of), 0, 1, ability):
                kept = tuple(other for other in new.face.abilities if other is not ability and ability.keeps_abilities)
                changes = faces.filled_in(game, context, (*ability.changes, ir.Gains(kept)), new)
                face = faces.copied(faces.copiable(model), changes)
                before = new.face if ability.until_end_of_turn else None
                new = new.but(face=face, tapped=new.tapped or ability.tapped, face_before=before)
    for ability in new.face.abilities:
        if isinstance(ability, ir.Enters) and ability.cost:  # declining is not played
            effects.perform(game, Context(_outside(new), controller, strict=True), ability.cost)
    if how.hosts is not None:  # CR 301.5e, 303.4i
        hosts = [host for host in how.hosts if can_attach(game, _outside(new), host)]
        if not hosts and "aura" in new.face.words:
            return None
        new = new.but(host=hosts[0].id) if hosts and not new.face.words.isdisjoint(("aura", "equipment")) else new
    if "aura" in new.face.words and new.host is None:  # CR 303.4f
        hosts = [host for host in list(game.objects.values()) if can_attach(game, _outside(new), host)]
        for enchant in new.face.abilities:
            if isinstance(enchant, ir.Enchant):
                game.demand(enchant.what, 1, "host", len(hosts))
        if not hosts:
            return None
        new = new.but(host=game.ask_one("host", hosts).id)
    if how.attacking and game.step in ("declare attackers", "combat damage"):
        new = new.but(attacking=how.attacking * (controller == YOU and "creature" in new.face.words))
    return new.marked(how.mark) if how.mark else new


def _outside(new: GameObject) -> GameObject:
    """What is about to enter, in a form that can be asked about before it has an id."""
    return new.but(id=-1, last=layers.unmodified(new), last_size=(new.face.power or 0, new.face.toughness or 0))


def _enter(
    game: Game, entrants: Sequence[GameObject], how: Arrival, before: layers.Index
) -> tuple[list[GameObject], list[Event]]:
    placed = [game.add(entrant) for entrant in entrants]
    outer, game.entering = game.entering, tuple(new.id for new in placed)
    events: list[Event] = []
    for new in placed:
        for context, way in before.get(ir.Enters, ()):  # first, since the others may depend on what it is
            if (
                way.changes
                and meaning.fits(game, context, way.what, new)
                and meaning.holds(game, context, way.condition)
            ):
                new = game.put(new.but(changes=(*new.changes, *((change, "forever") for change in way.changes))))
        mine = [(context_of(new), a) for a in layers.own(game, new, ir.Enters) if a.what is ir.SELF]
        others = [(c, a) for c, a in before.get(ir.Enters, ()) if a.what is not ir.SELF]
        ways = mine + [(c, a) for c, a in others if meaning.fits(game, c, a.what, new)]
        given = how.counters
        if new.face.loyalty and layers.has(game, new, "planeswalker"):
            given = plus(given, "loyalty", new.face.loyalty)
        tapping = []
        for context, way in ways:
            context = replace(context, candidate=new)
            if meaning.holds(_without(game, placed) if way.condition else game, context, way.condition):
                effects.perform(game, context, way.effects)
                tapping += [] if way.tapped is None else [way.tapped]
                for add in way.counters:
                    earlier = game if isinstance(add.count, int) else _without(game, placed)
                    given = plus(given, add.kind, max(0, meaning.signed(earlier, context, add.count, new)))
        if new.id not in game.objects:
            continue
        if tapping:
            game.touch(game.now(new).but(tapped=all(tapping)))
        for kind, count in given:
            events += counters.place(game, game.now(new), kind, count, new.controller)
        if new.host in game.objects:
            events.append(Event("attach", game.objects[new.host], new.controller, source=new))
    game.entering = outer
    return [game.now(new) for new in placed], events


def _without(game: Game, placed: Sequence[GameObject]) -> Game:
    """CR 614.12: what is entering is not yet there to be counted."""
    earlier = game.copy()
    for thing in placed:
        if thing.id in game.objects:
            earlier.gone[thing.id] = layers.remembered(game, game.now(thing))
            earlier.remove(thing)
    return earlier
