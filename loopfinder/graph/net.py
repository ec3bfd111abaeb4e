"""Joins transitions by their resources, and finds those that lie on cycles."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from typing import TYPE_CHECKING, NamedTuple

from loopfinder.mechanics.bodies import Cards, union
from loopfinder.mechanics.transition import Claims, Resource, Transition

if TYPE_CHECKING:
    import networkx as nx

MANA = "mana"

Firing = dict[Transition, int]
Takers = dict[Resource, list[Transition]]


class Chain(NamedTuple):
    """Its transitions renew all that they need, mana aside. The `extra` ones are what their surplus sets off."""

    cards: Cards
    firing: Firing
    extra: Firing
    makeshift: bool = False  # it is known to be wrong, and only shows a search roughly where to look

    @property
    def texts(self) -> Cards:
        return union(transition.texts for transition in (*self.firing, *self.extra))

    @property
    def core(self) -> Cards:
        """Give the cards whose text it needs, mana aside."""
        return union(transition.texts for transition in self.firing)

    @property
    def has_extras(self) -> bool:
        """It uses a mere body, or a prop other than a land."""
        texts = self.texts
        return any(t.cards & ~texts or t.uses_a_prop for t in (*self.firing, *self.extra))

    @property
    def turns_on_extras(self) -> bool:
        """Say whether it uses those for more than to tap them for mana."""
        return self._replace(extra={t: n for t, n in self.extra.items() if t.cards & ~t.texts}).has_extras


class Net:
    """It holds the transitions that can be renewed, by the resources that join them."""

    def __init__(self, transitions: Iterable[Transition], shared: bool = False) -> None:
        """Gifts that nothing takes are dropped, unless the transitions are `shared` with a larger net."""
        every = list(transitions)
        self.spent = [one for one in every if one.instant or _brings_another_back(one)]  # each could happen once
        self.alive = renewable(every)
        self.takers = takers_among(self.alive)
        self.givers: Takers = {resource: [] for resource in self.takers}
        for transition in self.alive:
            if not shared:
                transition.gives = {
                    resource: n for resource, n in transition.gives.items() if n and resource in self.takers
                }
            for resource in transition.gains:
                self.givers.setdefault(resource, []).append(transition)
        self.cyclic = on_cycles(self.alive)


def _brings_another_back(transition: Transition) -> bool:
    body = transition.pick[1] if transition.pick and transition.cards != transition.texts else None
    return body is not None and ("graveyard", body) in transition.needs and ("on", body) in transition.gives


def claims_of(transitions: Iterable[Transition]) -> Claims:
    exiled = active = stay = leave = 0
    for one in transitions:
        exiled, active = exiled | one.exiled, active | one.cards & ~one.exiled
        stay, leave = stay | one.stay, leave | one.leave
    return Claims(exiled, active, stay, leave)


def takers_among(transitions: Iterable[Transition]) -> Takers:
    takers: Takers = {}
    for transition in transitions:
        for resource in transition.inputs:
            takers.setdefault(resource, []).append(transition)
    return takers


def renewable(transitions: Iterable[Transition]) -> list[Transition]:
    """Drop transitions that need what nothing gives, until none is left to drop."""
    alive = {transition: transition.lacks for transition in transitions}
    gains = {transition: transition.gains for transition in alive}
    while True:
        given = set[Resource]().union(*(gains[transition] for transition in alive))
        kept = {transition: inputs for transition, inputs in alive.items() if given.issuperset(inputs)}
        if len(kept) == len(alive):
            return list(kept)
        alive = kept


def graph_of(transitions: Iterable[Transition]) -> nx.DiGraph[Hashable]:
    """Resources point to the transitions that need them, and transitions to the resources that they give."""
    import networkx as nx  # which an answer from the store does without

    inputs = {transition: transition.inputs for transition in transitions}
    wanted = set[Resource]().union(*inputs.values())
    edges: list[tuple[Hashable, Hashable]] = []
    for transition, resources in inputs.items():
        edges += [(resource, transition) for resource in resources]
        edges += [(transition, resource) for resource in transition.gives if resource in wanted]
        if transition.pays or not resources:
            edges.append((MANA, transition))
        if transition.makes:
            edges.append((transition, MANA))
    graph: nx.DiGraph[Hashable] = nx.DiGraph()
    graph.add_edges_from(edges)
    return graph


def on_cycles(transitions: list[Transition]) -> list[Transition]:
    """Give those that lie on some cycle of the graph. A play that takes nothing that can run out is one by itself."""
    import networkx as nx

    components = nx.strongly_connected_components(graph_of(transitions))
    cyclic = {node for component in components if len(component) > 1 for node in component}
    endless = {gift for one in transitions if not (one.inputs or one.pays or one.chosen) for gift in one.gives}
    return [one for one in transitions if one in cyclic or (one.chosen and not one.pays and endless >= {*one.inputs})]
