"""Keep a source's batches in two Arrow tables, of runs and of points, and load some again."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
from pandas.util import hash_array

from statcmp.chunks import grouped, in_chunks
from statcmp.model import Bools, Floats, Ints, Problem
from statcmp.reading.batch import COSTS, RUN_FACTS, Batch, Header

Columns = dict[str, np.ndarray]
Named = list[tuple[Problem, list[Header]]]  # problems, each with the headers of its runs
POINTS_AT_ONCE = 1 << 18  # few calls, and little memory


@lru_cache(1 << 14)  # problems share their runs' labels
def natural(name: str) -> tuple[list[Any], str]:
    """Return a key that sorts f2 before f10."""
    if name.isdecimal() and len(name) <= 30:  # seeds come by the million
        return ["", int(name), ""], name
    parts: list[Any] = re.split(r"([0-9]{1,30})", name.casefold())
    parts[1::2] = map(int, parts[1::2])
    return parts, name


def pairs(major: np.ndarray, minor: Floats) -> np.ndarray:
    """Return keys that compare by `major`, then `minor`: NumPy orders complex numbers so."""
    keys = np.empty(len(major), complex)
    keys.real, keys.imag = major, minor
    return keys


def store(batches: Iterable[Batch]) -> list[Header]:
    """Put batches into tables in memory. Each header is told where its runs lie."""
    headers: list[Header] = []
    parts = [(pa.table({"size": np.zeros(0, int)}), pa.table({}))]
    for chunk in in_chunks(batches, lambda batch: len(batch.value) + 32, POINTS_AT_ONCE // 4):
        headers += [batch.header for batch in chunk]
        parts.append(_tables(chunk))
    runs, points = (_joined(tables).combine_chunks() for tables in zip(*parts, strict=True))
    runs = runs.append_column("end", pa.array(np.cumsum(runs["size"])))
    in_memory, first = lambda: (runs, points), 0
    for header in headers:
        header.store, header.first_run, first = in_memory, first, first + header.runs
    return headers


def _tables(batches: list[Batch]) -> tuple[pa.Table, pa.Table]:
    """Sort the points by run and cost."""
    runs, points = map(_concatenated, zip(*map(_columns, batches), strict=True))
    counts, widths = np.array([(b.header.runs, b.value.size) for b in batches]).T
    firsts = np.cumsum(counts) - counts
    run, cost = points.pop("run") + firsts.repeat(widths), np.zeros(widths.sum())
    for name in filter(points.__contains__, reversed(COSTS)):  # the first that a point has
        np.copyto(cost, points[name], where=~np.isnan(points[name]))
    order = np.argsort(pairs(run, cost), kind="stable")
    run, cost, value = run[order], cost[order], points["value"][order]
    # A point that says nothing new: a row in two files, or a run's length at its last row.
    idle = (run[1:] == run[:-1]) & (cost[1:] == cost[:-1])
    idle &= (value[1:] == value[:-1]) | np.isnan(value[1:])
    keep = np.append(True, ~idle) | np.repeat([b.value.ndim > 1 for b in batches], widths)
    order, cost, runs["size"] = order[keep], cost[keep], np.bincount(run[keep])
    points = {name: np.asarray(column[order], float) for name, column in points.items()}
    starts, value = np.cumsum(runs["size"]) - runs["size"], points["value"]
    varies = _summarise([batch.header for batch in batches], firsts, starts, points)
    if len(points) > 1:  # equal traces get one digest, which a float holds exactly
        bits = np.where(np.isnan(value), np.nan, value + 0.0).view(np.uint64)
        digests = np.add.reduceat(hash_array(hash_array(cost) ^ bits), starts)
        runs |= {"digest": (digests >> 11).astype(float), "varies": varies.astype(float)}
    return pa.table(runs), pa.table(points)


def _summarise(headers: list[Header], firsts: Ints, starts: Ints, points: Columns) -> Bools:
    """Tell the headers what their points show, and return whether each run's value varies."""
    value, at = points["value"], starts[firsts]
    finite, low, high = _extremes(value, starts)
    rises, falls = (np.append(False, way(finite[1:], finite[:-1])) for way in (np.greater, np.less))
    rises[starts] = falls[starts] = False
    any_in = np.logical_or.reduceat
    lacks = {name: any_in(np.isnan(points[name]), at) for name in COSTS if name in points}
    shown = {
        "points": np.diff(at, append=len(value)),
        "shortest": np.minimum.reduceat(np.diff(starts, append=len(value)), firsts),
        "lowest": np.fmin.reduceat(low, firsts),
        "highest": np.fmax.reduceat(high, firsts),
        "is_odd": any_in(np.isinf(value), at) | any_in(np.isnan(low), firsts),
        "rises": np.add.reduceat(rises, at),
        "falls": np.add.reduceat(falls, at),
    }
    for n, header in enumerate(headers):
        vars(header).update({name: own.item(n) for name, own in shown.items()})
        header.costs = [name for name, own in lacks.items() if not own[n]]
    return low < high


