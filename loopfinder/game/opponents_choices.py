"""Resolves an ability in which each opponent makes a choice, by counting only on what all of their choices give.

That is sound where their choices only add tokens or cost them life, and no text minds either.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import combinations
from operator import and_
from typing import Any

from loopfinder.game import layers
from loopfinder.game.doubts import Unsure
from loopfinder.game.objects import YOU, Context, Event, GameObject
from loopfinder.game.performing import perform
from loopfinder.game.state import Game, Question, Topic
from loopfinder.oracle import ir

MOST_OPPONENTS = 5  # whose choices are played in every combination
_ARRANGING = (ir.Vote, ir.May, ir.ForEach, ir.If, ir.Repeat)


def only_adds(effects: Sequence[ir.Effect]) -> bool:
    """Say whether each opponent makes one choice, and all that can come of it is tokens that cannot block, or life."""
    parts = [part for effect in effects for part in _instructions(effect)]
    choices = [part for part in parts if isinstance(part, ir.Vote | ir.May)]
    is_theirs = len(choices) == 1 and (isinstance(choices[0], ir.Vote) or choices[0].who is ir.EACH)
    return is_theirs and _is_made_once(choices[0], effects) and all(map(_is_inert, parts))


def _instructions(effect: ir.Node) -> Iterator[ir.Node]:
    yield effect
    yield from (one for part in effect.children() if isinstance(part, ir.Effect) for one in _instructions(part))


def _is_made_once(choice: ir.Effect, effects: Sequence[ir.Effect]) -> bool:
    each = (effect.effects for effect in effects if isinstance(effect, ir.ForEach) and effect.of is ir.OPPONENTS)
    return choice in effects if isinstance(choice, ir.Vote) else (choice,) in each


def _is_inert(effect: ir.Node) -> bool:
    match effect:
        case ir.Create(ir.Face() as token):
            return "creature" not in token.words
        case ir.LoseLife(who=ir.EACH) | ir.Action("investigate"):
            return True
    return isinstance(effect, _ARRANGING)


@ir.per_node
def has_such_a_choice(ability: ir.Ability) -> bool:
    return isinstance(ability, ir.Triggered | ir.Activated) and only_adds(ability.effects)


def perform_at_worst(game: Game, context: Context, effects: Sequence[ir.Effect]) -> None:
    """Play it with nobody agreeing, and then take back whatever some other combination would not have given."""
    if context.you != YOU or game.rival or len(game.opponents) > MOST_OPPONENTS:
        perform(game, context, effects)
        return
    before, start, logged, chooser = game.copy(), context.copy(), len(game.log), game.chooser
    answers: dict[tuple[Topic, str], Sequence[Any]] = {}

    def once(now: Game, question: Question) -> Sequence[Any]:
        key = question.topic, question.of
        return answers[key] if key in answers else answers.setdefault(key, chooser(now, question))

    sizes = range(len(game.opponents) + 1)
    outcomes = []
    for agreeing in (seats for size in sizes for seats in combinations(game.opponents, size)):
        outcomes.append(outcome := before.copy() if agreeing else game)
        outcome.chooser, outcome.agreeing = once, frozenset(agreeing)
        perform(outcome, start.copy() if agreeing else context, effects)
    game.chooser, game.agreeing = chooser, None
    game.choose_unasked()
    if any(topic != "vote" for topic, _ in answers) or not all(_nothing_minds(before, one) for one in outcomes):
        game.doubt(context.source, Unsure.OPPONENT_CHOOSES)
    else:
        _keep_what_is_sure(game, before, outcomes, logged)


def _new_in(outcome: Game, before: Game) -> list[GameObject]:
    return [thing for thing in outcome.objects.values() if thing.id not in before.objects]


def _keep_what_is_sure(game: Game, before: Game, outcomes: list[Game], logged: int) -> None:
    sure = reduce(
        and_, (Counter((thing.label, thing.controller) for thing in _new_in(one, before)) for one in outcomes)
    )
    for token in _new_in(game, before):
        sure[token.label, token.controller] -= 1
        if sure[token.label, token.controller] < 0:
            game.remove(token)
    for seat in game.opponents:
        game.touch(before.objects[seat])
    events = (event for event in game.log[logged:] if event.kind not in ("lose life", "action"))
    game.log[logged:] = [event for event in events if not event.what or event.what.id in game.objects]
    game.log.append(Event("regardless"))


def _nothing_minds(before: Game, outcome: Game) -> bool:
    """Say whether it only made tokens that nothing sees or counts, though they may be chosen, and hurt opponents."""
    same = all(outcome.objects.get(id) is thing for id, thing in before.objects.items() if id not in before.opponents)
    if not same or (outcome.triggers, outcome.tallies, outcome.doubts) != (
        before.triggers,
        before.tallies,
        before.doubts,
    ):
        return False
    tokens = [layers.traits(outcome, token).words for token in _new_in(outcome, before)]
    texts = {thing.face.key: thing.face for thing in outcome.objects.values()}.values()
    minded = [node for text in (*texts, *(one.ability for one in outcome.ongoing)) for node in _minded_by(text)]
    if any(isinstance(node, ir.Stat) for node in minded) or any("creature" in token for token in tokens):
        return False
    return not any(_could_fit(node, token) for node in minded if isinstance(node, ir.Filter) for token in tokens)


@ir.per_node
def _minded_by(node: ir.Node) -> list[ir.Node]:
    """Give the life totals that a text reads, and its descriptions, but for those that you merely choose among."""
    match node:
        case ir.Choose(chooser=ir.YOU, at_random=False) | ir.Target() if _is_a_free_choice(node):
            return []
        case ir.MoreTokens() | ir.Scale(ir.On("create")):  # it has applied in each outcome
            return []
        case ir.Filter() | ir.Stat("life"):
            return [node]
    return [found for child in node.children() for found in _minded_by(child)]


def _is_a_free_choice(chosen: ir.Node) -> bool:
    """More to choose among changes nothing where the number is fixed, and no option is compared with the others."""
    parts = chosen.nodes[1:]
    return isinstance(getattr(chosen, "count", None), int) and not any(isinstance(one, ir.Quantity) for one in parts)


def _could_fit(wanted: ir.Filter, found: frozenset[str]) -> bool:
    kinds = wanted.words - {"tapped", "untapped", "chosen"}
    fits = wanted.zone in (None, "battlefield") and kinds <= found and wanted.without.isdisjoint(found)
    return fits and (not wanted.either or any(_could_fit(one, found) for one in wanted.either))
