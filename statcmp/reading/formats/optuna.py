"""Optuna's database, journal and table: a study is a run, and a finished trial an evaluation."""

import json
import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from statcmp.chunks import grouped
from statcmp.errors import StatcmpError, library_errors
from statcmp.phrases import counted, listed
from statcmp.reading.batch import Batch, Context, NoLogError, named_header
from statcmp.reading.files import File
from statcmp.reading.layout import above_layout, layout_answers, match_layout, match_path
from statcmp.reading.tables.sheet import Sheet

# Whether each objective is maximized, and each trial's number, state, start, end, whether it is
# infeasible, and values.
Study = tuple[list[bool], list[Any]]
_STUDIES = """SELECT study_id, CAST(study_name AS TEXT), direction = 'MAXIMIZE' FROM studies
    JOIN study_directions USING (study_id) WHERE study_name NOT NULL ORDER BY objective"""
_TRIALS = """SELECT trial_id, number, state, datetime_start, datetime_complete, {} FROM trials AS t
    WHERE study_id = ? ORDER BY number"""
_VALUE = "(SELECT {} FROM trial_values WHERE trial_id = t.trial_id AND objective = {})"
_TYPED_VALUE = "CASE value_type WHEN 'INF_POS' THEN 9e999 WHEN 'INF_NEG' THEN -9e999 ELSE value END"
_CONSTRAINTS = "SELECT trial_id, key, value_json FROM trial_system_attributes WHERE key LIKE 'con%'"
_CREATE_STUDY, _DELETE_STUDY, _CREATE_TRIAL, _SET_STATE, _SET_SYSTEM_ATTRIBUTE = 0, 1, 4, 6, 9
_MAXIMIZE, _DATES = 2, ("datetime_start", "datetime_complete")
_STATES = ("RUNNING", "COMPLETE", "PRUNED", "FAIL", "WAITING")


def is_database(file: File, context: Context) -> bool:
    return file.head.startswith(b"SQLite format 3\0")


def read_database(file: File, context: Context) -> list[Batch]:
    """Open a temporary copy, so that nothing is written beside the database."""
    with TemporaryDirectory() as folder:
        (copy := Path(folder, "copy.db")).write_bytes(file.read())
        with (
            library_errors(f"{file.name}: the database is damaged", "Copy it again."),
            closing(sqlite3.connect(f"{copy.as_uri()}?immutable=1", uri=True)) as database,
        ):
            return list(_runs(file, _studies(file, database), context))


def _studies(file: File, database: sqlite3.Connection) -> dict[str, Study]:
    tables = dict(database.execute("SELECT name, sql FROM sqlite_master"))
    if not tables.keys() >= {"studies", "trials", "trial_values", "study_directions"}:
        raise NoLogError(file.name, "is a database without Optuna's tables", "Export it as CSV.")
    value = _TYPED_VALUE if "value_type" in tables["trial_values"] else "value"
    attributes = database.execute(_CONSTRAINTS) if "trial_system_attributes" in tables else []
    infeasible = {trial for trial, key, own in attributes if _violates({key: own})}
    studies: dict[str, Study] = {}
    for (study, name), own in grouped(database.execute(_STUDIES), lambda row: row[:2]).items():
        query = _TRIALS.format(", ".join(_VALUE.format(value, n) for n in range(len(own))))
        trials = [(*r[1:5], r[0] in infeasible, *r[5:]) for r in database.execute(query, [study])]
        studies[name] = [bool(row[2]) for row in own], trials
    return studies


def is_journal(file: File, context: Context) -> bool:
    return bool(re.match(rb'\{"op_code": ?0, ?"worker_id"', file.head))


def read_journal(file: File, context: Context) -> list[Batch]:
    *lines, unfinished = file.read().split(b"\n")
    if unfinished.strip():
        context.note(file.name, "the last line is cut short", "line skipped", len(lines) + 1)
    studies: list[dict[str, Any]] = []
    trials: list[dict[str, Any]] = []
    for number, line in enumerate(lines, 1):  # trials are numbered by their lines, so none may go
        with library_errors(
            f"{file.name}, line {number}: the journal is damaged", "Copy it again."
        ):
            _replay(json.loads(line), studies, trials)
    found: dict[str, Study] = {}
    with library_errors(f"{file.name}: the journal is damaged", "Copy it again."):
        for study in filter(None, studies):
            directions, rows = [direction == _MAXIMIZE for direction in study["directions"]], []
            for number, trial in enumerate(study["trials"]):
                row = [number, _STATES[trial["state"]], *map(trial.get, _DATES)]
                values = trial.get("values") or [trial.get("value")] * len(directions)
                rows.append([*row, _violates(trial["system_attrs"]), *values])
            found[str(study["study_name"])] = directions, rows
        return list(_runs(file, found, context))


