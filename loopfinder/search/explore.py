"""Maps the positions that some cards can reach, the likeliest first, with mana on credit.

A position that has all of another's and more gets a free edge back to it, so growing loops are cycles too.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from functools import cached_property

from loopfinder.analysis.tuning import TUNING
from loopfinder.game import actions, moves
from loopfinder.game.ledger import Ledger, ledger_of, stock
from loopfinder.game.moves import Move
from loopfinder.game.objects import BLANK, YOU, GameObject, Illegal, TooLarge
from loopfinder.game.state import Demand, Game
from loopfinder.oracle import ir
from loopfinder.search.answers import look
from loopfinder.search.choices import Trial
from loopfinder.search.follow import Script
from loopfinder.search.frontier import Frontier
from loopfinder.search.likelihood import EXPECTED, REMOTE, UNUSUAL, USUAL
from loopfinder.search.limits import MOST_IN_A_ROW, MOST_OBJECTS, MOST_STACK
from loopfinder.search.line import Answer, Step, harvested, make, then, top_of, wording_of
from loopfinder.search.move_costs import action_cost, of_a_starting_event, of_advancing, of_mana_use, pieces_lost
from loopfinder.search.position import Position, position_of
from loopfinder.search.start import Start, lay_out
from loopfinder.search.starting_events import enabling_events, starting_events
from loopfinder.search.waiting import Waiting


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
    edges: list[Edge] = field(default_factory=list)
    entry: Edge | None = None  # from its parent, unless that move can be made only once
    habits: frozenset[Answer] = frozenset()

    def path(self) -> list[Step]:
        """Give the layout, and then the steps that lead here."""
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
        """Give the pieces that it involves. A mere host is not one, or moving an Equipment about would use them all."""
        log = self.games[1].log if self.games else ()
        things = [event.source for event in log] + [e.what for e in log if e.kind not in ("target", "attach")]
        return frozenset(_piece(thing) for thing in things if thing) - {""}


class PositionMap:
    def __init__(self, start: Start, demands: list[Demand] | None = None) -> None:
        self.start, self._demands = start, demands
        self.cut_off = False  # some line was dropped for its size
        self.nodes: list[Node] = []
        self.round_trips: list[tuple[tuple[Node, Edge], ...]] = []  # back to a place, with other counts
        self.moves_made = 0
        self.progress = 0  # the most milestones of a plan that one line has passed
        self._by_key: dict[Hashable, Node] = {}
        self._places: dict[Hashable, int] = {}
        self._by_core: dict[Hashable, list[Node]] = {}
        self._features: set[Hashable] = set()
        self._frontier: Frontier[tuple[float, Node | None, Move | None, tuple[int, ...]]] = Frontier()
        cards = [piece.card for piece in start.pieces]
        self._aims_at_the_stack = any(isinstance(node, ir.Filter) and node.zone == "stack" for node in start.nodes)
        self._events = starting_events(cards)
        self._enabling = enabling_events(cards) if start.plan else []
        self._doubled = [node.token for node in start.nodes if isinstance(node, ir.Create) and _doubles(node)]
        self._waiting = Waiting.of(start.nodes, start.watched)
        self._push(0, None, None)

    @property
    def exhausted(self) -> bool:
        return not self._frontier

    def make_next(self) -> int:
        """Take the cheapest line one move further, and give the number of moves that this counts as."""
        before = self.moves_made
        # The plan alone leads the first round. After that, every other move gives it no credit.
        with_credit = before < TUNING.first_round or before % 2 == 0
        while self._frontier and self.moves_made == before:
            cost, node, move, numbers = self._frontier.pop(with_credit)
            if node and not move:
                self._offer_actions(node)
            else:
                self._make(cost, node, move, numbers)
        return self.moves_made - before

    def discard(self) -> None:
        """Cut its cycles, so that its games are freed with it. Left to the collector, several maps pile up."""
        for node in self.nodes:
            node.edges, node.entry = [], None

    def _push(self, cost: float, node: Node | None, move: Move | None, numbers: tuple[int, ...] = ()) -> None:
        self._frontier.push((cost, node, move, numbers), cost, UNUSUAL.cost * len(node.passed) if node else 0)

    def _make(self, cost: float, node: Node | None, move: Move | None, numbers: tuple[int, ...]) -> None:
        self.moves_made += 1
        trial = Trial(numbers, self.start.plan, node.habits if node else ())
        trial.is_one_of_a_run = bool(node and node.step.kind == "resolve" and node.step.top == top_of(node.game))
        try:
            if node and move:
                game = make(self.start, node.game, move, trial)
            else:
                game = harvested(self.start, lay_out(self.start, trial, self._demands))
        except Illegal as illegal:
            self.cut_off |= isinstance(illegal, TooLarge)
            game = None
        # A move that sets off a pile of triggers asks about a pile of objects for each, and counts as several.
        self.moves_made += (more := trial.options_seen // MOST_OBJECTS)
        self.start.meter.work += more
        for grade, others in trial.others():
            self._push(cost + grade.cost, node, move, others)
        if game is None:
            return
        step = (
            Step.of(node.game, move, trial.answers) if node and move else Step("layout", "", answers=(*trial.answers,))
        )
        if trial.strays:
            cost += UNUSUAL.cost
        if node:
            cost += of_mana_use(self.start, node.game, game).cost
        habits = node.habits.union(trial.departures) if node else frozenset()
        self._arrive(cost, node, step, game, habits)
        if node and move:
            for in_bulk, after in self._in_bulk(node.game, game, move, step):
                self._arrive(cost + USUAL.cost, node, in_bulk, after, habits)

    def _in_bulk(self, before: Game, game: Game, move: Move, step: Step) -> Iterator[tuple[Step, Game]]:
        """Repeat an ability that used up one of three or more like lands, or for mana like things, for the rest.

        Where some text doubles their number, it may also stop at half.
        """
        if not (move.kind == "activate" and move.ability and move.thing):
            return
        left = (event.what for event in game.log if event.kind == "move" and event.origin == "battlefield")
        spent = next((thing for thing in left if thing and not thing.named), None)
        if not spent or not (actions.is_mana_ability(move.ability) or "land" in spent.face.words):
            return
        others = [thing for thing in before.zone("battlefield") if thing.label == spent.label and thing.id != spent.id]
        if not 2 <= len(others) < MOST_IN_A_ROW:
            return
        half = (len(others) + 1) // 2 if spent.face in self._doubled else None
        for used, other in enumerate(others, 2):
            source = game.objects.get(move.thing.id) or game.now(other)
            try:
                game = then(game, make(self.start, game, move._replace(thing=source), Script(step.answers)))
            except Illegal:
                return
            if used == half:
                yield step._replace(bulk=True, half=True), game
        self.moves_made += len(others) // 2  # they are made, but not placed on the map
        yield step._replace(bulk=True), game

    def _arrive(self, cost: float, parent: Node | None, step: Step, game: Game, habits: frozenset[Answer]) -> None:
        if game.over:
            return
        if len(game.stack) > MOST_STACK or len(game.objects) > MOST_OBJECTS:
            self.cut_off = True
            return
        self.start.meter.count(len(game.objects), moves=0)
        position = position_of(game)
        key = (position.key, bool(game.doubts))
        node = self._by_key.get(key)
        if node is None:
            node = self._by_key[key] = self._new_node(cost, parent, step, game, position)
            node.habits = habits
        if parent and _can_repeat(step, parent.game, game):
            edge = Edge(node, step, (parent.game, game))
            parent.edges.append(edge)
            node.entry = node.entry or (edge if node.parent is parent and node.step is step else None)
            self._note_round_trip(parent, edge)

    def _new_node(self, cost: float, parent: Node | None, step: Step, game: Game, position: Position) -> Node:
        """Add to the cost of getting here what the position itself says of the line, and queue what can follow."""
        tried, passed = (parent.tried, parent.passed) if parent else (frozenset(), frozenset())
        tried |= {"event" if step.kind == "event" else step.action}
        if step.passes:
            tried |= {"passing", "waited"} if any(event.detail == "untap" for event in game.log) else {"passing"}
        reached = self._milestones(game, passed)
        if parent and not parent.parent and step.event in self._enabling:
            reached.add("enabled")
        lost = pieces_lost(self.start, game)
        place = self._places.setdefault(position.place, len(self._places))
        node = Node(len(self.nodes), game, position, cost, parent, step, tried, passed | reached, lost, place)
        self.nodes.append(node)
        self.progress = max(self.progress, len(node.passed))
        if self._link(node):
            node.cost += UNUSUAL.cost
        features = {*position.core, *position.counts, position.stack[-1:]}
        novel = not features <= self._features
        self._features |= features
        # However unlikely a move was, it is forgiven if it leads to something that no line has had before.
        if novel and parent:
            node.cost = min(node.cost, parent.cost)
        node.cost += UNUSUAL.cost * (len(game.doubts) - (len(parent.game.doubts) if parent else 0))
        node.cost += REMOTE.cost * max(0, lost - (parent.lost if parent else 0))
        if game.stack:  # letting it resolve is one move, so even a dull stack is seen through
            self._push(node.cost, node, moves.resolution(game))
        if not novel:
            node.cost += USUAL.cost
        # Listing the plays takes time, so it waits until the cheapest of them could be next.
        waits = game.stack and not self._aims_at_the_stack
        self._push(node.cost + (UNUSUAL.cost if waits else 0), node, None)
        return node

    def _milestones(self, game: Game, passed: frozenset[Hashable]) -> set[Hashable]:
        """Give those of the plan that a move reached, up to two passes' worth."""
        reached: set[Hashable] = set()
        if self.start.plan:
            for milestone, times in self.start.plan.milestones(game.log).items():
                reached.update([(milestone, nth) for nth in range(times + 1) if (milestone, nth) not in passed][:1])
        return reached

    def _note_round_trip(self, node: Node, edge: Edge) -> None:
        legs = [(node, edge)]
        while node.place != edge.to.place:
            if not node.parent or not node.entry:
                return
            legs.append((node.parent, node.entry))
            node = node.parent
        if node is not edge.to:
            self.round_trips.append(tuple(legs[::-1]))

    def _link(self, node: Node) -> bool:
        """Add the edges that set a surplus aside. Say whether the position only repeats an earlier one of its line."""
        position = node.position
        alike = self._by_core.setdefault((node.place, position.measures), [])
        for other in alike[: TUNING.many]:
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
                return True
            lowest, ancestor = min(lowest, ancestor.game.lowest_stack), ancestor.parent
        return False

    def _offer_actions(self, node: Node) -> None:
        game = node.game
        passing = game.active != YOU or ("passing" in node.tried and "waited" not in node.tried)
        if passing and not game.stack:
            self._push(node.cost, node, Move("advance", passes=True))
        if game.active != YOU and not self._waiting.for_their_turn:
            return
        for event in () if node.parent else self._enabling:  # a plan takes its conditions to hold
            self._push(node.cost, node, Move("event", ability=event))
        seen = set()
        for thing in list(game.objects.values()):
            if thing.face is BLANK or thing.kind == "ability" or YOU not in (thing.owner, thing.controller):
                continue
            for move in moves.moves_of(game, thing):
                key = (look(game, thing), wording := wording_of(move))
                again = (thing.label, *wording) in node.tried
                if key not in seen and (cost := action_cost(self.start, game, move, again)) is not None:
                    seen.add(key)
                    self._push(node.cost + cost, node, move)
        if game.stack:
            return
        if game.active == YOU and (self._waiting.for_a_step or not game.on_credit):
            self._push(node.cost + of_advancing(self.start, game).cost, node, Move("advance"))
        if not passing and "waited" not in node.tried and self._waiting.passes_the_turn(game):
            is_needed = self._waiting.for_their_turn and self.start.plan
            self._push(node.cost + (EXPECTED if is_needed else UNUSUAL).cost, node, Move("advance", passes=True))
        if "event" not in node.tried:
            for event in self._events:
                self._push(node.cost + of_a_starting_event(self.start).cost, node, Move("event", ability=event))


def _doubles(making: ir.Create) -> bool:
    """Say whether it makes a token for each object of a kind that the token is of."""
    match making:
        case ir.Create(ir.Face() as token, ir.Count(ir.Filter(zone="battlefield") as counted)):
            return counted.words <= token.words
    return False


def _can_repeat(step: Step, before: Game, after: Game) -> bool:
    if step.kind != "advance":
        return step.kind != "event"
    return not step.passes and (not after.on_credit or before.step == after.step == "cleanup")


def _piece(thing: GameObject) -> str:
    if thing.kind == "ability" and thing.context:
        thing = thing.context.source
    return thing.label if thing.named else ""
