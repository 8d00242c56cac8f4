"""A study, and the way to its runs."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import pandas as pd
import pyarrow as pa

from statcmp.model import Bools, Inventory, Problem, Runs
from statcmp.reading.batch import COSTS, Header
from statcmp.reading.export import trace_table
from statcmp.reading.store import Chunk, chunks, pairs


@dataclass(frozen=True)
class Catalog:
    inventory: Inventory
    headers: dict[str, list[Header]]  # by problem slug
    copies: dict[str, Bools]  # likewise: which runs repeat an earlier one
    fronts: dict[str, pa.Table]  # for several objectives: see `statcmp.fronts.schemas`
    column_uses: dict[str, list[tuple[str, str]]]  # by table: each title, and what it was taken for

    def runs(self, problems: Sequence[Problem]) -> Iterator[Runs]:
        """Yield each problem's runs. Only a few problems' points are loaded at a time."""
        for some, chunk in self._chunks(problems):
            runs = {name: np.asarray(column) for name, column in chunk.runs.items()}
            bounds = runs["problem"].searchsorted(np.arange(len(some) + 1))
            for problem, (first, end) in zip(some, pairwise(bounds), strict=True):
                own = {name: column[first:end] for name, column in runs.items()}
                starts = chunk.starts[first : end + 1]
                points = slice(starts[0], starts[-1])
                yield Runs(
                    **{n: own[n] for n in ("algorithm", "instance", "seed", "digits", "decimals")},
                    copy=self.copies[problem.slug].copy(),
                    starts=starts - starts[0],
                    cost=chunk.points[problem.cost or "time"][points],
                    value=chunk.points["value"][points],
                    stated_budget=np.fmax(own["budget"], own["time_budget"]),
                )

    def trace_table(self) -> pd.DataFrame:
        """Return a row for each point. Saved as CSV or Parquet, it reads back to the same runs."""
        return trace_table(list(self._chunks(self.inventory.problems)))

    def _chunks(self, problems: Sequence[Problem]) -> Iterator[tuple[list[Problem], Chunk]]:
        for some, chunk in chunks([(each, self.headers[each.slug]) for each in problems]):
            yield some, _best_so_far(some, _with_budgets(some, chunk))


def _with_budgets(problems: list[Problem], chunk: Chunk) -> Chunk:
    """Turn shares of the budget into counts, and keep the stated budgets that fit the cost."""
    runs, of_run = chunk.runs, chunk.runs["problem"].to_numpy()
    budget = np.array([problem.budget for problem in problems], float)[of_run]
    cost = np.array([problem.cost or "" for problem in problems])[of_run]
    has_count = np.bincount(of_run, runs["budget"].notna())[of_run] > 0
    is_timed = (cost == "time") | ((cost == "") & ~has_count)
    if (shares := chunk.of_headers("shares")).any():
        counts, sizes = chunk.points["evaluations"], runs["size"]
        scaled = np.maximum(np.floor(counts * np.nan_to_num(budget).repeat(sizes) + 1e-6), 1)
        chunk.points["evaluations"] = np.where(shares.repeat(sizes) & (counts <= 1), scaled, counts)
    runs["budget"] = np.where(is_timed, np.nan, np.where(shares, budget, runs["budget"]))
    runs["time_budget"] = np.where(is_timed, runs["time_budget"], np.nan)
    return chunk


def _best_so_far(problems: list[Problem], chunk: Chunk) -> Chunk:
    """Keep a point for each cost, with the best value until then and the costs that all have."""
    points, sizes = dict(chunk.points), chunk.runs["size"].to_numpy()
    run = np.arange(len(sizes)).repeat(sizes)
    bounds = chunk.starts[chunk.runs["problem"].searchsorted(np.arange(len(problems) + 1))]

    def each(values: list | Bools) -> np.ndarray:
        return np.repeat(values, np.diff(bounds)) if len(set(values)) > 1 else np.array(values[0])

    is_traced = np.array([bool(problem.cost) for problem in problems])
    for name in COSTS:
        known = ~np.isnan(points[name])
        is_used = np.logical_and.reduceat(known, bounds[:-1]) & is_traced
        if known.any() and not is_used.all():
            points[name] = np.where(each(is_used), points[name], np.nan)
    timed = each([problem.cost == "time" for problem in problems])
    cost = np.where(timed, points["time"], points["evaluations"])
    cost[each(~is_traced)] = 0
    same_run = run[1:] == run[:-1]
    if (same_run & (cost[1:] < cost[:-1])).any():  # parallel evaluations end in any order
        order = np.argsort(pairs(run, cost), kind="stable")
        cost, points = cost[order], {name: column[order] for name, column in points.items()}
    sign = each([-problem.sign for problem in problems])
    merit = sign * points["value"]
    # A winning infinity, such as the logarithm of an error of 0, cannot beat a known optimum.
    impossible = (merit == np.inf) & each([problem.optimum is not None for problem in problems])
    merit[np.isnan(merit) | impossible] = -np.inf
    points["value"] = sign * np.maximum.accumulate(pairs(run, merit)).imag + 0.0
    if not (last := np.append(~same_run | (cost[1:] != cost[:-1]), True)).all():
        points, sizes = {n: column[last] for n, column in points.items()}, np.bincount(run[last])
    return Chunk(chunk.headers, chunk.runs.assign(size=sizes), lambda: points)
