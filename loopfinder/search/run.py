"""A line without a loop, played at a real table and held to what such a line may assume."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from loopfinder.game import layers, moves
from loopfinder.game.moves import Move
from loopfinder.game.state import Chooser, Game
from loopfinder.game.table import LARGEST, LIBRARY
from loopfinder.game.things import BLANK, YOU, Event, Illegal
from loopfinder.oracle import ir
from loopfinder.search.follow import Played, Script, move_for
from loopfinder.search.line import Answer, Step, top_of
from loopfinder.search.start import Start, lay_out

MOST_MANA = 20  # in all, with the cost of the pieces that start on the battlefield


class RealStart(Start):
    """Libraries have their real size, players who lose leave, and the turn passes round the table."""

    @cached_property
    def backdrop(self) -> Game:
        game = super().backdrop.copy()
        game.sparring, game.goes_round = False, True
        for pile in game.zone("library"):
            game.put(pile.but(count=LIBRARY))
        return game


@dataclass(frozen=True, eq=False)
class Run:
    start: Start
    layout: tuple[Answer, ...]
    laid_out: Game
    mana: int  # spent so far
    steps: tuple[Step, ...] = ()
    played: tuple[Played, ...] = ()
    combat_damage: int = 0
    late: bool = False  # your next turn has begun
    causes: Mapping[int, tuple[str, ...]] = field(default_factory=dict)  # of what is on the stack, back to a move

    @classmethod
    def begin(cls, start: Start, chooser: Chooser, layout: Sequence[Answer]) -> Run:
        """`layout` holds the chooser's answers, once it has given them."""
        game = lay_out(start, chooser)
        counters = sum(answer.picks[0] for answer in layout if answer.topic == "counters")
        if counters + sum((prop.face.power or 0) * prop.count for prop in start.props) > LARGEST:
            raise Illegal("it assumes too much")
        cast = sum(layers.mana_value(thing) for thing in game.zone("battlefield") if thing.named)
        return cls(start, tuple(layout), game, cast)

    @property
    def game(self) -> Game:
        return self.played[-1].after if self.played else self.laid_out

    @property
    def log(self) -> list[Event]:
        return [event for played in self.played for event in played.after.log]

    @property
    def beaten(self) -> int:
        """How many opponents have lost, once nothing is left on the stack that could still make you lose."""
        game, everyone = self.game, len(self.start.table.opponent_life)
        return everyone if game.over else 0 if game.stack else everyone - len(game.opponents)

    def after(self, move: Move, chooser: Chooser) -> Run:
        """One move. Raises Illegal."""
        before = self.game
        if self.late and before.step == "first main":
            raise Illegal("it takes longer than until your next draw step")
        self.start.meter.count(before, least=1)
        game = moves.play(before, move, chooser)
        mana = self.mana + sum(len(event.paid) for event in game.log)
        hits = self.combat_damage + sum(e.amount for e in game.log if e.kind == "damage" and e.detail == "combat")
        if mana > MOST_MANA or hits >= LARGEST:  # a huge attacker is an advantage, not a combo
            raise Illegal("it assumes too much")
        if any(e.kind == "attack" and e.what and e.what.id in self.start.backdrop.things for e in game.log):
            raise Illegal("props do not attack")
        if _pays_for_unknown_cards(move, game):
            raise Illegal("it depends on what the library holds")
        under = before.things[before.stack[-1]] if before.stack and move.kind != "resolve" else None
        return replace(
            self,
            mana=mana,
            played=(*self.played, Played(move, game, True, under)),
            combat_damage=hits,
            late=self.late or any((e.kind, e.detail, e.who) == ("begin", "untap", YOU) for e in game.log),
            causes=self._causes(move, game),
        )

    def _causes(self, move: Move, game: Game) -> dict[int, tuple[str, ...]]:
        chain = (*self.causes[move.thing.id], move.thing.label) if move.kind == "resolve" and move.thing else ()
        causes = {id: self.causes.get(id, chain) for id in game.stack}
        if any(game.things[id].label in chain for id in game.stack if id not in self.causes):
            raise Illegal("it sets itself off again, which is a loop")
        return causes

    def completing(self, step: Step) -> Run:
        """With the step that was just begun taken again for each like trigger, or each like prop."""
        run = self
        while (step.kind == "resolve" or step.bulk) and not run.game.over:
            run = run.resolving_to(step.top) if step.bulk else run
            if run.game.over or not (move := _move(run.game, step)):
                break
            run = run.after(move, Script(step.answers))
        return replace(run, steps=(*self.steps, step))

    def resolving_to(self, top: str) -> Run:
        run = self
        while run.game.stack and top_of(run.game) != top and not run.game.over:
            run = run.completing(Step("resolve", top_of(run.game)))
        return run


def follow(start: Start, layout: Sequence[Answer], steps: Iterable[Step]) -> Run | None:
    """The steps on a table laid out afresh, less those that cannot be taken there."""
    try:
        run = Run.begin(start, Script(layout), layout)
        for step in steps:
            if not step.top or any(run.game.things[id].label == step.top for id in run.game.stack):
                run = run.resolving_to(step.top)
            if not run.game.over and (move := _move(run.game, step)):
                run = run.after(move, Script(step.answers)).completing(step)
        return run.resolving_to("")
    except Illegal:
        return None


def _move(game: Game, step: Step) -> Move | None:
    if step.kind == "resolve":
        return moves.resolution(game) if top_of(game) == step.top else None
    return move_for(game, step)


def _pays_for_unknown_cards(move: Move, game: Game) -> bool:
    """Unknown cards count as costing nothing, which no library that is turned over will bear out."""
    if move.kind != "resolve" or not move.thing or not any(map(_costs_by_value, move.thing.effects)):
        return False
    return any(event.origin == "library" and event.what and event.what.face is BLANK for event in game.log)


@ir.per_node
def _costs_by_value(effect: ir.Effect) -> bool:
    harms = [node for node in effect.nodes if isinstance(node, ir.LoseLife | ir.Damage)]
    return any(isinstance(node, ir.Stat) and node.name == "mana value" for harm in harms for node in harm.nodes)
