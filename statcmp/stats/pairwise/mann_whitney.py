"""The two-sided Mann-Whitney test, exact with ties (Mann and Whitney, 1947)."""

from math import comb, erfc, sqrt

import numpy as np
import scipy

from statcmp.stats.pairwise.duels import EXACT_LIMIT, Duels, Outcome, PairTest, methods
from statcmp.stats.pairwise.splits import share_of_splits


def mann_whitney(duels: Duels) -> Outcome:
    """Test whether one algorithm's runs tend to beat another's.

    p is the share of all splits of the pooled values that put U at least as far from its mean.
    It is exact while at most 60 values lie outside the largest tie, and else normal, corrected
    for ties and continuity. A resample is held against the ties of its origin, since those
    that resampling makes would not arise in a rerun.

    Examples
    --------
    Four hits against none, in 15 runs each, are weak evidence:

    >>> a, b = np.array([[10, 20, 30, 40] + [np.inf] * 11]), np.full((1, 15), np.inf)
    >>> mann_whitney(Duels(a, b, np.array([0]), np.array([1]))).p.round(4)
    array([0.0996])
    """
    lead, null = duels.lead, duels.pooled
    total = null.n_a + null.n_b
    exact = np.broadcast_to(total - null.largest <= EXACT_LIMIT, lead.shape)
    p = np.ones(lead.shape)

    if not exact.all():
        with np.errstate(all="ignore"):
            shrink = null.excess / (total * (total - 1))
            deviation = np.sqrt(null.n_a * null.n_b * (total + 1 - shrink) / 3)
            normal = 2 * scipy.special.ndtr((1 - np.abs(lead)) / deviation)
        p = np.where(exact, 1, np.minimum(normal, 1))

    asked = exact & (lead != 0)
    source = np.broadcast_to(np.arange(total.size).reshape(total.shape), lead.shape)[asked]
    span = np.abs(lead).max(initial=0) + 1
    questions, which = np.unique(source * span + np.abs(lead[asked]), return_inverse=True)
    rows, distances = np.divmod(questions, span)
    width, opens = np.size(null.opens, -1), null.opens.tobytes()
    starts = rows * width
    ends, sizes = starts + total.take(rows), np.minimum(null.n_a, null.n_b).take(rows)
    patterns = [opens[start:end] for start, end in zip(starts.tolist(), ends.tolist(), strict=True)]
    answers = list(map(share_of_splits, patterns, sizes.tolist(), distances.tolist()))
    p[asked] = np.array(answers)[which]
    return Outcome(p, np.sign(lead), methods(exact))


def _smallest_p(n_a: int, n_b: int) -> float:
    if n_a + n_b - 1 <= EXACT_LIMIT:
        return 2 / comb(n_a + n_b, n_a)
    return erfc((n_a * n_b - 1) / sqrt(2 * n_a * n_b * (n_a + n_b + 1) / 3))


MANN_WHITNEY = PairTest(
    "Mann-Whitney test",
    ("mann1947",),
    mann_whitney,
    _smallest_p,
    leans_as_a12=True,
    misreads_constants=True,
)
