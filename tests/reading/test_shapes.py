"""One study, saved in every shape and kind of file, gives the same runs."""

import io
import itertools
import json
import re

import numpy as np
import pandas as pd
import pytest
import scipy.io
import yaml
from reading.helpers import (
    CASES,
    FINALS,
    INF,
    audit,
    finals,
    pasted,
    read,
    readings,
    refusal,
    traces,
    write,
)

import statcmp
from statcmp.reading import store
from statcmp.reading.overview import describe
from statcmp.reading.tables import batches

AXES = ("algorithm", "problem", "run", "step")
STUDY = np.sort(np.random.default_rng(0).random((2, 3, 4, 12)).round(6))[..., ::-1]
EXPECTED = {
    (str(p + 1), str(a + 1)): [list(enumerate(run, 1)) for run in STUDY[a, p].tolist()]
    for a, p in np.ndindex(2, 3)
}


def save_workbook(path, sheets):
    with pd.ExcelWriter(path.with_suffix(".xlsx")) as book:
        for number, sheet in enumerate(sheets, 1):
            pd.DataFrame(sheet).to_excel(book, sheet_name=str(number), header=False, index=False)


def in_any_order(found):
    return {key: sorted(runs) for key, runs in found.items()}


ORDERS = [axes for axes in itertools.permutations(AXES) if axes[0] != "step"]


@pytest.mark.parametrize(
    ("axes", "save"),
    [(axes, np.save) for axes in ORDERS] + [(axes, save_workbook) for axes in ORDERS[::5]],
)
def test_every_order_of_files_sheets_rows_and_columns(tmp_path, axes, save):
    for number, sheets in enumerate(STUDY.transpose([AXES.index(axis) for axis in axes]), 1):
        save(tmp_path / str(number), sheets)
    shape = dict(zip(("sheets", "rows", "columns"), axes[1:], strict=True))
    found = traces(read(tmp_path, layout=f"{{{axes[0]}}}.*", shape=shape))
    assert in_any_order(found) == in_any_order(EXPECTED)


SAVERS = {
    "npy": np.save,
    "mat": lambda path, matrix: scipy.io.savemat(path, {"curves": matrix, "seed": 7}),
    "txt": lambda path, matrix: np.savetxt(path, matrix, header="our runs"),
    "csv": lambda path, matrix: pd.DataFrame(matrix).to_csv(path),
    "tsv": lambda path, matrix: pd.DataFrame(matrix).to_csv(path, sep="\t", index=False),
    "parquet": lambda path, matrix: pd.DataFrame(matrix).to_parquet(path),
}


@pytest.mark.parametrize("turned", [False, True])
@pytest.mark.parametrize("suffix", SAVERS)
def test_the_first_reading_offered_fits_matrices_of_curves(tmp_path, suffix, turned):
    names = {"1": "cma_es", "2": "DE"}
    for a, p in np.ndindex(2, 3):
        path = tmp_path / f"{names[str(a + 1)]}_f{p + 1}_curves.{suffix}"
        SAVERS[suffix](path, STUDY[a, p].T if turned else STUDY[a, p])
    expected = {(f"f{p}", names[a]): runs for (p, a), runs in EXPECTED.items()}
    assert traces(pasted(tmp_path)) == expected


@pytest.mark.parametrize("runs", [1, 4])
def test_a_column_that_counts_the_steps_is_no_run(tmp_path, runs):
    for name, curves in zip("AB", STUDY[:, 0, :runs], strict=True):
        np.savetxt(tmp_path / f"{name}.txt", np.column_stack([np.arange(1, 13), *curves]))
    assert traces(pasted(tmp_path))["problem", "B"] == EXPECTED["1", "2"][:runs]


def test_a_file_for_each_result(tmp_path):
    for name, run in itertools.product("AB", (1, 2)):
        write(tmp_path / f"{name}/seed{run}.txt", f"{run}.5\n")
    assert finals(pasted(tmp_path)) == {("problem", name): [1.5, 2.5] for name in "AB"}


