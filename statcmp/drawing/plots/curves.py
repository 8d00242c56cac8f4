"""Lines with bands: ECDFs, convergence, and ERT against dimension."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from itertools import accumulate, pairwise

import numpy as np

from statcmp.analysis.curves import Curve
from statcmp.drawing.marks import Marks
from statcmp.drawing.plots.axes import Axis, frame_for
from statcmp.drawing.plots.names import legend
from statcmp.drawing.scene import COLUMN_WIDTH, Form, Paint, Path, Scene, Shape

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
    form: Form = "stairs" if steps else "lines"
    opacity = min(0.16, max(0.55 / max(len(curves), 1), 0.03))
    # All curves are scaled in one go: a small array costs NumPy as much as a large one.
    parts = [
        np.concatenate([getattr(c, name) for c in curves]) for name in ("x", "y", "low", "high")
    ]
    across, up = frame.across(parts[0]).tolist(), frame.up(parts[1:]).tolist()
    bounds = pairwise(accumulate((len(curve.x) for curve in curves), initial=0))
    for index, (curve, (start, end)) in enumerate(zip(curves, bounds, strict=True)):
        mark = marks[curve.algorithm]
        x, (y, low, high) = across[start:end], (heights[start:end] for heights in up)
        if steps:
            x = _doubled([*x, frame.right])[1:-1]
            y, low, high = _doubled(y), _doubled(low), _doubled(high)
        wide = [at for at in range(len(x)) if low[at] != high[at] or not steps]
        if bands and len(wide) > 1:
            part = slice(wide[0], wide[-1] + 1)
            outline = _flat(x[part] + x[part][::-1], low[part] + high[part][::-1])
            areas.append(Path(outline, Paint(fill=mark.colour, opacity=opacity), form))
        if len(x) > 1:
            lines.append(Path(_flat(x, y), mark.line, form))
        marked = x
        if steps or len(x) > 8:  # staggered, so that equal curves show all their markers
            offset = (index + 1) / (len(curves) + 1)
            marked = [x[0] + (x[-1] - x[0]) * (third + offset) / 3 for third in range(3)]
        markers += [mark.at(place, _height_at(place, x, y)) for place in marked]
        if ends and curve.algorithm in ends:
            place = float(frame.across(ends[curve.algorithm]))
            level = _height_at(place, x, y)
            markers.append(Path((place, level - 4, place, level + 4), Paint(mark.colour, 1.2)))
    entries = tuple((curve.algorithm, marks[curve.algorithm]) for curve in curves)
    names, bottom = legend(entries, _HEIGHT + 2)
    return Scene(COLUMN_WIDTH, bottom, [*areas, *frame.shapes, *lines, *markers, *names])


def _flat(x: list[float], y: list[float]) -> tuple[float, ...]:
    points = x + y
    points[::2], points[1::2] = x, y
    return tuple(points)


def _doubled(lengths: list[float]) -> list[float]:
    return list(_flat(lengths, lengths))


def _height_at(place: float, x: list[float], y: list[float]) -> float:
    after = bisect_right(x, place)
    if after == len(x):
        return y[-1]
    return y[after] + (y[after - 1] - y[after]) * (x[after] - place) / (x[after] - x[after - 1])
