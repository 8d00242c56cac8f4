"""Runs as one trace table."""

import numpy as np
import pandas as pd

from statcmp.model import Problem
from statcmp.reading.store import Chunk

_NAMES = ("algorithm", "problem", "function", "dimension", "instance", "run")
_FLAGS = ("separate_budgets", "hitting_times")
_FACTS = ("metric", "optimum", "maximize", *_FLAGS, "in_steps", "budget", "time_budget")


def trace_table(chunks: list[tuple[list[Problem], Chunk]]) -> pd.DataFrame:
    runs = pd.concat([chunk.runs for _, chunk in chunks], ignore_index=True)
    counts = np.concatenate([np.bincount(chunk.runs["problem"]) for _, chunk in chunks])
    facts = pd.DataFrame(_facts(problem) for problems, _ in chunks for problem in problems)
    facts = facts.astype(dict.fromkeys(("problem", "function", "metric"), "category"))
    runs = runs.drop(columns="problem").join(facts.take(facts.index.repeat(counts)).reset_index())
    # Seeds label a problem's runs if they tell them apart.
    unclear = (runs["seed"] == "") | runs.duplicated(["index", "algorithm", "instance", "seed"])
    numbers = runs.groupby(["index", "algorithm"], observed=True).cumcount() + 1
    is_numbered = unclear.groupby(runs["index"]).transform("any")
    runs["run"] = numbers.astype(str).where(is_numbered, runs["seed"].astype(str))
    runs = runs.astype(dict.fromkeys(_NAMES, "category") | {"dimension": "Int64"})
    for name in ("budget", "time_budget"):
        runs[name] = runs[f"shared_{name}"].fillna(runs[name])

    def by_point(name: str) -> pd.api.extensions.ExtensionArray:
        return runs[name].array.repeat(runs["size"].to_numpy())

    points = {name: [chunk.points[name] for _, chunk in chunks] for name in chunks[0][1].points}
    counts = np.concatenate(points["evaluations"])
    whole = np.fmax(counts, 0, out=np.empty(len(counts), int), casting="unsafe")
    counts = counts if (counts > whole).any() else pd.arrays.IntegerArray(whole, np.isnan(counts))
    columns = {name: by_point(name) for name in _NAMES}
    columns |= {"evaluations": counts, "value": np.concatenate(points["value"])}
    if not all(np.isnan(part).all() for part in points["time"]):
        columns["time"] = np.concatenate(points["time"])
    columns |= {name: by_point(name) for name in _FACTS if runs[name].notna().any()}
    # Without these, a CSV file's own print would be measured.
    columns |= {f"printed_{name}": by_point(name) for name in ("digits", "decimals")}
    return pd.DataFrame(columns, copy=False)


def _facts(problem: Problem) -> dict[str, object]:
    budget, is_timed = problem.budget or np.nan, problem.cost == "time"
    return {
        **{name: getattr(problem, name) for name in ("function", "dimension", "maximize")},
        **{name: getattr(problem, name) or None for name in ("metric", *_FLAGS)},
        "problem": problem.label,
        "optimum": np.nan if problem.optimum is None else problem.optimum,
        "shared_budget": np.nan if is_timed else budget,
        "shared_time_budget": budget if is_timed else np.nan,
        "in_steps": problem.unit == "steps" or None,
    }
