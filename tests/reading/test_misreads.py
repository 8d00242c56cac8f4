"""Tables as benchmark scripts write them, which a plain reading would get wrong."""

import io

import numpy as np
import pandas as pd
import pytest
from matio import save_to_mat
from reading.helpers import (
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
from statcmp.reading import questions
from statcmp.reading.tables import batches

WIDE = "problem,A,B\nf,1.5,2.5\ng,3.5,4.5\n"
EXPECTED = {("f", "A"): [1.5], ("f", "B"): [2.5], ("g", "A"): [3.5], ("g", "B"): [4.5]}
GRID = {"shape": {"rows": "problem", "columns": "run"}, "layout": "{algorithm}"}


@pytest.mark.parametrize("mark", ["-1", "-1.0", "-999", "-", "–", ">3600", "*"])
def test_a_mark_for_a_failure_does_not_win(tmp_path, mark):
    path = write(tmp_path / "t.csv", WIDE.replace("4.5", mark))
    assert finals(pasted(path)) == EXPECTED | {("g", "B"): [INF]}


def test_minus_one_may_be_a_value(tmp_path):
    path = write(tmp_path / "t.csv", FINALS + "A,f,1,-1\nB,f,1,7\n")
    assert finals(pasted(path))["f", "A"] == [INF]
    assert finals(read(path, failed_as=[]))["f", "A"] == [-1]
    write(path, FINALS + "A,f,1,-1\nB,f,1,-0.5\n")
    assert finals(read(path))["f", "A"] == [-1]


def test_minus_one_is_a_value_in_python():
    assert statcmp.compare({"A": [-1] * 6, "B": [2] * 6}).summary["median"].tolist() == [-1, 2]


def test_a_new_list_of_marks_is_not_answered_from_the_cache(tmp_path):
    path = write(tmp_path / "t.csv", FINALS + "A,f,1,-1\nB,f,1,7\n")
    for marks, value in [([], -1), ([-1], INF)]:
        assert finals(read(path, cache=tmp_path / "cache", failed_as=marks))["f", "A"] == [value]


@pytest.mark.parametrize(
    ("title", "good", "bad"),
    [("violation", "0.0", "0.37"), ("n_violations", "0", "2"), ("error", "", "ValueError: x")],
)
def test_a_run_with_a_fault_does_not_win(tmp_path, title, good, bad):
    text = f"algorithm,problem,run,value,{title}\nA,f,1,0,{bad}\nB,f,1,7,{good}\n"
    assert finals(pasted(write(tmp_path / "t.csv", text))) == {("f", "A"): [INF], ("f", "B"): [7]}


def test_an_infeasible_point_is_not_a_runs_best(tmp_path):
    text = "algorithm,problem,run,evaluations,value,feasible\nA,f,1,1,0,false\nA,f,1,2,7,true\n"
    assert finals(pasted(write(tmp_path / "t.csv", text))) == {("f", "A"): [7]}


def test_exit_codes_are_no_values(tmp_path):
    codes = {"A": [10, 20, 10, 20], "B": [10, 0, 0, 0]}
    rows = [f"p{i},{a},{code},{i + 1}.5\n" for a in codes for i, code in enumerate(codes[a])]
    catalog = pasted(write(tmp_path / "t.csv", "instance,solver,result,time\n" + "".join(rows)))
    solved = [key for key, [value] in finals(catalog).items() if value == 0]
    assert sorted(solved) == [("p0", "A"), ("p0", "B"), ("p1", "A"), ("p2", "A"), ("p3", "A")]


@pytest.mark.parametrize(
    "text",
    [
        "instance,optimum,A,B\nf,100,100,90\ng,200,199,180\n",
        "algorithm,problem,value,optimum\nA,f,100,100\nB,f,90,100\n",
        "algorithm,problem,fold,f1\nA,f,1,0.9\nB,f,1,0.8\n",
        "algorithm,problem,metric,value\nA,f,precision,0.9\nB,f,precision,0.8\n",
    ],
    ids=lambda text: text.split()[0],
)
def test_scores_are_not_minimized_without_asking(tmp_path, text):
    assert pasted(write(tmp_path / "t.csv", text)).inventory.problems[0].maximize


def test_a_reading_says_that_it_minimizes(tmp_path):
    path = write(tmp_path / "t.csv", "algorithm,problem,Gewinn\nA,f,1.5\nB,f,2.5\n")
    assert "smaller is better" in refusal(path)


def test_a_logbook_counts_evaluations_anew_in_each_generation(tmp_path):
    text = "gen,nevals,avg,min,max\n0,60,9.5,8.5,10.5\n1,41,7.5,5.5,9.5\n2,38,4.5,2.5,8.5\n"
    write(tmp_path / "A.csv", text)
    write(tmp_path / "B.csv", text.replace(".5", ".25"))
    assert traces(pasted(tmp_path))["problem", "A"] == [[(1, 8.5), (2, 5.5), (3, 2.5)]]


@pytest.mark.parametrize(
    "text",
    [
        WIDE + "Friedman rank,1,2\n+/-/=,,2/0/0\n",
        WIDE + "# best,2,0\nGeometric mean,2.3,3.4\nSolved,2,2\n",
        "problem,A,B,p-value\nf,1.5,2.5,0.01\ng,3.5,4.5,0.2\n",
        "| problem | A | B |\n|:--|--:|--:|\n| f | 1.5 | 2.5 |\n| g | 3.5 | 4.5 |\n",
        "problem,A,B\nf,np.float64(1.5),[2.5]\ng,tensor(3.5),4.5\n",
        "algorithm,problem,run,best_cost,avg_cost,BestFoundAt\n"
        + "".join(f"{a},{p},1,{v},{v + 1},{v * 2:g}\n" for (p, a), [v] in EXPECTED.items()),
    ],
    ids=["ranks", "totals", "p", "markdown", "arrays", "population"],
)
def test_these_read_like_the_clean_table(tmp_path, text):
    assert finals(read(write(tmp_path / "t.csv", text))) == EXPECTED


@pytest.mark.parametrize(
    "text",
    ["problem,A,B,speedup\nf,1.5,2.5,1.7\ng,3.5,4.5,1.3\n", "Model,f,g\nA,1.5,3.5\nB,2.5,4.5\n"],
    ids=["speedup", "turned"],
)
def test_not_every_column_is_an_algorithm(tmp_path, text):
    assert finals(pasted(write(tmp_path / "t.csv", text))) == EXPECTED


def test_titles_in_another_language(tmp_path):
    keys = [(a, p, run) for a in "AB" for p in "fg" for run in (1, 2, 3)]
    rows = [f"{a};{p};{run};{n},5;0,{99 - n}\n" for n, (a, p, run) in enumerate(keys)]
    path = write(tmp_path / "t.csv", "Algoritmo;Função;Execução;Melhor;Tempo\n" + "".join(rows))
    assert finals(pasted(path))["g", "A"] == [3.5, 4.5, 5.5]


def test_named_rows_in_a_file_for_each_algorithm_are_problems(tmp_path):
    write(tmp_path / "A.csv", "graph,best\nf,1.5\ng,3.5\n")
    write(tmp_path / "B.csv", "graph,best\nf,2.5\ng,4.5\n")
    assert finals(pasted(tmp_path, layout="{algorithm}")) == EXPECTED


def test_a_table_of_times_holds_no_further_algorithms(tmp_path):
    write(tmp_path / "fitness.csv", WIDE)
    write(tmp_path / "time.csv", WIDE.replace(".5", ".25"))
    assert finals(pasted(tmp_path)) == EXPECTED


def test_a_sheet_of_deviations_holds_no_further_algorithms(tmp_path):
    frame = pd.read_csv(io.StringIO(WIDE), index_col=0)
    with pd.ExcelWriter(tmp_path / "t.xlsx") as book:
        frame.to_excel(book, sheet_name="Mean")
        (frame / 9).to_excel(book, sheet_name="Std")
    assert finals(pasted(tmp_path / "t.xlsx")) == EXPECTED


@pytest.mark.parametrize("text", ["name,f\nf,0.5\ng,0.7\n", "best_found,pop\n0.5,30\n"])
def test_a_small_table_of_results_is_not_skipped_without_asking(tmp_path, text):
    write(tmp_path / "all.csv", WIDE)
    write(tmp_path / "cma.csv", text)
    assert {"ignore": ["cma.csv"]} in readings(tmp_path)


def test_readings_that_were_not_tried_are_named(tmp_path, monkeypatch):
    monkeypatch.setattr(questions, "_SECONDS_FOR_MORE", -1)
    message = refusal(write(tmp_path / "t.csv", WIDE.replace("4.5", "-1")))
    tried, untried = message.split("There was no time to try")
    assert "failed_as: [-1]" in tried
    assert "failed_as: []" in untried


def test_a_matlab_file_of_version_7_3(tmp_path):
    save_to_mat(str(tmp_path / "A.mat"), {"res": np.arange(6.0).reshape(2, 3)}, version="v7.3")
    assert finals(read(tmp_path, **GRID)) == {("1", "A"): [0, 1, 2], ("2", "A"): [3, 4, 5]}


def test_the_time_of_each_step_does_not_order_a_trace(tmp_path):
    rows = [f"A,f,1,{step},0.{9 - step},{10 - step}\n" for step in (1, 2, 3)]
    path = write(tmp_path / "t.csv", "algorithm,problem,run,iteration,time,best\n" + "".join(rows))
    assert traces(pasted(path))["f", "A"] == [[(1, 9), (2, 8), (3, 7)]]


@pytest.mark.parametrize(("title", "how"), [("host", read), ("found_at", read), ("trucks", pasted)])
def test_what_came_of_a_run_does_not_split_the_runs(tmp_path, title, how):
    rows = [
        f"A,f,{run},{cost},{n}\n" for run, (cost, n) in enumerate(["38", "18", "49", "28", "59"])
    ]
    path = write(tmp_path / "t.csv", f"algorithm,problem,run,cost,{title}\n" + "".join(rows))
    assert finals(how(path)) == {("f", "A"): [3, 1, 4, 2, 5]}


def test_a_json_list_of_results_is_not_skipped(tmp_path):
    records = [{"algorithm": a, "problem": p, "value": v} for (p, a), [v] in EXPECTED.items()]
    write(tmp_path / "results.json", pd.DataFrame(records).to_json(orient="records", indent=1))
    write(tmp_path / "machines.json", '[{"cores": 4}, {"cores": 8}, {"cores": 2}]')
    assert finals(read(tmp_path)) == EXPECTED


def test_indicators_side_by_side_are_metrics(tmp_path):
    text = "algorithm,problem,run,hypervolume,IGD+,time\nA,f,1,0.5,0.1,3\nB,f,1,0.4,0.3,4\n"
    catalog = read(write(tmp_path / "t.csv", text))
    problems = catalog.inventory.problems
    found = zip(problems, catalog.runs(problems), strict=True)
    assert [(p.metric, p.maximize, runs.value.tolist()) for p, runs in found] == [
        ("hypervolume", True, [0.5, 0.4]),
        ("IGD+", False, [0.1, 0.3]),
    ]


def test_an_epsilon_of_two_levels_is_no_indicator(tmp_path):
    rows = [f"A,f,{run},0.{run % 2 + 1},{run * 7 % 5}.{run}\n" for run in range(8)]
    path = write(tmp_path / "t.csv", "algorithm,problem,run,epsilon,igd\n" + "".join(rows))
    assert "differ in epsilon" in refusal(path)


def test_results_of_zero_repeat_no_other_experiment(tmp_path):
    write(tmp_path / "a.csv", FINALS + "DE,p,1,5\nDE,p,2,3\n")
    write(tmp_path / "b.csv", FINALS + "DE,p,1,0\nDE,p,2,0\n")
    assert finals(read(tmp_path)) == {("p", "DE (a.csv)"): [5, 3], ("p", "DE (b.csv)"): [0, 0]}


def test_runs_that_are_stored_in_pieces_are_judged_together(tmp_path, monkeypatch):
    monkeypatch.setattr(batches, "POINTS_AT_ONCE", 4)
    rows = "".join(f"B,f,{value}\n" for value in (3, "nan", 1, 2, "nan"))
    write(tmp_path / "all.csv", "algorithm,problem,value\n" + rows)
    write(tmp_path / "a.csv", "algorithm,problem,value\nA,f,1\nA,f,2\n" + rows)
    catalog = read(tmp_path)
    assert finals(catalog) == {("f", "A"): [1, 2], ("f", "B"): [1, 2, 3, INF, INF]}
    assert '"B" has 2 runs on "f" without a finite value' in audit(catalog)


def test_fun_names_the_function_unless_it_holds_measurements(tmp_path):
    text = "algorithm,fun,runtime\nA,1,1.5\nB,1,2.5\nA,2,3.5\nB,2,4.5\n"
    assert finals(pasted(write(tmp_path / "t.csv", text)))["2", "B"] == [4.5]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("algorithm,mutation_ratio,value\nA,1,5\nA,2,6\nB,1,7\nB,2,8\n", "differ in"),
        ("algorithm,problem,run,value,exception\nA,f,1,5,0\nB,f,1,0,1\n", "which runs failed"),
        ("problem,k,A\nf,1,1.5\nf,2,1.5\nf,3,1.5\ng,0,1.5\ng,1,1.5\ng,2,1.5\n", "k may describe"),
    ],
)
def test_columns_that_are_no_results_are_asked_about(tmp_path, text, words):
    assert words in refusal(write(tmp_path / "t.csv", text))


