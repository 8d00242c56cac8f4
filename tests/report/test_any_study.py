"""Degenerate and real studies give a whole report: no fault, no warning, no NaN in a figure."""

import re
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from builders import DATA, build_in_process, needs_data, table_of

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")
VALUES = [
    [0.0],
    [np.nan],
    [1, np.nan],
    [-1e300, 0, 1e300],
    [1e-320, 1e-9, 3],
    [1e9, 1e9 + 1e-4],
    range(50),
]
KINDS = [
    "tests",
    "ecdf",
    "box",
    "convergence",
    "overall",
    "critical-difference",
    "pooled-ecdf",
    "scaling",
]


def assert_whole(report):
    for path in report.rglob("*.svg"):
        text = path.read_text(encoding="utf-8")
        assert not re.search(r"\b(nan|inf|None)\b", text), path
        ElementTree.fromstring(text)
    for path in [report / "index.html", *report.glob("paper/captions/*")]:
        assert not re.search(r"(?<!=)\b(nan|None|False)\b", path.read_text(encoding="utf-8")), path
    pairs = table_of(report, "pairs")
    assert pairs.p.dropna().between(0, 1).all()
    assert (pairs.judged == (pairs.note == "")).all()
    assert (pairs.judged | (pairs.verdict.fillna(0) == 0)).all()


@pytest.mark.parametrize("seed", range(60))
def test_degenerate_studies(seed, tmp_path):
    rng = np.random.default_rng(seed)

    def pick(*choices):
        return choices[rng.integers(len(choices))]

    cost, scale = pick(("evaluations", 1), ("evaluations", 10**9), ("time", 0.001), (None, 0))
    rows, lowest = [], pick(0, 1)
    for dimension in (2, 3):
        values = pick(*VALUES)
        for name in "ABC"[: pick(1, 2, 3, 3)]:
            for run in range(pick(1, 2, 7)):
                steps = (
                    np.unique(rng.integers(lowest, pick(lowest + 1, 30), pick(1, 4)))
                    if cost
                    else [0]
                )
                rows += [
                    (name, "f", dimension, run % 2, run, step * scale, rng.choice(values))
                    for step in steps
                ]
    columns = ["algorithm", "problem", "dimension", "instance", "run", cost or "unused", "value"]
    table = pd.DataFrame(rows, columns=columns).drop(columns="unused", errors="ignore")
    table.to_csv(tmp_path / "runs.csv", index=False, na_rep="nan")
    settings = {
        "maximize": pick(True, False),
        "optimum": pick(None, 0),
        "precision": pick(0, 1e-8),
        "budget": pick(None, None, 5) if cost else None,
        "budgets": pick(None, [0.5, 3, 1e12]),
        "test": pick("mann-whitney", "mann-whitney", "kruskal", "welch"),
        "correction": pick("holm", "shaffer", "bh", "none"),
        "overall_test": pick("signed-rank", "nemenyi", "shaffer"),
        "control": pick(None, None, "A"),
        "deterministic": pick([], ["A"]),
        "alpha": pick(0.05, 0.6),
        "restarts": pick(True, False),
        "targets": pick(None, [0], [1, 2]),
        "paper": {"figures": KINDS, "values": pick("median", "mean")},
    }
    assert_whole(build_in_process(tmp_path / "runs.csv", tmp_path / "out", **settings))


@needs_data
@pytest.mark.parametrize(
    ("name", "settings"),
    [
        ("coco/users/exdata.zip", {"problems": [1]}),
        ("ioh/PBO.zip", {}),
        ("ioh/MABBOB_Baselines.zip", {}),
        ("moptipy/jssp", {}),
        ("moptipy/end_results.txt", {"test": "signed-rank"}),
        (
            "optuna/csv",
            {
                "layout": "{problem}/{algorithm}/{run}.csv",
                "maximize": {"score": True, "default": False},
            },
        ),
        ("nevergrad/benchmark.csv", {}),
        ("cec/2014", {"budget": "10000*dimension", "deterministic": ["SOO"]}),
        ("tables/saes", {"metric": "HV"}),
        ("tables/users/all_algo_results.csv", {}),
    ],
)
def test_real_logs(name, settings, tmp_path):
    report = build_in_process(DATA / name, tmp_path, **settings)
    assert_whole(report)
    assert table_of(report, "pairs").verdict.any()
