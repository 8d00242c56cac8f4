"""Measure how a report's time and memory grow with runs, problems, log lines and algorithms.

./run python benchmarks/scale.py [--largest]
"""

import sys
from pathlib import Path

import numpy as np
import pandas as pd
from timing import WORK, build_report

BASE = {"algorithms": 8, "problems": 24, "runs": 15, "points": 60}
LARGEST = BASE | {"algorithms": 50, "problems": 144}


def write_traces(algorithms: int, problems: int, runs: int, points: int) -> Path:
    """Write a trace table an algorithm, of runs that converge at rates of their own, or stall."""
    folder = WORK / f"traces-{algorithms}-{problems}-{runs}-{points}"
    folder.mkdir(parents=True, exist_ok=True)
    rng = np.random.default_rng(0)
    problem, run, _ = np.indices((problems, runs, points)).reshape(3, -1)
    for algorithm in range(algorithms):
        steps = rng.exponential(size=(problems, runs, points)) * np.geomspace(1, 300, points)
        evaluations = np.ceil(1e5 * steps.cumsum(-1) / steps.sum(-1, keepdims=True) - 1e-6)
        rate = rng.lognormal(-7.5 + rng.normal(0, 0.7, (problems, 1, 1)), 0.3, (problems, runs, 1))
        stall = 10 ** rng.normal(rng.normal(-6, 4, (problems, 1, 1)), 3, (problems, runs, 1))
        table = {
            "algorithm": f"algorithm {algorithm}",
            "problem": problem // 6,
            "dimension": np.array([2, 3, 5, 10, 20, 40])[problem % 6],
            "run": run,
            "evaluations": (evaluations + np.arange(points)).ravel(),
            "value": (100 * np.exp(-rate * evaluations) + np.minimum(stall, 10)).ravel(),
        }
        pd.DataFrame(table).to_parquet(folder / f"{algorithm}.parquet")
    return folder


def main() -> None:
    sizes = {"Base: 8 algorithms, 24 problems, 15 runs of 60 points": BASE}
    sizes |= {
        f"10 times the {name}": BASE | {name: 10 * BASE[name]}
        for name in ("runs", "problems", "points")
    }
    if "--largest" in sys.argv:
        sizes["50 algorithms, 144 problems"] = LARGEST
    print("| Study | Time | Against the base | Largest job |\n|---|---|---|---|")
    base = None
    for title, size in sizes.items():
        cost = build_report(write_traces(**size), "--set", "optimum=0")
        base = base or cost.seconds
        row = f"{cost.seconds:.1f} s | {cost.seconds / base:.1f}x | {cost.mebibytes:.0f} MiB"
        print(f"| {title} | {row} |", flush=True)


if __name__ == "__main__":
    main()