def test_a_workbook_for_each_algorithm_and_a_sheet_for_each_problem(tmp_path):
    for name in "AB":
        with pd.ExcelWriter(tmp_path / f"{name}.xlsx") as book:
            for problem in "fg":
                pd.DataFrame({"run": [1, 2], "best": [3, 4]}).to_excel(book, sheet_name=problem)
    expected = {(problem, name): [3, 4] for problem in "fg" for name in "AB"}
    assert finals(read(tmp_path, layout="{algorithm}.xlsx")) == expected
    assert {"layout": "{algorithm}.xlsx"} in readings(tmp_path)


@pytest.mark.parametrize("top", ["", "Our results\n\n"])
@pytest.mark.parametrize("labels", [("run,", "1,", "2,"), ("", "", "")])
def test_tables_one_above_another_are_sheets(tmp_path, top, labels):
    block = "{3}\n{0}A,B\n{1}{4}.5,2.5\n{2}{4}.25,4.5\n\n"
    path = write(
        tmp_path / "t.csv", top + block.format(*labels, "f", 1) + block.format(*labels, "g", 7)
    )
    found = in_any_order(finals(read(path, shape={"rows": "run"})))
    assert (found["f", "A"], found["g", "A"], found["g", "B"]) == (
        [1.25, 1.5],
        [7.25, 7.5],
        [2.5, 4.5],
    )
    turned = read(path, shape={"sheets": "algorithm", "columns": "problem"})
    assert sorted(finals(turned)["A", "g"]) == [7.25, 7.5]


def test_joined_files_with_comments_stay_one_table(tmp_path):
    text = "".join(f"# seed {n}\nalgorithm,run,value\nA,{n},{n}.5\nB,{n},9\n" for n in (1, 2))
    assert finals(read(write(tmp_path / "t.csv", text)))["problem", "A"] == [1.5, 2.5]


def test_a_large_batch_is_stored_in_pieces_with_the_same_runs(tmp_path, monkeypatch):
    for a, p in np.ndindex(2, 3):
        np.save(tmp_path / f"{a + 1}_{p + 1}", STUDY[a, p].T)
    monkeypatch.setattr(batches, "POINTS_AT_ONCE", 20)
    monkeypatch.setattr(store, "POINTS_AT_ONCE", 20)
    catalog = read(
        tmp_path, layout="{algorithm}_{problem}", shape={"rows": "step", "columns": "run"}
    )
    assert traces(catalog) == EXPECTED
    assert sum(map(len, catalog.headers.values())) > len(EXPECTED)


def test_results_that_are_no_numbers_are_not_skipped(tmp_path):
    write(tmp_path / "a.csv", FINALS + "A,f,1,5\n")
    write(tmp_path / "b.csv", "algorithm,problem,value\nB,f,0.5 m\n")
    assert '"0.5 m" in the column "value" is no number' in refusal(tmp_path)


def test_curves_may_differ_in_length(tmp_path):
    path = write(tmp_path / "A.txt", "9 8\n7 6 5 4\n3 2 1 0\n5 4 3 2\n")
    found = traces(read(path, layout="{algorithm}", shape={"columns": "step"}))
    assert list(map(len, found["problem", "A"])) == [2, 4, 4, 4]


@pytest.mark.parametrize(
    ("setting", "costs", "unit"),
    [
        (None, [1, 6, 1, 6], "steps"),
        (50, [50, 300, 50, 300], "evaluations"),
        ({"A": 10, "default": 50}, [10, 60, 50, 300], "evaluations"),
    ],
)
def test_what_a_step_costs(tmp_path, setting, costs, unit):
    rows = "algorithm,run,generation,value\nA,1,0,9\nA,1,5,3\nB,1,0,8\nB,1,5,2\n"
    catalog = read(write(tmp_path / "t.csv", rows), evaluations_per_step=setting)
    catalog.trace_table().to_csv(tmp_path / "saved.csv")
    for each in (catalog, read(tmp_path / "saved.csv")):
        assert [cost for (run,) in traces(each).values() for cost, _ in run] == costs
        assert each.inventory.problems[0].unit == unit


