"""A table with several columns of values: one for each algorithm, or else each run or function."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile

import numpy as np
import pyarrow as pa

from statcmp.reading.batch import Batch, Context
from statcmp.reading.tables.labels import Problems, combine, role_labels
from statcmp.reading.tables.numbers import mostly_numbers, read_numbers
from statcmp.reading.tables.roles import Roles, find_roles, require_given
from statcmp.reading.tables.rows import read_rows
from statcmp.reading.tables.sheet import Sheet
from statcmp.reading.tables.trim import STATISTIC, no_runs, results_only
from statcmp.study import Floats

NAME = "wide table"
_NO_ALGORITHM = re.compile(
    r"n|m|d|id|no|nr|size|nodes|edges|bks|bestknown|opt|lb|ub|gen|generation|iter|iteration|step|"
    r"epoch|evaluation|year"
)


def recognise(sheet: Sheet, context: Context) -> bool:
    return len(sheet.header) > 1


def read(sheet: Sheet, context: Context) -> Iterator[Batch]:
    sheet = results_only(sheet, context)
    roles = find_roles(sheet, context)
    require_given(roles, context)
    role = "algorithm" if "algorithms" in roles else roles.numbered() or "algorithm"
    _name_rows(roles, role)
    columns = roles.columns.pop("algorithms", None) or _result_columns(roles, context)
    titles = [sheet.header[column] for column in columns]
    if len(set(titles)) < len(titles):
        twice = next(title for title in titles if titles.count(title) > 1)
        raise sheet.error(f'two columns are called "{twice}". Rename one.')
    values = np.array([read_numbers(sheet, column) for column in columns])
    # A gap is a run that was not made; NaN is a run without a result.
    present = ~np.isnan(values) | [sheet.matches(column, "(?i)nan") for column in columns]
    context.note_lines(
        sheet.name, sheet.lines[~present.all(axis=0)], "a cell is empty", "no run there"
    )
    if not present.any():
        raise no_runs(sheet, "empty cells")
    added = {role: np.array(titles, object)[np.nonzero(present)[0]]}
    rows = np.nonzero(present)[1]
    if role == "algorithm" and "run" not in roles.columns and "evaluations" not in roles:
        added["run"] = _row_labels(roles, values[np.argsort(titles)])[rows]
    long = _lengthened(roles, rows, added)
    yield from read_rows(long, role_labels(long, "algorithm"), values[present], context)


def _name_rows(roles: Roles, across: str) -> None:
    """Take a first column of text for the rows' names, whatever its title."""
    sheet = roles.sheet
    if any(0 in columns for columns in roles.columns.values()) or mostly_numbers(sheet, 0):
        return
    if across != "algorithm":
        role = "algorithm"
    else:
        role = "run" if sheet.matches(0, r"(?i)^(run|seed|trial|rep)\W*_?\d+$").all() else "problem"
    if role not in roles:
        roles.columns[role] = [0]


def _result_columns(roles: Roles, context: Context) -> list[int]:
    """Take the columns without a role for results, unless one may describe the rows instead."""
    sheet = roles.sheet
    statistics = [c for c in roles.spare if re.match(STATISTIC, sheet.header[c])]
    columns = [column for column in roles.spare if column not in statistics]
    if statistics and not columns:
        raise no_runs(sheet, "statistics")
    untitled = [c for c in range(1, len(sheet.header)) if not sheet.header[c]]
    if not columns or untitled:
        raise roles.doubt(
            "the header must name each column of results. Add the titles that it lacks."
        )
    texts = [column for column in columns if not mostly_numbers(sheet, column)]
    if "problem" in roles.columns:  # text that says more of a problem, or remarks on it
        problem = Problems(roles).codes
        remarks = [c for c in texts if combine(problem, sheet.codes(c)[0]).max() == problem.max()]
        statistics += remarks
        columns = [column for column in columns if column not in remarks]
        if not columns:
            raise no_runs(sheet, "text")
    lettered = "c" in sheet.keys  # then D, M and N are algorithms like A, B and C
    doubtful = [
        column
        for column in columns
        if column in texts or (_NO_ALGORITHM.fullmatch(sheet.keys[column]) and not lettered)
    ]
    if not roles.columns:
        leading = takewhile(lambda c: c in doubtful or _describes_rows(sheet, c), columns[:-1])
        doubtful = sorted({*doubtful, *leading})
    if doubtful:
        results = [column for column in columns if column not in doubtful]
        problem = roles.titles(roles.columns.get("problem", []) + doubtful)
        raise roles.doubt(
            f"{roles.titles(doubtful)} may describe the rows and not hold an algorithm's results.\n"
            f"If so, add this to the config:  columns: {{problem: {problem}, algorithms: "
            f"{roles.titles(results) if results else '[A, B]'}}}"
        )
    if not (roles.columns or roles.fixed or sheet.file.name == context.input):
        raise roles.doubt(
            "no column names a problem or a run.\nIf each holds an algorithm's results, add "
            f"this to the config:  columns: {{algorithms: {roles.titles(columns)}}}"
        )
    if statistics:
        finding = f"statistics or text in {roles.titles(statistics)}"
        context.note(sheet.name, finding, "left out", sheet.header_line)
    return columns


def _describes_rows(sheet: Sheet, column: int) -> bool:
    """Tell whether a column numbers the rows, or deals them into groups of like size."""
    numbers, sizes = np.unique(read_numbers(sheet, column), return_counts=True)
    numbered = (
        len(sheet) > 2
        and numbers[0] in (0, 1)
        and np.array_equal(numbers - numbers[0], np.arange(len(sheet)))
    )
    return bool(numbered or (len(sizes) > 1 and np.gcd.reduce(sizes) > 1))


def _row_labels(roles: Roles, values: Floats) -> np.ndarray:
    """Number each problem's rows by their contents: they stay paired, and their order is moot."""
    problem = Problems(roles).codes
    order = np.lexsort((*values, problem))
    numbers = np.empty(len(order), np.int64)
    numbers[order] = np.arange(len(order)) - np.searchsorted(problem[order], problem[order]) + 1
    return numbers


def _lengthened(roles: Roles, rows: np.ndarray, added: dict[str, np.ndarray]) -> Roles:
    """Return the table with a row for each value."""
    sheet = roles.sheet
    kept = sorted({column for columns in roles.columns.values() for column in columns})
    long = replace(
        sheet,
        header=[*(sheet.header[column] for column in kept), *added],
        columns=[
            *(sheet.columns[column].take(rows) for column in kept),
            *(pa.array(labels).cast(pa.string()) for labels in added.values()),
        ],
        lines=sheet.lines[rows],
    )
    columns = {role: list(map(kept.index, own)) for role, own in roles.columns.items()}
    columns |= {role: [len(kept) + index] for index, role in enumerate(added)}
    return replace(roles, sheet=long, columns=columns)
