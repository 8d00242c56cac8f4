"""Load a file as sheets: delimited text, workbooks, Parquet, JSON, NumPy and MATLAB."""

import io
import json
import re
import warnings
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from zipfile import ZipFile, is_zipfile

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.json
import pyarrow.parquet as pq
import python_calamine

from statcmp.errors import library_errors
from statcmp.reading.archives import MAX_UNPACKED
from statcmp.reading.batch import Context
from statcmp.reading.files import File, as_utf8
from statcmp.reading.tables.delimited import load_delimited
from statcmp.reading.tables.sheet import Column, Sheet, grid, require_size
from statcmp.reading.tables.titles import has_known_titles

NUMPY = b"\x93NUMPY"
_BINARY = re.compile(rb"(?s)(?!\xff\xfe|\xfe\xff)(?:[^\x00-\x08]*[\x00-\x08]){3}")  # but not UTF-16
_KEY = re.compile(r'"([^"]+)" *:')
_JSON_LINES = re.compile(rb'\s*\{ *"[^\n]*(\}\s*(\{|$)|$)')


def load_sheets(file: File, context: Context | None) -> list[Sheet]:
    """Return the sheets that hold anything. Those of text and workbooks have no header yet."""
    with library_errors(f"{file.name} cannot be read", "Save it again, or as CSV."):
        return [sheet for sheet in _sheets(file, context) if len(sheet) or sheet.header_line]


def _sheets(file: File, context: Context | None) -> Iterator[Sheet]:
    head = file.head
    if head.startswith(b"PAR1"):
        parquet = pq.ParquetFile(pa.BufferReader(file.read()))
        require_size(file, parquet.metadata.num_rows, parquet.metadata.num_columns)
        yield _typed(file, parquet.read(use_threads=False), is_json=False)
    elif head.startswith(NUMPY):
        yield from _matrices(file, "", numpy_array(file))
    elif re.match(rb"MATLAB \d\.\d MAT-file", head):
        for name, array in matlab_variables(file).items():
            if isinstance(array, np.ndarray) and array.dtype.kind in "fiu" and array.size > 1:
                yield from _matrices(file, name, array.T if len(array) == 1 else array)
            elif context:
                context.note(file.name, f'the variable "{name}" is no matrix of numbers', "skipped")
    elif file.is_workbook:
        yield from _workbook(file)
    elif _JSON_LINES.match(head) and not file.name.endswith(".json"):
        yield _typed(file, _json_lines(file, context).flatten(), is_json=True)
    elif re.match(rb"\s*\[\s*\{", head) and has_known_titles(_KEY.findall(str(head))):
        records = pa.Table.from_struct_array(pa.array(json.loads(file.read())))
        yield _typed(file, records.flatten(), is_json=True)
    elif not _BINARY.match(head[:256]):
        yield from load_delimited(file, context)


def numpy_array(file: File, most_dimensions: int = 3) -> np.ndarray:
    array = np.load(io.BytesIO(file.read()), allow_pickle=False)
    if array.dtype.kind not in "fiu" or not 1 <= array.ndim <= most_dimensions:
        raise ValueError(f"it is no array of numbers in 1 to {most_dimensions} dimensions")
    return array


def matlab_variables(file: File) -> dict[str, Any]:
    """Return the user's variables. MATLAB's own start with two underscores."""
    with TemporaryDirectory() as folder, warnings.catch_warnings(action="ignore"):
        from matio import load_from_mat  # slow to import

        (path := Path(folder, "copy.mat")).write_bytes(file.read())  # mat-io takes only a path
        return {name: own for name, own in load_from_mat(str(path)).items() if name[:2] != "__"}


def _json_lines(file: File, context: Context | None) -> pa.Table:
    content = as_utf8(file.read()).rstrip()
    if context and not content.endswith(b"}") and b"\n" in content.lstrip():
        line = content.count(b"\n") + 1
        context.note(file.name, "the last line is cut short", "line skipped", line)
        content = content.rpartition(b"\n")[0]
    with library_errors(f"{file.name} cannot be read", "Write one object on each line."):
        options = pyarrow.json.ReadOptions(use_threads=False, block_size=1 << 24)
        return pyarrow.json.read_json(pa.BufferReader(content), options)


def _typed(file: File, table: pa.Table, *, is_json: bool) -> Sheet:
    table.validate(full=True)
    columns = []
    for name, chunks in zip(table.column_names, table.columns, strict=True):
        cells = chunks.combine_chunks()
        if pa.types.is_nested(cells.type) or "binary" in str(cells.type):
            cells = pa.nulls(len(cells))
        if not (pa.types.is_floating(cells.type) or pa.types.is_integer(cells.type)):
            cells = pc.utf8_trim_whitespace(cells.cast(pa.string()).fill_null(""))
        columns.append(Column("" if name.startswith("__index_level_") else name.strip(), cells))
    return Sheet(file, columns, np.arange(len(table)) + 2 - is_json, 1, is_printed=is_json)


def _matrices(file: File, name: str, array: np.ndarray) -> Iterator[Sheet]:
    """Yield a list as one column, and a sheet for each first index of three."""
    if array.ndim > 2 and array.size:
        for number, matrix in enumerate(array, 1):
            yield from _matrices(file, f"{name} {number}".strip(), matrix)
    elif array.size:
        cells = map(pa.array, array.reshape(len(array), -1).T.astype(float))
        columns = [Column(str(number), own) for number, own in enumerate(cells, 1)]
        yield Sheet(file, columns, np.arange(len(array)) + 1, 1, has_header=False, tab=name)


def _workbook(file: File) -> Iterator[Sheet]:
    content = io.BytesIO(file.read())
    parts = ZipFile(content).infolist() if is_zipfile(content) else []
    if sum(part.file_size for part in parts) > MAX_UNPACKED:
        raise ValueError(f"it unpacks to more than {MAX_UNPACKED >> 20} MiB")
    content.seek(0)
    book = python_calamine.CalamineWorkbook.from_filelike(content)
    has_merges = b"vnd.oasis" not in file.head  # the library gives none for OpenDocument
    for name in book.sheet_names:
        sheet = book.get_sheet_by_name(name, load_merged_cells=has_merges)
        rows = sheet.to_python(skip_empty_area=False)
        for (top, left), (bottom, _) in (sheet.merged_cell_ranges or []) if has_merges else []:
            for row in rows[top + 1 : bottom + 1]:  # a merged cell counts in each of its rows
                row[left : left + 1] = rows[top][left : left + 1]
        if cells := [pa.array(map(_text, own), pa.string()) for own in zip(*rows, strict=True)]:
            yield replace(grid(file, cells, np.arange(len(rows)) + 1), tab=name)


def _text(cell: object) -> str:
    return str(cell).removesuffix(".0") if isinstance(cell, float) else str(cell)
