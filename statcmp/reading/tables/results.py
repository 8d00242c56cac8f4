"""Which columns of a wide table hold results, where the setting `columns` does not list them."""

import re
from itertools import takewhile

import numpy as np

from statcmp.errors import StatcmpError
from statcmp.reading.batch import Context
from statcmp.reading.tables.labels import Problems, combine, groups, splits
from statcmp.reading.tables.numbers import mostly_numbers, read_numbers, try_numbers
from statcmp.reading.tables.pieces import pieces_of
from statcmp.reading.tables.roles import Roles, find_roles, is_titled
from statcmp.reading.tables.sheet import Sheet
from statcmp.reading.tables.titles import names_effort, names_result, names_run, names_step
from statcmp.reading.tables.trim import STATISTIC, no_runs

_NO_ALGORITHM = re.compile(
    r"n|m|d|id|no|nr|size|nodes|edges|opt|lb|ub|gen|generation|iter|iteration|step|"
    r"epoch|evaluation|year|pop|popsize|population|populationsize"
)
_REFERENCE = re.compile(
    r"(known)?(optimal|optimum|bestknown|bks|(lower|upper)bound|target)(value)?"
)


def result_columns(roles: Roles, across: str, context: Context) -> list[int]:
    """Take the columns without a role, unless one may describe the rows instead."""
    sheet = roles.sheet
    if not all(sheet.header[1:]):
        raise roles.doubt("a column has no title. Give each its algorithm's name.")
    aside = [column for column in roles.spare if _is_aside(roles, column)]
    columns = [column for column in roles.spare if column not in aside]
    if not columns:
        raise no_runs(sheet, "statistics or text")
    if doubtful := _doubtful(roles, columns, across):
        results = [column for column in columns if column not in doubtful]
        raise _ask(roles, doubtful, results, context)
    if not (roles.columns or roles.fixed or sheet.file.name == context.input):
        raise roles.doubt(
            "no column names a problem or a run.\nIf each holds an algorithm's results, add "
            f"this to the config:  columns: {{algorithms: {roles.titles(columns)}}}"
        )
    if not roles.columns and not is_titled(sheet.header[0]) and not _numbers_rows(sheet, 0):
        raise roles.doubt('the first column has no title. Call it "problem" or "run".')
    if aside:
        finding = f"statistics, reference values or text in {roles.titles(aside)}"
        context.note(sheet.name, finding, "left out", sheet.header_line)
    return columns


def _is_aside(roles: Roles, column: int) -> bool:
    """Tell a statistic of each row, or text or a reference value that describes each problem."""
    sheet = roles.sheet
    describes = _REFERENCE.fullmatch(sheet.keys[column]) or not mostly_numbers(sheet, column)
    if "problem" in roles.columns and describes:
        pieces = pieces_of(roles)
        return not any(splits(p.sheet.codes(column)[0], Problems(p).codes) for p in pieces)
    return bool(re.match(STATISTIC, sheet.header[column]))


def _doubtful(roles: Roles, columns: list[int], across: str) -> list[int]:
    sheet = roles.sheet
    lettered = "c" in sheet.keys  # then D, M and N are algorithms like A, B and C
    doubtful = {
        column
        for column in columns
        if not mostly_numbers(sheet, column)
        or (_NO_ALGORITHM.fullmatch(sheet.keys[column]) and not lettered)
        or _REFERENCE.fullmatch(sheet.keys[column])
        or (across == "algorithm" and _labels_runs(roles, column, first=column == columns[0]))
    }
    efforts = {column for column in columns if names_effort(sheet.header[column])}
    if len(efforts) < len(columns):
        doubtful |= efforts

    def describes_rows(column: int) -> bool:
        return (
            column in doubtful
            or _deals_rows(sheet, column)
            or (len(sheet) > 2 and _numbers_rows(sheet, column))
        )

    leading = [] if roles.columns else takewhile(describes_rows, columns[:-1])
    return sorted(doubtful.union(leading))


