"""Turns circuits into lines that pay for themselves: one circuit, or several that feed one another."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import groupby

from loopfinder.analysis.tuning import TUNING
from loopfinder.game.credit import pays
from loopfinder.game.ledger import Ledger
from loopfinder.search.circuits import Circuit, circuits_of
from loopfinder.search.explore import Node, PositionMap
from loopfinder.search.line import Line, Stage
from loopfinder.search.mixing import Flow, firings
from loopfinder.value import Value

Visit = tuple[Circuit, Node]  # a circuit, begun at this position


class Proposal(Value):
    line: Line
    used: frozenset[str]
    gains: frozenset[str]
    signature: Hashable
    drains_you: bool
    doubtful: bool


class Proposals:
    def __init__(self, position_map: PositionMap) -> None:
        self.chart = position_map
        self.circuits = sorted(circuits_of(position_map), key=lambda circuit: circuit.length)
        self.alike: dict[Hashable, list[Circuit]] = {}
        for circuit in self.circuits:
            self.alike.setdefault(circuit.signature, []).append(circuit)

    @property
    def short(self) -> list[Circuit]:
        """Give the cycles that cost more mana than they make."""
        return [alike[0] for alike in self.alike.values() if not _pays(alike[0])]

    def single(self) -> Iterator[Proposal]:
        for alike in self.alike.values():
            if not _pays(alike[0]):
                continue
            for circuit in alike[: TUNING.few]:
                starts = (node for node, edge in circuit.legs if edge.step)
                home = min(starts, key=lambda node: (bool(node.game.stack), node.cost, node.number))
                yield self._proposal(home, [(circuit, home)])

    def mixed(self) -> Iterator[Proposal]:
        """Positions that differ only in their counts are one place, and z3 balances the trips from it."""
        places: dict[Hashable, dict[Hashable, Visit]] = {}
        trips = [(trip, trip.legs[0][0]) for trip in map(Circuit, self.chart.round_trips)]
        yield from self._straight(trips)
        visits = [
            (c, node)
            for alike in self.alike.values()
            for c in alike[: TUNING.few]
            for node, edge in c.legs
            if edge.step
        ]
        for circuit, node in (*visits, *trips):
            if not node.game.doubts and (circuit.changes or circuit.ledger.made or circuit.ledger.gains):
                key = (circuit.signature, frozenset(circuit.changes.items()))
                places.setdefault(node.place, {}).setdefault(key, (circuit, node))
        ranked = sorted((list(place.values()) for place in places.values() if len(place) > 1), key=_promise)
        for place in ranked[: TUNING.few]:
            yield from self._mix(_simplest(place))

    def _straight(self, trips: list[Visit]) -> Iterator[Proposal]:
        """Give trips that need no other. One far down a map may lie beyond the walks that found the circuits."""
        new: dict[Hashable, Visit] = {}
        for trip, home in trips:
            if _pays(trip) and all(change >= 0 or name == "life" for name, change in trip.changes.items()):
                new.setdefault(trip.signature, (trip, home))
        return (self._proposal(visit[1], [visit]) for signature, visit in new.items() if signature not in self.alike)

    def _mix(self, visits: list[Visit]) -> Iterator[Proposal]:
        names = list(dict.fromkeys(name for circuit, _ in visits for name in circuit.changes))
        flows = tuple(Flow.of(c.ledger.made, c.ledger.paid, [c.changes.get(n, 0) for n in names]) for c, _ in visits)
        needy = [at for at, (c, _) in enumerate(visits) if not _pays(c) or min(c.changes.values(), default=0) < 0]
        needy.sort(key=lambda at: ("opponent_life" not in visits[at][0].ledger.gains, -len(visits[at][0].ledger.gains)))
        self.chart.start.meter.work += len(flows)  # z3 takes about a move for each
        for times in dict.fromkeys(firings(flows, wanted) for wanted in needy[: TUNING.few]):
            if times:
                waiting = [visit for visit, count in zip(visits, times, strict=True) for _ in range(count)]
                homes = dict.fromkeys(node for _, node in waiting)
                plans = [(*_in_order(home, waiting), home) for home in homes]
                _, order, home = min(plans, key=lambda plan: (plan[0], plan[2].cost))
                yield self._proposal(home, order)

    def _proposal(self, home: Node, order: Sequence[Visit]) -> Proposal:
        layout, *setup = home.path()
        stages = tuple(Stage(circuit.steps_from(node), len(list(run))) for (circuit, node), run in groupby(order))
        total = Ledger()
        for circuit, _ in order:
            total.add(circuit.ledger)
        return Proposal(
            Line(self.chart.start, layout.answers, tuple(setup), stages),
            _used(order),
            frozenset(total.gains),
            (tuple(circuit.signature for circuit, _ in order), home.position.key),
            total.net.get("life", 0) < 0,
            bool(home.game.doubts),
        )


def _pays(circuit: Circuit) -> bool:
    return pays(circuit.ledger.made, circuit.ledger.paid)


def _used(visits: Iterable[Visit]) -> frozenset[str]:
    return frozenset().union(*(circuit.used for circuit, _ in visits))


def _promise(place: list[Visit]) -> tuple[object, ...]:
    feeds = any(circuit.ledger.net.get("mana", 0) > 0 for circuit, _ in place)
    return -len(_used(place)), not feeds, bool(place[0][1].game.stack), -min(len(place), TUNING.many), place[0][1].cost


def _simplest(place: list[Visit]) -> list[Visit]:
    """Give the shortest trips, and those that leave the most mana."""
    richest = sorted(place, key=lambda visit: -visit[0].ledger.net.get("mana", 0) / len(visit[0].legs))[: TUNING.few]
    return list(dict.fromkeys([*richest, *sorted(place, key=lambda visit: len(visit[0].legs))]))[: TUNING.many]


def _in_order(home: Node, visits: Sequence[Visit]) -> tuple[int, list[Visit]]:
    """Give an order in which each trip finds what it uses up, and how often one does not."""
    stock, waiting, order, lacking = dict(home.position.counts), list(visits), list[Visit](), 0

    def lacks(visit: Visit) -> bool:
        return any(stock.get(name, 0) + change < 0 for name, change in visit[0].changes.items() if name != "life")

    while waiting:
        # Keep to one trip while it lasts; otherwise, first what builds up.
        visit = min(
            waiting, key=lambda v: (lacks(v), v not in order[-1:], not _pays(v[0]), -sum(v[0].changes.values()))
        )
        lacking += lacks(visit)
        waiting.remove(visit)
        order.append(visit)
        for name, change in visit[0].changes.items():
            stock[name] = stock.get(name, 0) + change
    return lacking, order
