"""Announces events, and finds the abilities that they trigger (CR 603)."""

from __future__ import annotations

from collections.abc import Sequence
from operator import attrgetter

from loopfinder.game import layers, marks, meaning
from loopfinder.game.layer_memo import Index
from loopfinder.game.marks import Mark
from loopfinder.game.objects import BLANK, YOU, Context, Event, GameObject, context_of
from loopfinder.game.state import Game, Trigger
from loopfinder.oracle import ir

_KIND = attrgetter("kind")
_REMEMBERED = frozenset(mark for pair in marks.HISTORY.values() for mark in pair if mark)


def announce(game: Game, events: Sequence[Event], before: Index | None = None) -> None:
    """Record simultaneous events. `before` is the abilities just before them, for those that look back."""
    if not events:
        return
    game.log += events
    if game.tallies:
        tally(game, events)
    if not game.watched.marks.isdisjoint(_REMEMBERED):
        _remember(game, events)
    now = layers.index(game)
    kinds = set(map(_KIND, events))
    for abilities, back in ((before or now, True), (now, False)):
        for context, ability in abilities.get(ir.Triggered, ()):
            if len(ability.on) == 1 and ability.on[0].kind not in kinds:
                continue
            if patterns := _by_looking_back(ability)[back]:
                for cause in _causes(game, context, ability, patterns, events):
                    _trigger(game, context, ability, cause, abilities)
    if "action" in kinds:
        _doubt_searches(game, events, now)
    if "untap" in kinds and game.stack and game.watched.has_durations:
        _doubt_broken_durations(game, events)
    if game.ongoing:
        if game.watched.has_durations:
            end_lapsed(game)
        _trigger_delayed(game, events, kinds, before or now)
        if "step" in kinds and game.step == "untap":
            _end_with_untapping(game)
    if "target" not in kinds:  # or other triggers are still on their way to the stack
        notice_states(game)


def end_lapsed(game: Game) -> None:
    """End each effect whose "for as long as" is over, or whose objects have gone (CR 611.2b)."""
    for ongoing in game.ongoing:
        timed, context = ongoing.ability, ongoing.context
        if isinstance(timed, ir.While) and not (
            meaning.holds(game, context, timed.lasts) and meaning.present(game, context, timed.what)
        ):
            game.end(ongoing)


def _doubt_broken_durations(game: Game, events: Sequence[Event]) -> None:
    """A source that untaps and taps again before its ability resolves has ended the duration, which is not followed."""
    untapped = {event.what.id for event in events if event.kind == "untap" and event.what}
    for item in (game.objects[id] for id in game.stack):
        if item.ability and item.context and item.context.source.id in untapped and _lasts_while_tapped(item.ability):
            game.doubt(item.context.source, item.ability.text)


@ir.per_node
def _lasts_while_tapped(ability: ir.Ability) -> bool:
    durations = (node.lasts for node in ability.nodes if isinstance(node, ir.While))
    return any("tapped" in getattr(node, "words", ()) for lasts in durations for node in lasts.nodes)


def _doubt_searches(game: Game, events: Sequence[Event], abilities: Index) -> None:
    """A search is not announced, but each one ends in a shuffle."""
    for seat in [event.who for event in events if event.detail == "shuffle"]:
        for context, ability in abilities.get(ir.Triggered, ()):
            if any("search" in on.detail and meaning.seated(game, context, on.who, seat) for on in ability.on):
                game.doubt(context.source, ability.text)
        for context, rule in layers.rules(game, "takes over searches", game.objects[seat]):
            game.doubt(context.source, rule.text)


def _trigger_delayed(game: Game, events: Sequence[Event], kinds: set[str], abilities: Index) -> None:
    # What adds a trigger speaks of permanents' abilities, but what stops them stops delayed ones too.
    silencers: Index = {ir.Retrigger: [entry for entry in abilities.get(ir.Retrigger, ()) if entry[1].never]}
    for ongoing in game.ongoing:
        delayed = ongoing.ability
        if isinstance(delayed, ir.Triggered) and any(on.kind in kinds for on in delayed.on):
            for cause in _causes(game, ongoing.context, delayed, delayed.on, events):
                if _trigger(game, ongoing.context, delayed, cause, silencers) and ongoing.once:
                    game.end(ongoing)
                    break


def _end_with_untapping(game: Game) -> None:
    """The untap step is announced once its permanents have untapped."""
    for ongoing in game.ongoing:
        if ongoing.until == "your next untap step" and ongoing.context.you == game.active:
            game.end(ongoing)


def notice_states(game: Game) -> None:
    """CR 603.8: a state trigger waits while it is on the stack."""
    if "state" not in game.watched.events:
        return
    abilities = layers.index(game)
    for context, ability in abilities.get(ir.Triggered, ()):
        if ability.on[0].kind == "state" and not _is_waiting(game, context.source, ability):
            _trigger(game, context, ability, (Event("state"),), abilities)


