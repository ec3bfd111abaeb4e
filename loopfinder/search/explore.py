"""A best-first map of the positions that some cards can reach, with mana on credit.

A position that has all of another's and more gets a free edge back to it, so growing loops are cycles too.
"""

from __future__ import annotations

import heapq
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import combinations, count
from typing import Any

from loopfinder.game import actions, moves, stack
from loopfinder.game.moves import Move
from loopfinder.game.state import Game, Question
from loopfinder.game.things import BLANK, YOU, Illegal, Thing
from loopfinder.oracle import ir
from loopfinder.search import sparks
from loopfinder.search.answers import answers, look
from loopfinder.search.follow import Script
from loopfinder.search.ledger import Ledger, ledger_of, stock
from loopfinder.search.line import MOST_IN_BULK, Answer, Step, harvested, make, then, top_of, written
from loopfinder.search.position import Position, position_of
from loopfinder.search.start import ZONE, Start, lay_out

# What each kind of choice adds to the cost of a line. Loops mostly use each ability once, with the stack empty.
RESOLVE = 0.05
NEW_ACTION = 0.3
REPEATED_ACTION = 0.6
IDLE_ACTION = 2.0
RESPONSE = 0.9
OTHER_ANSWER = 0.25
PROP_ANSWER = 0.5
GROWTH = 1.2
NOVELTY = (0.0, 0.15, 0.5)  # of a position with a new feature, a new pair of features, or neither
DULL_STACK = 0.15
DECLINE = 0.5
NEEDLESS_ANSWER = 0.8
DOUBT = 1.0
LOST_PIECE = 2.0
MOST_TRIPS = 150
MOST_STACK = 40
MOST_OBJECTS = 110

_SAME_TARGET = (ir.Haunt, ir.LoseLife, ir.Mill, ir.AddCounters)  # twin triggers of these seldom want to split


@dataclass(slots=True, eq=False)
class Node:
    number: int
    game: Game
    position: Position
    stock: dict[str, int]
    cost: float
    parent: Node | None
    step: Step
    tried: frozenset[Hashable]  # the actions on the way here
    edges: list[Edge] = field(default_factory=list)
    entry: Edge | None = None  # from its parent, unless that move can be made only once

    def path(self) -> list[Step]:
        """The layout, and then the steps that lead here."""
        node, steps = self, [self.step]
        while node.parent:
            node = node.parent
            steps.append(node.step)
        return steps[::-1]


@dataclass(slots=True, eq=False)
class Edge:
    to: Node
    step: Step | None = None  # None: it only sets a surplus aside
    ledger: Ledger = field(default_factory=Ledger)
    used: frozenset[str] = frozenset()  # the pieces that it involves


class _Trial:
    """Gives the listed answers by number and then each question's likeliest, noting what others would cost."""

    def __init__(self, numbers: tuple[int, ...], harmless: tuple[str, ...]) -> None:
        self.numbers = numbers
        self.harmless = harmless  # the texts of triggers that may as well resolve first
        self.last: tuple[ir.Node | None, Sequence[Any]] = (None, ())
        self.costs: list[list[float]] = []
        self.answers: list[Answer] = []

    def __call__(self, game: Game, question: Question) -> Sequence[Any]:
        tries = answers(game, question)
        if not tries:
            raise Illegal("there is nothing to choose")
        obvious = self._obvious(question, tries)
        tries = obvious + [tried for tried in tries if tried not in obvious]
        depth = len(self.costs)
        picked = tries[self.numbers[depth] if depth < len(self.numbers) else 0]
        costs = (_answer_cost(number, tried, question) for number, tried in enumerate(tries))
        # One piece away from its likeliest zone is usual, and two are not.
        needless = bool(obvious) or (question.topic.startswith(ZONE) and any(self.numbers[:depth]))
        self.costs.append([cost + NEEDLESS_ANSWER * needless for cost in costs])
        self.last = (question.about, picked) if question.topic == "target" else self.last
        self.answers.append(written(game, question, picked))
        return picked

    def _obvious(self, question: Question, tries: list[Sequence[Any]]) -> list[Sequence[Any]]:
        if question.topic == "first trigger":
            return [tried for tried in tries if tried[0].endswith(self.harmless)][:1]
        about, picked = self.last
        again = question.topic == "target" and question.about is about and isinstance(about, _SAME_TARGET)
        return [tried for tried in tries if again and list(tried) == list(picked)]

    def others(self) -> Iterator[tuple[float, tuple[int, ...]]]:
        for depth in range(len(self.numbers), len(self.costs)):
            prefix = self.numbers + (0,) * (depth - len(self.numbers))
            for number, cost in enumerate(self.costs[depth][1:], 1):
                yield cost, (*prefix, number)


