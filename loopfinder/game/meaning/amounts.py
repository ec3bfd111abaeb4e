"""Says what number an amount stands for."""

from __future__ import annotations

import operator
from collections import defaultdict
from collections.abc import Callable

from loopfinder.game import layers, marks
from loopfinder.game.doubts import Unsure
from loopfinder.game.marks import Mark
from loopfinder.game.meaning import conditions, subjects, unknown
from loopfinder.game.objects import BLANK, YOU, Context, GameObject
from loopfinder.game.state import Game
from loopfinder.game.watched_history import tallied
from loopfinder.oracle import ir
from loopfinder.oracle import vocabulary as words

_KINDS = {
    "color": words.COLORS,
    "card type": words.CARD_TYPES,
    "permanent type": words.PERMANENT_TYPES,
    "creature type": words.CREATURE_TYPES,
    "land type": words.LAND_TYPES,
    "basic land type": words.BASIC_LAND_TYPES,
}
_EARLIEST_TURN = 4  # no text tells a later one from this
ARITHMETIC: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/up": lambda left, right: -(-left // (right or 1)),
    "/down": lambda left, right: left // (right or 1),
    "min": min,
    "max": max,
}


def amount(game: Game, context: Context, value: ir.Amount) -> int:
    """CR 107.1b: a negative result is zero."""
    return max(0, signed(game, context, value))


def signed(game: Game, context: Context, value: ir.Amount, candidate: GameObject | None = None) -> int:
    if not isinstance(value, int):
        value = _worked_out(game, context, value, candidate)
    if game.crowd and candidate and candidate.id != context.source.id:  # each of a crowd does as much to it
        return value * (1 + game.crowd.get(context.source.id, 0))
    return value


def _worked_out(game: Game, context: Context, value: ir.Quantity, candidate: GameObject | None) -> int:
    if candidate and not (context.paying and context.candidate):  # a spell's cost is about the spell
        context = context.copy()
        context.candidate = candidate
    return _quantity(game, context, value)


def _quantity(game: Game, context: Context, value: ir.Quantity) -> int:
    match value:
        case ir.Variable():
            return _variable(game, context, value)
        case ir.Count():
            things = subjects.recalled(game, context, value.of)
            unknown.mind_nonland(game, context, value.of, things)
            return _total(game, things, lambda thing: 1, value.of)
        case ir.Stat(fold="sum"):
            things = subjects.recalled(game, context, value.of)
            if value.name == "mana value" and any(thing.face is BLANK and thing.owner != YOU for thing in things):
                game.doubt(context.source, Unsure.OPPONENT_LIBRARY)
            return _total(game, things, lambda thing: stat(game, value.name, thing), value.of)
        case ir.Stat():
            numbers = [stat(game, value.name, thing) for thing in subjects.recalled(game, context, value.of)] or [0]
            return max(numbers) if value.fold == "greatest" else min(numbers)
        case ir.Counters():
            things = subjects.recalled(game, context, value.on)
            return _total(
                game, things, lambda t: sum(n for kind, n in t.counters if value.kind in (kind, None)), value.on
            )
        case ir.Marks():
            mark = marks.named(value.name)
            asked = [mark.by(one.id) for one in subjects.recalled(game, context, value.by)] if value.by else [mark]
            things = subjects.recalled(game, context, value.on)
            return _total(game, things, lambda thing: sum(map(thing.mark, asked)), value.on)
        case ir.Devotion():
            things = [thing for thing in game.zone("battlefield") if thing.controller == context.you]
            return _total(game, things, lambda t: sum(any(c in s for c in value.colors) for s in t.face.cost or ()))
        case ir.Distinct():
            things = subjects.recalled(game, context, value.among)
            blanks = [thing for thing in things if thing.face is BLANK and value.what == "names"]  # no name repeats
            things = [thing for thing in dict.fromkeys(things) if not (blanks and thing.face is BLANK)]
            kinds = {one for thing in things for one in qualities(game, value.what.removesuffix("s"), thing)}
            return len(kinds) + _total(game, blanks, lambda thing: 1, value.among)
        case ir.Namesakes():
            alike = defaultdict(list)
            for thing in subjects.recalled(game, context, value.among):
                for name in qualities(game, "name", thing):
                    alike[name].append(thing)
            return max((_total(game, some, lambda thing: 1, value.among) for some in alike.values()), default=0)
        case ir.Tally():
            return _tally(game, context, value)
        case ir.PerPlayer():
            unknown.mind_holdings(game, value)
            each = [_for_player(game, context, value.each, seat) for seat in subjects.seats(game, context, value.among)]
            return sum(each) if value.fold == "sum" else max(each, default=0)
        case ir.Arithmetic():
            return ARITHMETIC[value.op](signed(game, context, value.left), signed(game, context, value.right))
    raise NotImplementedError(value)


