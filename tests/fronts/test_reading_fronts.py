"""Logs of several objectives, from their files to indicator traces."""

import csv
from collections import defaultdict

import ioh
import moocore
import numpy as np
import optuna
import pytest
import yaml
from reading.helpers import DATA, INF, audit, each_run, needs_samples, read, refusal, traces, write

import statcmp

STAIRS = [[1, 3], [2, 2], [3, 1]]
VOLUME = {"metric": "hypervolume", "reference_point": [4, 4]}
LAYOUT = "{algorithm}_{problem}_{run}"


def text(points, separator=" "):
    return "".join(separator.join(map(str, point)) + "\n" for point in points)


def results(catalog):
    found = defaultdict(list)
    for problem, algorithm, *_, points in each_run(catalog):
        found[problem.metric, algorithm].append(points[-1][1])
    return found


def write_jmetal(folder):
    write(folder / "A/ZDT1/FUN.0.tsv", text(STAIRS))
    write(folder / "A/ZDT1/VAR.0.tsv", text([[0.5] * 30] * 3))
    write(folder / "A/ZDT1/TIME.0", "5.8")
    write(folder / "B/ZDT1/FUN0.csv", text([[2.0, 2.0]], ","))
    write(folder / "B/ZDT1/FUN1.csv", "")
    return folder


def test_jmetal_folders_and_a_run_without_points(tmp_path):
    catalog = read(write_jmetal(tmp_path), **VOLUME)
    assert results(catalog) == {("hypervolume", "A"): [6], ("hypervolume", "B"): [4, -INF]}
    assert "ranked last" in audit(catalog) and len(catalog.inventory.audit) == 1
    assert catalog.inventory.problems[0].scale_note.endswith("The reference point is (4, 4).")


def test_a_point_without_all_its_objectives_is_ignored_and_listed(tmp_path):
    catalog = read(write(tmp_path / "A/p/FUN0.csv", "2,2\n0,nan\n-inf,1\n"), **VOLUME)
    assert results(catalog) == {("hypervolume", "A"): [4]}
    assert "points ignored" in audit(catalog)


def test_each_metric_is_a_problem_of_its_own(tmp_path):
    inventory = read(write_jmetal(tmp_path)).inventory
    found = [(p.label, p.metric, p.maximize) for p in inventory.problems]
    assert found == [("ZDT1", "hypervolume", True), ("ZDT1", "igd+", False)]
    assert len({problem.slug for problem in inventory.problems}) == 2
    assert inventory.runs == {"ZDT1": {"A": 1, "B": 2}}
    assert "points of all runs" in inventory.problems[0].metric_note
    ordered = read(tmp_path, metric=["epsilon", "hypervolume"]).inventory.problems
    assert [problem.metric for problem in ordered] == ["epsilon", "hypervolume"]


def test_a_given_front_scales_and_is_recorded(tmp_path):
    write(tmp_path / "ZDT1.pf", text([[0, 4], [4, 0]]))
    pattern = str(tmp_path / "{problem}.pf")
    catalog = read(write_jmetal(tmp_path / "logs"), metric="epsilon", reference_front=pattern)
    assert results(catalog) == {("epsilon", "A"): [0.25], ("epsilon", "B"): [0.5, INF]}
    assert catalog.inventory.inputs[-1].name == "ZDT1.pf"


@pytest.mark.parametrize("seed", range(5))
def test_a_maximized_objective_equals_its_minimized_negative(tmp_path, seed):
    sets = np.random.default_rng(seed).integers(0, 9, (4, 6, 3))
    for name, signs in [("min", [1, 1, 1]), ("max", [1, -1, 1])]:
        for run, points in enumerate(sets * signs):
            write(tmp_path / name / f"A/p/FUN{run}.csv", text(points, ","))
    metric = ["hypervolume", "igd+", "epsilon"]
    turned = read(tmp_path / "max", metric=metric, maximize=[False, True, False])
    assert results(turned) == results(read(tmp_path / "min", metric=metric))
    turned = read(tmp_path / "max", maximize=[False, True, False], reference_point=[9, -9, 9])
    assert results(turned)["hypervolume", "A"] == [moocore.hypervolume(own, ref=9) for own in sets]


def test_bad_input_gets_a_message(tmp_path):
    logs = write_jmetal(tmp_path / "logs")
    front = str(write(tmp_path / "front.pf", "1 2 3\n"))
    assert "front.pf has 3 columns" in refusal(logs, reference_front=front)
    assert "no reference front" in refusal(logs, reference_front=front + "{problem}")
    assert "has 3 numbers" in refusal(logs, reference_point=[1, 1, 1])
    assert "lists 3 directions" in refusal(logs, maximize=[True] * 3)
    assert 'Did you mean "igd+"' in refusal(logs, metric="IGD+")
    write(logs / "B/ZDT1/FUN1.csv", "1,2,3\n")
    assert "differ in their number of objectives: 2 in" in refusal(logs)
    write(logs / "B/ZDT1/FUN1.csv", "1,2\n3\n")
    assert "FUN1.csv, line 2" in refusal(logs)


