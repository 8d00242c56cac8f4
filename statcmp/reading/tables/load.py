"""Load delimited text, workbooks and Parquet files as sheets."""

import csv
import io
import re
from collections import Counter
from dataclasses import replace
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from statcmp.errors import StatcmpError
from statcmp.reading.batch import Context
from statcmp.reading.files import File, is_workbook
from statcmp.reading.tables.numbers import is_numeral
from statcmp.reading.tables.sheet import Sheet

MAX_COLUMNS = 5000
_DELIMITERS = ("\t", ";", ",", "|", " ")
_SAMPLE = 60  # rows in which to look for the delimiter and the header


def load_sheets(file: File, context: Context) -> list[Sheet]:
    """Return the tables in a file, each from its header on. A file that is no table has none."""
    if file.head.startswith(b"PAR1"):
        return [_parquet(file)]
    return [sheet for grid in load_grids(file, context) if (sheet := _below_header(grid, context))]


def load_grids(file: File, context: Context, *, ragged: bool = False) -> list[Sheet]:
    """Return all rows that hold anything, as sheets that have no header yet."""
    if file.head.startswith(b"PAR1"):
        sheet = _parquet(file)
        columns = [[title, *sheet.text(i).to_pylist()] for i, title in enumerate(sheet.header)]
        return [_grid(file, "", [pa.array(column, pa.string()) for column in columns])]
    if is_workbook(file):
        return _workbook(file)
    if re.search(rb"[\x00-\x08]", file.head) and file.head[:2] not in (b"\xff\xfe", b"\xfe\xff"):
        return []
    return _delimited(file, None if ragged else context)


def _grid(file: File, tab: str, columns: list[pa.Array], lines: Any = None) -> Sheet:
    columns = [pc.utf8_trim_whitespace(column) for column in columns]
    lines = np.arange(len(columns[0])) + 1 if lines is None else lines
    grid = Sheet(file, tab, [""] * len(columns), 0, columns, lines)
    return grid.rows(~np.all([grid.blank(i) for i in range(len(columns))], axis=0))


def _parquet(file: File) -> Sheet:
    import pyarrow.parquet as pq

    try:
        table = pq.ParquetFile(pa.BufferReader(file.read())).read(use_threads=False)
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

    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(file.read()))
        tabs = {
            name: book.get_sheet_by_name(name).to_python(skip_empty_area=False)
            for name in book.sheet_names
        }
    except Exception as error:  # its errors share no narrower class
        raise _damaged(file, "workbook", error) from None
    tabs = {name: rows for name, rows in tabs.items() if any(rows)}
    return [
        _grid(
            file,
            name if len(tabs) > 1 else "",
            [pa.array(map(_cell_text, cells), pa.string()) for cells in zip(*rows, strict=True)],
        )
        for name, rows in tabs.items()
    ]


def _cell_text(cell: object) -> str:
    return str(cell).removesuffix(".0") if isinstance(cell, float) else str(cell)


def _damaged(file: File, kind: str, error: Exception) -> StatcmpError:
    return StatcmpError(f"{file.name}: the {kind} is damaged ({str(error)[:100]}). Save it again.")


def _delimited(file: File, context: Context | None) -> list[Sheet]:
    import pyarrow.csv

    text = file.text().replace("\0", "").rstrip("\x1a")
    sample = [line for line in re.split("\r\n?|\n", text[: 1 << 17]) if line.strip()][:_SAMPLE]
    if not sample:
        return []
    _, delimiter, width = max(_score(sample, delimiter) for delimiter in _DELIMITERS)
    if width > MAX_COLUMNS:
        raise StatcmpError(
            f"{file.name} has over {MAX_COLUMNS:,} columns. Give a row for each run."
        )
    if delimiter == " ":
        text = re.sub(r"(?m)^ +| +(?= |\r?$)", "", text)
    elif any(f'{delimiter} "' in line for line in sample):
        text = text.replace(f'{delimiter} "', f'{delimiter}"')
    ended = text.endswith(("\n", "\r"))
    ragged: dict[int, list[str]] = {}

    def set_aside(row: Any) -> str:
        ragged[row.number] = _split(row.text, delimiter)
        return "skip"

    names = [str(index) for index in range(width)]
    content = (text if ended else text + "\n").encode()
    try:
        table = pyarrow.csv.read_csv(
            pa.BufferReader(content),
            pyarrow.csv.ReadOptions(use_threads=False, block_size=1 << 24, column_names=names),
            pyarrow.csv.ParseOptions(
                delimiter=delimiter,
                newlines_in_values=True,
                ignore_empty_lines=False,
                invalid_row_handler=set_aside,
            ),
            pyarrow.csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string())),
        )
    except pa.ArrowInvalid as error:
        raise _damaged(file, "table", error) from None
    total = len(table) + len(ragged)
    lines = np.delete(np.arange(total) + 1, np.array(list(ragged), int) - 1)
    for line, cells in ragged.items():
        if "\n" in "".join(cells).rstrip() and line == total:
            raise StatcmpError(f"{file.name}, line {line}: a quote is never closed. Close it.")
    if (
        context
        and not ended
        and len(ragged.get(total, names)) < width
        and len(table) >= len(ragged)
    ):
        del ragged[total]
        context.note(file.name, "the last line is cut short", "line skipped", total)
    columns = [column.combine_chunks() for column in table.columns]
    if ragged:
        columns, lines = _with_ragged(columns, lines, ragged)
    return [replace(_grid(file, "", columns, lines), delimiter=delimiter)]


