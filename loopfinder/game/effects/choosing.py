"""Finds or chooses the objects and players that an effect acts on."""

from __future__ import annotations

from loopfinder.game import meaning
from loopfinder.game.doubts import Unsure
from loopfinder.game.objects import BLANK, YOU, Context, Event, GameObject, Illegal
from loopfinder.game.state import Game
from loopfinder.oracle import ir

_NAMED = (ir.Ref, ir.Target, ir.ControllerOf, ir.OwnerOf)  # subjects that leave "it" as it was


def take(game: Game, context: Context, subject: ir.Subject, effect: ir.Effect) -> tuple[list[GameObject], bool]:
    """Give the things that an effect acts on, choosing them if need be, and whether there were enough."""
    if isinstance(subject, ir.Group):
        parts = [take(game, context, member, effect) for member in subject.members]
        things, enough = list[GameObject](), all(full for _, full in parts)
        for part, _ in parts:  # a pile may be there many times, and anything else only once
            seen = {thing.id for thing in things if thing.count == 1}
            things += [thing for thing in part if thing.id not in seen]
    elif isinstance(subject, ir.Choose):
        things, enough = _choose(game, context, subject, effect)
        meaning.mind_nonland(game, context, subject.of, things)
        if context.passed and any(node is ir.PASSED for node in subject.nodes):
            _take_from_the_rest(game, context, things)
    else:
        if isinstance(subject, ir.Filter) and subject.zone == "hand":
            _mind_hidden_cards(game, context, subject)
        things = meaning.present(game, context, subject)
        meaning.mind_nonland(game, context, subject, things)
        enough = bool(things) or isinstance(subject, ir.Filter)
        if isinstance(subject, ir.Top):
            enough = len(things) >= meaning.amount(game, context, subject.count)
    if not isinstance(subject, _NAMED):
        context.it = tuple(thing.id for thing in things)
    return things, enough


def permanents(game: Game, context: Context, subject: ir.Subject, effect: ir.Effect) -> tuple[list[GameObject], bool]:
    things, enough = take(game, context, subject, effect)
    there = [thing for thing in things if thing.zone == "battlefield"]
    return there, enough and len(there) == len(things)


def players(game: Game, context: Context, subject: ir.Subject, effect: ir.Effect) -> list[int]:
    it = context.it
    things, _ = take(game, context, subject, effect)
    context.it = it
    return [thing.id for thing in things if thing.kind == "player"]


def members_of(game: Game, context: Context, effect: ir.ForEach) -> list[GameObject]:
    it = context.it
    found = take(game, context, effect.of, effect)[0] or meaning.recalled(game, context, effect.of)
    context.it = it
    return found


def defender(game: Game, context: Context) -> int:
    """Say whom a creature that enters attacking attacks: "for each opponent" says which, and so may an attack."""
    attacked = (event.what.attacking for event in context.events if event.kind == "attack" and event.what)
    seats = (*([context.each.id] if context.each else []), *attacked)
    return next((seat for seat in seats if seat in game.opponents), game.opponents[0])


def hosts(game: Game, context: Context, host: ir.Subject | None, effect: ir.Effect) -> tuple[GameObject, ...] | None:
    it = context.it
    found = None if host is None else tuple(take(game, context, host, effect)[0])
    context.it = it
    return found


def _take_from_the_rest(game: Game, context: Context, taken: list[GameObject]) -> None:
    rest = [thing.id for thing in meaning.present(game, context, ir.PASSED)]
    for thing in taken:
        if thing.id in rest:
            rest.remove(thing.id)
    context.passed = tuple(rest)


def _mind_hidden_cards(game: Game, context: Context, wanted: ir.Filter) -> None:
    """Nothing says which of an opponent's unknown cards fit a description."""
    if wanted.words <= {"card"} and not (wanted.without or wanted.either or wanted.tests):
        return
    holders = {card.owner for card in game.zone("hand") if card.face is BLANK and card.owner != YOU}
    if any(meaning.seated(game, context, wanted.owner or ir.PLAYERS, seat) for seat in holders):
        game.doubt(context.source, Unsure.OPPONENT_HAND)


def _is_up_to_chance(game: Game, choose: ir.Choose, options: list[GameObject], count: int) -> bool:
    zone = choose.of.zone if isinstance(choose.of, ir.Filter) else None
    if zone == "library" or (zone == "graveyard" and any(card.face is BLANK for card in game.zone(zone))):
        return True  # any unknown card might fit
    return count < len(options) and (options[0].kind == "player" or len({one.face.key for one in options}) > 1)


def _could_matter(choose: ir.Choose, effect: ir.Effect, options: list[GameObject]) -> bool:
    """Say whether an opponent might do you more harm with other options than the first."""
    if isinstance(effect, ir.AddCounters) or any(option.owner == YOU for option in options):
        return True
    return isinstance(effect, ir.Select) and (choose.up_to or len({option.face.key for option in options}) > 1)


def _choose(game: Game, context: Context, choose: ir.Choose, effect: ir.Effect) -> tuple[list[GameObject], bool]:
    options = meaning.present(game, context, choose.of)
    if game.entering and isinstance(effect, ir.Sacrifice):  # CR 614.13a
        options = [thing for thing in options if thing.id not in game.entering]
    if isinstance(effect, ir.Tap | ir.Untap) and context.strict:
        options = [thing for thing in options if thing.tapped == isinstance(effect, ir.Untap)]
    if isinstance(effect, ir.RemoveCounters):
        options = [thing for thing in options if any(effect.kind in (kind, None) for kind, _ in thing.counters)]
    if isinstance(choose.of, ir.Filter) and choose.of.zone == "hand" and choose.of.owner is not ir.YOU:
        _mind_hidden_cards(game, context, choose.of)
    most = len(options) if choose.count is None else meaning.amount(game, context, choose.count)
    wanted = 0 if choose.up_to or choose.count is None else most
    least = min(wanted, len(options))
    game.demand(choose.of, choose.count, "cost" if context.strict else "choice")
    if context.strict and least < wanted:
        raise Illegal("the cost cannot be paid")
    if choose.at_random:
        if _is_up_to_chance(game, choose, options, least):
            game.doubt(context.source, Unsure.AT_RANDOM)
        return options[:least], least == wanted
    choosers = meaning.seats(game, context, choose.chooser)
    if len(choosers) == 1 and game.asks(seat := choosers[0]):
        picked = game.ask("choice", options, least, most, effect, seat=seat)
        while not meaning.adds_up(game, context, choose.total, picked):
            if not choose.total or choose.total.op != ">=":
                raise Illegal("those cannot be chosen together")
            left = [option for option in options if option not in picked]
            picked += game.ask("choice", left, about=effect, seat=seat)
        return picked, least == wanted
    if isinstance(effect, ir.Sacrifice) and isinstance(choose.of, ir.Filter) and "creature" in choose.of.words:
        game.log.append(Event("edict", context.source))
    if least < len(options) and _could_matter(choose, effect, options):
        game.doubt(context.source, Unsure.OPPONENT_CHOOSES)
    return options[:least], least == wanted
