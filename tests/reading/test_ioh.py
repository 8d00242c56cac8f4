import ioh
import numpy as np
import pytest
from reading.helpers import audit, read, refusal, traces, write, write_coco

from statcmp.reading.suites import BBOB, PBO, pbo_optimum


def log(root, problems, *, name="RS", folder="logs", seed=1, **options):
    """Search at random under the real logger, and return each run's best raw value by count."""
    rng, seen = np.random.default_rng(seed), []
    logger = ioh.logger.Analyzer(root=str(root), folder_name=folder, algorithm_name=name, **options)
    for problem in problems:
        problem.attach_logger(logger)
        seen.append([])
        for _ in range(60):
            size = problem.meta_data.n_variables
            bits = isinstance(problem, ioh.problem.IntegerSingleObjective)
            problem(rng.integers(0, 2, size) if bits else rng.uniform(-5, 5, size))
            seen[-1].append(problem.state.current_best_internal.y)
        problem.reset()
    logger.close()
    return seen


def spheres(instances=(1, 2, 3)):
    return [ioh.get_problem(1, instance, 2) for instance in instances]


@pytest.mark.parametrize(
    "options", [{}, {"store_positions": True, "triggers": [ioh.logger.trigger.ALWAYS]}]
)
@pytest.mark.parametrize(
    ("suite", "label", "maximize", "optimum"),
    [("BBOB", "bbob f2 5-D", False, 0), ("PBO", "pbo f2 5-D", True, 5)],
)
def test_logs_of_the_real_logger(tmp_path, suite, label, maximize, optimum, options):
    problems = [ioh.get_problem(2, i, 5, getattr(ioh.ProblemClass, suite)) for i in (1, 2, 3)]
    seen = log(tmp_path, problems, **options)
    catalog = read(tmp_path)
    [problem] = catalog.inventory.problems
    assert (problem.label, problem.maximize, problem.optimum) == (label, maximize, optimum)
    assert audit(catalog) == ""
    for points, best in zip(traces(catalog)[label, "RS"], seen, strict=True):
        assert points[-1][0] == 60
        steps = [[value for count, value in points if count <= n][-1] for n in range(1, 61)]
        assert steps == pytest.approx(best, abs=1e-9)


def test_the_index_restores_a_best_point_that_the_data_lost(tmp_path):
    seen = log(tmp_path, spheres())
    [data] = tmp_path.rglob("*.dat")
    write(data, "".join(data.read_text().splitlines(keepends=True)[:-3]))
    runs = traces(read(tmp_path))["bbob f1 2-D", "RS"]
    assert [points[-1][1] for points in runs] == pytest.approx([best[-1] for best in seen])


def test_suites_are_as_ioh_has_them():
    assert ioh.problem.BBOB.problems == BBOB
    assert ioh.problem.PBO.problems == PBO
    for function in range(1, 26):
        for size in (16, 25, 49, 100, 625):
            if (optimum := pbo_optimum(function, size)) is not None:
                assert optimum == ioh.get_problem(function, 1, size, ioh.ProblemClass.PBO).optimum.y


def test_a_custom_problem_has_no_known_optimum(tmp_path):
    kind = ioh.OptimizationType.MAX
    log(tmp_path, [ioh.wrap_problem(sum, "Sum", dimension=2, optimization_type=kind)])
    [problem] = read(tmp_path).inventory.problems
    assert (problem.maximize, problem.optimum, "Sum" in problem.names) == (True, None, True)


def test_bbob_is_one_suite_in_both_loggers_and_pbo_another(tmp_path):
    log(tmp_path, [*spheres(), ioh.get_problem(1, 1, 2, ioh.ProblemClass.PBO)])
    write_coco(tmp_path / "DE", [[(1, 2.0)]])
    assert read(tmp_path).inventory.runs == {
        "bbob f1 2-D": {"DE": 1, "RS": 3},
        "pbo f1 2-D": {"RS": 1},
    }


def test_namesakes_from_two_loggers_stay_apart(tmp_path):
    log(tmp_path, spheres())
    write_coco(tmp_path / "RS", [[(1, 2.0)]])
    assert read(tmp_path).inventory.runs == {"bbob f1 2-D": {"RS (RS)": 1, "RS (logs)": 3}}


@pytest.mark.parametrize(
    ("instances", "runs"), [((4, 5), {"RS": 5}), ((1, 2), {"RS (a)": 3, "RS (b)": 2})]
)
def test_folders_of_one_name_are_joined_unless_they_overlap(tmp_path, instances, runs):
    log(tmp_path, spheres(), folder="a")
    log(tmp_path, spheres(instances), folder="b", seed=2)
    assert read(tmp_path).inventory.runs == {"bbob f1 2-D": runs}


def test_a_cut_value_is_not_taken_for_a_small_one(tmp_path):
    log(tmp_path, spheres())
    whole = traces(read(tmp_path))
    [data] = tmp_path.rglob("*.dat")
    write(data, data.read_text() + "60 0.0")
    assert traces(read(tmp_path)) == whole


def test_a_cut_index_is_reported(tmp_path):
    log(tmp_path, spheres())
    [index] = tmp_path.rglob("*.json")
    write(index, index.read_text()[:-40])
    assert "damaged IOHprofiler index" in refusal(tmp_path)


@pytest.mark.parametrize(
    ("keys", "label"),
    [
        ("suite = 'PBO', funcId = 1, DIM = 16, algId = 'RLS, v2'", "pbo f1 16-D"),
        (
            'funcId = 7, funcName = "Mine", DIM = 16, maximization = "T", algId = "RLS, v2"',
            "f7 Mine 16-D",
        ),
    ],
)
def test_legacy_logs(tmp_path, keys, label):
    header = (
        '"function evaluation" "current f(x)" "best-so-far f(x)" "best af(x)+b" "No parameters"'
    )
    write(tmp_path / "a.info", f"{keys}\n%\ndata/a.dat, 2:90|7.7e+002\n")
    write(tmp_path / "data/a.dat", f"{header}\n1 5 5 7e+002\n9 1.2e+001 1.2e+001 7.7e+002\n")
    catalog = read(tmp_path)
    assert traces(catalog) == {(label, "RLS, v2"): [[(1, 5), (9, 12), (90, 12)]]}
    assert "is maximized" in refusal(tmp_path, maximize=False)
