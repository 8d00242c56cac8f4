import csv
import gzip
import io
import random

import openpyxl
import pandas as pd
import pytest
from reading.helpers import (
    CASES,
    FINALS,
    INF,
    TRACES,
    audit,
    each_run,
    finals,
    read,
    refusal,
    traces,
    write,
)

HEADER = ["algorithm", "problem", "run", "evaluations", "value"]
EXPECTED = {
    ("Große Wanne", name): [
        [(1, 2500.25 + run), (1500, 1.125), (20000, -0.5 * run)] for run in (1, 2)
    ]
    for name in ("01", "1", "NA", "None")
}
ROWS = [
    [name, problem, run + 1, *point]
    for (problem, name), runs in EXPECTED.items()
    for run, points in enumerate(runs)
    for point in points
]


def text(rows=ROWS, header=HEADER, **dialect):
    stream = io.StringIO()
    csv.writer(stream, **{"lineterminator": "\n"} | dialect).writerows([header, *rows])
    return stream.getvalue()


def respelled(count, value):
    return [[*row[:3], count(row[3]), value(row[4])] for row in ROWS]


def continental(number):
    return f"{number:,}".translate(str.maketrans(".,-", ",.−"))


def workbook(tabs):
    book, stream = openpyxl.Workbook(), io.BytesIO()
    for name, rows in tabs.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(stream)
    return stream.getvalue()


SAVED = {
    "clean": text(),
    "tabs": text(delimiter="\t"),
    "decimal commas": text(delimiter=";").replace(".", ","),
    "continental groups": text(respelled(continental, continental), delimiter=";"),
    "english groups": text(respelled("{:,}".format, "{:,}".format)),
    "all quoted": text(quoting=csv.QUOTE_ALL, lineterminator="\r\n"),
    "old line ends": text(lineterminator="\r"),
    **{name: text().encode(name) for name in ("utf-8-sig", "utf-16", "cp1252")},
    "padded": text(header=[f" {title.upper()} " for title in HEADER]).replace(",", " , "),
    "titles": "Results, May\n,,,,\n# seeds 1, 2\n" + text() + "\nSource: our runs\n",
    "separator line": "sep=;\n" + text(delimiter=";"),
    "commented header": "# " + text(),
    "empty rows": text().replace("\n", "\n,,,,\n\n"),
    "margins": text([["", *row, ""] for row in ROWS], ["", *HEADER, ""]),
    "index": pd.DataFrame(ROWS, columns=HEADER).to_csv(),
    "index in the middle": text(
        [[*r[:2], i, *r[2:]] for i, r in enumerate(ROWS)], [*HEADER[:2], "", *HEADER[2:]]
    ),
    "shuffled": text(random.Random(1).sample(ROWS, len(ROWS))),
    "two files in one": text(ROWS[:7]) + text(ROWS[7:]),
    "no final newline": text().rstrip(),
    "whole numbers with points": text([[*row[:2], *map(float, row[2:])] for row in ROWS]),
    "other titles": text(header=["Optimizer", "Function", "Seed", "FEs", "Best f"]),
    "gzip": gzip.compress(text().encode()),
    "parquet": pd.DataFrame(ROWS, columns=HEADER).astype({"algorithm": "category"}).to_parquet(),
    "excel": workbook({"Runs": [["Our results"], [], HEADER, *ROWS]}),
}


@pytest.mark.parametrize("form", SAVED)
def test_a_table_reads_alike_however_it_was_saved(tmp_path, form):
    catalog = read(write(tmp_path / "runs.csv", SAVED[form]))
    assert traces(catalog) == EXPECTED
    assert {seed for _, _, _, seed, *_ in each_run(catalog)} == {"1", "2"}
    assert len(catalog.inventory.audit) == (form == "titles")


def test_utf_8_is_never_taken_for_another_encoding(tmp_path):
    rows = "problem,run,DE,GA\nsphere,1,−0.408,1.2\nsphere,2,−0.235,−0.7\n"
    assert finals(read(write(tmp_path / "t.csv", rows)))["sphere", "DE"] == [-0.408, -0.235]


def test_names_stay_exact_text():
    with (CASES / "names.csv").open(encoding="utf-8") as file:
        pairs = {(row["problem"], row["algorithm"]) for row in csv.DictReader(file)}
    catalog = read(CASES / "names.csv")
    assert (set(traces(catalog)), audit(catalog)) == (pairs, "")


