"""The line and letter display: algorithms that share a letter were not told apart."""

from collections.abc import Sequence
from string import ascii_lowercase

from statcmp.drawing.marks import Marks
from statcmp.drawing.plots.names import named_rows
from statcmp.drawing.scene import Box, Paint, Scene, text_block

_BAR = Paint(fill="#d5e3f0")


def plot_groups(names: Sequence[str], groups: Sequence[Sequence[int]], marks: Marks) -> Scene:
    """Give each group a column. Its bar breaks at every algorithm that is no member."""
    rows = named_rows(names, marks, 2)
    pitch = 11 if len(groups) <= len(ascii_lowercase) else 15
    shapes = list(rows.shapes)
    for column, group in enumerate(groups):
        x = rows.right + (column + 0.5) * pitch
        lap, letter = divmod(column, len(ascii_lowercase))
        starts = [row for row in group if row - 1 not in group]
        ends = [row for row in group if row + 1 not in group]
        for start, end in zip(starts, ends, strict=True):
            top, height = rows.middles[start] - 5, (end - start) * rows.pitch + 10
            shapes.append(Box(x - pitch / 2 + 1, top, pitch - 2, height, _BAR, 4))
        for row in group:
            label = f"{ascii_lowercase[letter]}{lap or ''}"
            shapes += text_block(x, rows.middles[row], [label], "middle")
    return Scene(rows.right + len(groups) * pitch + 2, rows.bottom + 2, shapes)
