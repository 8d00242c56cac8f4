"""Which panels a problem's page shows, and which figures of each."""

from statcmp.analysis.detail import decades_apart, is_detailed, with_effects
from statcmp.model import Problem, View
from statcmp.report.figures import kinds_of
from statcmp.report.results import Panel, Results
from statcmp.settings.stages import PairSettings

_FEW_TARGETS, _FEW_BUDGETS = 12, 6
_FIRST = ("tests", "ecdf", "dominance")
# The table of pairs says what the first three do. Scaling spans problems, so the first page has it.
_LEFT_OUT = ("tests-full", "heatmap", "lines", "scaling")


def shown_panels(results: Results, problem: Problem) -> list[Panel]:
    """Return every level that the user gave. Of many default ones, return a few."""
    panels, inventory = [], results.inventory
    for view in View:
        own = results.panels(problem, view)
        if view is View.TARGET and problem.targets is None and len(own) > _FEW_TARGETS:
            own = with_effects(own, inventory)
        elif view is View.BUDGET and problem.budgets is None and len(own) > _FEW_BUDGETS:
            own = own[:: 2 * decades_apart(inventory)]
        panels += own
    return panels


def shown_kinds(subject: Panel | Problem) -> list[str]:
    kinds = [kind for kind in kinds_of(subject) if kind not in _LEFT_OUT]
    if isinstance(subject, Problem):
        return kinds
    if subject.level is None:
        return list(dict.fromkeys([*_FIRST, *kinds]))
    return [*_FIRST, "box"] if _has_all_figures(subject) else ["tests", "ecdf"]


def _has_all_figures(panel: Panel) -> bool:
    """Diagrams take most of the pages' time, so a large study has one for each default level."""
    problem, results = panel.problem, panel.results
    given = problem.targets if panel.view is View.TARGET else problem.budgets
    settings = PairSettings.of(results.settings)
    return given is not None or is_detailed(problem, results.inventory, settings)
