"""Says which objects and players a subject stands for."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from itertools import filterfalse

from loopfinder.game import layers, library
from loopfinder.game.characteristics import RELATIONS
from loopfinder.game.doubts import Unsure
from loopfinder.game.meaning import amounts, conditions
from loopfinder.game.objects import BLANK, Context, Event, GameObject
from loopfinder.game.state import Game
from loopfinder.oracle import ir

GRANTER_SLOT = -2  # among the targets of an activated ability, so that it is still known once it comes off
_AFFECTED_SLOT = -3
PLAYER_SLOT = -4
_INDIRECT = RELATIONS | {"chosen"}


def present(game: Game, context: Context, subject: ir.Subject) -> list[GameObject]:
    """Give what can be acted on: those of the subject that still exist. A pile appears once for each card."""
    found: list[GameObject] = []
    if isinstance(subject, ir.Filter):
        if subject.among:
            return _passing(game, context, subject, present(game, context, subject.among))
        zone = subject.zone
        for thing in list(game.objects.values()):
            if (thing.zone == zone or not zone) and _passes(game, context, subject, thing):
                found += [thing] * thing.count
    elif isinstance(subject, ir.Group):
        for member in subject.members:
            found += list(filterfalse(found.__contains__, present(game, context, member)))
    else:
        for id in _ids(game, context, subject):
            if (named := game.objects.get(_follow(context, id))) and named.zone != "phased out":
                found.append(named)
    return found


def _passing(game: Game, context: Context, wanted: ir.Filter, things: list[GameObject]) -> list[GameObject]:
    return [thing for thing in things if _passes(game, context, wanted, thing)]


def recalled(game: Game, context: Context, subject: ir.Subject) -> list[GameObject]:
    """Give what can be asked about: the subject, with last known information for what has left (CR 608.2h)."""
    if isinstance(subject, ir.Filter) and subject.among and not subject.zone:
        return _passing(game, context, subject, recalled(game, context, subject.among))
    if isinstance(subject, (ir.Filter, ir.Group)):
        return present(game, context, subject)
    if subject is ir.CANDIDATE:
        return [context.candidate] if context.candidate else []
    found = []
    for id in _ids(game, context, subject):
        later = game.objects.get(_follow(context, id))
        if later and later.zone == "battlefield":
            found.append(later)
        elif thing := game.objects.get(id) or game.gone.get(id) or later or _held(context, id):
            found.append(thing)
    return found


def seats(game: Game, context: Context, subject: ir.Subject) -> list[int]:
    return [thing.id for thing in present(game, context, subject) if thing.kind == "player"]


def fits(game: Game, context: Context, subject: ir.Subject, thing: GameObject, any_zone: bool = False) -> bool:
    if isinstance(subject, ir.Filter):
        return (
            (any_zone or thing.zone == (subject.zone or thing.zone))
            and _passes(game, context, subject, thing)
            and (not subject.among or fits(game, context, subject.among, thing, any_zone))
        )
    if subject is ir.SELF:
        return thing.id == context.source.id or thing.id == context.moved.get(context.source.id)
    if subject is ir.HOST and not context.moved:
        return thing.id == game.now(context.source).host
    if isinstance(subject, ir.Group):
        return _fits_one(game, context, subject.members, thing, any_zone)
    ids = _ids(game, context, subject)
    return thing.id in ids or (bool(context.moved) and thing.id in map(partial(_follow, context), ids))


def _fits_one(game: Game, context: Context, subjects: Sequence[ir.Subject], thing: GameObject, any_zone: bool) -> bool:
    return any(fits(game, context, subject, thing, any_zone) for subject in subjects)


def seated(game: Game, context: Context, subject: ir.Subject, seat: int) -> bool:
    if subject is ir.YOU:
        return seat == context.you
    if subject is ir.OPPONENTS:
        return seat != context.you
    return subject is ir.PLAYERS or seat in _ids(game, context, subject)


def relations(game: Game, thing: GameObject) -> set[str]:
    worn = [other for other in game.objects.values() if other.host == thing.id]
    if not worn and not thing.counters and thing.host is None and thing.paired is None:
        return set()
    states = {
        "enchanted": any("aura" in other.face.words for other in worn),
        "equipped": any("equipment" in other.face.words for other in worn),
        "modified": bool(thing.counters or worn),
        "attached": thing.host in game.objects,
        "paired": thing.paired in game.objects,
    }
    return {word for word, true in states.items() if true}


def _passes(game: Game, context: Context, wanted: ir.Filter, thing: GameObject) -> bool:
    if thing.kind == "player" or thing.zone in ("phased out", "merged"):
        return False
    found, needed, barred = layers.traits(game, thing).words, wanted.words, wanted.without
    if not (_INDIRECT.isdisjoint(needed) and _INDIRECT.isdisjoint(barred)):
        if (chosen := game.now(context.source).chosen) in found or chosen == thing.face.name:
            found |= {"chosen"}
        found = found if thing.last else found | relations(game, thing)
    if not needed <= found or not barred.isdisjoint(found):
        return False
    if thing.face is BLANK and (wanted.tests or barred - {"token", "land"}):
        return False
    if wanted.controller and not seated(game, context, wanted.controller, thing.controller):
        return False
    if wanted.owner and not seated(game, context, wanted.owner, thing.owner):
        return False
    if wanted.besides and fits(game, context, wanted.besides, thing, any_zone=True):
        return False
    if wanted.either and not _fits_one(game, context, wanted.either, thing, any_zone=True):
        return False
    return not wanted.tests or _stands(game, context.copy(), wanted.tests, thing)


def _stands(game: Game, context: Context, tests: Sequence[ir.Condition], thing: GameObject) -> bool:
    if context.candidate:
        context.targets.setdefault(_AFFECTED_SLOT, (context.candidate.id,))
    context.candidate = thing
    return all(conditions.holds(game, context, test) for test in tests)


def _follow(context: Context, id: int) -> int:
    while id in context.moved:
        id = context.moved[id]
    return id


def _held(context: Context, id: int) -> GameObject | None:
    held = (context.source, context.each, *(thing for event in context.events for thing in (event.what, event.source)))
    return next((thing for thing in held if thing and thing.id == id), None)


def _ids(game: Game, context: Context, subject: ir.Subject) -> tuple[int, ...]:
    if isinstance(subject, ir.Ref):
        ids = _REFS[subject.name](game, context)
        return tuple([id for id in ids if id is not None]) if None in ids else ids  # type: ignore[return-value]
    if isinstance(subject, ir.Target):
        return context.targets.get(subject.slot, ())
    return _derived_ids(game, context, subject)


def _derived_ids(game: Game, context: Context, subject: ir.Subject) -> tuple[int, ...]:
    match subject:
        case ir.ControllerOf():
            things = recalled(game, context, subject.of)
            return tuple(dict.fromkeys(_as_last_controlled(game, context, thing).controller for thing in things))
        case ir.OwnerOf():
            return tuple(dict.fromkeys(thing.owner for thing in recalled(game, context, subject.of)))
        case ir.AttachedTo():
            hosts = _ids(game, context, subject.host)
            return tuple(thing.id for thing in game.objects.values() if thing.host in hosts)
        case ir.TargetsOf():
            spells = [spell.context for spell in recalled(game, context, subject.spell) if spell.context]
            return tuple(id for spell in spells for ids in spell.targets.values() for id in ids)
        case ir.SourceOf():
            items = [item.context for item in recalled(game, context, subject.ability) if item.context]
            return tuple(item.source.id for item in items)
        case ir.AttackedBy():
            return tuple({thing.attacking for thing in recalled(game, context, subject.attacker) if thing.attacking})
        case ir.Newest():
            cards = present(game, context, subject.of)
            if len(set(cards)) > 1 and any(card.face is BLANK for card in cards):
                game.doubt(context.source, Unsure.GRAVEYARD_ORDER)
            return (max(card.id for card in cards),) if cards else ()
        case ir.Top():
            count, end = amounts.amount(game, context, subject.count), library.bottom if subject.bottom else library.top
            return tuple(card.id for seat in seats(game, context, subject.player) for card in end(game, seat, count))
        case ir.Choose():  # once chosen
            return context.it
    return tuple(thing.id for thing in present(game, context, subject))


def _as_last_controlled(game: Game, context: Context, thing: GameObject) -> GameObject:
    """A card has no controller, so where this text has just moved a permanent, that is meant (CR 108.4, 608.2h)."""
    if thing.zone in ("battlefield", "stack", "table"):
        return thing
    before = (game.gone.get(old) for old, new in context.moved.items() if new == thing.id)
    return next((old for old in before if old and old.zone == "battlefield"), thing)


def _that(event: Event) -> int | None:
    # A leaves-the-battlefield event is about the permanent that was; the context then follows it.
    if event.became and event.kind != "activate" and event.origin != "battlefield":
        return event.became.id
    return event.what.id if event.what else None


def _linked(game: Game, context: Context, zone: ir.Zone = "exile") -> tuple[int, ...]:
    cards = [thing for thing in game.objects.values() if thing.exiled_by == context.source.id and thing.zone == zone]
    return tuple(card.id for card in cards for _ in range(card.count))


def _host(game: Game, context: Context) -> tuple[int | None]:
    """A trigger on its host's leaving still means that object, though it has come off since."""
    was = context.source.host
    return (was if context.events and was in context.moved else game.now(context.source).host,)