def test_values_become_best_so_far_in_either_direction(tmp_path):
    rows = (
        "A,f,1,1,\nA,f,1,2,5\nA,f,1,3,7\nA,f,1,4,inf\nA,f,1,5,-inf\nA,f,1,6,0.30000000000000004\n"
    )
    path = write(tmp_path / "t.csv", TRACES + rows)
    for maximize, values in [(False, [INF, 5, 5, 5, 5, 0.1 + 0.2]), (True, [-INF, 5, 7, 7, 7, 7])]:
        catalog = read(path, maximize=maximize, optimum=9 if maximize else 0)
        assert traces(catalog)["f", "A"] == [list(enumerate(values, 1))]


@pytest.mark.parametrize(
    "table",
    [
        "problem,A,B\nf1,1,5\nf1,2,6\nf2,3,7\nf2,4,8\n",
        "Name,B,A\nf2,8,4\nf1,5,1\nf2,7,3\nf1,6,2\nMean,6.5,2.5\n",
        "algorithm,problem,run 1,run 2\nA,f1,1,2\nA,f2,3,4\nB,f1,5,6\nB,f2,7,8\n",
        "algorithm,run,f1,f2\nA,1,1,3\nA,2,2,4\nB,1,5,7\nB,2,6,8\n",
        "Algorithm,Instance,Result,Seconds\nA,f1,2,1\nA,f1,1,2\nA,f2,3,3\nA,f2,4,4\n"
        "B,f1,5,5\nB,f1,6,6\nB,f2,7,7\nB,f2,8,8\n",
        workbook(
            {
                "f1": [["run", "A", "B"], [1, 1, 5], [2, 2, 6]],
                "f2": [["run", "A", "B"], [1, 3, 7], [2, 4, 8]],
            }
        ),
    ],
    ids=["by algorithm", "with totals", "by run", "by function", "long", "a sheet a problem"],
)
def test_shapes_of_result_tables(tmp_path, table):
    catalog = read(write(tmp_path / "t.csv", table))
    expected = {("f1", "A"): [1, 2], ("f2", "A"): [3, 4], ("f1", "B"): [5, 6], ("f2", "B"): [7, 8]}
    assert finals(catalog) == expected
    assert {problem.cost for problem in catalog.inventory.problems} == {None}


def test_a_wide_table_keeps_its_rows_paired_and_its_letters_as_names(tmp_path):
    found = finals(read(write(tmp_path / "t.csv", "A,B,C,D,E,F\n9,1,1,10,1,1\n3,2,2,20,2,2\n")))
    assert sorted(zip(found["problem", "A"], found["problem", "D"], strict=True)) == [
        (3, 20),
        (9, 10),
    ]
    assert len(found) == 6


def test_rows_of_two_wide_tables_are_neither_paired_nor_pooled(tmp_path):
    write(tmp_path / "a.csv", "problem,A,Base\nf,1,5\nf,2,6\n")
    write(tmp_path / "b.csv", "problem,B,Base\nf,3,6\nf,4,5\n")
    seeds = {}
    for _, algorithm, _, seed, *_ in each_run(read(tmp_path)):
        seeds.setdefault(algorithm, set()).add(seed)
    assert seeds["A"] == seeds["Base"] and seeds["A"].isdisjoint(seeds["B"])
    write(tmp_path / "b.csv", "problem,B,Base\nf,3,7\nf,4,8\n")
    assert read(tmp_path).inventory.algorithms == ("A", "B", "Base (a.csv)", "Base (b.csv)")


def test_in_a_wide_table_a_gap_is_no_run_and_nan_a_failed_one(tmp_path):
    catalog = read(write(tmp_path / "t.csv", "problem,A,B\nf,1,\ng,nan,2\n"))
    assert finals(catalog) == {("f", "A"): [1], ("g", "A"): [INF], ("g", "B"): [2]}
    assert '"B" has no runs on 1 problem: f' in audit(catalog)


def test_the_last_rows_are_results_unless_they_are_notes(tmp_path):
    path = write(tmp_path / "t.csv", "A,B,C\n5,6,7\n8,,\n")
    assert sorted(finals(read(path))["problem", "A"]) == [5, 8]
    write(path, FINALS + "A,f,1,5\nBest,f,1,6\nMean,,,5.5\n")
    assert finals(read(path)) == {("f", "A"): [5], ("f", "Best"): [6]}


