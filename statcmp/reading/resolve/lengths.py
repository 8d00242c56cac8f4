"""Tell a count that is how long a run took from one that dates a point of its trace."""

from dataclasses import replace

import numpy as np
import pandas as pd

from statcmp.model import Problem
from statcmp.phrases import as_yaml
from statcmp.reading.batch import Context
from statcmp.reading.store import Chunk, Named, chunks

_NEAR = 1.1  # counts within this factor are one budget, overshot by a generation or so


def drop_lengths(named: Named, context: Context) -> Named:
    """Leave final values alone where a table's counts would make false traces."""
    counted = {p.slug: [h for h in own if h.counts and p.cost] for p, own in named}
    has_traces = any(header.points > header.runs for own in counted.values() for header in own)
    suspects = [(p, own) for p, own in named if any(h.shortest == 1 for h in counted[p.slug])]
    if not suspects:
        return named
    found = pd.concat(_evidence(*each, has_traces) for each in chunks(suspects))
    untraced = found[found["untraced"] > 0]
    stop_at_hits = untraced["early"].max() > 1 and not untraced["early_miss"].any()
    are_lengths = not (stop_at_hits or untraced["hit_or_miss"].all())
    final = {}
    for (problem, _), row in zip(suspects, found.itertuples(), strict=True):
        finding = f'a run\'s only row on "{problem.label}" lies past the budget compared'
        if row.untraced and are_lengths:
            finding = "each run has one row, so its count is its length"
        elif not row.past:
            continue
        final[problem.slug] = replace(problem, cost=None, unit="", budget=None, budgets=None)
        for header in (header for header in counted[problem.slug] if header.shortest == 1):
            line = f"columns: {{evaluations: {as_yaml(header.counts)}}}"
            action = f"only final values are compared; to read traces, add:  {line}"
            context.note(header.file, finding, action)
    return [(final.get(problem.slug, problem), own) for problem, own in named]


def _evidence(problems: list[Problem], chunk: Chunk, has_traces: bool) -> pd.DataFrame:
    """Count for each problem the runs that speak for or against hitting times, or come too late."""
    runs, last = chunk.runs, chunk.starts[1:] - 1

    def over(values: pd.Series, how: str, *keys: pd.Series) -> pd.Series:  # a problem's runs
        return values.groupby([runs["problem"], *keys], observed=True).transform(how)

    facts = [(p.sign, p.optimum, p.precision, p.budget, p.cost == "time") for p in problems]
    sign, optimum, precision, budget, timed = np.array(facts, float)[runs["problem"]].T
    length = pd.Series(np.where(timed, *(chunk.points[c][last] for c in ("time", "evaluations"))))
    loss = pd.Series(sign * np.where(sign > 0, *chunk.extremes())).fillna(np.inf)
    loss = loss.mask(loss <= sign * optimum + precision, -np.inf)
    single = (runs["size"] == 1) & chunk.of_headers("counts")
    untraced = over(single, "all") & (not has_traces)
    early, hit = length * _NEAR < over(length, "max"), loss == over(loss, "min")
    # Two values only say hit or miss, unless the better only comes after the other's runs end.
    in_time = over(length.where(hit), "min") <= over(length.mask(hit), "max")
    hit_or_miss = over(hit, "all") | ((over(loss, "nunique") == 2) & in_time)
    # Past the common budget, one row would leave a run no value.
    missed = (~hit).where(untraced & over(early, "any"), loss > -np.inf)
    shared = over(over(length, "max", runs["algorithm"]).where(missed), "min")
    cut = shared.where(np.isnan(budget), budget)
    # A hit past the cut is rightly a miss, unless the runs merely overshot it.
    overshot = (over(length, "max") <= cut * _NEAR) & (missed | ~over(early, "any"))
    marks = {"untraced": untraced, "hit_or_miss": hit_or_miss, "early": early}
    marks |= {"early_miss": early & ~hit, "past": single & (length > cut) & (overshot | ~untraced)}
    return pd.DataFrame(marks).groupby(runs["problem"]).sum()
