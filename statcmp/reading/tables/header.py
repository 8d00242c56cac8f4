"""Find a table's header below any titles, and drop its comments, repeated headers and margins."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from itertools import chain

import numpy as np
import pyarrow.compute as pc

from statcmp.reading.tables.numbers import is_numeral
from statcmp.reading.tables.sheet import Sheet, as_mask
from statcmp.reading.tables.table import LazyColumns, Table, with_full_top

_SAMPLE = 60  # rows


def below_header(grids: Iterable[Sheet]) -> Table | None:
    grids = with_full_top(grids)
    if not (first := next(grids, None)):
        return None
    top = list(zip(*(column[:_SAMPLE].to_pylist() for column in first.columns), strict=True))
    data = [row for row in top if not _is_comment(row)] or top
    usual = max(Counter(map(_filled, data)).items(), key=lambda item: item[::-1])[0]
    at = _header_row(top, usual)
    header = dict(enumerate([top[at][0].removeprefix("#").strip() or top[at][0], *top[at][1:]]))
    line, used = int(first.lines[at]), {column for column, title in header.items() if title}

    def body(grid: Sheet) -> Sheet:
        keep = grid.lines > line
        titles = ((grid.column(column), text) for column, text in enumerate(top[at]))
        keep &= ~np.all([as_mask(pc.equal(cells, text)) for cells, text in titles if text], axis=0)
        filled = np.array([~grid.blank(column) for column in range(len(grid.columns))])
        keep &= ~(as_mask(pc.starts_with(grid.columns[0], "#")) & (filled.sum(axis=0) < usual))
        used.update(np.flatnonzero((filled & keep).any(axis=1)).tolist())
        return grid.rows(keep)

    def titled(grid: Sheet) -> Sheet:
        columns = LazyColumns(lambda column: grid.column(kept[column]), len(kept))
        return replace(grid, header=titles, header_line=line, columns=columns)

    table = Table.of(map(body, chain([first], grids)))
    kept = sorted(used)
    titles = [header.get(column, "") for column in kept]
    return table.map(titled)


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
