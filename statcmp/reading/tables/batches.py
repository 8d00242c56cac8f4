"""Group a table's points into batches, with what the table says of each."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from statcmp.model import Bools, Floats, Ints
from statcmp.reading.batch import RUN_FACTS, Batch, Header
from statcmp.reading.store import POINTS_AT_ONCE
from statcmp.reading.tables import titles as words
from statcmp.reading.tables.groups import first_rows, rows_of
from statcmp.reading.tables.numbers import printed_precision
from statcmp.reading.tables.points import BATCH, PROBLEM, Points

MAX_ALGORITHMS, MAX_BATCHES = 5000, 200_000
_FLAGS = ("maximize", "separate_budgets", "hitting_times", "in_steps")


def batches(points: Points, keep: Bools, **facts: Any) -> Iterator[Batch]:
    """Yield the points to `keep`, by algorithm and problem. `facts` go into every header."""
    if points.groups("algorithm").max() >= MAX_ALGORITHMS or points.batch.max() >= MAX_BATCHES:
        raise points.table.sheet.error(
            f"a table may hold {MAX_ALGORITHMS:,} algorithms, and {MAX_BATCHES:,} pairs of an "
            "algorithm and a problem. Check `columns`, or split the table."
        )
    headers = list(_headers(points, first_rows(points.batch), facts))
    # Without costs, runs come by their values, since the order of the rows must not matter.
    by_value = not points.costs and points.value.ndim == 1
    order = np.lexsort([points.value if by_value else points.run, points.batch])
    order = order[keep[order]]
    starts_run = np.diff(points.run[order], prepend=-1) != 0
    # A batch ends with its header's points, or with a run when it is large.
    starts = np.flatnonzero(starts_run)
    piece = points.batch[order[starts]] + starts // POINTS_AT_ONCE
    bounds = [*starts[np.diff(piece, prepend=-1) != 0].tolist(), len(order)]
    instance, seed, by_run = points.namer("instance"), points.namer("run"), _run_facts(points)
    for start, end in pairwise(bounds):
        own, is_first = order[start:end], starts_run[start:end]
        firsts, header = own[is_first], Header(**headers[points.batch[own[0]]])
        costs: dict[str, Any] = {name: cost[own] for name, cost in points.costs.items()}
        batch = Batch(header, points.value[own], run=is_first.cumsum() - 1, **costs)
        batch.instance, batch.seed = instance(firsts), seed(firsts)
        batch.by_run = {name: column[points.row[firsts]] for name, column in by_run.items()}
        header.raw_instances = any(batch.instance) and not header.hitting_times
        yield batch


def _headers(points: Points, firsts: Ints, facts: dict[str, Any]) -> Iterator[dict[str, Any]]:
    table, file, hint = points.table, points.table.sheet.name, _hint(points)
    is_sure = table.is_exported or table.given & {"evaluations", "time", "solved"}
    is_ms = words.speaks_of("ms|timems|millisecond", table.title("time"))
    shared: dict[str, Any] = {"file": file, "origin": file, "in_steps": points.in_steps}
    shared["time_unit"] = "ms" if is_ms else "time"
    shared["counts"] = "" if is_sure or table.rows == "step" else table.title("evaluations")
    is_paired = points.rows_are_runs and "algorithm" in table.across
    shared["made_up_seeds"] = is_paired and "run" not in table
    stated = _batch_facts(points) | _precisions(points, firsts)
    # A column of functions is part of the problem's name only where it tells problems apart.
    is_split = points.groups(*PROBLEM).max() > points.groups("problem", "dimension").max()
    names = zip(*(points.namer(role)(firsts) for role in BATCH), strict=True)
    for index, (algorithm, name, function, size, metric) in enumerate(names):
        label, dimension = f"{name} {function}" if is_split else name, int(size) if size else None
        own: dict[str, Any] = shared | {key: column[index] for key, column in stated.items()}
        own["hint"] = words.score_hint(name) or hint if "problem" in table.across else hint
        own["hint"] = words.score_hint(metric, words=words.METRIC_SCORES) if metric else own["hint"]
        own |= {"algorithm": algorithm, "label": label, "dimension": dimension, "metric": metric}
        own |= {"family": label.removesuffix(f" {dimension}-D"), "function": function or label}
        yield own | facts


def _run_facts(points: Points) -> dict[str, Floats]:
    table, facts = points.table, {}
    for role in filter(table.roles.__contains__, RUN_FACTS):
        numbers = table.sheet.numbers(table[role], counts=role == "budget")
        if role.endswith("budget"):
            numbers = np.where((numbers > 0) & (numbers < np.inf), numbers, np.nan)
        is_time = list(points.costs) == ["time"] or table[role].speaks_of(words.TIMES)
        facts["time_budget" if role == "budget" and is_time else role] = numbers
    return facts


def _batch_facts(points: Points) -> dict[str, list[Any]]:
    """Read the columns that describe a problem, as statcmp's own trace table has them."""
    table, facts = points.table, dict[str, list[Any]]()
    for role in filter(table.roles.__contains__, ("optimum", "goal", *_FLAGS)):
        cells = (table.sheet.flags if role in _FLAGS else table.sheet.numbers)(table[role])
        ends = pd.Series(cells[points.row]).groupby(points.batch).agg(["min", "max"]).to_numpy()
        if role not in _FLAGS:
            facts[role] = [float(a) if a == b and np.isfinite(a) else None for a, b in ends]
        elif (is_mixed := ends[:, 0] < ends[:, 1]).any():
            message = f'"{role}" is both true and false for one problem. Make it one of them.'
            raise table.sheet.error(message, points.row[is_mixed[points.batch].argmax()])
        else:
            unknown = None if role == "maximize" else False
            facts[role] = [{0: False, 1: True}.get(flag, unknown) for flag in ends[:, 0]]
    return facts


def _precisions(points: Points, firsts: Ints) -> dict[str, list[float]]:
    """Return for each batch how finely its algorithm's values are printed, under its metric."""
    table, groups = points.table, points.groups("algorithm", "metric")
    is_plain = "value" in table and "digits" not in table and points.value.ndim == 1
    if not (is_plain and table.sheet.is_printed):
        return {}
    cells = pa.concat_arrays([column.text for column in table.roles["value"]])
    at = points.column * np.int64(len(table.sheet)) + points.row
    found = [printed_precision(cells.take(at[own]), points.value[own]) for own in rows_of(groups)]
    digits, decimals = np.array(found)[groups[firsts]].T.tolist()
    return {"digits": digits, "decimals": decimals}


def _hint(points: Points) -> str:
    """Say why larger values may be better in this table."""
    table, sheet, value = points.table, points.table.sheet, points.value
    titles = [column.title for column in table.having("value")[:100]]
    scores = words.SCORES if table.across else words.METRIC_SCORES
    hints = [] if "problem" in table.across else [words.score_hint(*titles, words=scores)]
    if not any(words.speaks_of(f"{words.LOSSES}|{words.TIMES}", title) for title in titles):
        path = sheet.file.name.split("/")
        names = sheet.caption, sheet.tab, *path[:0:-1], path[-1]
        hints.append(words.score_hint(*names, words=words.NAME_SCORES))
    for column in table.spare + table.having("optimum") if value.ndim == 1 else []:
        if words.is_reference(column.title) and not column.speaks_of("ub|upper"):
            bound = column.numbers[points.row]
            is_near = (2 * value > bound).mean() > 0.5  # and so no gap or time
            if is_near and (value < bound).any() and not (value > bound).any():
                hints.append(f'no value lies above "{column.title}"')
    return next(filter(None, hints), "")
