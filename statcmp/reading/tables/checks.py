"""Refuse a table in which different runs, algorithms or problems would be taken for one."""

import numpy as np

from statcmp.errors import StatcmpError
from statcmp.reading.batch import Context
from statcmp.reading.tables.labels import combine, encode, first_rows, splits
from statcmp.reading.tables.numbers import try_numbers
from statcmp.reading.tables.roles import Roles
from statcmp.reading.tables.titles import PROGRESS, names_run, names_step
from statcmp.study import Bools, Floats, Ints

_FEW_LEVELS = 4
_TELLING_STEPS = 8  # independent results hardly ever improve so often in a row


def check_factors(roles: Roles, batch: Ints, run: Ints) -> None:
    """Refuse a column that cuts every batch into equal parts, as an unnamed parameter would."""
    sheet = roles.sheet
    if roles.given & {"algorithm", "problem"}:
        return
    for column in _unexplained(roles):
        if PROGRESS.fullmatch(sheet.keys[column]):
            continue
        codes, names = sheet.codes(column)
        if not 1 < len(names) <= len(codes) / 2:
            continue
        part = combine(batch, codes)
        sizes, owners = np.bincount(part), batch[first_rows(part)]
        levels = np.bincount(owners)
        even = (sizes * levels[owners] == np.bincount(batch)[owners]).all()
        if not (even and levels.min() > 1 and sizes.min() > 1):
            continue
        if "run" in roles.columns and splits(part, run):
            harmless = levels.max() > _FEW_LEVELS  # it marks a run's progress
        else:  # it follows from the instance, or is one more label of the run
            instance = (
                combine(batch, sheet.codes(roles["instance"])[0])
                if "instance" in roles.columns
                else batch
            )
            harmless = not splits(part, instance) or (
                "run" in roles.columns and not splits(run, part)
            )
        if not harmless:
            raise _ambiguous(roles, [column], "one algorithm's rows on one problem differ in", None)


def check_progress(roles: Roles, run: Ints, value: Floats) -> None:
    """Refuse rows without run labels that may be the steps of one run, and not a run each."""
    sheet = roles.sheet
    for column in roles.numeric + roles.columns.get("time", []):
        title = sheet.header[column]
        if names_run(title) or not splits(sheet.codes(column)[0], run):
            continue
        if names_step(title) or _improves_along(try_numbers(sheet, column)[0], run, value):
            role, name = "evaluations" if column in roles.spare else "time", roles.titles([column])
            raise sheet.error(
                f'no "run" column, so it is unclear whether {name} counts the steps of one run.\n'
                f"If it does, add this to the config:  columns: {{{role}: {name}}}\n"
                f"If each row is a run of its own:  columns: {{run: {name}}}"
            )


def _improves_along(step: Floats, run: Ints, value: Floats) -> bool:
    """Tell whether the rows come in the order of their steps, and the values move one way only."""
    order = np.argsort(run, kind="stable")
    within = np.diff(run[order]) == 0
    with np.errstate(invalid="ignore", over="ignore"):
        steps, moves = (np.diff(column[order])[within] for column in (step, value))
    fewer, more = sorted([(moves > 0).sum(), (moves < 0).sum()])
    return bool((steps > 0).all() and not fewer and more >= _TELLING_STEPS)


def check_runs(
    roles: Roles, run: Ints, costs: dict[str, Floats], value: Floats, context: Context
) -> tuple[Ints, Bools]:
    """Return each row's run, and which rows to keep."""
    sheet, rows = roles.sheet, np.arange(len(run))
    keep = np.ones(len(run), bool)
    if not costs and "run" not in roles:
        return rows, keep
    cost = next(iter(costs.values())) if costs else np.zeros(len(run))
    if (unknown := np.isnan(cost)).any():
        keep = ~(unknown & np.isin(run, run[~unknown]))
        context.note_lines(sheet.name, sheet.lines[~keep], "a row has no cost", "line skipped")
    point = combine(run, encode(cost))
    again = keep & _repeats(point)
    if not again.any() or list(costs) == ["time"]:
        _require_run_labels(roles, run, cost)
        return run, keep

    row = int(again.argmax())
    what = f"line {sheet.lines[first_rows(point)[point[row]]]} has the same run"
    what += " and count" if costs else ""
    exact = again & _repeats(combine(point, encode(value)))
    varying = [column for column in _unexplained(roles) if splits(sheet.codes(column)[0], point)]
    if varying and (not costs or (exact != again).any()):
        raise _ambiguous(roles, varying, f"{what}, but another", row)
    if costs:
        _require_one_start(roles, run, cost, point, again, exact, what)
        finding, action = "a count comes twice in one run", "the better value is kept"
    else:
        run, exact = rows, exact & ("run" in roles.columns)
        finding, action = "two results have one run's label", "read as two runs"
    context.note_lines(sheet.name, sheet.lines[exact], "a row is repeated", "read once")
    context.note_lines(sheet.name, sheet.lines[again & ~exact], finding, action)
    return run, keep & ~exact


def _require_run_labels(roles: Roles, run: Ints, cost: Floats) -> None:
    """Without labels, rows are one trace only if all traces start alike, as logged ones do."""
    if "run" in roles or "instance" in roles or "evaluations" in roles.given:
        return
    if _repeats(run).any() and len(set(starts := _starts(run, cost))) > 1 and starts.max() > 1:
        raise roles.sheet.error(
            'no "run" column, so it is unclear whether a row is a run or a point of one.\n'
            "Add the column or, if each algorithm ran once on each problem, this to the config:  "
            f"columns: {{evaluations: {roles.titles(roles.columns.get('evaluations', []))}}}"
        )


def _require_one_start(
    roles: Roles, run: Ints, cost: Floats, point: Ints, again: Bools, exact: Bools, what: str
) -> None:
    """Refuse a run that starts twice, unless all of it is simply there twice."""
    restarts = again & ~(cost > _starts(run, cost)[run])
    own = np.isin(run, run[restarts])
    differs = (again & ~exact) | (np.bincount(point)[point] == 1)
    if (own & differs).any() or (own.any() and "run" not in roles):
        raise roles.sheet.error(
            f"{what}, so several runs share a label. Give each its own in a column "
            '"run", or name that column in the config:  columns: {run: COLUMN}',
            int(again.argmax()),
        )


def _starts(run: Ints, cost: Floats) -> Floats:
    starts = np.full(run.max() + 1, np.inf)
    np.fmin.at(starts, run, cost)
    return starts


def _unexplained(roles: Roles) -> list[int]:
    return roles.spare + roles.columns.get("budget", [])


def _repeats(codes: Ints) -> Bools:
    return first_rows(codes)[codes] != np.arange(len(codes))


def _ambiguous(roles: Roles, columns: list[int], what: str, row: int | None) -> StatcmpError:
    first = columns[:1]
    title = roles.titles(first)
    lines = [
        f"columns: {{{role}: {roles.titles(roles.columns.get(role, []) + first)}}}"
        for role in ("problem", "algorithm")
    ]
    free = [role for role in ("evaluations", "instance", "run") if role not in roles]
    lines += [f"columns: {{{role}: {title}}}" for role in free]
    return roles.sheet.error(
        f"{what} {roles.titles(columns)}.\nSay what {title} is, with one of these lines in the "
        "config:\n  " + "\n  ".join(lines),
        row,
    )
