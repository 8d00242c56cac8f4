"""Turn a table of any shape into a list of points, each with its names, costs and value."""

import re
import zlib
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import pandas as pd

from statcmp.model import Floats, Ints
from statcmp.reading.tables.contents import no_runs
from statcmp.reading.tables.groups import combine, first_rows, joined, places, renamed, tidy
from statcmp.reading.tables.numbers import is_missing
from statcmp.reading.tables.roles import Table
from statcmp.reading.tables.sheet import Column
from statcmp.reading.tables.success import read_values

PROBLEM = ("problem", "function", "dimension")
BATCH = ("algorithm", *PROBLEM, "metric")
_DIMENSION = re.compile(r"(?i)(?:dim|d)? ?=? ?0*([0-9]{1,9})(?:[.,]0+)?(?:[ -]?d)?")


@dataclass
class Points:
    """The cells of a table that hold a value."""

    table: Table
    row: np.ndarray  # of each point, in the sheet
    column: np.ndarray  # of each point, among the columns of values
    value: Floats  # for several objectives, a row of numbers each
    names: dict[str, pd.Categorical] = field(default_factory=dict)  # but those of the path
    costs: dict[str, Floats] = field(default_factory=dict)
    in_steps: bool = False
    rows_are_runs: bool = False

    def __len__(self) -> int:
        return len(self.row)

    def groups(self, *roles: str) -> Ints:
        return combine(len(self), *(self.names[role].codes for role in roles if role in self.names))

    @cached_property
    def batch(self) -> Ints:
        """Number the pairs of an algorithm and a problem."""
        return self.groups(*BATCH)

    @cached_property
    def run(self) -> Ints:
        labels = [self.names[role].codes for role in ("instance", "run") if role in self.names]
        return combine(len(self), self.batch, *labels, *[self.row] if self.rows_are_runs else [])

    @property
    def cost(self) -> Floats:
        return next(iter(self.costs.values()), np.broadcast_to(0.0, len(self)))

    def namer(self, role: str) -> Callable[[Ints], np.ndarray]:
        """Return a function that gives some points' names."""
        if role in self.names:
            names, codes = np.asarray(self.names[role].categories), self.names[role].codes
            return lambda at: names[codes[at]]
        name = self.table.fixed.get(role, self.table.problem if role == "problem" else "")
        return lambda at: np.full(len(at), name, object)

    def add_names(self, role: str, names: pd.Categorical) -> None:
        """Add to the points' names. Each file may count its runs from 1, so its name is part."""
        if role in self.names:
            names = joined([self.names[role], names], "/")
        elif role in ("run", "instance") and (prefix := self.table.fixed.get(role)):
            names = renamed(names, lambda name: "/".join(filter(None, [prefix, name])))
        self.names[role] = names
        vars(self).pop("run", None)


def find_points(table: Table) -> Points:
    sheet, columns = table.sheet, table.having("value")
    grid, present = np.zeros((1, len(sheet))), np.ones((1, len(sheet)), bool)  # only times, perhaps
    if columns:
        grid, failed = read_values(table, columns)
    if table.across:  # a gap is a run that was not made, and NaN is one without a result
        present = failed | ~np.isnan(grid)
        for index in np.flatnonzero(~present.all(axis=1)):
            present[index] |= columns[index].matches("(?i)nan")
        if not present.any():
            raise no_runs(sheet, "empty cells")
        table.note(~present.all(axis=0), "a cell is empty", "no value there")
    column, row = (each.astype(np.int32) for each in np.nonzero(present))
    points = Points(table, row, column, grid[present])

    of_rows = {r: _row_labels(table, r) for r in (*BATCH, "instance", "run") if r in table.roles}
    steps = ["step"] if "step" in table.given else []
    is_numbered = table.rows in ("algorithm", "problem") or (table.rows == "run" and steps)
    if is_numbered and table.rows not in of_rows:  # no column names what `shape` says a row is
        of_rows[table.rows] = _as_labels(places(table.groups(*of_rows, *steps)))
    for role, labels in of_rows.items():
        points.add_names(role, labels[row])
    for role in (role for role in table.across if role != "step"):
        points.add_names(role, pd.Categorical(table.across[role])[column])
    _find_costs(points, list(of_rows))
    is_labelled = "run" in table or (bool(points.costs) and "value" in table)
    if "run" not in of_rows and (table.rows == "run" or "step" in table.across or not is_labelled):
        _label_rows(points, grid)
    elif "run" not in of_rows and table.rows == "step" and "evaluations" in points.costs:
        by_run = pd.Series(points.costs["evaluations"]).groupby(points.run)
        restarts = (by_run.transform("first") == by_run.obj).groupby(points.run).cumsum()
        if restarts.max() > 1:  # a new run starts wherever the count returns to a run's first one
            points.add_names("run", _as_labels(restarts.to_numpy()))
    return points


