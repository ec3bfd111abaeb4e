"""A line of play, written so that it can be followed again on a table that has grown or changed."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from loopfinder.game import actions, layers, mana, moves
from loopfinder.game.actions import is_mana_ability
from loopfinder.game.moves import Move
from loopfinder.game.objects import GameObject, Illegal
from loopfinder.game.state import Chooser, Game, Question, Topic, first_options
from loopfinder.oracle import ir
from loopfinder.search.answers import Look, look
from loopfinder.search.start import Start

MOST_IN_BULK = 300
_LEAST_WORK = {"resolve": 0.15, "event": 0.15, "activate": 0.25, "play": 0.4, "advance": 0.55}


class Answer(NamedTuple):
    topic: Topic
    picks: tuple[Any, ...]  # things by their look
    greedy: bool = False  # as many as there were
    of: str = ""


class Step(NamedTuple):
    """One move, with the choices made during it."""

    kind: str
    top: str  # the label on top of the stack as it is made
    subject: Look = ()
    name: str = ""
    answers: tuple[Answer, ...] = ()
    bulk: bool = False  # again for every token like the one it used up
    event: ir.Activated | None = None


class Stage(NamedTuple):
    """Part of a pass. A loop that feeds another has two."""

    steps: tuple[Step, ...]
    times: int = 1


@dataclass(frozen=True, eq=False)
class Line:
    start: Start
    layout: tuple[Answer, ...]
    setup: tuple[Step, ...]
    stages: tuple[Stage, ...]
    passengers: frozenset[str] = frozenset()  # pieces that were added to it, and that no step means

    @property
    def loop(self) -> tuple[Step, ...]:
        return tuple(step for stage in self.stages for step in stage.steps * stage.times)


def written(game: Game, question: Question, picked: Sequence[Any]) -> Answer:
    picks = tuple(look(game, pick) if isinstance(pick, GameObject) else pick for pick in picked)
    return Answer(question.topic, picks, question.least < question.most == len(picked), question.of)


def top_of(game: Game) -> str:
    return game.objects[game.stack[-1]].label if game.stack else ""


def make(start: Start, game: Game, move: Move, chooser: Chooser) -> Game:
    """Play a move, and then take the mana that plain sources offer."""
    start.meter.count(game, _LEAST_WORK[move.kind])  # in advance, since an illegal move takes time too
    game = harvested(start, moves.play(game, move, chooser))
    start.meter.count_events(game)
    return game


def harvested(start: Start, game: Game) -> Game:
    while sources := to_harvest(start, game):
        try:
            game = then(game, moves.tap_for_mana(game, sources, first_options))
        except Illegal:
            break
    return game


def to_harvest(start: Start, game: Game) -> list[tuple[GameObject, ir.Activated]]:
    """Mana on credit keeps, so there is never a reason to leave a plain source untapped."""
    if not game.on_credit or game.over:
        return []
    sources = [
        (thing, ability)
        for thing, ability, _ in mana.plain_sources(game)
        if not thing.card and (thing.label, thing.face.name) not in start.supplied_mana
    ]
    for thing in game.zone("battlefield") if start.supplied_mana else ():
        ability = start.supplied_mana.get((thing.label, thing.face.name))
        if ability and ability in layers.traits(game, thing).abilities and actions.can_activate(game, thing, ability):
            sources.append((thing, ability))
    return [source for source in sources if _only_for_mana(start, game, *source)]


def _only_for_mana(start: Start, game: Game, thing: GameObject, ability: ir.Activated) -> bool:
    others = [other for other in layers.own(game, thing, ir.Activated) if other.symbol and not is_mana_ability(other)]
    others = [other for other in others if not thing.card or other not in thing.face.abilities]  # no step uses those
    return not others and (start.harvests_tokens or not ability.cost)


def then(earlier: Game, later: Game) -> Game:
    """Two moves, as the record of one."""
    later.log = earlier.log + later.log
    later.lowest_stack = min(earlier.lowest_stack, later.lowest_stack)
    return later
