"""Ask about a table in which steps may pass for runs, or different runs for one."""

import numpy as np
import pandas as pd

from statcmp.model import Bools, Ints
from statcmp.phrases import listed
from statcmp.reading.questions import Answer, Question, shaped
from statcmp.reading.store import pairs
from statcmp.reading.tables.answers import rises, role_answers
from statcmp.reading.tables.groups import combine, first_rows, splits
from statcmp.reading.tables.points import BATCH, PROBLEM, Points
from statcmp.reading.tables.roles import titles_of
from statcmp.reading.tables.sheet import Column
from statcmp.reading.tables.titles import OUTCOMES, RUNS, cost_named

_TELLING_VALUES = 10  # independent results hardly ever come in order so often


def require_no_parameter(points: Points) -> None:
    """Ask about columns without a role that split an algorithm's runs on a problem."""
    varying = [] if points.table.is_exported else _varying(points, points.batch)
    if found := [column for column in varying if _is_parameter(points, column)]:
        found = [c for c in varying if c in found or not points.table.follows_values(c)]
        raise _ask_about(points, found, "one algorithm's rows on one problem differ in", None)


def _varying(points: Points, groups: Ints) -> list[Column]:
    """Return the columns that vary within the groups, and that nothing explains."""
    limits = points.table.having(*sorted({"budget", "time_budget"} - points.table.given))
    return [c for c in points.table.spare + limits if splits(c.codes[points.row], groups)]


def _ask_about(points: Points, columns: list[Column], doubt: str, row: int | None) -> Question:
    answers = role_answers(points.table, columns)
    return points.table.ask(f"{doubt} {listed(titles_of(columns))}.", answers, row)


def _is_parameter(points: Points, column: Column) -> bool:
    table, codes = points.table, column.codes[points.row]
    is_outcome = column.speaks_of(f"{OUTCOMES}|{RUNS}")
    if splits(codes, points.run):
        # Counts would come twice, and be caught for that. Times would pass for one trace.
        return list(points.costs) == ["time"] and codes.max() < len(codes) // 2 and not is_outcome
    if not splits(codes, points.groups(*BATCH, "instance")):
        return False
    runs = first_rows(points.run)
    part = combine(len(runs), points.batch[runs], codes[runs])
    sizes, batches = np.bincount(part), points.batch[runs][first_rows(part)]
    levels = np.bincount(batches)
    if is_outcome:  # such as the iterations needed: it repeats by chance, but does not split evenly
        is_even = not splits(sizes, batches) and levels.min() > 1 and sizes.min() > 1
        return is_even and not (column.speaks_of(RUNS) and "run" in table)
    if (sizes[levels[batches] > 1] > 1).mean() > 1 / 2:
        return True
    # With one run for each level, it names the problems, or algorithms have levels in common.
    is_name = column is table.sheet.columns[0] and not column.is_numeric and "problem" not in table
    shared = np.bincount(combine(len(runs), points.groups(*PROBLEM)[runs], codes[runs]))
    return points.rows_are_runs and not table.rows and (is_name or (shared > 1).mean() > 1 / 3)


def require_no_curve(points: Points) -> None:
    """Ask about rows without distinct labels that may be the steps of one run."""
    table, answers = points.table, [shaped(rows="step"), shaped(rows="run")]
    if table.rows or "step" in table.across:
        return
    if points.costs:  # without labels, rows are one trace only if all start alike, as logs do
        if "run" in table or "instance" in table or table.given & {"evaluations", "time", "step"}:
            return
        starts = pd.Series(points.cost).groupby(points.run).min().dropna()
        if len(starts) < len(points) and starts.nunique() > 1 and starts.max() > 1:
            raise table.ask("no column labels the runs, so a row may be one.", answers[::-1])
        return
    sample = points.groups(*BATCH, "instance") if points.rows_are_runs else points.run
    if sample.max() + 1 == len(sample):
        return
    moves = pd.Series(points.value).groupby(sample).diff()
    up, down = (np.bincount(sample, marks) for marks in (moves > 0, moves < 0))
    is_ordered = ((np.minimum(up, down) == 0) & (up + down + 1 >= _TELLING_VALUES)).any()
    if not points.rows_are_runs and len(sample) >= 2 * (sample.max() + 1):
        doubt = "several rows have the label of one run"
    elif "step" in table and splits(table["step"].codes[points.row], sample):
        doubt = f'no column labels the runs, and "{table["step"].title}" may count steps'
    elif is_ordered:
        doubt = "the values only ever fall or rise from row to row"
    else:
        return
    if "run" in table.roles and (varying := _varying(points, sample)):
        raise _ask_about(points, varying, f"{doubt}, and differ in", 0)
    answers[:0] = [shaped(rows="problem")] if "run" in table.across and not is_ordered else []
    for column in [] if "step" in table else table.numeric + table.having("time"):
        if rises(table, column):
            answers.insert(0, table.assigning(cost_named(column.title) or "step", column))
    raise table.ask(f"{doubt}, so it is unclear whether a row is a run or a step.", answers)


