"""The numbers behind the plots: ECDFs and their bands, convergence, and box plots."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from statcmp.analysis.levels import log_grid
from statcmp.analysis.samples import PLOT_STEPS
from statcmp.analysis.views import CostView, ValueView, View
from statcmp.stats.describe import quantiles
from statcmp.stats.ecdf import ecdf, simulated_restarts
from statcmp.stats.intervals import mean_interval
from statcmp.stats.ranks import sizes
from statcmp.study import Floats, Ints

_MOST_STEPS = 150  # an ECDF with more jumps is drawn on a grid
_GRID_STEPS = 20  # a decade
_RESTARTED_RUNS = 300
_RESTARTED_REACH = 100  # times N


@dataclass(frozen=True)
class Curve:
    """A line with a band around it."""

    algorithm: str
    x: Floats
    y: Floats
    low: Floats
    high: Floats


@dataclass(frozen=True)
class Heights:
    """The ECDFs over all targets of one problem, on a grid that problems share."""

    algorithms: NDArray[np.object_]
    grid: Floats
    runs: Ints
    height: Floats  # (algorithm, grid)
    variance: Floats


@dataclass(frozen=True)
class Box:
    algorithm: str
    quartiles: Floats  # with the least and the largest finite value at the ends
    notch: float  # half of its width (McGill, Tukey and Larsen)
    failures: int


def ecdfs(view: View, panel: int, *, restarts: bool = False) -> list[Curve]:
    """Return a panel's ECDFs: of hitting times, or of values of which smaller is better."""
    curves = []
    for name, numbers in _numbers(view, panel, restarts):
        grid = np.unique(numbers[np.isfinite(numbers)])
        if len(grid) > _MOST_STEPS and isinstance(view, CostView):
            grid = _grid(view, restarts)
        elif len(grid) > _MOST_STEPS:
            grid = grid[np.linspace(0, len(grid) - 1, _MOST_STEPS).astype(int)]
        grid = np.append(-np.inf, grid)  # the band has a width before the first jump too
        height, variance = ecdf(numbers, grid)
        curves.append(Curve(name, grid, height, *mean_interval(height, variance, len(numbers))))
    return curves


def heights(view: CostView, *, restarts: bool) -> Heights:
    grid = _grid(view, restarts)
    samples = [numbers for _, numbers in _numbers(view, 0, restarts)]
    height, variance = np.array([ecdf(numbers, grid) for numbers in samples]).swapaxes(0, 1)
    return Heights(
        view.samples.algorithms, grid, np.array(list(map(len, samples))), height, variance
    )


def pooled_ecdfs(problems: Sequence[Heights]) -> list[Curve]:
    """Average the ECDFs of problems that all have the same algorithms, each weighing alike."""
    grid = np.unique(np.concatenate([problem.grid for problem in problems]))
    height = variance = np.zeros((len(problems[0].algorithms), len(grid)))
    for problem in problems:
        step = np.searchsorted(problem.grid, grid, side="right") - 1
        height = height + problem.height[:, step] * (step >= 0) / len(problems)
        variance = variance + problem.variance[:, step] * (step >= 0) / len(problems) ** 2
    runs = len(problems) ** 2 / sum(1 / problem.runs for problem in problems)
    low, high = mean_interval(height, variance, np.reshape(runs, (-1, 1)))
    return [
        Curve(name, grid, *parts)
        for name, *parts in zip(problems[0].algorithms, height, low, high, strict=True)
    ]


def convergence(view: ValueView) -> list[Curve]:
    """Return the median and quartiles of the best value so far, up to each one's longest run."""
    samples = view.samples
    shown = np.isin(samples.stops, [*log_grid(samples.full, PLOT_STEPS, samples.tick), *view.full])
    shown |= samples.problem.separate_budgets
    low, median, high = quantiles(view.by_algorithm(samples.values), 0.25, 0.5, 0.75)
    curves = []
    for index, longest in enumerate(np.nanmax(view.lengths, axis=-1)):
        on = (shown & (samples.stops < longest)) | (samples.stops == longest)
        on &= np.isfinite(median[:, index]) & (samples.stops > 0)
        parts = (part[on, index] for part in (median, low, high))
        curves.append(Curve(samples.algorithms[index], samples.stops[on], *parts))
    return curves


def boxes(view: View, panel: int) -> list[Box]:
    numbers = view.at_full[panel]
    largest = np.fmax.reduce(np.where(np.isfinite(numbers), numbers, np.nan), axis=-1)
    quartiles = np.array([*quantiles(numbers, 0, 0.25, 0.5, 0.75), largest]).T
    with np.errstate(all="ignore"):
        notches = 1.58 * (quartiles[:, 3] - quartiles[:, 1]) / np.sqrt(sizes(numbers))
    return [
        Box(name, quartiles[index], notches[index], int(np.isinf(numbers[index]).sum()))
        for index, name in enumerate(view.samples.algorithms)
        if sizes(numbers[index])
    ]


def reach(view: View, restarts: bool) -> float:
    """Return the cost up to which a view's ECDFs are drawn."""
    return view.samples.full * (_RESTARTED_REACH if restarts else 1)


def _grid(view: View, restarts: bool) -> Floats:
    end = reach(view, restarts)
    return np.union1d(log_grid(end, _GRID_STEPS, view.samples.tick), end)


def _numbers(view: View, panel: int, restarts: bool) -> list[tuple[str, Floats]]:
    """List the numbers, in the shape (run, target), of each algorithm in the panel."""
    listed = []
    runs = sizes(view.at_full[panel])
    for index in np.flatnonzero(runs):
        if isinstance(view, CostView):
            numbers = view.times[panel, index].reshape(view.slots.shape[1], -1)[: runs[index]]
            if restarts:
                lengths = view.lengths[index, : runs[index]]
                numbers = simulated_restarts(numbers, lengths, _RESTARTED_RUNS // runs[index] + 1)
        else:
            numbers = view.at_full[panel, index]
            numbers = numbers[~np.isnan(numbers), None]
        listed.append((view.samples.algorithms[index], numbers))
    return listed
