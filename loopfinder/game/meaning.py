"""What the IR's terms mean in a given state: who and what, how many, and whether."""

from __future__ import annotations

import operator
from collections import Counter
from collections.abc import Callable

from loopfinder.game import layers, library
from loopfinder.game.interests import tallied
from loopfinder.game.state import Game, Test
from loopfinder.game.things import BLANK, YOU, Context, Event, Thing
from loopfinder.oracle import ir
from loopfinder.oracle import vocabulary as words

CAST = "cast this game: "  # a mark on you, for each name that asks
GRANTER_SLOT = -2  # among the targets of an activated ability, so that it is still known once it comes off
RELATIONS = frozenset({"modified", "enchanted", "equipped", "attached", "paired"})
PASSING = RELATIONS | {"tapped", "untapped", "attacking"}
_INDIRECT = RELATIONS | {"chosen"}
_KINDS = {
    "color": words.COLORS,
    "card type": words.CARD_TYPES,
    "permanent type": words.PERMANENT_TYPES,
    "creature type": words.CREATURE_TYPES,
    "basic land type": words.BASIC_LAND_TYPES,
}
ARITHMETIC: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/up": lambda left, right: -(-left // (right or 1)),
    "/down": lambda left, right: left // (right or 1),
    "min": min,
    "max": max,
}
COMPARISONS = {"<": operator.lt, "<=": operator.le, "==": operator.eq, ">=": operator.ge, ">": operator.gt}
_PHASES = {
    "combat": ("beginning of combat", "declare attackers", "combat damage", "end of combat"),
    "main": ("first main", "postcombat main"),
}


# Subjects


def present(game: Game, context: Context, subject: ir.Subject) -> list[Thing]:
    """What can be acted on: those of the subject that still exist. A pile appears once for each card."""
    if isinstance(subject, ir.Filter):
        if subject.among:
            return [t for t in present(game, context, subject.among) if _passes(game, context, subject, t)]
        found: list[Thing] = []
        for thing in list(game.things.values()):
            if thing.zone == (subject.zone or thing.zone) and _passes(game, context, subject, thing):
                found += [thing] * thing.count
        return found
    if isinstance(subject, ir.Group):
        found = []
        for member in subject.members:
            found += [thing for thing in present(game, context, member) if thing not in found]
        return found
    named = (game.things.get(_follow(context, id)) for id in _ids(game, context, subject))
    return [one for one in named if one and one.zone != "phased out"]


def recalled(game: Game, context: Context, subject: ir.Subject) -> list[Thing]:
    """What can be asked about: the subject, with last known information for what has left (CR 608.2h)."""
    if isinstance(subject, ir.Filter) and subject.among and not subject.zone:
        return [t for t in recalled(game, context, subject.among) if _passes(game, context, subject, t)]
    if isinstance(subject, ir.Filter | ir.Group):
        return present(game, context, subject)
    if subject is ir.CANDIDATE:
        return [context.candidate] if context.candidate else []
    found = []
    for id in _ids(game, context, subject):
        later = game.things.get(_follow(context, id))
        if later and later.zone == "battlefield":
            found.append(later)
        elif thing := game.things.get(id) or game.gone.get(id) or later or _held(context, id):
            found.append(thing)
    return found


def seats(game: Game, context: Context, subject: ir.Subject) -> list[int]:
    return [thing.id for thing in present(game, context, subject) if thing.kind == "player"]


def fits(game: Game, context: Context, subject: ir.Subject, thing: Thing, any_zone: bool = False) -> bool:
    if isinstance(subject, ir.Filter):
        return (
            (any_zone or thing.zone == (subject.zone or thing.zone))
            and _passes(game, context, subject, thing)
            and (not subject.among or fits(game, context, subject.among, thing, any_zone))
        )
    if subject is ir.SELF:
        return thing.id == context.source.id or thing.id == context.moved.get(context.source.id)
    if isinstance(subject, ir.Group):
        return any(fits(game, context, member, thing, any_zone) for member in subject.members)
    return any(thing.id in (id, _follow(context, id)) for id in _ids(game, context, subject))


def seated(game: Game, context: Context, subject: ir.Subject, seat: int) -> bool:
    if subject is ir.YOU:
        return seat == context.you
    if subject is ir.OPPONENTS:
        return seat != context.you
    return subject is ir.PLAYERS or seat in _ids(game, context, subject)