def require_running_costs(points: Points) -> None:
    """Ask about a cost that is measured anew in each step, as the `nevals` of DEAP's logbook."""
    table, role, top = points.table, next(iter(points.costs), ""), slice(100_000)
    if "step" not in table.roles or role not in table.roles.keys() - table.given:
        return
    run, cost, step = points.run[top], points.cost[top], table["step"].numbers[points.row[top]]
    order = np.lexsort([cost, step, run])
    moves = np.diff(cost[order])[(np.diff(run[order]) == 0) & (np.diff(step[order]) > 0)]
    if (moves < 0 if role == "time" else moves <= 0).sum() > len(moves) / 4:  # clocks are coarse
        steps = table.assigning("step", table["step"]) + table.assigning("unused", table[role])
        doubt = f'"{table[role].title}" does not grow with "{table["step"].title}", so it may be '
        doubt += "the cost of each step alone."
        raise table.ask(doubt, [steps, table.assigning(role, table[role])])


def distinct_points(points: Points) -> Bools:
    """Return which points to keep: not those without a cost, or repeated."""
    table, run, cost, size = points.table, points.run, points.cost, len(points)
    keep = ~np.isnan(cost) | (np.bincount(run, ~np.isnan(cost)) == 0)[run]
    table.note(points.row[~keep], "a row has no cost", "line skipped")
    if run.max() + 1 == size or list(points.costs) == ["time"]:
        return keep
    (keys := pairs(run, np.nan_to_num(cost, nan=-1))).sort(kind="stable")  # groups need more memory
    point = combine(size, run, cost) if (keys[1:] == keys[:-1]).any() else np.arange(size)
    if not (again := keep & _repeats(point)).any():
        return keep
    row, exact = points.row[again.argmax()], again & _repeats(combine(size, point, points.value))
    earlier = table.sheet.lines[points.row[first_rows(point)[point[again.argmax()]]]]
    doubt = f"line {earlier} has the same {'run and count' if points.costs else 'run'}"
    if (varying := _varying(points, point)) and (not points.costs or (exact != again).any()):
        raise _ask_about(points, varying, f"{doubt}, but another", row)
    if points.costs:  # a run may not start twice, unless all of it is simply there twice
        is_start = ~(cost > pd.Series(cost).groupby(run).transform("min"))
        differs = (again & ~exact) | (np.bincount(point)[point] == 1) | ("run" not in table)
        if differs[np.isin(run, run[again & is_start])].any():
            answers = [Answer("a new run where the count restarts", {"shape": {"rows": "step"}})]
            answers.insert(splits(cost, run), shaped(rows="run"))
            raise table.ask(f"{doubt}, so several runs share a label.", answers, row)
        finding = "a count comes twice in one run", "the better value is kept"
    else:
        points.run, exact = np.arange(size), exact & ("run" in table.roles)
        finding = "two results have one run's label", "read as two runs"
    table.note(points.row[again & ~exact], *finding)
    table.note(points.row[exact], "a row is repeated", "read once")
    return keep & ~exact


def _repeats(groups: Ints) -> Bools:
    return first_rows(groups)[groups] != np.arange(len(groups))
