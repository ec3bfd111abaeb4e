"""Plays written moves. Each must be legal, and each choice must be written."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar, cast

from loopfinder.check.certificate import Certificate, Choice, Move, Moves, Pick, Source
from loopfinder.check.names import Names
from loopfinder.check.refusal import Fault, Refusal
from loopfinder.check.start import Cards, laid_out
from loopfinder.game import actions, casting, layers, moves
from loopfinder.game.ledger import Record
from loopfinder.game.objects import GameObject, Illegal, TooLarge, YouLose
from loopfinder.game.starting_events import starting_event
from loopfinder.game.state import Game, Question
from loopfinder.oracle import ir
from loopfinder.value import Value

T = TypeVar("T")
MOST_MOVES = 3000  # in one stretch
MOST_WORK = 500_000  # for one run of passes, or one ending: a move counts once for each object and each event


class Played(NamedTuple):
    move: moves.Move  # one that activates nothing in particular is the tapping of `tapped_for_mana`
    after: Game


class Stretch(Record, Value, eq=False):
    """Some moves as they went: a set-up, a pass or an ending."""

    before: Game
    played: list[Played] = field(default_factory=list)


class Player:
    """Plays one certificate's moves, on whatever state it is given."""

    def __init__(self, certificate: Certificate, cards: Cards) -> None:
        self.certificate, self.cards = certificate, cards
        self.names = Names(list(cards.values()))
        self.moves = self.work = 0
        self.most_work = MOST_WORK

    def set_up(self, prepare: Callable[[Game], None] = lambda game: None) -> Stretch:
        setup, start = self.certificate.setup, self.certificate.start
        if sum(move.times + move.each for move in setup if move.do == "event") > 1:
            raise Refusal(Fault.EVENT)
        game = _lawfully(laid_out, start, self.cards, _Choices(self, start.choices))
        prepare(game)
        stretch = Stretch(game)
        hand = _Hand(self, stretch, self.certificate.tapped_for_mana)
        hand.tap_for_mana()
        hand.play(setup, self.pass_moves(0)[:1])
        return stretch

    def pass_moves(self, number: int) -> Moves:
        first = self.certificate.first_passes
        return first[number] if number < len(first) else self.certificate.pass_

    def play_pass(self, game: Game, number: int, adjust: Callable[[Played], Game] | None = None) -> Stretch:
        """Play the pass that comes after so many. `adjust` may change the state after each move."""
        hand = _Hand(self, Stretch(game), self.certificate.tapped_for_mana, adjust)
        return hand.play(_after_the_setup(self.pass_moves(number)), self.pass_moves(number + 1)[:1])

    def play_once(self, game: Game, written: Moves) -> Stretch:
        """Play moves that come after the loop. Nothing is tapped for mana but as they say."""
        self.begin_a_run()
        return _Hand(self, Stretch(game)).play(_after_the_setup(written), ())

    def begin_a_run(self) -> None:
        """Allow it as much work as any other, so that no answer depends on what was asked before."""
        self.most_work = self.work + MOST_WORK

    def count(self, game: Game) -> None:
        self.moves, self.work = self.moves + 1, self.work + len(game.objects) + len(game.log)
        if self.work > self.most_work:
            raise Refusal(Fault.TOO_LARGE)

    def recall(self, play: Callable[..., T], *arguments: Hashable) -> T:
        """Give `play(self, *arguments)`. If that was asked lately, it is counted as work again but not played again."""
        moves, work = self.moves, self.work
        result, more_moves, more_work = _with_its_work(play, self, *arguments)
        self.moves, self.work = moves + more_moves, work + more_work
        return cast(T, result)


@lru_cache(maxsize=64)
def _with_its_work(play: Callable[..., object], player: Player, *arguments: Hashable) -> tuple[object, int, int]:
    moves, work = player.moves, player.work
    return play(player, *arguments), player.moves - moves, player.work - work


def _after_the_setup(written: Moves) -> Moves:
    if any(move.do == "event" for move in written):
        raise Refusal(Fault.EVENT)
    if any(move.passes for move in written):
        raise Refusal(Fault.ILLEGAL_MOVE, "only the set-up may pass the turn")
    return written