def test_too_many_objectives_are_refused_for_the_hypervolume_alone(tmp_path):
    write(tmp_path / "A/p/FUN0.csv", text(np.eye(40), ","))
    assert "metric: igd+" in refusal(tmp_path)
    assert results(read(tmp_path, metric="igd+")) == {("igd+", "A"): [0]}


def test_an_approximation_is_stated(tmp_path):
    write(tmp_path / "A/p/FUN0.csv", text(moocore.generate_ndset(200, 10, "sphere", seed=1), ","))
    assert "approximated" in read(tmp_path).inventory.problems[0].metric_note


def test_moocores_text_has_a_file_for_each_algorithm(tmp_path):
    six = [[0.5, 3.5], *STAIRS, [3.25, 0.75], [3.5, 0.5]]
    write(tmp_path / "tabu.dat", "# report\n" + text(six) + "\n# next\n" + text(STAIRS))
    expected = [moocore.hypervolume(six, ref=4), 6]
    assert results(read(tmp_path, **VOLUME)) == {("hypervolume", "tabu"): expected}


def test_curves_are_not_taken_for_fronts(tmp_path):
    curve = text([[count, 10 / count] for count in range(1, 9)])
    assert (
        "objectives" not in refusal(write(tmp_path / "DE.dat", f"{curve}\n{curve}")).split("\n")[0]
    )


@pytest.mark.parametrize("save", [np.save, np.savetxt])
def test_the_advice_for_bare_arrays_reads_them(tmp_path, save):
    points = moocore.generate_ndset(14, 2, "simplex", seed=1)
    for name in ("NSGA2_ZDT1_3", "NSGA2_ZDT1_4", "MOEAD_ZDT1_3", "MOEAD_ZDT1_4"):
        save(tmp_path / f"{name}{'.npy' if save is np.save else '.txt'}", points)
    catalog = read(tmp_path, **yaml.safe_load(refusal(tmp_path).split("\n\n")[2]), **VOLUME)
    assert results(catalog)["hypervolume", "NSGA2"] == pytest.approx(
        [moocore.hypervolume(points, ref=4)] * 2
    )


def test_a_table_with_a_column_for_each_objective(tmp_path):
    rows = "A,1,10,3,1,0\nA,1,10,0,0,2\nA,1,20,2,2,0\nA,1,20,1,3,0\nA,2,20,1,1,0.5\nA,2,30,1,1,1\n"
    path = write(tmp_path / "t.csv", "algorithm,seed,evaluations,mass,drag,cv\n" + rows)
    catalog = read(path, columns={"objectives": ["mass", "drag"]}, **VOLUME)
    expected = [[(10, 3), (20, 6)], [(20, -INF), (30, -INF)]]
    assert traces(catalog) == {("problem", "A"): expected}
    assert "infeasible" in audit(catalog)


def test_a_table_of_fronts_is_offered_as_such(tmp_path):
    rows = "".join(f"A,{run},{x},{y}\n" for run in (1, 2) for x, y in STAIRS[::-1])
    path = write(tmp_path / "t.csv", "algorithm,run,makespan,tardiness\n" + rows)
    first = yaml.safe_load(refusal(path).split("\n\n")[3])
    assert results(read(path, **first, **VOLUME)) == {("hypervolume", "A"): [6, 6]}


def test_a_score_among_the_objectives_needs_its_direction(tmp_path):
    path = write(tmp_path / "t.csv", "algorithm,run,size,accuracy\nA,1,1,1\nA,1,3,3\n")
    settings = {"columns": {"objectives": ["size", "accuracy"]}, "reference_point": [4, 0]}
    assert "maximize: [false, false]" in refusal(path, **settings)
    assert results(read(path, maximize=[False, True], **settings))["hypervolume", "A"] == [5]


def test_final_fronts_with_their_lengths_are_no_traces(tmp_path):
    rows = "A,1,1000,1,3\nA,1,1000,3,1\nB,1,50025,2,2\n"
    catalog = read(write(tmp_path / "t.csv", "algorithm,run,evaluations,obj1,obj2\n" + rows))
    problem = catalog.inventory.problems[0]
    assert (problem.cost, next(catalog.runs([problem])).stated_budget.tolist()) == (
        None,
        [1e3, 5e4],
    )


