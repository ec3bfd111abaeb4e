"""Announcing events, and the abilities that they trigger (CR 603)."""

from __future__ import annotations

from collections.abc import Sequence

from loopfinder.game import layers, meaning
from loopfinder.game.state import Game, Trigger
from loopfinder.game.things import YOU, Context, Event, context_of
from loopfinder.oracle import ir


def announce(game: Game, events: Sequence[Event], before: layers.Index | None = None) -> None:
    """Record simultaneous events. `before` is the abilities just before them, for those that look back."""
    if not events:
        return
    game.log += events
    if game.tallies:
        _tally(game, events)
    now = layers.index(game)
    kinds = {event.kind for event in events}
    for abilities, back in ((before or now, True), (now, False)):
        for context, ability in abilities.get(ir.Triggered, ()):
            patterns = [on for on in ability.on if on.kind in kinds and _looks_back(on) == back]
            for cause in _causes(game, context, ability, patterns, events) if patterns else ():
                _trigger(game, context, ability, cause, abilities)
    # What adds a trigger speaks of permanents' abilities, but what stops them stops delayed ones too.
    silencers: layers.Index = {
        ir.Retrigger: [entry for entry in (before or now).get(ir.Retrigger, ()) if entry[1].never]
    }
    for ongoing in game.ongoing:
        delayed = ongoing.ability
        if isinstance(delayed, ir.Triggered) and any(on.kind in kinds for on in delayed.on):
            for cause in _causes(game, ongoing.context, delayed, delayed.on, events):
                if _trigger(game, ongoing.context, delayed, cause, silencers) and ongoing.once:
                    game.ongoing = tuple(other for other in game.ongoing if other is not ongoing)
                    break


def _tally(game: Game, events: Sequence[Event]) -> None:
    you, watched, tallies = context_of(game.things[YOU]), game.interests.tallies, list(game.tallies)
    for number, on in enumerate(watched):
        for event in events:
            if meaning.happened(game, you, on, event):
                tallies[event.who * len(watched) + number] += event.amount
    game.tallies = tuple(tallies)


def use_mark(ability: ir.Ability) -> str:
    return f"used {ability.text} this turn"


def _looks_back(on: ir.On) -> bool:
    # CR 603.10a: so a creature sees its own death, and those that die with it.
    return on.kind == "sacrifice" or (on.kind == "move" and on.origin in ("battlefield", "graveyard"))


def _causes(
    game: Game, context: Context, ability: ir.Triggered, patterns: Sequence[ir.On], events: Sequence[Event]
) -> list[tuple[Event, ...]]:
    seen = [event for event in events if any(meaning.happened(game, context, on, event) for on in patterns)]
    if not seen:
        return []
    if ability.batch:
        return [tuple(seen)]
    if seen[0].kind == "damage" and len(seen) > 1:
        # "Deals damage" and "is dealt damage" see all the damage of one moment as one event.
        if not patterns[0].what and not patterns[0].who:
            return _grouped(seen, [event.source.id if event.source else 0 for event in seen])
        if not patterns[0].source:
            return _grouped(seen, [event.what.id if event.what else 0 for event in seen])
    return [(event,) for event in seen]


def _grouped(events: list[Event], keys: list[int]) -> list[tuple[Event, ...]]:
    return [tuple(e for e, key in zip(events, keys, strict=True) if key == wanted) for wanted in dict.fromkeys(keys)]


def _trigger(
    game: Game, base: Context, ability: ir.Triggered, cause: tuple[Event, ...], abilities: layers.Index
) -> bool:
    context = base.copy()
    context.source = source = game.now(base.source)
    context.events = (cause[0].kind == "step" and base.events) or cause  # a delayed trigger's "that" is the old one
    if cause[0].kind == "cast" and any(isinstance(effect, ir.Copy) for effect in ability.effects):
        context.tallies = game.tallies  # CR 702.40a: storm counts only the spells before it
    for event in cause:
        if event.what and event.became and event.kind != "activate" and event.what.id != event.became.id:
            context.moved[event.what.id] = event.became.id
    if not meaning.holds(game, context, ability.provided) or not meaning.holds(game, context, ability.condition):
        return False
    times = 1
    for other, rule in abilities.get(ir.Retrigger, ()):
        caused = not rule.cause or any(meaning.happened(game, other, on, e) for on in rule.cause for e in cause)
        if caused and meaning.fits(game, other, rule.of, source) and meaning.holds(game, other, rule.condition):
            if rule.never:
                return False
            times += 1  # CR 603.2d: each such effect adds one
    if ability.limit:
        times = min(times, ability.limit - source.mark(use_mark(ability)))
        if times > 0 and source.id in game.things:
            game.touch(source.marked(use_mark(ability), times))
        elif times <= 0:
            game.log.append(Event("limit", source, detail=ability.text))
    game.triggers += (Trigger(ability, context),) * times
    return times > 0
