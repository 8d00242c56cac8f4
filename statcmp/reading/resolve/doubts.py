"""What is doubtful in a study: copied runs, odd values, gaps, and names that look like slips."""

from collections import Counter
from unicodedata import normalize

import numpy as np

from statcmp.chunks import grouped
from statcmp.model import Bools, Problem
from statcmp.phrases import as_yaml, counted, listed
from statcmp.reading.batch import Context, Header
from statcmp.reading.store import Chunk, Named, chunks

_TELLING_POINTS = 5  # two seeds do not give so long a trace twice


def check_runs(named: Named, context: Context) -> dict[str, Bools]:
    """Note odd values. Mark, by problem, each run that repeats a trace on its instance."""
    for problems, chunk in chunks([(p, own) for p, own in named if _has_odd_values(p, own)]):
        _note_odd_values(problems, chunk, context)
    marks = {problem.slug: np.zeros(sum(h.runs for h in own), bool) for problem, own in named}
    traced, copied = [(p, own) for p, own in named if p.cost and not p.separate_budgets], []
    for problems, chunk in chunks(traced, "runs"):
        runs, places = chunk.runs, chunk.runs[["problem", "header"]].to_numpy()
        repeats = runs.duplicated(["problem", "algorithm", "instance", "digest"])
        is_copy = np.asarray(repeats & (runs["size"] >= _TELLING_POINTS) & (runs["varies"] > 0))
        copied += [(problems[p], chunk.headers[h]) for p, h in places[is_copy]]
        ends = np.cumsum(np.bincount(places[:, 0]))[:-1]
        marks |= dict(zip((p.slug for p in problems), np.split(is_copy, ends), strict=True))
    for (_, name), own in grouped(copied, lambda each: (each[0].metric, each[1].algorithm)).items():
        finding = f'"{name}" has {counted(len(own), "copied run")} (one seed used again) on '
        finding += listed(dict.fromkeys(problem.label for problem, _ in own), 4)
        context.note(min(header.origin for _, header in own), finding, "counted once in tests")
    return marks


def _has_odd_values(problem: Problem, headers: list[Header]) -> bool:
    optimum = np.nan if problem.optimum is None else problem.optimum
    beyond = (h.highest > optimum if problem.maximize else h.lowest < optimum for h in headers)
    return any(header.is_odd for header in headers) or any(beyond)


def _note_odd_values(problems: list[Problem], chunk: Chunk, context: Context) -> None:
    places, value = chunk.runs[["problem", "header"]].to_numpy(), chunk.points["value"]
    facts = np.array([(p.sign, p.optimum, p.precision) for p in problems], float)
    sign, optimum, precision = facts[places[:, 0]].T
    best = np.where(sign > 0, *chunk.extremes())
    infinities = (np.logical_or.reduceat(value == x, chunk.starts[:-1]) for x in (-np.inf, np.inf))
    winning = np.where(sign > 0, *infinities)
    wins = winning & np.isnan(optimum)
    beyond = sign * best < sign * optimum - np.maximum(precision, 1e-12 * np.fmax(abs(optimum), 1))
    for marked, what, action in [
        (np.isnan(best) & ~wins, "without a finite value", "ranked last"),
        (wins, "with the value {1}", "taken as the best value"),
        (winning & ~wins, "with the value {1}", "value ignored, as it is beyond the optimum"),
        (beyond, "beyond the optimum {0:g}", "kept; check `optimum`"),
    ]:
        runs = ((p, chunk.headers[h].file, chunk.headers[h].algorithm) for p, h in places[marked])
        for (number, file, name), size in Counter(runs).items():
            problem = problems[number]
            finding = f'"{name}" has {counted(size, "run")} on "{problem.label}" '
            finding += what.format(problem.optimum, -problem.sign * np.inf)
            context.note(file, finding, action)


def check_names(named: Named, runs: dict[str, dict[str, int]], context: Context) -> None:
    """Note gaps, and a name with few runs that differs from another in case or a full stop."""
    origins = dict(sorted({(h.algorithm, h.origin) for _, own in named for h in own}, reverse=True))
    for name, origin in origins.items():
        if missing := [label for label, counts in runs.items() if name not in counts]:
            finding = f'"{name}" has no runs on {counted(len(missing), "problem")}'
            context.note(origin, f"{finding}: {listed(missing)}", "left out there")
    algorithms = {a: (sum(own.get(a, 0) for own in runs.values()), o) for a, o in origins.items()}
    problems = {p.label: (sum(runs[p.label].values()), own[0].origin) for p, own in named}
    for setting, sizes in [("algorithms", algorithms), ("problems", problems)]:
        for own in grouped(sizes, lambda n: normalize("NFKC", n).casefold().rstrip(".")).values():
            usual = max(own, key=sizes.__getitem__)
            for name in (name for name in own if sizes[name][0] < sizes[usual][0]):
                line = f"{setting}: {{{as_yaml(name)}: {as_yaml(usual)}}}"
                finding = f'"{name}" has {counted(sizes[name][0], "run")}, and looks like "{usual}"'
                context.note(sizes[name][1], finding, f"kept apart; to join them, add:  {line}")
