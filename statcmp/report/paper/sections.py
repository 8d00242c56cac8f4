"""The sets of problems that get tables: the whole study, and each of its dimensions."""

from dataclasses import dataclass, replace
from functools import cached_property

from statcmp.analysis.scopes import Scope, ScopeKind
from statcmp.chunks import grouped
from statcmp.model import Problem, View
from statcmp.report import words
from statcmp.report.file_names import scope_stem
from statcmp.report.findings import Finding
from statcmp.report.results import Across, Panel, Results


@dataclass(frozen=True)
class Section:
    results: Results
    scopes: tuple[Scope, ...]  # one for each metric
    whole: "Section | None" = None  # the section that joins this dimension with the others
    joins_dimensions: bool = False

    @property
    def dimension(self) -> int | None:
        return self.scopes[0].dimension

    @property
    def problems(self) -> list[Problem]:
        return [problem for scope in self.scopes for problem in scope.problems]

    @property
    def stem(self) -> str:
        if self.dimension is not None:
            return f"{self.dimension}d"
        return "no-dimension" if self.whole else "all"

    def stem_of(self, scope: Scope) -> str:
        """Begin the name of a file that shows one metric."""
        is_all = self.stem == "all"
        return scope_stem(self.results, replace(scope, kind=ScopeKind.ALL) if is_all else scope)

    @property
    def where(self) -> str:
        """The words that follow a table's title, such as " in 5-D"."""
        if self.dimension is not None:
            return f" in {words.dimension_name(self.dimension)}"
        if self.whole:
            return " on the problems without a dimension"
        return " over all dimensions" if self.joins_dimensions else ""

    def label(self, problem: Problem) -> str:
        return words.name_within(self.scopes[0], problem)

    @cached_property
    def repeats_functions(self) -> bool:
        """Whether it has one function in several dimensions."""
        families = [problem.family or problem.label for problem in self.scopes[0].problems]
        return self.joins_dimensions and len(set(families)) < len(families)

    @cached_property
    def has_solving_times(self) -> bool:
        return all(problem.hitting_times for problem in self.problems)

    @cached_property
    def comparisons(self) -> list[Across]:
        """The results across the problems, for each metric and view, the main one first."""
        views = [View.FINAL, View.ANYTIME]
        if self.has_solving_times:
            views.reverse()
        found = (self.results.across(scope, view) for scope in self.scopes for view in views)
        return [each for each in found if each and len(each.scope.problems) > 1]

    def heading(self, across: Across) -> str:
        """Tell one of the comparisons from the others. It is empty if there is only one."""
        names = [words.metric_name(across.scope.metric)] if len(self.scopes) > 1 else []
        if len({each.view for each in self.comparisons}) > 1:
            names.append(self.view_title(across.view))
        return ", ".join(names) if len(self.scopes) > 1 else words.capitalized("".join(names))

    def view_title(self, view: View) -> str:
        if self.has_solving_times:
            return "speed" if view is View.ANYTIME else "problems solved"
        return words.VIEW_TITLES[view]

    @cached_property
    def algorithms(self) -> list[str]:
        """The columns of the tables. The first is the one that the signs speak of.

        That is the control or else the leader of the whole study, so that all tables agree.
        """
        runs = self.results.inventory.runs
        present = {name for problem in self.problems for name in runs[problem.label]}
        ranked = self.whole.algorithms if self.whole else self._ranked()
        first = ranked[:1] if self.whole else [self.results.settings["control"], *ranked[:1]]
        leader = [name for name in first if name in present][:1]
        names = [*leader, *self.results.styles.ordered(ranked), *sorted(present)]
        return [name for name in dict.fromkeys(names) if name in present]

    @property
    def reference(self) -> str:
        return self.algorithms[0]

    @property
    def rivals(self) -> list[str]:
        return self.algorithms[1:]

    def _ranked(self) -> list[str]:
        """Take the order of the first comparison that has an arrow."""
        decided = [each for each in self.comparisons if each.suite.beats.any()]
        subjects: list[Across | Panel] = [
            *decided,
            *self.comparisons,
            *self.results.panels(self.problems[0], View.FINAL),
        ]
        finding = Finding.of(subjects[0])
        return list(dict.fromkeys([finding.name, *finding.verdicts.names]))


def sections_of(results: Results) -> list[Section]:
    """List the whole study first. If it has only one dimension, that stands for it."""
    dimensions = grouped(results.scopes_of_kind(ScopeKind.DIMENSION), lambda scope: scope.dimension)
    everything = tuple(results.scopes_of_kind(ScopeKind.ALL))
    if len(dimensions) < 2:
        return [Section(results, tuple(next(iter(dimensions.values()), everything)))]
    whole = Section(results, everything, joins_dimensions=True)
    return [whole, *(Section(results, tuple(scopes), whole) for scopes in dimensions.values())]