def _answer_cost(number: int, picked: Sequence[Any], question: Question) -> float:
    if question.topic.startswith(ZONE):
        return 0.3 * number
    if question.topic == "attacker" or (isinstance(question.about, ir.May) and _costs_nothing(question.about)):
        return DECLINE + OTHER_ANSWER * number / 3
    thing = picked[0] if picked and isinstance(picked[0], Thing) else None
    prop = thing is not None and thing.kind == "card" and not thing.named and thing.face is not BLANK
    return OTHER_ANSWER * (1 + number / 3) + PROP_ANSWER * prop


def _costs_nothing(option: ir.May) -> bool:
    return not isinstance(option.effects[0], ir.PayMana | ir.Sacrifice | ir.Discard | ir.Move | ir.Tap | ir.LoseLife)


class Map:
    def __init__(self, start: Start) -> None:
        self.start = start
        self.nodes: list[Node] = []
        self.round_trips: list[tuple[tuple[Node, Edge], ...]] = []  # back to a place, with other counts
        self.moves_made = 0
        self._by_key: dict[Hashable, Node] = {}
        self._by_core: dict[Hashable, list[Node]] = {}
        self._features: set[int] = set()
        self._pairs: set[tuple[int, int]] = set()
        self._order = count()
        self._queue: list[tuple[float, int, Node | None, Move | None, tuple[int, ...]]] = []
        cards = [piece.card for piece in start.pieces]
        triggers = [node for node in start.nodes if isinstance(node, ir.Triggered) and node.text]
        self._harmless = tuple(node.text for node in triggers if all(map(_harmless, node.effects)))
        self._sparks = sparks.sparks(cards)
        self._advances = not start.on_credit or sparks.minds_the_turn(cards, start.interests)
        self._push(0, None, None)

    @property
    def exhausted(self) -> bool:
        return not self._queue

    def explore(self, budget: int) -> None:
        """Go on until this many moves have been made in all."""
        while self._queue and self.moves_made < budget:
            cost, _, node, move, numbers = heapq.heappop(self._queue)
            if node and not move:
                self._offer_actions(node)
            else:
                self._make(cost, node, move, numbers)

    def _push(self, cost: float, node: Node | None, move: Move | None, numbers: tuple[int, ...] = ()) -> None:
        heapq.heappush(self._queue, (cost, next(self._order), node, move, numbers))

    def _make(self, cost: float, node: Node | None, move: Move | None, numbers: tuple[int, ...]) -> None:
        self.moves_made += 1
        trial = _Trial(numbers, self._harmless)
        try:
            if node and move:
                game = make(self.start, node.game, move, trial)
            else:
                game = harvested(self.start, lay_out(self.start, trial))
        except Illegal:
            game = None
        for extra, others in trial.others():
            self._push(cost + extra, node, move, others)
        if game is None:
            return
        step = _step(node, move, trial.answers)
        self._arrive(cost, node, step, game)
        if node and move and (emptied := self._in_bulk(node.game, game, move, step)):
            self._arrive(cost + OTHER_ANSWER, node, step._replace(bulk=True), emptied)

    def _in_bulk(self, before: Game, game: Game, move: Move, step: Step) -> Game | None:
        """A mana ability that used up one of three or more like tokens, repeated for the rest."""
        if not (move.kind == "activate" and move.ability and move.thing and actions.is_mana_ability(move.ability)):
            return None
        spent = next((e.what for e in game.log if e.kind == "move" and e.what and e.what.kind == "token"), None)
        others = [
            thing for thing in before.things.values() if spent and thing.label == spent.label and thing.id != spent.id
        ]
        if not 2 <= len(others) < MOST_IN_BULK:
            return None
        try:
            for other in others:
                source = game.things.get(move.thing.id) or game.now(other)
                game = then(game, make(self.start, game, move._replace(thing=source), Script(step.answers)))
        except Illegal:
            return None
        self.moves_made += len(others) // 2
        return game

    def _arrive(self, cost: float, parent: Node | None, step: Step, game: Game) -> None:
        if game.over or len(game.stack) > MOST_STACK or len(game.things) > MOST_OBJECTS:
            return
        position = position_of(game)
        key = (position.key, bool(game.doubts))
        node = self._by_key.get(key)
        totals = stock(game)
        if node is None:
            tried = parent.tried if parent else frozenset()
            tried |= {"event" if step.kind == "event" else (step.subject[:1], step.name)}
            cost += DOUBT * (len(game.doubts) - (len(parent.game.doubts) if parent else 0))
            cost += LOST_PIECE * max(0, self._lost(game) - (self._lost(parent.game) if parent else 0))
            node = self._by_key[key] = Node(len(self.nodes), game, position, totals, cost, parent, step, tried)
            self.nodes.append(node)
            self._link(node)
            dullness = NOVELTY[self._novelty(position)]
            if game.stack:  # letting it resolve is one move, so even a dull stack is seen through
                self._push(node.cost + RESOLVE + dullness * DULL_STACK, node, moves.resolution(game))
            node.cost += dullness
            self._push(node.cost + (NEW_ACTION if game.stack else 0), node, None)
        once = step.kind == "event" or (step.kind == "advance" and game.on_credit)
        if parent and not once:
            things = (thing for event in game.log for thing in (event.what, event.source) if thing)
            used = frozenset(_piece(thing) for thing in things) - {""}
            edge = Edge(node, step, ledger_of(parent.stock, totals, game.log, game.on_credit), used)
            parent.edges.append(edge)
            node.entry = node.entry or (edge if node.parent is parent and node.step is step else None)
            self._note_round_trip(parent, edge)

    def _note_round_trip(self, node: Node, edge: Edge) -> None:
        legs, place = [(node, edge)], edge.to.position.place
        while node.position.place != place:
            if not node.parent or not node.entry:
                return
            legs.append((node.parent, node.entry))
            node = node.parent
        if node is not edge.to and len(self.round_trips) < MOST_TRIPS:
            self.round_trips.append(tuple(legs[::-1]))

    def _link(self, node: Node) -> None:
        """Add the edges that set a surplus aside, and make a position that only repeats another wait."""
        position = node.position
        alike = self._by_core.setdefault((position.core, position.stack, position.measures), [])
        for other in alike[:12]:
            if position.covers(other.position):
                node.edges.append(Edge(other))
            elif other.position.covers(position):
                other.edges.append(Edge(node))
        alike.append(node)
        lowest, ancestor = node.game.lowest_stack, node.parent
        while ancestor:
            if position.covers(ancestor.position, lowest if position.stack else None):
                if all(edge.to is not ancestor for edge in node.edges):
                    node.edges.append(Edge(ancestor))
                node.cost += GROWTH if len(position.stack) == len(ancestor.position.stack) else GROWTH / 2
                return
            lowest, ancestor = min(lowest, ancestor.game.lowest_stack), ancestor.parent

    def _lost(self, game: Game) -> int:
        """How many pieces lie where nothing can bring them back from."""
        stranded = self.start.stranded_in
        count = sum(thing.named and thing.zone in stranded[thing.label] for thing in game.things.values())
        if count:
            waiting = [game.things[id].ability or game.things[id].face for id in game.stack]
            if any(map(_moves_cards, (*waiting, *(ongoing.ability for ongoing in game.ongoing)))):
                return 0
        return count

    def _novelty(self, position: Position) -> int:
        features = sorted(map(hash, (*position.core, *position.counts, position.stack[-1:])))
        pairs = set(combinations(features, 2))
        rank = 0 if not self._features.issuperset(features) else 1 if not self._pairs >= pairs else 2
        self._features.update(features)
        self._pairs |= pairs
        return rank

    def _offer_actions(self, node: Node) -> None:
        game = node.game
        seen = set()
        for thing in list(game.things.values()):
            if thing.owner != YOU and thing.controller != YOU:
                continue
            for move in moves.moves_of(game, thing):
                key = (look(game, thing), move.name)
                if key not in seen and (cost := self._action_cost(node, move)) is not None:
                    seen.add(key)
                    self._push(node.cost + cost, node, move)
        if game.stack:
            return
        if self._advances:
            self._push(node.cost + (1.0 if game.on_credit else 0.3), node, Move("advance"))
        if "event" not in node.tried:
            for spark in self._sparks:
                self._push(node.cost + REPEATED_ACTION, node, Move("event", ability=spark))

    def _action_cost(self, node: Node, move: Move) -> float | None:
        assert move.thing
        game, ability = node.game, move.ability
        cost = REPEATED_ACTION if ((move.thing.label,), move.name) in node.tried else NEW_ACTION
        makes_mana = bool(ability and actions.is_mana_ability(ability))
        if move.thing.kind == "card" and not move.thing.named:
            if makes_mana and not game.on_credit:
                return None  # paying taps it
            cost += 0 if move.face else PROP_ANSWER
        if ability and _idle(ability, self.start):
            cost += IDLE_ACTION
        if makes_mana:
            cost *= 0.6
        if not game.stack or _aims_at_the_stack(move):
            return cost
        own = isinstance(game.things[game.stack[-1]].ability, ir.Activated) and len(game.stack) == 1
        return cost + RESPONSE * (2 if own else 1)


