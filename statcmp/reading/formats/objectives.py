"""A table with a row for each point, and a column for each of several objectives."""

import re
from collections.abc import Iterator

import numpy as np
import pandas as pd

from statcmp.model import Bools
from statcmp.reading.batch import Batch, Context
from statcmp.reading.questions import Question, as_front
from statcmp.reading.tables.batches import batches
from statcmp.reading.tables.doubts import require_no_parameter
from statcmp.reading.tables.points import find_points
from statcmp.reading.tables.roles import Table, find_roles, titles_of
from statcmp.reading.tables.shape import require_algorithm
from statcmp.reading.tables.sheet import Column, Sheet
from statcmp.reading.tables.success import read_solved
from statcmp.reading.tables.titles import EFFORTS, score_hint


def columns_in(sheet: Sheet, context: Context) -> list[Column]:
    """Return the columns of objectives, if there are several."""
    found = [column for column in sheet.columns if re.fullmatch(r"obj(ective)?\d+", column.key)]
    if given := context.settings.columns.get("objectives"):
        found = [sheet[title] for title in given if sheet.has(*given)]
    elif context.settings.shape or context.settings.columns.keys() & {"value", "algorithms"}:
        return []
    return found if found[1:] else []


def read(sheet: Sheet, context: Context) -> Iterator[Batch]:
    table, columns = find_roles(sheet, context), columns_in(sheet, context)
    # A recorded table has "value" for those of its problems that have one objective.
    single = table.having("value") if table.title("value") == "value" else []
    table.roles |= {"value": columns[:1], "objectives": columns}
    require_algorithm(table)
    is_labelled, feasible = "run" in table, _feasible(table)
    table.fixed.setdefault("run", "")
    points = find_points(table)
    require_no_parameter(points)
    for name, cost in {} if is_labelled else points.costs.items():  # then all points are one run
        if (falls := pd.Series(cost).groupby(points.run).diff() < 0).any():
            doubt = f'the column of {name} starts again, and no column is called "run".'
            answers = [table.assigning("run", column) for column in table.spare[:3]]
            raise table.ask(doubt, answers, falls.argmax())
    points.value = np.column_stack([*map(sheet.numbers, columns + single), feasible])
    keep = ~np.isnan(points.cost)
    table.note(~keep, "a row has no cost", "line skipped")
    for batch in batches(points, keep, counts="", hint=score_hint(*titles_of(columns))):
        # Problems of one table may differ in their number of objectives.
        used = np.flatnonzero(~np.isnan(batch.value[:, :-1]).all(axis=0))
        own, values = used[used < len(columns)], np.where(batch.value[:, -1:], batch.value, np.nan)
        batch.header.objectives = [columns[place].title for place in own] if len(own) > 1 else ()
        batch.header.empty = not len(used)
        batch.value = values[:, own] if len(own) > 1 else values[:, [*used, 0][0]]
        yield batch
    table.record_uses()


def _feasible(table: Table) -> Bools:
    sheet = table.sheet
    flags = [column for column in table.spare if column.key in ("feasible", "isfeasible")]
    amounts = [c for c in table.spare if c.key in ("cv", "violation", "constraintviolation")]
    table.roles["feasibility"] = flags + amounts
    marks = [sheet.flags(c) != 0 for c in flags] + [~(sheet.numbers(c) > 0) for c in amounts]
    marks.append(read_solved(table) if "solved" in table else np.ones(len(sheet), bool))
    table.note(~(feasible := np.all(marks, axis=0)), "a point is infeasible", "no value")
    return feasible


def offer_objectives(question: Question, sheet: Sheet, context: Context) -> None:
    """Add the reading as fronts to a question, if the runs have several rows of several numbers."""
    table = find_roles(sheet, context)
    columns = table.in_order(table.numeric + table.having("value"))
    columns = [column for column in columns if not column.speaks_of(EFFORTS)]
    runs = table.groups("algorithm", "problem", "run")
    is_open = "run" in table and not ("value" in table.given or context.settings.shape)
    if is_open and sheet.has_header and 1 < len(columns) < 6 and len(sheet) >= 3 * (runs.max() + 1):
        first = np.column_stack([column.numbers[runs == 0][:100] for column in columns])
        is_curve = (first[1:, 0] > first[:-1, 0]).all() and not columns[0].has_fractions
        is_dominated = (first[:, None] < first).all(axis=2).any()
        is_likeliest = np.ptp(first, axis=0).all() and not (is_curve or is_dominated)
        answer = as_front(titles_of(columns))
        question.answers.insert(0 if is_likeliest else len(question.answers), answer)
