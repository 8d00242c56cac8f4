"""Place a diagram's boxes and route its lines, with Graphviz."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import pygraphviz

from statcmp.stats.order import Hasse, Link

_INCH = 72
Point = tuple[float, float]


class Layout(NamedTuple):
    width: float
    height: float
    centres: dict[int, Point]
    routes: dict[Link, list[Point]]  # Bézier curves; an arrow's stops short of its head


def lay_out(sizes: Sequence[Point], graph: Hasse) -> Layout:
    """Lay out the linked nodes. Graphviz sees sizes and no text, so it needs no font."""
    tails, heads = (Counter(arrow[end] for arrow in graph.arrows) for end in (0, 1))
    if not tails:
        return Layout(0, 0, {}, {})
    # Diagrams of one shape share a layout, whoever stands in their nodes.
    nodes = sorted(tails | heads, key=lambda node: (heads[node], -tails[node], sizes[node]))
    number = {node: index for index, node in enumerate(nodes)}
    arrows, lines = (
        tuple(sorted((number[tail], number[head]) for tail, head in links))
        for links in (graph.arrows, graph.exceptions)
    )
    found = _lay_out(tuple(sizes[node] for node in nodes), arrows, lines, graph.cyclic)
    return found._replace(
        centres={nodes[index]: centre for index, centre in found.centres.items()},
        routes={(nodes[tail], nodes[head]): route for (tail, head), route in found.routes.items()},
    )


@lru_cache(maxsize=1024)
def _lay_out(
    sizes: tuple[Point, ...], arrows: tuple[Link, ...], lines: tuple[Link, ...], cyclic: bool
) -> Layout:
    # The more arrows a node has, the flatter they run, and the more room their heads need.
    gap = min(max(0.24, 0.22 * len(arrows) / len(sizes)), 0.7)
    statements = [
        f"nodesep={0.12 if len(sizes) <= 8 else 0.05}; ranksep={gap:.2f}; nslimit=4; mclimit=0.5",
        'node [shape=box fixedsize=true label=""]; edge [arrowsize=0.4]',
        *(
            f"{node} [width={wide / _INCH:.3f} height={high / _INCH:.3f}]"
            for node, (wide, high) in enumerate(sizes)
        ),
        *(f"{tail} -> {head} [weight=4]" for tail, head in arrows),
        *(f"{tail} -> {head} [dir=none constraint={not cyclic}]" for tail, head in lines),
    ]
    graph = pygraphviz.AGraph(string=f"digraph {{{'; '.join(statements)}}}")
    header, *rows = map(str.split, graph.draw(format="plain", prog="dot").decode().splitlines())
    width, height = float(header[2]) * _INCH, float(header[3]) * _INCH

    def points(words: list[str]) -> list[Point]:
        lengths = [float(word) * _INCH for word in words]
        return [(x, height - y) for x, y in zip(lengths[::2], lengths[1::2], strict=True)]

    centres = {int(row[1]): points(row[2:4])[0] for row in rows if row[0] == "node"}
    routes = {(int(row[1]), int(row[2])): points(row[4:-2]) for row in rows if row[0] == "edge"}
    return Layout(width, height, centres, routes)
