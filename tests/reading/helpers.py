"""Write small logs, read them, and spell out what was read."""

import re
from pathlib import Path

import numpy as np
import pytest
import yaml

from statcmp.errors import StatcmpError
from statcmp.reading.ingest import ingest
from statcmp.reading.overview import outcome_of
from statcmp.reading.sources import find_sources
from statcmp.settings.schema import complete
from statcmp.settings.stages import ReadSettings

CASES = Path(__file__).parents[1] / "cases"
FAULTS = CASES.parent / "faults"
DATA = Path(__file__).parents[3] / "shared" / "data"
needs_samples = pytest.mark.skipif(not DATA.is_dir(), reason="the real samples are absent")
INF = float("inf")
TRACES = "algorithm,problem,run,evaluations,value\n"
FINALS = "algorithm,problem,run,value\n"


def read(*inputs, cache=None, threads=1, progress=None, salt="", **given):
    settings = ReadSettings.of(complete(given))
    sources = find_sources(inputs)
    return ingest(sources, settings, cache=cache, threads=threads, progress=progress, salt=salt)


def refusal(*inputs, **settings):
    with pytest.raises(StatcmpError) as caught:
        read(*inputs, **settings)
    return str(caught.value)


def readings(*inputs, **settings):
    """Return the settings of each reading that a question offers, as a user would paste them."""
    blocks = re.findall(r"(?m)^# .*\n# gives .*(?:\n.+)+", refusal(*inputs, **settings))
    return [settings | yaml.safe_load(block) for block in blocks]


def pasted(*inputs, which=0, **settings):
    """Read with one of the offered readings, and check that all give what they promise."""
    promises = re.findall(r"(?m)^# gives (.*)", refusal(*inputs, **settings))
    catalogs = [read(*inputs, **each) for each in readings(*inputs, **settings)]
    assert promises == [outcome_of(catalog)[0] for catalog in catalogs] != []
    return catalogs[which]


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def each_run(catalog):
    """Yield problem, algorithm, instance, seed, copy flag and the list of points."""
    problems = catalog.inventory.problems
    for problem, runs in zip(problems, catalog.runs(problems), strict=True):
        costs = [None if np.isnan(cost) else cost for cost in runs.cost.tolist()]
        points = list(zip(costs, runs.value.tolist(), strict=True))
        for i, labels in enumerate(zip(runs.algorithm, runs.instance, runs.seed, strict=True)):
            yield problem, *labels, bool(runs.copy[i]), points[runs.starts[i] : runs.starts[i + 1]]


def traces(catalog):
    """Return each run's points, by problem label and algorithm."""
    found = {}
    for problem, algorithm, *_, points in each_run(catalog):
        found.setdefault((problem.label, algorithm), []).append(points)
    return found


def finals(catalog):
    return {key: [points[-1][1] for points in runs] for key, runs in traces(catalog).items()}


def audit(catalog):
    return "\n".join(
        f"{f.file}:{f.line}: {f.finding} -> {f.action}" for f in catalog.inventory.audit
    )


def coco_rows(runs):
    return "".join(
        "% f evaluations | g evaluations | best noise-free fitness - Fopt\n"
        + "".join(f"{count} 0 {value:+.9e} +7.0e+01 +7.0e+01\n" for count, value in run)
        for run in runs
    )


def write_coco(folder, runs, *, name="ALG", function=1, instances=None, lengths=None):
    """Write runs, each a list of points, as one 2-D problem of a COCO experiment."""
    instances = instances or range(1, len(runs) + 1)
    lengths = lengths or [run[-1][0] for run in runs]
    entries = ", ".join(f"{i}:{n}|9.9e+09" for i, n in zip(instances, lengths, strict=True))
    data = f"data_f{function}/bbobexp_f{function}_DIM2"
    keys = f"suite = 'bbob', funcId = {function}, DIM = 2, Precision = 1.000e-08, algId = '{name}'"
    write(folder / f"bbobexp_f{function}.info", f"{keys}\n%\n{data}.dat, {entries}")
    write(folder / f"{data}.tdat", coco_rows(runs))
    return write(folder / f"{data}.dat", coco_rows(runs))


def moptipy_log(rows, *, name="rls", seed=1, total=50, setup="p.maxFEs: 50\n"):
    progress = "".join(";".join(map(str, row)) + "\n" for row in rows)
    return (
        f"BEGIN_PROGRESS\nfes;timeMS;f\n{progress}END_PROGRESS\nBEGIN_STATE\ntotalFEs: {total}\n"
        f"totalTimeMillis: 90\nbestF: {min(row[2] for row in rows)}\nEND_STATE\nBEGIN_SETUP\n"
        f"{setup}p.randSeed: {seed}\na.name: {name}\nf.name: makespan\nEND_SETUP\n"
    )


def cec_matrix(rows=14, runs=51):
    return "".join(
        " ".join(f"{(rows - row) * (run + 1):.3e}" for run in range(runs)) + "\n"
        for row in range(rows)
    )