def _labels_runs(roles: Roles, column: int, *, first: bool) -> bool:
    """Tell whole numbers that differ within each problem as labels of runs would."""
    if "run" in roles.columns or roles.sheet.anywhere(_has_broken_number, column):
        return False
    if names_run(roles.sheet.header[column]):
        return True
    own, count = set(), 0
    for piece in pieces_of(roles):
        numbers, problem = try_numbers(piece.sheet, column)[0], Problems(piece).codes
        if "evaluations" in roles:
            problem = combine(problem, piece.sheet.codes(roles["evaluations"])[0])
        found = {tuple(np.sort(numbers[rows])) for rows in groups(problem)}
        if any(len(set(labels)) < len(labels) for labels in found):
            return False
        own |= found
        count += problem.max() + 1
    longest = max(own, key=len)
    if len(longest) < 3:
        return False
    counted = all(labels == tuple(np.arange(len(labels)) + longest[0]) for labels in own)
    return bool((counted and longest[0] in (0, 1)) or (first and len(own) == 1 and count > 1))


def _has_broken_number(block: Sheet, column: int) -> bool:
    numbers = try_numbers(block, column)[0]
    return not (numbers == np.floor(numbers)).all()


def _numbers_rows(sheet: Sheet, column: int) -> bool:
    numbers = np.sort(read_numbers(_whole(sheet), column))
    return any(np.array_equal(numbers, np.arange(len(numbers)) + first) for first in (0, 1))


def _deals_rows(sheet: Sheet, column: int) -> bool:
    """Tell whether a column's values deal the rows into groups of like size."""
    sizes = np.bincount(_whole(sheet).codes(column)[0])
    return bool(len(sizes) > 1 and np.gcd.reduce(sizes) > 1)


def _whole(sheet: Sheet) -> Sheet:
    return sheet.table.whole() if sheet.table else sheet


def _ask(roles: Roles, doubtful: list[int], results: list[int], context: Context) -> StatcmpError:
    sheet, titles = roles.sheet, roles.titles(doubtful)
    if sheet.all_match(doubtful[0], STATISTIC):
        return roles.doubt(
            f"{titles} names statistics, so the rows are no runs.\nGive each run's result or, to "
            "compare one statistic across problems, add this to the config:  "
            f"columns: {{metric: {roles.titles(doubtful[:1])}}}"
        )
    texts = [column for column in doubtful if not mostly_numbers(sheet, column)]
    measures = [column for column in results if names_result(sheet.header[column])]
    if texts and (len(results) == 1 or (results and measures == results)):
        return _ask_for_long(find_roles(sheet, context), results[0])
    algorithms = f"algorithms: {roles.titles(results) if results else '[A, B]'}"
    return roles.doubt(
        f"{titles} may describe the rows and not hold an algorithm's results.\nIf so, add this "
        f"to the config:  columns: {{{', '.join([*_likely_roles(roles, doubtful), algorithms])}}}"
        f"\nIf not, list every column of results under `algorithms`."
    )


def _likely_roles(roles: Roles, doubtful: list[int]) -> list[str]:
    """Write the keys of `columns` that fit the columns which describe the rows."""
    likely: dict[str, list[int]] = {}
    for column in doubtful:
        title = roles.sheet.header[column]
        if names_step(title) and "evaluations" not in {*roles.columns, *likely}:
            likely["evaluations"] = [column]
        elif "run" not in likely and _is_run(roles, column):
            likely["run"] = [column]
        elif not (names_effort(title) or _REFERENCE.fullmatch(roles.sheet.keys[column])):
            likely.setdefault("problem", list(roles.columns.get("problem", []))).append(column)
    return [f"{role}: {roles.titles(columns)}" for role, columns in likely.items()]


def _is_run(roles: Roles, column: int) -> bool:
    named = "problem" in roles or names_run(roles.sheet.header[column])
    return named and _labels_runs(roles, column, first=True)


def _ask_for_long(roles: Roles, value: int) -> StatcmpError:
    """Ask about a table that has columns of names, and whose numbers are one kind of result."""
    first, *rest = [column for column in roles.spare if not mostly_numbers(roles.sheet, column)]
    line = f"algorithm: {roles.titles([first])}"
    if rest:
        line += f", problem: {roles.titles(roles.columns.get('problem', []) + rest)}"
    return roles.doubt(
        'no "algorithm" and no "value" column.\nName them in the config, for example:  '
        f"columns: {{{line}, value: {roles.titles([value])}}}"
    )
