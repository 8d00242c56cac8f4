"""Parsed sources on disk: a Parquet file of runs and one of points for each."""

import hashlib
import json
import re
import uuid
from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from statcmp.reading.batch import Context, Header
from statcmp.reading.packing import Columns, Parsed
from statcmp.reading.sources import Source, fingerprint
from statcmp.study import Finding, Ints

_ROW_GROUP = 1 << 14  # points are sorted by problem, so a few problems need a few groups
_PLAIN = ("sizes", "directions", "formats", "refusals", "sha256")
_OWN_FILE = re.compile(r"([0-9a-f]{32})\.(runs|points)\.parquet(\.\w+)?")


def cache_key(source: Source, context: Context, salt: str) -> str:
    parts = [fingerprint([source]), salt, context.columns, context.layout]
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()[:32]


def load(folder: Path, key: str) -> Parsed | None:
    """Return a cached source, less its points, or None if it is absent or damaged."""
    points = folder / f"{key}.points.parquet"
    try:
        with pq.ParquetFile(folder / f"{key}.runs.parquet") as file:
            table = file.read(use_threads=False)
            facts = json.loads(file.metadata.metadata[b"statcmp"])
        pq.read_metadata(points)
    except (OSError, pa.ArrowException):
        return None
    return Parsed(
        headers=[Header(*fields) for fields in facts["headers"]],
        findings=[Finding(*fields) for fields in facts["findings"]],
        runs={name: table[name].to_numpy() for name in table.column_names},
        points=partial(_read_points, points),
        **{name: facts[name] for name in _PLAIN},
    )


def store(folder: Path, key: str, parsed: Parsed) -> Parsed:
    """Write a source, and return it with its points left on disk."""
    facts = {name: getattr(parsed, name) for name in _PLAIN}
    for name in ("headers", "findings"):
        facts[name] = [list(vars(item).values()) for item in getattr(parsed, name)]
    points = folder / f"{key}.points.parquet"
    _write(points, parsed.points(np.arange(np.sum(parsed.runs.get("size", 0)))), "")
    _write(folder / f"{key}.runs.parquet", parsed.runs, json.dumps(facts))
    return replace(parsed, points=partial(_read_points, points))


def prune(folder: Path, keys: Iterable[str]) -> None:
    current = set(keys)
    for path in folder.iterdir():
        if (match := _OWN_FILE.fullmatch(path.name)) and match[1] not in current:
            path.unlink(missing_ok=True)


def _write(path: Path, columns: Columns, facts: str) -> None:
    draft = path.with_name(f"{path.name}.{uuid.uuid4().hex}")
    table = pa.table(columns)
    options = {"compression": "lz4", "use_dictionary": False, "write_statistics": False}
    with pq.ParquetWriter(draft, table.schema, **options) as writer:
        writer.write_table(table, row_group_size=_ROW_GROUP)
        writer.add_key_value_metadata({"statcmp": facts})
    draft.replace(path)


def _read_points(path: Path, rows: Ints) -> Columns:
    group, within = np.divmod(rows, _ROW_GROUP)
    wanted = np.bincount(group) > 0
    with pq.ParquetFile(path) as file:
        table = file.read_row_groups(np.flatnonzero(wanted).tolist(), use_threads=False)
    at = (np.cumsum(wanted) - 1)[group] * _ROW_GROUP + within
    return {name: table[name].to_numpy()[at] for name in table.column_names}
