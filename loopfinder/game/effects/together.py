"""Plays several instructions as one event (CR 603.2c, 608.2f, 614.5)."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field

from loopfinder.game import damage, meaning, zones
from loopfinder.game.effects import counters, objects, tokens
from loopfinder.game.effects.choosing import members_of, permanents, players, take
from loopfinder.game.effects.options import NOTHING_TO_GIVE
from loopfinder.game.objects import YOU, Context, GameObject
from loopfinder.game.performing import perform, plays
from loopfinder.game.state import Game
from loopfinder.oracle import ir
from loopfinder.oracle.moments import for_all, is_one_event


@dataclass
class _Moment:
    """What is about to happen, once every choice has been made."""

    orders: list[zones.Order] = field(default_factory=list)
    hits: list[tuple[GameObject, GameObject, int]] = field(default_factory=list)
    placings: list[counters.Placing] = field(default_factory=list)
    offerings: list[GameObject] = field(default_factory=list)
    taken: list[list[GameObject]] = field(default_factory=list)  # for each member, to be moved by `mover`
    mover: ir.Effect | None = None
    in_full: bool = True


@plays(ir.Together)
def together(game: Game, context: Context, effect: ir.Together) -> bool:
    return at_once(game, context, effect.effects)


def at_once(game: Game, context: Context, effects: Sequence[ir.Effect]) -> bool:
    """Make all the choices of some effects, and then carry them out at the same moment."""
    moment = _Moment()
    _prepare(game, context, effects, moment)
    if game.over:
        return False
    context.this_way = 0
    if moment.orders:
        return tokens.make(game, context, moment.orders)
    if moment.hits:
        context.this_way = damage.deal(game, moment.hits)
    elif moment.mover:
        context.it = tuple(thing.id for things in moment.taken for thing in things)
        perform(game, context, (moment.mover,) if context.it else ())
        context.most_this_way = max(map(len, moment.taken))
        return moment.in_full and context.did and bool(context.it)
    elif moment.placings:
        counters.place_all(game, context, moment.placings)
    else:
        news = objects.give_up(game, context, moment.offerings)
        return objects.note_moved(context, ir.IT, moment.offerings, news) and moment.in_full and bool(news)
    return moment.in_full


def _prepare(game: Game, context: Context, effects: Sequence[ir.Effect], moment: _Moment) -> None:
    for effect in effects:
        match effect:
            case ir.Create():
                moment.orders += tokens.orders_for(game, context, effect)
            case ir.Damage():
                moment.hits += objects.hits_of(game, context, effect)
            case ir.AddCounters():
                placings, possible = counters.placings_of(game, context, effect)
                moment.placings += placings
                moment.in_full &= possible
            case ir.Sacrifice():
                things, enough = permanents(game, context, effect.what, effect)
                moment.offerings += objects.theirs_to_sacrifice(game, context, effect, things)
                moment.in_full &= enough
            case ir.Move() | ir.Destroy() | ir.Discard() if is_one_event(effect):
                things, enough = take(game, context, effect.what, effect)
                moment.taken.append(things)
                if not things:
                    objects.shuffle_anyway(game, context, effect)
                moment.mover, moment.in_full = for_all(effect), moment.in_full and enough
            case ir.Together():
                _prepare(game, context, effect.effects, moment)
            case ir.ForEach():
                _prepare_each(game, context, effect, moment)
            case ir.If():
                taken = effect.then if meaning.holds(game, context, effect.condition) else effect.otherwise
                _prepare_last(game, context, taken, moment)
            case ir.May() if is_one_event(effect) and players(game, context, effect.who, effect) == [YOU]:
                if game.agrees("option", effect):
                    _prepare(game, context, effect.effects, moment)
            case _:
                perform(game, context, (effect,))


def _prepare_each(game: Game, context: Context, effect: ir.ForEach, moment: _Moment) -> None:
    outer, in_full, failed = context.each, moment.in_full, []
    for member in members_of(game, context, effect):
        context.each, moment.in_full = member, True
        _prepare_last(game, context, effect.effects, moment)
        if not moment.in_full:
            failed.append(member.id)
    context.each, moment.in_full = outer, in_full and not failed
    note_failures(game, context, effect, failed)


def note_failures(game: Game, context: Context, effect: ir.ForEach, seats: list[int]) -> None:
    """Keep the players who did not do it, for "each opponent who can't"."""
    if effect.notes:
        context.passed = tuple(seats)
        if any(seat != YOU for seat in seats) and not isinstance(effect.effects[0], ir.May):
            game.assume(NOTHING_TO_GIVE)


def _prepare_last(game: Game, context: Context, effects: Sequence[ir.Effect], moment: _Moment) -> None:
    """What leads up to the last effect, such as a payment that would stop it, is done at once."""
    perform(game, context, effects[:-1])
    _prepare(game, context, effects[-1:], moment)
