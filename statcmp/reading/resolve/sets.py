"""Have runs of several objectives measured, so that each indicator is a problem like any other."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import numpy as np
import pyarrow as pa

from statcmp.errors import StatcmpError
from statcmp.fronts.measure import INDICATORS, MeasuredSets
from statcmp.model import Floats, Input, Problem
from statcmp.phrases import counted, listed
from statcmp.reading.batch import Batch, Context, Header, round_budget
from statcmp.reading.files import File
from statcmp.reading.formats.fronts import sets_in
from statcmp.reading.resolve.direction import directions
from statcmp.reading.resolve.problems import cost_of
from statcmp.reading.store import Chunk, Named, load, store


def measure(problem: Problem, headers: list[Header], context: Context) -> Named:
    problem = replace(problem, objectives=_objectives(problem, headers))
    problem = replace(problem, maximized=directions(problem, headers, context))
    chunk, cost = load([headers]), cost_of(problem, headers, context)
    points, spent = zip(*_runs(chunk, len(problem.objectives), cost, context), strict=True)
    costs = list(spent) if cost else []
    if cost and all(own.min() == own.max() for own in costs):  # final fronts, with their lengths
        if cost == "evaluations" and not headers[0].in_steps:
            stated, lengths = chunk.runs["budget"], [round_budget(own[0]) for own in costs]
            chunk.runs["budget"] = stated.where(stated > 0, lengths)
        cost, costs = None, []
    names, front = np.asarray(chunk.runs["algorithm"]), _reference_front(problem, context)
    sets, found = MeasuredSets(problem, names, points, costs, front, context.settings), Named()
    for metric in (metric for metric in context.metrics if metric in INDICATORS):
        measured, traces = sets.traces(metric)
        for name, rows in [] if found else sets.tables(measured, traces):
            context.fronts[name] = pa.concat_tables([context.fronts.get(name, rows[:0]), rows])
        for row in np.flatnonzero([metric == "hypervolume" and own[-1] == 0 for own in traces]):
            finding = f'some runs of "{names[row]}" on "{problem.label}" have no point that is '
            finding += "better than the reference point"
            origin = chunk.headers[chunk.runs["header"][row]].origin
            context.note(origin, finding, "they tie, at a hypervolume of 0")
        costs_of = {cost: sets.checkpoints} if cost else {}
        found.append((measured, store(_batches(chunk, metric, {"value": traces} | costs_of))))
    return found


def _objectives(problem: Problem, headers: list[Header]) -> tuple[str, ...]:
    widths = {len(header.objectives) or 1: header.file for header in headers if not header.empty}
    if len(widths) > 1:
        found = listed(f"{width} in {file}" for width, file in sorted(widths.items()))
        fault = f'The runs on "{problem.label}" differ in their number of objectives: {found}'
        raise StatcmpError(f"{fault}. Leave some out, or give them another problem's name.")
    return next(tuple(header.objectives) for header in headers if header.objectives)


def _runs(chunk: Chunk, width: int, cost: str | None, context: Context) -> Iterator[tuple]:
    """Yield each run's points and costs. A point that is all NaN is a cost without a result."""
    for number, (start, end) in zip(chunk.runs["header"], pairwise(chunk.starts), strict=True):
        header, values = chunk.headers[number], chunk.points["value"][start:end]
        points = (values.repeat(width) if header.empty else values).reshape(-1, width)
        if not np.isnan(points[np.flatnonzero(~np.isfinite(points)) // width]).all():
            finding = "some points lack a finite number for an objective"
            context.note(header.file, finding, "points ignored")
        yield points, chunk.points[cost or "time"][start : end : 1 if header.empty else width]


def _reference_front(problem: Problem, context: Context) -> Floats | None:
    """Read the front that the settings give. Any of the problem's names may stand in its path."""
    if (pattern := context.settings.reference_front) is None:
        return None
    paths = [Path(pattern.replace("{problem}", name)).expanduser() for name in problem.names]
    if not (path := next(filter(Path.is_file, paths), None)):
        fault = f'There is no reference front for "{problem.label}" at {paths[0]}'
        raise StatcmpError(f"{fault}. Add it, or correct the setting `reference_front`.")
    front = np.concatenate(sets_in(file := File(path.name, str(path)), may_have_header=True))
    if front.shape[1] != len(problem.objectives) or not np.isfinite(front).all():
        found = counted(front.shape[1], "column") if np.isfinite(front).all() else "NaN or inf"
        raise StatcmpError(
            f'The reference front {path.name} has {found}, and "{problem.label}" has '
            f"{len(problem.objectives)} objectives. Give a column for each, and a row a point."
        )
    context.inputs.append(Input(path.name, ("reference front",), file.sha256))
    return front


def _batches(chunk: Chunk, metric: str, traces: dict[str, list[Floats]]) -> Iterator[Batch]:
    """Put each run's values, and any costs, under its header."""
    runs = {name: np.asarray(column) for name, column in chunk.runs.items()}
    for number, rows in chunk.runs.groupby("header").indices.items():
        header = replace(chunk.headers[number], metric=metric, of_sets=True, objectives=())
        header.maximize, header.optimum = metric == "hypervolume", None
        header.digits = header.decimals = np.inf
        columns = {name: np.concatenate([own[r] for r in rows]) for name, own in traces.items()}
        columns |= {name: runs[name][rows] for name in ("instance", "seed")}
        run = np.arange(len(rows)).repeat([len(traces["value"][row]) for row in rows])
        budgets = {name: runs[name][rows] for name in ("budget", "time_budget")}
        yield Batch(header, run=run, by_run=budgets, **columns)
