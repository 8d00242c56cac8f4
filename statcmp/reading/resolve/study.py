"""From what the sources hold to a catalog."""

from collections import Counter

from statcmp.errors import StatcmpError
from statcmp.model import Inventory
from statcmp.reading.batch import Context
from statcmp.reading.catalog import Catalog
from statcmp.reading.resolve.algorithms import choose_algorithms
from statcmp.reading.resolve.doubts import check_names, check_runs
from statcmp.reading.resolve.identity import choose_problems, tell_apart
from statcmp.reading.resolve.lengths import drop_lengths
from statcmp.reading.resolve.metrics import by_metric, choose_metrics
from statcmp.reading.resolve.problems import settle


def resolve(sources: list[Context]) -> Catalog:
    context = _joined(sources)
    headers = choose_metrics(context)
    tell_apart(headers, context)
    named = by_metric(choose_problems(choose_algorithms(headers, context), context), context)
    named = drop_lengths([(settle(*each, context), each[1]) for each in named], context)

    counts: dict[str, dict[str, int]] = {}
    for problem, own in named:  # a run counts once, whatever the number of its metrics
        found = Counter[str]()
        for header in own:
            found[header.algorithm] += header.runs
        counts[problem.label] = dict(sorted(found.items())) | counts.get(problem.label, {})
    check_names(named, counts, context)
    copies = check_runs(named, context)
    audit = sorted(set(context.findings), key=lambda f: (f.file, f.line or 0, f.finding, f.action))
    inventory = Inventory(
        algorithms=tuple(sorted({name for own in counts.values() for name in own})),
        problems=tuple(problem for problem, _ in named),
        runs=counts,
        copies=sum({p.label: int(copies[p.slug].sum()) for p, _ in reversed(named)}.values()),
        inputs=tuple(dict.fromkeys(context.inputs)),
        audit=tuple(audit),
    )
    fronts = {name: table for name, table in context.fronts.items() if len(table)}
    by_slug = {problem.slug: own for problem, own in named}
    return Catalog(inventory, by_slug, copies, fronts, context.column_uses)


def _joined(sources: list[Context]) -> Context:
    context = Context(sources[0].settings)
    for source in sources:
        context.headers += source.headers
        context.findings += source.findings
        context.inputs += source.inputs
        context.column_uses |= source.column_uses
        for metric, maximize in source.directions.items():
            if context.directions.setdefault(metric, maximize) != maximize:
                raise StatcmpError(f'Two tables give "{metric}" opposite directions. Remove one.')
    return context