def _with_ragged(
    columns: list[pa.Array], lines: np.ndarray, ragged: dict[int, list[str]]
) -> tuple[list[pa.Array], np.ndarray]:
    """Put rows of other widths back in their places, padded to the widest."""
    spare = min(max(map(len, ragged.values())) - len(columns), 100)
    columns = columns + [pa.repeat("", len(lines))] * spare
    lines = np.concatenate([lines, list(ragged)])
    order = np.argsort(lines)
    padded = [
        pa.array(["".join(cells[index : index + 1]) for cells in ragged.values()], pa.string())
        for index in range(len(columns))
    ]
    joined = [pa.concat_arrays(pair).take(order) for pair in zip(columns, padded, strict=True)]
    return joined, lines[order]


def _split(line: str, delimiter: str) -> list[str]:
    try:
        return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
    except csv.Error:
        return line.split(delimiter)


def _score(sample: list[str], delimiter: str) -> tuple[tuple[float, ...], str, int]:
    """Rate a delimiter by how many lines it cuts, and then by how evenly."""
    lines = [line.strip(" ") for line in sample if not line.startswith("#")] or sample
    widths = [len(_split(line, delimiter)) for line in lines]
    cut = Counter(width for width in widths if width > 1)
    width, even = max(cut.items(), key=lambda item: item[::-1], default=(1, 0))
    # Spaces and decimal commas cut lines by chance; tabs and semicolons do not.
    mostly = cut.total() > len(lines) / 2 or even > 2
    return (
        (mostly, mostly and delimiter in "\t;", mostly and delimiter != " ", even),
        delimiter,
        width,
    )


def _below_header(grid: Sheet, context: Context) -> Sheet | None:
    """Find the header below any titles, and drop what is no data: comments, repeats, margins."""
    if not len(grid):
        return None
    top = list(zip(*(column[:_SAMPLE].to_pylist() for column in grid.columns), strict=True))
    filled = [sum(map(bool, row)) for row in top]
    remark = [row[0].startswith("#") for row in top]
    data = [n for n, skip in zip(filled, remark, strict=True) if not skip] or filled
    usual = max(Counter(data).items(), key=lambda item: item[::-1])[0]
    numeric = [any(map(is_numeral, row)) for row in top]
    first = next(
        (i for i in range(len(top)) if numeric[i] and filled[i] >= usual > 1 and not remark[i]),
        len(top),
    )
    # Of the rows above the data, the header is the fullest; an index column may lack a title.
    above = [
        i for i in range(min(first + 1, len(top))) if filled[i] >= max(usual - 1, min(usual, 2))
    ]
    worded = [i for i in above if not remark[i]]
    if above and (not worded or (worded[0] == first and first - 1 in above)):
        worded = above[-2:] if worded else above[-1:]
    at = next(
        (i for i in worded if filled[i] >= usual or not top[i][0]), worded[0] if worded else 0
    )
    header = [top[at][0].removeprefix("#").strip() or top[at][0], *top[at][1:]]
    sheet = replace(grid, header=header, header_line=int(grid.lines[at]))
    sheet = sheet.rows(np.arange(len(grid)) > at)
    repeats = [pc.equal(sheet.text(i), title) for i, title in enumerate(top[at])]
    sheet = sheet.rows(~np.all([r.to_numpy(zero_copy_only=False) for r in repeats], axis=0))
    blanks = np.array([sheet.blank(i) for i in range(len(header))])
    comments = pc.starts_with(sheet.text(0), "#").to_numpy(zero_copy_only=False)
    comments = comments & ((~blanks).sum(axis=0) < usual)
    used = [i for i, title in enumerate(header) if title or not blanks[i][~comments].all()]
    sheet = sheet.rows(~comments)
    return replace(
        sheet, header=[header[i] for i in used], columns=[sheet.columns[i] for i in used]
    )