def test_an_algorithm_that_logs_counts_and_no_point_ranks_last(tmp_path):
    rows = "A,1,1,1,3\nA,1,2,2,2\nB,1,1,,\nB,1,2,,\nB,1,3,,\n"
    path = write(tmp_path / "t.csv", "algorithm,run,evaluations,obj1,obj2\n" + rows)
    assert results(read(path, **VOLUME)) == {
        ("hypervolume", "A"): [5],
        ("hypervolume", "B"): [-INF],
    }


def test_directions_of_objectives_leave_stored_indicators_alone(tmp_path):
    write(write_jmetal(tmp_path) / "t.csv", "algorithm,problem,metric,value\nA,q,HV,1\nB,q,HV,2\n")
    problems = read(tmp_path, maximize=[False, True]).inventory.problems
    assert [problem.maximize for problem in problems if problem.label == "q"] == [True]


def test_runs_without_labels_are_not_merged(tmp_path):
    rows = "A,1,1,3\nA,9,3,1\nA,1,2,2\n"
    path = write(tmp_path / "t.csv", "algorithm,evaluations,obj1,obj2\n" + rows)
    assert "line 4: the column of evaluations starts again" in refusal(path)


def test_pymoo_through_the_recorder():
    from pymoo.algorithms.moo.nsga2 import NSGA2
    from pymoo.indicators.hv import HV
    from pymoo.optimize import minimize
    from pymoo.problems import get_problem

    recorder, expected = statcmp.Recorder(), {}
    for name in ("zdt1", "dtlz2"):
        problem = get_problem(name)
        seen = []

        def objectives(x, evaluate=problem.evaluate, seen=seen):
            seen.append(evaluate(x, return_values_of=["F"]))
            return seen[-1]

        recorded = recorder.wrap(objectives, algorithm="NSGA-II", problem=name, vectorized=True)
        wrapped = get_problem(name)
        wrapped._evaluate = lambda x, out, *_, f=recorded, **__: out.update(F=f(x))
        minimize(wrapped, NSGA2(pop_size=20), ("n_gen", 15), seed=1)
        volume, points = HV(ref_point=np.full(problem.n_obj, 9)), np.concatenate(seen)
        expected[name] = {count: volume(points[:count]) for count in (1, 31, 100, 300)}
    recorder.wrap(abs, algorithm="NSGA-II", problem="single")(-2)

    points = {"zdt1": [9, 9], "dtlz2": [9, 9, 9]}
    table = statcmp.read(recorder.table(), metric="hypervolume", reference_point=points)
    for name, volumes in expected.items():
        trace = table[table.problem == name].set_index("evaluations").value
        assert trace[list(volumes)].tolist() == pytest.approx(list(volumes.values()))
    assert table[table.problem == "single"].value.tolist() == [2]


@pytest.mark.parametrize("name", ["studies.db", "A_p_1.csv"])
def test_optuna_with_a_direction_for_each_objective(tmp_path, name):
    storage = f"sqlite:///{tmp_path / name}" if name.endswith("db") else None
    directions = ["minimize", "maximize"]
    study = optuna.create_study(storage=storage, study_name="A_p_1", directions=directions)
    for values, excess in [([3, 3], 0), ([0, 9], 1), ([1, 1], 0), ([3, 2], 0)]:
        attributes = {"constraints": [excess]}
        study.add_trial(optuna.trial.create_trial(values=values, system_attrs=attributes))
    settings = {"layout": LAYOUT, "metric": "hypervolume", "reference_point": [4, 0]}
    if storage:
        assert "is minimized and maximized in" in refusal(tmp_path, maximize=False, **settings)
    else:
        study.trials_dataframe().to_csv(tmp_path / name)
        assert "maximize: [false, false]" in refusal(tmp_path, **settings)
        settings["maximize"] = [False, True]
    assert traces(read(tmp_path, **settings)) == {("p", "A"): [[(1, 3), (2, 3), (3, 5), (4, 5)]]}


def test_ioh_with_a_second_objective_that_it_watches(tmp_path):
    class Watched:
        F2 = 0.0

    logger = ioh.logger.Analyzer(
        [ioh.logger.trigger.ALWAYS], root=str(tmp_path), algorithm_name="A"
    )
    logger.watch(watched := Watched(), "F2")
    problem = ioh.wrap_problem(lambda x: x[0], "First", dimension=2)
    problem.attach_logger(logger)
    for point in STAIRS:
        watched.F2 = point[1]
        problem(point)
    logger.close()
    assert "columns: {objectives: [raw_y, F2]}" in refusal(tmp_path)
    catalog = read(tmp_path, columns={"objectives": ["raw_y", "F2"]}, **VOLUME)
    assert list(traces(catalog).values()) == [[[(1, 3), (2, 5), (3, 6)]]]
    assert read(tmp_path, columns={"value": "raw_y"}).inventory.problems[0].metric == ""


