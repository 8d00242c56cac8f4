"""Problems, their settings, copies, and what the catalog tells of them."""

import re

import pytest
from reading.helpers import (
    CASES,
    FINALS,
    TRACES,
    audit,
    each_run,
    read,
    refusal,
    traces,
    write,
    write_coco,
)

from statcmp.reading.overview import describe

SIZED = "algorithm,problem,dimension,run,evaluations,value\n"


@pytest.fixture
def table(tmp_path):
    problems = [("f10", 2), ("f2", 10), ("f2", 2)]
    rows = [f"{a},{name},{size},1,1,{size}\n" for a in "ABC" for name, size in problems]
    return write(tmp_path / "t.csv", SIZED + "".join(rows))


def field(catalog, name):
    return [getattr(problem, name) for problem in catalog.inventory.problems]


def test_problems_are_ordered_and_keep_their_names_where_unique(table):
    assert field(read(table), "label") == ["f2 2-D", "f10", "f2 10-D"]


def test_slugs_are_safe_distinct_and_stable(tmp_path):
    names = [
        "DE",
        "de",
        "a b",
        "a-b",
        "a/b",
        "con",
        "NUL",
        "ü",
        "u",
        "担",
        "促",
        "x" * 300,
        "x" * 301,
        "f 2d",
    ]
    rows = [f"A,{name},1,1\n" for name in names]
    problems = read(write(tmp_path / "t.csv", FINALS + "".join(rows))).inventory.problems
    slugs = {problem.label: problem.slug for problem in problems}
    assert len(set(slugs.values())) == len(names)
    assert all(re.fullmatch(r"(?!con$|nul$)[a-z0-9_-]{1,64}", slug) for slug in slugs.values())
    for name, row in zip(names, rows, strict=True):
        assert field(read(write(tmp_path / "t.csv", FINALS + row)), "slug") == [slugs[name]]


def test_settings_for_each_problem(table):
    catalog = read(
        table,
        maximize={"f2": True, "f2 10-D": False},
        optimum={"f10": 1},
        budget={"f10": 7, "default": "100*dimension"},
        targets={"f2": [3, 4]},
        budgets=["2*dimension"],
        precision=0.5,
    )
    assert field(catalog, "maximize") == [True, False, False]
    assert field(catalog, "optimum") == [None, 1, None]
    assert field(catalog, "budget") == [200, 7, 1000]
    assert field(catalog, "targets") == [(3, 4), None, (3, 4)]
    assert field(catalog, "budgets") == [(4,), (4,), (20,)]
    assert field(catalog, "precision") == [0.5] * 3


@pytest.mark.parametrize(
    "settings", [{"optimum": {"f100": 0}}, {"problems": ["f100"]}, {"maximize": {"F10": True}}]
)
def test_a_mistyped_problem_is_refused(table, settings):
    assert 'Did you mean "f10"?' in refusal(table, **settings)


def test_selecting_renaming_and_joining(table):
    assert read(table, algorithms=["A", {"B": "Z"}]).inventory.algorithms == ("A", "Z")
    assert read(table, algorithms={"A": "B", "C": None}).inventory.runs["f10"] == {"B": 2}
    assert read(table, algorithms={"A": "B", "B": "A"}).inventory.algorithms == ("A", "B", "C")
    assert field(read(table, problems=["f2"]), "label") == ["f2 2-D", "f2 10-D"]
    renamed = read(table, problems={"f2": "Bowl", "f10": None}, optimum={"f2": 0})
    assert (field(renamed, "label"), field(renamed, "optimum")) == (
        ["Bowl 2-D", "Bowl 10-D"],
        [0, 0],
    )
    assert "leaves nothing" in refusal(table, algorithms=dict.fromkeys("ABC"))


def test_directions_must_agree(tmp_path):
    write_coco(tmp_path / "A", [[(1, 2.0)]])
    write(tmp_path / "t.csv", FINALS + "A,mine,1,1\n")
    assert '"bbob f1 2-D" is minimized' in refusal(tmp_path, maximize=True)
    assert field(read(tmp_path, maximize={"default": True}), "maximize") == [True, False]
    write(tmp_path / "t.csv", "algorithm,problem,dimension,value,maximize\nB,bbob f1,2,1,true\n")
    assert "but maximized in" in refusal(tmp_path)