def test_an_identifier_before_the_values_may_name_the_problems(tmp_path):
    flips = {"A": [2, 2, 0, 0], "B": [2, 2, 1, 1]}
    rows = [f"{n},{a},{n}.5,{flip}\n" for a in flips for n, flip in enumerate(flips[a], 7)]
    path = write(tmp_path / "t.csv", "puzzleID,solver,value,flips\n" + "".join(rows))
    assert "puzzleID" in [each["columns"].get("problem") for each in readings(path)[:2]]


def test_two_sizes_are_problems_rather_than_steps(tmp_path):
    rows = "".join(f"{size},A,{run},{size + run}\n" for size in (20, 30) for run in (1, 2))
    catalog = pasted(write(tmp_path / "t.csv", "size,algorithm,run,value\n" + rows))
    assert finals(catalog) == {("20", "A"): [21, 22], ("30", "A"): [31, 32]}


def test_a_first_column_of_text_names_no_problems_beside_indicators(tmp_path):
    rows = "a.log,A,1,0.5,0.1\nb.log,A,2,0.6,0.2\n"
    catalog = read(write(tmp_path / "t.csv", "file,algorithm,run,HV,IGD\n" + rows))
    assert catalog.inventory.runs == {"problem": {"A": 2}}


def test_the_statuses_that_speak_of_an_optimum_are_offered_first(tmp_path):
    states = ["feasible", "integer optimal solution", "interrupted", "optimal_tol"]
    rows = "".join(f"A,p{n},1.5,{state}\n" for n, state in enumerate(states))
    path = write(tmp_path / "t.csv", "solver,instance,time,status\n" + rows)
    assert readings(path)[0]["solved_as"] == states[1::2]


@pytest.mark.parametrize(("limit", "cost"), [("", "evaluations"), ("10", "time"), ("20", "time")])
def test_the_cost_is_time_only_if_all_runs_have_a_time_limit(tmp_path, limit, cost):
    limits = enumerate(["10", limit])
    rows = [f"A,f,{run},{n},0.{n},{9 - n},{own}\n" for run, own in limits for n in (1, 2)]
    header = "algorithm,problem,run,evaluations,time,value,time_limit\n"
    [problem] = read(write(tmp_path / "t.csv", header + "".join(rows))).inventory.problems
    assert (problem.cost, problem.budget) == (cost, 10 if limit == "10" else None)


def test_a_last_cell_that_only_looks_like_a_cut_number_stays(tmp_path):
    path = write(tmp_path / "t.csv", "algorithm,run,value,commit\nA,1,5,ab12cd\nBZh,1,6,93021e")
    assert finals(read(path))["problem", "BZh"] == [6]


def test_a_knapsack_is_not_minimized_without_asking(tmp_path):
    path = write(tmp_path / "knapsack_results.csv", FINALS + "A,f,1,5\nB,f,1,7\n")
    assert pasted(path).inventory.problems[0].maximize
