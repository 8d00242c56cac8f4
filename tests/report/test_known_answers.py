import json

import numpy as np
import oracles
import pandas as pd
import pytest
from builders import CASES, DATA, build_in_process, needs_data, read_dot, table_of


@pytest.fixture(scope="module")
def traps(tmp_path_factory):
    return build_in_process(CASES / "traps.csv", tmp_path_factory.mktemp("traps"), targets=[0])


def test_the_traps_give_their_expected_rows(traps):
    expected = pd.read_csv(CASES / "traps.expected.csv").set_index(["problem", "a", "b"])
    pairs = table_of(traps, "pairs").query("view == 'target'").set_index(["problem", "a", "b"])
    assert len(pairs) == len(expected)
    found = pairs.loc[expected.index, expected.columns]
    np.testing.assert_allclose(found.to_numpy(float), expected.to_numpy(float), rtol=1e-8)
    notes = pairs.note.droplevel(["a", "b"])
    assert "withheld" in notes["withheld"]
    assert "stopped short" in notes["small-budget"]
    assert "too few runs" in notes["one-run"]
    assert notes["few-hits"] == ""


def test_the_summary_keeps_copies(traps):
    rows = table_of(traps, "summary").query("problem == 'copies' and view == 'target'")
    assert (rows.runs > 3).all()
    assert (rows.distinct_runs == 3).all()


def test_a_cycle_is_drawn_as_a_cycle(tmp_path):
    report = build_in_process(CASES / "cycle.csv", tmp_path, targets=[0])
    nodes, arrows, dotted = read_dot(next(report.glob("problems/*/target-1-tests.dot")))
    assert {(nodes[a][0], nodes[b][0]) for a, b in arrows} == {("B", "A"), ("C", "B"), ("A", "C")}
    assert not dotted
    assert "wins form a cycle" in next(report.glob("problems/*.html")).read_text()


@pytest.mark.parametrize("name", ["traps", "example_report", "names_report"])
def test_every_diagram_reads_back_to_its_table(name, request):
    report = request.getfixturevalue(name)
    figures = pd.read_csv(report / "tables/figures.csv", engine="pyarrow").fillna({"level": -1})
    panels = table_of(report, "pairs").fillna({"level": -1}).groupby(["problem", "view", "level"])
    columns = {"tests": "verdict", "tests-full": "verdict", "dominance": "dominance"}
    diagrams = figures[figures.path.str.endswith(".dot") & figures.kind.isin(columns)]
    assert len(diagrams) > 20
    for figure in diagrams.itertuples():
        rows = panels.get_group((figure.problem, figure.view, figure.level))
        signs = zip(rows.a, rows.b, rows[columns[figure.kind]], strict=True)
        expected = {(a, b)[::sign] for a, b, sign in signs if sign}
        assert oracles.read_back(*read_dot(report / figure.path)) == expected
    assert all((report / path).is_file() for path in figures.path)


def test_ranks_never_contradict_dominance_and_equal_ecdfs_share_one(example_report):
    key = ["problem", "view", "level"]
    ranks, pairs = table_of(example_report, "ranking"), table_of(example_report, "pairs")
    for side in "ab":
        named = ranks[[*key, "algorithm", "rank"]].rename(
            columns={"algorithm": side, "rank": f"rank_{side}"}
        )
        pairs = pairs.merge(named, on=[*key, side])
    decided = pairs[pairs.order.notna()]
    assert set(decided.dominance) == {-1, 0, 1}
    assert (np.sign(decided.rank_b - decided.rank_a) == decided.dominance).all()


@needs_data
def test_the_report_reproduces_the_expected_erts(tmp_path):
    expected = pd.read_csv(DATA / "expected/coco_ert.csv", dtype={"function": str})
    expected = expected[expected.input.str.contains("bbob8|BFGS|exdata")]
    logs = [DATA / name for name in expected.input.unique()]
    report = build_in_process(
        logs, tmp_path, targets=expected.target.unique(), budgets=[10], resamples=0
    )
    summary = (
        table_of(report, "summary").query("view == 'target'").rename(columns={"level": "target"})
    )
    both = expected.merge(summary, on=["algorithm", "function", "dimension", "target"])
    assert len(both) == len(expected) > 1500
    for column in ("runs", "successes", "ert"):
        np.testing.assert_allclose(both[f"{column}_y"], both[f"{column}_x"], rtol=1e-9)


@needs_data
@pytest.mark.parametrize("source", ["garcia2008", "demsar2006"])
@pytest.mark.parametrize("test", ["signed-rank", "nemenyi", "holm", "shaffer"])
def test_published_tables_give_the_published_tests(source, test, tmp_path):
    known = json.loads((DATA / "expected/published_tests.json").read_text())[source]
    report = build_in_process(DATA / known["input"], tmp_path, maximize=True, overall_test=test)
    known = known["recomputed"]
    rows = {frozenset((row.a, row.b)): row for row in table_of(report, "overall").itertuples()}
    columns = {
        "signed-rank": ("p_exact", "holm_exact"),
        "nemenyi": ("p", "nemenyi_studentized_range"),
    }
    for pair in known["signed_rank" if test == "signed-rank" else "z_tests"]:
        row = rows[frozenset((pair["a"], pair["b"]))]
        p, adjusted = (pair[column] for column in columns.get(test, ("p", test)))
        assert (row.p, row.p_adjusted) == pytest.approx((p, adjusted), rel=1e-6)
        ranks = known["mean_ranks"][row.a], known["mean_ranks"][row.b]
        assert (row.mean_rank_a, row.mean_rank_b) == pytest.approx(ranks)
        assert row.verdict == (adjusted <= 0.05) * np.sign(ranks[1] - ranks[0])
        friedman = known["friedman_tie_corrected"]
        assert (row.friedman, row.friedman_p) == pytest.approx(
            (friedman["chi2"], friedman["iman_davenport_p"])
        )
