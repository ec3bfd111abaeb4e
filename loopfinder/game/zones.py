"""Moves objects between zones, and creates tokens (CR 111, 400.7)."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from loopfinder.game import layers, library, marks, meaning, replacements
from loopfinder.game.arrival import PLAINLY, Arrival
from loopfinder.game.attaching import unattached
from loopfinder.game.doubts import Unsure
from loopfinder.game.entering import as_it_enters, enter
from loopfinder.game.marks import Mark
from loopfinder.game.objects import BLANK, YOU, Context, Event, EventKind, GameObject, TooLarge, context_of
from loopfinder.game.performing import perform
from loopfinder.game.state import Game
from loopfinder.game.triggers import announce
from loopfinder.oracle import ir
from loopfinder.oracle import vocabulary as words

MOST_OBJECTS = 450  # a table larger than this is not played out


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
    entrants = [(old, as_it_enters(game, _renewed(game, old, to), how)) for old in coming] if coming else []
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
    arrived, more = enter(game, [entrant for _, entrant in pairs], how, before) if pairs else ([], [])
    for (old, _), new in zip(pairs, arrived, strict=True):
        events.append(Event("move", old, new.controller, 1, None, old.zone, "battlefield", "", new))
    moved = [event.became for event in events if event.became]
    context.moved.update({e.what.id: e.became.id for e in events if e.what and e.became and e.what.face is not BLANK})
    if how.cause:
        events += [Event(how.cause, *event[1:]) for event in events]
    announce(game, events + more + loosened, before)
    for sequel in sequels:
        perform(game, *sequel)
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
        if entrant := as_it_enters(game, token, how):
            entrants.append(entrant)
    arrived, more = enter(game, entrants, PLAINLY, before)
    kinds: tuple[EventKind, ...] = ("create", "move")
    events = [Event(kind, t, t.owner, 1, None, None, "battlefield", "", t) for t in arrived for kind in kinds]
    announce(game, events + more)
    return arrived


def token_label(face: ir.Face) -> str:
    return f"{face.name} token"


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
    if old.changes and old.kind == "card" and any(until == "perpetually" for _, until in old.changes):
        game.doubt(old, Unsure.PERPETUAL)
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
        if game.watched.merges and any(card.exiled_by == old.id for card in game.zone("merged")):
            game.doubt(old, Unsure.MERGED)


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
