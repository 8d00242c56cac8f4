"""From parsed sources to a catalog."""

from collections import Counter, defaultdict

from statcmp.errors import StatcmpError
from statcmp.reading.batch import count
from statcmp.reading.catalog import Catalog
from statcmp.reading.packing import Parsed
from statcmp.reading.resolve.algorithms import name_algorithms
from statcmp.reading.resolve.identity import name_problems, require_names, tell_apart
from statcmp.reading.resolve.part import Part, parts_of
from statcmp.reading.resolve.problems import settle
from statcmp.reading.resolve.runs import Roster, make_roster
from statcmp.reading.resolve.selection import require_known, select, select_metric
from statcmp.reading.text import listed
from statcmp.settings.stages import ReadSettings
from statcmp.study import Finding, Input, Study

MAX_ALGORITHMS = 500


def resolve(sources: list[Parsed], inputs: list[Input], settings: ReadSettings) -> Catalog:
    audit = [finding for source in sources for finding in source.findings]
    parts = select_metric([p for source in sources for p in parts_of(source)], settings.metric)
    tell_apart(parts)
    if not settings.layout:
        require_names(parts)
    parts = _choose_algorithms(parts, settings, audit)
    named, names = name_problems(parts, settings.problems)
    for key in ("maximize", "optimum", "budget", "targets"):
        if isinstance(setting := getattr(settings, key), dict):
            require_known(key, sorted(setting.keys() - {"default"}), names)
    algorithms = sorted({part.algorithm for _, own in named for part in own})
    if len(algorithms) > MAX_ALGORITHMS:
        raise StatcmpError(
            f"The logs hold {len(algorithms):,} algorithms ({listed(algorithms, 3)}), and the limit "
            f"is {MAX_ALGORITHMS}. Check `columns` and `layout`, or choose:  algorithms: [A, B]"
        )
    directions = _directions(sources)
    problems, rosters = [], {}
    for problem, own in named:
        problems.append(problem := settle(problem, own, settings, directions, audit))
        rosters[problem.label] = make_roster(problem, own, audit)
    runs = {label: dict(Counter(roster.algorithm)) for label, roster in rosters.items()}
    audit += _gaps(rosters, runs) + _copies(rosters)
    study = Study(
        algorithms=tuple(algorithms),
        problems=tuple(problems),
        runs=runs,
        copies=sum(int(roster.copy.sum()) for roster in rosters.values()),
        inputs=tuple(inputs),
        audit=tuple(sorted(audit, key=lambda f: (f.file, f.line or 0, f.finding, f.action))),
    )
    return Catalog(study, rosters)


def _choose_algorithms(
    parts: list[Part], settings: ReadSettings, audit: list[Finding]
) -> list[Part]:
    parts, shared = name_algorithms(parts, audit)
    names = {p.algorithm: (p.algorithm, shared.get(p.algorithm, p.algorithm)) for p in parts}
    chosen = select("algorithms", settings.algorithms, names)
    parts = [part for part in parts if part.algorithm in chosen]
    for part in parts:
        if renaming := chosen[part.algorithm]:
            part.algorithm = renaming[1]
    return parts


def _directions(sources: list[Parsed]) -> dict[str, bool]:
    directions: dict[str, bool] = {}
    for source in sources:
        for metric, maximize in source.directions.items():
            if directions.setdefault(metric, maximize) != maximize:
                raise StatcmpError(f'Two tables give "{metric}" opposite directions. Remove one.')
    return directions


def _origins(rosters: dict[str, Roster]) -> dict[str, str]:
    """Return a place to name for each algorithm."""
    pairs = {(part.algorithm, part.origin) for own in rosters.values() for part in own.parts}
    return dict(sorted(pairs, reverse=True))


def _gaps(rosters: dict[str, Roster], runs: dict[str, dict[str, int]]) -> list[Finding]:
    findings = []
    for algorithm, origin in _origins(rosters).items():
        if missing := [label for label, counts in runs.items() if algorithm not in counts]:
            finding = f'"{algorithm}" has no runs on {count(len(missing), "problem")}'
            findings.append(
                Finding(origin, None, f"{finding}: {listed(missing)}", "left out there")
            )
    return findings


def _copies(rosters: dict[str, Roster]) -> list[Finding]:
    copies = defaultdict(list)
    for label, roster in rosters.items():
        for algorithm in roster.algorithm[roster.copy]:
            copies[algorithm].append(label)
    origins = _origins(rosters)
    return [
        Finding(
            origins[algorithm],
            None,
            f'"{algorithm}" has {count(len(labels), "copied run")} (one seed used again) on '
            + listed(dict.fromkeys(labels), 4),
            "counted once in tests",
        )
        for algorithm, labels in copies.items()
    ]
