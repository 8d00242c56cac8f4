"""Keep the rows of a table that hold results, and turn away a table that has none."""

import numpy as np

from statcmp.reading.batch import Context, NoLogError
from statcmp.reading.tables.numbers import is_numeral, mostly_numbers
from statcmp.reading.tables.sheet import Sheet

STATISTIC = (
    r"(?i)^(grand |overall )?(totals?|sum|mean|average|avg\.?|median|std\.?( ?dev\.?)?|sd|min|max|"
    r"best|worst|count|wins|((mean|average|avg\.?)[ _]?)?ranks?|w/t/l):?$"
)
_MEAN_AND_DEVIATION = r"\d *(±|\+/?-|\\pm|\() *\d"


def no_runs(sheet: Sheet, contents: str) -> NoLogError:
    return NoLogError(
        sheet.name,
        f"holds {contents}, and no runs",
        "Tests need each run's result: give a table with the columns algorithm, problem, run, value.",
    )


def results_only(sheet: Sheet, context: Context) -> Sheet:
    """Drop the footnotes and totals below a table."""
    if not len(sheet):
        raise (
            NoLogError.unknown(sheet.name) if sheet.delimiter == " " else no_runs(sheet, "a header")
        )
    columns = range(len(sheet.header))
    if all(is_numeral(title) for title in sheet.header[1:]) and is_numeral(
        sheet.header[0] or "0.5"
    ):
        raise _headless(sheet)
    top = sheet.rows(np.arange(len(sheet)) < 100)
    if top.matches(columns[-1], _MEAN_AND_DEVIATION).mean() > 0.5:
        raise no_runs(sheet, "means ± deviations")
    if not any(mostly_numbers(top, column) for column in columns):
        raise NoLogError.unknown(sheet.name)

    filled = np.array([~sheet.blank(column) for column in columns])
    notes = (filled.sum(axis=0) == 1) & (len(filled) > 2)
    if (
        not any(key.startswith(("alg", "metric")) for key in sheet.keys[:1])
        or not filled[:, -1].all()
    ):
        notes |= sheet.matches(0, STATISTIC) & (~filled.all(axis=0) | _alone(sheet))
    notes = np.logical_and.accumulate(notes[::-1])[::-1] & ~notes.all()
    context.note_lines(sheet.name, sheet.lines[notes], "a note or total below the table", "skipped")
    if sheet.delimiter and not sheet.header[-1] and (extra := filled[-1] & ~notes).any():
        message = (
            "the row has more cells than the header. Give each column a title, and put quotes "
            f'round text or numbers that hold "{sheet.delimiter}".'
        )
        if sheet.delimiter == " ":
            raise NoLogError.unknown(sheet.name)
        raise sheet.error(message, int(extra.argmax()))
    return sheet.rows(~notes)


def _alone(sheet: Sheet) -> np.ndarray:
    """Mark the rows whose first cell is like no other."""
    codes = sheet.codes(0)[0]
    return np.bincount(codes)[codes] == 1


def _headless(sheet: Sheet) -> Exception:
    remedy = (
        "Add a first row that names the columns, such as: problem, A, B (a column for each "
        "algorithm), or: algorithm, problem, run1, run2 (a column for each run)."
    )
    if sheet.delimiter:
        return NoLogError(sheet.name, "has numbers but no header", remedy)
    return sheet.error(f"the sheet has numbers but no header. {remedy}")