def test_steps_are_not_compared_with_evaluations(tmp_path):
    write(tmp_path / "a.csv", "algorithm,run,generation,value\nA,1,1,9\nA,1,5,3\n")
    write(tmp_path / "b.csv", "algorithm,run,evaluations,value\nB,1,1,9\nB,1,5,3\n")
    assert "evaluations_per_step" in refusal(tmp_path)
    assert 'no number for "A"' in refusal(tmp_path, evaluations_per_step={"a": 5})


def test_a_frame_with_two_rows_of_titles(tmp_path):
    titles = pd.MultiIndex.from_product([["DE/rand/1", "GA"], [1, 2]])
    frame = pd.DataFrame([[1.5, 2.5, 3.5, 4.5], [5.5, 6.5, 7.5, 8.5]], ["f", "g"], titles)
    frame.to_csv(tmp_path / "t.csv")
    frame.to_excel(tmp_path / "t.xlsx")
    for name in ("t.csv", "t.xlsx"):
        assert finals(pasted(tmp_path / name))["g", "DE/rand/1"] == [5.5, 6.5]
    found = statcmp.read(frame, shape={"columns": "{algorithm} / {run}"})
    assert found.query("algorithm == 'GA' and problem == 'f'").value.tolist() == [3.5, 4.5]


def test_frames_are_read_like_files(tmp_path):
    long = pd.DataFrame({"algorithm": ["A", 2, "A"], "run": [1, 1, 2], "value": [3.0, 4, 5]})
    long.to_csv(tmp_path / "t.csv", index=False)
    expected = statcmp.read(tmp_path / "t.csv")
    wide = pd.DataFrame({"A": [3.0, 5]}, pd.Index([1, 2], name="run"))
    for inputs in (
        [long],
        [long.set_index("algorithm")],
        [long[::-1]],
        [wide, long[1:2]],
        [expected],
    ):
        pd.testing.assert_frame_equal(statcmp.read(*inputs), expected)


def test_json_lines(tmp_path):
    rows = [{"alg": "A", "seed": n, "out": {"loss": n / 2}, "x": [1, 2]} for n in (1, 2, 3)]
    path = write(tmp_path / "t.jsonl", "\n".join(map(json.dumps, rows))[:-9])
    catalog = pasted(path)
    assert finals(catalog) == {("problem", "A"): [0.5, 1]}
    assert "3: the last line is cut short" in audit(catalog)
    assert "one object on each line" in refusal(write(path, '{"a": 1}\n{"a" 2}\n'))


def test_one_variable_of_a_matlab_file(tmp_path, monkeypatch):
    variables = {"curve": STUDY[0, 0, 0], "position": np.ones(5), "name": "A"}
    scipy.io.savemat(write(tmp_path / "1/1.mat", ""), variables)
    load, objects = scipy.io.loadmat, {"__function_workspace__": np.ones((1, 99), np.uint8)}
    monkeypatch.setattr(scipy.io, "loadmat", lambda stream: load(stream) | objects)
    settings = {"layout": "{algorithm}/{problem}", "shape": {"rows": "step"}, "ignore": "position"}
    assert traces(read(tmp_path, **settings)) == {("1", "1"): EXPECTED["1", "1"][:1]}


def test_a_pickle_is_never_loaded(tmp_path):
    class Witness:
        def __reduce__(self):
            return (tmp_path / "loaded").touch, ()

    stream = io.BytesIO()
    np.save(stream, np.array([Witness()]))
    assert "cannot be read" in refusal(write(tmp_path / "t.npy", stream.getvalue()))
    assert not (tmp_path / "loaded").exists()


@pytest.mark.parametrize("values", [range(10), range(10, 0, -1), [9, *range(9, -1, -1)]])
def test_a_sample_in_order_is_a_curve_or_sorted(tmp_path, values):
    path = write(tmp_path / "t.csv", "algorithm,value\n" + "".join(f"A,{v}\n" for v in values))
    assert [each["shape"] for each in readings(path)] == [{"rows": "step"}, {"rows": "run"}]
    labelled = FINALS + "".join(f"A,f,{run},{v}\n" for run, v in enumerate(values))
    assert finals(read(write(path, labelled))) == {("f", "A"): list(values)}


