"""Find a table's header, and drop the titles, comments and margins round its rows."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import accumulate

import numpy as np
import pyarrow.compute as pc

from statcmp.reading.tables.numbers import is_missing, is_numeral
from statcmp.reading.tables.sheet import Sheet
from statcmp.reading.tables.titles import ROLE_TITLES, key_of

Row = Sequence[str]
TITLE_JOINT = " / "  # between the upper and the lower title, in a header of two rows
_KNOWN_TITLES = {title for titles in ROLE_TITLES.values() for title in titles if len(title) > 1}


def blocks(grid: Sheet) -> list[Sheet]:
    """Cut apart tables that stand one above another, with one header and a caption each."""
    if grid.header_line or len(grid.columns) < 2:
        return [grid]
    is_wide = np.any([column.filled for column in grid.columns[1:]], axis=0)
    starts = np.flatnonzero(~is_wide[:-1] & is_wide[1:])  # a lone cell, with a row below it
    headers = list(zip(*(c.cells.take(starts + 1).to_pylist() for c in grid.columns), strict=True))
    starts = starts[np.array([header == headers[0] for header in headers], bool)]
    names = grid.columns[0].cells.take(starts).to_pylist()
    is_distinct = len(set(names)) == len(names) > 1 and starts[0] + 1 == is_wide.argmax()
    if not is_distinct or _is_comment(names) or _is_data(headers[0], []):
        return [grid]
    parts = map(grid.rows, map(slice, [0, *starts[1:]], [*starts[1:], None]))
    return [replace(next(parts), tab=f"{grid.tab} {name}".strip()) for name in names]


def below_header(grid: Sheet) -> Sheet:
    """Return a sheet with its titles, and with the rows and columns that hold its data."""
    if grid.header_line:
        return grid
    if (delimiter := grid.columns[0].delimiter) == "|":  # Markdown has a rule below its header
        grid = grid.rows(~np.all([column.matches("^[-:]*$") for column in grid.columns], axis=0))
    if not (top := list(zip(*(column[:60] for column in grid.columns), strict=True))):
        return replace(grid, columns=[])
    widths = Counter(map(_filled, [row for row in top if not _is_comment(row)] or top))
    usual = max(widths, key=lambda width: (widths[width], width))
    start, end = _header_rows(top, usual)
    body = grid.rows(slice(end, None))
    filled = np.array([column.filled for column in body.columns])
    keep = ~(np.asarray(pc.starts_with(body.columns[0].cells, "#")) & (filled.sum(axis=0) < usual))
    if has_header := end > start:  # files that were joined repeat their header
        titled = [pair for pair in zip(body.columns, top[end - 1], strict=True) if pair[1]]
        keep &= ~np.all([np.asarray(pc.equal(c.cells, title)) for c, title in titled], axis=0)
    titles = _titles(top[start:end], delimiter) or [""] * len(filled)
    used = [n for n, title in enumerate(titles) if title or (filled[n] & keep).any()]
    names = [titles[n] if has_header else str(place) for place, n in enumerate(used, 1)]
    columns = [replace(body.columns[n], title=name) for n, name in zip(used, names, strict=True)]
    caption = " ".join(cell for row in top[:start] for cell in row if cell)
    sheet = replace(body, columns=columns, has_header=has_header, caption=caption)
    return replace(sheet, header_line=int(grid.lines[max(start, end - 1)])).rows(keep)


def _header_rows(top: Sequence[Row], usual: int) -> tuple[int, int]:
    """Return where the header starts and ends: it has two rows, one, or none."""

    def is_full(row: Row) -> bool:  # an index column has no title, and curves may be short
        is_curve = _filled(row) > 1 and all(map(is_numeral, filter(None, row)))
        return _filled(row) + (not row[0]) >= usual or is_curve

    comments_last = sorted(range(len(top)), key=lambda index: _is_comment(top[index]))
    at = next(index for index in comments_last if is_full(top[index]))
    if _is_data(top[at], top[at + 1 :]):
        # The header may be a comment, as NumPy saves it, or may lack some titles.
        above = [cell for cell in top[at - 1] if cell not in ("", "#")] if at else []
        if len(above) < max(usual - (not _is_comment(top[at - 1])), 2):
            return at, at
        at -= 1
    if top[at + 2 :] and _is_upper(*top[at : at + 2]) and not _is_data(top[at + 1], top[at + 2 :]):
        return at, at + 2
    has_upper = at and _is_upper(top[at - 1], top[at]) and not _is_comment(top[at - 1])
    return at - 1 if has_upper else at, at + 1


def _is_data(row: Row, below: Sequence[Row]) -> bool:
    """Tell a row of results from a header, whose titles may be numbers too."""
    numerals = list(filter(is_numeral, row))
    if not numerals or any(key_of(cell) in _KNOWN_TITLES for cell in row):
        return False
    has_fractions = any(re.search(r"\d[.,]\d", cell) for each in below for cell in each)
    for first in (0, 1):
        is_count = numerals == [str(first + number) for number in range(len(numerals))]
        if is_count and (len(numerals) > 4 or (has_fractions and len(numerals) > first)):
            return False
    for n, (cell, under) in enumerate(zip(row, next(iter(below), row), strict=True)):
        is_gap = is_missing(under) or (n and is_missing(cell))
        if not is_gap and (is_numeral(cell) != is_numeral(under) or not (n or cell)):
            return False
    return True


def _is_upper(upper: Row, lower: Row) -> bool:
    """Tell whether the lower row repeats its titles, and the upper one tells them apart."""
    is_partial = any(upper[1:]) and (not all(upper[1:]) or len(set(upper)) < len(upper))
    return is_partial and _repeats(lower) and not _repeats(_titles([upper, lower], ""))


def _titles(rows: Sequence[Row], delimiter: str) -> list[str]:
    if len(rows) == 2:  # an upper title spans the empty cells after it
        uppers: Iterable[str] = accumulate(rows[0], lambda left, cell: cell or left)
        parts = [(a, b) if own or b else () for a, own, b in zip(uppers, *rows, strict=True)]
        return [TITLE_JOINT.join(dict.fromkeys(filter(None, own))) for own in parts]
    if rows and rows[0][0] == "#" and delimiter == " ":
        return [*rows[0][1:], ""]
    return [rows[0][0].removeprefix("#").strip() or rows[0][0], *rows[0][1:]] if rows else []


def _filled(row: Row) -> int:
    return sum(map(bool, row))


def _repeats(row: Row) -> bool:
    return len(set(row) - {""}) < _filled(row)


def _is_comment(row: Row) -> bool:
    return row[0].startswith("#")
