"""Group the rows of a table, each with one value, into runs and batches."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from statcmp.reading.batch import Batch, Context
from statcmp.reading.tables.checks import check_factors, check_progress, check_runs
from statcmp.reading.tables.labels import Problems, combine, groups, role_labels
from statcmp.reading.tables.numbers import read_flags, read_numbers, try_numbers
from statcmp.reading.tables.pieces import require_size
from statcmp.reading.tables.roles import Roles
from statcmp.reading.tables.sheet import Sheet
from statcmp.reading.tables.table import Table
from statcmp.reading.tables.titles import score_hint
from statcmp.study import Floats, Ints


def read_rows(pieces: Table, roles: Roles, value: int, context: Context) -> Iterator[Batch]:
    """Read a table whose blocks hold whole problems. `value` is the column of results."""
    costs, split = _cost_roles(pieces, roles), _functions_split(pieces, roles)
    for piece in pieces:
        yield from _read_piece(roles.on(piece), read_numbers(piece, value), costs, split, context)


def _read_piece(
    roles: Roles, value: Floats, cost_roles: list[str], split: bool, context: Context
) -> Iterator[Batch]:
    sheet, labels = roles.sheet, _Labels(roles)
    problems, algorithms, metrics = labels.problems, labels.algorithms, labels.metrics
    instances, seeds, batch, run = labels.instances, labels.seeds, labels.batch, labels.run
    require_size(sheet, len(algorithms.names), batch.max() + 1)
    check_factors(roles, batch, run)
    costs = {role: _read_cost(sheet, role, roles[role]) for role in cost_roles}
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
            split=split,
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


class _Labels:
    """Whose each row is."""

    def __init__(self, roles: Roles) -> None:
        self.algorithms, self.problems = role_labels(roles, "algorithm"), Problems(roles)
        self.metrics, self.instances, self.seeds = (
            role_labels(roles, role) for role in ("metric", "instance", "run")
        )
        self.batch = combine(self.algorithms.codes, self.problems.codes, self.metrics.codes)
        self.run = combine(self.batch, self.instances.codes, self.seeds.codes)


def _functions_split(pieces: Table, roles: Roles) -> bool:
    if "function" not in roles:
        return False
    keys = {key for piece in pieces for key in Problems(roles.on(piece)).keys}
    return len({key[:2] for key in keys}) < len(keys)


def _cost_roles(pieces: Table, roles: Roles) -> list[str]:
    """Choose the costs. A time beside one row a run is how long it took, and makes no trace."""
    sheet = pieces.top
    timed = "time" in roles.given or (
        "time" in roles
        and ("evaluations" in roles or ("run" in roles and _has_traces(pieces, roles)))
        and not sheet.anywhere(_has_text, roles["time"])
    )
    chosen = ["evaluations"] * ("evaluations" in roles) + ["time"] * timed
    return [role for role in chosen if sheet.anywhere(_has_cost, role, roles[role])]


def _has_traces(pieces: Table, roles: Roles) -> bool:
    """Tell whether a run has two rows or more, on average."""
    counts = [(len(piece), int(_Labels(roles.on(piece)).run.max()) + 1) for piece in pieces]
    return sum(rows - 2 * runs for rows, runs in counts) >= 0


def _has_text(block: Sheet, column: int) -> bool:
    return bool(try_numbers(block, column)[1].any())


def _has_cost(block: Sheet, role: str, column: int) -> bool:
    return not np.isnan(_read_cost(block, role, column)).all()


def _read_cost(block: Sheet, role: str, column: int) -> Floats:
    cost = read_numbers(block, column, counts=role == "evaluations")
    return np.where(np.isfinite(cost) & (cost >= 0), cost, np.nan)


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
