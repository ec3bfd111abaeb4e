"""Searches, not far, for lines that end the game without repeating anything."""

from __future__ import annotations

import heapq
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from itertools import count
from typing import Any

from loopfinder.analysis.tuning import TUNING
from loopfinder.check.ending import MOST_MANA
from loopfinder.game import layers, library, moves
from loopfinder.game.actions import is_mana_ability
from loopfinder.game.moves import Move
from loopfinder.game.objects import BLANK, YOU, Illegal
from loopfinder.game.starting_events import starting_event
from loopfinder.game.state import Demand, Game, Question
from loopfinder.game.table import LARGEST, Piece, Table, basic_land
from loopfinder.game.watched_history import WatchedHistory
from loopfinder.mechanics.props import Prop, Use
from loopfinder.oracle import ir
from loopfinder.search.answers import answers
from loopfinder.search.finite.bounds import is_plain
from loopfinder.search.finite.playthrough import Playthrough, RealStart
from loopfinder.search.likelihood import REMOTE, UNUSUAL, USUAL
from loopfinder.search.line import Answer, Step, wording_of, written
from loopfinder.search.position import position_of
from loopfinder.search.start import Start
from loopfinder.search.wanted_props import WantedProps

A_DRAW = starting_event("draw")  # the one event that a line may assume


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
        tries = self._tries(game, question)[: TUNING.few]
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
                yield USUAL.cost * number, (*self.numbers, *[0] * (depth - len(self.numbers)), number)


def _largest_x(about: ir.Node | None, mana: int) -> int:
    paid = [part.symbols for part in getattr(about, "cost", None) or () if isinstance(part, ir.PayMana)]
    cost = (about.cost or ()) if isinstance(about, ir.Face) else next(iter(paid), ())
    return max(0, mana - layers.cost_value(cost)) // cost.count("X") if "X" in cost else MOST_MANA


class FiniteSearch:
    """This plays the lines that some cards have, cheapest first."""

    def __init__(self, pieces: Sequence[Piece], table: Table, budget: float) -> None:
        self.budget = budget  # of work
        self._order = count()
        self._queue: list[tuple[float, int, Playthrough | Start, Move | None, tuple[int, ...]]] = []
        self._seen: set[Hashable] = set()
        cards = [piece.card for piece in pieces]
        self._bare = RealStart(tuple(pieces), WatchedHistory.of((*cards, *table.against)), table)
        self._wanted = WantedProps(cards, replace(WatchedHistory.of(cards), takes_time=False))
        self._tables: set[Hashable] = set()
        events = [node for node in self._bare.nodes if isinstance(node, ir.On)]
        self._waits = any(on.kind == "step" for on in events)
        self._fights = any(on.kind == "attack" or "combat" in on.detail for on in events)
        self._lay_tables()

    def _lay_tables(self) -> None:
        """Add those that are new. Each is less likely than the one before."""
        for number, start in enumerate(_starts(self._bare, self._wanted.props())):
            if (key := (start.props, start.extra_life)) not in self._tables:
                self._tables.add(key)
                self._push(UNUSUAL.cost * number, start, None)

    @property
    def exhausted(self) -> bool:
        return not self._queue

    @property
    def work(self) -> float:
        return self._bare.meter.work

    def runs(self) -> Iterator[Playthrough]:
        """Give those in which someone has lost, until the budget is spent."""
        while self._queue and self.work < self.budget:
            cost, _, last, move, numbers = heapq.heappop(self._queue)
            guess = _Guess(
                numbers, MOST_MANA - (last.allowance.mana if isinstance(last, Playthrough) else 0), self._fights
            )
            try:
                run = _made(last, move, guess, self._wanted.demands)
            except Illegal:
                run = None
            if self._wanted.grew():
                self._lay_tables()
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
        plays = frozenset(Counter((s.action, s.kind) for s in run.steps if s.name or s.event).items())
        spent = (run.allowance.mana, run.allowance.combat_damage, run.late, game.doubts)
        key = (run.start, position_of(game).key, game.active, numbers, plays, spent)
        new = key not in self._seen
        self._seen.add(key)
        return new

    def _push(self, cost: float, last: Playthrough | Start, move: Move | None, numbers: tuple[int, ...] = ()) -> None:
        heapq.heappush(self._queue, (cost, next(self._order), last, move, numbers))

    def _moves(self, run: Playthrough) -> Iterator[tuple[float, Move]]:
        game = run.game
        price = UNUSUAL.cost
        if game.stack:
            top = game.objects[game.stack[-1]]
            yield 0, moves.resolution(game)
            # With the trigger that wins on the stack, there is least to lose.
            price = USUAL.cost if top.kind == "ability" and top.ability and _wins(top.ability) else price + USUAL.cost
        else:
            emptied = [seat for seat in game.seats if not game.size_of("library", seat)]
            passing = game.step in ("postcombat main", "end")
            if self._waits or emptied or (self._fights and not passing):
                yield (UNUSUAL if passing else USUAL).cost, Move("advance")
            waiting = YOU in emptied or library.top(game, YOU, 1)[0].named
            if waiting and not any(step.event for step in run.steps):
                yield REMOTE.cost, Move("event", ability=A_DRAW)
        if game.active == YOU:
            yield from ((price, move) for move in _actions(run))