def relations(game: Game, thing: Thing) -> set[str]:
    worn = [other for other in game.things.values() if other.host == thing.id]
    states = {
        "enchanted": any("aura" in other.face.words for other in worn),
        "equipped": any("equipment" in other.face.words for other in worn),
        "modified": bool(thing.counters or worn),
        "attached": thing.host in game.things,
        "paired": thing.paired in game.things,
    }
    return {word for word, true in states.items() if true}


def _passes(game: Game, context: Context, wanted: ir.Filter, thing: Thing) -> bool:
    if thing.kind == "player" or thing.zone == "phased out":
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
    if wanted.either and not any(fits(game, context, one, thing, any_zone=True) for one in wanted.either):
        return False
    if wanted.tests:
        context = context.copy()
        context.candidate = thing
        return all(holds(game, context, test) for test in wanted.tests)
    return True


def _follow(context: Context, id: int) -> int:
    while id in context.moved:
        id = context.moved[id]
    return id


def _held(context: Context, id: int) -> Thing | None:
    held = (context.source, context.each, *(thing for event in context.events for thing in (event.what, event.source)))
    return next((thing for thing in held if thing and thing.id == id), None)


def _ids(game: Game, context: Context, subject: ir.Subject) -> tuple[int, ...]:
    match subject:
        case ir.Ref():
            return tuple(id for id in _REFS[subject.name](game, context) if id is not None)
        case ir.Target():
            return context.targets.get(subject.slot, ())
        case ir.ControllerOf():
            return tuple(dict.fromkeys(thing.controller for thing in recalled(game, context, subject.of)))
        case ir.OwnerOf():
            return tuple(dict.fromkeys(thing.owner for thing in recalled(game, context, subject.of)))
        case ir.AttachedTo():
            hosts = _ids(game, context, subject.host)
            return tuple(thing.id for thing in game.things.values() if thing.host in hosts)
        case ir.TargetsOf():
            spells = [spell.context for spell in recalled(game, context, subject.spell) if spell.context]
            return tuple(id for spell in spells for ids in spell.targets.values() for id in ids)
        case ir.SourceOf():
            items = [item.context for item in recalled(game, context, subject.ability) if item.context]
            return tuple(item.source.id for item in items)
        case ir.Newest():
            cards = present(game, context, subject.of)
            if len(set(cards)) > 1 and any(card.face is BLANK for card in cards):
                game.doubt(context.source, "It depends on the order of a graveyard.")
            return (max(card.id for card in cards),) if cards else ()
        case ir.Top():
            count, end = amount(game, context, subject.count), library.bottom if subject.bottom else library.top
            return tuple(card.id for seat in seats(game, context, subject.player) for card in end(game, seat, count))
        case ir.Choose():  # once chosen
            return context.it
    return tuple(thing.id for thing in present(game, context, subject))


def _that(event: Event) -> int | None:
    # A leaves-the-battlefield event is about the permanent that was; the context then follows it.
    if event.became and event.kind != "activate" and event.origin != "battlefield":
        return event.became.id
    return event.what.id if event.what else None


def _linked(game: Game, context: Context, zone: ir.Zone = "exile") -> tuple[int, ...]:
    cards = [thing for thing in game.things.values() if thing.exiled_by == context.source.id and thing.zone == zone]
    return tuple(card.id for card in cards for _ in range(card.count))


def _granter(game: Game, context: Context) -> tuple[int | None, ...]:
    if GRANTER_SLOT in context.targets:
        return context.targets[GRANTER_SLOT]
    source = game.now(context.source)
    worn = [t for t in game.things.values() if t.host == source.id and names_granter(t.face)]
    found = [thing.id for thing in worn]
    found += [source.id] * bool(source.card and names_granter(source.card))
    found += [source.exiled_by] if source.exiled_by and source.kind == "token" and names_granter(source.face) else []
    if len(found) != 1:
        game.doubt(source, "Which card its ability names is not followed.")
    return tuple(found[:1])


@ir.per_node
def names_granter(node: ir.Node) -> bool:
    return any(part is ir.GRANTER for part in node.nodes)


def _defender(game: Game, context: Context) -> tuple[int, ...]:
    return tuple({thing.attacking for thing in game.things.values() if thing.attacking}) or game.opponents[:1]


