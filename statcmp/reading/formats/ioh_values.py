"""What the values in IOHprofiler's data files mean.

`raw_y` is the current value, before the instance's transformation and before any penalty. The
index's `maximization` speaks of the value after both. So does the choice of its `best` point,
and that point shows how to read the rows.
"""

import re

import numpy as np

from statcmp.errors import StatcmpError
from statcmp.model import Bools, Floats
from statcmp.reading.batch import Context, Header
from statcmp.reading.files import File
from statcmp.reading.formats.blocks import Blocks
from statcmp.reading.formats.indexed import Listing

_VALUES = ("best-so-far f(x)", "raw_y_best", "raw_y", "current f(x)")  # before any transformation
_SIX_DIGITS = re.compile(rb"\d+ [+-]\d\.\d{5}e")  # as one version of the legacy format prints
_SIX_DECIMALS = re.compile(rb"\d+ -?\d+\.\d{6}\s")  # early versions of the JSON format, else ten


def columns(file: File, header: Header) -> tuple[int, ...]:
    line = file.head.partition(b"\n")[0].decode(errors="replace")
    titles = [title.strip('"') for title in re.findall(r'"[^"]*"|\S+', line)]
    wanted = header.objectives or [next((title for title in _VALUES if title in titles), "raw_y")]
    flags = [title for title in ("penalty", "violation") if title in titles and "raw_y" in titles]
    if lacking := [title for title in wanted if title not in titles]:
        raise StatcmpError(
            f'{file.name}, line 1: no column "{lacking[0]}". Log it, or remove the file.'
        )
    wanted = [flags[0], "raw_y", *wanted] if flags and not header.objectives else wanted
    return 0, *map(titles.index, wanted)


def values(listing: Listing, rows: Blocks, context: Context) -> Blocks:
    header, (count, *logged) = listing.header, rows.columns
    titles, _, body = rows.file.head.partition(b"\n")
    if titles.startswith(b"evaluations"):
        header.decimals = 6 if _SIX_DECIMALS.match(body) else 10
    elif _SIX_DIGITS.match(body):
        header.digits = 6
    if header.objectives:
        hint = "the index says `maximization`, but not of which objectives"
        header.maximize, header.hint = None, hint if header.flag else ""
        return rows._replace(columns=[count, np.column_stack(logged)])
    value, is_best_so_far = logged[-1], b"raw_y_best" in titles
    if logged[1:] and (infeasible := logged[0] != 0).any():
        value, is_best_so_far = np.where(infeasible, np.nan, logged[1]), False
        context.note(rows.file.name, "some points violate a constraint", "they give no value")
    rows = rows._replace(columns=[count, value])
    if listing.bests:
        return _by_index(listing, rows, is_best_so_far, context)
    _direct(header, header.flag)
    return rows


def _direct(header: Header, maximize: bool | None) -> None:
    """Apply a direction. Against a suite's own, it marks a namesake of the suite's function."""
    if {header.maximize, maximize} == {True, False}:
        header.family = f"f{header.function} {header.alias}"
        header.optimum, header.raw_instances = None, True
    header.maximize = header.maximize if maximize is None else maximize


@np.errstate(invalid="ignore")
def _by_index(listing: Listing, rows: Blocks, is_best_so_far: bool, context: Context) -> Blocks:
    """Hold the rows against the best point that the index gives for each run."""
    header, run, (count, value) = listing.header, rows.block, rows.columns
    unlisted = [(np.nan, np.nan)] * (rows.size - len(listing.bests))
    best_count, best = np.array(listing.bests + unlisted).T
    until_best = best_count[run] - count
    at_best, before = np.flatnonzero(until_best == 0), until_best > 0
    # Its row knows better: the point may be infeasible, and early versions index transformed y.
    if not (abs(best[run[at_best]] - value[at_best]) <= 1e-6).all():
        best[:] = np.nan
    best[run[at_best]] = value[at_best]
    gap = value - best[run]
    above, below = gap > 1e-6, gap < -1e-6  # rows have six or ten decimals

    maximize, header.direction_shown = header.flag, header.maximize == header.flag
    if not header.direction_shown:
        after = ~before & is_best_so_far
        rose = np.bincount(run, below & before | above & after) > 0
        fell = np.bincount(run, above & before | below & after) > 0
        up, down = (rose & ~fell).any(), (fell & ~rose).any()  # with constraints, a run may do both
        header.direction_shown, maximize = bool(up != down), bool(up) if up != down else maximize
    if maximize != header.flag:
        finding = "raw_y improves the other way than the index's `maximization` says"
        context.note(header.file, finding, f"raw_y is {'maximized' if maximize else 'minimized'}")
    _direct(header, maximize)

    beating = above if maximize else below
    if not is_best_so_far and _are_samples(rows, best, before, beating, bool(maximize)):
        raise StatcmpError(
            f"{rows.file.name}: the best value so far was not logged. The rows are samples, or "
            "they lack a penalty.\nRepeat the runs with the trigger ON_IMPROVEMENT, or with the "
            "property RAWYBEST. With constraints, log the property VIOLATION too."
        )
    if (penalized := beating & (before | (not is_best_so_far))).any():
        value = np.where(penalized, np.nan, value)
        finding = "some values beat the best of their run in the index, as penalized ones do"
        context.note(rows.file.name, finding, "values ignored")
    # The index still has the best point where the data file has lost it.
    lost = np.flatnonzero((np.bincount(run[at_best], minlength=rows.size) == 0) & (best_count >= 1))
    if not len(lost):
        return rows._replace(columns=[count, value])
    columns = [np.append(count, best_count[lost]), np.append(value, best[lost])]
    return rows._replace(block=np.append(run, lost), columns=columns)


def _are_samples(rows: Blocks, best: Floats, before: Bools, beating: Bools, maximize: bool) -> bool:
    """Tell rows that were logged at set counts from rows that were logged as improvements."""
    (count, value), (each, rest) = rows.columns, divmod(len(rows.block), rows.size)
    is_regular = each and not rest and (count[each:] == count[:-each]).all() and len(set(best)) > 1
    if not (is_regular or beating.any()):
        return False
    inner = np.append(np.diff(rows.block) == 0, False)  # the last evaluation is always logged
    worsening = (np.diff(-value if maximize else value) > 0) & inner[:-1] & inner[1:]
    is_unlike = beating.any() or worsening.any()
    is_sampled = (beating & ~before & inner).any() or (is_regular and is_unlike)
    return bool(is_sampled and (np.diff(count)[inner[:-1]] != 1).any())
