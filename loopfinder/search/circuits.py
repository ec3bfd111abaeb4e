"""From the cycles of a map to lines that pay for themselves."""

from __future__ import annotations

from collections import deque
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from operator import add, ge

import networkx as nx

from loopfinder.search.explore import Edge, Map, Node
from loopfinder.search.ledger import RESULTS, Ledger
from loopfinder.search.line import Line, Stage, Step
from loopfinder.solver.balance import Flow, firings

MOST_WALKS = 5  # kept at each position
WALKS_PER_MOVE = 12  # the budget for walking a map, by the moves that drew it
MOST_PAIRS = 12


@dataclass(frozen=True, eq=False)
class Circuit:
    """A way round a cycle: each position, with the edge that leaves it."""

    legs: tuple[tuple[Node, Edge], ...]

    @cached_property
    def ledger(self) -> Ledger:
        total = Ledger()
        for _, edge in self.legs:
            total.add(edge.ledger)
        return total

    @cached_property
    def used(self) -> frozenset[str]:
        return frozenset().union(*(edge.used for _, edge in self.legs))

    @cached_property
    def flow(self) -> Flow:
        ledger = self.ledger
        return Flow.of(ledger.made, ledger.paid, ledger.net.get("life", 0))

    @cached_property
    def signature(self) -> Hashable:
        doubtful = bool(self.legs[0][0].game.doubts)
        forced = all(edge.step.kind == "resolve" for _, edge in self.legs if edge.step)
        return self.used, self.flow, frozenset(self.ledger.gains.items()), doubtful, forced

    def steps_from(self, node: Node) -> tuple[Step, ...]:
        at = next(number for number, leg in enumerate(self.legs) if leg[0] is node)
        return tuple(edge.step for _, edge in self.legs[at:] + self.legs[:at] if edge.step)


@dataclass(frozen=True)
class Proposal:
    line: Line
    used: frozenset[str]
    gains: frozenset[str]
    signature: Hashable
    drains_you: bool
    doubtful: bool


def proposals(chart: Map) -> tuple[list[Proposal], list[Circuit]]:
    """The lines that balance, and the circuits that do not."""
    by_signature: dict[Hashable, list[Circuit]] = {}
    for circuit in _circuits(chart):
        by_signature.setdefault(circuit.signature, []).append(circuit)
    found, short, engines = [], [], []
    for alike in by_signature.values():
        alike.sort(key=lambda circuit: (sum(not edge.step for _, edge in circuit.legs), len(circuit.legs)))
        first = alike[0]
        if first.ledger.made.total() >= first.ledger.paid.total() and firings((first.flow,)):
            found += [_proposal(chart, [circuit], (1,)) for circuit in alike[:2]]
            if first.ledger.net.get("mana", 0) > 0 or first.flow.life > 0:
                engines.append(alike)
            if first.flow.life >= 0:
                continue
        short.append(alike)
    short.sort(key=lambda alike: (-len(alike[0].used), -len(alike[0].ledger.gains), len(alike[0].legs)))
    pairs = (pair for sinks in short for alike in engines[:3] if (pair := _meeting(alike, sinks)))
    for _, pair in zip(range(MOST_PAIRS), pairs, strict=False):
        if times := firings(tuple(circuit.flow for circuit in pair), keep_life=True):
            found.append(_proposal(chart, pair, times))
    return found, [alike[0] for alike in short]


def _meeting(engines: Sequence[Circuit], sinks: Sequence[Circuit]) -> list[Circuit] | None:
    """An engine and a circuit that it might pay for, which pass through one position."""
    if sinks[0].used <= engines[0].used and sinks[0].ledger.gains.keys() <= engines[0].ledger.gains.keys():
        return None
    return next(([engine, sink] for engine in engines[:8] for sink in sinks[:8] if _shared([engine, sink])), None)