def _for_player(game: Game, context: Context, each: ir.Amount | ir.Condition, seat: int) -> int:
    context = context.copy()
    context.targets[subjects.PLAYER_SLOT] = (seat,)
    return int(conditions.holds(game, context, each)) if isinstance(each, ir.Condition) else signed(game, context, each)


def _total(
    game: Game, things: list[GameObject], each: Callable[[GameObject], int], subject: ir.Subject | None = None
) -> int:
    """Add something up over these things. A description takes in a whole crowd, and a pronoun only its one."""
    total = sum(map(each, things))
    if game.crowd and isinstance(subject, ir.Filter | ir.Group | None):
        total += sum(each(thing) * game.crowd[thing.id] for thing in set(things) if thing.id in game.crowd)
    return total


def _tally(game: Game, context: Context, tally: ir.Tally) -> int:
    on, watched = tallied(tally), game.watched.tallies
    if context.you != YOU and any(node is ir.YOU or node is ir.OPPONENTS for node in on.nodes):
        game.doubt(context.source, Unsure.OPPONENT_TALLY)
    by_seat = (context.tallies or game.tallies)[watched.index(on) :: len(watched)]
    counts = [
        count for seat, count in enumerate(by_seat) if subjects.seated(game, context, tally.on.who or ir.PLAYERS, seat)
    ]
    return sum(map(bool, counts)) if tally.players else sum(counts)


def qualities(game: Game, what: str, thing: GameObject) -> frozenset[object]:
    if what in _KINDS:
        return layers.traits(game, thing).words & _KINDS[what]
    if what in ("owner", "controller"):
        return frozenset({thing.owner if what == "owner" else thing.controller})
    if what == "kinds of counter":
        return frozenset(kind for kind, _ in thing.counters)
    if what == "name" and "face-down" in thing.face.words:  # CR 708.2a
        return frozenset()
    return frozenset({thing.face.name if what == "name" else stat(game, what, thing)})


def _variable(game: Game, context: Context, variable: ir.Variable) -> int:
    values: dict[str, Callable[[], int]] = {
        ir.X.name: lambda: context.x,
        ir.THAT_MUCH.name: lambda: sum(event.amount for event in context.events),
        ir.THIS_WAY.name: lambda: context.this_way,
        ir.MOST_THIS_WAY.name: lambda: context.most_this_way,
        ir.TARGETS.name: lambda: stat(game, "targets", context.candidate or game.now(context.source)),
        ir.RESOLVED.name: lambda: context.resolved,
        ir.STARTING_LIFE.name: lambda: game.starting_life,
        ir.TURN_NUMBER.name: lambda: _EARLIEST_TURN,
        ir.COMMANDER_CASTS.name: lambda: sum(n for mark, n in game.objects[YOU].marks if mark.kind == "tax"),
        ir.VOTES.name: lambda: sum(votes_of(game, seat) for seat in game.seats),
        ir.NAMESAKES_CAST.name: lambda: _namesakes_cast(game, context),
    }
    return values[variable.name]()


def votes_of(game: Game, seat: int) -> int:
    """A further vote that is optional is always cast."""
    return 1 + len(layers.rules(game, "extra votes", game.objects[seat]))


def _namesakes_cast(game: Game, context: Context) -> int:
    return max(0, game.objects[context.you].mark(Mark("namesakes cast", context.source.face.name)) - 1)


def stat(game: Game, name: str, thing: GameObject) -> int:
    match name:
        case "power" | "toughness":
            sized = layers.has(game, thing, "creature") or (
                thing.zone != "battlefield" and thing.face.power is not None
            )
            return layers.size(game, thing)[name == "toughness"] if sized else 0
        case "base power":
            return layers.base_power(game, thing) if layers.has(game, thing, "creature") else 0
        case "mana value":
            return layers.mana_value(thing)
        case "life":
            return thing.life
        case "targets":
            return sum(map(len, thing.context.targets.values())) if thing.context else 0
        case "level":
            return 1 + thing.mark(marks.LEVEL)
    return thing.mark(marks.named(name))
