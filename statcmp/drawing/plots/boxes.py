"""Notched box plots, an algorithm a row."""

from collections.abc import Sequence

import numpy as np

from statcmp.analysis.curves import Spread
from statcmp.drawing.marks import Marks
from statcmp.drawing.plots.axes import X_AXIS_HEIGHT, Axis, Frame
from statcmp.drawing.plots.names import named_rows
from statcmp.drawing.scene import COLUMN_WIDTH, INK, MUTED, Paint, Path, Scene, text_block
from statcmp.drawing.text import width_of


def plot_boxes(spreads: Sequence[Spread], axis: Axis, marks: Marks) -> Scene:
    rows = named_rows([spread.algorithm for spread in spreads], marks, 2)
    failed = [f"{spread.failures} failed" if spread.failures else "" for spread in spreads]
    right = COLUMN_WIDTH - 4 - max(map(width_of, failed))
    frame = Frame(rows.right, 2, right, rows.bottom, axis)
    shapes = [*frame.shapes, *rows.shapes]
    for spread, y, note in zip(spreads, rows.middles, failed, strict=True):
        if note:
            shapes += text_block(right + 2, y, [note], colour=MUTED)
        if np.isinf(spread.quartiles[0]):
            continue
        least, lower, median, upper, most = frame.across(spread.quartiles).tolist()
        notch = spread.quartiles[2] + np.array([-1, 1]) * np.nan_to_num(spread.notch, posinf=0)
        start, end = np.clip(frame.across(notch), lower, upper).tolist()
        half = [(lower, 4), (start, 4), (median, 2), (end, 4), (upper, 4)]
        outline = [(x, y - reach) for x, reach in half] + [
            (x, y + reach) for x, reach in half[::-1]
        ]
        colour = marks[spread.algorithm].colour
        shapes += [
            Path((least, y, lower, y), Paint(colour, 0.6)),
            Path((upper, y, max(most, upper), y), Paint(colour, 0.6)),
            Path(sum(outline, ()), Paint(colour, 0.6, fill=colour, opacity=0.25)),
            Path((median, y - 2, median, y + 2), Paint(INK, 1.0)),
        ]
    return Scene(COLUMN_WIDTH, rows.bottom + X_AXIS_HEIGHT, shapes)