def _shared(circuits: Sequence[Circuit]) -> list[Node]:
    others = [{node for node, _ in circuit.legs} for circuit in circuits[1:]]
    return [node for node, edge in circuits[0].legs if edge.step and all(node in other for other in others)]


def _proposal(chart: Map, circuits: Sequence[Circuit], times: Sequence[int]) -> Proposal:
    home = min(_shared(circuits), key=lambda node: (bool(node.game.stack), node.cost, node.number))
    layout, *setup = home.path()
    stages = tuple(Stage(circuit.steps_from(home), count) for circuit, count in zip(circuits, times, strict=True))
    total = Ledger()
    for circuit, count in zip(circuits, times, strict=True):
        for _ in range(count):
            total.add(circuit.ledger)
    return Proposal(
        Line(chart.start, layout.answers, tuple(setup), stages),
        frozenset().union(*(circuit.used for circuit in circuits)),
        frozenset(total.gains),
        (tuple(circuit.signature for circuit in circuits), home.position.key),
        total.net.get("life", 0) < 0,
        bool(home.game.doubts),
    )


def _circuits(chart: Map) -> Iterator[Circuit]:
    """Cycles through each position in turn, leaving out the positions already done."""
    graph: nx.DiGraph[Node] = nx.DiGraph([(node, edge.to) for node in chart.nodes for edge in node.edges])
    components = sorted(nx.strongly_connected_components(graph), key=lambda nodes: min(node.number for node in nodes))
    budget = WALKS_PER_MOVE * chart.moves_made
    colors = chart.start.interests.colors
    for component in components:
        inside = {
            node: [
                (edge, (-(not edge.step), *_vector(edge.ledger, colors))) for edge in node.edges if edge.to in component
            ]
            for node in sorted(component, key=lambda node: node.number)
        }
        allowance = max(budget * len(component) // len(chart.nodes) * 2, 200)
        while inside and allowance > 0:
            home = next(iter(inside))
            found, spent = _walks(home, inside)
            yield from found
            allowance -= spent
            del inside[home]


def _vector(ledger: Ledger, colors: str) -> tuple[int, ...]:
    """More is better in every place."""
    by_color = (
        sum(n for mana, n in ledger.made.items() if color in mana.colors)
        - sum(n for pip, n in ledger.paid.items() if pip.colors == color)
        for color in colors
    )
    return (*by_color, *(ledger.net.get(name, 0) for name in RESULTS))


def _walks(home: Node, inside: dict[Node, list[tuple[Edge, tuple[int, ...]]]]) -> tuple[list[Circuit], int]:
    """Shortest first, dropping a walk that another to the same position beats in every way."""
    kept: dict[Node, list[tuple[tuple[int, ...], frozenset[str]]]] = {}
    found, spent = [], 0
    queue: deque[tuple[Node, tuple[int, ...], frozenset[str], tuple[tuple[Node, Edge], ...], int]] = deque()
    queue.append((home, (), frozenset(), (), 0))
    while queue:
        node, total, used, legs, visited = queue.popleft()
        for edge, vector in inside[node]:
            if edge.to not in inside or visited >> edge.to.number & 1:
                continue
            spent += 1
            more, wider = tuple(map(add, total, vector)) if total else vector, used | edge.used
            rivals = kept.setdefault(edge.to, [])
            if any(wider <= theirs and all(map(ge, other, more)) for other, theirs in rivals):
                continue
            mana = len(more) - len(RESULTS) + RESULTS.index("mana")
            room = MOST_WALKS * (6 if edge.to is home else 1)
            if len(rivals) >= room and any(other[mana] >= more[mana] for other, _ in rivals):
                continue
            rivals.append((more, wider))
            if edge.to is not home:
                queue.append((edge.to, more, wider, (*legs, (node, edge)), visited | 1 << edge.to.number))
            elif edge.step or any(leg[1].step for leg in legs):
                found.append(Circuit((*legs, (node, edge))))
    return found, spent
