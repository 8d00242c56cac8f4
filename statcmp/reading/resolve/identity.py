"""What the problems are, and what each is called: its label, its slug, and its other names."""

import hashlib
import re
import unicodedata
from collections import Counter
from dataclasses import replace

from statcmp.chunks import grouped
from statcmp.errors import StatcmpError
from statcmp.model import Problem
from statcmp.phrases import counted, listed
from statcmp.reading.batch import UNNAMED, Context, Header
from statcmp.reading.questions import Answer, Question
from statcmp.reading.resolve.selection import require_known, select
from statcmp.reading.store import Named, natural
from statcmp.reading.suites import group_of, suite_of

MAX_ALGORITHMS = 500


def tell_apart(headers: list[Header], context: Context) -> None:
    """Add to a problem's name the traits in which its namesakes differ. Ask where it has none."""
    for own in grouped((h for h in headers if h.traits), lambda h: h.family).values():
        pairs = {(header.dimension, *trait) for header in own for trait in header.traits.items()}
        varying = sorted({key for (_, key), n in Counter(p[:2] for p in pairs).items() if n > 1})
        for header in own if varying else []:
            header.family += "".join(f" {key}={header.traits.get(key, '')}" for key in varying)
            header.label = ""
    unnamed = [] if context.settings.layout else [h for h in headers if h.label == UNNAMED]
    for own in grouped(unnamed, lambda h: (h.algorithm, h.problem, h.metric)).values():
        if len(files := sorted({header.origin for header in own})) > 1:
            doubt = f'{files[0]} and {files[1]} both hold "{own[0].algorithm}" and name no problem.'
            layouts = {role: {"layout": f"{{{role}}}"} for role in ("problem", "run")}
            raise Question(doubt, [Answer(f"a file for each {r}", s) for r, s in layouts.items()])


def choose_problems(headers: list[Header], context: Context) -> Named:
    """Return the problems in order, as the setting `problems` selects, renames and joins them."""
    found, setting = _identify(headers), context.settings.problems
    is_common = setting == ["common"]
    chosen = select(
        "problems", None if is_common else setting, {p.label: p.names for p, _ in found}
    )
    named = [(problem, own) for problem, own in found if problem.label in chosen]
    named = _renamed(named, chosen) if any(chosen.values()) else named
    named = _common(named, context) if is_common else named
    for key in ("maximize", "optimum", "budget", "targets", "reference_point"):
        if isinstance(by_name := getattr(context.settings, key), dict):
            names = [*(name for p, _ in found + named for name in p.names), *context.metrics]
            require_known(key, sorted(by_name.keys() - {"default"}), names)
    if len(algorithms := sorted({h.algorithm for _, own in named for h in own})) > MAX_ALGORITHMS:
        raise StatcmpError(
            f"The logs hold {len(algorithms):,} algorithms ({listed(algorithms, 3)}), and the "
            f"limit is {MAX_ALGORITHMS}. Check `columns`, or choose some:  algorithms: [A, B]"
        )
    return named


def _renamed(named: Named, labels: dict[str, str]) -> Named:
    former = {header: problem for problem, own in named for header in own}
    for header, problem in former.items():
        if label := labels[problem.label]:
            header.family, header.label = label.removesuffix(f" {problem.dimension}-D"), label
    renamed = []
    for problem, own in _identify(list(former)):
        names = [problem.label, *(name for h in own for name in former[h].names), *problem.names]
        old, distinct = former[own[0]], tuple(dict.fromkeys(names))
        renamed.append((replace(problem, names=distinct, group=old.group, suite=old.suite), own))
    return renamed


def _common(named: Named, context: Context) -> Named:
    """Keep the problems that every algorithm ran."""
    everyone = {header.algorithm for _, own in named for header in own}
    split = grouped(named, lambda each: {header.algorithm for header in each[1]} == everyone)
    if True not in split:
        raise StatcmpError(
            'The setting "problems" is "common", but no problem was run by every algorithm. '
            "Remove it, or choose fewer algorithms:  algorithms: [A, B]"
        )
    if labels := [problem.label for problem, _ in split.get(False, [])]:
        finding = f"some algorithms did not run {counted(len(labels), 'problem')}: {listed(labels)}"
        context.note(split[False][0][1][0].origin, finding, "left out, as `problems` says")
    return split[True]


def _identify(headers: list[Header]) -> Named:
    groups = grouped(headers, lambda header: header.problem)
    sized = {key: f"{key[0]} {key[1]}-D" for key in groups if key[1] is not None}
    wanted = {k: min(h.label for h in own) or sized.get(k, k[0]) for k, own in groups.items()}
    uses = Counter(name for key in groups for name in {wanted[key], sized.get(key, key[0])})
    named = []
    for key in sorted(groups, key=lambda key: (key[1] or 0, natural(key[0]))):
        (family, dimension), own, full = key, groups[key], sized.get(key, key[0])
        label = wanted[key] if uses[wanted[key]] == 1 else full
        if uses[label] > 1 and dimension is None and label in sized.values():
            label += " (no dimension)"
        function = min(header.function for header in own)
        short = [f"f{function}", function] if function.isdecimal() else [function]
        short += sorted({header.alias for header in own} - {""})
        exact = [f"{name} {dimension}-D" for name in short if dimension is not None]
        names = tuple(dict.fromkeys([label, full, *exact, family, *short]))
        identity = label, _slug(family, dimension), function, dimension, family, group_of(family)
        named.append((Problem(*identity, names, suite=suite_of(family)), own))
    return named


def _slug(family: str, dimension: int | None) -> str:
    """Make a file name from a problem's identity alone, so that other problems never change it."""
    letters = unicodedata.normalize("NFKD", family).encode("ascii", "ignore").decode().lower()
    slug = "-".join(re.findall("[a-z0-9]+", letters))[:40].strip("-") or "problem"
    is_reserved = re.fullmatch(r"con|prn|aux|nul|(com|lpt)\d|index", slug)
    is_plain = slug.replace("-", " ") == family and not is_reserved
    slug += "" if dimension is None else f"_{dimension}d"
    return slug if is_plain else f"{slug}_{hashlib.sha256(family.encode()).hexdigest()[:8]}"
