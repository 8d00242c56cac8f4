from math import inf

import numpy as np
import oracles
import pytest
from builders import random_run, samples_of

from statcmp.analysis import curves
from statcmp.analysis.summary import summarize
from statcmp.analysis.views import AnytimeView, FinalView, TargetView
from statcmp.stats.describe import ert
from statcmp.stats.ecdf import ecdf, pooled, simulated_restarts
from statcmp.stats.intervals import ert_interval, share_interval


def test_a_known_optimum_gives_cocos_targets():
    targets = samples_of({"A": [[(1, 500), (9, 7)]]}, optimum=0, precision=1e-8).targets
    assert len(targets) == 51
    assert targets[::5].tolist() == [float(f"1e{power}") for power in range(2, -9, -1)]


def test_without_an_optimum_targets_run_from_the_median_start_to_the_best_value():
    runs = [[(1, 110), (9, 10)], [(1, inf), (2, 60), (9, 20)], [(1, 500), (9, 30)]]
    targets = samples_of({"A": runs}).targets
    assert len(targets) == 51
    assert targets[[0, -2, -1]].tolist() == pytest.approx([110, 10.01, 10])


def test_budgets_move_to_the_counts_of_a_log_that_keeps_to_a_grid():
    gridded = [[(count, 1000 - count - run) for count in range(40, 1000, 40)] for run in range(3)]
    assert samples_of({"A": gridded}).budgets.tolist() == [40, 120, 320]
    improvements = [[(1, 9), (7 + run, 5), (50 + run, 3), (999, 3)] for run in range(3)]
    assert samples_of({"A": improvements}).budgets.tolist() == [10, 31, 100, 316]


@pytest.mark.parametrize("seed", range(10))
def test_the_summary_matches_the_definitions(seed):
    rng = np.random.default_rng(seed)
    runs = [random_run(rng, rng.integers(20, 60)) for _ in range(9)]
    rows = summarize(samples_of({"A": runs}, targets=(6, 2), budgets=(15,))).to_pandas()
    for row in rows.query("view == 'target'").itertuples():
        times = [oracles.hitting_time(run, row.level) for run in runs]
        hits = sum(time < inf for time in times)
        spent = sum(min(time, run[-1][0]) for time, run in zip(times, runs, strict=True))
        assert (row.successes, row.median) == (hits, sorted(times)[4])
        assert row.ert == (pytest.approx(spent / hits) if hits else inf)
        assert row.ert_low <= row.ert <= row.ert_high
    longest = max(run[-1][0] for run in runs)
    for view, numbers, best in [
        ("budget", [oracles.value_at(run, 15) for run in runs], min),
        ("final", [run[-1][1] for run in runs], min),
        ("anytime", [oracles.anytime_score(run, (6, 2), longest) for run in runs], max),
    ]:
        row = rows[rows.view == view].iloc[0]
        expected = np.median(numbers), np.mean(numbers), np.std(numbers, ddof=1), best(numbers)
        assert row[["median", "mean", "sd", "best"]].tolist() == pytest.approx(expected)


def test_times_below_one_unit_still_tell_runs_apart():
    traces = {"A": [[(0.002, 0)]], "B": [[(0.5, 0)]]}
    scores = AnytimeView(samples_of(traces, cost="time", targets=(0,))).at_full.ravel()
    assert -1 < scores[0] < scores[1] < 0


def test_plotted_curves_pass_through_the_true_heights():
    rng = np.random.default_rng(0)
    runs = [random_run(rng, 100) for _ in range(11)]
    samples = samples_of({"A": runs}, targets=(8, 5, 2))
    times = np.array([[oracles.hitting_time(run, target) for target in (8, 5, 2)] for run in runs])
    for view, panel, numbers in [
        (AnytimeView(samples), 0, times),
        (TargetView(samples), 1, times[:, 1]),
        (FinalView(samples), 0, np.array([run[-1][1] for run in runs])),
    ]:
        (curve,) = curves.ecdfs(view, panel)
        assert curve.y == pytest.approx([(numbers <= x).mean() for x in curve.x])
        assert curve.y[-1] == pytest.approx(np.isfinite(numbers).mean())
        assert ((curve.low <= curve.y + 1e-12) & (curve.y <= curve.high + 1e-12)).all()
    (line,) = curves.convergence(FinalView(samples))
    assert line.y.tolist() == [
        np.median([oracles.value_at(run, x) for run in runs]) for x in line.x
    ]


def test_the_variance_of_an_ecdf_is_that_of_resampled_runs_not_of_their_targets():
    rng, grid = np.random.default_rng(1), np.array([1.0, 5.0])
    times = rng.lognormal(size=(20, 1)) * np.linspace(1, 2, 30)  # one run's targets go together
    resampled = (times[rng.integers(20, size=(4000, 20)), :, None] <= grid).mean((1, 2))
    single = ecdf([times], grid)
    assert single.variance[0] == pytest.approx(resampled.var(0), rel=0.1)
    assert pooled([single, single]).variance == pytest.approx(single.variance / 2)


def test_simulated_restarts_take_the_ert_on_average():
    times = np.array([[10, inf], [30, inf], [inf, inf], [inf, inf], [inf, inf]])
    lengths = np.array([50.0, 50, 100, 80, 60])
    restarted = simulated_restarts(times, lengths, 3000)
    assert restarted[:, ::2].mean() == pytest.approx(ert(times[:, 0], lengths), rel=0.03)
    assert np.isinf(restarted[:, 1::2]).all()


def test_the_interval_of_a_share_matches_scipy():
    from scipy.stats import binomtest

    for hits in range(16):
        expected = binomtest(hits, 15).proportion_ci(method="wilsoncc")
        assert share_interval(np.array(hits / 15), 15) == pytest.approx(tuple(expected), abs=1e-12)


@pytest.mark.parametrize("success", [0.05, 0.5, 0.95])
def test_the_interval_of_the_ert_covers(success):
    rng = np.random.default_rng(2)
    times = np.where(rng.random((2000, 15)) < success, rng.uniform(100, 900, (2000, 15)), inf)
    low, high = ert_interval(times, np.full(15, 1000.0), np.array(1000.0))
    truth = 500 + 1000 * (1 - success) / success
    assert ((low <= truth) & (truth <= high)).mean() > 0.94
    assert np.median(low) > truth / 10