def test_doubts(tmp_path):
    rows = "".join(f"DE,f,{run},{n},{-n}\n" for run in (1, 2) for n in range(1, 5)) + "de,f,3,1,0\n"
    path = write(tmp_path / "t.csv", TRACES + rows)
    assert '"DE" has 2 runs on "f" beyond the optimum -2' in audit(read(path, optimum=-2))
    assert "beyond" not in audit(read(path, optimum=-2, precision=2))
    assert "check `maximize`" in audit(read(path, maximize=True))
    assert "algorithms: {de: DE}" in audit(read(path))


@pytest.mark.parametrize(
    ("instances", "points", "copies"),
    [
        ("111", 4, [False] * 3),
        ("111", 5, [False, True, True]),
        ("112", 2, [False] * 3),
        ("112", 5, [False, True, False]),
        ("112", 0, [False] * 3),
    ],
)
def test_copies(tmp_path, instances, points, copies):
    rows = [
        f"A,f,{instance},{run},{count or ''},{-count}\n"
        for run, instance in enumerate(instances)
        for count in range(1, points + 1) or [0]
    ]
    header = "algorithm,problem,instance,run,evaluations,value\n"
    catalog = read(write(tmp_path / "t.csv", header + "".join(rows)))
    assert [copy for *_, copy, _ in each_run(catalog)] == copies
    assert (catalog.inventory.copies, field(catalog, "match_instances")) == (sum(copies), [True])


def test_the_same_values_in_another_order_are_no_copy(tmp_path):
    runs = enumerate([[5, 4, 3, 2, 1], [1, 2, 3, 4, 5], [5, 3, 4, 2, 1], [5, 4, 3, 2, 1]])
    rows = [f"A,f,{run},{n},{value}\n" for run, own in runs for n, value in enumerate(own, 1)]
    catalog = read(write(tmp_path / "t.csv", TRACES + "".join(rows)))
    assert [copy for *_, copy, _ in each_run(catalog)] == [False, False, False, True]


def test_a_longer_run_or_another_algorithms_is_no_copy(tmp_path):
    run = [(count, 9.0 - count) for count in range(1, 6)]
    write_coco(tmp_path / "A", [run] * 3, instances=[1, 1, 2], lengths=[8, 9, 8])
    write_coco(tmp_path / "B", [run] * 3, instances=[1, 1, 2], lengths=[8, 8, 8])
    assert [copy for *_, copy, _ in each_run(read(tmp_path))] == [False] * 4 + [True, False]


@pytest.mark.parametrize("case", ["names.csv", "traps.csv"])
def test_the_trace_table_reads_back(tmp_path, case):
    original = read(CASES / case, optimum=0)
    table = original.trace_table()
    assert list(table.columns[:8]) == [
        *(
            "algorithm",
            "problem",
            "function",
            "dimension",
            "instance",
            "run",
            "evaluations",
            "value",
        )
    ]
    for again in (
        read(write(tmp_path / "t", saved)) for saved in (table.to_csv(), table.to_parquet())
    ):
        assert (traces(again), again.inventory.copies) == (
            traces(original),
            original.inventory.copies,
        )
        assert again.inventory.problems == original.inventory.problems


def test_the_overview(tmp_path):
    write_coco(tmp_path / "A", [[(1, 2.0), (1200, 1.0)], [(1, 3.0)]])
    write_coco(tmp_path / "A", [[(1, 2.0), (70, 1.0)]], function=2)
    write_coco(tmp_path / "B", [[(1, 2.0)]])
    text = " ".join(describe(read(tmp_path)).split())
    for words in (
        "COCO",
        "minimized",
        "A 2 1 to 2 70 to 1,200",
        "B 1 of 2 1 1",
        "no runs on 1 problem",
    ):
        assert words in text
