"""Finds the ways round the cycles of a map."""

from __future__ import annotations

from collections import deque
from collections.abc import Hashable, Iterator
from functools import cached_property
from itertools import repeat
from operator import add, ge

from loopfinder.analysis.tuning import TUNING
from loopfinder.game.ledger import RESULTS, Ledger
from loopfinder.search.explore import Edge, Node, PositionMap
from loopfinder.search.line import Step
from loopfinder.search.mixing import Flow
from loopfinder.value import Value


class Circuit(Value, eq=False):
    """This is a way round a cycle: each position, with the edge that leaves it."""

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
    def changes(self) -> dict[Hashable, int]:
        """Give its changes to the counts of a position, and to your life."""
        found: dict[Hashable, int] = {"life": self.ledger.net.get("life", 0)}
        for node, edge in self.legs:
            before, after = node.position.counts, edge.to.position.counts
            if not edge.step or before == after:
                continue
            for sign, counts in ((-1, before), (1, after)):
                for name, count in counts.items():
                    found[name] = found.get(name, 0) + sign * count
        return {name: change for name, change in found.items() if change}

    @cached_property
    def signature(self) -> Hashable:
        """Circuits that share it are tried as one."""
        doubtful = bool(self.legs[0][0].game.doubts)
        forced = all(edge.step.kind == "resolve" for _, edge in self.legs if edge.step)
        ledger = self.ledger
        return self.used, Flow.of(ledger.made, ledger.paid), frozenset(ledger.net.items()), doubtful, forced

    @property
    def length(self) -> tuple[int, int]:
        """Setting a surplus aside is a guess, so it counts for more than any number of moves."""
        return sum(not edge.step for _, edge in self.legs), len(self.legs)

    def steps_from(self, node: Node) -> tuple[Step, ...]:
        at = next(number for number, leg in enumerate(self.legs) if leg[0] is node)
        return tuple(edge.step for _, edge in self.legs[at:] + self.legs[:at] if edge.step)


def circuits_of(position_map: PositionMap) -> Iterator[Circuit]:
    """Give the cycles through each position in turn, leaving out the positions already done."""
    import networkx as nx  # which an answer from the store does without

    graph: nx.DiGraph[Node] = nx.DiGraph()
    turning = _able_to_turn_back(position_map)
    graph.add_edges_from([(node, edge.to) for node in turning for edge in node.edges if edge.to in turning])
    cyclic = (some for some in nx.strongly_connected_components(graph) if len(some) > 1 or graph.has_edge(*some, *some))
    components = sorted(cyclic, key=lambda nodes: min(node.number for node in nodes))
    budget = TUNING.many * position_map.moves_made  # of legs, which take far less time than the moves that drew them
    colors = position_map.start.watched.colors
    for component in components:
        inside = {
            node: [
                (edge, (-(not edge.step), *_vector(edge.ledger, colors))) for edge in node.edges if edge.to in component
            ]
            for node in sorted(component, key=lambda node: node.number)
        }
        allowance = max(budget * len(component) // len(position_map.nodes), TUNING.many**2)
        while inside and allowance > 0:
            home = next(iter(inside))
            found, spent = _walks(home, inside)
            yield from found
            allowance -= spent
            del inside[home]


def _able_to_turn_back(position_map: PositionMap) -> dict[Node, None]:
    """Give the positions that lead to an earlier one. Most do not, and so lie on no cycle."""
    found: dict[Node, None] = {}
    for node in reversed(position_map.nodes):
        for edge in node.edges:
            if edge.to in found or edge.to.number <= node.number:
                found[node] = None
    return found


def _vector(ledger: Ledger, colors: str) -> tuple[int, ...]:
    """More is better in every place."""
    by_color = [_spare(ledger, color) if ledger.made or ledger.paid else 0 for color in colors]
    return (*by_color, *map(ledger.net.get, RESULTS, repeat(0)))


def _spare(ledger: Ledger, color: str) -> int:
    made = sum(n for mana, n in ledger.made.items() if color in mana.colors)
    return made - sum(n for pip, n in ledger.paid.items() if pip.colors == color)


def _walks(home: Node, inside: dict[Node, list[tuple[Edge, tuple[int, ...]]]]) -> tuple[list[Circuit], int]:
    """Walk the shortest first, dropping a walk that another to the same position beats in every way."""
    kept: dict[Node, list[tuple[tuple[int, ...], frozenset[str]]]] = {}
    found, spent = [], 0
    mana = RESULTS.index("mana") - len(RESULTS)  # its place in a vector, from the end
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
            if rivals and any(wider <= theirs and all(map(ge, other, more)) for other, theirs in rivals):
                continue
            room = TUNING.few * TUNING.many if edge.to is home else TUNING.few
            if len(rivals) >= room and any(other[mana] >= more[mana] for other, _ in rivals):
                continue
            rivals.append((more, wider))
            if edge.to is not home:
                queue.append((edge.to, more, wider, (*legs, (node, edge)), visited | 1 << edge.to.number))
            elif edge.step or any(leg[1].step for leg in legs):
                found.append(Circuit((*legs, (node, edge))))
    return found, spent
