"""Diagrams as DOT. A node's `tooltip` lists its algorithms, one a line."""

import re
from functools import lru_cache
from typing import Any

import pydot

from statcmp.drawing.diagram import FIRM, Diagram
from statcmp.drawing.scene import Paint

_CAPTION_LINE = re.compile(r"(.{1,70}|\S+)(?:\s+|$)")
_EXCEPTION = {"style": "dotted", "dir": "none", "constraint": "false"}


def to_dot(diagram: Diagram, caption: str) -> str:
    dot = pydot.Dot("hasse", label=_quoted("\n".join(_CAPTION_LINE.findall(caption))), fontsize=9)
    dot.set_node_defaults(shape="box", style="rounded")
    for index, members in enumerate(diagram.graph.nodes):
        label = _quoted("\n".join(map(diagram.label, members)))
        tooltip = _quoted("\n".join(diagram.names[member] for member in members))
        dot.add_node(pydot.Node(f"n{index}", label=label, tooltip=tooltip))
    edges = [(arrow, _style(diagram.paint(arrow))) for arrow in diagram.graph.arrows]
    for (tail, head), style in edges + [(line, _EXCEPTION) for line in diagram.graph.exceptions]:
        dot.add_edge(pydot.Edge(f"n{tail}", f"n{head}", **style))
    return dot.to_string()


def _style(paint: Paint) -> dict[str, Any]:
    if paint == FIRM:
        return {}
    return {"color": f'"{paint.stroke}"', "penwidth": f"{paint.width / FIRM.width:.1f}"}


@lru_cache(maxsize=256)
def _quoted(text: str) -> str:
    """Keep Graphviz from reading backslashes and entities in users' text."""
    text = text.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n").replace("\0", " ")
    return '"' + re.sub(r"&(?=#?\w+;)", "&amp;", text) + '"'