_REFS: dict[str, Callable[[Game, Context], tuple[int | None, ...]]] = {
    ir.SELF.name: lambda game, context: (context.source.id,),
    ir.HOST.name: lambda game, context: (game.now(context.source).host,),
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
    ir.THAT.name: lambda game, context: tuple(dict.fromkeys(map(_that, context.events))),
    ir.THAT_PLAYER.name: lambda game, context: tuple(dict.fromkeys(event.who for event in context.events)),
    ir.THAT_SOURCE.name: lambda game, context: tuple(event.source.id for event in context.events if event.source),
    ir.YOU.name: lambda game, context: (context.you,),
    ir.OPPONENTS.name: lambda game, context: tuple(seat for seat in game.seats if seat != context.you),
    ir.PLAYERS.name: lambda game, context: game.seats,
    ir.CHOSEN_PLAYER.name: lambda game, context: _chosen_player(game.now(context.source)),
    ir.DEFENDER.name: _defender,
}


def _chosen_player(source: Thing) -> tuple[int, ...]:
    return (int(source.chosen),) if source.chosen.isdigit() else ()


# Amounts


def amount(game: Game, context: Context, value: ir.Amount) -> int:
    """CR 107.1b: a negative result is zero."""
    return max(0, signed(game, context, value))


def signed(game: Game, context: Context, value: ir.Amount, candidate: Thing | None = None) -> int:
    if isinstance(value, int):
        return value
    if candidate and not (context.paying and context.candidate):  # a spell's cost is about the spell
        context = context.copy()
        context.candidate = candidate
    match value:
        case ir.Variable():
            return _variable(game, context, value)
        case ir.Count():
            return len(recalled(game, context, value.of))
        case ir.Stat():
            numbers = [_stat(game, value.name, thing) for thing in recalled(game, context, value.of)] or [0]
            return sum(numbers) if value.fold == "sum" else max(numbers) if value.fold == "greatest" else min(numbers)
        case ir.Counters():
            things = recalled(game, context, value.on)
            return sum(count for thing in things for kind, count in thing.counters if value.kind in (kind, None))
        case ir.Marks():
            names = [mark_by(value.name, by) for by in recalled(game, context, value.by)] if value.by else [value.name]
            return sum(thing.mark(name) for thing in recalled(game, context, value.on) for name in names)
        case ir.Devotion():
            costs = [thing.face.cost or () for thing in game.zone("battlefield") if thing.controller == context.you]
            return sum(any(color in symbol for color in value.colors) for cost in costs for symbol in cost)
        case ir.Distinct():
            things = recalled(game, context, value.among)
            blanks = sum(thing.face is BLANK for thing in things) if value.what == "names" else 0  # no name repeats
            things = [thing for thing in dict.fromkeys(things) if not (blanks and thing.face is BLANK)]
            return blanks + len({one for t in things for one in qualities(game, value.what.removesuffix("s"), t)})
        case ir.Namesakes():
            alike = Counter(name for t in recalled(game, context, value.among) for name in qualities(game, "name", t))
            return max(alike.values(), default=0)
        case ir.Tally():
            return _tally(game, context, value)
        case ir.Arithmetic():
            return ARITHMETIC[value.op](signed(game, context, value.left), signed(game, context, value.right))
    raise NotImplementedError(value)


def mark_by(name: str, source: Thing) -> str:
    return f"{source.id}: {name}"


def adds_up(game: Game, context: Context, total: ir.Total | None, things: list[Thing]) -> bool:
    if total is None:
        return True
    if total.op == "different":
        named = [thing for thing in things if thing.face is not BLANK or total.of != "name"]
        return len({qualities(game, total.of, thing) for thing in named}) == len(named)
    difference = sum(_stat(game, total.of, thing) for thing in things) - signed(game, context, total.amount)
    result: bool = COMPARISONS[total.op](difference, 0)
    if game.tests is not None:
        game.tests.append(Test((total.key, result, context.source.label), abs(difference)))
    return result


def _tally(game: Game, context: Context, tally: ir.Tally) -> int:
    on, watched = tallied(tally), game.interests.tallies
    if context.you != YOU and any(node is ir.YOU or node is ir.OPPONENTS for node in on.nodes):
        game.doubt(context.source, "It counts events from an opponent's side.")
    by_seat = (context.tallies or game.tallies)[watched.index(on) :: len(watched)]
    counts = [count for seat, count in enumerate(by_seat) if seated(game, context, tally.on.who or ir.PLAYERS, seat)]
    return sum(map(bool, counts)) if tally.players else sum(counts)


def qualities(game: Game, what: str, thing: Thing) -> frozenset[object]:
    if what in _KINDS:
        return layers.traits(game, thing).words & _KINDS[what]
    if what == "name" and "face-down" in thing.face.words:  # CR 708.2a
        return frozenset()
    return frozenset({thing.face.name if what == "name" else _stat(game, what, thing)})