def _granter(game: Game, context: Context) -> tuple[int | None, ...]:
    if GRANTER_SLOT in context.targets:
        return context.targets[GRANTER_SLOT]
    source = game.now(context.source)
    worn = [t for t in game.objects.values() if t.host == source.id and names_granter(t.face)]
    found = [thing.id for thing in worn]
    if source.card and names_granter(source.card):
        found.append(source.id)
    found += [source.exiled_by] if source.exiled_by and source.kind == "token" and names_granter(source.face) else []
    if len(found) != 1:
        game.doubt(source, Unsure.GRANTER)
    return tuple(found[:1])


@ir.per_node
def names_granter(node: ir.Node) -> bool:
    return any(part is ir.GRANTER for part in node.nodes)


def _defender(game: Game, context: Context) -> tuple[int, ...]:
    """CR 508.5: after an attack, it is the player whom that creature attacks."""
    attackers = [event.what for event in context.events if event.kind == "attack" and event.what]
    attacked = {thing.attacking for thing in attackers or game.objects.values() if thing.attacking}
    return tuple(attacked) or (() if game.in_main_phase else game.opponents[:1])  # CR 506.2


_REFS: dict[str, Callable[[Game, Context], tuple[int | None, ...]]] = {
    ir.SELF.name: lambda game, context: (context.source.id,),
    ir.HOST.name: _host,
    ir.GRANTER.name: _granter,
    ir.PAIRED.name: lambda game, context: (game.now(context.source).paired,),
    ir.HAUNTED.name: lambda game, context: (game.now(context.source).haunting,),
    ir.LINKED.name: _linked,
    ir.CREATED.name: lambda game, context: _linked(game, context, "battlefield"),
    ir.PASSED.name: lambda game, context: context.passed,
    ir.ACTIVATED.name: lambda game, context: tuple(event.became.id for event in context.events if event.became),
    ir.IT.name: lambda game, context: context.it,
    ir.PAID.name: lambda game, context: context.paid,
    ir.EACH.name: lambda game, context: (context.each.id,) if context.each else (),
    ir.CANDIDATE.name: lambda game, context: (context.candidate.id,) if context.candidate else (),
    ir.AFFECTED.name: lambda game, context: context.targets.get(_AFFECTED_SLOT, ()),
    ir.SUCH_PLAYER.name: lambda game, context: context.targets.get(PLAYER_SLOT, ()),
    ir.THAT.name: lambda game, context: tuple(dict.fromkeys(map(_that, context.events))),
    ir.THAT_PLAYER.name: lambda game, context: tuple(dict.fromkeys(event.who for event in context.events)),
    ir.THAT_SOURCE.name: lambda game, context: tuple(event.source.id for event in context.events if event.source),
    ir.YOU.name: lambda game, context: (context.you,),
    ir.OPPONENTS.name: lambda game, context: tuple(seat for seat in game.seats if seat != context.you),
    ir.PLAYERS.name: lambda game, context: game.seats,
    ir.CHOSEN_PLAYER.name: lambda game, context: _chosen_player(game.now(context.source)),
    ir.DEFENDER.name: _defender,
}


def _chosen_player(source: GameObject) -> tuple[int, ...]:
    return (int(source.chosen),) if source.chosen.isdigit() else ()
