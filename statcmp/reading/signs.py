"""Read a ready table of test outcomes: `+`, `-` or `0` for each pair of algorithms."""

import re
from pathlib import Path

from statcmp.errors import StatcmpError, suggest
from statcmp.reading.files import File
from statcmp.reading.sources import printable
from statcmp.reading.tables.load import load_grids

_SIGNS = {"": "", "+": "+"} | dict.fromkeys("-−–", "-") | dict.fromkeys(["0", "0.0", *"=~≈"], "0")
_FORM = "Write a first row of names, then a row for each: its name, and +, - or 0 in each column."


def read_signs(path: str | Path) -> tuple[str, list[str], list[list[str]]]:
    """Return the corner cell, the names, and the square of signs, with "" where there is none.

    Rows come in the columns' order. One triangle will do, even without its empty row and column.
    """
    file = File(printable(str(path)), str(path))
    if Path(path).exists() and not Path(path).is_file():
        raise StatcmpError(f"{file.name} is no regular file. Give the path of a table.")
    grids = load_grids(file, None)
    if len(grids) > 1:
        raise StatcmpError(f"{file.name} has {len(grids)} sheets. Save the table of signs alone.")
    rows = {
        int(line): [_unguarded(cell) for cell in cells]
        for grid in grids
        for line, *cells in zip(grid.lines, *(c.to_pylist() for c in grid.columns), strict=True)
    }
    (first, (corner, *columns)), *body = _table(rows, file.name)

    def fault(line: int, message: str) -> StatcmpError:
        return StatcmpError(f"{file.name}, line {line}: {message}")

    titles = list(filter(None, columns))
    if twice := next((title for title in titles if titles.count(title) > 1), None):
        raise fault(first, f'two columns are called "{twice}". Rename one.')
    signs: dict[str, dict[str, str]] = {}
    for line, (name, *cells) in body:
        if not name or name in signs:
            cause = f'a second row is called "{name}"' if name else "the row has no name"
            raise fault(line, f"{cause}. Give each row its own.")
        signs[name] = {}
        for title, cell in zip(columns, cells, strict=True):
            if cell and not title:
                raise fault(line, "the row has more cells than the first row has names. " + _FORM)
            if cell not in _SIGNS and title != name:
                raise fault(line, f'"{cell[:40]}" under "{title}" is no sign. Write +, - or 0.')
            signs[name][title] = _SIGNS.get(cell, "")

    # A triangle may lack the column of its first row, or (the lower one) of its last.
    row_names = list(signs)
    extra = [name for name in row_names if name not in titles]
    lacking = [title for title in titles if title not in signs]
    ends = {(row_names[0], titles[-1]), (row_names[-1], titles[0])}
    if extra and not (len(extra) == 1 and _is_triangle(signs, extra[0], lacking, ends)):
        line = body[row_names.index(extra[0])][0]
        raise fault(
            line, f'no column is called "{extra[0]}". {suggest(extra[0], lacking or titles)}'
        )
    names = extra + titles if extra == row_names[:1] else titles + extra
    return corner, names, [[signs.get(a, {}).get(b, "") for b in names] for a in names]


def _is_triangle(
    signs: dict[str, dict[str, str]], extra: str, lacking: list[str], ends: set[tuple[str, str]]
) -> bool:
    """Tell a row that has no column by design from one with a mistyped name."""
    at_an_end = any(extra == row and lacking in ([], [column]) for row, column in ends)
    return at_an_end and all(signs[extra].get(title) for title in lacking)


def _unguarded(cell: str) -> str:
    return re.sub(r"^'(?=[-=+@])", "", cell)


def _table(rows: dict[int, list[str]], name: str) -> list[tuple[int, list[str]]]:
    """Return the header and the rows, less titles, footnotes, margins and an index column."""
    signed = [
        n for n, cells in rows.items() if any(c in _SIGNS for c in list(filter(None, cells))[1:])
    ]
    wide = [n for n, cells in rows.items() if sum(map(bool, cells)) > 1 or any(cells[1:])]
    if not signed or wide[0] == signed[-1]:
        raise StatcmpError(f"{name} is no table of signs. {_FORM}")
    first = max((n for n in wide if n < signed[0]), default=signed[0])
    names = set(rows[first])
    table = {
        n: cells
        for n, cells in rows.items()
        if n >= first and (n <= signed[-1] or n in wide or names & set(cells) - {""})
    }
    columns = [column for column in zip(*table.values(), strict=True) if any(column)]
    if (
        len(columns) > 2
        and not columns[0][0]
        and all(map(str.isdecimal, columns[0][1:]))
        and names.isdisjoint(columns[0][1:])
        and not names.isdisjoint(filter(None, columns[1][1:]))
    ):
        del columns[0]
    return list(zip(table, map(list, zip(*columns, strict=True)), strict=True))
