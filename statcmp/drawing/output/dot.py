"""Diagrams as DOT. A node's `tooltip` lists its algorithms, one a line."""

import re
from functools import lru_cache
from typing import Any

import pydot

from statcmp.drawing.diagram import FIRM, Diagram
from statcmp.drawing.scene import Paint

_CAPTION_LINE = re.compile(r"(.{1,70}|\S+)(?:\s+|$)")


def to_dot(diagram: Diagram, caption: str) -> str:
    graph = diagram.graph
    nodes = [
        _node(index, "\n".join(map(diagram.label, own)), "\n".join(diagram.names[m] for m in own))
        for index, own in enumerate(graph.nodes)
    ]
    label = _quoted("\n".join(_CAPTION_LINE.findall(caption)))
    return "\n".join([
        f"digraph hasse {{\nlabel={label};\nfontsize=9;\nnode [shape=box, style=rounded];",
        *nodes,
        *(_edge(*arrow, diagram.paint(arrow)) for arrow in graph.arrows),
        *(_edge(*line, None) for line in graph.exceptions),
        "}\n",
    ])  # fmt: skip


@lru_cache(maxsize=4096)  # pydot is slow, and diagrams share most of their statements
def _node(index: int, label: str, tooltip: str) -> str:
    return pydot.Node(f"n{index}", label=_quoted(label), tooltip=_quoted(tooltip)).to_string()


@lru_cache(maxsize=4096)
def _edge(tail: int, head: int, paint: Paint | None) -> str:
    style: dict[str, Any] = (
        {} if paint else {"style": "dotted", "dir": "none", "constraint": "false"}
    )
    if paint and paint != FIRM:
        style = {"color": f'"{paint.stroke}"', "penwidth": f"{paint.width / FIRM.width:.1f}"}
    edge = pydot.Edge(f"n{tail}", f"n{head}", **style)
    pydot.Dot().add_edge(edge)  # only in a directed graph is it an arrow
    return edge.to_string()


def _quoted(text: str) -> str:
    """Keep Graphviz from reading backslashes and entities in users' text."""
    text = text.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n").replace("\0", " ")
    return '"' + re.sub(r"&(?=#?\w+;)", "&amp;", text) + '"'
