"""Sources that were read before, on disk: an Arrow file of runs and one of points for each."""

import hashlib
import json
import re
from collections.abc import Container
from contextlib import suppress
from pathlib import Path

import pyarrow as pa
from pyarrow import feather

from statcmp.files import written_atomically
from statcmp.model import Finding, Input
from statcmp.reading.batch import Context, Header
from statcmp.reading.sources import Source, fingerprint
from statcmp.settings.stages import ReadSettings

_SETTINGS = "columns layout shape evaluations_per_step solved_as failed_as ignore"
_RESULTS = ("headers", "findings", "inputs", "refusals", "directions", "column_uses")
_TABLES = (".runs.arrow", ".points.arrow")


def key_of(source: Source, settings: ReadSettings, salt: str) -> str:
    parts = [fingerprint([source]), salt, *(getattr(settings, name) for name in _SETTINGS.split())]
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()[:32]


def save(stem: Path, context: Context) -> None:
    """Write what was read, and let go of the tables in memory."""
    tables = context.headers[0].store() if context.headers else [pa.table({})] * 2
    for suffix, table in zip(_TABLES, tables, strict=True):
        with written_atomically(stem.with_suffix(suffix)) as draft:
            feather.write_feather(table, draft, "uncompressed", chunksize=len(table) + 1)
    for header in context.headers:
        header.store = None
    with written_atomically(stem.with_suffix(".json")) as draft:
        draft.write_text(json.dumps([getattr(context, name) for name in _RESULTS], default=vars))


def restore(stem: Path, context: Context) -> bool:
    """Fill in what was read before, unless it is absent or damaged."""

    def opened() -> list[pa.Table]:  # only the rows that are taken come into memory
        return [feather.read_table(stem.with_suffix(end), memory_map=True) for end in _TABLES]

    with suppress(OSError, ValueError):
        opened()
        headers, findings, inputs, *rest = json.loads(stem.with_suffix(".json").read_text())
        headers = [Header(**facts | {"store": opened}) for facts in headers]
        inputs = [Input(**facts | {"formats": tuple(facts["formats"])}) for facts in inputs]
        results = headers, [Finding(**facts) for facts in findings], inputs, *rest
        vars(context).update(zip(_RESULTS, results, strict=True))
        return True
    return False


def prune(folder: Path, keys: Container[str]) -> None:
    for path in folder.iterdir():
        own = re.fullmatch(r"([0-9a-f]{32})\.(json|(runs|points)\.\w+)(\.partial)?", path.name)
        if own and own[1] not in keys:
            path.unlink(missing_ok=True)