def _is_waiting(game: Game, source: GameObject, ability: ir.Triggered) -> bool:
    items = [game.objects[id] for id in game.stack]
    waiting = [*game.triggers, *((item.ability, item.context) for item in items), game.resolving]
    return any(one is ability and context and context.source.id == source.id for one, context in waiting)


def fire(game: Game, source: GameObject, ability: ir.Triggered, event: Event) -> None:
    """Trigger an ability of something that is in no zone."""
    _trigger(game, context_of(source), ability, (event,), layers.index(game))


def _remember(game: Game, events: Sequence[Event]) -> None:
    left: dict[tuple[int, Mark], None] = {}  # simultaneous events are one time
    for event in events:
        on_object, on_source = marks.HISTORY.get(event.kind, (None, None))
        thing = event.became or event.what
        if thing and on_object and on_object in game.watched.marks:
            left[thing.id, on_object] = None
            if event.source:
                left[thing.id, on_object.by(event.source.id)] = None
        if event.source and on_source and on_source in game.watched.marks:
            left[event.source.id, on_source] = None
    for id, mark in left:
        if id in game.objects and game.objects[id].mark(mark) < 2 and game.objects[id].face is not BLANK:
            game.touch(game.objects[id].marked(mark))


def tally(game: Game, events: Sequence[Event]) -> None:
    you, watched, tallies = context_of(game.objects[YOU]), game.watched.tallies, list(game.tallies)
    for number, on in enumerate(watched):
        for event in events:
            if meaning.happened(game, you, on, event):
                tallies[event.who * len(watched) + number] += event.amount
    game.tallies = tuple(tallies)
    if game.layers and not game.layers.outlasts_status(YOU):
        game.layers = None


@ir.per_node
def _counts_doing(ability: ir.Triggered) -> bool:
    """CR 603.2h: it triggers until its option has been taken."""
    return any(isinstance(effect, ir.May) and effect.once for effect in ability.effects)


@ir.per_node
def _sees_x(ability: ir.Triggered) -> bool:
    return any(isinstance(on.what, ir.Filter) and "x in cost" in on.what.words for on in ability.on)


@ir.per_node
def _by_looking_back(ability: ir.Triggered) -> dict[bool, list[ir.On]]:
    return {back: [on for on in ability.on if _looks_back(on) == back] for back in (True, False)}


def _looks_back(on: ir.On) -> bool:
    # CR 603.10a: so a creature sees its own death, and those that die with it.
    if on.kind == "move":
        return on.origin in ("battlefield", "graveyard") and not (on.to == "battlefield" and on.what is ir.SELF)
    return on.kind in ("sacrifice", "unattach")


def _causes(
    game: Game, context: Context, ability: ir.Triggered, patterns: Sequence[ir.On], events: Sequence[Event]
) -> list[tuple[Event, ...]]:
    seen = []
    for event in events:
        for on in patterns:
            if on.kind == event.kind and meaning.happened(game, context, on, event):
                seen.append(event)
                meaning.mind_nonland(game, context, on.what, (event.what,))
                break
    if not seen:
        return []
    if ability.batch:
        return [tuple(seen)]
    if seen[0].kind == "damage" and len(seen) > 1:
        # "Deals damage" and "is dealt damage" see all the damage of one moment as one event.
        pattern = next(on for on in patterns if on.kind == "damage")
        if not pattern.what and not pattern.who:
            return _grouped(seen, [event.source.id if event.source else 0 for event in seen])
        if not pattern.source:
            return _grouped(seen, [event.what.id if event.what else 0 for event in seen])
    if seen[0].kind in ("counters", "remove counters") and len(seen) > 1:  # "one or more counters", of whatever kinds
        return _grouped(seen, [event.what.id if event.what else 0 for event in seen])
    return [(event,) for event in seen]


def _grouped(events: list[Event], keys: list[int]) -> list[tuple[Event, ...]]:
    return [tuple(e for e, key in zip(events, keys, strict=True) if key == wanted) for wanted in dict.fromkeys(keys)]


def _trigger(game: Game, base: Context, ability: ir.Triggered, cause: tuple[Event, ...], abilities: Index) -> bool:
    context = base.copy()
    context.source = source = game.now(base.source)
    context.events = (cause[0].kind == "step" and base.events) or cause  # a delayed trigger's "that" is the old one
    if cause[0].kind == "cast" and any(isinstance(effect, ir.Copy) for effect in ability.effects):
        context.tallies = game.tallies  # CR 702.40a: storm counts only the spells before it
    if cause[0].kind == "cast" and cause[0].what and _sees_x(ability):
        context.x = cause[0].what.x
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
    if ability.limit and (source.mark(marks.used(ability)) or not _counts_doing(ability)):
        times = min(times, ability.limit - source.mark(marks.used(ability)))
        if times > 0 and source.id in game.objects:
            game.touch(source.marked(marks.used(ability), times))
        elif times <= 0:
            game.log.append(Event("limit", source, detail=ability.text))
    game.triggers += (Trigger(ability, context),) * times
    return times > 0
