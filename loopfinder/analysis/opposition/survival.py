"""Decides which lines survive an opponent who uses their cards at the worst moment."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from loopfinder.analysis.finite_wins import FiniteWin
from loopfinder.analysis.loop import Loop
from loopfinder.analysis.opposition.last_moves import LastMoves
from loopfinder.analysis.opposition.own_cards import beside
from loopfinder.analysis.opposition.stops import Attempts, Spare, Stop, stops_in, worst_of
from loopfinder.check.proof import Doubt, conclude
from loopfinder.game.actions import is_mana_ability
from loopfinder.game.doubts import Unsure
from loopfinder.game.layout import is_held
from loopfinder.game.objects import YOU
from loopfinder.game.table import LARGEST
from loopfinder.oracle import ir, unread
from loopfinder.oracle.vocabulary import PERMANENT_TYPES
from loopfinder.search.line import Line
from loopfinder.search.replay import attempt

Labels = frozenset[str]


@dataclass
class Opponent:
    """They have the mana to use each of their cards once. What was stopped, and what was not, is kept by its pieces."""

    cards: Sequence[ir.Card]
    your_cards: Sequence[ir.Card] = ()  # of which those that a line does not use might protect it
    stopped: dict[Labels, tuple[Loop | FiniteWin, Stop]] = field(default_factory=dict)
    survived: dict[Labels, Attempts] = field(default_factory=dict)

    @property
    def playable(self) -> list[ir.Card]:
        return [card for card in self.cards if is_held(card) or any(map(_has_a_use, card.faces))]

    def loops_left(self, loops: Sequence[Loop]) -> list[Loop]:
        """The loops have been replayed with the cards on the table. One may be left without its ending, or its core."""
        if not self.playable:
            return list(loops)
        left: dict[Loop, Loop | None] = {}
        for loop in loops:
            for one in (loop.core, loop):
                if one and one not in left:
                    core, rest = left.get(one.core) if one.core else None, self._what_is_left(one)
                    left[one] = rest and replace(rest, base=core, alone=not core)
        return [*filter(None, left.values())]

    def wins_left(self, wins: Sequence[FiniteWin]) -> Iterator[FiniteWin]:
        for win in wins:
            attempts = Attempts()
            if stop := worst_of(LastMoves.of_win(win).stops(self.playable, attempts)):
                self.stopped.setdefault(win.labels, (win, stop))
            else:
                self.survived[win.labels] = attempts
                yield replace(win, caveats=self._doubts(attempts))

    def _what_is_left(self, loop: Loop) -> Loop | None:
        attempts = Attempts()
        if not (stop := self._worst(loop, attempts)):
            self.survived[loop.labels] = attempts
            return replace(loop, caveats=(*loop.caveats, *self._doubts(attempts)))
        if loop.labels not in self.stopped:
            self.stopped[loop.labels] = loop, stop if stop.more_mana else self._with_a_spare(loop, stop)
        if loop.proof.played_once and not loop.replay.line.finishes:
            return self._what_is_left(replace(loop, proof=conclude(loop.checked, loop.proof.certificate.stop, None)))
        return None

    def _worst(self, loop: Loop, attempts: Attempts) -> Stop | None:
        """A pass after the first steady one has what that one made, for the opponent to aim at."""
        passes = len(loop.replay.warm_up) + 2
        hands = [[card] for card in dict.fromkeys(self.playable)] + [self.playable] * (len(self.playable) > 1)

        def stops() -> Iterator[Stop]:
            for cards in hands:
                yield from stops_in(loop.replay, loop.claim, cards, attempts, passes)
            if ending := LastMoves.of_loop(loop):
                yield from ending.stops(self.playable, attempts)

        return worst_of(stops())

    def _with_a_spare(self, loop: Loop, stop: Stop) -> Stop:
        own = [piece.card for piece in loop.pieces]
        guards = [card for card in self.your_cards if card not in own and card.faces[0].words & PERMANENT_TYPES]
        guarded = ((card, beside(loop.replay.line, card)) for card in guards)
        for spare, line in (*guarded, *_richer(loop.replay.line, {thing.label for thing in stop.play.targets})):
            if (replay := attempt(line)) and (richer := Loop.of(replay)):
                worst = self._worst(richer, attempts := Attempts())
                if not attempts.is_cut_short and (not worst or worst.more_mana):
                    return stop._replace(spare=spare, more_mana=worst.more_mana if worst else 0)
        return stop

    def _doubts(self, attempts: Attempts) -> tuple[Doubt, ...]:
        """What was not understood of a card, or not tried with it, could stop anything."""
        doubts = [*attempts.doubts, *((card.name, text) for card in self.playable for text in unread(card))]
        doubts += [(card.name, Unsure.OPPONENT_HOLDINGS) for card in self.playable if _takes_their_own(card)]
        doubts += [(self.playable[0].name, Unsure.NOT_ALL_TRIED)] if attempts.is_cut_short else []
        return tuple(dict.fromkeys(doubts))


def _takes_their_own(card: ir.Card) -> bool:
    """Say whether it aims at or counts its controller's other cards, of which the table shows none."""
    wanted = (node.of for node in card.nodes if isinstance(node, ir.Target | ir.Count))
    return any(isinstance(one, ir.Filter) and ir.YOU in (one.controller, one.owner) for one in wanted)


def _has_a_use(face: ir.Face) -> bool:
    return "instant" in face.words or any(
        (isinstance(one, ir.Activated) and not is_mana_ability(one)) or (isinstance(one, ir.Unread) and one.activated)
        for one in face.abilities
    )


def _richer(line: Line, hit: set[str]) -> Iterator[tuple[Spare, Line]]:
    """Give the line with one more of a prop that was hit, or with one more counter on a piece that has some."""
    props = line.start.props
    for prop in props:
        if prop.called in hit and prop.seat == YOU and prop.count < LARGEST:
            more = tuple(replace(one, count=one.count + 1) if one is prop else one for one in props)
            yield prop, replace(line, start=replace(line.start, props=more))
    for answer in line.layout:
        if answer.topic == "counters" and answer.picks[0]:
            layout = tuple(one._replace(picks=(one.picks[0] + 1,)) if one is answer else one for one in line.layout)
            yield answer.of, replace(line, layout=layout)
