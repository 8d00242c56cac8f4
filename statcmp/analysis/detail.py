"""How much is worked out for each problem unasked. A larger study gets less."""

from collections.abc import Sequence
from typing import TypeVar

from statcmp.model import Inventory, Problem
from statcmp.settings.stages import PairSettings

Target = TypeVar("Target")
MOST_RUNS_UNASKED = 60
_SMALL_STUDY = 20, 10, MOST_RUNS_UNASKED  # problems, algorithms and runs: all get the details
_MANY_PROBLEMS, _MANY_ALGORITHMS = 60, 40


def is_detailed(problem: Problem, inventory: Inventory, settings: PairSettings) -> bool:
    """Tell whether a problem gets its own leads, and effects at every level."""
    if settings.details is None:
        runs = max(inventory.runs[problem.label].values())
        size = len(inventory.problems), len(inventory.algorithms), runs
        return all(count <= most for count, most in zip(size, _SMALL_STUDY, strict=True))
    if isinstance(settings.details, bool):
        return settings.details
    return not set(settings.details).isdisjoint(problem.names)


def decades_apart(inventory: Inventory) -> int:
    """Return the distance between the default levels that get effects and a place on the pages."""
    if len(inventory.problems) > _MANY_PROBLEMS or len(inventory.algorithms) > _MANY_ALGORITHMS:
        return 2
    return 1


def targets_apart(inventory: Inventory) -> int:
    return 5 * decades_apart(inventory)


def with_effects(targets: Sequence[Target], inventory: Inventory) -> list[Target]:
    """Of the default targets, from the easiest, return every few back from the hardest."""
    return list(targets[:: -targets_apart(inventory)][::-1])
