"""A graph as GraphML or DOT."""

from __future__ import annotations

from collections.abc import Iterator

import networkx as nx

from loopfinder.report.plain import printable


def graphml(graph: nx.DiGraph[str]) -> str:
    graph = graph.copy()
    for fields in (graph.graph, *graph.nodes.values()):  # XML cannot hold control codes at all.
        fields.update({key: printable(value) for key, value in fields.items() if isinstance(value, str)})
    return "\n".join(nx.generate_graphml(graph, named_key_ids=True))


def dot(graph: nx.DiGraph[str]) -> str:
    return "\n".join([f"digraph {_quoted(graph.name)} {{", *(f"  {row};" for row in _statements(graph)), "}"])


def _statements(graph: nx.DiGraph[str]) -> Iterator[str]:
    for node, fields in graph.nodes.items():
        shaped = fields | {"shape": "box" if fields["kind"] == "transition" else "ellipse"}
        yield f"{node} [{', '.join(f'{key}={_quoted(value)}' for key, value in shaped.items())}]"
    for (tail, head), fields in graph.edges.items():
        count = fields["count"]
        yield f"{tail} -> {head} [count={count}{f', label={count}' * (count > 1)}]"


def _quoted(value: object) -> str:
    text = " ".join(printable(str(value)).splitlines())
    return '"{}"'.format(text.replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;"))
