import numpy as np
import oracles
import pandas as pd
import pytest
import scikit_posthocs
from builders import build_in_process, read_dot, table_of
from scipy import stats

from statcmp.stats.friedman import friedman, nemenyi


@pytest.mark.parametrize("seed", range(10))
def test_friedman_and_nemenyi_match_their_peers_on_tied_data(seed):
    scores = np.random.default_rng(seed).integers(0, [4, 5, 6, 9], (12, 4)).astype(float)
    found = friedman(scores)
    assert found.statistic == pytest.approx(stats.friedmanchisquare(*scores.T).statistic)
    f = 11 * found.statistic / (12 * 3 - found.statistic)
    assert found.p == pytest.approx(stats.f.sf(f, 3, 33))
    peer = scikit_posthocs.posthoc_nemenyi_friedman(scores).to_numpy()
    assert nemenyi(found.z(), 4) == pytest.approx(peer, abs=1e-8)


def test_the_critical_difference_matches_demsars_example():
    assert friedman(np.tile(np.arange(4.0), (14, 1))).critical_difference(0.05) == pytest.approx(
        1.25, abs=0.005
    )


def write_finals(path, problems, lacking=()):
    rng = np.random.default_rng(0)
    rows = [
        (name, f"p{problem:02}", run, rng.normal(shift))
        for problem in range(problems)
        for name, shift in [("A", 0), ("B", 1), ("C", 3)]
        for run in range(7)
        if (name, problem) not in lacking
    ]
    pd.DataFrame(rows, columns=["algorithm", "problem", "run", "value"]).to_csv(path, index=False)
    return path


def test_each_test_uses_the_problems_that_it_can_and_fills_none_in(tmp_path):
    logs = write_finals(tmp_path / "finals.csv", 10, lacking=[("C", 0), ("C", 1)])
    report = build_in_process(logs, tmp_path / "out")
    overall, pairs = table_of(report, "overall"), table_of(report, "pairs")
    assert overall.problems.tolist() == [10, 8, 8]
    assert set(overall.ranked_problems) == {8}
    for row in overall.itertuples():
        own = pairs[(pairs.a == row.a) & (pairs.b == row.b)]
        assert row.p == pytest.approx(oracles.signed_rank_p(np.rint((own.a12 - 0.5) * 98)))
        assert (row.wins, row.ties, row.losses) == tuple(
            (own.verdict == v).sum() for v in (1, 0, -1)
        )
    assert overall.p_adjusted.tolist() == pytest.approx(oracles.holm(overall.p.tolist()))
    assert overall.verdict.tolist() == [1, 1, 1]
    assert "C has 8" in (report / "index.html").read_text()


def test_too_few_problems_says_how_many_would_do_and_draws_no_diagram(tmp_path):
    report = build_in_process(write_finals(tmp_path / "finals.csv", 5), tmp_path / "out")
    overall = table_of(report, "overall")
    assert not overall.judged.any()
    assert overall.note.str.contains("7 problems").all()
    assert not list(report.glob("overall/*.dot"))


def test_with_a_control_no_path_or_line_speaks_of_an_untested_pair(tmp_path):
    report = build_in_process(
        write_finals(tmp_path / "finals.csv", 10), tmp_path / "out", control="B"
    )
    assert table_of(report, "overall").verdict.isna().tolist() == [False, True, False]
    diagram = report / "overall/all-final-overall.dot"
    nodes, arrows, dotted = read_dot(diagram)
    assert {(*nodes[a], *nodes[b]) for a, b in arrows} == {("A", "B"), ("B", "C")}
    assert not dotted
    assert "not tested" in diagram.with_suffix(".svg").read_text()
    assert not list(report.rglob("*-lines.svg")) + list(report.rglob("*critical*"))


def test_a_lead_that_needs_the_cut_at_a_small_budget_is_withheld_across_problems_too(tmp_path):
    traces = {"early": [(1, 9), (5, 5), (10, 5)], "late": [(1, 9), (500, 1), (1000, 1)]}
    rows = [
        (name, problem, run, evaluations, value + run / 100)
        for name, trace in traces.items()
        for problem in range(8)
        for run in range(6)
        for evaluations, value in trace
    ]
    columns = ["algorithm", "problem", "run", "evaluations", "value"]
    pd.DataFrame(rows, columns=columns).to_csv(tmp_path / "traces.csv", index=False)
    overall = table_of(build_in_process(tmp_path / "traces.csv", tmp_path / "out"), "overall")
    row = overall.query("view == 'final'").iloc[0]
    assert (row.p_adjusted < 0.05, row.verdict) == (True, 0)
    assert "withheld" in row.note


def test_where_all_problems_agree_friedmans_p_is_the_chance_of_that():
    assert friedman(np.tile([1.0, 2.0], (6, 1))).p == pytest.approx(2 / 2**6)
    assert friedman(np.tile([1.0, 1.0, 2.0], (3, 1))).p == pytest.approx(3 / 3**3)


def test_single_values_are_counted_and_mean_ranks_never_contradict_an_arrow(tmp_path):
    # B beats A by much on 14 problems. On 10, A leads by little, with C and D between the two.
    rows = [(10 + i, 0, 100, 200) for i in range(14)] + [(0, 0.3, 0.1, 0.2)] * 10
    table = pd.DataFrame(rows, columns=list("ABCD")).rename_axis("problem")
    table.to_csv(tmp_path / "wide.csv")
    report = build_in_process(tmp_path / "wide.csv", tmp_path / "out")
    row = table_of(report, "overall").iloc[0]
    assert (row.wins, row.ties, row.losses, row.verdict) == (10, 0, 14, -1)
    assert row.mean_rank_a < row.mean_rank_b
    assert list(report.glob("overall/*overall.svg"))
    assert not list(report.rglob("*critical*"))
    assert "Mann" not in (report / "paper/method.tex").read_text()