def write_platemo(path, populations):
    """Save populations, each its evaluations and rows of objectives and a constraint."""
    from matio import save_to_mat
    from matio.utils import MatlabOpaque, MatlabOpaqueArray

    result = np.empty((len(populations), 2), object)
    for row, (count, rows) in zip(result, populations, strict=True):
        solutions = np.empty((1, len(rows)), object)
        for index, numbers in enumerate(np.array(rows, float)[:, None]):
            properties = {"obj": numbers[:, :-1], "con": numbers[:, -1:]}
            solutions[0, index] = MatlabOpaque(properties, classname="SOLUTION")
        row[0] = np.array([[float(count)]])
        row[1] = MatlabOpaqueArray(solutions, classname="SOLUTION", type_system="MCOS")
    path.parent.mkdir(parents=True, exist_ok=True)
    save_to_mat(str(path), {"result": result})
    return path


def test_platemo_populations_make_a_trace_of_feasible_points(tmp_path):
    populations = [(100, [[0, 0, 1], [1, 1, 2]]), (200, [[2, 2, 0], [1, 3, -1]])]
    path = write_platemo(tmp_path / "C_TAEA/C_TAEA_C1_DTLZ1_M2_D7_1.mat", populations)
    found = traces(read(tmp_path, **VOLUME))
    assert found == {("C1_DTLZ1 M2 7-D", "C_TAEA"): [[(100, -INF), (200, 5)]]}
    assert "is damaged" in refusal(write(path, path.read_bytes()[:200]))


def test_platemo_with_one_objective(tmp_path):
    populations = [(100, [[5, 0], [1, 1]]), (200, [[3, 0], [4, 0]])]
    catalog = read(write_platemo(tmp_path / "GA_SOP_F1_M1_D30_1.mat", populations))
    assert traces(catalog) == {("SOP_F1 30-D", "GA"): [[(100, 5), (200, 3)]]}


@needs_samples
def test_platemos_own_hypervolume():
    files = sorted(DATA.glob("fronts/platemo/Data/*/*_ZDT1_*_1?.mat"))
    found = results(read(*files, metric=["HV", "hypervolume"], reference_point=[1.1, 1.1]))
    for algorithm in ("MOEAD", "MOJS", "MOPSO", "NSGAII"):
        own = np.array(found["hypervolume", algorithm]) / 1.21
        assert len(own) == 6 and own == pytest.approx(found["HV", algorithm], rel=1e-9)


@needs_samples
def test_jmetalpys_own_hypervolume_and_epsilon():
    folder = DATA / "fronts/jmetalpy"
    settings = {"reference_front": f"{folder}/reference_front/{{problem}}.pf"}
    found = results(read(folder, metric=["HV", "hypervolume"], reference_point=[1, 1]))
    # The fronts of these two span [0, 1], so that scaling changes nothing.
    found |= results(read(folder, metric=["EP", "epsilon"], problems=["ZDT1", "ZDT2"], **settings))
    for algorithm in ("GDE3", "NSGAII", "SMPSO"):
        for own, theirs, count in [("hypervolume", "HV", 9), ("epsilon", "EP", 6)]:
            assert len(found[own, algorithm]) == count
            assert found[own, algorithm] == pytest.approx(found[theirs, algorithm], rel=1e-9)


@needs_samples
def test_expected_running_times_on_bbob_biobj():
    catalog, runs = read(DATA / "fronts/coco"), defaultdict(list)
    for problem, algorithm, *_, points in each_run(catalog):
        runs[algorithm, problem.function, str(problem.dimension)].append(points)
    assert {(len(p.targets), p.match_instances) for p in catalog.inventory.problems} == {(58, True)}
    with (DATA / "expected/biobj_ert.csv").open() as file:
        rows = list(csv.DictReader(file))
    assert len(rows) > 500
    for row in rows:
        own = runs[row["algorithm"], row["function"], row["dimension"]]
        times = [next((n for n, gap in run if gap <= float(row["target"])), None) for run in own]
        hits = sum(time is not None for time in times)
        spent = sum(time or run[-1][0] for time, run in zip(times, own, strict=True))
        assert (len(own), hits) == (int(row["runs"]), int(row["successes"])), row
        assert (spent / hits if hits else INF) == pytest.approx(float(row["ert"])), row


@needs_samples
def test_traces_of_every_evaluation_and_their_saved_table(tmp_path):
    catalog = read(DATA / "ioh/MO_Data.zip")
    catalog.trace_table().to_csv(tmp_path / "saved.csv", index=False)
    again = read(tmp_path / "saved.csv")
    assert [(p.metric, p.maximize, p.cost) for p in again.inventory.problems] == [
        ("hypervolume", True, "evaluations"),
        ("igd+", False, "evaluations"),
    ]
    assert traces(again) == traces(catalog)
