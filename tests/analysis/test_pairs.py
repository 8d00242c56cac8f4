from math import inf

import numpy as np
import oracles
import pytest
from builders import pairs_of, random_run, samples_of

from statcmp.analysis import notes
from statcmp.analysis.ranking import Dominance
from statcmp.analysis.summary import summarize
from statcmp.analysis.views import FinalView

TARGETS = (7, 3, 0)


def numbers(runs, view, level, horizon):
    if view == "target":
        return [oracles.hitting_time(run, level, horizon) for run in runs]
    if view == "anytime":
        return [-oracles.anytime_score(run, TARGETS, horizon) for run in runs]
    return [oracles.value_at(run, horizon) for run in runs]


def limit(runs, view, level, full):
    goal = level if view == "target" else 0
    fails = any(oracles.hitting_time(run, goal, full) == inf for run in runs)
    return max(run[-1][0] for run in runs) if fails else inf


@pytest.mark.parametrize("seed", range(25))
def test_every_view_is_tested_at_the_fair_horizon(seed):
    rng = np.random.default_rng(seed)
    traces = {
        name: [random_run(rng, budget, pace) for _ in range(rng.integers(4, 8))]
        for name, budget, pace in zip("ABC", rng.choice([20, 60, 100], 3), (0.5, 1, 3), strict=True)
    }
    pairs = pairs_of(samples_of(traces, targets=TARGETS, budgets=(10, 50), optimum=0))
    longest = max(run[-1][0] for runs in traces.values() for run in runs)
    assert len(pairs) == 3 * 7
    for row in pairs.itertuples():
        full = row.level if row.view == "budget" else longest
        sides = traces[row.a], traces[row.b]
        horizon = min(full, *(limit(runs, row.view, row.level, full) for runs in sides))
        a, b = (numbers(runs, row.view, row.level, horizon) for runs in sides)
        assert (row.horizon, row.a12) == (horizon, pytest.approx(oracles.a12(a, b)))
        assert row.p_method == "sign" or row.p == pytest.approx(oracles.mann_whitney_p(a, b))
        at_full = oracles.a12(*(numbers(runs, row.view, row.level, full) for runs in sides))
        assert row.a12_full == pytest.approx(at_full)
        stands = row.p_adjusted <= 0.05 and (row.a12 - 0.5) * (at_full - 0.5) >= 0
        assert row.verdict == stands * np.sign(row.a12 - 0.5)
    for _, panel in pairs.groupby(["view", "level"], dropna=False):
        assert panel.p_adjusted.tolist() == pytest.approx(oracles.holm(panel.p.tolist()))


@pytest.mark.parametrize("seed", range(5))
def test_maximizing_is_minimizing_the_negative(seed):
    rng = np.random.default_rng(seed)
    traces = {
        name: [random_run(rng, 50, pace) for _ in range(8)] for name, pace in [("A", 1), ("B", 0.4)]
    }
    turned = {name: [[(x, -y) for x, y in run] for run in runs] for name, runs in traces.items()}
    plain, mirrored = pairs_of(samples_of(traces)), pairs_of(samples_of(turned, maximize=True))
    mirrored.loc[mirrored.view == "target", "level"] *= -1
    assert plain.equals(mirrored)
    assert (plain.verdict == 1).any()


def test_a_budget_cuts_the_runs_and_lifts_the_limits():
    traces = {"A": [[(1, 1), (10, 1)]] * 6, "B": [[(1, 1), (40 + 10 * i, 0)] for i in range(9)]}
    samples = samples_of(traces, targets=(0,), budget=100)
    row = pairs_of(samples).query("view == 'target'").iloc[0]
    assert (row.horizon, row.verdict) == (100, -1)
    summary = summarize(samples).to_pandas().query("view == 'target' and algorithm == 'B'").iloc[0]
    assert (summary.successes, summary.ert) == (7, (sum(range(40, 101, 10)) + 2 * 100) / 7)


def finals(settings=None, instances=None, problem=None, **values):
    traces = {name: [[(np.nan, value)] for value in sample] for name, sample in values.items()}
    samples = samples_of(traces, cost=None, instances=instances, **problem or {})
    return pairs_of(samples, **settings or {}).set_index(["a", "b"])


def test_values_tie_at_14_digits_and_within_the_precision():
    assert finals(A=[0.1 + 0.2] * 9, B=[0.3] * 9).a12.item() == 0.5
    solved = {"optimum": 100, "precision": 1e-8}
    assert finals(A=[100 + 1e-8] * 9, B=[100 - 1e-9] * 9, problem=solved).a12.item() == 0.5
    assert finals(A=[100 + 2e-8] * 9, B=[100] * 9, problem=solved).verdict.item() == -1


def test_a_constant_between_the_runs_of_another_needs_the_sign_test():
    row = finals(A=[5] * 15, B=[1, 2, 3, 4, *range(6, 17)]).iloc[0]
    assert (row.p_method, row.verdict) == ("sign", 0)
    assert row.p == pytest.approx(2 * (1 + 15 + 105 + 455 + 1365) / 2**15)


def test_five_runs_on_one_side_of_a_constant_decide_only_if_it_is_the_best_value():
    assert finals(A=[9] * 5, B=[1, 2, 3, 4, 5]).p.item() == 2 / 32
    assert finals(A=[0] * 5, B=[1, 2, 3, 4, 5]).verdict.item() == 1


