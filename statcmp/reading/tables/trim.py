"""Keep the rows of a table that hold results, and turn away a table that has none."""

import re

import numpy as np

from statcmp.reading.batch import Context, NoLogError
from statcmp.reading.tables.numbers import is_numeral, mostly_numbers
from statcmp.reading.tables.sheet import Sheet
from statcmp.study import Bools

STATISTIC = (
    r"(?i)^(grand |overall )?(totals?|sum|mean|average|avg\.?|median|std\.?( ?dev\.?)?|sd|min|max|"
    r"best|worst|count|wins|((mean|average|avg\.?)[ _]?)?ranks?|w/t/l):?$"
)
_MEAN_AND_DEVIATION = r"\d *(±|\+/?-|\\pm|\() *\d"


def no_runs(sheet: Sheet, contents: str) -> NoLogError:
    return NoLogError(
        sheet.name,
        f"holds {contents}, and no runs",
        "Tests need each run's result: give the columns algorithm, problem, run and value.",
    )


def results_only(sheet: Sheet, context: Context, *, long: bool) -> Sheet:
    """Drop the footnotes and totals below a table."""
    _require_results(sheet)
    filled = np.array([~sheet.blank(column) for column in range(len(sheet.header))])
    notes = _notes(sheet, filled, long)
    context.note_lines(sheet.name, sheet.lines[notes], "a note or total below the table", "skipped")
    if sheet.delimiter and not sheet.header[-1] and (surplus := filled[-1] & ~notes).any():
        if sheet.delimiter == " ":
            raise NoLogError.unknown(sheet.name)
        raise sheet.error(
            "the row has more cells than the header. Give each column a title, and put quotes "
            f'round text or numbers that hold "{sheet.delimiter}".',
            int(surplus.argmax()),
        )
    return sheet.rows(~notes)


def _require_results(sheet: Sheet) -> None:
    top, last = sheet.rows(np.arange(len(sheet)) < 100), len(sheet.header) - 1
    if all(map(is_numeral, filter(None, sheet.header))):
        raise _headless(sheet)
    if not len(sheet) and sheet.delimiter != " ":
        raise no_runs(sheet, "a header")
    if top.matches(last, _MEAN_AND_DEVIATION).sum() > len(top) / 2:
        raise no_runs(sheet, "means ± deviations")
    if not (len(sheet) and any(mostly_numbers(top, column) for column in range(last + 1))):
        raise NoLogError.unknown(sheet.name)


def _notes(sheet: Sheet, filled: Bools, long: bool) -> Bools:
    """Mark the last rows, as long as each is a lone cell of text or a total of those above."""
    notes = np.zeros(len(sheet), bool)
    for row in range(len(sheet) - 1, 0, -1):
        cells = [sheet.cell(column, row) for column in np.flatnonzero(filled[:, row])[:2].tolist()]
        lone = len(cells) == 1 and len(filled) > 2 and not is_numeral(cells[0])
        # In a long table, a full row that starts with "Best" is a run of an algorithm so named.
        total = cells and re.match(STATISTIC, cells[0]) and not (long and filled[:, row].all())
        if not (lone or total):
            break
        notes[row] = True
    return notes


def _headless(sheet: Sheet) -> Exception:
    remedy = (
        "Add a first row that names the columns, such as: problem, A, B (a column for each "
        "algorithm), or: algorithm, problem, run1, run2 (a column for each run)."
    )
    if sheet.delimiter:
        return NoLogError(sheet.name, "has numbers but no header", remedy)
    return sheet.error(f"the sheet has numbers but no header. {remedy}")
