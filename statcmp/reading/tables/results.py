"""Which columns of a wide table hold results, where the setting `columns` does not list them."""

import re
from itertools import takewhile

import numpy as np

from statcmp.errors import StatcmpError
from statcmp.reading.batch import Context
from statcmp.reading.tables.labels import Problems, splits
from statcmp.reading.tables.numbers import mostly_numbers, read_numbers
from statcmp.reading.tables.roles import Roles, is_titled
from statcmp.reading.tables.sheet import Sheet
from statcmp.reading.tables.trim import STATISTIC, no_runs

_NO_ALGORITHM = re.compile(
    r"n|m|d|id|no|nr|size|nodes|edges|bks|bestknown|opt|lb|ub|gen|generation|iter|iteration|step|"
    r"epoch|evaluation|year"
)


def result_columns(roles: Roles, context: Context) -> list[int]:
    """Take the columns without a role, unless one may describe the rows instead."""
    sheet = roles.sheet
    if not all(sheet.header[1:]):
        raise roles.doubt("a column has no title. Give each its algorithm's name.")
    aside = [column for column in roles.spare if _is_aside(roles, column)]
    columns = [column for column in roles.spare if column not in aside]
    if not columns:
        raise no_runs(sheet, "statistics or text")
    if doubtful := _doubtful(roles, columns):
        raise _ask(roles, doubtful, [column for column in columns if column not in doubtful])
    if not (roles.columns or roles.fixed or sheet.file.name == context.input):
        raise roles.doubt(
            "no column names a problem or a run.\nIf each holds an algorithm's results, add "
            f"this to the config:  columns: {{algorithms: {roles.titles(columns)}}}"
        )
    if not roles.columns and not is_titled(sheet.header[0]) and not _numbers_rows(sheet, 0):
        raise roles.doubt('the first column has no title. Call it "problem" or "run".')
    if aside:
        finding = f"statistics or text in {roles.titles(aside)}"
        context.note(sheet.name, finding, "left out", sheet.header_line)
    return columns


def _is_aside(roles: Roles, column: int) -> bool:
    """Tell a statistic of each row, or text that only says more of each problem."""
    sheet = roles.sheet
    if "problem" in roles.columns and not mostly_numbers(sheet, column):
        return not splits(sheet.codes(column)[0], Problems(roles).codes)
    return bool(re.match(STATISTIC, sheet.header[column]))


def _doubtful(roles: Roles, columns: list[int]) -> list[int]:
    sheet = roles.sheet
    lettered = "c" in sheet.keys  # then D, M and N are algorithms like A, B and C
    doubtful = {
        column
        for column in columns
        if not mostly_numbers(sheet, column)
        or (_NO_ALGORITHM.fullmatch(sheet.keys[column]) and not lettered)
    }

    def describes_rows(column: int) -> bool:
        return (
            column in doubtful
            or _deals_rows(sheet, column)
            or (len(sheet) > 2 and _numbers_rows(sheet, column))
        )

    leading = [] if roles.columns else takewhile(describes_rows, columns[:-1])
    return sorted(doubtful.union(leading))


def _numbers_rows(sheet: Sheet, column: int) -> bool:
    numbers = np.sort(read_numbers(sheet, column))
    return any(np.array_equal(numbers, np.arange(len(sheet)) + first) for first in (0, 1))


def _deals_rows(sheet: Sheet, column: int) -> bool:
    """Tell whether a column's values deal the rows into groups of like size."""
    sizes = np.bincount(sheet.codes(column)[0])
    return bool(len(sizes) > 1 and np.gcd.reduce(sizes) > 1)


def _ask(roles: Roles, doubtful: list[int], results: list[int]) -> StatcmpError:
    sheet, titles = roles.sheet, roles.titles(doubtful)
    if sheet.matches(doubtful[0], STATISTIC).all():
        return roles.doubt(
            f"{titles} names statistics, so the rows are no runs.\nGive each run's result or, to "
            "compare one statistic across problems, add this to the config:  "
            f"columns: {{metric: {roles.titles(doubtful[:1])}}}"
        )
    problem = roles.titles(roles.columns.get("problem", []) + doubtful)
    algorithms = roles.titles(results) if results else "[A, B]"
    return roles.doubt(
        f"{titles} may describe the rows and not hold an algorithm's results.\nIf so, add this "
        f"to the config:  columns: {{problem: {problem}, algorithms: {algorithms}}}"
    )
