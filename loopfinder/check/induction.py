"""Proves the step from one pass to the next.

A pass is played from the state after n passes, with each count as a polynomial in n. It must end in the state after
n + 1, and z3 gives the least n at which it could go another way. Objects that pile up are there once, as a crowd.

Where a pass does more things each time, no polynomial describes it. Each count that grows is then given slack in the
direction in which it grows, before the pass and after each move that adds to it, and every guard must still hold.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import field
from fractions import Fraction
from functools import cached_property, partial
from itertools import pairwise
from math import comb
from typing import Any, TypeVar

from loopfinder.check.counts import Guards, at
from loopfinder.check.player import Player, Stretch
from loopfinder.check.refusal import Refusal
from loopfinder.check.reserves import is_being_spent
from loopfinder.check.states import Counts, Match, Name, Part, counts, match, shape, with_counts
from loopfinder.check.widening import Directions, actor_of, directions_in, labelled, widened
from loopfinder.game.credit import pays, starting_mana
from loopfinder.game.objects import BLANK, YOU
from loopfinder.game.state import Game
from loopfinder.oracle import ir
from loopfinder.value import Value

K = TypeVar("K")
Place = tuple[Part, Name]  # of a count
GROWING = 3  # passes that it takes to measure growth


class Pass(Value, eq=False):
    """A pass that was played, and how its end compares with its beginning."""

    number: int  # of passes before it
    stretch: Stretch
    match: Match | None  # None if it does not end with all that it began with

    @classmethod
    def played(cls, player: Player, game: Game, number: int) -> Pass:
        stretch = player.play_pass(game, number)
        lowest = min((played.after.lowest_stack for played in stretch.played), default=0)
        return cls(number, stretch, match(game, stretch.after, lowest) if stretch.played else None)

    def changes(self, part: Part) -> Counts:
        assert self.match
        if self._is_untouched(part):
            return {}
        before, after = counts(self.stretch.before, part), counts(self.stretch.after, self.match.pairs[part])
        return {name: after[name] - count for name, count in before.items() if after[name] != count}

    def _is_untouched(self, part: Part) -> bool:
        """An object is never changed, only replaced, so the very same one has the same counts."""
        assert self.match
        thing = self.stretch.before.objects.get(part[1]) if part[0] == "thing" else None
        return thing is not None and thing is self.stretch.after.objects.get(self.match.pairs[part][1])


class InductionStep(Value):
    """What is known of the passes from the first of a window on."""

    window: Sequence[Pass]
    holds_for: int | None  # so many passes, or None for all
    exact: bool  # the counts are known, and not only bounded
    counts: Mapping[Part, Counts] = field(default_factory=dict)  # those that change, in terms of n
    crowd: Mapping[int, int] = field(default_factory=dict)

    @cached_property
    def span(self) -> int:
        """Give how many passes it takes to see this rule again. One will do where each changes the counts alike."""
        rows = _changes(self.window, ())[0].values()
        return 1 if self.exact and all(row[0] == row[-1] for row in rows) else len(self.window)

    def state_after(self, passes: int) -> Game:
        """Give the state after so many passes of an exact step, with what has piled up as a crowd."""
        values = {part: {name: at(count, passes) for name, count in some.items()} for part, some in self.counts.items()}
        game = with_counts(self.window[0].stretch.before, values)
        game.crowd = {id: at(more, passes) for id, more in self.crowd.items()}
        return game

    def yields(self, n: int) -> dict[str, int]:
        """Give what pass n adds to each result, or at least adds."""
        return {name: _trend(row, n) for name, row in _rows([one.stretch.ledger.net for one in self.window]).items()}

    def totals(self, passes: int) -> dict[str, int]:
        first, second = self.yields(0), self.yields(1)
        return {name: each * passes + (second[name] - each) * comb(passes, 2) for name, each in first.items()}


def step_from(
    player: Player, window: Sequence[Pass], held: Collection[int], apart: bool = False
) -> InductionStep | None:
    """Reason from passes in a row that each returned. None: they show no rule.

    What the `held` players spend of their reserves is taken to be made good after each pass. With `apart`, each count
    may change by itself, as it could if passes were played in different ways.
    """
    if not all(one.match and one.match.emptied <= set(held) for one in window):
        return None
    directions = directions_in(window[0].stretch, window[-1].stretch) if len(window) >= GROWING else {}
    changes, before = _changes(window, held)[0], window[0].stretch.before
    step = _step(player, window, held, directions, loose=changes if apart else ())
    if apart or (step and step.holds_for is None):
        return step
    # Of a count that each pass builds up afresh, all that can be shown is that it never falls back.
    growing = {(label, name) for some in directions.values() for label, name, _ in some}
    labels = dict(labelled(before))
    loose = [(part, name) for part, name in changes if (labels.get(part), name) in growing]
    other = _step(player, window, held, directions, loose) if loose else None
    return other if other and (not step or other.holds_for is None or other.holds_for > (step.holds_for or 0)) else step


def _step(
    player: Player, window: Sequence[Pass], held: Collection[int], directions: Directions, loose: Collection[Place]
) -> InductionStep | None:
    guards, first, growing = Guards(), window[0], len(window) >= GROWING
    crowd = _crowd(guards, window)
    if crowd is None or not (growing or _is_plain(window, crowd)):
        return None
    changes, spent = _changes(window, held)
    begins, ends, leeway = _hypothesis(guards, window, changes, loose)
    game = with_counts(first.stretch.before, begins)
    for part, name in spent:
        game = with_counts(game, {part: {name: counts(game, part)[name] + guards.plenty}})
    game.crowd = {**crowd, **_piles(first.stretch.before, begins)}
    try:
        stretch = player.play_pass(game, first.number, partial(widened, guards, directions, held))
    except Refusal:
        return None
    if not _ends_as_supposed(first, stretch.after, ends, leeway, held) or (guards.repeats and not growing):
        return None
    if not _is_paid_for(guards, window):
        return None
    return InductionStep(window, guards.first_failure(), len(guards.unknowns) == 1 and not growing, begins, crowd)


def _rows(passes: Sequence[Mapping[K, int]]) -> dict[K, list[int]]:
    return {key: [one.get(key, 0) for one in passes] for some in passes for key in some}


def _trend(row: Sequence[int], n: int) -> int:
    """Carry a number on from pass to pass, by the least that it has risen."""
    return row[0] + n * min((later - earlier for earlier, later in pairwise(row)), default=0)


def _is_slowing(row: Sequence[int]) -> bool:
    rises = [later - earlier for earlier, later in pairwise(row)]
    return rises != sorted(rises)


def _changes(window: Sequence[Pass], held: Collection[int]) -> tuple[dict[Place, list[int]], list[Place]]:
    """Give how each pass changes each count of the first state, and the reserves that are to be bottomless instead."""
    found, spent = {}, []
    if window[0].match:
        for part in window[0].match.pairs:
            passes, now = [], part
            for one in window:
                if one.match and now in one.match.pairs:
                    passes.append(one.changes(now))
                    now = one.match.pairs[now]
            for name, row in _rows(passes).items():
                if not any(is_being_spent(window[0].stretch.before, part, name, change, held) for change in row):
                    found[part, name] = row
                elif part != ("thing", YOU):  # what you pay in life must not outgrow the life that you have
                    spent.append((part, name))
    return found, spent


def _hypothesis(
    guards: Guards, window: Sequence[Pass], changes: Mapping[Place, list[int]], loose: Collection[Place]
) -> tuple[dict[Part, Counts], dict[Part, Counts], dict[Place, int]]:
    """Give the counts after n passes and after n + 1, and the direction in which each may be further on."""
    begins, ends = defaultdict[Part, Counts](dict), defaultdict[Part, Counts](dict)
    leeway, n = {}, guards.n
    for (part, name), row in changes.items():
        value, rise = counts(window[0].stretch.before, part)[name], row[-1] - row[0]
        if (part, name) in loose or (rise and len(window) >= GROWING):
            direction = leeway[part, name] = 1 if (rise or row[0]) > 0 else -1
            each = 0 if (part, name) in loose else row[0]
            begins[part][name] = value + each * n + direction * guards.slack()
            ends[part][name] = value + each * (n + 1)
        else:
            half: Any = Fraction(rise, 2)
            begins[part][name] = value + row[0] * n + n * (n - 1) * half
            ends[part][name] = value + row[0] * (n + 1) + n * (n + 1) * half
    return begins, ends, leeway


def _ends_as_supposed(
    first: Pass,
    after: Game,
    ends: Mapping[Part, Counts],
    leeway: Mapping[Place, int],
    held: Collection[int],
) -> bool:
    """Each comparison here leaves a guard, so that z3 decides it for every n."""
    assert first.match
    for part, later in first.match.pairs.items():
        found, played = counts(after, later), counts(first.stretch.after, later)
        for name, value in counts(first.stretch.before, part).items():
            supposed = ends.get(part, {}).get(name)
            if supposed is None and is_being_spent(first.stretch.before, part, name, played[name] - value, held):
                continue
            beyond = found[name] - (played[name] if supposed is None else supposed)
            if not (beyond * leeway[part, name] >= 0 if (part, name) in leeway else beyond == 0):
                return False
    return True


def _crowd(guards: Guards, window: Sequence[Pass]) -> dict[int, int] | None:
    """For each object that a pass leaves behind, find one like it that stands for all those of the passes so far."""
    first, sizes = window[0], [len(one.match.spare) for one in window if one.match]
    if not first.match or sizes != sorted(sizes):
        return None
    before, after = first.stretch.before, first.stretch.after
    staying = [part for part, later in first.match.pairs.items() if part == later and part[0] == "thing"]
    staying = [part for part in staying if part[1] in before.objects and before.objects[part[1]].zone != "stack"]
    # In a pass that grows, no two that it leaves need be quite alike.
    models = {thing.label: id for id, thing in before.objects.items() if len(window) >= GROWING}
    alike = {shape(before, part): part[1] for part in staying} if first.match.spare else {}
    each, crowd = guards.n + (guards.slack() if sizes[0] < sizes[-1] else 0), dict(before.crowd)
    for kind, id in first.match.spare:
        if kind == "ongoing":
            if _is_a_tax(after.ongoing[id].ability):
                return None
        elif after.objects[id].zone != "stack":
            model = alike.get(shape(after, (kind, id)), models.get(after.objects[id].label))
            if model is None:
                return None
            crowd[model] = crowd.get(model, 0) + each
    return crowd


def _is_a_tax(ability: ir.Ability) -> bool:
    """Effects that pile up have no object to stand for them, so a discount could hide them."""
    return isinstance(ability, ir.Discount) and not (isinstance(ability.amount, int) and ability.amount >= 0)


def _piles(game: Game, begins: Mapping[Part, Counts]) -> dict[int, int]:
    piles = (
        id for kind, id in begins if kind == "thing" and id in game.objects and game.objects[id].label == BLANK.name
    )
    return {id: begins["thing", id]["own", "count"] - game.objects[id].count for id in piles}


def _is_plain(window: Sequence[Pass], crowd: Collection[int]) -> bool:
    """Say whether the passes are the same moves and events, and what piles up takes no part in them."""
    first = window[0]
    assert first.match
    before, after = first.stretch.before, first.stretch.after
    outlines = {tuple((actor_of(played), len(played.after.log)) for played in one.stretch.played) for one in window}
    effects = [after.ongoing[id].ability for kind, id in first.match.spare if kind == "ongoing"]
    if len(outlines) > 1 or first.match.thickens or any(isinstance(effect, ir.Static) for effect in effects):
        return False
    standing = [counts(before, ("thing", id)) for id in crowd]
    left = [counts(after, part) for part in first.match.spare if part[0] == "thing" and part[1] not in after.stack]
    return leaves_alone(first.stretch, crowd) and all(one in standing for one in left)


def leaves_alone(stretch: Stretch, crowd: Collection[int]) -> bool:
    if not crowd:
        return True
    busy = {thing.id for event in stretch.log for thing in (event.what, event.source) if thing}
    busy |= {move.thing.context.source.id for move, _ in stretch.played if move.thing and move.thing.context}
    before, after = stretch.before, stretch.after
    return all(
        id not in busy and id in after.objects and counts(before, ("thing", id)) == counts(after, ("thing", id))
        for id in crowd
    )


def _is_paid_for(guards: Guards, window: Sequence[Pass]) -> bool:
    """A cost may rise by the same each pass, if what pays for it rises as fast."""
    made = _rows([one.stretch.ledger.made for one in window])
    paid = _rows([one.stretch.ledger.paid for one in window])
    costs = [[-len(event.paid) for event in one.stretch.log if event.paid] for one in window]
    if any(map(_is_slowing, (*made.values(), list(map(sum, costs))))):
        return False
    if not window[0].stretch.before.on_credit:  # the same lands pay for every pass
        return sum(costs[-1]) >= sum(costs[0])
    if sum(costs[-1]) < sum(costs[0]):  # what is left over must keep the starting mana from having to grow
        logs = [event for one in window[:-1] for event in one.stretch.log]
        if len(starting_mana(logs + window[-1].stretch.log)) > len(starting_mana(logs)):
            return False
    rising = {pip: -_trend([-count for count in row], guards.n) for pip, row in paid.items()}
    return pays({mana: _trend(row, guards.n) for mana, row in made.items()}, rising)
