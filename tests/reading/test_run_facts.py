"""What the catalog says of each run beside its points: its budget and how finely it was printed."""

from dataclasses import fields
from decimal import Decimal

import numpy as np
import pyarrow as pa
import pytest
from reading.helpers import (
    DATA,
    FINALS,
    INF,
    audit,
    finals,
    moptipy_log,
    needs_samples,
    read,
    refusal,
    write,
    write_coco,
)

from statcmp.model import Runs
from statcmp.reading.tables.numbers import printed_precision


def all_runs(catalog):
    return list(catalog.runs(catalog.inventory.problems))


def precision_of(texts):
    return printed_precision(pa.array(texts), np.array([float(t.replace(",", ".")) for t in texts]))


@pytest.mark.parametrize("form", ["{:.3f}", "{:+.6e}", "{:.5g}", " {:.2E} ", "{!r}"])
@pytest.mark.parametrize("seed", range(5))
def test_precision_agrees_with_decimal(form, seed):
    rng = np.random.default_rng(seed)
    texts = list(map(form.format, (rng.normal(size=40) * 10.0 ** rng.integers(-6, 7, 40)).tolist()))
    parts = [Decimal(text).as_tuple() for text in texts if float(text)]
    expected = max(len(part.digits) for part in parts), max(-part.exponent for part in parts)
    assert precision_of([*texts, "nan", "inf"]) == expected
    assert precision_of([text.replace(".", ",") for text in texts]) == expected


def test_whole_numbers_and_few_numbers_are_exact():
    assert precision_of([f"{n}.0" for n in range(100, 130)]) == (INF, INF)
    assert precision_of([f"{n}.5" for n in range(9)] * 5) == (INF, INF)
    assert precision_of([f"1.{n}e5" for n in range(10)]) == (2, -4)


@needs_samples
def test_cec_files_are_measured():
    catalog = read(DATA / "journal/cec2014", problems=[23], algorithms=["GaAPADE", "L-SHADE"])
    (runs,) = all_runs(catalog)
    assert dict(zip(runs.algorithm, runs.digits, strict=True)) == {"GaAPADE": 5, "L-SHADE": 16}
    assert catalog.inventory.problems[0].suite == "cec2014"


def test_coco_has_one_precision_and_a_suite_that_survives_renaming(tmp_path):
    write_coco(tmp_path / "A", [[(1, 2.0)]])
    catalog = read(tmp_path, problems={"f1": "sphere"})
    assert all_runs(catalog)[0].digits.tolist() == [10]
    assert catalog.inventory.problems[0].suite == "bbob"


def write_budgets(folder):
    for name, seed, budget in [("a", 1, 50), ("a", 2, 60), ("b", 1, 50)]:
        log = moptipy_log([(1, 1, 9)], name=name, seed=seed, setup=f"p.maxFEs: {budget}\n")
        write(folder / f"logs/{name}/p/{name}_p_0x{seed}.txt", log)
    return folder / "logs"


def write_final_budgets(folder):
    rows = "algorithm,problem,run,budget,value\na,p,1,50,1\na,p,2,60,2\nb,p,1,50,3\n"
    return write(folder / "finals.csv", rows)


def write_cec(folder):
    rows = "".join(f"{20.5 - row:.2f} {30.25 - row:.2f}\n" for row in range(14))
    return write(folder / "A_1_10.txt", rows)


@pytest.mark.parametrize("logs", [write_budgets, write_final_budgets])
def test_each_run_keeps_its_stated_budget(tmp_path, logs):
    catalog = read(logs(tmp_path))
    assert all_runs(catalog)[0].stated_budget.tolist() == [50, 60, 50]
    assert catalog.inventory.problems[0].budget is None


@pytest.mark.parametrize("logs", [write_budgets, write_final_budgets, write_cec])
def test_a_saved_trace_table_keeps_them(tmp_path, logs):
    catalog = read(logs(tmp_path))
    catalog.trace_table().to_csv(tmp_path / "saved.csv", index=False)
    (before,), (after,) = all_runs(catalog), all_runs(read(tmp_path / "saved.csv"))
    for name in {field.name for field in fields(Runs)} - {"seed"}:
        np.testing.assert_array_equal(getattr(before, name), getattr(after, name), name)


def test_a_winning_infinity_counts_unless_an_optimum_rules_it_out(tmp_path):
    path = write(tmp_path / "t.csv", FINALS + "A,p,1,-inf\nB,p,1,-3\n")
    assert finals(read(path))["p", "A"] == [-INF]
    assert "ranked last" not in audit(read(path))
    assert finals(read(path, optimum=-5))["p", "A"] == [INF]


def test_common_problems(tmp_path):
    path = write(tmp_path / "t.csv", FINALS + "A,p,1,1\nB,p,1,2\nA,q,1,3\nC,q,1,3\n")
    catalog = read(path, problems="common", algorithms=["A", "B"])
    assert [problem.label for problem in catalog.inventory.problems] == ["p"]
    assert "did not run 1 problem: q" in audit(catalog)
    assert "no problem was run by every algorithm" in refusal(path, problems="common")
