"""Algorithms' names beside a plot: as a legend below it, or as its rows."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import ceil

from statcmp.drawing.marks import Mark, Marks
from statcmp.drawing.scene import COLUMN_WIDTH, Path, Shape, text_block
from statcmp.drawing.text import LINE_HEIGHT, width_of, wrap

_SAMPLE = 19.0


@lru_cache(maxsize=16)
def legend(entries: tuple[tuple[str, Mark], ...], top: float) -> tuple[list[Shape], float]:
    """Return a legend in as many columns as fit, and the height at which it ends."""
    room = COLUMN_WIDTH - 8
    names = [wrap(name, room / (2 if len(entries) > 8 else 1) - _SAMPLE - 4) for name, _ in entries]
    widest = _SAMPLE + 4 + max((width_of(line) for name in names for line in name), default=0)
    rows = ceil(len(entries) / max(room // widest, 1))
    columns = ceil(len(entries) / max(rows, 1))
    pitch = min(room / max(columns, 1), widest + 12)
    shapes: list[Shape] = []
    y = bottom = top
    for index, (lines, (_, mark)) in enumerate(zip(names, entries, strict=True)):
        x = (COLUMN_WIDTH - pitch * columns) / 2 + pitch * (index // rows)
        y = top if index % rows == 0 else y
        first = y + LINE_HEIGHT / 2
        shapes += [Path((x, first, x + 16, first), mark.line), mark.at(x + 8, first)]
        shapes += text_block(x + _SAMPLE, y + len(lines) * LINE_HEIGHT / 2, lines)
        y += len(lines) * LINE_HEIGHT
        bottom = max(bottom, y)
    return shapes, bottom + 2


@dataclass(frozen=True)
class Rows:
    shapes: list[Shape]
    middles: list[float]
    pitch: float
    right: float
    bottom: float


def named_rows(names: Sequence[str], marks: Marks, top: float) -> Rows:
    """Set names at the left edge, each with its marker, in rows of one height."""
    wrapped = [wrap(name, 105) for name in names]
    width = max(width_of(line) for lines in wrapped for line in lines)
    pitch = max(map(len, wrapped)) * LINE_HEIGHT + 3.5
    middles = [top + (row + 0.5) * pitch for row in range(len(names))]
    shapes: list[Shape] = []
    for name, lines, y in zip(names, wrapped, middles, strict=True):
        shapes += [*text_block(width + 2, y, lines, "end"), marks[name].at(width + 8, y)]
    return Rows(shapes, middles, pitch, width + 14, top + len(names) * pitch)
