"""A study, and the way to its runs."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from statcmp.reading.packing import POINT_COLUMNS, Columns, pairs, spans
from statcmp.reading.resolve.runs import Roster
from statcmp.study import Problem, Runs, Study

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True)
class Catalog:
    study: Study
    rosters: dict[str, Roster]  # by problem label

    def runs(self, problems: Sequence[Problem]) -> Iterator[Runs]:
        """Yield each problem's runs. Only these problems' points are loaded."""
        for problem, roster, points in self._traces(problems):
            yield Runs(
                algorithm=roster.algorithm,
                instance=roster["instance"],
                seed=roster["seed"],
                copy=roster.copy.copy(),
                starts=np.searchsorted(points["run"], np.arange(len(roster.order) + 1)),
                cost=points[problem.cost or "evaluations"],
                value=points["value"],
            )

    def trace_table(self) -> "pd.DataFrame":
        """Return a row for each logged point, with best-so-far values.

        Saved as CSV or Parquet, the table reads back to the same runs.
        """
        import pandas as pd

        frames = [pd.DataFrame(_rows(*trace)) for trace in self._traces(self.study.problems)]
        table = pd.concat(frames, ignore_index=True)
        table["dimension"] = table["dimension"].astype("Int64")
        counts = table["evaluations"].dropna()
        if (counts == counts.round()).all():
            table["evaluations"] = table["evaluations"].astype("Int64")
        optional = ["time", "optimum", "budget", "time_budget"]
        unused = [name for name in optional if table[name].isna().all()]
        if not table["separate_budgets"].any():
            unused.append("separate_budgets")
        return table.drop(columns=unused)

    def _traces(self, problems: Sequence[Problem]) -> Iterator[tuple[Problem, Roster, Columns]]:
        rosters = [self.rosters[problem.label] for problem in problems]
        by_source = defaultdict(list)
        for roster in rosters:
            for part in roster.parts:
                by_source[id(part.source)].append(part)
        loaded = {}
        for parts in by_source.values():
            starts = np.array([part["start"][0] for part in parts])
            sizes = np.array([part["size"].sum() for part in parts])
            points = parts[0].source.points(spans(starts, sizes))
            for part, end, size in zip(parts, np.cumsum(sizes), sizes, strict=True):
                loaded[part] = {name: column[end - size : end] for name, column in points.items()}
        for problem, roster in zip(problems, rosters, strict=True):
            own = [
                _counted(loaded[p], problem) if p.header.shares else loaded[p] for p in roster.parts
            ]
            points = {name: np.concatenate([each[name] for each in own]) for name in POINT_COLUMNS}
            yield problem, roster, _best_so_far(problem, roster, points)


def _counted(points: Columns, problem: Problem) -> Columns:
    """Turn shares of the budget into counts."""
    counts = np.floor(points["evaluations"] * (problem.budget or 1) + 1e-6)
    return points | {"evaluations": np.maximum(counts, 1)}


def _best_so_far(problem: Problem, roster: Roster, points: Columns) -> Columns:
    """Return the points by run and cost, one for each cost, with the best value until then."""
    sizes = roster["size"]
    run = np.repeat(np.argsort(roster.order), sizes[np.argsort(roster.order)])
    cost = points[problem.cost] if problem.cost else np.zeros(len(run))
    order = np.argsort(pairs(run, cost), kind="stable")
    run, cost = run[order], cost[order]
    sign = 1 if problem.maximize else -1
    merit = sign * points["value"][order]
    merit[~np.isfinite(merit)] = -np.inf
    best = sign * np.maximum.accumulate(pairs(run, merit)).imag
    last = np.append((np.diff(run) != 0) | (np.diff(cost) != 0), True)
    costs = {
        name: points[name][order[last]] if problem.cost else np.full(len(sizes), np.nan)
        for name in ("evaluations", "time")
    }
    return {"run": run[last], "value": best[last] + 0.0} | costs


def _rows(problem: Problem, roster: Roster, points: Columns) -> dict[str, Any]:
    run = points["run"]
    algorithm, instance, labels = roster.algorithm, roster["instance"], roster["seed"]
    if not all(labels) or len(set(zip(algorithm, instance, labels, strict=True))) < len(labels):
        numbers = np.arange(len(labels)) - np.searchsorted(algorithm, algorithm) + 1
        labels = numbers.astype(str).astype(object)
    budget = np.nan if problem.budget is None else problem.budget
    return {
        "algorithm": algorithm[run],
        "problem": problem.label,
        "function": problem.function,
        "dimension": np.nan if problem.dimension is None else problem.dimension,
        "instance": instance[run],
        "run": labels[run],
        "evaluations": points["evaluations"],
        "value": points["value"],
        "time": points["time"],
        "optimum": np.nan if problem.optimum is None else problem.optimum,
        "maximize": problem.maximize,
        "budget": budget if problem.cost == "evaluations" else np.nan,
        "time_budget": budget if problem.cost == "time" else np.nan,
        "separate_budgets": problem.separate_budgets,
    }
