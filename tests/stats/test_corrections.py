from math import comb

import numpy as np
import pytest
from statsmodels.stats.multitest import multipletests

from statcmp.stats.corrections import CORRECTIONS


@pytest.mark.parametrize(("ours", "theirs"), [("holm",) * 2, ("bonferroni",) * 2, ("bh", "fdr_bh")])
def test_corrections_match_statsmodels_and_pass_over_missing_tests(ours, theirs):
    rng = np.random.default_rng(0)
    p = rng.choice([0.001, 0.004, 0.01, 0.02, 0.03, 0.3, 1, np.nan], (40, 10))
    for row, adjusted in zip(p, CORRECTIONS[ours].adjust(p, 5), strict=True):
        tested = ~np.isnan(row)
        assert adjusted[tested] == pytest.approx(multipletests(row[tested], method=theirs)[1])
        assert np.isnan(adjusted[~tested]).all()


def partitions(total, largest):
    if total == 0:
        yield []
    for part in range(1, min(total, largest) + 1):
        yield from ([part, *rest] for rest in partitions(total - part, part))


@pytest.mark.parametrize("groups", range(2, 10))
def test_shaffer_counts_the_hypotheses_that_can_be_true_together(groups):
    possible = {sum(comb(size, 2) for size in sizes) for sizes in partitions(groups, groups)}
    pairs = comb(groups, 2)
    expected = [max(count for count in possible if count <= left) for left in range(pairs, 0, -1)]
    assert CORRECTIONS["shaffer"].factors(pairs, groups).tolist() == expected


def test_shaffer_is_holm_when_some_pairs_are_not_tested():
    assert CORRECTIONS["shaffer"].factors(3, 4).tolist() == [3, 2, 1]
