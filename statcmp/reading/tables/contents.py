"""Which sheets of a file, and which of their rows, hold results."""

import re
from dataclasses import replace

import numpy as np
import pyarrow as pa

from statcmp.reading.batch import Context, NoLogError
from statcmp.reading.files import File
from statcmp.reading.layout import is_ignored
from statcmp.reading.questions import ignoring
from statcmp.reading.tables.header import below_header, blocks
from statcmp.reading.tables.load import load_sheets
from statcmp.reading.tables.numbers import is_missing, is_numeral
from statcmp.reading.tables.sheet import TOP_ROWS, Column, Sheet
from statcmp.reading.tables.titles import STATISTIC, has_known_titles, names_result, role_of

_MEAN_AND_DEVIATION = r"^[-+−\d.,eE]*\d *(±|\+/?-|\\pm|\() *\d"
_SETTINGS = r"(name|(hyper)?param(eter)?|key|setting|option) value"


def sheets_to_read(file: File, context: Context) -> list[Sheet]:
    """Load a file, and apply the settings `ignore` and `shape` to its sheets."""
    grids = [block for sheet in load_sheets(file, context) for block in blocks(sheet)]
    sheets = [sheet for sheet in map(below_header, grids) if sheet.columns]
    if not sheets:
        raise NoLogError(file.name)
    kept = []
    for sheet in sheets:
        if sheets[1:] and is_ignored(name := f"{file.name}/{sheet.tab}", context.settings.ignore):
            context.note(name, "is named by `ignore`", "skipped")
        else:
            kept.append(sheet)
    kept = [replace(sheet, is_alone=len(kept) == 1) for sheet in kept]
    if not (role := context.settings.shape.get("sheets")) or len(kept) < 2:
        return kept
    first, size = kept[0], (len(kept[0]), len(kept[0].columns))
    if odd := [sheet for sheet in kept if sheet.has_header != first.has_header]:
        unlike = [sheet for sheet in kept if (len(sheet), len(sheet.columns)) != size]
        answers = [ignoring([sheet.tab for sheet in each]) for each in (unlike, odd) if each]
        raise odd[0].question(f'only one of this sheet and "{first.tab}" has a header.', answers)
    if role != "step":
        return kept
    if odd := [sheet for sheet in kept if sheet.titles != first.titles]:
        raise odd[0].error(f'the columns are not those of "{first.tab}". Make them the same.')
    alike = zip(*(sheet.columns for sheet in kept), strict=True)
    columns = [Column(own[0].title, pa.concat_arrays([c.text for c in own])) for own in alike]
    steps = np.repeat(np.arange(len(kept)) + 1, list(map(len, kept)))
    columns.append(Column("step", pa.array(steps)))
    lines = np.concatenate([sheet.lines for sheet in kept])
    return [replace(first, columns=columns, lines=lines, is_alone=True)]


def results_only(sheet: Sheet, context: Context) -> Sheet:
    """Drop the footnotes and totals below a table, and turn away a table without results."""
    last, end = sheet.columns[-1], len(sheet)
    if not end and last.delimiter != " ":
        raise no_runs(sheet, "a header")
    if end and Column("", last.cells[:TOP_ROWS]).matches(_MEAN_AND_DEVIATION).mean() > 1 / 2:
        raise no_runs(sheet, "means ± deviations")
    if not (end and (any(c.is_numeric for c in sheet.columns) or has_known_titles(sheet.titles))):
        raise NoLogError(sheet.name)
    while end > 1 and _is_note(sheet, end - 1):
        end -= 1
    context.note_lines(sheet.name, sheet.lines[end:], "a note or total below the table", "skipped")
    if last.delimiter and not last.title and (surplus := last.filled[:end]).any():
        if last.delimiter == " ":
            raise NoLogError(sheet.name)
        remedy = (
            f'Give each column a title, and put quotes round cells that hold "{last.delimiter}".'
        )
        raise sheet.error(
            f"the row has more cells than the header. {remedy}", int(surplus.argmax())
        )
    return sheet.rows(slice(end))


def _is_note(sheet: Sheet, row: int) -> bool:
    """Tell a lone cell of text, or a total of the rows above."""
    first, cells = sheet.columns[0], [c[row : row + 1][0] for c in sheet.columns[:TOP_ROWS]]
    at, label = next(((at, cell) for at, cell in enumerate(cells) if cell), (0, ""))
    if not any(cells[at + 1 :]) and not is_numeral(label) and not is_missing(label):
        return len(cells) > 2 or sheet.columns[at].is_numeric
    is_long = role_of(first.title) in ("algorithm", "metric")  # one may be called "Best"
    if at and not is_long and not first.is_numeric and (~first.filled).sum() <= 2:
        return True  # a total may have no label
    return bool(re.match(STATISTIC, label)) and not (is_long and all(cells))


def looks_like_results(sheet: Sheet, *, is_one_of_many: bool) -> bool:
    """Tell a table that may not be skipped without asking from a note, or a list of settings."""
    size = len(sheet) if sheet.has_header else len(sheet) * len(sheet.columns)
    has_role = {"problem", "function", "instance", "run", "value"} & set(map(role_of, sheet.titles))
    is_likely = is_one_of_many or size >= 3 or has_role or any(map(names_result, sheet.titles))
    return bool(is_likely) and not re.fullmatch(_SETTINGS, " ".join(c.key for c in sheet.columns))


def no_runs(sheet: Sheet, contents: str) -> NoLogError:
    remedy = "Tests need each run's result: give the columns algorithm, problem, run and value."
    return NoLogError(sheet.name, f"holds {contents}, and no runs", remedy)