def test_text_after_numbered_runs_is_a_statistic_unless_it_has_its_own_algorithm(tmp_path):
    path = write(tmp_path / "t.csv", "run,A\n1,5\n2,6\n3,4\nMédia,5\n")
    assert finals(read(path)) == {("problem", "A"): [5, 6, 4]}
    write(path, FINALS + "A,f,1,5\nA,f,2,6\nA,f,3,4\nB,f,default,5\n")
    assert finals(read(path))["f", "B"] == [5]


def test_listing_the_algorithms_pools_no_problems(tmp_path):
    path = write(tmp_path / "t.csv", "size,A,B\n10,1,2\n10,3,4\n20,5,6\n20,7,8\n")
    assert "problem: size}" in refusal(path, columns={"algorithms": ["A", "B"]})


def test_an_accent_typed_in_two_ways_is_one_name(tmp_path):
    path = write(tmp_path / "t.csv", FINALS + "\u00c9vo,f,1,5\nE\u0301vo,f,2,6\n")
    assert finals(read(path)) == {("f", "\u00c9vo"): [5, 6]}


def test_a_layout_names_what_the_files_do_not(tmp_path):
    for run in (1, 2):
        write(tmp_path / f"f_10/cma_es/{run}.csv", f"evaluations,value\n1,9\n5,{run}\n")
    found = traces(read(tmp_path, layout="{problem}_{dimension}/{algorithm}/{run}.csv"))
    assert found == {("f", "cma_es"): [[(1, 9), (5, 1)], [(1, 9), (5, 2)]]}
    assert 'Did you mean "algorithm"' in refusal(tmp_path, layout="{algoritm}")


@pytest.mark.parametrize(
    ("table", "words"),
    [
        (TRACES + "A,f,1,1,2\nA,f,1,2,fast\n", 'line 3: "fast" in the column "value" is no number'),
        (TRACES + "A,f,1,-1,2\n", 'line 2: "-1" in the column "evaluations" is no count'),
        (TRACES + "A,f,1,1,2\n\n,f,1,2,1\n", 'line 4: the empty cell in the column "algorithm"'),
        (TRACES + "A,f,1,1,2\nA,f,1,2,1\nA,f,1,3,0,5\n", "line 4: the row has more cells"),
        (TRACES + 'A,f,1,1,2\n"A,f,1,2,1\nA,f,1,3,0\n', "line 3: a quote is never closed"),
        (TRACES + "A,f,1,1,2\nA,f,1,5,0\nA,f,1,1,2\nA,f,1,9,0\n", "several runs share a label"),
        (TRACES + '"A\nB",f,1,1,2\n', "runs over several lines"),
        (TRACES, "holds a header, and no runs"),
        (FINALS + 'A,f,1,"1,234"\n', "may mark decimals or thousands"),
        ("algorithm,problem,value,value\nA,f,1,2\n", 'could each be the "value"'),
        ("algorithm,problem,run,spent,value\nA,f,1,1,5\nA,f,1,9,2\n", "{step: spent}"),
        (
            "algorithm,problem,evaluations,value\nA,f,90,1\nA,f,70,2\nB,f,80,1\n",
            "no column labels the runs",
        ),
        ("algorithm,problem,run,budget,value\nA,f,1,10,5\nA,f,1,20,2\n", "[problem, budget]"),
        (
            "algorithm,problem,pop,value\nA,f,10,1\nA,f,10,2\nA,f,50,3\nA,f,50,4\n",
            "[algorithm, pop]",
        ),
        (
            "algorithm,problem,run,pop,time,value\nA,f,1,10,3,1\nA,f,2,10,4,2\nA,f,1,50,5,3\nA,f,2,50,6,4\n",
            "[algorithm, pop]",
        ),
        ("algorithm,problem,best,mean,std\nA,f,1,2,3\n", "no runs"),
        ("problem,n,A,B\nf,10,1,2\n", "{algorithms: [A, B]}"),
        ("F,A,B\n1,5,6\n2,7,8\n3,9,9\n", "{algorithms: [A, B], problem: F}"),
        (",A,B\n1,5,6\n3,7,8\n", "no column names a problem or a run"),
        ("problem,stat,A,B\nf,Mean,1,2\nf,Std,3,4\n", "metric: stat}"),
        ("problem,run1,run2\nf,1,2\n", "nothing names the algorithms"),
        ("problem,accuracy,loss\nf,1,2\n", 'could each be the "value"'),
        ("problem,A,A\nf,1,2\n", 'two columns are called "A"'),
        ("algorithm,problem,accuracy\nA,f,0.9\n", "maximize: true"),
        (TRACES + "".join(f"A,f,1,{n},{n}\n" for n in range(1, 6)), "only ever rise"),
    ],
)
def test_ambiguous_tables_are_refused_with_the_cause(tmp_path, table, words):
    assert words in refusal(write(tmp_path / "t.csv", table))


