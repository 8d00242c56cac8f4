"""Cut a problem's result tables into the panels that the report shows."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
import pyarrow as pa

from statcmp.analysis.samples import Samples
from statcmp.analysis.tables import KEY, panel_rows
from statcmp.analysis.views import View, views_of
from statcmp.report.verdicts import Columns, Verdicts
from statcmp.report.words import cost_unit, distinct_numbers, number
from statcmp.study import Problem


@dataclass(frozen=True)
class Panel:
    view: View
    index: int  # among the view's levels
    level_text: str
    algorithms: Columns  # the summary and the ranking, best first
    pairs: Columns

    @classmethod
    def of(cls, view: View, index: int, level_text: str, *tables: pa.Table) -> Self:
        """Make a panel from its rows of the summary, the ranking and the pairs."""
        summary, ranking, pairs = (
            {name: rows[name].to_pylist() for name in rows.column_names[len(KEY) :]}
            for rows in tables
        )
        order = np.argsort(ranking["rank"], kind="stable").tolist()
        ranked = {
            name: [cells[row] for row in order] for name, cells in (summary | ranking).items()
        }
        return cls(view, index, level_text, ranked, pairs)

    @property
    def problem(self) -> Problem:
        return self.view.problem

    @property
    def level(self) -> float | None:
        return float(self.view.levels[self.index]) if self.level_text else None

    @property
    def key(self) -> str:
        """Names the panel in file names and links."""
        return f"{self.view.name}-{self.index + 1}" if self.level_text else self.view.name

    @property
    def title(self) -> str:
        return {
            "anytime": "anytime performance",
            "final": "final result",
            "target": f"target {self.level_text}",
            "budget": f"budget of {self.level_text} {cost_unit(self.problem)}",
        }[self.view.name]

    @property
    def limits(self) -> dict[str, float]:
        """The limits of the algorithms that stopped short."""
        rows = zip(
            *(self.algorithms[n] for n in ("algorithm", "limit", "stopped_short")), strict=True
        )
        return {name: limit for name, limit, short in rows if short}

    @property
    def remarks(self) -> dict[str, str]:
        return {name: f"(≤ {number(limit)})" for name, limit in self.limits.items()}

    @cached_property
    def verdicts(self) -> Verdicts:
        return Verdicts(self.algorithms["algorithm"], self.pairs)


@dataclass(frozen=True)
class Results:
    """One problem's samples and its rows of the report's tables."""

    samples: Samples
    summary: pa.Table
    pairs: pa.Table
    ranking: pa.Table

    def panels(self, choose: Callable[[View], list[int]]) -> Iterator[Panel]:
        """Yield the panels at the levels that `choose` picks from each view."""
        algorithm_rows, pair_rows = panel_rows(self.summary), panel_rows(self.pairs)
        for view in views_of(self.samples):
            indices = choose(view)
            levels = [None if np.isnan(level) else level for level in view.levels[indices].tolist()]
            for index, level, text in zip(
                indices, levels, distinct_numbers(levels, 4), strict=True
            ):
                rows = algorithm_rows[view.name, level]  # the ranking has the same
                pairs = self.pairs[pair_rows.get((view.name, level), slice(0))]
                text = "" if level is None else text
                yield Panel.of(view, index, text, self.summary[rows], self.ranking[rows], pairs)


def on_the_page(view: View) -> list[int]:
    """Pick every level if they are few, else every fifth target and every second budget."""
    count = len(view.levels)
    if view.name == "budget":
        return list(range(0, count, 2 if count > 6 and view.problem.budgets is None else 1))
    return sorted({*range(0, count, 5 if count > 12 else 1), count - 1})


def without_levels(view: View) -> list[int]:
    return [0] if view.name in ("anytime", "final") else []
