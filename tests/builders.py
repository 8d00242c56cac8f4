"""Small inputs, built in memory or on disk."""

from pathlib import Path

import numpy as np
import pyarrow as pa
import pytest

from statcmp.analysis.pairs import judge_pairs
from statcmp.analysis.samples import sample
from statcmp.analysis.views import views_of
from statcmp.settings.schema import complete
from statcmp.settings.stages import PairSettings
from statcmp.stats.pairwise.duels import Duels
from statcmp.study import Problem, Runs

ROOT = Path(__file__).parents[1]
CASES = ROOT / "tests/cases"
DATA = ROOT.parent / "shared/data"
needs_data = pytest.mark.skipif(not DATA.is_dir(), reason="the real logs are not here")


def duel(a, b):
    return Duels(np.array([[a]], float), np.array([[b]], float), np.array([0]), np.array([1]))


def samples_of(traces, *, instances=None, **problem):
    """`traces` maps an algorithm to its runs, each a list of (evaluations, value)."""
    owners = [name for name in sorted(traces) for _ in traces[name]]
    runs = [run for name in sorted(traces) for run in traces[name]]
    labels = [str(label) for name in sorted(traces) for label in (instances or {}).get(name, [])]
    cost, value = np.array([point for run in runs for point in run], float).T
    blank = np.full(len(runs), "", dtype=object)
    return sample(
        Problem("p", **{"cost": "evaluations", "unit": "evaluations"} | problem),
        Runs(
            np.array(owners, dtype=object),
            np.array(labels, dtype=object) if labels else blank,
            blank,
            np.zeros(len(runs), dtype=bool),
            np.cumsum([0, *map(len, runs)]),
            cost,
            value,
        ),
    )


def pairs_of(samples, **settings):
    chosen = PairSettings.of(complete(settings))
    return pa.concat_tables(judge_pairs(view, chosen) for view in views_of(samples)).to_pandas()


def random_run(rng, budget, pace=1.0):
    costs = np.unique([1, *rng.integers(1, budget + 1, 4), budget]).tolist()
    values = 10 - np.cumsum(rng.poisson(1.6 * pace, len(costs)))
    return list(zip(costs, np.maximum(values, 0).tolist(), strict=True))