def test_a_deterministic_result_is_judged_by_the_sign_test():
    values = {"D": [1], "E": [2], "S": range(3, 11)}
    assert not finals(**values).judged.any()
    pairs = finals({"deterministic": ["D", "E"]}, **values)
    assert pairs.p.tolist() == [0, 2 / 2**8, 2 / 2**8]
    assert pairs.verdict.tolist() == [1, 1, 1]


def test_too_few_runs_says_how_many_would_do():
    assert finals(A=[1, 2, 3], B=[4, 5, 6]).note.item().endswith("4 runs each would do")
    assert finals(A=[1, 2, 3, 4], B=[5, 6, 7, 8]).verdict.item() == 1
    assert finals(A=[1, 3, 5, 7], B=[2, 4, 6, 8]).judged.item()


def test_a_control_shrinks_the_family_and_leaves_the_rest_without_a_verdict():
    pairs = finals({"control": "B"}, A=range(8), B=range(10, 18), C=range(20, 28))
    assert pairs.p_adjusted["A", "B"] == pytest.approx(2 * pairs.p["A", "B"])
    assert np.isnan(pairs.verdict["A", "C"])
    assert pairs.note["A", "C"] == notes.UNTESTED


def test_signed_rank_pairs_by_instance_or_refuses():
    a, b = [10 * i for i in range(8)], [10 * i + 1 for i in reversed(range(8))]
    paired = {"A": range(8), "B": reversed(range(8))}
    assert finals({"test": "signed-rank"}, paired, A=a, B=b).p.item() == 2 / 2**8
    for instances in (None, {"A": range(8), "B": range(1, 9)}, {"A": [1] * 8, "B": [1] * 8}):
        assert finals({"test": "signed-rank"}, instances, A=a, B=b).note.item() == notes.UNPAIRED


def test_welch_refuses_a_pair_with_a_failure_and_judges_the_rest():
    pairs = finals({"test": "welch"}, A=[1, 2, 3], B=[11, 12, 13], C=[21, 22, inf])
    assert pairs.note.tolist() == ["", notes.FAILURES, notes.FAILURES]
    assert pairs.verdict.tolist() == [1, 0, 0]


@pytest.mark.parametrize("test", ["mann-whitney", "kruskal"])
def test_instances_of_unknown_scale_are_compared_only_where_both_ran(test):
    instances = {"A": [1] * 6 + [2] * 20, "B": [1] * 6}
    values = {"A": [*range(110, 116), *range(20)], "B": range(100, 106)}
    row = finals({"test": test}, instances, {"match_instances": True}, **values).iloc[0]
    assert (row.n_a, row.n_b, row.verdict) == (6, 6, -1)


def test_stability_is_the_share_of_resamples_in_which_an_arrow_stands():
    from scipy.stats import mannwhitneyu

    rng = np.random.default_rng(0)
    a, b = np.arange(15.0), np.arange(15) + 5.5
    resamples = rng.choice(a, (4000, 15)), rng.choice(b, (4000, 15))
    wins = mannwhitneyu(*resamples, axis=1).statistic
    expected = np.mean(wins <= 64)  # the tabled critical value of U for 15 runs each
    assert 0.5 < expected < 0.95
    assert finals({"resamples": 3000}, A=a, B=b).stability.item() == pytest.approx(
        expected, abs=0.03
    )
    assert finals(A=a, B=b + 100).stability.item() == 1
    assert np.isnan(finals(A=a, B=a).stability.item())


@pytest.mark.parametrize("test", ["signed-rank", "welch"])
def test_a_verdict_is_withheld_if_the_tests_own_lean_turns_round(test):
    a = [[(1, 100 * i), (600, 100 * i)] for i in range(1, 16)]
    b = [[(1, 100 * i + 1), (1000, 100 * i - 1)] for i in range(1, 16)]
    b[-1] = [(1, -900), (1000, -901)]  # pooled, B leads at both horizons
    if test == "welch":  # a few very bad runs of B decide the means, and then recover
        a = [[(1, 50 + i), (600, 50 + i)] for i in range(30)]
        b = [[(1, 1e4 if i < 12 else i), (1000, i)] for i in range(30)]
    instances = dict.fromkeys("AB", range(len(a)))
    pairs = pairs_of(samples_of({"A": a, "B": b}, instances=instances), test=test)
    row = pairs.query("view == 'final'").iloc[0]
    assert max(row.a12, row.a12_full) <= 0.5
    assert (row.p < 0.05, row.note) == (True, notes.WITHHELD)


def test_with_kruskal_a_third_algorithms_short_runs_make_no_ties():
    traces = {
        name: [[(1, 9), (end, value + run / 100)] for run in range(8)]
        for name, end, value in [("A", 1000, 1), ("B", 1000, 2), ("C", 10, 8)]
    }
    row = pairs_of(samples_of(traces), test="kruskal").query("view == 'final'").iloc[0]
    assert (row.b, row.horizon, row.note) == ("B", 10, notes.STOPPED_SHORT)


def test_no_level_lies_above_the_budget():
    samples = samples_of({"A": [[(1, 9), (900, 1)]]}, budget=500, budgets=(100, 1000))
    assert samples.budgets.tolist() == [100]


def test_ranks_on_different_instances_of_unknown_scale_are_not_comparable():
    traces = {"A": [[(1, 1)], [(1, 900)]], "B": [[(1, 2)]]}
    for match in (True, False):
        samples = samples_of(traces, instances={"A": [1, 2], "B": [1]}, match_instances=match)
        assert (
            Dominance(FinalView(samples)).ranking(None)["comparable"].to_pylist() == [not match] * 2
        )