def _actions(run: Playthrough) -> Iterator[Move]:
    """Each play is made once, but a spell that can win may come back."""
    game = run.game
    for thing in {(t.label, t.zone): t for t in game.objects.values() if t.controller == YOU}.values():
        for move in moves.moves_of(game, thing):
            taken = sum(step.action == (thing.label, *wording_of(move)) for step in run.steps)
            if move.ability:
                if not taken and not is_mana_ability(move.ability):
                    yield move
            elif move.face and thing.named and taken <= _wins(move.face):
                yield move


@ir.per_node
def _wins(node: ir.Node) -> bool:
    return any(isinstance(part, ir.Win) for part in node.nodes)


def _made(last: Playthrough | Start, move: Move | None, guess: _Guess, demands: list[Demand]) -> Playthrough:
    if isinstance(last, Start):
        return Playthrough.begin(last, guess, guess.answers, demands=demands)
    assert move
    run = last.after(move, guess)
    each = bool(move.thing and not move.thing.named and move.ability and move.ability.symbol)
    return run.completing(Step.of(last.game, move, guess.answers)._replace(bulk=each))


def _starts(start: Start, wanted: Sequence[Prop]) -> Iterator[Start]:
    """Give the bare table, and then one for each kind of prop, as large as a line without a loop may have it."""
    wished = [prop for prop in (*wanted, *_lands(start)) if is_plain(ir.Filter(prop.face.words))]
    hosts = [_within(prop, 1) for prop in wished if prop.use == Use.HOST][:1]
    start = replace(start, props=tuple(hosts))
    yield start
    if any(isinstance(node, ir.Stat) and node.name == "life" for node in start.nodes):
        yield (start := replace(start, extra_life=LARGEST))
    for prop in dict.fromkeys(prop for prop in wished if prop.use != Use.HOST):
        yield replace(start, props=(*hosts, _within(prop, LARGEST - len(hosts))))


def _lands(start: Start) -> list[Prop]:
    """Give lands for text that gives them abilities."""
    given = [node.what for node in start.nodes if isinstance(node, ir.Modify)]
    wanted = any(isinstance(what, ir.Filter) and "land" in what.words for what in given)
    return [Prop(basic_land("G"), LARGEST)] if wanted else []


def _within(prop: Prop, room: int) -> Prop:
    """Cut it to what there is room for, in number and in power."""
    size = min(prop.face.power or 1, room)
    prop = prop.cut_to(prop.face.words, size) if prop.use == Use.HOST and "land" not in prop.face.words else prop
    return replace(prop, count=min(prop.count, room // size))
