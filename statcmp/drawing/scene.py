"""What a figure is made of. Lengths are in points, from the top left."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from statcmp.drawing.text import FONT_SIZE, LINE_HEIGHT

COLUMN_WIDTH = 240.0  # of a two-column paper
INK, MUTED, FAINT, RULE, WHITE = "#222222", "#666666", "#b4b4b4", "#e4e4e4", "#ffffff"
DOTTED = (0.9, 1.6)
# Curves are cubic Bézier curves. Stairs are lines that go across and up or down in turn.
Form = Literal["lines", "curves", "stairs"]


class Paint(NamedTuple):
    stroke: str | None = None
    width: float = 0.5
    dash: tuple[float, ...] = ()
    fill: str | None = None
    opacity: float = 1.0  # of the fill


class Path(NamedTuple):
    """A line through x0, y0, x1, y1, ...; it is closed if it is filled."""

    points: tuple[float, ...]
    paint: Paint
    form: Form = "lines"
    origin: tuple[float, float] = (0, 0)


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    paint: Paint
    radius: float = 0.0


class Text(NamedTuple):
    x: float
    y: float  # of the baseline
    text: str
    anchor: str = "start"  # or "middle", "end"
    colour: str = INK
    upright: bool = False  # runs from the bottom to the top


Shape = Path | Box | Text


@dataclass
class Scene:
    width: float
    height: float
    shapes: list[Shape] = field(default_factory=list)


def moved(shape: Shape, right: float) -> Shape:
    if isinstance(shape, Path):
        return shape._replace(origin=(shape.origin[0] + right, shape.origin[1]))
    return shape._replace(x=shape.x + right)


def text_block(
    x: float, middle: float, lines: Sequence[str], anchor: str = "start", colour: str = INK
) -> list[Shape]:
    """Set lines of text so that they are centred on a height."""
    baseline = middle - (len(lines) - 1) * LINE_HEIGHT / 2 + 0.35 * FONT_SIZE
    return [
        Text(x, baseline + row * LINE_HEIGHT, line, anchor, colour)
        for row, line in enumerate(lines)
    ]
