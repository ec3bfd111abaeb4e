"""A best-first map of the positions that some cards can reach, with mana on credit.

A position that has all of another's and more gets a free edge back to it, so growing loops are cycles too.
"""

from __future__ import annotations

import heapq
from collections.abc import Hashable
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count, product, starmap
from operator import xor

from loopfinder.game import actions, moves
from loopfinder.game.ledger import Ledger, ledger_of, stock
from loopfinder.game.moves import Move
from loopfinder.game.objects import BLANK, YOU, GameObject, Illegal
from loopfinder.game.state import Game
from loopfinder.oracle import ir
from loopfinder.search import plan_costs
from loopfinder.search.answers import look
from loopfinder.search.choices import OTHER_ANSWER, Trial, is_harmless
from loopfinder.search.follow import Script
from loopfinder.search.line import MOST_IN_BULK, Answer, Step, harvested, make, then, top_of
from loopfinder.search.move_costs import NEW_ACTION, action_cost, advance_cost, event_cost, mana_cost, pieces_lost
from loopfinder.search.position import Position, position_of
from loopfinder.search.start import Start, lay_out
from loopfinder.search.starting_events import minds_the_turn, starting_events

# What these add to the cost of a line.
RESOLVE = 0.05
GROWTH = 1.2
NOVELTY = (0.0, 0.15, 0.5)  # of a position with a new feature, a new pair of features, or neither
DULL_STACK = 0.15
DOUBT = 1.0
LOST_PIECE = 2.0
MOST_TRIPS = 150
MOST_STACK = 40
MOST_OBJECTS = 110
OPTIONS_PER_MOVE = 60  # that take as long to rank
PLACING = 0.025  # the work, for each object, of finding a position's place on the map


@dataclass(slots=True, eq=False)
class Node:
    number: int
    game: Game
    position: Position
    cost: float
    parent: Node | None
    step: Step
    tried: frozenset[Hashable]  # the actions on the way here
    passed: frozenset[Hashable]  # and the milestones
    lost: int  # pieces
    place: int  # the same for positions that differ only in their counts
    features: frozenset[int] = frozenset()  # of its position
    edges: list[Edge] = field(default_factory=list)
    entry: Edge | None = None  # from its parent, unless that move can be made only once

    @property
    def distance(self) -> float:
        """Its cost, without what a plan took off that."""
        return self.cost - plan_costs.MILESTONE * len(self.passed)

    def path(self) -> list[Step]:
        """The layout, and then the steps that lead here."""
        node, steps = self, [self.step]
        while node.parent:
            node = node.parent
            steps.append(node.step)
        return steps[::-1]


@dataclass(eq=False)
class Edge:
    """Few lie on a cycle, so what one makes and uses is worked out only when asked."""

    to: Node
    step: Step | None = None  # None: it only sets a surplus aside
    games: tuple[Game, Game] | None = None  # before and after the step

    @cached_property
    def ledger(self) -> Ledger:
        if not self.games:
            return Ledger()
        before, after = self.games
        return ledger_of(stock(before), stock(after), after.log, after.on_credit)

    @cached_property
    def used(self) -> frozenset[str]:
        """The pieces that it involves."""
        log = self.games[1].log if self.games else ()
        return frozenset(_piece(thing) for event in log for thing in (event.what, event.source) if thing) - {""}


