"""A shallow search for lines that end the game without repeating anything."""

from __future__ import annotations

import heapq
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from itertools import count
from typing import Any

from loopfinder.check.ending import MOST_MANA
from loopfinder.game import layers, library, moves
from loopfinder.game.actions import is_mana_ability
from loopfinder.game.moves import Move
from loopfinder.game.objects import BLANK, YOU, Illegal
from loopfinder.game.starting_events import starting_event
from loopfinder.game.state import Game, Question
from loopfinder.game.table import LARGEST, Piece, Table, basic_land
from loopfinder.game.watched_history import WatchedHistory
from loopfinder.oracle import ir
from loopfinder.search import props
from loopfinder.search.answers import answers, look
from loopfinder.search.finite.bounds import is_plain
from loopfinder.search.finite.playthrough import Playthrough, RealStart
from loopfinder.search.line import Answer, Step, top_of, written
from loopfinder.search.position import position_of
from loopfinder.search.props import Prop, Use
from loopfinder.search.start import Start

A_DRAW = starting_event("draw")  # the one event that a line may assume
MOST_ANSWERS = 4  # to one question

# What these add to the cost of a line.
ACTION = 1.0
LATE_ACTION = 1.1
RESPONSE = 1.5
SAFE_RESPONSE = 0.5
WAIT = 0.4
NEXT_TURN = 1.0
EVENT = 2.5
OTHER_ANSWER = 0.6
MORE_PROPS = 1.0


class _Guess:
    """Gives the listed answers by number and then each question's likeliest. A repeated question gets one answer."""

    def __init__(self, numbers: tuple[int, ...], mana: int, fights: bool) -> None:
        self.numbers = numbers
        self.fights = fights  # an attack could set something off
        self.mana = mana  # left to spend
        self.widths: list[int] = []
        self.answers: list[Answer] = []
        self.last: tuple[ir.Node | None, int] = (None, 0)

    def __call__(self, game: Game, question: Question) -> Sequence[Any]:
        tries = self._tries(game, question)[:MOST_ANSWERS]
        if not tries:
            raise Illegal("there is nothing to choose")
        if question.topic == "target" and question.about is self.last[0] and self.last[1] < len(tries):
            return tries[self.last[1]]
        number = self.numbers[len(self.widths)] if len(self.widths) < len(self.numbers) else 0
        self.widths.append(len(tries))
        self.answers.append(written(game, question, tries[number]))
        self.last = (question.about if question.topic == "target" else None, number)
        return tries[number]

    def _tries(self, game: Game, question: Question) -> list[Sequence[Any]]:
        if question.topic == "X":
            return [[x] for x in dict.fromkeys((_largest_x(question.about, self.mana), 1))]
        if question.topic == "counters":
            return [[0], [question.options[-1]]]
        if question.topic == "attacker":  # props do not attack
            own = [thing for thing in question.options if thing.named or thing.kind == "token"]
            return [own, [], *([thing] for thing in own if own[1:])] if self.fights else [[]]
        if question.most == 1 and all(getattr(option, "kind", "") == "player" for option in question.options):
            return [[player] for player in {player.id == YOU: player for player in question.options[::-1]}.values()]
        if question.topic in ("pay life", "command zone"):
            return [[False]]
        return answers(game, question)

    def others(self) -> Iterator[tuple[float, tuple[int, ...]]]:
        for depth in range(len(self.numbers), len(self.widths)):
            for number in range(1, self.widths[depth]):
                yield OTHER_ANSWER * number, (*self.numbers, *[0] * (depth - len(self.numbers)), number)


def _largest_x(about: ir.Node | None, mana: int) -> int:
    paid = [part.symbols for part in getattr(about, "cost", None) or () if isinstance(part, ir.PayMana)]
    cost = (about.cost or ()) if isinstance(about, ir.Face) else next(iter(paid), ())
    return max(0, mana - layers.cost_value(cost)) // cost.count("X") if "X" in cost else MOST_MANA


