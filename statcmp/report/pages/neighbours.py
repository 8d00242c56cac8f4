"""Which problems have a page, and the other pages that each links to."""

from collections import defaultdict
from typing import NamedTuple

from statcmp.chunks import grouped
from statcmp.model import Inventory, Problem
from statcmp.report import words


class Neighbours(NamedTuple):
    before: Problem | None
    after: Problem | None
    dimensions: dict[str, Problem]  # the same function in each dimension, by the link's text
    metrics: dict[str, Problem]  # the same problem under each metric


def have_pages(inventory: Inventory) -> list[Problem]:
    """List the problems that get a page. Many single runs show all on the first page."""
    is_alone = len(inventory.runs) == 1
    has_repeats = any(max(counts.values()) > 1 for counts in inventory.runs.values())
    return list(inventory.problems) if is_alone or has_repeats else []


def neighbours_of(problems: list[Problem]) -> dict[str, Neighbours]:
    """Return each problem's neighbours, by its slug."""
    by_metric = grouped(problems, lambda problem: problem.metric)
    dimensions: dict[tuple[str, str], dict[str, Problem]] = defaultdict(dict)
    metrics: dict[str, dict[str, Problem]] = defaultdict(dict)
    for problem in problems:
        metrics[problem.label][words.value_name(problem)] = problem
        if problem.dimension is not None:
            name = words.dimension_name(problem.dimension)
            dimensions[problem.metric, problem.family][name] = problem
    return {
        each.slug: Neighbours(
            before, after, dimensions[each.metric, each.family], metrics[each.label]
        )
        for own in by_metric.values()
        for before, each, after in zip([None, *own[:-1]], own, [*own[1:], None], strict=True)
    }