def test_columns_say_what_the_header_does_not(tmp_path):
    path = write(tmp_path / "t.csv", "who,pop,run,spent,got\nA,5,1,1,5\nA,5,1,9,2\n")
    columns = {"algorithm": ["who", "pop"], "evaluations": "Spent", "value": "got"}
    assert traces(read(path, columns=columns)) == {("problem", "who=A, pop=5"): [[(1, 5), (9, 2)]]}
    assert 'Did you mean "got"' in refusal(path, columns=columns | {"value": "gott"})


def test_columns_that_add_nothing_are_let_be(tmp_path):
    rows = [["A", "f", run, n, 9 - n, 70 + run, n] for run in (1, 2) for n in (1, 2)]
    path = write(tmp_path / "t.csv", text(rows, [*HEADER, "seed", "generation"]))
    assert traces(read(path)) == {("f", "A"): [[(1, 8), (2, 7)]] * 2}


def test_damaged_rows_are_reported(tmp_path):
    catalog = read(
        write(tmp_path / "t.csv", FINALS + "A,f,1,5\nA,f,1,5\nA,f,2,6\nA,f,2,7\nA,f,3,\nA,f")
    )
    assert finals(catalog) == {("f", "A"): [5, 6, 7, INF]}
    assert [finding.line for finding in catalog.inventory.audit] == [None, 3, 5, 7]


def test_metrics_are_never_pooled(tmp_path):
    write(tmp_path / "r.csv", "Algorithm,Instance,MetricName,MetricValue\nA,f,HV,1\nA,f,GD,2\n")
    assert [problem.metric for problem in read(tmp_path).inventory.problems] == ["HV", "GD"]
    write(tmp_path / "m.csv", "MetricName,Maximize\nHV,True\nGD,False\n")
    catalog = read(tmp_path, metric="HV")
    assert (finals(catalog), catalog.inventory.problems[0].maximize) == ({("f", "A"): [1]}, True)


def test_one_algorithm_in_several_files(tmp_path):
    write(tmp_path / "a.csv", FINALS + "A,f,1,5\nA,f,2,6\n")
    write(tmp_path / "b.csv", FINALS + "A,f,3,5\n")
    write(tmp_path / "copy of a.csv", FINALS + "A,f,2,6\nA,f,1,5\n")
    assert finals(read(tmp_path)) == {("f", "A"): [5, 6, 5]}
    write(tmp_path / "b.csv", FINALS + "A,f,1,7\n")
    assert finals(read(tmp_path)) == {("f", "A (a.csv)"): [5, 6], ("f", "A (b.csv)"): [7]}


def test_files_that_name_no_problem_are_not_taken_for_one(tmp_path):
    write(tmp_path / "f.csv", "algorithm,value\nA,1\n")
    write(tmp_path / "g.csv", "algorithm,value\nA,1\n")
    assert "layout: '{problem}'" in refusal(tmp_path)
    assert finals(read(tmp_path, layout="{problem}")) == {("f", "A"): [1], ("g", "A"): [1]}
    assert finals(read(tmp_path, layout="{run}")) == {("problem", "A"): [1, 1]}


def test_other_files_among_the_results_add_no_algorithms(tmp_path):
    write(tmp_path / "runs.csv", FINALS + "A,f,1,5\n")
    write(tmp_path / "settings.csv", "name,value\npopulation,50\n")
    write(tmp_path / "timings.csv", "cpu,wall\n1.5,2.5\n")
    write(tmp_path / "notes.txt", 'We ran "A, at last.\nIt took 3 days\n')
    catalog = read(tmp_path)
    assert (finals(catalog), len(catalog.inventory.audit)) == ({("f", "A"): [5]}, 3)


def test_cells_of_several_lines_do_not_hide_the_delimiter(tmp_path):
    rows = "".join(f'A;f;{run};{run},5;"first,\nsecond"\n' for run in range(40))
    path = write(tmp_path / "t.csv", f"My runs\n\nalgorithm;problem;run;value;remark\n{rows}")
    assert finals(read(path)) == {("f", "A"): [run + 0.5 for run in range(40)]}