@ir.per_node
def _moves_cards(ability: ir.Node) -> bool:
    return any(isinstance(node, ir.Move | ir.Create) for node in ability.nodes)


def _harmless(effect: ir.Effect) -> bool:
    """It only adds something, and nothing is lost by having that sooner."""
    if isinstance(effect, ir.May):
        return all(map(_harmless, effect.effects))
    plain_tokens = isinstance(effect, ir.Create) and isinstance(effect.token, ir.Face)
    return plain_tokens or isinstance(effect, ir.GainLife | ir.LoseLife | ir.AddMana | ir.Action)


def _piece(thing: Thing) -> str:
    if thing.kind == "ability" and thing.context:
        thing = thing.context.source
    return thing.label if thing.named else ""


def _step(node: Node | None, move: Move | None, given: list[Answer]) -> Step:
    if not node or not move:
        return Step("layout", "", answers=tuple(given))
    subject = look(node.game, move.thing) if move.thing else ()
    event = move.ability if move.kind == "event" else None
    return Step(move.kind, top_of(node.game), subject, move.name, tuple(given), event=event)


def _aims_at_the_stack(move: Move) -> bool:
    spells = (
        [ability for ability in move.face.abilities if isinstance(ability, ir.Spell | ir.Triggered)]
        if move.face
        else []
    )
    effects = move.ability.effects if move.ability else [effect for spell in spells for effect in spell.effects]
    targets = [target for effect in effects for target, _ in stack.targets_in(effect)]
    return any(isinstance(target.of, ir.Filter) and target.of.zone == "stack" for target in targets)