def _columns(batch: Batch) -> tuple[dict[str, Any], dict[str, Any]]:
    """Return a batch's runs and points. One of several objectives takes a row for each."""
    run = np.zeros(len(batch.value), int) if batch.run is None else batch.run
    batch.header.runs = int(run.max()) + 1
    for name, own in batch.by_run.items():
        shared = np.inf if own.min() < own.max() else float(own.max())  # NaN if a run lacks it
        setattr(batch.header, name, None if np.isnan(own).all() else shared)
    size, labels = batch.header.runs, {"instance": batch.instance, "seed": batch.seed}
    runs = {name: [own] * size if isinstance(own, str) else own for name, own in labels.items()}
    points = {"run": run} | {n: own for n in COSTS if (own := getattr(batch, n)) is not None}
    if batch.value.ndim > 1:
        points = {name: own.repeat(batch.value.shape[1]) for name, own in points.items()}
    return runs | batch.by_run, points | {"value": batch.value.ravel()}


def _concatenated(parts: Sequence[dict[str, Any]]) -> Columns:
    """Join columns. One that a part lacks is NaN there."""

    def column(part: dict[str, Any], name: str) -> np.ndarray:
        return part[name] if name in part else np.full(len(next(iter(part.values()))), np.nan)

    names = dict.fromkeys(name for part in parts for name in part)
    return {name: np.concatenate([column(part, name) for part in parts]) for name in names}


@dataclass
class Chunk:
    """The runs of some problems, by problem, algorithm, instance and seed."""

    headers: list[Header]
    runs: pd.DataFrame  # a row each, with its `problem` and `header` by number, and its `size`
    load_points: Callable[[], Columns]

    @cached_property
    def points(self) -> Columns:
        """The costs and values, run after run."""
        return self.load_points()

    @cached_property
    def starts(self) -> Ints:
        return np.append(0, np.cumsum(self.runs["size"].to_numpy()))

    def extremes(self) -> tuple[Floats, Floats]:
        """Return each run's lowest and highest finite value."""
        return _extremes(self.points["value"], self.starts[:-1])[1:]

    def of_headers(self, flag: str) -> np.ndarray:
        return np.array([bool(getattr(h, flag)) for h in self.headers])[self.runs["header"]]


def chunks(named: Named, size: str = "points") -> Iterator[tuple[list[Problem], Chunk]]:
    """Load a few problems at a time, by the number of their `points` or `runs`."""
    for some in in_chunks(named, lambda n: sum(getattr(h, size) for h in n[1]), POINTS_AT_ONCE):
        yield [problem for problem, _ in some], load([own for _, own in some])


def load(problems: Sequence[list[Header]]) -> Chunk:
    headers = [h for own in problems for h in sorted(own, key=lambda h: natural(h.file))]
    ends, counts = np.array([(h.first_run + h.runs, h.runs) for h in headers]).T
    stores = grouped(range(len(headers)), lambda n: headers[n].store)
    parts = [opened()[0].take(_spans(ends[own], counts[own])) for opened, own in stores.items()]
    owners = np.concatenate(list(stores.values()))
    runs, header = _joined(parts), owners.repeat(counts[owners])
    columns = {
        "problem": np.repeat(np.arange(len(problems)), list(map(len, problems)))[header],
        "algorithm": pd.Categorical([each.algorithm for each in headers])[header],
        **{name: _in_natural_order(runs[name]) for name in ("instance", "seed")},
        "header": header,
    }
    order = np.lexsort([getattr(key, "codes", key) for key in columns.values()][::-1])
    for name in (*RUN_FACTS, "digest", "varies"):
        shared = np.array([getattr(each, name, 0) for each in headers], float)[header]
        stated = np.asarray(runs[name], float) if name in runs.schema.names else shared
        columns[name] = np.where(np.isnan(stated), shared, stated)
    columns["size"] = sizes = runs["size"].to_numpy()

    def points() -> Columns:
        rows = (_spans(own["end"].to_numpy(), own["size"].to_numpy()) for own in parts)
        table = _joined([opened()[1].take(next(rows)) for opened in stores])
        at = _spans(np.cumsum(sizes)[order], sizes[order])
        found = {name: table[name].to_numpy()[at] for name in table.schema.names}
        return dict.fromkeys(COSTS, np.broadcast_to(np.nan, len(at))) | found

    return Chunk(headers, pd.DataFrame({n: own[order] for n, own in columns.items()}), points)


def _joined(tables: Iterable[pa.Table]) -> pa.Table:
    return pa.concat_tables(tables, promote_options="default")


def _extremes(values: Floats, starts: Ints) -> tuple[Floats, Floats, Floats]:
    """Return the finite values, and the lowest and highest of them in each run."""
    finite = np.where(np.isfinite(values), values, np.nan)
    return finite, np.fmin.reduceat(finite, starts), np.fmax.reduceat(finite, starts)


def _in_natural_order(labels: pa.ChunkedArray) -> pd.Categorical:
    encoded = labels.combine_chunks().dictionary_encode()
    names = encoded.dictionary.to_pylist()
    return pd.Categorical(names, sorted(names, key=natural))[np.asarray(encoded.indices)]


def _spans(ends: Ints, sizes: Ints) -> Ints:
    """Concatenate ranges."""
    return np.repeat(ends - np.cumsum(sizes), sizes) + np.arange(sizes.sum())
