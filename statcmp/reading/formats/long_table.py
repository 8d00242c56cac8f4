"""A table with one column of values: a row for each logged point, or for each run's result."""

from collections.abc import Iterator

from statcmp.reading.batch import Batch, Context
from statcmp.reading.tables.labels import role_labels
from statcmp.reading.tables.numbers import read_numbers, try_numbers
from statcmp.reading.tables.roles import Roles, find_roles, require_given
from statcmp.reading.tables.rows import read_rows
from statcmp.reading.tables.sheet import Sheet
from statcmp.reading.tables.trim import no_runs, results_only
from statcmp.reading.text import listed

NAME = "table"


def recognise(sheet: Sheet, context: Context) -> bool:
    roles = find_roles(sheet, context)
    if "algorithms" in roles or ("value" not in roles and roles.numbered()):
        return False
    return "algorithm" in roles or "value" in roles


def read(sheet: Sheet, context: Context) -> Iterator[Batch]:
    roles = find_roles(results_only(sheet, context, long=True), context)
    require_given(roles, context)
    if "run" not in roles and "value" not in roles.given and {"mean", "std"} <= set(sheet.keys):
        raise no_runs(sheet, "means and deviations")
    if "value" not in roles:
        raise roles.doubt(_ask_for_value(roles))
    if "algorithm" not in roles:
        raise roles.doubt(_ask_for_algorithm(roles))
    value = read_numbers(roles.sheet, roles["value"])
    yield from read_rows(roles, role_labels(roles, "algorithm"), value, context)


def _ask_for_value(roles: Roles) -> str:
    numeric = [column for column in roles.spare if not try_numbers(roles.sheet, column)[1].any()]
    line = f"value: {roles.titles(numeric[-1:]) if numeric else 'COLUMN'}"
    if "problem" not in roles and (rest := [c for c in roles.spare if c not in numeric[-1:]]):
        line += f", problem: {roles.titles(rest)}"
    return (
        f'no "value" column among {listed(roles.sheet.header, 12)}.\n'
        f"Name the one that holds each run's result, for example:  columns: {{{line}}}"
    )


def _ask_for_algorithm(roles: Roles) -> str:
    sheet = roles.sheet
    factors = [c for c in roles.spare if len(sheet.codes(c)[1]) <= max(len(sheet) // 10, 2)]
    columns = roles.titles(factors or roles.spare) if roles.spare else "COLUMN"
    place = "the sheet's name" if sheet.tab else "the path"
    return (
        f'no "algorithm" column among {listed(sheet.header, 12)}.\n'
        f"Name the columns that tell algorithms apart:  columns: {{algorithm: {columns}}}\n"
        f"or take the name from {place}:  layout: '{{algorithm}}'\n"
        "or, if each algorithm has a column, list those:  columns: {algorithms: [A, B]}"
    )
