"""Run a command from cold, and measure it."""

import os
import shutil
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[1]
WORK = ROOT / "benchmarks/.work"
STATCMP = [sys.executable, "-m", "statcmp"]


class Cost(NamedTuple):
    seconds: float
    mebibytes: float  # the peak of the largest process
    printed: str


def measure(*command: object, cwd: Path = WORK) -> Cost:
    log = WORK / "last.log"
    os.sync()  # or this command would pay for what the last one wrote
    with log.open("w") as output:
        start = time.perf_counter()
        process = subprocess.Popen(list(map(str, command)), cwd=cwd, stdout=output, stderr=output)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
    if status:
        sys.exit(f"{command} failed:\n{log.read_text()[-2000:]}")
    return Cost(seconds, usage.ru_maxrss / 1024, log.read_text())


def measure_inside(python: object, setup: str, statement: str, prefix: tuple = ()) -> Cost:
    """Time a statement without its imports: if quick, the median of three new interpreters."""
    script = f"{setup}\nfrom time import time\nt = time()\n{statement}\nprint(time() - t)"
    costs: list[Cost] = []
    while len(costs) < 3 and not (costs and costs[0].seconds > 20):
        cost = measure(*prefix, python, "-c", script)
        costs.append(cost._replace(seconds=float(cost.printed.split()[-1])))
    return sorted(costs)[len(costs) // 2]


def fresh(name: str) -> Path:
    shutil.rmtree(WORK / name, ignore_errors=True)
    WORK.mkdir(exist_ok=True)
    return WORK / name


def build_report(logs: Path, *options: str) -> Cost:
    return measure(*STATCMP, "run", logs, "-o", fresh("out"), "--cores", 2, *options)
