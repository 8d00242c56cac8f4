"""Turn one problem's sets of points into traces of indicators, and into the tables on fronts."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
import pyarrow as pa

from statcmp.errors import StatcmpError
from statcmp.fronts import indicators
from statcmp.fronts.description import method_note, scale_note
from statcmp.fronts.history import checkpoints_of, history_of
from statcmp.fronts.reference import reference_of
from statcmp.fronts.tables import front_tables
from statcmp.model import Floats, Problem
from statcmp.settings.forms import for_problem, resolve_budget
from statcmp.settings.stages import ReadSettings

INDICATORS = ("hypervolume", "igd+", "epsilon")
_DIGITS = 12  # equal sets must tie, in whatever order their volumes were added up
_MOST_SECONDS = 600  # for the hypervolumes of one problem


class MeasuredSets:
    """Each run has an algorithm, points in the logs' units and, unless they are final, costs."""

    def __init__(
        self,
        problem: Problem,
        algorithms: np.ndarray,
        points: Sequence[Floats],
        costs: Sequence[Floats],
        front: Floats | None,
        settings: ReadSettings,
    ) -> None:
        self.problem, self.algorithms, self.front_is_given = problem, algorithms, front is not None
        self.signs = np.where(problem.maximized, -1.0, 1.0)
        forms = [for_problem(settings.budget, problem.names) or np.inf, *(settings.budgets or [])]
        exact = [resolve_budget(form, problem.label, problem.dimension) for form in forms if costs]
        self.limit = exact[0] if costs else None
        costs = costs or [np.zeros(len(own)) for own in points]
        orders = [np.argsort(own, kind="stable") for own in costs]
        costs = [own[order] for own, order in zip(costs, orders, strict=True)]
        per_decade = 50 if len(self.signs) < 4 else 10
        checkpoints, are_all = checkpoints_of(costs, per_decade, exact)
        self.per_decade = None if are_all else per_decade
        self.histories = [
            history_of(own.take(order, axis=0) * self.signs, cost, checkpoints)
            for own, order, cost in zip(points, orders, costs, strict=True)
        ]
        self.checkpoints = [history.checkpoints for history in self.histories]
        point = _reference_point(problem, settings)
        self.reference = reference_of(
            [history.at() for history in self.histories],
            None if front is None else front * self.signs,
            None if point is None else point * self.signs,
        )

    def traces(self, metric: str) -> tuple[Problem, list[Floats]]:
        """Return the problem under this metric, and each run's values at its checkpoints."""
        exact, reference = indicators.is_exact(self.histories), self.reference
        if metric == "hypervolume":
            self._require_quick_volumes(exact)
            traces = [indicators.hypervolume(own, reference, exact=exact) for own in self.histories]
        else:
            indicator = indicators.igd_plus if metric == "igd+" else indicators.epsilon
            traces = [indicator(own, reference) for own in self.histories]
        note = method_note(
            metric,
            reference,
            front_is_given=self.front_is_given,
            exact=exact,
            per_decade=self.per_decade,
        )
        scale = scale_note(metric, reference, self.problem.objectives, self.signs)
        measured = replace(self.problem, metric=metric, metric_note=note, scale_note=scale)
        return measured, [np.array([f"{v:.{_DIGITS}g}" for v in own], float) for own in traces]

    def tables(self, problem: Problem, traces: list[Floats]) -> Iterator[tuple[str, pa.Table]]:
        """Tabulate the sets at the largest cost that all algorithms reach."""
        runs = {name: np.flatnonzero(self.algorithms == name) for name in self.algorithms}
        longest = [max(self.checkpoints[run][-1] for run in own) for own in runs.values()]
        cost = np.inf if self.limit is None else min(self.limit, *longest)
        sign = -1 if problem.metric == "hypervolume" else 1
        reached = (own[at <= cost] for at, own in zip(self.checkpoints, traces, strict=True))
        losses = np.array([np.fmin.reduce(sign * own, initial=np.inf) for own in reached])
        medians = {
            name: int(np.argsort(losses[own], kind="stable")[len(own) // 2])
            for name, own in runs.items()
        }
        ranked = sorted(runs, key=lambda name: losses[runs[name][medians[name]]])
        sets = {name: [self.histories[run].at(cost) for run in runs[name]] for name in ranked}
        return front_tables(problem, sets, medians, self.signs, self.limit and float(cost))

    def _require_quick_volumes(self, exact: bool) -> None:
        seconds = 0 if exact else indicators.seconds_to_approximate(self.histories)
        if len(self.signs) > indicators.MOST_OBJECTIVES or seconds > _MOST_SECONDS:
            raise StatcmpError(
                f'The hypervolumes of "{self.problem.label}" would take too long, with '
                f"{len(self.signs)} objectives and sets of up to "
                f"{max(history.largest for history in self.histories):,} points. "
                "Compare another indicator:  metric: igd+"
            )


def _reference_point(problem: Problem, settings: ReadSettings) -> Floats | None:
    point = for_problem(settings.reference_point, problem.names)
    if point is not None and len(point) != len(problem.objectives):
        raise StatcmpError(
            f'The setting "reference_point" has {len(point)} numbers, and "{problem.label}" has '
            f"{len(problem.objectives)} objectives. Give one for each, or a list by problem:  "
            "reference_point: {ZDT1: [1, 1], DTLZ2: [1, 1, 1]}"
        )
    return None if point is None else np.array(point, float)
