"""Collect each problem's results into tables of problems by pairs, one for each view and level."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from statcmp.analysis import notes
from statcmp.analysis.tables import panel_rows
from statcmp.study import Bools, Floats, Ints, Problem

COLUMNS = ["view", "level", "a", "b", "a12", "a12_full", "verdict", "note"]
_CUT_SHORT = [notes.WITHHELD, notes.STOPPED_SHORT]


@dataclass(frozen=True)
class Scores:
    """One view and level of one dimension. A cell is NaN where a pair lacks the problem."""

    view: str
    level: float | None
    problems: list[Problem]
    algorithms: list[str]
    a12: Floats  # (problem, pair)
    a12_full: Floats
    verdict: Floats
    judged: Bools
    cut_short: Bools  # not judged because the budgets differ
    values: Floats | None  # (problem, algorithm), smaller better, if each has one value alone


def collect(
    results: Iterable[tuple[Problem, pa.Table, pa.Table]], algorithms: Sequence[str]
) -> Iterator[Scores]:
    """Regroup the tests and the summary of each problem of one dimension."""
    names, size = pa.array(algorithms, pa.string()), len(algorithms)
    panels: dict[tuple[str, float | None], list[tuple[Problem, Floats]]] = defaultdict(list)
    single_values: dict[str, Floats] = {}
    for problem, tests, summary in results:
        pair = _pair_index(_index(tests["a"], names), _index(tests["b"], names), size)
        columns = [tests["a12"], tests["a12_full"], tests["verdict"]]
        columns += [pc.equal(tests["note"], ""), pc.is_in(tests["note"], pa.array(_CUT_SHORT))]
        cells = np.array([column.to_numpy() for column in columns], dtype=float)
        for (view, level), rows in panel_rows(tests).items():
            panel = np.full((len(cells), size * (size - 1) // 2), np.nan)
            panel[:, pair[rows]] = cells[:, rows]
            panels[view, level].append((problem, panel))
        if not problem.cost and pc.max(summary["runs"]).as_py() == 1:
            values = single_values[problem.label] = np.full(size, np.nan)
            values[_index(summary["algorithm"], names)] = problem.sign * summary["best"].to_numpy()

    first, second = np.triu_indices(size, 1)
    for (view, level), parts in panels.items():
        problems = [problem for problem, _ in parts]
        if level is not None and len(problems) < 2:
            continue  # a level that came from one problem's data
        a12, a12_full, verdict, judged, cut_short = np.stack([panel for _, panel in parts], axis=1)
        met = np.isfinite(judged).any(0)
        ran = np.union1d(first[met], second[met])
        kept = np.isin(first, ran) & np.isin(second, ran)
        single = all(problem.label in single_values for problem in problems)
        yield Scores(
            view,
            level,
            problems,
            [algorithms[index] for index in ran],
            a12[:, kept],
            a12_full[:, kept],
            verdict[:, kept],
            judged[:, kept] == 1,
            cut_short[:, kept] == 1,
            np.array([single_values[each.label][ran] for each in problems]) if single else None,
        )


def _index(column: pa.ChunkedArray, names: pa.Array) -> Ints:
    return pc.index_in(column, names).to_numpy()


def _pair_index(first: Ints, second: Ints, size: int) -> Ints:
    return first * (2 * size - first - 3) // 2 + second - 1