def _idle(ability: ir.Activated, start: Start) -> bool:
    """It costs only mana or a tap, and does nothing that a loop is likely to need."""
    if ability.symbol == "Q" or not all(isinstance(cost, ir.PayMana) for cost in ability.cost):
        return False
    if ability.keyword == "equip" or ability.loyalty is not None:
        return False
    return all(map(_trivial, ability.effects)) and not any(
        isinstance(node, ir.On) and node.kind in ("target", "activate") for node in start.nodes
    )


_USEFUL_KEYWORDS = ("haste", "lifelink", "deathtouch", "indestructible", "vigilance", "infect", "undying", "persist")


def _trivial(effect: ir.Effect) -> bool:
    if isinstance(effect, ir.Lasting) and isinstance(effect.static, ir.Modify):
        gained = [node for node in effect.static.nodes if isinstance(node, ir.Ability) and node is not effect.static]
        retyped = any(isinstance(change, ir.Becomes) for change in effect.static.changes)
        return not retyped and all(isinstance(a, ir.Keyword) and a.name not in _USEFUL_KEYWORDS for a in gained)
    if isinstance(effect, ir.Modal):
        return all(_trivial(part) for mode in effect.modes for part in mode.effects)
    return isinstance(effect, ir.Select | ir.Action | ir.Opaque) or (
        isinstance(effect, ir.Move) and effect.what is ir.IT
    )
