"""Read a ready table of test outcomes: `+`, `-` or `0` for each pair of algorithms."""

import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from statcmp.errors import StatcmpError, suggest
from statcmp.model import Bools, Floats
from statcmp.reading.files import File, printable
from statcmp.reading.tables.load import load_sheets

_SPELLINGS = {1: "+ 1 +1 1.0", -1: "- − – -1 -1.0", 0: "0 = ~ ≈ 0.0 -0.0 ?"}
_SIGNS = {word: float(sign) for sign, words in _SPELLINGS.items() for word in words.split()}
_FORM = "Write a first row of names, then a row for each: its name, and +, - or 0 in each column."


class SignTable(NamedTuple):
    corner: str  # the cell above the rows' names
    names: list[str]
    signs: Floats  # 1, -1 or 0, for both orders of a pair; NaN where it was not tested
    unjudged: Bools  # where the table says "?"; the sign is then 0


def read_signs(table: Any) -> SignTable:
    """Read a file, a DataFrame or a list of rows.

    Rows come in the columns' order. One triangle will do, even without its empty row and column.
    """
    is_file = isinstance(table, str | os.PathLike)
    source = printable(str(table)) if is_file else "The table"
    grid = _trimmed(_load(File(source, str(table))), source) if is_file else _grid_of(table)
    cells = _checked(grid, source)
    titles, rows = list(cells.columns), list(cells.index)
    extra, lacking = [n for n in rows if n not in titles], [n for n in titles if n not in rows]
    # A triangle has one row without a column, at its top or bottom. Any other is mistyped.
    ends = [(rows[0], titles[-1]), (rows[-1], titles[0])]
    is_at_end = any(extra == [row] and lacking in ([], [title]) for row, title in ends)
    if extra and not (is_at_end and all(cells.loc[extra[0], lacking])):
        fault = f'no column is called "{extra[0]}". {suggest(extra[0], lacking or titles)}'
        raise StatcmpError(f"{source}, line {grid.index[rows.index(extra[0]) + 1]}: {fault}")
    names = extra + titles if extra == rows[:1] else titles + extra
    square = cells.reindex(index=names, columns=names, fill_value="").to_numpy(copy=True)
    np.fill_diagonal(square, "0")
    signs = np.array([[_SIGNS.get(cell, np.nan) for cell in row] for row in square])
    for a, b in np.argwhere(abs(signs + signs.T) > 0)[:1]:
        raise StatcmpError(
            f"{source}: {names[a]} against {names[b]} is {square[a, b]}, but the reverse is "
            f"{square[b, a]}. Mend one of them, or leave one triangle empty."
        )
    unjudged = (square == "?") | (square.T == "?")
    return SignTable(grid.iloc[0, 0], names, np.where(np.isnan(signs), -signs.T, signs), unjudged)


def _load(file: File) -> pd.DataFrame:
    """Return a file's cells, by line."""
    if Path(file.path).exists() and not Path(file.path).is_file():
        raise StatcmpError(f"{file.name} is no regular file. Give the path of a table.")
    if len(sheets := load_sheets(file, None)) > 1:
        raise StatcmpError(f"{file.name} has {len(sheets)} sheets. Save the table of signs alone.")
    guard, rows = re.compile(r"^'(?=[-=+@])"), {}  # it keeps spreadsheets from seeing a formula
    for sheet in sheets:
        rows = {0: sheet.titles} if sheet.header_line else {}
        for line, *cells in zip(sheet.lines, *(c[:] for c in sheet.columns), strict=True):
            rows[line] = [guard.sub("", cell) for cell in cells]
    return pd.DataFrame.from_dict(rows, orient="index", dtype=object)


def _grid_of(table: Any) -> pd.DataFrame:
    if isinstance(table, Mapping):  # its keys could be rows or columns, which turns every arrow
        raise StatcmpError('Give a DataFrame, such as  DataFrame.from_dict(table, orient="index").')
    if (frame := pd.DataFrame(table)).empty:
        raise StatcmpError(f"The table is empty. {_FORM}")
    if frame.shape[1] == len(frame) + 1:  # the names are still a column
        frame = frame.set_index(frame.columns[0])
    elif isinstance(frame.index, pd.RangeIndex) and frame.shape[1] == len(frame):
        frame.index = frame.columns
    rows = [[frame.index.name or frame.columns.name, *frame.columns], *frame.itertuples()]
    texts = [["" if pd.isna(cell) else str(cell).strip() for cell in row] for row in rows]
    return pd.DataFrame(texts, range(1, len(rows) + 1), dtype=object)


def _trimmed(grid: pd.DataFrame, source: str) -> pd.DataFrame:
    """Drop titles and footnotes, empty columns, and a column that numbers the rows."""
    filled, lines = grid != "", grid.index
    signed = lines[(grid.isin(list(_SIGNS)) & (filled.cumsum(axis=1) > 1)).any(axis=1)]
    wide = lines[filled.iloc[:, 1:].any(axis=1)]
    if signed.empty or wide[0] == signed[-1]:
        raise StatcmpError(f"{source} is no table of signs. {_FORM}")
    first = max(wide[wide < signed[0]], default=signed[0])
    is_row = (filled.sum(axis=1) > 1) | (grid.isin(list(grid.loc[first])) & filled).any(axis=1)
    grid = grid[(lines >= first) & ((lines <= signed[-1]) | is_row)]
    grid = grid.loc[:, (grid != "").any()]
    (title, *numbers), (_, *names) = grid.iloc[:, 0], grid.iloc[:, 1]
    titles = set(grid.iloc[0]) - {""}
    is_index = not title and all(map(str.isdecimal, numbers)) and titles.isdisjoint(numbers)
    return grid.iloc[:, 1:] if is_index and titles & set(names) else grid


def _checked(grid: pd.DataFrame, source: str) -> pd.DataFrame:
    """Return the cells below the header, by the names of their rows and columns."""
    (_, *titles), *rows = grid.to_numpy().tolist()
    names = [row[0] for row in rows]

    def fault(row: int, message: str) -> StatcmpError:
        return StatcmpError(f"{source}, line {grid.index[row]}: {message}")

    if twice := [title for title in titles if title and titles.count(title) > 1]:
        raise fault(0, f'two columns are called "{twice[0]}". Rename one.')
    for row, (name, *cells) in enumerate(rows, 1):
        if not name or names.index(name) < row - 1:
            cause = f'a second row is called "{name}"' if name else "the row has no name"
            raise fault(row, f"{cause}. Give each row its own.")
        for title, cell in zip(titles, cells, strict=True):
            if cell and not title:
                raise fault(row, f"the row has more cells than there are names. {_FORM}")
            if cell and cell not in _SIGNS and title != name:
                remedy = "Write +, -, 0, or ? for not judged."
                raise fault(row, f'"{cell[:40]}" under "{title}" is no sign. {remedy}')
    cells = pd.DataFrame([row[1:] for row in rows], names, titles, dtype=object)
    return cells.loc[:, cells.columns != ""]