class Map:
    def __init__(self, start: Start) -> None:
        self.start = start
        self.nodes: list[Node] = []
        self.round_trips: list[tuple[tuple[Node, Edge], ...]] = []  # back to a place, with other counts
        self.moves_made = 0
        self.progress = 0  # the most milestones of a plan that one line has passed
        self._by_key: dict[Hashable, Node] = {}
        self._places: dict[Hashable, int] = {}
        self._by_core: dict[Hashable, list[Node]] = {}
        self._features: set[int] = set()
        self._pairs: set[int] = set()
        self._order = count()
        self._queue: list[tuple[float, int, Node | None, Move | None, tuple[int, ...]]] = []
        cards = [piece.card for piece in start.pieces]
        triggers = [node for node in start.nodes if isinstance(node, ir.Triggered) and node.text]
        self._harmless = tuple(node.text for node in triggers if all(map(is_harmless, node.effects)))
        self._events = starting_events(cards)
        self._advances = not start.on_credit or minds_the_turn(cards, start.watched)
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

    def discard(self) -> None:
        """Cut its cycles, so that its games are freed with it. Left to the collector, several maps pile up."""
        for node in self.nodes:
            node.edges, node.entry = [], None

    def _push(self, cost: float, node: Node | None, move: Move | None, numbers: tuple[int, ...] = ()) -> None:
        heapq.heappush(self._queue, (cost, next(self._order), node, move, numbers))

    def _make(self, cost: float, node: Node | None, move: Move | None, numbers: tuple[int, ...]) -> None:
        self.moves_made += 1
        trial = Trial(numbers, self._harmless, self.start.plan)
        try:
            if node and move:
                game = make(self.start, node.game, move, trial)
            else:
                game = harvested(self.start, lay_out(self.start, trial))
        except Illegal:
            game = None
        # A move that sets off a pile of triggers asks about a pile of objects for each, and counts as several.
        self.moves_made += (more := trial.options_seen // OPTIONS_PER_MOVE)
        self.start.meter.work += more
        for extra, others in trial.others():
            self._push(cost + extra, node, move, others)
        if game is None:
            return
        step = _step(node, move, trial.answers)
        cost += plan_costs.STRAY * trial.strays + (mana_cost(self.start, node.game, game) if node else 0)
        self._arrive(cost, node, step, game)
        if node and move and (emptied := self._in_bulk(node.game, game, move, step)):
            self._arrive(cost + OTHER_ANSWER, node, step._replace(bulk=True), emptied)

    def _in_bulk(self, before: Game, game: Game, move: Move, step: Step) -> Game | None:
        """A mana ability that used up one of three or more like tokens, repeated for the rest."""
        if not (move.kind == "activate" and move.ability and move.thing and actions.is_mana_ability(move.ability)):
            return None
        spent = next((e.what for e in game.log if e.kind == "move" and e.what and e.what.kind == "token"), None)
        others = [
            thing for thing in before.objects.values() if spent and thing.label == spent.label and thing.id != spent.id
        ]
        if not 2 <= len(others) < MOST_IN_BULK:
            return None
        try:
            for other in others:
                source = game.objects.get(move.thing.id) or game.now(other)
                game = then(game, make(self.start, game, move._replace(thing=source), Script(step.answers)))
        except Illegal:
            return None
        self.moves_made += len(others) // 2
        return game

    def _arrive(self, cost: float, parent: Node | None, step: Step, game: Game) -> None:
        if game.over or len(game.stack) > MOST_STACK or len(game.objects) > MOST_OBJECTS:
            return
        self.start.meter.work += len(game.objects) * PLACING
        position = position_of(game)
        key = (position.key, bool(game.doubts))
        node = self._by_key.get(key)
        if node is None:
            tried = parent.tried if parent else frozenset()
            tried |= {"event" if step.kind == "event" else (step.subject[:1], step.name)}
            if reached := self._milestones(game, parent.passed if parent else frozenset()):
                cost += plan_costs.MILESTONE
            passed = (parent.passed if parent else frozenset()) | reached
            self.progress = max(self.progress, len(passed))
            cost += DOUBT * (len(game.doubts) - (len(parent.game.doubts) if parent else 0))
            lost = pieces_lost(self.start, game)
            cost += LOST_PIECE * max(0, lost - (parent.lost if parent else 0))
            place = self._places.setdefault(position.place, len(self._places))
            node = Node(len(self.nodes), game, position, cost, parent, step, tried, passed, lost, place)
            self._by_key[key] = node
            self.nodes.append(node)
            self._link(node)
            dullness = NOVELTY[self._novelty(node)]
            if game.stack:  # letting it resolve is one move, so even a dull stack is seen through
                self._push(node.cost + RESOLVE + dullness * DULL_STACK, node, moves.resolution(game))
            node.cost += dullness
            self._push(node.cost + (NEW_ACTION if game.stack else 0), node, None)
        once = step.kind == "event" or (step.kind == "advance" and game.on_credit)
        if parent and not once:
            edge = Edge(node, step, (parent.game, game))
            parent.edges.append(edge)
            node.entry = node.entry or (edge if node.parent is parent and node.step is step else None)
            self._note_round_trip(parent, edge)

    def _milestones(self, game: Game, passed: frozenset[Hashable]) -> set[Hashable]:
        """Those of the plan that a move reached, up to two passes' worth."""
        reached: set[Hashable] = set()
        for milestone, times in self.start.plan.milestones(game.log).items() if self.start.plan else ():
            reached.update([(milestone, nth) for nth in range(times + 1) if (milestone, nth) not in passed][:1])
        return reached

    def _note_round_trip(self, node: Node, edge: Edge) -> None:
        legs = [(node, edge)]
        while node.place != edge.to.place:
            if not node.parent or not node.entry:
                return
            legs.append((node.parent, node.entry))
            node = node.parent
        if node is not edge.to and len(self.round_trips) < MOST_TRIPS:
            self.round_trips.append(tuple(legs[::-1]))

    def _link(self, node: Node) -> None:
        """Add the edges that set a surplus aside, and make a position that only repeats another wait."""
        position = node.position
        alike = self._by_core.setdefault((node.place, position.measures), [])
        for other in alike[:12]:
            if position.covers(other.position):
                node.edges.append(Edge(other))
            elif other.position.covers(position):
                other.edges.append(Edge(node))
        alike.append(node)
        lowest, ancestor = node.game.lowest_stack, node.parent
        while ancestor:
            # A stack that is left to grow is a loop only from a point where there already was one.
            if position.covers(ancestor.position, lowest if ancestor.position.stack else None):
                if all(edge.to is not ancestor for edge in node.edges):
                    node.edges.append(Edge(ancestor))
                node.cost += GROWTH if len(position.stack) == len(ancestor.position.stack) else GROWTH / 2
                return
            lowest, ancestor = min(lowest, ancestor.game.lowest_stack), ancestor.parent

    def _novelty(self, node: Node) -> int:
        position = node.position
        node.features = features = frozenset(map(hash, (*position.core, *position.counts, position.stack[-1:])))
        changed = features - node.parent.features if node.parent else features  # the others' pairs are known
        pairs = list(starmap(xor, product(changed, features)))
        rank = 0 if not self._features >= changed else 1 if not self._pairs.issuperset(pairs) else 2
        self._features |= changed
        self._pairs.update(pairs if rank < 2 else ())
        return rank

    def _offer_actions(self, node: Node) -> None:
        game = node.game
        seen = set()
        for thing in list(game.objects.values()):
            if thing.face is BLANK or thing.kind == "ability" or YOU not in (thing.owner, thing.controller):
                continue
            for move in moves.moves_of(game, thing):
                key = (look(game, thing), name := move.name)
                again = ((thing.label,), name) in node.tried
                if key not in seen and (cost := action_cost(self.start, game, move, again)) is not None:
                    seen.add(key)
                    self._push(node.cost + cost, node, move)
        if game.stack:
            return
        if self._advances:
            self._push(node.cost + advance_cost(self.start), node, Move("advance"))
        if "event" not in node.tried:
            for event in self._events:
                self._push(node.cost + event_cost(self.start), node, Move("event", ability=event))


def _piece(thing: GameObject) -> str:
    if thing.kind == "ability" and thing.context:
        thing = thing.context.source
    return thing.label if thing.named else ""


def _step(node: Node | None, move: Move | None, given: list[Answer]) -> Step:
    if not node or not move:
        return Step("layout", "", answers=tuple(given))
    subject = look(node.game, move.thing) if move.thing else ()
    event = move.ability if move.kind == "event" else None
    return Step(move.kind, top_of(node.game), subject, move.name, tuple(given), event=event)
