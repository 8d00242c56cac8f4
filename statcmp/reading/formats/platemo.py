"""PlatEMO: a `.mat` file for each run, with some of its populations and PlatEMO's own metrics."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from statcmp.errors import library_errors
from statcmp.model import Floats
from statcmp.reading.batch import Batch, Context, Header, round_budget
from statcmp.reading.files import File
from statcmp.reading.layout import above_layout
from statcmp.reading.tables.load import matlab_variables

_NAME = re.compile(r"(.+_.+)_M([0-9]{1,3})(?:_D([0-9]{1,9}))?_([0-9]+)\.mat")
_MAXIMIZED = re.compile(r".*HV|CPF|DM|PD|Feasible_rate")


def recognise(file: File, context: Context) -> bool:
    return file.head.startswith(b"MATLAB") and bool(_NAME.fullmatch(file.base))


def read(file: File, context: Context) -> Iterator[Batch]:
    [(names, objectives, dimension, seed)] = _NAME.findall(file.base)
    folder, width = file.path.split("/")[-2], int(objectives)
    algorithm = folder if names.startswith(f"{folder}_") else names.partition("_")[0]
    with library_errors(f"{file.name} is no result of PlatEMO, or is damaged", "Copy it again."):
        content = matlab_variables(file)
        counts = np.array([count.item() for count in content["result"][:, 0]], float)
        if not 0 <= counts.min() <= counts.max() < np.inf:
            raise ValueError("no counts of evaluations")
        populations = [_points(population, width) for population in content["result"][:, 1]]
        stored = content.get("metric", np.empty(0))
        metrics = {n: np.ravel(stored[n].item()).astype(float) for n in stored.dtype.names or ()}
    problem = names[len(algorithm) + 1 :]
    family = f"{problem} M{width}" if width > 1 else problem
    header = Header(file.name, algorithm, above_layout("*/*", file.name), family, problem)
    header.dimension = int(dimension) if dimension else None
    header.maximize, header.budget = False, None if len(counts) > 1 else round_budget(counts[-1])
    for metric, values in metrics.items():
        own = replace(header, metric=metric, maximize=bool(_MAXIMIZED.fullmatch(metric)))
        if width > 1 and len(values):  # a population may get worse, so its last value is the result
            yield Batch(own, values[-1:], seed=seed)
    header.objectives = [f"f{number + 1}" for number in range(width) if width > 1]
    points, costs = np.concatenate(populations), counts.repeat(list(map(len, populations)))
    value = points if width > 1 else points[:, 0]
    yield Batch(header, value, costs if len(counts) > 1 else None, seed=seed)


def _points(population: Any, width: int) -> Floats:
    """Return the objectives of the feasible solutions, and a row of NaN that marks the count."""
    solutions = [each.properties for each in np.ravel(population)]
    feasible = [each["obj"].reshape(width) for each in solutions if not (each["con"] > 0).any()]
    return np.array([*feasible, np.full(width, np.nan)], float)
