"""Which metrics are compared. Each problem is then one problem for each of its metrics."""

import re
from dataclasses import replace

from statcmp.chunks import grouped
from statcmp.errors import StatcmpError
from statcmp.fronts.measure import INDICATORS
from statcmp.phrases import as_yaml, counted, listed
from statcmp.reading.batch import Context, Header
from statcmp.reading.questions import Answer, Question
from statcmp.reading.resolve.selection import require_known
from statcmp.reading.resolve.sets import measure
from statcmp.reading.store import Named, natural
from statcmp.reading.tables.titles import usual_direction


def choose_metrics(context: Context) -> list[Header]:
    """Put the metrics into the context, in their order, and return the headers that are needed."""
    headers, wanted = context.headers, context.settings.metric
    stored = sorted({header.metric for header in headers} - {""}, key=natural)
    stored.sort(key=lambda metric: not usual_direction(metric))  # the hypervolume comes first
    with_sets = {header.problem for header in headers if header.objectives}
    if wanted and not (stored or with_sets):
        raise StatcmpError(
            f'The setting "metric" is "{wanted[0]}", but the logs name no metrics. Remove it, '
            f"or name the column of results:  columns: {{value: {as_yaml(wanted[0])}}}"
        )
    require_known("metric", wanted or [], [*stored, *(INDICATORS if with_sets else ())])
    context.metrics = metrics = list(dict.fromkeys(wanted or _default(stored, with_sets, context)))
    unneeded = set() if set(metrics) & set(INDICATORS) else with_sets
    kept = [h for h in headers if h.metric in metrics or not (h.metric or h.problem in unneeded)]
    measured = {header.problem for header in kept if header.metric} - with_sets
    for header in kept if len(metrics) == 1 else []:  # results without a metric join the only one
        header.metric = metrics[0] if header.problem in measured else header.metric
    return kept


def _default(stored: list[str], with_sets: set, context: Context) -> list[str]:
    """Compute indicators where there are sets. Elsewhere, take the metrics of known direction."""
    others = [h for h in context.headers if h.metric and h.problem not in with_sets]
    setting, chosen = context.settings.maximize, {header.metric for header in others}
    if len(chosen) > 1:
        known = {*context.directions, *(setting if isinstance(setting, dict) else ())}
        known |= {header.metric for header in others if header.maximize is not None}
        chosen = {m for m in chosen if m in known or usual_direction(m) is not None}
    metrics = [*(INDICATORS[:2] if with_sets else ()), *(m for m in stored if m in chosen)]
    if left := [metric for metric in stored if metric not in metrics]:
        file = min(header.file for header in context.headers if header.metric == left[0])
        if not metrics:
            answers = [Answer(f"only {metric}", {"metric": [metric]}) for metric in left[:3]]
            every = {"maximize": dict.fromkeys(left, False)}
            answers.append(Answer("all metrics (write true where larger is better)", every))
            doubt = f"there are {len(left)} metrics ({listed(left, 20)})"
            raise Question(f"{file}: {doubt}, and nothing says where larger is better.", answers)
        finding = f"the logs store {counted(len(left), 'more metric')}: {listed(left, 20)}"
        context.note(file, finding, "left out; the setting `metric` chooses them")
    return metrics


def by_metric(named: Named, context: Context) -> Named:
    """Split the problems by metric and, if there are several, put it into their slugs."""
    split: Named = []
    for problem, headers in named:
        stored = grouped(headers, lambda header: header.metric)
        if any(header.objectives for header in headers):
            split += (found := measure(problem, stored.pop(""), context))
            if both := [measured.metric for measured, _ in found if measured.metric in stored]:
                fault = f'{stored[both[0]][0].file} stores the {both[0]} of "{problem.label}"'
                raise StatcmpError(f"{fault}, and other logs have its fronts. Leave one kind out.")
        split += [(replace(problem, metric=m) if m else problem, own) for m, own in stored.items()]
    if len(groups := grouped(split, lambda each: each[0].metric)) == 1:
        return split
    ends = {"": ""}
    for number, metric in enumerate(context.metrics, 1):
        end = "--" + "-".join(re.findall("[a-z0-9]+", metric.lower().replace("+", " plus")))[:30]
        ends[metric] = f"{end}_{number}" if end in ("--", *ends.values()) else end
    return [(replace(p, slug=p.slug + ends[m]), own) for m in ends for p, own in groups.get(m, [])]
