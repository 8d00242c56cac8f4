"""Optuna's SQLite storage. A temporary copy of it is opened, so nothing is written beside it."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pyarrow as pa

from statcmp.errors import StatcmpError
from statcmp.reading.batch import Batch, Context, NoLogError, several_objectives
from statcmp.reading.files import File
from statcmp.reading.layout import match_layout
from statcmp.reading.text import listed
from statcmp.reading.trials import study_header, study_run

NAME = "Optuna storage"
_TABLES = {"studies", "trials", "trial_values", "study_directions"}
_STUDIES = """
    SELECT study_id, CAST(study_name AS TEXT), COUNT(*), MAX(direction = 'MAXIMIZE')
    FROM studies JOIN study_directions USING (study_id)
    WHERE study_name NOT NULL GROUP BY study_id ORDER BY study_name
"""
_TRIALS = """
    SELECT number, {value}, IFNULL(state, ''), IFNULL(datetime_start, ''),
        IFNULL(datetime_complete, '')
    FROM trials LEFT JOIN trial_values USING (trial_id) WHERE study_id = ? ORDER BY number
"""
_TYPED_VALUE = "CASE value_type WHEN 'INF_POS' THEN 9e999 WHEN 'INF_NEG' THEN -9e999 ELSE value END"


def recognise(file: File) -> bool:
    return file.head.startswith(b"SQLite format 3\0")


def read(files: list[File], context: Context) -> Iterator[Batch]:
    for file in files:
        if f"{file.name}-wal" in context.journals:
            raise StatcmpError(
                f"{file.name}: its latest trials are still in {file.base}-wal. Let the study end, "
                f"or run:  sqlite3 {file.base} 'PRAGMA wal_checkpoint(TRUNCATE)'"
            )
        try:
            with _copy_of(file) as database:
                yield from _studies(file, database, context)
        except NoLogError as error:
            context.skip(error)
        except StatcmpError:
            raise
        except (sqlite3.Error, ValueError, TypeError) as error:
            message = f"{file.name}: the database is damaged ({str(error)[:100]}). Copy it again."
            raise StatcmpError(message) from None


@contextmanager
def _copy_of(file: File) -> Iterator[sqlite3.Connection]:
    with TemporaryDirectory() as folder:
        copy = Path(folder, "copy.db")
        with file.stream() as stream, copy.open("wb") as target:
            shutil.copyfileobj(stream, target)
        with closing(sqlite3.connect(f"{copy.as_uri()}?immutable=1", uri=True)) as database:
            yield database


def _studies(file: File, database: sqlite3.Connection, context: Context) -> Iterator[Batch]:
    tables = database.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
    if not {name for (name,) in tables} >= _TABLES:
        raise NoLogError(file.name, "is a database without Optuna's tables", "Export it as CSV.")
    columns = {row[1] for row in database.execute("PRAGMA table_info(trial_values)")}
    query = _TRIALS.format(value=_TYPED_VALUE if "value_type" in columns else "value")
    studies = database.execute(_STUDIES).fetchall()
    fields = {name: match_layout(context.layout, f"{file.path}/{name}") for _, name, *_ in studies}
    if studies and not any("algorithm" in names for names in fields.values()):
        raise StatcmpError(
            f"{file.name}: Optuna does not store a study's sampler or problem.\nGive a pattern "
            f"that fits the studies' names ({listed(fields, 3)}), such as:  "
            "layout: '{algorithm}_{problem}_{run}'"
        )
    for study, name, objectives, maximize in studies:
        place, names = f"{file.name}/{name}", fields[name]
        try:
            if not names:
                raise NoLogError(place, "is a study whose name does not fit the layout", "")
            if objectives > 1:
                raise NoLogError(
                    place, "has several objectives", "", str(several_objectives(place))
                )
            rows = database.execute(query, [study]).fetchall()
            number, value, *texts = zip(*rows, strict=True) if rows else [()] * 5
            state, start, end = (pa.array(text, pa.string()) for text in texts)
            yield study_run(
                study_header(place, file.name, names, bool(maximize)),
                (names.get("instance", ""), names.get("run", name)),
                np.array(number, float),
                np.array(value, float),
                state,
                (start, end),
                context,
            )
        except NoLogError as error:
            context.skip(error)
