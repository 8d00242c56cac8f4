"""Who is an algorithm: which experiments are batches of one, and which only share a name."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from functools import cache
from posixpath import basename, commonpath, dirname

import numpy as np

from statcmp.chunks import grouped, in_chunks
from statcmp.phrases import as_yaml, counted, listed
from statcmp.reading.batch import Context, Header
from statcmp.reading.questions import Answer, Question, ignoring
from statcmp.reading.resolve.selection import select
from statcmp.reading.sources import ARCHIVE_SUFFIX
from statcmp.reading.store import POINTS_AT_ONCE, load
from statcmp.reading.tables.titles import EFFORTS, speaks_of

_SUMMARIES = f"{EFFORTS}|summary|stat|statistic|mean|average|avg|median|worst|rank"
# For each run of a header: its instance and seed, then its digest, lowest and highest value.
RunsOf = Callable[[Header], list[tuple[tuple[str, str], str, str, str]]]
_DIGEST, _LOWEST, _HIGHEST = 1, 2, 3


def choose_algorithms(headers: list[Header], context: Context) -> list[Header]:
    """Name each header's algorithm, drop what was given twice, and apply the setting."""
    for own in grouped((h for h in headers if h.home), lambda header: header.home).values():
        _name_after_folders(own, context)
    names, namesakes = dict[Header, tuple[str, str]](), {}
    for name, own in grouped(headers, lambda header: header.algorithm).items():
        own, runs_of = _without_needless_unlisted(own, context), _runs_of(own)
        if len(_experiments(own)) > 1:
            own = _without_repeats(own, runs_of, context)
            if _clash(own, runs_of):
                namesakes[name] = _kept_apart(own, runs_of)
            elif own[0].home:
                _note_join(own, name, context)
        names |= {header: (header.algorithm, name) for header in own}
    if context.settings.algorithms is None:
        _require_no_summaries([h for own in namesakes.values() for h in own], list(names))
    chosen = select("algorithms", context.settings.algorithms, {n[0]: n for n in names.values()})
    kept = {header: new for header in names if (new := chosen.get(header.algorithm)) is not None}
    for header, new in kept.items():
        header.algorithm = new or header.algorithm
    for name, own in namesakes.items():
        _note_namesakes([header for header in own if header in kept], name, context)
    return list(kept)


def _experiments(headers: list[Header]) -> list[list[Header]]:
    return list(grouped(headers, lambda header: (header.origin, header.variant)).values())


def _runs_of(headers: list[Header]) -> RunsOf:
    @cache  # most algorithms have no namesake, and are never loaded here
    def loaded() -> dict[Header, list]:
        found = defaultdict(list)
        for some in in_chunks(headers, lambda header: header.points, POINTS_AT_ONCE):
            runs = (chunk := load([some])).runs[["header", "instance", "seed", "digest"]]
            for n, instance, seed, *keys in np.column_stack([runs, *chunk.extremes()]):
                label = instance, "" if chunk.headers[n].made_up_seeds else seed
                found[chunk.headers[n]].append((label, *map(str, keys)))  # NaN must equal NaN
        return found

    return lambda header: loaded()[header]


def _name_after_folders(headers: list[Header], context: Context) -> None:
    """Join the batches in one archive or parent folder, and name each algorithm after its place."""
    algorithms = []
    for logged, own in grouped(headers, lambda header: header.algorithm).items():
        is_apart = logged in ("", "ALG") or _clash(own, _runs_of(own))
        algorithms += _experiments(own) if is_apart else [own]
    for own in algorithms:
        archive, origins, is_alone = own[0].archive, {h.origin for h in own}, len(algorithms) == 1
        place = min(origins) if len(origins) == 1 else dirname(min(origins)) if is_alone else ""
        place = archive if archive and is_alone else place
        name = basename(ARCHIVE_SUFFIX.sub("", place) if place == archive else place)
        _note_join(own, name or own[0].algorithm, context)
        origin = commonpath(list(origins)) or min(origins)
        for header in own:
            header.algorithm, header.origin = name or header.algorithm, origin


def _note_join(headers: list[Header], name: str, context: Context) -> None:
    if len(origins := sorted({header.origin for header in headers})) > 1:
        finding = f"{len(origins)} folders hold batches of one algorithm: "
        context.note(origins[0], finding + listed(map(basename, origins)), f'joined as "{name}"')


