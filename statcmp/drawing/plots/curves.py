"""Lines with bands: ECDFs, convergence, and ERT against dimension."""

from collections.abc import Mapping, Sequence

import numpy as np

from statcmp.analysis.curves import Curve
from statcmp.drawing.marks import Marks
from statcmp.drawing.plots.axes import Axis, frame_for
from statcmp.drawing.plots.names import legend
from statcmp.drawing.scene import COLUMN_WIDTH, Paint, Path, Scene, Shape
from statcmp.study import Floats

_HEIGHT = 150.0


def plot_curves(
    curves: Sequence[Curve],
    x_axis: Axis,
    y_axis: Axis,
    marks: Marks,
    *,
    steps: bool = False,
    bands: bool = True,
    ends: Mapping[str, float] | None = None,
) -> Scene:
    """Draw the curves; as `steps` that run on to the right edge, with a bar at their `ends`."""
    frame = frame_for(x_axis, y_axis, COLUMN_WIDTH, _HEIGHT)
    areas: list[Shape] = []
    lines: list[Shape] = []
    markers: list[Shape] = []
    opacity = min(0.16, max(0.55 / max(len(curves), 1), 0.03))
    for index, curve in enumerate(curves):
        mark = marks[curve.algorithm]
        x, heights = frame.across(curve.x), frame.up([curve.y, curve.low, curve.high])
        if steps:
            x, heights = np.append(x, frame.right).repeat(2)[1:-1], heights.repeat(2, axis=1)
        y, low, high = heights
        if bands and (wide := (low != high) | (not steps)).sum() > 1:
            outline = _flat(x[wide], low[wide]) + _flat(x[wide][::-1], high[wide][::-1])
            areas.append(Path(outline, Paint(fill=mark.colour, opacity=opacity)))
        if len(x) > 1:
            lines.append(Path(_flat(x, y), mark.line))
        marked = x
        if steps or len(x) > 8:  # staggered, so that equal curves show all their markers
            marked = x[0] + (x[-1] - x[0]) * (np.arange(3) + (index + 1) / (len(curves) + 1)) / 3
        if len(x):
            markers += map(mark.at, marked.tolist(), np.interp(marked, x, y).tolist())
        if ends and curve.algorithm in ends:
            end = float(frame.across(ends[curve.algorithm]))
            level = float(np.interp(end, x, y))
            markers.append(Path((end, level - 4, end, level + 4), Paint(mark.colour, 1.2)))
    entries = tuple((curve.algorithm, marks[curve.algorithm]) for curve in curves)
    names, bottom = legend(entries, _HEIGHT + 2)
    return Scene(COLUMN_WIDTH, bottom, [*areas, *frame.shapes, *lines, *markers, *names])


def _flat(x: Floats, y: Floats) -> tuple[float, ...]:
    points = np.empty(2 * len(x))
    points[::2], points[1::2] = x, y
    return tuple(points.tolist())