def _replay(record: dict[str, Any], studies: list[dict], trials: list[dict]) -> None:
    """Like Optuna, pass over what came too late, such as a second end of one trial."""
    operation = record["op_code"]
    if operation == _CREATE_STUDY:
        is_new = all(study.get("study_name") != record["study_name"] for study in studies)
        studies += [record | {"trials": []}] if is_new else []
    elif operation == _DELETE_STUDY:
        studies[record["study_id"]].clear()
    elif operation == _CREATE_TRIAL and (study := studies[record["study_id"]]):
        trials.append({"state": 0, "system_attrs": {}} | record)
        study["trials"].append(trials[-1])
    elif operation in (_SET_STATE, _SET_SYSTEM_ATTRIBUTE):
        trial = trials[record["trial_id"]]
        if _STATES[trial["state"]] in ("RUNNING", "WAITING"):
            trial["system_attrs"] |= record.get("system_attr", {})
            trial |= {key: value for key, value in record.items() if value is not None}


def is_table(sheet: Sheet, context: Context) -> bool:
    return sheet.has("number", "state", "datetime_start")


def read_table(sheet: Sheet, context: Context) -> Iterator[Batch]:
    """Read one study, as `study.trials_dataframe()` saves it."""
    if not (values := [sheet.numbers(c) for c in sheet.columns if c.key.startswith("value")]):
        raise sheet.error('no "value" column. Save all of study.trials_dataframe().')
    if "algorithm" not in (names := match_path(context.settings.layout, sheet.file.path)):
        answers = layout_answers(sheet.file, context.neighbours, ["problem", "run"])
        raise sheet.question("Optuna's trials do not name their sampler or problem.", answers)
    number, start = sheet.numbers(sheet["number"], counts=True), sheet["datetime_start"]
    sheet.refuse(sheet["number"], pd.Index(number).duplicated(), "comes twice. Save one study.")
    infeasible = np.zeros(len(sheet), bool)
    for column in (column for column in sheet.columns if column.key.startswith("systemattrscon")):
        with library_errors(f'{sheet.name}: "{column.title}" holds no numbers', "Save it again."):
            infeasible |= [_violates({column.title.lower()[13:]: cell}) for cell in column[:]]
    texts = sheet["state"][:], start[:], [*sheet.find("datetime_complete"), start][0][:]
    trials: list[Any] = list(zip(number, *texts, infeasible, *values, strict=True))
    origin = above_layout(context.settings.layout, sheet.file.name)
    yield _run(sheet.name, origin, {"run": sheet.file.base} | names, ([], trials), context)


def _violates(attributes: dict[str, Any]) -> bool:
    """Tell whether a constraint is above 0. A system attribute holds all of them, or one."""
    texts = [str(own) for key, own in attributes.items() if key.partition(":")[0] == "constraints"]
    cells = [cell.strip() for text in texts for cell in text.strip("[]() ").split(",")]
    return not all(float(cell) <= 0 for cell in cells if cell not in ("", "null", "None"))


def _runs(file: File, studies: dict[str, Study], context: Context) -> Iterator[Batch]:
    fields = {n: match_layout(context.settings.layout, f"{file.path}/{n}") for n in sorted(studies)}
    if fields and not any("algorithm" in names for names in fields.values()):
        raise StatcmpError(
            f"{file.name}: Optuna does not store a study's sampler or problem.\nGive a pattern "
            f"that fits the studies' names ({listed(fields, 3)}), such as:  "
            "layout: '{algorithm}_{problem}_{run}'"
        )
    for name, names in fields.items():
        place = f"{file.name}/{name}"
        try:
            if "algorithm" not in names:
                raise NoLogError(place, "is a study whose name does not fit the layout", "")
            yield _run(place, file.name, {"run": name} | names, studies[name], context)
        except NoLogError as error:
            context.skip(error)


def _run(place: str, origin: str, names: dict[str, str], study: Study, context: Context) -> Batch:
    directions, trials = study
    spent = [t for t in trials if str(t[1]).upper().endswith(_STATES[1:4]) and t[0] >= 0]
    if not spent:
        raise NoLogError(place, "has no finished trial", "Run the study first.")
    if len(spent) < len(trials):
        context.note(place, counted(len(trials) - len(spent), "unfinished trial"), "left out")
    number, states, starts, ends, infeasible, *columns = zip(*spent, strict=True)
    if any(infeasible):
        context.note(origin, "some trials violate a constraint", "they give no value")
    # A pruned trial's value is an intermediate one, and may beat every true result.
    valid = [state.upper().endswith("COMPLETE") for state in states] & ~np.array(infeasible)
    values = np.where(valid, np.array(columns, float), np.nan).T
    time = np.full(len(spent), np.nan)
    with suppress(pa.ArrowInvalid):  # a spreadsheet may have rewritten the dates
        texts = [date.removesuffix("+00:00") if date else None for date in starts + ends]
        dates = np.asarray(pa.array(texts, pa.string()).cast(pa.timestamp("ns")))
        time = np.fmax(*np.split((dates - np.fmin.reduce(dates)) / np.timedelta64(1, "ms"), 2))
    header = named_header(place, origin, names)
    header.hint = "" if directions else "Optuna's table of trials does not keep the direction"
    if len(columns) > 1:
        header.objectives = [f"values_{place}" for place in range(len(columns))]
        header.maximize_each = directions
    else:
        header.maximize, values = next(iter(directions), None), values[:, 0]
    counts, instance = np.array(number, float) + 1, names.get("instance", "")
    return Batch(header, values, counts, time, instance=instance, seed=names["run"])
