"""Choose the paper's figures, and say why one that was asked for is missing."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any, NamedTuple

import pyarrow.compute as pc

from statcmp.analysis.scopes import Scope
from statcmp.chunks import grouped
from statcmp.drawing.figure import Figure
from statcmp.model import Problem, View
from statcmp.phrases import listed, sentences
from statcmp.report import words
from statcmp.report.figures import KINDS
from statcmp.report.figures.absence import NoFigure
from statcmp.report.paper.sections import Section
from statcmp.report.paper.targets import at_levels
from statcmp.report.results import Across, Panel
from statcmp.settings.stages import PaperSettings

Subject = Panel | Problem | Across | Scope
_DIAGRAMS = ("suite", "overall")  # these are not tied to the dimensions that get plots
_OF_FRONTS = ("attainment", "attainment-difference", "fronts")  # the same for each metric
_IN_THE_GRID = 6  # problems, unless they are named
_MOST_FOR_PLOTS = 40  # algorithms; more curves cannot be told apart
_MOST_ROWS = 60  # problems in a plot with a row for each
_MOST_METRICS = 2  # with plots, unless they are asked for


class Chosen(NamedTuple):
    name: str
    kind: str
    figure: Figure
    formats: tuple[str, ...]  # `main.tex` shows the last
    facts: dict[str, Any]  # its cells in the list of figures
    section: Section | None  # None if it shows one problem


def featured_sections(sections: Sequence[Section], wishes: PaperSettings) -> list[Section]:
    """Return the dimensions that get plots: those asked for, or the highest that most ran."""
    candidates = [section for section in sections if not section.joins_dimensions]
    asked = [each for each in candidates if each.dimension in (wishes.dimensions or ())]
    if not asked and wishes.problems:
        asked = [each for each in candidates if _named(each.problems, wishes.problems)]

    def merit(section: Section) -> tuple[int, bool, int]:
        return len(section.algorithms), len(section.problems) > 1, section.dimension or 0

    return asked or [max(candidates, key=merit)]


def _named(problems: Sequence[Problem], names: Sequence[str]) -> list[Problem]:
    return [problem for problem in problems if not set(names).isdisjoint(problem.names)]


class FigureChoice:
    """Has the chosen `figures`, and by name the panels whose `signs` go into a table."""

    def __init__(self, sections: Sequence[Section], wishes: PaperSettings) -> None:
        self.figures: list[Chosen] = []
        self.signs: dict[str, Panel] = {}
        self.featured = featured_sections(sections, wishes)
        self._sections, self._wishes, self._results = sections, wishes, sections[0].results
        self._views = [view for view in (View.FINAL, View.ANYTIME) if view in wishes.views]
        self._failures: dict[tuple[str, str], list[str]] = defaultdict(list)
        self._missing_levels: dict[tuple[View, float], list[str]] = defaultdict(list)
        for section in sections:
            self._add_diagrams(section)
        for section in self.featured:
            self._add_plots(section)
        scaled = self._single_problems(in_several_dimensions=True)
        for problem in {(each.family, each.metric): each for each in scaled}.values():
            self._add_scaling(problem)
        for problem in self._single_problems():
            self._add_problem(problem)

    def omissions(self) -> list[str]:
        gaps = [
            f'no figure "{kind}" for {listed(subjects, 3)}: {reason}'
            for (kind, reason), subjects in self._failures.items()
        ]
        gaps += [
            f"no figures at the {view} {level:.10g} for {listed(dict.fromkeys(titles), 3)}: there "
            f"is no such {view}. Take one from the report, or add it to `{view}s`"
            for (view, level), titles in self._missing_levels.items()
        ]
        known = [section.dimension for section in self._sections]
        if unknown := [each for each in self._wishes.dimensions or () if each not in known]:
            gaps.append(f"no figures for the dimension {listed(unknown)}: no problem has it")
        tried = {each.kind for each in self.figures} | {kind for kind, _ in self._failures}
        for kind in dict.fromkeys(self._wishes.figures or ()):
            if kind not in tried:
                reason = "it needs a problem of `paper.problems`, in a view or at a level"
                if KINDS[kind].keys() == {Across}:
                    reason = "it needs two algorithms and two problems, in one of `paper.views`"
                gaps.append(f'no figure "{kind}": {reason}')
        return [f"The paper has {gap}." for gap in gaps]

    def _add_diagrams(self, section: Section) -> None:
        """Each section gets its main diagram, and of the others those that have an arrow."""
        wanted = [across for across in section.comparisons if across.view in self._views]
        for across in wanted:
            for kind, verdicts in [("suite", across.suite), ("overall", across.overall)]:
                is_first = kind == "suite" and across is wanted[0]
                if not (is_first or verdicts.beats.any() or kind in (self._wishes.figures or ())):
                    continue
                name = f"{section.stem_of(across.scope)}-{across.view}-{kind}"
                self._add(kind, across, name, section, wants_pdf=is_first and not section.whole)

    def _add_plots(self, section: Section) -> None:
        """Add the plots across the problems of one dimension."""
        for scope in section.scopes[: _MOST_METRICS if self._wishes.figures is None else None]:
            stem = section.stem_of(scope)
            for kind in self._kinds(Scope, self._usual_kinds(section, scope)):
                name = f"{stem}-{'ecdf' if kind == 'pooled-ecdf' else kind}"
                subject, note = self._in_grid(scope) if kind == "convergence-grid" else (scope, "")
                self._add(kind, subject, name, section, note)
            usual = ["critical-difference"]
            runs = self._results.inventory.runs[scope.problems[0].label]
            if len(scope.problems) <= _MOST_ROWS and max(runs.values()) > 1:
                usual.append("a12")
            for across in section.comparisons:
                if across.scope == scope and across.view in self._views:
                    for kind in self._kinds(Across, usual):
                        if kind not in _DIAGRAMS:
                            self._add(kind, across, f"{stem}-{across.view}-{kind}", section)
                    usual = []  # for the main view only

    def _kinds(self, subject: type, usual: Sequence[str]) -> list[str]:
        """Return the kinds asked for that can show such a subject, or else the usual ones."""
        if self._wishes.figures is not None:
            return [kind for kind in dict.fromkeys(self._wishes.figures) if subject in KINDS[kind]]
        is_crowded = len(self._results.inventory.algorithms) > _MOST_FOR_PLOTS
        return [kind for kind in usual if kind == "tests" or not is_crowded]

    def _usual_kinds(self, section: Section, scope: Scope) -> list[str]:
        if len(scope.problems) == 1:
            return []
        if section.has_solving_times:
            return ["performance-profile"]
        groups = {each.group for each in self._results.scopes if each.dimension == scope.dimension}
        has_groups = len(groups - {""}) > 1
        pooled = "group-ecdfs" if has_groups else "pooled-ecdf"
        if scope != section.scopes[0]:
            return [pooled]
        return [pooled, "convergence-grid", "leads", *([] if has_groups else ["data-profile"])]

    def _in_grid(self, scope: Scope) -> tuple[Scope, str]:
        """Keep the named problems; all if the grid was asked for; and else the most telling."""
        if named := _named(scope.problems, self._wishes.problems or ()):
            return replace(scope, problems=tuple(named)), ""
        if self._wishes.figures is not None or len(scope.problems) <= _IN_THE_GRID:
            return scope, ""
        note = f"Of all {len(scope.problems):,} problems, these have the most significant pairs."
        return replace(scope, problems=self._most_telling(scope.problems, _IN_THE_GRID)), note

    def _single_problems(self, *, in_several_dimensions: bool = False) -> list[Problem]:
        """Return the problems that were named, or else each featured dimension's most telling."""
        if self._wishes.problems is None:
            chosen: list[Problem] = []
            for section in self.featured:
                among = section.scopes[0].problems
                if in_several_dimensions:
                    among = tuple(filter(self._has_several_dimensions, among)) or among
                chosen += self._most_telling(among, 1)
            return chosen
        named = _named(self._results.inventory.problems, self._wishes.problems)
        return [
            each for each in named if each.dimension in (self._wishes.dimensions or ())
        ] or named

    def _most_telling(self, problems: Sequence[Problem], count: int) -> tuple[Problem, ...]:
        by_merit = sorted(problems, key=lambda each: -self._merits[each.metric, each.label])
        chosen = {problem.label for problem in by_merit[:count]}
        return tuple(problem for problem in problems if problem.label in chosen)

    @cached_property
    def _merits(self) -> Counter[tuple[str, str]]:
        """Weigh each problem by its significant pairs, and then by those that differ at all."""
        pairs = self._results.tables["pairs"]
        pairs = pairs.select(["metric", "problem", "level", "verdict", "a12"])
        pairs = pairs.filter(pc.field("level").is_null() & (pc.field("a12") != 0.5))
        weight = pc.add(pc.multiply(pc.abs(pairs["verdict"].fill_null(0)), len(pairs)), 1)
        sums = pairs.append_column("weight", weight).group_by(["metric", "problem"])
        rows = sums.aggregate([("weight", "sum")]).to_pylist()
        return Counter({(row["metric"], row["problem"]): row["weight_sum"] for row in rows})

    @cached_property
    def _families(self) -> dict[tuple[str, str], list[Problem]]:
        return grouped(self._results.inventory.problems, lambda each: (each.family, each.metric))

    def _has_several_dimensions(self, problem: Problem) -> bool:
        return len(self._families[problem.family, problem.metric]) > 1

    def _add_scaling(self, problem: Problem) -> None:
        usual = ["scaling"] if self._has_several_dimensions(problem) else []
        if "scaling" not in self._kinds(Problem, usual):
            return
        name = f"scaling-{self._families[problem.family, problem.metric][0].slug}"
        if not self._wishes.targets:
            self._add("scaling", problem, name)
        for panel in self._at_levels(problem, View.TARGET, self._wishes.targets):
            self._add("scaling", panel, f"{name}-{self._key(panel)}")

    def _add_problem(self, problem: Problem) -> None:
        wishes, is_alone = self._wishes, len(self._results.inventory.runs) == 1
        usual = ["attainment" if len(problem.objectives) == 2 else "fronts"]
        for kind in self._kinds(Problem, [*usual, *(["convergence", "leads"] if is_alone else [])]):
            repeats = kind in _OF_FRONTS and problem.metric != self._results.scopes[0].metric
            if kind != "scaling" and not repeats:
                self._add(kind, problem, f"{problem.slug}-{kind}")
        for panel in self._panels(problem):
            is_asked = is_alone or bool(wishes.problems) or panel.level is not None
            if not is_asked and wishes.figures is None and not panel.verdicts.beats.any():
                continue
            stem = f"{problem.slug}-{self._key(panel)}"
            for kind in self._kinds(Panel, ["tests", "box" if panel.view.of_values else "ecdf"]):
                if kind != "scaling":
                    self._add(kind, panel, f"{stem}-{kind}", wants_pdf=is_asked)
            if is_asked:
                self.signs[stem] = panel

    def _panels(self, problem: Problem) -> Iterator[Panel]:
        for view in self._views:
            yield from self._results.panels(problem, view)
        yield from self._at_levels(problem, View.TARGET, self._wishes.targets)
        yield from self._at_levels(problem, View.BUDGET, self._wishes.budgets)

    def _at_levels(self, problem: Problem, view: View, levels: Sequence[float]) -> list[Panel]:
        for level in levels:
            if not at_levels(self._results, problem, view, [level]):
                self._missing_levels[view, level].append(_title(problem))
        return at_levels(self._results, problem, view, levels)

    def _key(self, panel: Panel) -> str:
        if panel.level is None:
            return panel.view
        return f"{panel.view}-{self._results.panels(panel.problem, panel.view).index(panel) + 1}"

    def _add(
        self,
        kind: str,
        subject: Subject,
        name: str,
        section: Section | None = None,
        note: str = "",
        *,
        wants_pdf: bool = False,
    ) -> None:
        """A diagram is TikZ. A PDF takes long to write, so it gets one only if that is wanted."""
        is_asked = kind in (self._wishes.figures or ())
        try:
            figure = KINDS[kind][type(subject)](self._results, subject)
        except NoFigure as reason:
            if is_asked or (isinstance(subject, Panel) and subject.level is not None):
                self._failures[kind, str(reason)].append(_title(subject))
            return
        formats: tuple[str, ...] = ("pdf",)
        if "tikz" in figure.formats:
            formats = ("pdf", "tikz") if is_asked or wants_pdf else ("tikz",)
        figure = replace(figure, caption=sentences(figure.caption, note))
        self.figures.append(Chosen(name, kind, figure, formats, _facts(subject), section))


def _title(subject: Subject) -> str:
    match subject:
        case Panel(problem=problem, view=view, level=level):
            return f"{_title(problem)} ({words.view_title(problem, view, level)})"
        case Across(scope=scope, view=view):
            return f"{_title(scope)} ({words.VIEW_TITLES[view]})"
        case Scope():
            return words.dimension_name(subject.dimension)
    return words.problem_title(subject)


def _facts(subject: Subject) -> dict[str, Any]:
    match subject:
        case Panel(problem=problem, view=view, level=level):
            return _facts(problem) | {"view": view.value, "level": level}
        case Across(scope=scope, view=view):
            return _facts(scope) | {"view": view.value}
        case Scope():
            return {"dimension": subject.dimension, "metric": subject.metric}
    return {"problem": subject.label, "dimension": subject.dimension, "metric": subject.metric}
