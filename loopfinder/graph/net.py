"""Transitions, the resources that they need and give, and the graph that joins them."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field

import networkx as nx

from loopfinder.graph.bodies import Cards

Resource = Hashable  # such as ("untapped", body) or ("dies", body)
MANA = "mana"
MANY = 10  # what any amount that depends on the table is taken for


@dataclass(eq=False, slots=True)
class Transition:
    """One thing that can happen, for particular bodies."""

    cards: Cards
    label: str
    needs: dict[Resource, int] = field(default_factory=dict)  # used up
    sees: Resource | None = None  # an event, which any number of abilities can see
    serves: Resource | None = None  # it pays a cost, so it happens only as often as that ability gives this
    gives: dict[Resource, int] = field(default_factory=dict)
    pays: str = ""  # one letter a mana: its color, or "*" for generic
    makes: str = ""  # the same, where "*" is any color
    chosen: bool = False  # a player has to do it: it is no mere trigger
    prop: bool = False  # it is a plain land, rock or creature that the deck may not have
    instant: bool = False  # it is part of an instant
    yields: str = ""  # "harm" if it works toward a win, "gain" for any other result

    def need(self, resource: Resource, count: int = 1) -> None:
        self.needs[resource] = self.needs.get(resource, 0) + count

    def give(self, *resources: Resource, count: int = 1) -> None:
        for resource in resources:
            self.gives[resource] = self.gives.get(resource, 0) + count

    @property
    def free(self) -> bool:
        """An ability that costs nothing that can run out is a cycle by itself."""
        return self.chosen and not self.pays and not self.inputs

    @property
    def inputs(self) -> list[Resource]:
        return [*self.needs, *filter(None, (self.sees, self.serves))]


def renewable(transitions: Iterable[Transition]) -> list[Transition]:
    """Drop transitions that need what nothing gives, until none is left to drop."""
    alive = list(transitions)
    while True:
        given = {resource for transition in alive for resource in transition.gives}
        kept = [transition for transition in alive if given.issuperset(transition.inputs)]
        if len(kept) == len(alive):
            return kept
        alive = kept


def graph_of(transitions: Iterable[Transition]) -> nx.DiGraph[Hashable]:
    """Resources point to the transitions that need them, and transitions to the resources that they give."""
    graph: nx.DiGraph[Hashable] = nx.DiGraph()
    transitions = list(transitions)
    wanted = {resource for transition in transitions for resource in transition.inputs}
    for transition in transitions:
        graph.add_edges_from((resource, transition) for resource in transition.inputs or [MANA])
        graph.add_edges_from((transition, resource) for resource in transition.gives if resource in wanted)
        if transition.pays:
            graph.add_edge(MANA, transition)
        if transition.makes:
            graph.add_edge(transition, MANA)
    return graph


def on_cycles(transitions: list[Transition]) -> list[Transition]:
    """Those that lie on some cycle of the graph."""
    components = nx.strongly_connected_components(graph_of(transitions))
    cyclic = {node for component in components if len(component) > 1 for node in component}
    return [transition for transition in transitions if transition in cyclic or transition.free]
