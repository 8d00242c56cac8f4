"""The summary table: what each algorithm did in each panel, with every run counted."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from statcmp.analysis.samples import Samples
from statcmp.analysis.tables import SUMMARY, panel_keys, table
from statcmp.analysis.views import TargetView, ValueView, View, views_of
from statcmp.stats.describe import ert, mean_and_sd, quantiles
from statcmp.stats.intervals import ert_interval
from statcmp.stats.ranks import sizes


def summarize(samples: Samples) -> pa.Table:
    return pa.concat_tables(map(summarize_view, views_of(samples)))


def summarize_view(distinct: View) -> pa.Table:
    samples = distinct.samples
    view = type(distinct)(samples, copies=True) if samples.copy.any() else distinct
    numbers = view.as_logged if isinstance(view, ValueView) else view.at_full
    runs, successes = sizes(numbers), view.succeeded.sum(-1)
    (best, median), (mean, sd) = quantiles(numbers, 0, 0.5), mean_and_sd(numbers)
    columns = panel_keys(view) | {
        "algorithm": view.samples.algorithms,
        "runs": runs,
        "distinct_runs": sizes(distinct.at_full),
        "successes": successes,
        "success_rate": successes / np.maximum(runs, 1),
        "median": view.sign * median + 0.0,
        "mean": view.sign * mean + 0.0,
        "sd": sd,
        "best": view.sign * best + 0.0,
        "limit": np.where(np.isinf(view.limits), np.nan, view.limits),
        "stopped_short": view.stopped_short,
    }
    if isinstance(view, TargetView):
        expected = ert(numbers, view.lengths)
        # Copied runs add no certainty.
        low, high = ert_interval(distinct.at_full, distinct.lengths, view.allowed)
        columns |= {
            "ert": expected,
            "ert_low": np.minimum(low, expected),
            "ert_high": np.maximum(high, expected),
        }
    return table(SUMMARY, runs.shape, columns).filter(runs.ravel() > 0)


def telling_target(summaries: Sequence[pa.Table]) -> float | None:
    """Return the hardest target that half of the algorithms (or the most) hit everywhere."""
    hits = [
        Counter(rows.filter(pc.is_finite(rows["ert"]))["level"].to_pylist()) for rows in summaries
    ]
    fewest = {level: min(counts[level] for counts in hits) for level in hits[0]}
    half = len(pc.unique(summaries[0]["algorithm"])) / 2
    enough = max(min(max(fewest.values(), default=0), half), 1)
    return next((level for level in reversed(fewest) if fewest[level] >= enough), None)
