"""Demšar's critical-difference diagram."""

from collections.abc import Sequence
from math import ceil

from statcmp.drawing.marks import Marks
from statcmp.drawing.scene import (
    COLUMN_WIDTH,
    INK,
    MUTED,
    Box,
    Paint,
    Path,
    Scene,
    Shape,
    text_block,
)
from statcmp.drawing.text import LINE_HEIGHT, width_of, wrap


def plot_mean_ranks(
    names: Sequence[str],
    ranks: Sequence[float],
    bars: Sequence[tuple[int, int]],
    critical_difference: float | None,
    marks: Marks,
) -> Scene:
    """Draw algorithms in the order of their mean ranks, with bars from one to another."""
    size, half = len(names), ceil(len(names) / 2)
    labels = [wrap(name, 105) for name in names]
    margin = 16 + max(width_of(line) for label in labels for line in label)
    length = max(COLUMN_WIDTH - 2 * margin, 100, 7 * size)

    def place(rank: float) -> float:
        return margin + (rank - 1) / (size - 1) * length

    shapes: list[Shape] = []
    axis = 22.0
    shapes += text_block(margin + length / 2, 5, ["mean rank"], "middle")
    shapes.append(Path((place(1), axis, place(size), axis), Paint(INK)))
    for tick in range(1, size + 1, ceil(size * 12 / length)):
        shapes.append(Path((place(tick), axis - 2.5, place(tick), axis), Paint(INK)))
        shapes += text_block(place(tick), axis - 7.5, [str(tick)], "middle", MUTED)

    top, pitch = axis + 10 + 4.5 * len(bars), max(map(len, labels)) * LINE_HEIGHT + 1.5
    for index, (name, rank) in enumerate(zip(names, ranks, strict=True)):
        side = -1 if index < half else 1
        x, y = place(rank), top + (min(index, size - 1 - index) + 0.3) * pitch
        end = place(1 if side < 0 else size) + 7 * side
        shapes += [Path((x, axis, x, y, end, y), Paint(marks[name].colour)), marks[name].at(end, y)]
        shapes += text_block(end + 6 * side, y, labels[index], "end" if side < 0 else "start")
    for row, (first, last) in enumerate(bars):
        y = axis + 5 + 4.5 * row
        shapes.append(Path((place(ranks[first]), y, place(ranks[last]), y), Paint(INK, 1.3)))
        for rank in ranks[first : last + 1]:
            shapes.append(Box(place(rank) - 1.3, y - 1.3, 2.6, 2.6, Paint(fill=INK), 1.3))

    bottom = top + half * pitch
    if critical_difference:
        end = place(min(1 + critical_difference, size))
        shapes.append(Path((place(1), bottom + 2, end, bottom + 2), Paint(INK, 0.9)))
        shapes += text_block(
            place(1), bottom + 9, [f"critical difference {critical_difference:.2f}"]
        )
        bottom += 15
    return Scene(2 * margin + length, bottom, shapes)