def _variable(game: Game, context: Context, variable: ir.Variable) -> int:
    values: dict[str, Callable[[], int]] = {
        ir.X.name: lambda: context.x,
        ir.THAT_MUCH.name: lambda: sum(event.amount for event in context.events),
        ir.THIS_WAY.name: lambda: context.this_way,
        ir.MOST_THIS_WAY.name: lambda: context.most_this_way,
        ir.TARGETS.name: lambda: _stat(game, "targets", context.candidate or game.now(context.source)),
        ir.RESOLVED.name: lambda: context.resolved,
        ir.STARTING_LIFE.name: lambda: game.starting_life,
        ir.COMMANDER_CASTS.name: lambda: sum(n for mark, n in game.things[YOU].marks if mark.startswith("tax:")),
        ir.NAMESAKES_CAST.name: lambda: max(0, game.things[context.you].mark(CAST + context.source.face.name) - 1),
    }
    return values[variable.name]()


def _stat(game: Game, name: str, thing: Thing) -> int:
    match name:
        case "power" | "toughness":
            sized = layers.has(game, thing, "creature") or (
                thing.zone != "battlefield" and thing.face.power is not None
            )
            return layers.size(game, thing)[name == "toughness"] if sized else 0
        case "mana value":
            return layers.mana_value(thing)
        case "life":
            return thing.life
        case "targets":
            return sum(map(len, thing.context.targets.values())) if thing.context else 0
        case "level":
            return 1 + thing.mark("level")
    return thing.mark(name)


# Conditions


def holds(game: Game, context: Context, condition: ir.Condition | None) -> bool:
    match condition:
        case None:
            return True
        case ir.Compare():
            difference = signed(game, context, condition.left) - signed(game, context, condition.right)
            result: bool = COMPARISONS[condition.op](difference, 0)
            if game.tests is not None:
                site = (condition.key, result, context.source.label, context.candidate and context.candidate.label)
                game.tests.append(Test(site, abs(difference)))
            return result
        case ir.Is():
            wanted = condition.what
            there = isinstance(wanted, ir.Filter) and wanted.zone and condition.subject is not ir.CANDIDATE
            things = (present if there else recalled)(game, context, condition.subject)
            return bool(things) and all(fits(game, context, wanted, thing) for thing in things)
        case ir.Shares():
            ones, others = recalled(game, context, condition.one), recalled(game, context, condition.other)
            what = condition.what
            return any(qualities(game, what, one) & qualities(game, what, other) for one in ones for other in others)
        case ir.Called():
            return context.candidate is not None and context.candidate.face.name == condition.name
        case ir.During():
            steps = _PHASES.get(condition.step or "", (condition.step or game.step,))
            return game.step in steps and seated(game, context, condition.turn, game.active)
        case ir.Did():
            return context.did
        case ir.Not():
            return not holds(game, context, condition.condition)
        case ir.All():
            return all(holds(game, context, part) for part in condition.conditions)
        case ir.AnyOf():
            return any(holds(game, context, part) for part in condition.conditions)
    raise NotImplementedError(condition)


# Events


def happened(game: Game, context: Context, on: ir.On, event: Event) -> bool:
    if on.kind != event.kind or (on.origin and on.origin != event.origin) or (on.to and on.to != event.to):
        return False
    if on.detail:
        details = event.detail if on.kind == "mana" else (event.detail,)
        wanted = [words.LETTER_OF.get(game.now(context.source).chosen, "?")] if "chosen" in on.detail else on.detail
        if not any(detail in details for detail in wanted):
            return False
    if on.who and not seated(game, context, on.who, event.who):
        return False
    if on.source and not (event.source and fits(game, context, on.source, event.source, any_zone=True)):
        return False
    if on.what is None:
        return True
    if on.kind == "cast" and isinstance(on.what, ir.Target) and event.source:  # the card that became the spell
        return fits(game, context, on.what, event.source)
    looks_back = on.origin in ("battlefield", "graveyard") and on.to != "battlefield"
    moved = event.became if event.kind in ("move", "discard", "mill") and not looks_back else None
    seen = moved or event.what
    if seen is None:
        return False
    if on.kind in ("damage", "counters", "target", "activate", "remove counters") and isinstance(on.what, ir.Filter):
        # "A creature" is a permanent, not a card or a spell.
        return fits(game, context, on.what, seen)
    if moved and event.what and isinstance(on.what, ir.Target | ir.Ref) and fits(game, context, on.what, event.what):
        return True
    return fits(game, context, on.what, seen, any_zone=True)
