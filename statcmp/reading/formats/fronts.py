"""Final fronts, a point in each row and no header: jMetal's, moocore's, and plain arrays."""

import posixpath
import re
from collections.abc import Iterator
from contextlib import suppress

import moocore
import numpy as np

from statcmp.errors import StatcmpError, library_errors
from statcmp.model import Floats
from statcmp.reading.batch import Batch, Context, named_header
from statcmp.reading.files import File
from statcmp.reading.formats.blocks import read_matrix, starts_as_matrix
from statcmp.reading.layout import above_layout, layout_answers, match_path
from statcmp.reading.questions import Question, as_front
from statcmp.reading.tables.load import NUMPY, numpy_array

_JMETAL = re.compile(r"FUN\.?(\d*)(?:\.(?:tsv|csv|txt))?")
_JMETAL_OTHER = re.compile(r"(VAR|TIME)\.?\d*(\.[a-z]+)?|(BEST|MEDIAN)_.*(FUN|VAR)\.\w+")
_JMETAL_INDICATOR = re.compile(r"EP|N?HV|I?GD\+?|G?SPREAD")


def recognise(file: File, context: Context) -> bool:
    if _JMETAL.fullmatch(file.base) or _JMETAL_OTHER.fullmatch(file.base):
        return True
    if not context.settings.shape and (file.head.startswith(NUMPY) or starts_as_matrix(file)):
        is_known = file.base.endswith(".pf") or "objectives" in context.settings.columns
        with suppress(StatcmpError):
            return is_known or bool(_JMETAL_INDICATOR.fullmatch(file.base)) or _are_fronts(file)
    return False


def read(file: File, context: Context) -> Iterator[Batch]:
    if file.base.endswith(".pf"):
        action = "used only if `reference_front` names it"
        context.note(file.name, "is a reference front, and no run", action)
    elif _JMETAL_INDICATOR.fullmatch(file.base):
        context.note(file.folder, "holds jMetal's values of indicators", "computed anew")
    elif not _JMETAL_OTHER.fullmatch(file.base):
        yield _runs(file, context)


def sets_in(file: File, *, may_have_header: bool = False) -> list[Floats]:
    """Return a file's sets. In text, empty lines or comments come between them."""
    if file.head.startswith(NUMPY):
        with library_errors(f"{file.name} holds no front", "Save an array with a row a point."):
            return [np.array(numpy_array(file, most_dimensions=2), float, ndmin=2)]
    numbers, _, lines = read_matrix(file, may_have_header=may_have_header)
    return np.split(numbers, np.flatnonzero(np.diff(lines) > 1) + 1)


def _are_fronts(file: File) -> bool:
    """Tell sets in which no point dominates another from matrices of runs, and from curves."""
    points = np.concatenate(sets := sets_in(file))
    is_tall = len(points) >= 5 and 2 <= points.shape[1] <= max(map(len, sets)) / 3
    if not (is_tall and np.isfinite(points).all()):
        return False
    counts = not (points[:, 0] % 1).any() and len({own[0, 0] for own in sets}) == 1
    is_curve = counts and (np.diff(sets[0][:, 0]) > 0).all()
    return not is_curve and all(moocore.is_nondominated(s, keep_weakly=True).all() for s in sets)


def _runs(file: File, context: Context) -> Batch:
    sets, jmetal, layout = sets_in(file), _JMETAL.fullmatch(file.base), context.settings.layout
    if jmetal and "algorithm" not in match_path(layout, file.path):
        layout = "{algorithm}/{problem}/*"
    sets = [np.concatenate(sets)] if jmetal else sets
    names = {"run": jmetal[1] if jmetal else file.base}
    names |= {"algorithm": posixpath.splitext(file.base)[0]} if sets[1:] else {}
    names |= match_path(layout, file.path)
    width, given = sets[0].shape[1], context.settings.columns.get("objectives")
    objectives = given or [f"f{number + 1}" for number in range(max(width, 2))]
    if "algorithm" not in names or not (jmetal or given or sets[1:]):
        front = as_front(objectives)
        layouts = layout_answers(file, context.neighbours, ["problem", "run"])
        answers = [front] if "algorithm" in names else [front + each for each in layouts]
        doubt = "looks like a front, but does not name its objectives or its algorithm"
        raise Question(f"{file.name} {doubt}. If it is none, describe it with `shape`.", answers)
    if given and width and len(given) != width:
        raise StatcmpError(
            f"{file.name} has {width} columns, and `columns` lists {len(given)} objectives. "
            "Give each problem's files the same number of objectives, or leave this one out."
        )
    header = named_header(file.name, above_layout(layout, file.name), names)
    header.objectives, header.empty = objectives if width > 1 else (), not width
    sets = sets if width else [np.full((1, 1), np.nan)]  # a run that found no feasible point
    run, points = np.arange(len(sets)).repeat(list(map(len, sets))), np.concatenate(sets)
    value, seed = points if width > 1 else points[:, 0], "" if sets[1:] else names["run"]
    return Batch(header, value, run=run, instance=names.get("instance", ""), seed=seed)
