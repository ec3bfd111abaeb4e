"""Gives slack to a pass that does more each time: a move that adds more to a count may add any amount more."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterator, Mapping

from loopfinder.check.counts import Guards
from loopfinder.check.player import Played, Stretch
from loopfinder.check.reserves import is_being_spent
from loopfinder.check.states import THE_GAME, Counts, Name, Part, counts, with_counts
from loopfinder.game.settle import settle
from loopfinder.game.state import Game

Directions = Mapping[Hashable, list[tuple[str, Name, int]]]  # for a kind of move: a label, a count and a sign


def actor_of(played: Played) -> Hashable:
    move = played.move
    return move.kind, move.thing and move.thing.label, move.name


def directions_in(first: Stretch, last: Stretch) -> Directions:
    """Find the moves that change some count by more in each pass."""
    found = defaultdict(list)
    earlier, later = _effects(first), _effects(last)
    for actor, label, name in earlier | later:
        was, now = (effects.get((actor, label, name), {0: 0}).values() for effects in (earlier, later))
        if max(now) > max(was):
            found[actor].append((label, name, 1))
        if min(now) < min(was):
            found[actor].append((label, name, -1))
    return found


def widened(guards: Guards, directions: Directions, held: Collection[int], played: Played) -> Game:
    """After such a move, give that count slack in the same direction."""
    game, changed = played.after, defaultdict[Part, Counts](dict)
    for label, name, direction in directions.get(actor_of(played), ()):
        for part in [part for part, some in labelled(game) if some == label]:
            now = counts(game, part) | changed[part]
            if name in now and not is_being_spent(game, part, name, direction, held):
                changed[part][name] = now[name] + direction * guards.slack()
    if not changed:
        return game
    wider = with_counts(game, changed)
    settle(wider.copy())  # state-based actions must leave their guards before the next move
    wider.log, wider.lowest_stack = game.log, game.lowest_stack
    return wider


def labelled(game: Game) -> Iterator[tuple[Part, str]]:
    yield THE_GAME, ""
    yield from ((("thing", id), f"{one.label} {one.zone} {one.owner}") for id, one in game.objects.items())


def _effects(stretch: Stretch) -> dict[tuple[Hashable, str, Name], Counter[int]]:
    """Give what all the moves of one kind do to a count, for each object of a label."""
    found: defaultdict[tuple[Hashable, str, Name], Counter[int]] = defaultdict(Counter)
    before = stretch.before
    for played in stretch.played:
        for (kind, id), label in labelled(played.after):
            old = before.objects.get(id) if kind == "thing" else before
            if old is not played.after.objects.get(id):
                was = counts(before, (kind, id)) if old else {}
                for name, count in counts(played.after, (kind, id)).items():
                    if count != was.get(name, 0):
                        found[actor_of(played), label, name][id] += count - was.get(name, 0)
        before = played.after
    return found
