"""Diagrams as DOT. A node's `tooltip` lists its algorithms, one a line."""

import re
import textwrap

import pydot

from statcmp.drawing.diagram import Diagram


def to_dot(diagram: Diagram, caption: str) -> str:
    label = _quoted(*textwrap.wrap(caption, 70, break_on_hyphens=False))
    dot = pydot.Dot("hasse", label=label, fontsize=9, fontname="Helvetica")
    dot.set_node_defaults(shape="box", style="rounded", fontname="Helvetica")
    for index, members in enumerate(diagram.graph.nodes):
        label = _quoted(*(diagram.label(member) for member in members))
        tooltip = _quoted(*(diagram.names[member] for member in members))
        dot.add_node(pydot.Node(f"n{index}", label=label, tooltip=tooltip))
    for tail, head in diagram.graph.arrows:
        paint = diagram.paint((tail, head))
        dot.add_edge(
            pydot.Edge(
                f"n{tail}", f"n{head}", color=f'"{paint.stroke}"', penwidth=1.5 * paint.width
            )
        )
    for tail, head in diagram.graph.exceptions:
        dot.add_edge(
            pydot.Edge(f"n{tail}", f"n{head}", style="dotted", dir="none", constraint="false")
        )
    return dot.to_string()


def _quoted(*lines: str) -> str:
    """Keep Graphviz from reading backslashes and entities in users' text."""
    escaped = (
        re.sub(r"&(?=#?\w+;)", "&amp;", re.sub(r'["\\]', r"\\\g<0>", line)) for line in lines
    )
    return '"' + r"\n".join(re.sub(r"[\x00-\x1f]", " ", line) for line in escaped) + '"'
