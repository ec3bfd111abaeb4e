"""Says which later steps and turns are worth waiting for, before a loop that stays within one of them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from loopfinder.game import layers
from loopfinder.game.objects import YOU, GameObject
from loopfinder.game.state import Game
from loopfinder.game.watched_history import WatchedHistory
from loopfinder.mechanics.families.cards import draws_on_discarding
from loopfinder.oracle import ir


class Waiting(NamedTuple):
    for_a_step: bool  # of this turn
    for_their_turn: bool  # to play the loop in it
    for_an_upkeep: bool

    @classmethod
    def of(cls, text: Sequence[ir.Node], watched: WatchedHistory) -> Waiting:
        steps = {step for node in text if isinstance(node, ir.On) and node.kind == "step" for step in node.detail}
        copied = any(isinstance(node, ir.Filter) and {"ability", "triggered"} & node.words for node in text)
        prepares = any(_prepares_at_a_step(node) for node in text)
        for_a_step = _minds_combat(text, watched) or draws_on_discarding(text) or (copied and "end" in steps)
        for_an_upkeep = "upkeep" in steps and (copied or watched.takes_time)
        return cls(for_a_step, any(map(_minds_whose_turn, text)), for_an_upkeep or prepares)

    def passes_the_turn(self, game: Game) -> bool:
        """Say whether anything could be the better for it."""
        pieces = (thing for thing in game.zone("battlefield") if thing.named and thing.controller == YOU)
        return self.for_their_turn or self.for_an_upkeep or any(_gains_by_a_turn(game, thing) for thing in pieces)


def _minds_combat(text: Sequence[ir.Node], watched: WatchedHistory) -> bool:
    events = (node for node in text if isinstance(node, ir.On))
    waits = any(on.kind == "attack" or "combat" in on.detail or "beginning of combat" in on.detail for on in events)
    return waits or "attacking" in watched.words


def _minds_whose_turn(node: ir.Node) -> bool:
    return (isinstance(node, ir.During) and node.turn is ir.OPPONENTS) or node == ir.Not(ir.During(ir.YOU))


def _prepares_at_a_step(node: ir.Node) -> bool:
    at_a_step = isinstance(node, ir.Triggered) and any(on.kind == "step" for on in node.on)
    return at_a_step and any(isinstance(part, ir.Mark) and part.on is ir.SELF and part.most for part in node.nodes)


def _gains_by_a_turn(game: Game, thing: GameObject) -> bool:
    """A Saga gets its next chapter. A creature that had to be cast, to exile something, gets to tap."""
    if "saga" in thing.face.words:
        return any(isinstance(node, ir.Lasting | ir.Later | ir.Emblem) for node in thing.face.nodes)
    keeps = any(node is ir.LINKED or isinstance(node, ir.Borrows) for node in thing.face.nodes)
    return keeps and thing.sick and any(ability.symbol for ability in layers.own(game, thing, ir.Activated))
