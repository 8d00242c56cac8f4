"""Settle a problem's direction, optimum, cost and levels, from the settings and the logs."""

from collections.abc import Sequence
from dataclasses import replace
from math import inf, isnan

from statcmp.errors import StatcmpError
from statcmp.model import Problem
from statcmp.phrases import listed
from statcmp.reading.batch import COSTS, Context, Header
from statcmp.reading.resolve.direction import is_maximized
from statcmp.reading.suites import targets_of
from statcmp.settings.forms import for_problem, resolve_budget

_MIXTURES = {  # by a fact that a problem's logs must share, and the cost for which it matters
    ("time_unit", "time"): "ms, and times of another unit. If all are ms, call the column time_ms",
    ("in_steps", "evaluations"): "steps and evaluations. Add a line like  evaluations_per_step: 50",
    ("hitting_times", ""): "times to a solution, and values. Leave one kind out",
    ("separate_budgets", "evaluations"): "traces, and a run for each budget. Leave one kind out",
}


def settle(problem: Problem, headers: list[Header], context: Context) -> Problem:
    settings, first, names = context.settings, headers[0], (*problem.names, problem.metric)
    if (optimum := for_problem(settings.optimum, names)) is None:
        optimum = _logged_optimum(problem, headers, context)
    cost = cost_of(problem, headers, context)
    budget = _budget(problem, headers, "time_budget" if cost == "time" else "budget", context)
    targets = for_problem(settings.targets, names) or targets_of(problem.suite)
    if hitting_times := bool(cost) and first.hitting_times:
        optimum, targets = 0.0, (0.0,)
    units = {"time": first.time_unit, "evaluations": "steps" if first.in_steps else "evaluations"}
    return replace(
        problem,
        hitting_times=hitting_times,
        maximize=is_maximized(problem, headers, context),
        optimum=None if optimum is None else float(optimum),
        precision=settings.precision,
        cost=cost,
        unit=units.get(cost or "", ""),
        budget=_amounts(problem, [budget])[0] if cost and budget else None,
        targets=tuple(map(float, targets)) if targets else None,
        budgets=_amounts(problem, settings.budgets) if cost and settings.budgets else None,
        separate_budgets=bool(cost) and first.separate_budgets,
        match_instances=optimum is None and any(header.raw_instances for header in headers),
    )


def _amounts(problem: Problem, budgets: Sequence[float | str]) -> tuple[float, ...]:
    return tuple(resolve_budget(form, problem.label, problem.dimension) for form in budgets)


def _budget(problem: Problem, headers: list[Header], kind: str, context: Context) -> float | str:
    """Return the budget that is set, or that all runs state, or else 0."""
    stated, *others = {getattr(header, kind) or 0 for header in headers}
    shared = stated if 0 < stated < inf and not others else 0
    return for_problem(context.settings.budget, problem.names) or shared


def _logged_optimum(problem: Problem, headers: list[Header], context: Context) -> float | None:
    optima = sorted({header.optimum for header in headers if header.optimum is not None})
    if len(optima) > 1:
        finding = f'the logs give "{problem.label}" several optima: {listed(optima)}'
        context.note(headers[0].file, finding, "taken as unknown")
        return None
    goals = {header.goal for header in headers} - {None}
    lowest = min((h.lowest for h in headers if not isnan(h.lowest)), default=None)
    return optima[0] if optima else lowest if goals == {lowest} else None


def cost_of(problem: Problem, headers: list[Header], context: Context) -> str | None:
    """Return "evaluations" or "time", or None if only final values can be compared."""
    is_open = not _budget(problem, headers, "budget", context)
    lacking = {c: [h for h in headers if c not in h.costs or (h.shares and is_open)] for c in COSTS}
    is_timed = all((h.time_budget or 0) > 0 and h.budget is None for h in headers)
    by_time = (is_timed or lacking["evaluations"]) and not lacking["time"]
    without = lacking.pop(cost := context.settings.cost or ("time" if by_time else "evaluations"))
    if context.settings.cost and without and not any(lacking.values()):
        fault = f'{without[0].file} logs no {cost} for "{problem.label}"'
        raise StatcmpError(f"{fault}. Remove the setting, or give:  cost: {listed(lacking)}")
    for (fact, where), fault in _MIXTURES.items():
        if where in ("", not without and cost) and len({getattr(h, fact) for h in headers}) > 1:
            raise StatcmpError(f'The logs of "{problem.label}" mix {fault}')
    if 0 < len(without) < len(headers):
        finding = f'some runs on "{problem.label}" log no {cost}'
        context.note(without[0].file, finding, "only final values are compared on this problem")
    return None if without else cost
