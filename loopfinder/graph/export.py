"""Writes the graph with plain names and numbers, as other tools can read it."""

from __future__ import annotations

from collections.abc import Collection, Sequence

import networkx as nx

from loopfinder.graph.net import MANA, Net, graph_of
from loopfinder.mechanics.abilities import transitions_of
from loopfinder.mechanics.transition import Transition
from loopfinder.oracle import ir


def plain_graph(cards: Sequence[ir.Card], commanders: Collection[str]) -> nx.DiGraph[str]:
    """Transitions that need what nothing renews are left out, as they are from the search."""
    graph = graph_of(Net(transitions_of(cards, commanders)).alive)
    cyclic = {node for part in nx.strongly_connected_components(graph) if len(part) > 1 for node in part}
    transitions = sorted((node for node in graph if isinstance(node, Transition)), key=_order)
    resources = sorted((node for node in graph if not isinstance(node, Transition)), key=_label)
    ids = {node: f"{mark}{n}" for mark, nodes in (("t", transitions), ("r", resources)) for n, node in enumerate(nodes)}
    plain: nx.DiGraph[str] = nx.DiGraph()
    for node, name in ids.items():
        if isinstance(node, Transition):
            taken = "; ".join(card.name for bit, card in enumerate(cards) if node.cards >> bit & 1)
            plain.add_node(name, kind="transition", label=node.label, cards=taken, pays=node.pays, makes=node.makes)
        else:
            plain.add_node(name, kind="resource", label=_label(node))
        plain.nodes[name]["on_cycle"] = node in cyclic
    for tail, head in sorted(graph.edges, key=lambda edge: (ids[edge[0]], ids[edge[1]])):
        plain.add_edge(ids[tail], ids[head], count=_count(tail, head))
    return plain


def _label(resource: object) -> str:
    if isinstance(resource, tuple):
        return " ".join(_label(part) for part in resource if part is not None)
    return resource.label if isinstance(resource, Transition) else str(resource)


def _order(one: Transition) -> tuple[object, ...]:
    return one.label, one.cards, sorted(map(_label, one.inputs)), sorted(map(_label, one.gives)), one.pays, one.makes


def _count(tail: object, head: object) -> int:
    if isinstance(tail, Transition):
        return len(tail.makes) if head == MANA else tail.gives[head]
    assert isinstance(head, Transition)
    return len(head.pays) if tail == MANA else head.needs.get(tail, 1)
