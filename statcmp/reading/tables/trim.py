"""Keep the rows of a table that hold results, and turn away a table that has none."""

import re
from collections.abc import Iterator

import numpy as np

from statcmp.reading.batch import Context, NoLogError
from statcmp.reading.tables.numbers import is_numeral, mostly_numbers
from statcmp.reading.tables.sheet import Sheet
from statcmp.reading.tables.table import TOP_ROWS, Table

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


def results_only(table: Table, context: Context, *, long: bool) -> Table:
    """Drop the footnotes and totals below a table."""
    top = table.top
    _require_results(top)
    if notes := list(_notes(table, long)):
        context.note_lines(top.name, np.array(notes), "a note or total below the table", "skipped")
        table = table.map(lambda block: block.rows(block.lines < notes[-1]))
    for block in table if top.delimiter and not top.header[-1] else []:
        if (surplus := ~block.blank(-1)).any():
            if top.delimiter == " ":
                raise NoLogError.unknown(top.name)
            raise block.error(
                "the row has more cells than the header. Give each column a title, and put quotes "
                f'round text or numbers that hold "{top.delimiter}".',
                int(surplus.argmax()),
            )
    return table


def _require_results(sheet: Sheet) -> None:
    top, last = sheet.rows(np.arange(len(sheet)) < TOP_ROWS), len(sheet.header) - 1
    if all(map(is_numeral, filter(None, sheet.header))):
        raise _headless(sheet)
    if not len(sheet) and sheet.delimiter != " ":
        raise no_runs(sheet, "a header")
    if top.matches(last, _MEAN_AND_DEVIATION).sum() > len(top) / 2:
        raise no_runs(sheet, "means ± deviations")
    if not (len(sheet) and any(mostly_numbers(top, column) for column in range(last + 1))):
        raise NoLogError.unknown(sheet.name)


def _notes(table: Table, long: bool) -> Iterator[int]:
    """Yield the last lines, as long as each is a lone cell of text or a total of those above."""
    for block in reversed(table):
        filled = np.array([~block.blank(column) for column in range(len(block.header))])
        for row in reversed(range(len(block))):
            cells = [block.cell(c, row) for c in np.flatnonzero(filled[:, row])[:2].tolist()]
            lone = len(cells) == 1 and len(filled) > 2 and not is_numeral(cells[0])
            # In a long table, a full row that starts with "Best" is a run of an algorithm so named.
            total = cells and re.match(STATISTIC, cells[0]) and not (long and filled[:, row].all())
            if not (lone or total) or block.lines[row] == table.head.lines[0]:
                return
            yield block.lines[row]


def _headless(sheet: Sheet) -> Exception:
    remedy = (
        "Add a first row that names the columns, such as: problem, A, B (a column for each "
        "algorithm), or: algorithm, problem, run1, run2 (a column for each run)."
    )
    if sheet.delimiter:
        return NoLogError(sheet.name, "has numbers but no header", remedy)
    return sheet.error(f"the sheet has numbers but no header. {remedy}")