def _without_needless_unlisted(headers: list[Header], context: Context) -> list[Header]:
    """Keep data that no index lists only for a problem without a listed run."""
    covered = {header.problem for header in headers if not header.unlisted}
    for header in filter(lambda header: header.unlisted, headers):
        read = f"{counted(header.runs, 'run')} read, instances unknown"
        action = "skipped" if header.problem in covered else read
        context.note(header.file, "no index lists this data file", action)
    return [header for header in headers if not (header.unlisted and header.problem in covered)]


def _clash(headers: list[Header], runs_of: RunsOf) -> bool:
    """Tell whether two experiments claim the same runs, or differ and share a problem."""
    indexed = (header for header in headers if not header.unlisted)
    for own in grouped(indexed, lambda header: (header.problem, header.metric)).values():
        if len({h.variant for h in own} - {""}) > 1 or len({bool(h.home) for h in own}) > 1:
            return True
        claims: list[Hashable] = []
        for experiment in experiments if len(experiments := _experiments(own)) > 1 else []:
            labels = sorted(run[0] for header in experiment for run in runs_of(header))
            claims += [tuple(labels)] if own[0].home else set(labels)  # COCO may repeat instances
        if len(set(claims)) < len(claims):
            return True
    return False


def _without_repeats(headers: list[Header], runs_of: RunsOf, context: Context) -> list[Header]:
    """Drop each experiment whose every run has been read from another."""

    def keys(experiment: list[Header], parts: tuple[int, ...]) -> Iterator[Hashable]:
        """Yield a key for each run or, where runs have no labels, for all on a problem."""
        for place, own in grouped(experiment, lambda h: (h.problem, h.metric, h.file)).items():
            for part in parts or [_DIGEST if "evaluations" in own[0].costs else _LOWEST]:
                runs = [(run[0], run[part]) for header in own for run in runs_of(header)]
                is_labelled = all(seed for (_, seed), _ in runs)
                for key in runs if is_labelled else [tuple(sorted(runs))]:
                    yield *place[:2], part == _DIGEST, key

    kept: list[Header] = []
    seen: dict[Hashable, str] = {}
    for own in sorted(_experiments(headers), key=lambda own: -sum(h.points for h in own)):
        if all(sources := [seen.get(key) for key in keys(own, ())]):
            runs = f'{counted(sum(header.runs for header in own), "run")} of "{own[0].algorithm}"'
            context.note(own[0].origin, f"repeats {runs} from {sources[0]}", "read once")
        else:  # a final value may repeat the best of a trace
            kept += own
            seen |= dict.fromkeys(keys(own, (_DIGEST, _LOWEST, _HIGHEST)), own[0].origin or ".")
    return kept


def _kept_apart(headers: list[Header], runs_of: RunsOf) -> list[Header]:
    """Tell namesakes apart by the shortest mark that leaves no clash."""
    levels = range(1, max(header.origin.count("/") for header in headers) + 2)
    choices = [{h: h.variant for h in headers}]
    choices += [{h: h.origin.split("/")[-level:][0] for h in headers} for level in levels]
    choices += [{h: h.origin for h in headers}, {h: f"{h.origin}, {h.variant}" for h in headers}]
    for marks in choices:
        groups = grouped(headers, marks.__getitem__)
        if all(groups) and not any(_clash(own, runs_of) for own in groups.values()):
            break
    for header in headers:
        header.algorithm += f" ({marks[header]})"
    return headers


def _require_no_summaries(namesakes: list[Header], headers: list[Header]) -> None:
    """Ask about tables such as `time.csv` or `Std`, which would pass for more algorithms."""
    files = sorted({header.file for header in namesakes if header.origin == header.file})
    names = sorted(set(map(basename, files)))
    if len(names) > 1 and (odd := [name for name in names if speaks_of(_SUMMARIES, name)]):
        choices = [odd] if odd != names else [[n for n in names if n != kept] for kept in names]
        every = Answer("compare them all", {"algorithms": sorted({h.algorithm for h in headers})})
        doubt = f"name the same algorithms, and {listed(odd)} may hold something else than runs."
        raise Question(f"{listed(files)} {doubt}", [*map(ignoring, choices), every])


def _note_namesakes(headers: list[Header], name: str, context: Context) -> None:
    if (count := len(_experiments(headers))) > 1:
        names, key = sorted({header.algorithm for header in headers}), as_yaml(name)
        action = f"kept apart as {listed(names)}; to join them, add:  algorithms: {{{key}: {key}}}"
        action = action if names[1:] else f'joined as "{names[0]}", as `algorithms` says'
        finding = f'{count} experiments are all called "{name}", and share a problem'
        context.note(min(header.origin for header in headers), finding, action)
