"""Find a table's header below any titles, and drop its comments, repeated headers and margins."""

from collections import Counter
from dataclasses import replace

import numpy as np
import pyarrow.compute as pc

from statcmp.reading.tables.numbers import is_numeral
from statcmp.reading.tables.sheet import Sheet, as_mask

_SAMPLE = 60  # rows


def below_header(grid: Sheet) -> Sheet:
    top = list(zip(*(column[:_SAMPLE].to_pylist() for column in grid.columns), strict=True))
    data = [row for row in top if not _is_comment(row)] or top
    usual = max(Counter(map(_filled, data)).items(), key=lambda item: item[::-1])[0]
    at = _header_row(top, usual)
    header = [top[at][0].removeprefix("#").strip() or top[at][0], *top[at][1:]]

    keep = np.arange(len(grid)) > at
    titles = zip(grid.columns, top[at], strict=True)
    keep &= ~np.all([as_mask(pc.equal(cells, title)) for cells, title in titles if title], axis=0)
    filled = np.array([~grid.blank(column) for column in range(len(header))])
    keep &= ~(as_mask(pc.starts_with(grid.columns[0], "#")) & (filled.sum(axis=0) < usual))
    used = [column for column, title in enumerate(header) if title or filled[column][keep].any()]
    return replace(
        grid,
        header=[header[column] for column in used],
        header_line=int(grid.lines[at]),
        columns=[grid.columns[column] for column in used],
    ).rows(keep)


def _header_row(top: list[tuple[str, ...]], usual: int) -> int:
    """Return the first row that is as full as the data, bar the title of an index column."""
    full = [i for i, row in enumerate(top) if _filled(row) + (not row[0]) >= usual]
    first = next((i for i in full if not _is_comment(top[i])), full[0])
    # If that is data, the header may be a comment, as NumPy saves it, or may lack a title.
    is_data = first > 0 and any(map(is_numeral, top[first]))
    return first - 1 if is_data and _filled(top[first - 1]) >= max(usual - 1, 2) else first


def _filled(row: tuple[str, ...]) -> int:
    return sum(map(bool, row))


def _is_comment(row: tuple[str, ...]) -> bool:
    return row[0].startswith("#")
