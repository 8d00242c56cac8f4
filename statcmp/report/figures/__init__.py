"""The kinds of figure. A new kind is one function and one line below.

Each function returns None where its figure would show nothing.
"""

from collections.abc import Callable

from statcmp.drawing.figure import Figure
from statcmp.report.dimensions import Across
from statcmp.report.figures import across, diagrams, displays, samples
from statcmp.report.figures.look import Look
from statcmp.report.panels import Panel

OF_A_PANEL: dict[str, Callable[[Panel, Look], Figure | None]] = {
    "tests": diagrams.tests,
    "ecdf": samples.ecdf,
    "dominance": diagrams.dominance,
    "tests-full": diagrams.tests_unmerged,
    "convergence": samples.convergence,
    "box": samples.box,
    "heatmap": displays.heatmap,
    "lines": displays.lines,
}
OF_A_DIMENSION: dict[str, Callable[[Across, Look], Figure | None]] = {
    "overall": across.diagram,
    "critical-difference": across.critical_difference,
}
