"""Refuse a table in which different runs, algorithms or problems would be taken for one."""

import numpy as np
import pyarrow as pa

from statcmp.errors import StatcmpError
from statcmp.reading.batch import Context
from statcmp.reading.tables.labels import combine, first_rows
from statcmp.reading.tables.roles import Roles
from statcmp.study import Bools, Floats, Ints


def check_factors(roles: Roles, batch: Ints) -> None:
    """Refuse a column that cuts every batch into equal parts, as an unnamed parameter would."""
    if roles.given & {"algorithm", "problem", "evaluations", "time"}:
        return
    for column in roles.spare + roles.columns.get("budget", []):
        codes, names = roles.sheet.codes(column)
        if not 1 < len(names) <= len(codes) / 2:
            continue
        part = combine(batch, codes)
        sizes, owners = np.bincount(part), batch[first_rows(part)]
        parts = np.bincount(owners)
        even = (sizes * parts[owners] == np.bincount(batch)[owners]).all()
        in_runs = "run" in roles.columns and _repeats_within(roles, batch, codes)
        if even and parts.min() > 1 and sizes.min() > 1 and not in_runs:
            raise _ambiguous(roles, [column], "one algorithm's rows on one problem differ", None)


def _repeats_within(roles: Roles, batch: Ints, codes: Ints) -> bool:
    """Tell whether a column changes within a run, which is for `check_runs` to judge."""
    run = combine(batch, roles.sheet.codes(roles["run"])[0])
    return bool(combine(run, codes).max() > run.max())


def check_runs(
    roles: Roles, run: Ints, costs: dict[str, Floats], value: Floats, context: Context
) -> tuple[Ints, Bools]:
    """Return each row's run, and which rows to keep."""
    sheet, rows = roles.sheet, np.arange(len(run))
    keep = np.ones(len(run), bool)
    if not costs and "run" not in roles.columns and "run" not in roles.fixed:
        return rows, keep
    cost = next(iter(costs.values())) if costs else np.zeros(len(run))
    if (unknown := np.isnan(cost)).any():
        keep = ~(unknown & np.isin(run, run[~unknown]))
        context.note_lines(sheet.name, sheet.lines[~keep], "a row has no cost", "line skipped")
    point = combine(run, _codes(cost))
    again = keep & (first_rows(point)[point] != rows)
    if not again.any() or (costs and "evaluations" not in costs):
        return run, keep

    row = int(again.argmax())
    what = f"line {sheet.lines[first_rows(point)[point[row]]]} has the same run"
    what += " and count" if costs else ""
    reading = combine(point, _codes(value))
    exact = again & (first_rows(reading)[reading] != rows)
    varying = [c for c in roles.spare if combine(point, sheet.codes(c)[0]).max() > point.max()]
    if varying and (not costs or (exact != again).any()):
        raise _ambiguous(roles, varying, what, row)
    if not costs:
        context.note_lines(sheet.name, sheet.lines[exact], "a row is repeated", "read once")
        lines = sheet.lines[again & ~exact]
        context.note_lines(
            sheet.name, lines, "two results have one run's label", "read as two runs"
        )
        return rows, keep & ~exact
    start = np.full(run.max() + 1, np.inf)
    np.fmin.at(start, run, cost)
    restarted = again & (cost == start[run])
    if (restarted & ~exact).any() or _two_endings(run, point, value, restarted):
        raise sheet.error(
            f"{what}, so several runs share a label. Give each its own in a column "
            '"run", or name that column in the config:  columns: {run: COLUMN}',
            row,
        )
    context.note_lines(
        sheet.name, sheet.lines[again & ~exact], "a count is repeated", "the best is kept"
    )
    context.note_lines(
        sheet.name, sheet.lines[restarted], "a run's first row is repeated", "read once"
    )
    return run, keep & ~exact


def _two_endings(run: Ints, point: Ints, value: Floats, restarted: Bools) -> bool:
    """Tell whether a run starts twice and is not simply there twice."""
    return bool((np.isin(run, run[restarted]) & (np.bincount(point)[point] == 1)).any())


def _codes(numbers: Floats) -> Ints:
    return pa.array(numbers).dictionary_encode().indices.to_numpy().astype(np.int64)


def _ambiguous(roles: Roles, columns: list[int], what: str, row: int | None) -> StatcmpError:
    first = columns[:1]
    title = roles.titles(first)
    lines = [
        f"columns: {{{role}: {roles.titles(roles.columns.get(role, []) + first)}}}"
        for role in ("problem", "algorithm")
    ]
    if "evaluations" not in roles:
        lines.append(f"columns: {{evaluations: {title}}}")
    lines.append(f"columns: {{{'instance' if 'run' in roles else 'run'}: {title}}}")
    return roles.sheet.error(
        f"{what}, {'apart from' if row is not None else 'in'} {roles.titles(columns)}.\n"
        f"Say what {title} is, with one of these lines in the config:\n  " + "\n  ".join(lines),
        row,
    )
