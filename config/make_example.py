"""Write the example's logs: six optimizers on BBOB functions, logged by IOHprofiler.

Run it with:  ./run --with cma python config/make_example.py NEW_FOLDER
"""

import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

import cma
import ioh
import numpy as np
from scipy import optimize

FUNCTIONS = {2: (1, 3, 7, 8), 5: (1, 3, 4, 7, 8, 15, 17, 19, 20, 21, 23)}
INSTANCES = range(1, 13)
EVALUATIONS_A_DIMENSION = 200

Objective = Callable[[np.ndarray], float]
Bounds = list[tuple[int, int]]


class Finished(Exception):
    """The budget is spent, or the problem is solved."""


def cma_es(f: Objective, bounds: Bounds, rng: np.random.Generator) -> None:
    options = {"seed": rng.integers(1, 2**31), "verbose": -9, "bounds": [-5, 5]}
    cma.CMAEvolutionStrategy(rng.uniform(-4, 4, len(bounds)), 2, options).optimize(f)


def differential_evolution(f: Objective, bounds: Bounds, rng: np.random.Generator) -> None:
    optimize.differential_evolution(f, bounds, popsize=5, tol=0, polish=False, rng=rng)


def annealing(f: Objective, bounds: Bounds, rng: np.random.Generator) -> None:
    optimize.dual_annealing(f, bounds, no_local_search=True, rng=rng)


def local_search(f: Objective, bounds: Bounds, rng: np.random.Generator, method: str) -> None:
    optimize.minimize(f, rng.uniform(-4, 4, len(bounds)), method=method, bounds=bounds)


def random_search(f: Objective, bounds: Bounds, rng: np.random.Generator) -> None:
    f(rng.uniform(-5, 5, len(bounds)))


OPTIMIZERS: dict[str, Callable[[Objective, Bounds, np.random.Generator], None]] = {
    "Annealing": annealing,
    "CMA-ES": cma_es,
    "DE": differential_evolution,
    "Nelder-Mead": partial(local_search, method="Nelder-Mead"),
    "Powell": partial(local_search, method="Powell"),
    "Random": random_search,
}


def run(name: str, problem: ioh.ProblemType, rng: np.random.Generator) -> None:
    """Restart the optimizer until the run is finished."""
    dimension = problem.meta_data.n_variables

    def objective(x: np.ndarray) -> float:
        value, state = problem(x), problem.state
        if (
            state.evaluations >= EVALUATIONS_A_DIMENSION * dimension
            or value - problem.optimum.y < 1e-8
        ):
            raise Finished
        return value

    with suppress(Finished):
        while True:
            OPTIMIZERS[name](objective, [(-5, 5)] * dimension, rng)


def main(folder: Path) -> None:
    folder.mkdir()
    for name in OPTIMIZERS:
        logger = ioh.logger.Analyzer(
            root=str(folder), folder_name=name, algorithm_name=name, algorithm_info=""
        )
        for dimension, functions in FUNCTIONS.items():
            for function in functions:
                for instance in INSTANCES:
                    problem = ioh.get_problem(function, instance, dimension)
                    problem.attach_logger(logger)
                    run(
                        name,
                        problem,
                        np.random.default_rng([dimension, function, instance, *name.encode()]),
                    )
                    problem.reset()
        logger.close()


if __name__ == "__main__":
    main(Path(sys.argv[1]))
