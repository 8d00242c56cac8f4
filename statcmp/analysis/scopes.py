"""The sets of problems across which algorithms are compared."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from statcmp.chunks import grouped
from statcmp.model import Problem

_MOST_DIMENSIONS = 30  # beyond this, sizes are a trait of single problems, and group nothing


class ScopeKind(StrEnum):
    ALL = "all"
    DIMENSION = "dimension"
    GROUP = "group"


@dataclass(frozen=True)
class Scope:
    """Problems of one metric: all of them, one dimension, or one group in one or all dimensions."""

    metric: str
    kind: ScopeKind
    dimension: int | None = None
    group: str = ""
    problems: tuple[Problem, ...] = field(default=(), compare=False, repr=False)

    @property
    def columns(self) -> dict[str, Any]:
        """The key of its rows in the tables."""
        return {
            "metric": self.metric,
            "scope": self.kind.value,
            "dimension": self.dimension,
            "group": self.group,
        }


def scopes_of(problems: Sequence[Problem], groups: Mapping[str, Sequence[str]]) -> list[Scope]:
    """List, for each metric, the whole study, each dimension, and then the groups."""
    scopes = []
    for metric, own in _by(problems, "metric").items():
        dimensions = _by(own, "dimension")
        if len(dimensions) > _MOST_DIMENSIONS:
            dimensions = {}
        scopes.append(Scope(metric, ScopeKind.ALL, problems=own))
        scopes += [Scope(metric, ScopeKind.DIMENSION, d, "", of) for d, of in dimensions.items()]
        if len(dimensions) != 1:
            dimensions[None] = own  # a group without a dimension spans all dimensions
        for dimension, among in dimensions.items():
            for name, members in _groups(among, groups).items():
                scopes.append(Scope(metric, ScopeKind.GROUP, dimension, name, members))
    return scopes


def _by(problems: Sequence[Problem], trait: str) -> dict[Any, tuple[Problem, ...]]:
    groups = grouped(problems, lambda problem: getattr(problem, trait))
    return {value: tuple(members) for value, members in groups.items()}


def _groups(
    problems: Sequence[Problem], given: Mapping[str, Sequence[str]]
) -> dict[str, tuple[Problem, ...]]:
    """Return the suite's own groups, and the user's."""
    groups = _by(problems, "group")
    for name, members in given.items():
        wanted = set(members)
        groups[name] = tuple(problem for problem in problems if wanted & set(problem.names))
    return {name: members for name, members in groups.items() if name and members}
