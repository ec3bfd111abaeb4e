"""Defines a loop: a line that the checker has accepted, with the smaller loop that it adds a payoff to."""

from __future__ import annotations

from functools import cached_property

from loopfinder.analysis import minimizing
from loopfinder.check.loop import CheckedLoop
from loopfinder.check.proof import Claim, Doubt, Proof
from loopfinder.check.refusal import Refusal
from loopfinder.game.table import Piece
from loopfinder.search.certify.submit import certify
from loopfinder.search.replay import Replay
from loopfinder.value import Value


class Loop(Value, eq=False):
    """This is a proven line with no bystanders."""

    replay: Replay  # with plain props, as it is told
    proof: Proof  # in a deck, with real cards in their place
    base: Loop | None = None  # the loop that it only adds a payoff to, where that is known
    caveats: tuple[Doubt, ...] = ()  # that come of the deck around it
    alone: bool = False  # it is known to have no base

    @classmethod
    def of(cls, replay: Replay, base: Loop | None = None) -> Loop | None:
        """Give None if the checker refuses it."""
        try:
            return cls(replay, certify(replay), base)
        except Refusal:
            return None

    @property
    def claim(self) -> Claim:
        return self.proof.claim

    @property
    def checked(self) -> CheckedLoop:
        """Give the loop as the checker played it."""
        assert self.proof.loop
        return self.proof.loop

    @property
    def doubts(self) -> tuple[Doubt, ...]:
        return self.proof.doubts + self.caveats

    @cached_property
    def core(self) -> Loop | None:
        """Give the loop without its payoffs, if it is proven and has any."""
        if self.doubts or self.base or self.alone:
            return None if self.doubts else self.base
        replay = minimizing.core_of(self.replay)
        return None if replay is self.replay else Loop.of(replay)

    @property
    def pieces(self) -> tuple[Piece, ...]:
        return self.replay.line.start.pieces

    @cached_property
    def labels(self) -> frozenset[str]:
        return frozenset(piece.label for piece in self.pieces)

    @cached_property
    def gains_colored_mana(self) -> bool:
        made = (mana for event in self.replay.passes[-1].log for mana in event.made)
        return "mana" in self.replay.gains and any(mana.colors != "C" for mana in made)
