"""One Optuna study, as `study.trials_dataframe()` saves it."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from statcmp.errors import StatcmpError
from statcmp.reading.batch import Batch, Context, several_objectives
from statcmp.reading.layout import above_layout, match_path
from statcmp.reading.tables.numbers import read_numbers
from statcmp.reading.tables.sheet import Sheet
from statcmp.reading.tables.table import Table
from statcmp.reading.tables.titles import score_hint
from statcmp.reading.trials import study_header, study_run

NAME = "Optuna trials"


def recognise(sheet: Sheet, context: Context) -> bool:
    return sheet.has("number", "state", "datetime_start")


def read(table: Table, context: Context) -> Iterator[Batch]:
    sheet = table.whole()
    values = [column for column, key in enumerate(sheet.keys) if key.startswith("value")]
    if len(values) > 1:
        raise several_objectives(sheet.name)
    if not values:
        raise sheet.error('no "value" column. Save all of study.trials_dataframe().')
    names = match_path(context.layout, sheet.file.path)
    if "algorithm" not in names:
        raise StatcmpError(
            f"{sheet.name}: Optuna's trials do not name their sampler or problem.\nGive a pattern "
            "that fits the end of this path, such as:  layout: '{problem}/{algorithm}/{run}.csv'"
        )
    number = read_numbers(sheet, sheet.index("number"), counts=True)
    order = np.argsort(number, kind="stable")
    if (again := np.diff(number[order]) == 0).any():
        message = "a trial's number comes twice. Save each study to a file of its own."
        raise sheet.error(message, order[again.argmax() + 1])
    header = study_header(sheet.name, above_layout(context.layout, sheet.file.name), names, None)
    hint = score_hint(sheet.header[values[0]], header.family)
    start = sheet.text(sheet.index("datetime_start"))
    end = sheet.text(sheet.index("datetime_complete")) if sheet.has("datetime_complete") else start
    yield study_run(
        replace(header, hint=hint, directionless=True),
        (names.get("instance", ""), names.get("run", sheet.file.base)),
        number,
        read_numbers(sheet, values[0]),
        sheet.text(sheet.index("state")),
        (start, end),
        context,
    )
