"""Measure each job's peak memory as the number of problems grows, or on large tables.

It needs Linux.

./run python benchmarks/memory.py [--problems N N ...] [--only FORM] [--tables]
"""

import argparse
import re
import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.csv
import pyarrow.parquet as pq
from logs import FULL_SIZE, write_logs
from scale import write_traces
from timing import WORK, build_report, fresh, job_peaks

JOBS = ("ingest", "ecdf", "test", "across", "pages", "index", "paper", "tables")


def one_csv(problems: int) -> Path:
    table, path = pq.read_table(write_traces(problems=problems)), WORK / "traces.csv"
    pyarrow.csv.write_csv(table, path)
    return path


def coco_folders(problems: int) -> Path:
    """Repeat the real logger's functions under new numbers."""
    logged, folder = write_logs(WORK / "coco-1", "coco"), fresh("coco-many")
    for number in range(1, problems // len(FULL_SIZE["dimensions"]) + 1):
        own = (number - 1) % len(FULL_SIZE["functions"]) + 1
        for path in [*logged.glob(f"*/*_f{own}[._]*info"), *logged.glob(f"*/data_f{own}/*")]:
            renumbering = re.compile(rf"(_f|funcId = ){own}(?!\d)"), rf"\g<1>{number}"
            copy = folder / re.sub(*renumbering, str(path.relative_to(logged)))
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_text(re.sub(*renumbering, path.read_text()))
    return folder


def coco_archives(problems: int) -> Path:
    archives = fresh("coco-archives")
    archives.mkdir()
    for folder in coco_folders(problems).iterdir():
        command = ["tar", "-I", "gzip -1", "-cf", archives / f"{folder.name}.tgz", folder.name]
        subprocess.run(command, cwd=folder.parent, check=True)
    shutil.rmtree(WORK / "coco-many")
    return archives


FORMS = {
    "Parquet tables": lambda problems: write_traces(problems=problems),
    "One CSV table": one_csv,
    "COCO folders": coco_folders,
    "COCO archives": coco_archives,
}


def large_tables() -> Iterator[tuple[str, Path, list[str]]]:
    """Write about 200 MB of CSV in each shape, and yield it with the options that read it."""
    rng, path = np.random.default_rng(1), WORK / "large.csv"
    names = np.array(list("ABCDE"))

    def written(**columns: np.ndarray) -> Path:
        pyarrow.csv.write_csv(
            pa.table(columns), path, pyarrow.csv.WriteOptions(quoting_style="none")
        )
        return path

    algorithm, problem, run, step = np.indices((5, 48, 50, 500)).reshape(4, -1)
    labels = {"algorithm": names[algorithm], "problem": problem, "run": run}
    values = 500 - step + rng.random(len(step))
    yield "6 million points of traces", written(**labels, evaluations=step + 1, value=values), []
    algorithm, problem, run = np.indices((5, 200, 7000)).reshape(3, -1)
    labels = {"algorithm": names[algorithm], "problem": problem, "run": run}
    yield "7 million final values", written(**labels, value=rng.random(len(run))), []
    problem, run = np.indices((200, 5000)).reshape(2, -1)
    results = {name: rng.random(len(run)) for name in "ABCDEFGHIJ"}
    yield (
        "10 million values, a column an algorithm",
        written(problem=problem, run=run, **results),
        [],
    )
    curves = {f"{a}_{run}": -np.sort(-rng.random(10_000)) for a in names for run in range(200)}
    shape = "shape={rows: step, columns: '{algorithm}_{run}'}"
    yield "1,000 curves of 10,000 steps", written(**curves), ["--set", shape]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--problems", type=int, nargs="+", default=[120, 1200])
    parser.add_argument("--only", choices=FORMS)
    parser.add_argument("--tables", action="store_true", help="200 MB tables of four shapes")
    arguments = parser.parse_args()
    if arguments.tables:
        print(f"| Table | MB | Seconds | {' | '.join(JOBS)} |\n|{'---|' * (len(JOBS) + 3)}")
        for title, path, options in large_tables():
            seconds, found = build_report(path, *options).seconds, job_peaks()
            cells = [title, f"{path.stat().st_size / 1e6:.0f}", f"{seconds:.0f}"]
            print(f"| {' | '.join(cells + [str(found[job]) for job in JOBS])} |", flush=True)
        return
    print(f"| Logs | Problems | {' | '.join(JOBS)} |\n|{'---|' * (len(JOBS) + 2)}")
    for form in [arguments.only] if arguments.only else FORMS:
        for problems in arguments.problems:
            build_report(FORMS[form](problems))
            found = job_peaks()
            cells = [form, f"{problems:,}", *(str(found[job]) for job in JOBS)]
            print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
