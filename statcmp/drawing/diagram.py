"""Draw a Hasse diagram: the best on top, and nodes without arrows to one side."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain
from math import ceil, hypot

from statcmp.drawing.layout import Point, lay_out
from statcmp.drawing.marks import Marks
from statcmp.drawing.scene import (
    DOTTED,
    FAINT,
    INK,
    MUTED,
    WHITE,
    Box,
    Paint,
    Path,
    Scene,
    Shape,
    text_block,
)
from statcmp.drawing.text import LINE_HEIGHT, width_of, wrap
from statcmp.stats.order import Hasse, Link

FIRM, THIN, PALE = Paint(INK, 0.9), Paint(INK, 0.35), Paint(FAINT, 0.6)
_EXCEPTION = Paint(MUTED, 0.7, DOTTED)
_NODE = Paint(MUTED, 0.5, fill=WHITE)
_MARGIN, _PADDING, _MARK_WIDTH, _HEAD = 3.0, 4.0, 8.0, 4.2
_FEW_NODES = 8
_ASIDE = "no arrows"


@dataclass(frozen=True)
class Diagram:
    graph: Hasse
    names: Sequence[str]
    marks: Marks = field(default_factory=dict)
    remarks: Mapping[str, str] = field(default_factory=dict)  # shown after a name
    paints: Mapping[Link, Paint] = field(default_factory=dict)  # of arrows that are not firm

    def label(self, member: int) -> str:
        name = self.names[member]
        return f"{name} {self.remarks[name]}" if name in self.remarks else name

    def paint(self, arrow: Link) -> Paint:
        return self.paints.get(arrow, FIRM)

    def scene(self) -> Scene:
        graph = self.graph
        sizes = list(map(self._size, graph.nodes))
        if len(sizes) <= _FEW_NODES and (widest := max(sizes)[0]) <= 1.6 * min(sizes)[0]:
            sizes = [(widest, height) for _, height in sizes]  # tidier, if it costs little room
        layout = lay_out(sizes, graph)
        scene = Scene(layout.width + 2 * _MARGIN, layout.height + 2 * _MARGIN)
        for line in graph.exceptions:
            scene.shapes.append(Path(_shifted(layout.routes[line]), _EXCEPTION, "curves"))
        for arrow in graph.arrows:
            scene.shapes += _arrow(layout.routes[arrow], self.paint(arrow))
        for node, (x, y) in layout.centres.items():
            scene.shapes += self._node(node, x + _MARGIN, y + _MARGIN, sizes[node])
        aside = [node for node in range(len(sizes)) if node not in layout.centres]
        if aside:
            self._stand_aside(scene, aside, sizes)
        return scene

    def _stand_aside(self, scene: Scene, nodes: list[int], sizes: Sequence[Point]) -> None:
        left = scene.width + (8 if self.graph.arrows else -_MARGIN)
        width = max(width_of(_ASIDE), *(sizes[node][0] for node in nodes))
        height = LINE_HEIGHT + sum(sizes[node][1] + _MARGIN for node in nodes)
        scene.width, scene.height = left + width + _MARGIN, max(scene.height, height + 2 * _MARGIN)
        x, top = left + width / 2, (scene.height - height) / 2
        scene.shapes += text_block(x, top + LINE_HEIGHT / 2, [_ASIDE], "middle", MUTED)
        top += LINE_HEIGHT + _MARGIN
        for node in nodes:
            scene.shapes += self._node(node, x, top + sizes[node][1] / 2, sizes[node])
            top += sizes[node][1] + _MARGIN

    def _lines(self, member: int) -> tuple[str, ...]:
        """Wrap a label. Many nodes stand side by side, so theirs are narrow and tall."""
        return wrap(self.label(member), 130 if len(self.graph.nodes) <= _FEW_NODES else 56)

    def _size(self, members: Sequence[int]) -> Point:
        lines = [line for member in members for line in self._lines(member)]
        width = max(map(width_of, lines)) + _MARK_WIDTH * bool(self.marks) + 2 * _PADDING
        return 8 * ceil(width / 8), len(lines) * LINE_HEIGHT + _PADDING

    def _node(self, node: int, x: float, y: float, size: Point) -> list[Shape]:
        left, top = x - size[0] / 2, y - size[1] / 2
        shapes: list[Shape] = [Box(left, top, *size, _NODE, 3)]
        left, top = left + _PADDING, top + _PADDING / 2
        for member in self.graph.nodes[node]:
            lines = self._lines(member)
            if self.marks:
                shapes.append(self.marks[self.names[member]].at(left + 2.5, top + LINE_HEIGHT / 2))
            middle = top + len(lines) * LINE_HEIGHT / 2
            shapes += text_block(left + _MARK_WIDTH * bool(self.marks), middle, lines)
            top += len(lines) * LINE_HEIGHT
        return shapes


def _arrow(route: list[Point], paint: Paint) -> list[Shape]:
    x, y = route[-1]
    from_x, from_y = next((p for p in reversed(route) if p != (x, y)), (x, y - 1))
    scale = _HEAD / hypot(x - from_x, y - from_y)
    dx, dy = (x - from_x) * scale, (y - from_y) * scale
    head = [
        (x + 1.15 * dx, y + 1.15 * dy),
        (x - 0.4 * dy, y + 0.4 * dx),
        (x + 0.4 * dy, y - 0.4 * dx),
    ]
    return [
        Path(_shifted(route), paint, "curves"),
        Path(_shifted(head), Paint(fill=paint.stroke)),
    ]


def _shifted(points: list[Point]) -> tuple[float, ...]:
    return tuple(length + _MARGIN for length in chain.from_iterable(points))
