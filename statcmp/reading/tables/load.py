"""Load delimited text, workbooks and Parquet files as tables."""

import io
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any
from zipfile import ZipFile, is_zipfile

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from statcmp.errors import StatcmpError
from statcmp.reading.archives import MAX_UNPACKED
from statcmp.reading.batch import Context
from statcmp.reading.files import File, is_workbook
from statcmp.reading.tables.delimited import load_delimited
from statcmp.reading.tables.header import below_header
from statcmp.reading.tables.sheet import Sheet, make_grid
from statcmp.reading.tables.table import BLOCK_CELLS, Table, joined

MAX_CELLS = 200_000_000
_BINARY = re.compile(rb"(?s)(?!\xff\xfe|\xfe\xff).*[\x00-\x08]")  # UTF-16 is full of zeros


def load_tables(file: File, context: Context) -> list[Table]:
    """Return the tables in a file, each from its header on. A file that is no table has none."""
    if file.head.startswith(b"PAR1"):
        return [Table.of(_parquet(file))]
    return list(filter(None, map(below_header, load_grids(file, context))))


def load_grids(file: File, context: Context | None) -> list[Iterable[Sheet]]:
    """Return each table's rows that hold anything, in blocks that have no header yet."""
    if file.head.startswith(b"PAR1"):
        sheet = joined(list(_parquet(file)))
        columns = [[title, *sheet.text(i).to_pylist()] for i, title in enumerate(sheet.header)]
        return [[make_grid(file, "", [pa.array(column, pa.string()) for column in columns])]]
    if is_workbook(file):
        return [[grid] for grid in _workbook(file)]
    return [] if _BINARY.match(file.head[:256]) else [load_delimited(file, context)]


def _parquet(file: File) -> Iterator[Sheet]:
    try:
        with file.stream() as stream:
            parquet = pq.ParquetFile(stream, buffer_size=1 << 15, pre_buffer=False)
            width, schema = parquet.metadata.num_columns, parquet.schema_arrow
            if not width or parquet.metadata.num_rows * width > MAX_CELLS:
                raise StatcmpError(f"{file.name} must hold 1 to {MAX_CELLS:,} cells. Split it up.")
            header = ["" if n.startswith("__index_level_") else n.strip() for n in schema.names]
            batches = parquet.iter_batches(max(BLOCK_CELLS // width, 1), use_threads=False)
            block = Sheet(
                file, "", header, 1, [_typed(pa.nulls(0, t)) for t in schema.types], np.arange(0)
            )
            yield block  # the header, even of a table without rows
            line = 2
            for batch in batches:
                batch.validate(full=True)
                columns = list(map(_typed, batch.columns))
                yield replace(block, columns=columns, lines=np.arange(len(batch)) + line)
                line += len(batch)
    except (pa.ArrowException, OSError, UnicodeError) as error:
        raise _damaged(file, "Parquet file", error) from None


def _typed(column: pa.Array) -> pa.Array:
    if pa.types.is_floating(column.type) or pa.types.is_integer(column.type):
        return column
    if pa.types.is_nested(column.type) or "binary" in str(column.type):
        column = pa.nulls(len(column))
    return pc.utf8_trim_whitespace(column.cast(pa.string()).fill_null(""))


def _workbook(file: File) -> list[Sheet]:
    from python_calamine import CalamineWorkbook

    content = io.BytesIO(file.read())
    try:
        if (
            is_zipfile(content)
            and sum(i.file_size for i in ZipFile(content).infolist()) > MAX_UNPACKED
        ):
            raise ValueError(f"it unpacks to more than {MAX_UNPACKED >> 20} MiB")
        content.seek(0)
        book = CalamineWorkbook.from_filelike(content)
        tabs = {name: _rows(book, name) for name in book.sheet_names}
    except Exception as error:  # its errors share no narrower class
        raise _damaged(file, "workbook", error) from None
    tabs = {name: rows for name, rows in tabs.items() if any(rows)}
    return [
        make_grid(
            file,
            name if len(tabs) > 1 else "",
            [pa.array(map(_cell_text, cells), pa.string()) for cells in zip(*rows, strict=True)],
        )
        for name, rows in tabs.items()
    ]


def _rows(book: Any, name: str) -> list[list[object]]:
    """Return a sheet's cells. One that is merged counts once in each of its rows."""
    from python_calamine import MergedCellsNotSupported

    try:
        sheet = book.get_sheet_by_name(name, load_merged_cells=True)
    except MergedCellsNotSupported:  # OpenDocument
        return book.get_sheet_by_name(name, load_merged_cells=False).to_python(
            skip_empty_area=False
        )
    rows = sheet.to_python(skip_empty_area=False)
    for (top, left), (bottom, _) in sheet.merged_cell_ranges:
        for row in rows[top + 1 : bottom + 1]:
            row[left : left + 1] = rows[top][left : left + 1]
    return rows


def _cell_text(cell: object) -> str:
    return str(cell).removesuffix(".0") if isinstance(cell, float) else str(cell)


def _damaged(file: File, kind: str, error: Exception) -> StatcmpError:
    cause = str(error).strip()[:100]
    return StatcmpError(f"{file.name}: the {kind} cannot be read ({cause}). Save it again, as CSV.")