def test_an_entry_of_columns_must_name_a_column(tmp_path):
    path = write(tmp_path / "t.csv", "algorithm,problem,run,value,error\nA,f,1,1,2\n")
    for role in ("value", "solved", "unused", "run"):
        assert 'column "eror"' in refusal(path, columns={role: "eror"})
    write(tmp_path / "u.csv", "algorithm,problem,run,got\nB,f,1,3\n")
    assert finals(read(tmp_path, columns={"value": "got"})) == {("f", "A"): [1], ("f", "B"): [3]}


def test_a_table_of_results_is_not_skipped_without_asking(tmp_path):
    write(tmp_path / "runs.csv", FINALS + "A,f,1,5\n")
    write(tmp_path / "more.csv", "1.5\n2.5\n0.5\n")
    assert {"ignore": ["more.csv"]} in readings(tmp_path)
    assert "more.csv:None: is named by `ignore`" in audit(read(tmp_path, ignore="more.csv"))


def test_the_overview_accounts_for_each_column(tmp_path):
    rows = "solver,dataset,seed,seconds,loss,host\nA,f,1,0.5,2,x\n"
    lines = describe(read(write(tmp_path / "t.csv", rows))).split("\n\n")[1].splitlines()
    assert [" ".join(line.split()) for line in lines] == [
        "Columns of t.csv",
        'algorithm "solver"',
        'problem "dataset"',
        'run "seed"',
        'value "loss"',
        'not used "seconds" and "host"',
    ]


def test_each_algorithm_has_its_own_print_precision(tmp_path):
    values = np.random.default_rng(0).uniform(100, 999, 12)
    wide = "run,A,B\n" + "".join(f"{n},{v:.2f},{v:.6e}\n" for n, v in enumerate(values))
    frame = pd.read_csv(io.StringIO(wide), dtype=str)
    for content, expected in [
        (wide, {("A", 5, 2), ("B", 7, 4)}),
        (frame.melt("run", var_name="algorithm").to_csv(), {("A", 5, 2), ("B", 7, 4)}),
        (frame.astype(float).to_parquet(), {("A", INF, INF), ("B", INF, INF)}),
    ]:
        catalog = read(write(tmp_path / "t.csv", content))
        (runs,) = catalog.runs(catalog.inventory.problems)
        assert set(zip(runs.algorithm, runs.digits, runs.decimals, strict=True)) == expected


@pytest.mark.parametrize(
    "frame",
    [
        {"algorithm": "A", "evaluations": [1, 9], "value": [2, 1]},
        {"algorithm": "A", "Seed": 1, "value": [2, 1]},
        {"generation": [1, 2], "A": [2, 1], "B": [4, 3]},
    ],
)
def test_compare_refuses_traces(frame):
    with pytest.raises(statcmp.StatcmpError, match="several rows a run"):
        statcmp.compare(pd.DataFrame(frame))


def test_the_examples_of_the_manual(tmp_path):
    page = (CASES.parents[1] / "docs/tables.md").read_text(encoding="utf-8")
    found = []
    for table, config in re.findall(r"(?s)```csv\n(.*?)```(?:\n```yaml\n(.*?)```)?", page):
        path = write(tmp_path / "DE/sphere_convergence.csv", table)
        if "sheets" in config:
            stream = io.BytesIO()
            pd.read_csv(path, header=None).to_excel(stream, header=False, index=False)
            write(path, stream.getvalue())
        runs = traces(read(path, **yaml.safe_load(config) or {}))
        found.append([len(runs), *{len(own) for own in runs.values()}, len(runs.popitem()[1][0])])
    # Pairs of an algorithm and a problem, runs in each, and points in a run.
    assert found == [
        *([1, 1, 2], [1, 1, 1], [4, 1, 1], [2, 1, 1], [2, 3, 1], [4, 1, 1]),
        *([4, 1, 1], [2, 1, 1], [1, 2, 2], [1, 2, 2], [2, 1, 1]),
    ]
