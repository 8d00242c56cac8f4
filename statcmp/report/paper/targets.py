"""Choose the targets and budgets that the paper shows."""

from collections.abc import Sequence
from math import isclose

import numpy as np

from statcmp.analysis.detail import with_effects
from statcmp.model import Problem, View
from statcmp.report.paper.lookup import rows_of
from statcmp.report.results import Panel, Results

_BBOB_GAPS = (1e1, 1e-2, 1e-5, 1e-8)
_MOST_OWN_TARGETS = 5


def at_levels(
    results: Results, problem: Problem, view: View, levels: Sequence[float]
) -> list[Panel]:
    """Find the panels of these levels, which may be typed with four digits. Skip the missing."""
    panels = results.panels(problem, view)
    found = set()
    for level in levels if panels else ():
        distances = [abs((panel.level or 0) - level) for panel in panels]
        nearest = int(np.argmin(distances))
        if isclose(panels[nearest].level or 0, level, rel_tol=1e-3):
            found.add(nearest)
    return [panels[index] for index in sorted(found)]


def several_targets(results: Results, problem: Problem, asked: Sequence[float]) -> list[Panel]:
    """Take those asked for, or the study's own few, or BBOB's usual ones, or else just one."""
    if panels := at_levels(results, problem, View.TARGET, asked):
        return panels
    if problem.targets is not None and len(problem.targets) <= _MOST_OWN_TARGETS:
        return results.panels(problem, View.TARGET)
    if problem.suite.startswith("bbob"):
        levels = [(problem.optimum or 0) + gap for gap in _BBOB_GAPS]
        if panels := at_levels(results, problem, View.TARGET, levels):
            return panels
    usual = one_target(results, problem, ())
    return [
        _hardest_reached([usual]) or _hardest_reached(results.panels(problem, View.TARGET)) or usual
    ]


def one_target(results: Results, problem: Problem, asked: Sequence[float]) -> Panel:
    """Take the hardest target that half of the algorithms reach in most runs, or else the easiest.

    The choice is among those asked for, or else among those for which the analysis has speed-ups.
    """
    panels = at_levels(results, problem, View.TARGET, asked)
    if not panels:
        panels = results.panels(problem, View.TARGET)
        if problem.targets is None:
            panels = with_effects(panels, results.inventory)
    return _hardest_reached(panels) or panels[0]


def _hardest_reached(panels: Sequence[Panel]) -> Panel | None:
    rates = rows_of("summary", panels)["success_rate"].to_numpy().reshape(len(panels), -1)
    reached = np.flatnonzero((rates >= 0.5).mean(-1) >= 0.5)
    return panels[reached[-1]] if len(reached) else None
