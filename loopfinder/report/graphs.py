"""Writes a graph as GraphML or DOT, a line at a time, so that writing it takes no more memory than holding it."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from xml.sax.saxutils import escape

import networkx as nx

from loopfinder.report.plain import printable

_TYPES = {str: "string", bool: "boolean", int: "long"}


def rows_of(graph: nx.DiGraph[str], form: str, only_cycles: bool) -> Iterator[str]:
    graph.remove_nodes_from([node for node, fields in graph.nodes.items() if only_cycles and not fields["on_cycle"]])
    return (dot if form == "dot" else graphml)(graph)


def graphml(graph: nx.DiGraph[str]) -> Iterator[str]:
    """networkx's own writer builds the whole document first, which triples the memory."""
    yield '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">'
    for scope, members in (("graph", [graph.graph]), ("node", graph.nodes.values()), ("edge", graph.edges.values())):
        for key, kind in {key: type(value) for fields in members for key, value in fields.items()}.items():
            yield f'  <key id="{key}" for="{scope}" attr.name="{key}" attr.type="{_TYPES[kind]}"/>'
    yield f'  <graph edgedefault="directed">{_data(graph.graph)}'
    for node, fields in graph.nodes.items():
        yield f'    <node id="{node}">{_data(fields)}</node>'
    for (tail, head), fields in graph.edges.items():
        yield f'    <edge source="{tail}" target="{head}">{_data(fields)}</edge>'
    yield "  </graph>\n</graphml>"


def _data(fields: Mapping[str, object]) -> str:
    texts = {key: str(value).lower() if isinstance(value, bool) else str(value) for key, value in fields.items()}
    # XML cannot hold control codes at all.
    return "".join(f'<data key="{key}">{escape(printable(text))}</data>' for key, text in texts.items())


def dot(graph: nx.DiGraph[str]) -> Iterator[str]:
    yield f"digraph {_quoted(graph.name)} {{"
    for node, fields in graph.nodes.items():
        shaped = fields | {"shape": "box" if fields["kind"] == "transition" else "ellipse"}
        yield f"  {node} [{', '.join(f'{key}={_quoted(value)}' for key, value in shaped.items())}];"
    for (tail, head), fields in graph.edges.items():
        count = fields["count"]
        label = f", label={count}" if count > 1 else ""
        yield f"  {tail} -> {head} [count={count}{label}];"
    yield "}"


def _quoted(value: object) -> str:
    text = " ".join(printable(str(value)).splitlines())
    return '"{}"'.format(text.replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;"))