class FiniteSearch:
    """The lines that some cards can play, cheapest first."""

    def __init__(self, pieces: Sequence[Piece], table: Table, budget: float) -> None:
        self.budget = budget  # of work
        self._order = count()
        self._queue: list[tuple[float, int, Playthrough | Start, Move | None, tuple[int, ...]]] = []
        self._seen: set[Hashable] = set()
        self.starts = list(_starts(tuple(pieces), table))
        events = [node for piece in pieces for node in piece.card.nodes if isinstance(node, ir.On)]
        self._waits = any(on.kind == "step" for on in events)
        self._fights = any(on.kind == "attack" or "combat" in on.detail for on in events)
        for number, start in enumerate(self.starts):
            self._push(MORE_PROPS * number, start, None)

    @property
    def exhausted(self) -> bool:
        return not self._queue

    @property
    def work(self) -> float:
        return self.starts[0].meter.work

    def runs(self) -> Iterator[Playthrough]:
        """Those in which someone has lost, until the budget is spent."""
        while self._queue and self.work < self.budget:
            cost, _, last, move, numbers = heapq.heappop(self._queue)
            guess = _Guess(
                numbers, MOST_MANA - (last.allowance.mana if isinstance(last, Playthrough) else 0), self._fights
            )
            try:
                run = _made(last, move, guess)
            except Illegal:
                run = None
            for extra, others in guess.others():
                self._push(cost + extra, last, move, others)
            if run and run.beaten > (last.beaten if isinstance(last, Playthrough) else 0):
                yield run
            if run and not run.game.over and self._is_new(run):
                for extra, following in self._moves(run):
                    self._push(cost + extra, run, following)

    def _is_new(self, run: Playthrough) -> bool:
        """The same plays in another order often come to the same."""
        game = run.game
        counted = (t for t in game.objects.values() if t.kind == "player" or t.face is BLANK or t.x)
        numbers = tuple((t.life, t.counters, t.count, t.x) for t in counted)  # which a position leaves out
        plays = frozenset(Counter((s.subject[:1], s.name, s.kind) for s in run.steps if s.name or s.event).items())
        spent = (run.allowance.mana, run.allowance.combat_damage, run.late, game.doubts)
        key = (run.start, position_of(game).key, game.active, numbers, plays, spent)
        new = key not in self._seen
        self._seen.add(key)
        return new

    def _push(self, cost: float, last: Playthrough | Start, move: Move | None, numbers: tuple[int, ...] = ()) -> None:
        heapq.heappush(self._queue, (cost, next(self._order), last, move, numbers))

    def _moves(self, run: Playthrough) -> Iterator[tuple[float, Move]]:
        game = run.game
        price = ACTION if game.step == "first main" else LATE_ACTION
        if game.stack:
            top = game.objects[game.stack[-1]]
            yield 0, moves.resolution(game)
            # With the trigger that wins on the stack, there is least to lose.
            price = SAFE_RESPONSE if top.kind == "ability" and top.ability and _wins(top.ability) else RESPONSE
        else:
            emptied = [seat for seat in game.seats if not game.size_of("library", seat)]
            passing = game.step in ("postcombat main", "end")
            if self._waits or emptied or (self._fights and not passing):
                yield NEXT_TURN if passing else WAIT, Move("advance")
            waiting = YOU in emptied or library.top(game, YOU, 1)[0].named
            if waiting and not any(step.event for step in run.steps):
                yield EVENT, Move("event", ability=A_DRAW)
        if game.active == YOU:
            yield from ((price, move) for move in _actions(run))


def _actions(run: Playthrough) -> Iterator[Move]:
    """Each is taken once, but a spell that can win may come back."""
    game = run.game
    for thing in {(t.label, t.zone): t for t in game.objects.values() if t.controller == YOU}.values():
        for move in moves.moves_of(game, thing):
            taken = sum((step.subject[:1], step.name) == ((thing.label,), move.name) for step in run.steps)
            if move.ability:
                yield from [move] * (not taken and not is_mana_ability(move.ability))
            elif move.face and thing.named and taken <= _wins(move.face):
                yield move


@ir.per_node
def _wins(node: ir.Node) -> bool:
    return any(isinstance(part, ir.Win) for part in node.nodes)


def _made(last: Playthrough | Start, move: Move | None, guess: _Guess) -> Playthrough:
    if isinstance(last, Start):
        return Playthrough.begin(last, guess, guess.answers)
    assert move
    run, game, thing = last.after(move, guess), last.game, move.thing
    step = Step(move.kind, top_of(game), answers=tuple(guess.answers))
    if move.kind == "event":
        step = step._replace(event=move.ability)
    elif thing and move.kind != "resolve":
        each = not thing.named and bool(move.ability and move.ability.symbol)
        step = step._replace(subject=look(game, thing), name=move.name, bulk=each)
    return run.completing(step)


def _starts(pieces: tuple[Piece, ...], table: Table) -> Iterator[Start]:
    """The bare table, and then one for each kind of prop, as large as a line without a loop may have it."""
    cards = [piece.card for piece in pieces]
    start = RealStart(pieces, WatchedHistory.of((*cards, *table.against)), table)
    wished = [*props.wished(cards, replace(WatchedHistory.of(cards), takes_time=False)), *_lands(cards)]
    wished = [prop for prop in wished if is_plain(ir.Filter(prop.face.words))]
    hosts = [_within(prop, 1) for prop in wished if prop.use == Use.HOST][:1]
    start = replace(start, props=tuple(hosts))
    yield start
    if any(isinstance(node, ir.Stat) and node.name == "life" for node in start.nodes):
        yield (start := replace(start, extra_life=LARGEST))
    for prop in dict.fromkeys(prop for prop in wished if prop.use != Use.HOST):
        yield replace(start, props=(*hosts, _within(prop, LARGEST - len(hosts))))


def _lands(cards: Sequence[ir.Card]) -> list[Prop]:
    """For text that gives them abilities."""
    given = [node.what for card in cards for node in card.nodes if isinstance(node, ir.Modify)]
    wanted = any(isinstance(what, ir.Filter) and "land" in what.words for what in given)
    return [Prop(basic_land("G"), LARGEST)] * wanted


def _within(prop: Prop, room: int) -> Prop:
    """No more than there is room for, in number and in power."""
    size = min(prop.face.power or 1, room)
    prop = prop.cut_to(prop.face.words, size) if prop.use == Use.HOST and "land" not in prop.face.words else prop
    return replace(prop, count=min(prop.count, room // size))
