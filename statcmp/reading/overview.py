"""A short account of what was read."""

import textwrap
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from statcmp.chunks import grouped
from statcmp.model import Finding, Problem
from statcmp.phrases import counted, listed
from statcmp.reading.batch import UNNAMED
from statcmp.reading.catalog import Catalog
from statcmp.reading.questions import Outcome

_MOST_FINDINGS, _MOST_TABLES = 15, 5


def describe(catalog: Catalog) -> str:
    """Say what formats, problems, algorithms, runs and budgets were found, and what is doubtful."""
    study, problems = catalog.inventory, catalog.inventory.problems
    formats = Counter(name for source in study.inputs for name in source.formats)
    runs = sum(sum(counts.values()) for counts in study.runs.values())
    budgets = (f"{p.budget:,.0f}" if p.budget else "not stated" for p in problems if p.cost)
    facts = {
        "Formats": ", ".join(f"{name} ({counted(n, 'source')})" for name, n in formats.items()),
        "Problems": f"{len(study.runs):,}: {listed(dict.fromkeys(p.family for p in problems), 30)}",
        "Dimensions": listed(sorted({p.dimension or 0 for p in problems} - {0}), 20),
        "Runs": f"{runs:,}" + (f", of which {study.copies:,} are copies" if study.copies else ""),
        "Metrics": listed(filter(None, dict.fromkeys(p.metric for p in problems)), 20),
        "Direction": _tally("maximized" if p.maximize else "minimized" for p in problems),
        "Optimum": _tally("unknown" if p.optimum is None else f"{p.optimum:g}" for p in problems),
        "Cost": _tally(map(_cost, problems)),
        "Budget": _tally(budgets),
    }
    sections = [_aligned(facts), *_columns(catalog), _algorithms(catalog), _findings(study.audit)]
    return "\n\n".join("\n".join(lines) for lines in sections)


def outcome_of(catalog: Catalog) -> Outcome:
    """Say in one line what a reading gives."""
    study = catalog.inventory
    counts = [count for own in study.runs.values() for count in own.values()]
    traces = list(catalog.runs([problem for problem in study.problems if problem.cost]))
    sizes = [end(np.diff(runs.starts)) for runs in traces for end in (np.min, np.max)]
    summary = f"{_some(study.algorithms, 'algorithm')}, {_some(list(study.runs), 'problem')}, "
    summary += f"{_range(counts)} {'run' if max(counts) == 1 else 'runs'}"
    summary += f" of {_range(sizes)} steps" if max(sizes, default=1) > 1 else " each"
    if study.problems[0].hitting_times:
        solved = np.concatenate([runs.value == 0 for runs in traces])
        summary += f"; {solved.sum():,} of all {len(solved):,} solved"
    elif not any(problem.maximize for problem in study.problems):
        summary += "; smaller is better"
    return summary, study.algorithms


def _some(names: Sequence[str], noun: str) -> str:
    """Count names, and give the first few as far as they are short."""
    shown = [name for n, name in enumerate(names[:3], 1) if n == 1 or len(name) * n < 40]
    text = ", ".join(shown if len(shown) == len(names) else [*shown, "..."])
    return counted(len(names), noun) + ("" if text == UNNAMED else f" ({text})")


def _aligned(facts: dict[str, str]) -> Iterator[str]:
    width = max(12, *(len(title) + 2 for title in facts))
    indent = " " * width
    for title, text in filter(lambda fact: fact[1], facts.items()):
        yield from textwrap.wrap(title.ljust(width) + text, 100, subsequent_indent=indent)


def _columns(catalog: Catalog) -> Iterator[list[str]]:
    """Say what each column was taken for, once for all the tables that were read alike."""
    tables = {name: own for name, own in catalog.column_uses.items() if any(u for _, u in own)}
    kinds = list(grouped(tables, lambda name: tuple(map(tuple, tables[name]))).values())
    for first, *others in kinds[:_MOST_TABLES]:
        uses = grouped(sorted(tables[first], key=lambda pair: not pair[1]), lambda pair: pair[1])
        titles = {use: listed((f'"{t}"' for t, _ in own), 12) for use, own in uses.items()}
        facts = {f"  {use or 'not used'}": text for use, text in titles.items()}
        more = f" (and {counted(len(others), 'more table')})" if others else ""
        yield [f"Columns of {first}{more}", *_aligned(facts)]
    if rest := kinds[_MOST_TABLES:]:
        yield [f"{counted(len(rest), 'more kind')} of table: not shown."]


def _cost(problem: Problem) -> str:
    if problem.separate_budgets:
        return "evaluations, with a separate run for each budget"
    cost = {"ms": "time in ms", "": "none: final values only"}.get(problem.unit, problem.unit)
    return f"{cost}, to a solution" if problem.hitting_times else cost


def _tally(values: Iterable[str]) -> str:
    counts = Counter(values).most_common()
    return listed((f"{v} ({counted(n, 'problem')})" if counts[1:] else v for v, n in counts), 5)


def _algorithms(catalog: Catalog) -> list[str]:
    study, longest = catalog.inventory, defaultdict(list)
    for runs in catalog.runs([problem for problem in study.problems if problem.cost]):
        names, firsts = np.unique(runs.algorithm, return_index=True)
        ends = np.maximum.reduceat(runs.cost, runs.starts[firsts])
        for name, length in zip(names, ends, strict=True):
            longest[name].append(length)
    rows = [
        [counted(len(study.algorithms), "algorithm"), "Problems", "Runs on each", "Longest run"]
    ]
    for name in study.algorithms:
        counts = [own[name] for own in study.runs.values() if name in own]
        covered = " of ".join(map(str, sorted({len(counts), len(study.runs)})))
        rows.append([name, covered, _range(counts), _range(longest[name])])
    columns = [column for column in zip(*rows, strict=True) if any(column[1:])]
    padded = [[cell.ljust(max(map(len, column))) for cell in column] for column in columns]
    return ["  ".join(row).rstrip() for row in zip(*padded, strict=True)]


def _range(numbers: list) -> str:
    return " to ".join(dict.fromkeys(f"{end(numbers):,.0f}" for end in (min, max) if numbers))


def _findings(audit: tuple[Finding, ...]) -> Iterator[str]:
    things = f"{counted(len(audit), 'thing')} missing, skipped or doubtful:"
    yield things if audit else "Nothing is missing, skipped or doubtful."
    kinds = list(grouped(audit, lambda row: (row.finding, row.action)).values())
    for first, *others in kinds[:_MOST_FINDINGS]:
        place = first.file + (f", line {first.line}" if first.line else "")
        place += f" (and {counted(len(others), 'more file')})" if others else ""
        yield f"  {place}: {first.finding} -> {first.action}"
    if rest := sum(map(len, kinds[_MOST_FINDINGS:])):
        yield f"  and {rest:,} more, which a report lists in tables/audit.csv"