@dataclass
class _Hand:
    """Adds moves to a stretch."""

    player: Player
    stretch: Stretch
    sources: Sequence[Source] = ()
    adjust: Callable[[Played], Game] | None = None

    @property
    def game(self) -> Game:
        return self.stretch.after

    @property
    def _things(self) -> list[GameObject]:
        return list(self.game.objects.values())

    def play(self, written: Moves, ahead: Moves) -> Stretch:
        awaited = {move.on for move in (*written, *ahead)}
        for move in written:
            for _ in range(move.times):
                if self.game.over:
                    return self.stretch
                if self._wait_for(move.on, awaited) or (move.do != "resolve" and self._someone_has_left()):
                    self._make(move)
                elif not self._someone_has_left() and not self.game.over:  # CR 800.4a: they take triggers along
                    raise Refusal(Fault.ILLEGAL_MOVE, f"{move.on and move.on.label} is not on the stack")
            if move.each:
                self._repeat(move)
        for move in ahead:
            self._wait_for(move.on, awaited)
        return self.stretch

    def _someone_has_left(self) -> bool:
        return not self.game.over and len(self.game.opponents) < len(self.player.certificate.start.opponent_life)

    def _wait_for(self, wanted: Pick | None, awaited: set[Pick | None]) -> bool:
        """Let the stack resolve down to what is wanted. What a later move waits for is not passed on spec."""
        names = self.player.names
        while self.game.stack and not self.game.over:
            items = [self.game.objects[id] for id in self.game.stack]
            if wanted and names.of_kind(self.game, items[-1:], wanted):
                return True
            is_awaited = any(other and names.of_kind(self.game, items[-1:], other) for other in awaited)
            if wanted and is_awaited and not names.of_kind(self.game, items, wanted):
                return False
            self._make(Move("resolve"))
        return not wanted and not self.game.over

    def _repeat(self, move: Move) -> None:
        used = [pick for choice in move.choices if choice.topic == "choice" for pick in choice.picks]

        def left() -> int:
            return min((len(self.player.names.of_kind(self.game, self._things, pick)) for pick in used), default=1)

        spared = left() // 2 + 1 if move.half else 0  # one has been used already
        try:
            while not self.game.over and left() > spared:
                self._make(move)
        except Refusal as refusal:
            if refusal.fault is not Fault.ILLEGAL_MOVE:
                raise

    def _make(self, written: Move) -> None:
        move = next(self._moves_meant(written), None)
        if move is None:
            raise Refusal(Fault.ILLEGAL_MOVE, f"{written.do} {written.what.label:.80}" if written.what else written.do)
        self._add(move, _lawfully(moves.play, self.game, move, _Choices(self.player, written.choices)))
        self.tap_for_mana()

    def _moves_meant(self, written: Move) -> Iterator[moves.Move]:
        game, names = self.game, self.player.names
        if written.do == "resolve" and game.stack:
            yield moves.resolution(game)
        elif written.do == "advance":
            yield moves.Move("advance", seat=written.seat, passes=written.passes)
        elif written.do == "event" and (event := starting_event(written.event, written.size)):
            yield moves.Move("event", ability=event)
        elif written.what:
            wanted = (written.do, names.usual(written.ability), written.face, tuple(map(names.usual, written.way)))
            for thing in names.meant_by(game, self._things, written.what):
                yield from (one for one in moves.moves_of(game, thing, written.seat) if manner(names, one) == wanted)

    def tap_for_mana(self) -> None:
        while self.sources and not self.game.over and (sources := list(self._sources())):
            after = _lawfully(moves.tap_for_mana, self.game, sources, _Choices(self.player, ()))
            self._add(moves.Move("activate"), after)

    def _sources(self) -> Iterator[tuple[GameObject, ir.Activated]]:
        game, names = self.game, self.player.names
        wanted = {(one.label, names.usual(one.ability)) for one in self.sources}
        labels = {label for label, _ in wanted}
        for thing in [thing for thing in game.objects.values() if thing.label in labels and not thing.tapped]:
            for ability in layers.own(game, thing, ir.Activated):
                if (thing.label, names.of(ability)) in wanted and actions.can_activate(game, thing, ability):
                    yield thing, ability

    def _add(self, move: moves.Move, after: Game) -> None:
        self.player.count(after)
        if len(self.stretch.played) >= MOST_MOVES:
            raise Refusal(Fault.TOO_LARGE)
        played = Played(move, after)
        self.stretch.played.append(Played(move, self.adjust(played)) if self.adjust else played)


def manner(names: Names, move: moves.Move) -> tuple[Any, ...]:
    """Give what tells a move from the others of its object: its kind, ability, face and way."""
    face = casting.playable_faces(move.thing).index(move.face) if move.thing and move.face else 0
    return move.kind, move.ability and names.of(move.ability), face, tuple(names.of(offer) for _, offer in move.way)


def plays_in(written: Moves) -> set[object]:
    """Give what you do in a pass, as against what only resolves."""
    return {(move.do, move.ability, move.what and move.what.label) for move in written if move.do != "resolve"}


def _lawfully(act: Callable[..., Game], *arguments: object) -> Game:
    try:
        return act(*arguments)
    except YouLose as illegal:
        raise Refusal(Fault.YOU_LOSE) from illegal
    except TooLarge as illegal:
        raise Refusal(Fault.TOO_LARGE) from illegal
    except Illegal as illegal:
        raise Refusal(Fault.ILLEGAL_MOVE, str(illegal)) from illegal


class _Choices:
    """Answers the questions of one move: from its own choices, each once, and then from the standing ones."""

    def __init__(self, player: Player, own: Sequence[Choice]) -> None:
        self.names, self.left, self.standing = player.names, list(own), player.certificate.standing_choices

    def __call__(self, game: Game, question: Question) -> Sequence[Any]:
        if question.topic == "first trigger":
            return self._first_trigger(question)
        asked = (question.topic, question.of, self.names.owner(question.about))
        for choice in (*self.left, *self.standing):
            if (choice.topic, choice.of, self.names.usual(choice.asked_by)) == asked:
                if choice in self.left:
                    self.left.remove(choice)
                return (
                    self._things(game, question, choice)
                    if isinstance(question.options[0], GameObject)
                    else choice.values
                )
        if question.of and question.topic in ("counters", "option"):  # a head start that is not written is not taken
            return question.options[:1]
        raise Refusal(Fault.MISSING_CHOICE, question.topic)

    def _first_trigger(self, question: Question) -> Sequence[Any]:
        options = {(option.label, self.names.of(option.ability)): option for option in question.options}
        for choice in (*self.left, *self.standing):
            if choice.topic == question.topic:
                for pick in choice.picks:
                    if option := options.get((pick.label, self.names.usual(pick.ability))):  # type: ignore[arg-type]
                        return [option]
        raise Refusal(Fault.MISSING_CHOICE, "the order of triggers")

    def _things(self, game: Game, question: Question, choice: Choice) -> list[GameObject]:
        left, picked = Counter(question.options), []
        for pick in choice.picks:
            meant = self.names.meant_by(game, list(left.elements()), pick)
            if not choice.every and len(meant) < pick.count:
                raise Illegal(f"there is no {pick.label:.80} to choose")
            picked += (taken := meant if choice.every else meant[: pick.count])
            left -= Counter(taken)
        return picked[: question.most] if choice.every else picked
