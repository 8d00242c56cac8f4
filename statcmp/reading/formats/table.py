"""Any table of results: long or wide, of traces, final values or times to a solution."""

import re
from collections.abc import Iterator
from typing import Any

import numpy as np

from statcmp.model import Bools
from statcmp.reading.batch import Batch, Context
from statcmp.reading.formats.objectives import offer_objectives
from statcmp.reading.questions import Question
from statcmp.reading.tables import doubts, success
from statcmp.reading.tables.batches import batches
from statcmp.reading.tables.contents import no_runs
from statcmp.reading.tables.numbers import MISSING
from statcmp.reading.tables.points import Points, find_points
from statcmp.reading.tables.roles import Table, find_roles
from statcmp.reading.tables.shape import find_values, require_algorithm
from statcmp.reading.tables.sheet import Sheet
from statcmp.reading.tables.titles import STATISTIC, cost_named

_COSTS = ("evaluations", "time", "step")


def read(sheet: Sheet, context: Context) -> Iterator[Batch]:
    try:
        table = _understood(sheet, context)
        success.require_no_marks(table)
        points = find_points(table)
        doubts.require_no_parameter(points)
        doubts.require_no_curve(points)
        doubts.require_running_costs(points)
        facts = _mark_failures(points) if "solved" in table else {}
        keep = doubts.distinct_points(points)
    except Question as question:
        offer_objectives(question, sheet, context)
        raise
    if points.costs and "solved" not in table:
        gaps = points.row[keep & np.isnan(points.value)]
        table.note(gaps, "a value is missing or NaN", "value ignored")
    yield from batches(points, keep, **facts)
    is_stepped = "evaluations" in points.costs and "evaluations" not in table
    for role in set(_COSTS) - {*points.costs, "step" if is_stepped else ""}:
        table.roles.pop(role, None)
    table.record_uses()


def _understood(sheet: Sheet, context: Context) -> Table:
    table = find_roles(sheet, context)
    success.require_no_status(table)
    find_values(table)
    require_algorithm(table)
    if "run" in table.roles and (summaries := _summaries(table)).any():
        if summaries.all():
            raise no_runs(sheet, "statistics")
        table.note(summaries, "a statistic of the runs", "skipped")
        return _understood(sheet.rows(~summaries), context)
    if "solved" in table and not table.across and (role := cost_named(table.title("value"))):
        # Beside a column of success, a value that is a time or a count is the cost of solving.
        kept = {r: own for r, own in table.roles.items() if r not in (*_COSTS, "value")}
        table.roles, table.given = kept | {role: table.roles["value"]}, table.given | {role}
    return table


def _summaries(table: Table) -> Bools:
    """Mark the rows whose label is no run's: a statistic, or text after numbered runs."""
    labels = table["run"].labels
    is_summary = labels.isin([name for name in labels.categories if re.match(STATISTIC, name)])
    if "algorithm" in table.roles:  # a last algorithm may simply have no seeds
        return is_summary
    is_numbered = table["run"].matches(rf"{MISSING}|\d")
    count = is_numbered.sum()
    return is_summary | ~is_numbered if count > 2 and is_numbered[:count].all() else is_summary


def _mark_failures(points: Points) -> dict[str, Any]:
    """Take the values of failed runs away, or make hitting times. Return facts for the headers."""
    table = points.table
    solved = success.read_solved(table)[points.row]
    if "value" in table:
        # A run that succeeds in the end keeps its trace, but an infeasible point has no value.
        if not table["solved"].speaks_of("(in|is)?feasible|valid|violation"):
            solved = (np.bincount(points.run, solved) > 0)[points.run]
        points.value = np.where(solved, points.value, np.nan)
        return {}
    if not points.costs:
        raise table.sheet.error("no run has a time. Name its column:  columns: {value: TITLE}")
    if points.run.max() + 1 < len(points):
        raise table.ask("several rows have the label of one run, and each has a time.")
    limit = next((c.numbers[points.row] for c in table.having("time_budget", "budget")), np.nan)
    for role, cost in points.costs.items():
        if (lacking := solved & np.isnan(cost)).any():
            raise table.sheet.error(
                f"a solved run has no {role}. Fill it in.", points.row[lacking.argmax()]
            )
        points.costs[role] = np.where(np.isnan(cost), np.fmax(limit, np.nanmax(cost)), cost)
    points.value = np.where(solved, 0.0, 1.0)
    return {"hitting_times": True, "optimum": 0.0, "maximize": False}


def is_directions(sheet: Sheet, context: Context) -> bool:
    """Tell the companion of a SAES table: for each metric, whether it is maximized."""
    return {c.key.removesuffix("name") for c in sheet.columns} - {""} == {"metric", "maximize"}


def read_directions(sheet: Sheet, context: Context) -> Iterator[Batch]:
    metrics = (sheet.find("metricname") or sheet.find("metric"))[0][:]
    flags = sheet.flags(sheet["maximize"])
    for row in np.flatnonzero(~np.isnan(flags)).tolist():
        if context.directions.setdefault(metrics[row], bool(flags[row])) != flags[row]:
            raise sheet.error("this metric has both directions. Remove one.", row)
    return iter(())
