"""Writes a line of play down so that it can be followed again on a table that has grown or changed."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from loopfinder.game import actions, layers, mana, moves
from loopfinder.game.actions import is_mana_ability
from loopfinder.game.branching import Branch, Tries, branches
from loopfinder.game.characteristics import printed
from loopfinder.game.moves import Move
from loopfinder.game.objects import YOU, GameObject, Illegal
from loopfinder.game.starting_events import StartingEvent
from loopfinder.game.state import Chooser, Game, Question, Topic, first_options
from loopfinder.mechanics.hints import taps_for_mana
from loopfinder.oracle import ir
from loopfinder.search.answers import Look, look
from loopfinder.search.start import Start
from loopfinder.value import Value

Action = tuple[str, str, tuple[str, ...]]  # tells a play from others: its object's label, and then its wording


class Answer(NamedTuple):
    topic: Topic
    picks: tuple[Any, ...]  # things by their look
    greedy: bool = False  # as many as there were
    of: str = ""


class Step(NamedTuple):
    """This is one move, with the choices made during it."""

    kind: str
    top: str  # the label on top of the stack as it is made
    subject: Look = ()
    name: str = ""  # of the face that is played, or the text of the ability
    answers: tuple[Answer, ...] = ()
    bulk: bool = False  # again for every token like the one it used up
    event: StartingEvent | None = None
    way: tuple[str, ...] = ()  # the texts of the permissions and the alternative cost that a card is played with
    for_mana: bool = False  # it only taps something for mana
    seat: int = YOU
    passes: bool = False  # the turn
    half: bool = False  # with `bulk`: only for half of them, so that the rest can go on multiplying

    @classmethod
    def of(cls, game: Game, move: Move, answers: Sequence[Answer] = ()) -> Step:
        step = cls(move.kind, top_of(game), answers=tuple(answers), seat=move.seat, passes=move.passes)
        if isinstance(move.ability, StartingEvent):
            return step._replace(event=move.ability)
        if move.kind == "resolve" or not move.thing:
            return step
        name, way = wording_of(move)
        for_mana = move.ability is not None and taps_for_mana(move.ability)
        return step._replace(subject=look(game, move.thing), name=name, way=way, for_mana=for_mana)

    @property
    def action(self) -> Action:
        return str(self.subject[0]) if self.subject else "", self.name, self.way


class Stage(NamedTuple):
    """This is part of a pass. A loop that feeds another has two."""

    steps: tuple[Step, ...]
    times: int = 1


class Line(Value, eq=False):
    start: Start
    layout: tuple[Answer, ...]
    setup: tuple[Step, ...]
    stages: tuple[Stage, ...]
    passengers: frozenset[str] = frozenset()  # pieces that were added to it, and that no step means
    finishes: bool = False  # it is only worth having with a finish, or with a win that needs none

    @property
    def loop(self) -> tuple[Step, ...]:
        return tuple(step for stage in self.stages for step in stage.steps * stage.times)


def wording_of(move: Move) -> tuple[str, tuple[str, ...]]:
    """Give what tells a move from the others of its object: a step's `name` and `way`."""
    if move.face:
        return move.face.name, tuple(offer.text for _, offer in move.way)
    return move.ability.text if move.ability else "", ()


def written(game: Game, question: Question, picked: Sequence[Any]) -> Answer:
    picks = tuple(look(game, pick) if isinstance(pick, GameObject) else pick for pick in picked)
    return Answer(question.topic, picks, question.least < question.most == len(picked), question.of)


def written_branches(act: Callable[[Chooser], Game], tries: Tries) -> Iterator[tuple[Branch, tuple[Answer, ...]]]:
    """Give each legal way to make a move, with its answers written down."""
    given: list[Answer] = []

    def writing(chooser: Chooser) -> Game:
        def choose(game: Game, question: Question) -> Sequence[Any]:
            given.append(written(game, question, picked := chooser(game, question)))
            return picked

        given.clear()
        return act(choose)

    return ((branch, tuple(given)) for branch in branches(writing, tries))


def top_of(game: Game) -> str:
    return game.objects[game.stack[-1]].label if game.stack else ""


def make(start: Start, game: Game, move: Move, chooser: Chooser) -> Game:
    """Play a move, and then take the mana that plain sources offer."""
    objects = len(game.objects)
    try:
        game = harvested(start, moves.play(game, move, chooser))
        objects += len(game.log)  # each event is of some object
    finally:  # an illegal move takes time too
        start.meter.count(objects)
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
        if (not thing.card or _is_granted(ability, thing)) and (thing.label, thing.face.name) not in start.supplied_mana
    ]
    if start.supplied_mana:
        sources += _supplied_sources(start, game)
    return [source for source in sources if _only_for_mana(start, game, *source)]


def _is_granted(ability: ir.Activated, thing: GameObject) -> bool:
    """A real card in a prop's place taps for the mana that the prop would have been given."""
    return ability not in printed(thing.face).traits.abilities


def _supplied_sources(start: Start, game: Game) -> Iterator[tuple[GameObject, ir.Activated]]:
    for thing in game.zone("battlefield"):
        ability = start.supplied_mana.get((thing.label, thing.face.name))
        if ability and ability in layers.traits(game, thing).abilities and actions.can_activate(game, thing, ability):
            yield thing, ability


def _only_for_mana(start: Start, game: Game, thing: GameObject, ability: ir.Activated) -> bool:
    rivals = [other for other in layers.own(game, thing, ir.Activated) if other.symbol and other is not ability]
    others = [other for other in rivals if not is_mana_ability(other) or _makes_more(other)]
    others = [other for other in others if not thing.card or other not in thing.face.abilities]  # no step uses those
    return not others and (start.harvests_tokens or not ability.cost)


def _makes_more(ability: ir.Activated) -> bool:
    return any(isinstance(one, ir.AddMana) and (one.times != 1 or len(one.mana) > 1) for one in ability.effects)


def then(earlier: Game, later: Game) -> Game:
    """Join the records of two moves into one."""
    later.log = earlier.log + later.log
    later.lowest_stack = min(earlier.lowest_stack, later.lowest_stack)
    return later
