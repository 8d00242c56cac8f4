"""The readers. The first that recognises a file or a sheet reads it into batches."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from statcmp.reading.batch import Batch, Context
from statcmp.reading.formats import (
    cec,
    coco,
    fronts,
    ioh,
    moptipy,
    nevergrad,
    objectives,
    optuna,
    perprof,
    platemo,
    table,
)


class Format(NamedTuple):
    name: str
    recognise: Callable[[Any, Context], object]
    read: Callable[[Any, Context], Iterable[Batch]]
    reads_all: bool = False  # `read` takes all files of a source that were recognised, not one


FILE_FORMATS = [
    Format("COCO", coco.recognise, coco.read, reads_all=True),
    Format("IOHprofiler", ioh.recognise, ioh.read, reads_all=True),
    Format("IOHprofiler (legacy)", ioh.is_legacy, ioh.read_legacy, reads_all=True),
    Format("moptipy", moptipy.recognise, moptipy.read, reads_all=True),
    Format("Optuna storage", optuna.is_database, optuna.read_database),
    Format("Optuna journal", optuna.is_journal, optuna.read_journal),
    Format("perprof", perprof.recognise, perprof.read),
    Format("PlatEMO", platemo.recognise, platemo.read),
    Format("fronts", fronts.recognise, fronts.read),
    Format("CEC", cec.recognise, cec.read),
]
TABLE_FORMATS = [
    Format("Optuna trials", optuna.is_table, optuna.read_table),
    Format("Nevergrad", nevergrad.recognise, nevergrad.read),
    Format("moptipy results", moptipy.is_results, moptipy.read_results),
    Format("metric directions", table.is_directions, table.read_directions),
    Format("table of objectives", objectives.columns_in, objectives.read),
    Format("table", lambda *_: True, table.read),
]
