"""Group the rows of a table, each with one value, into runs and batches."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from statcmp.reading.batch import Batch, Context
from statcmp.reading.tables.checks import check_factors, check_progress, check_runs
from statcmp.reading.tables.labels import Labels, Problems, combine, groups, role_labels
from statcmp.reading.tables.numbers import read_flags, read_numbers, try_numbers
from statcmp.reading.tables.roles import Roles
from statcmp.reading.tables.titles import score_hint
from statcmp.study import Floats, Ints

MAX_NAMES = 5000
MAX_BATCHES = 200_000


def read_rows(roles: Roles, algorithms: Labels, value: Floats, context: Context) -> Iterator[Batch]:
    sheet, problems = roles.sheet, Problems(roles)
    metrics, instances, seeds = (role_labels(roles, role) for role in ("metric", "instance", "run"))
    batch = combine(algorithms.codes, problems.codes, metrics.codes)
    run = combine(batch, instances.codes, seeds.codes)
    if len(algorithms.names) > MAX_NAMES or batch.max() >= MAX_BATCHES:
        raise sheet.error(
            f"a table may hold {MAX_NAMES:,} algorithms, and {MAX_BATCHES:,} pairs of an algorithm "
            "and a problem. Check `columns`, or split the table."
        )
    check_factors(roles, batch, run)
    costs = _costs(roles, run)
    if not costs and "run" not in roles:
        check_progress(roles, run, value)
    run, keep = check_runs(roles, run, costs, value, context)
    if costs:
        lines = sheet.lines[keep & np.isnan(value)]
        context.note_lines(sheet.name, lines, "a value is missing or NaN", "value ignored")
    facts = _facts(roles, batch, traced=bool(costs))
    titles = [sheet.header[column] for column in roles.columns.get("value", [0])]
    counts = _doubtful_counts(roles)
    for rows in groups(batch):
        if not len(rows := rows[keep[rows]]):
            continue
        if not costs:
            rows = rows[np.argsort(value[rows], kind="stable")]  # the rows' order must not matter
        firsts, local = _number_runs(run[rows])
        own = {name: cost[rows] for name, cost in costs.items()}
        metric = metrics[rows[0]]
        header = problems.header(
            rows[0],
            algorithms[rows[0]],
            metric=metric,
            values=titles[0] if "value" in roles else "",
            counts=counts,
            hint=score_hint(*([metric] if metric else titles)),
            time_unit="ms" if "time" in costs and sheet.keys[roles["time"]] == "timems" else "time",
            raw_instances="instance" in roles and any(instances[rows[firsts]]),
            **{name: _only(column[rows], name) for name, column in facts.items()},
        )
        yield Batch(header, instances[rows[firsts]], seeds[rows[firsts]], local, value[rows], **own)


def _number_runs(run: Ints) -> tuple[Ints, Ints]:
    """Return each run's first row, and each row's run, numbered as they first appear."""
    _, firsts, local = np.unique(run, return_index=True, return_inverse=True)
    order = np.argsort(firsts)
    return firsts[order], np.argsort(order)[local]


def _costs(roles: Roles, run: Ints) -> dict[str, Floats]:
    """Read the costs. A time beside one row a run is how long it took, and makes no trace."""
    costs = {}
    if "evaluations" in roles:
        costs["evaluations"] = read_numbers(roles.sheet, roles["evaluations"], counts=True)
    if "time" in roles:
        time, bad = try_numbers(roles.sheet, roles["time"])
        traced = costs or ("run" in roles and len(run) >= 2 * (run.max() + 1))
        if "time" in roles.given or (traced and not bad.any()):
            time = read_numbers(roles.sheet, roles["time"])
            costs["time"] = np.where(np.isfinite(time) & (time >= 0), time, np.nan)
    return {name: cost for name, cost in costs.items() if not np.isnan(cost).all()}


def _doubtful_counts(roles: Roles) -> str:
    """Return the title of the evaluations, unless the user or statcmp itself made them a cost."""
    exported = roles.sheet.has("function", "dimension", "instance", "maximize")
    vouched = exported or "separate_budgets" in roles or roles.given & {"evaluations", "time"}
    return "" if vouched or "evaluations" not in roles else roles.sheet.header[roles["evaluations"]]


def _facts(roles: Roles, batch: Ints, traced: bool) -> dict[str, Floats]:
    """Read the columns that describe a problem, as statcmp's own trace table has them."""
    sheet, facts = roles.sheet, {}
    for role in ("optimum", "budget", "time_budget") if traced else ("optimum",):
        if role in roles:
            facts[role] = read_numbers(sheet, roles[role], counts=role == "budget")
    for role in ("maximize", "separate_budgets"):
        if role in roles:
            flags = facts[role] = read_flags(sheet, roles[role])
            if (mixed := (flags == 1) & np.isin(batch, batch[flags == 0])).any():
                message = f'"{role}" is both true and false for one problem. Make it one of them.'
                raise sheet.error(message, int(mixed.argmax()))
    return facts


def _only(column: Floats, name: str) -> Any:
    """Return the one value that a batch's rows give, if they agree."""
    low, high = np.fmin.reduce(column), np.fmax.reduce(column)
    if name == "separate_budgets":
        return bool(high == 1)
    if low != high or not np.isfinite(low) or (name.endswith("budget") and low <= 0):
        return None
    return bool(low) if name == "maximize" else float(low)