def _row_labels(table: Table, role: str) -> pd.Categorical:
    """Name the rows by one column's text, or by several columns as `Size=10, Radius=0.5`."""
    if table.roles[role][1:]:
        return joined(list(map(_assignments, table.roles[role])), ", ")
    column, labels = table[role], table[role].labels
    if role in ("run", "instance"):
        return renamed(labels, lambda name: tidy(name) if name.endswith(".0") else name)
    if role == "dimension":
        odd = [n for n in labels.categories if not (_DIMENSION.fullmatch(n) or is_missing(n))]
        table.sheet.refuse(column, labels.isin(odd), "is no dimension. Write a whole number.")
        return renamed(labels, _digits)
    if role != "function" and not (role == "metric" and table.is_exported):
        table.sheet.refuse(column, labels.isin([""]), f"names no {role}. Give one in each row.")
        odd = [name for name in labels.categories if "\n" in name]
        table.sheet.refuse(column, labels.isin(odd), "runs over several lines. Give it one.")
    return labels


def _digits(dimension: str) -> str:
    return match[1] if (match := _DIMENSION.fullmatch(dimension)) else ""


def _assignments(column: Column) -> pd.Categorical:
    return renamed(column.labels, lambda cell: f"{column.title}={tidy(cell)}")


def _as_labels(numbers: Ints, prefix: str = "") -> pd.Categorical:
    return pd.Categorical.from_codes(numbers, [f"{prefix}{n}" for n in range(numbers.max() + 1)])


def _find_costs(points: Points, named: list[str]) -> None:
    """Choose the costs. A time or a step beside one row a run is its length, and makes no trace."""
    table, sheet = points.table, points.table.sheet
    if titles := table.across.get("step"):
        found = [re.search(r"\d+(\.\d+)?(e\+?\d+)?", title) for title in titles]
        steps = np.array([float(number[0]) if number else np.nan for number in found])
        are_numbered = np.isfinite(steps).all() and len(set(steps)) == len(steps)
        _add_steps(points, steps[points.column] if are_numbered else points.column + 1.0)
        return
    is_traced = table.rows != "run" and "run" in table and len(points) >= 2 * (points.run.max() + 1)
    is_traced, costs = is_traced or table.rows == "step", {}
    if "evaluations" in table:
        costs["evaluations"] = sheet.numbers(table["evaluations"], counts=True)
    if "time" in table.given or ("time" in table and "value" not in table):
        costs["time"] = read_values(table, table.having("time"))[0][0]
    elif "time" in table and (costs or is_traced) and not table["time"].parsed[1].any():  # no dates
        costs["time"] = sheet.numbers(table["time"])
    for role, numbers in costs.items():
        if (valid := np.isfinite(numbers) & (numbers >= 0)).any():
            points.costs[role] = np.where(valid, numbers, np.nan)[points.row]
    is_wanted = "step" in table.given or table.rows == "step" or (is_traced and not points.costs)
    if is_wanted and "evaluations" not in points.costs:
        if "step" in table:
            _add_steps(points, sheet.numbers(table["step"], counts=True)[points.row])
        elif table.rows == "step":
            _add_steps(points, places(table.groups(*named))[points.row] + 0.0)


def _add_steps(points: Points, steps: Floats) -> None:
    setting = points.table.context.settings.evaluations_per_step
    sizes = setting if isinstance(setting, dict) else {"default": setting or 1}
    names = points.namer("algorithm")(first_rows(algorithm := points.groups("algorithm")))
    if "default" not in sizes and (lacking := sorted(set(names) - sizes.keys())):
        fault = f'`evaluations_per_step` has no number for "{lacking[0]}". Add one, or a default.'
        raise points.table.sheet.error(fault)
    each = np.array([sizes.get(name, sizes.get("default")) for name in names])[algorithm]
    # The first population costs as much as a later one.
    points.costs["evaluations"], points.in_steps = (steps + (steps == 0).any()) * each, not setting


def _label_rows(points: Points, grid: np.ndarray) -> None:
    """Make each row a run. In a wide table, made-up labels pair the runs of one row."""
    table, points.rows_are_runs = points.table, True
    vars(points).pop("run", None)
    if "algorithm" in table.across:
        # Rows are numbered by their contents, so that their order does not matter.
        order = np.lexsort(grid[np.argsort(table.across["algorithm"], kind="stable")])
        numbers = places(table.groups(*PROBLEM)[order])[np.argsort(order)]
        # The checksum keeps them from pairing with the rows of another table.
        checksum = zlib.crc32(np.sort(grid[~np.isnan(grid)]).tobytes())
        points.add_names("run", _as_labels(numbers, f"{checksum:08x}-")[points.row])
    elif "run" in table and len(table.sheet) > 1:
        points.add_names("run", _as_labels(points.row + 1))
