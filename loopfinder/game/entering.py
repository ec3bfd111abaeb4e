"""Makes the choices and applies the replacements with which a permanent enters the battlefield (CR 614.12)."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from loopfinder.game import counters, faces, layers, marks, meaning
from loopfinder.game.arrival import Arrival
from loopfinder.game.attaching import can_attach
from loopfinder.game.layer_memo import Index
from loopfinder.game.objects import BLANK, YOU, Context, Event, GameObject, context_of, plus
from loopfinder.game.performing import perform
from loopfinder.game.state import Game
from loopfinder.oracle import ir


def as_it_enters(game: Game, new: GameObject, how: Arrival) -> GameObject | None:
    """Give the permanent after the choices that come before it enters, or None if it cannot."""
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
            perform(game, Context(_outside(new), controller, strict=True), ability.cost)
    if how.hosts is not None:  # CR 301.5e, 303.4i
        hosts = [host for host in how.hosts if can_attach(game, _outside(new), host)]
        if not hosts and "aura" in new.face.words:
            return None
        new = new.but(host=hosts[0].id) if hosts and not new.face.words.isdisjoint(("aura", "equipment")) else new
    if "aura" in new.face.words and new.host is None:  # CR 303.4f
        hosts = [host for host in list(game.objects.values()) if can_attach(game, _outside(new), host)]
        for enchant in new.face.abilities:
            if isinstance(enchant, ir.Enchant):
                game.demand(enchant.what, 1, "host")
        if not hosts:
            return None
        new = new.but(host=game.ask_one("host", hosts).id)
    if how.attacking and game.step in ("declare attackers", "combat damage"):
        new = new.but(attacking=how.attacking if controller == YOU and "creature" in new.face.words else 0)
    if new.mark(marks.SNEAK) and (seat := next((seat for seat in game.seats if new.mark(marks.sneaks_at(seat))), None)):
        new = new.but(tapped=True, attacking=seat if "creature" in new.face.words else 0)
    return new.marked(how.mark) if how.mark else new


def _outside(new: GameObject) -> GameObject:
    """Give what is about to enter, in a form that can be asked about before it has an id."""
    return new.but(id=-1, last=layers.unmodified(new), last_size=(new.face.power or 0, new.face.toughness or 0))


def enter(
    game: Game, entrants: Sequence[GameObject], how: Arrival, before: Index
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
                perform(game, context, way.effects)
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
