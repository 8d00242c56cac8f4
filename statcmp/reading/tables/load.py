"""Load delimited text, workbooks and Parquet files as sheets."""

import io
import re
from typing import Any
from zipfile import ZipFile, is_zipfile

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from statcmp.errors import StatcmpError
from statcmp.reading.batch import Context
from statcmp.reading.files import MAX_UNPACKED, File, is_workbook
from statcmp.reading.tables.delimited import load_delimited
from statcmp.reading.tables.header import below_header
from statcmp.reading.tables.sheet import Sheet, make_grid

MAX_CELLS = 200_000_000
_BINARY = re.compile(rb"(?s)(?!\xff\xfe|\xfe\xff).*[\x00-\x08]")  # UTF-16 is full of zeros


def load_sheets(file: File, context: Context) -> list[Sheet]:
    """Return the tables in a file, each from its header on. A file that is no table has none."""
    if file.head.startswith(b"PAR1"):
        return [_parquet(file)]
    return [below_header(grid) for grid in load_grids(file, context) if len(grid)]


def load_grids(file: File, context: Context | None) -> list[Sheet]:
    """Return all rows that hold anything, as sheets that have no header yet."""
    if file.head.startswith(b"PAR1"):
        sheet = _parquet(file)
        columns = [[title, *sheet.text(i).to_pylist()] for i, title in enumerate(sheet.header)]
        return [make_grid(file, "", [pa.array(column, pa.string()) for column in columns])]
    if is_workbook(file):
        return _workbook(file)
    return [] if _BINARY.match(file.head[:256]) else load_delimited(file, context)


def _parquet(file: File) -> Sheet:
    try:
        parquet = pq.ParquetFile(pa.BufferReader(file.read()))
        cells = parquet.metadata.num_rows * parquet.metadata.num_columns
        if not parquet.metadata.num_columns or cells > MAX_CELLS:
            raise StatcmpError(f"{file.name} must hold 1 to {MAX_CELLS:,} cells. Split it up.")
        table = parquet.read(use_threads=False)
        table.validate(full=True)
        names = [name.strip() for name in table.column_names]
        columns = [_typed(column.combine_chunks()) for column in table.columns]
    except (pa.ArrowException, OSError, UnicodeError) as error:
        raise _damaged(file, "Parquet file", error) from None
    header = ["" if name.startswith("__index_level_") else name for name in names]
    return Sheet(file, "", header, 1, columns, np.arange(len(table)) + 2)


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
