"""Cut text into cells: CSV with any usual delimiter."""

import csv
import re
from collections import Counter
from itertools import islice
from typing import Any

import numpy as np
import pyarrow as pa
from pyarrow import csv as arrow_csv

from statcmp.errors import StatcmpError, library_errors
from statcmp.reading.batch import Context
from statcmp.reading.files import File, as_utf8
from statcmp.reading.tables.numbers import is_numeral
from statcmp.reading.tables.sheet import Sheet, grid, require_size

_MAX_COLUMNS = 100_000
# Spaces and decimal commas cut lines by chance; tabs and semicolons do not.
_DELIMITERS = {"\t": 3, ";": 3, ",": 2, "|": 2, " ": 1}
_QUOTED_CELL = re.compile(r'"(?<![^\s;,|]")(?:[^"]|"")*+"(?![^\s;,|])')
_END = "\x1eend"


def load_delimited(file: File, context: Context | None) -> list[Sheet]:
    """Return a text's cells, if it is a table. Without a context, any row may be short."""
    content = as_utf8(file.read()).replace(b"\0", b"").rstrip(b"\x1a")
    start = content[: 1 << 21].decode(errors="ignore")
    start = _QUOTED_CELL.sub(lambda cell: " ".join(cell[0].splitlines()), start)
    sample = list(islice(filter(str.strip, (m[0] for m in re.finditer("[^\r\n]+", start))), 60))
    if not (sample := [line for line in sample if not line.startswith("#")] or sample):
        return []
    _, even, delimiter, width = max(_rate(sample, delimiter) for delimiter in _DELIMITERS)
    is_numbers = all(map(is_numeral, re.findall(r"[^\s,;]+", sample[-1])[:3]))
    is_table = even >= len(sample) * 0.75 or is_numbers or file.base.lower().endswith("sv")
    if context and not is_table:
        return []
    if width > _MAX_COLUMNS:
        raise StatcmpError(f"{file.name} has over {_MAX_COLUMNS:,} columns. Give each step a row.")
    if delimiter == " ":
        content = re.sub(rb"(?m)^ +| +(?= |\r?$)", b"", content)
    elif any(f'{delimiter} "' in line for line in sample):
        content = content.replace(f'{delimiter} "'.encode(), f'{delimiter}"'.encode())
    is_ended = content.endswith((b"\n", b"\r"))
    # Only a quote that is still open keeps this last row from coming out as it went in.
    content += (b"" if is_ended else b"\n") + f"{_END}{delimiter * (width - 1)}\n".encode()
    cells, ragged = _cut(file, content, delimiter, width)
    del content
    last = len(cells[0]) + len(ragged) - 1
    if cells[0][-1:].to_pylist() != [_END]:
        raise StatcmpError(f"{file.name}, line {last + 1}: a quote is never closed. Close it.")
    is_short = last in ragged and len(ragged[last]) < width and len(cells[0]) > len(ragged)
    if context and not is_ended and (is_short or (last not in ragged and _is_cut(cells[-1]))):
        context.note(file.name, "the last line is cut short", "line skipped", last)
        last -= 1
    cells = [column[:last] for column in (_with_ragged(file, cells, ragged) if ragged else cells)]
    return [grid(file, cells, np.arange(last) + 1, delimiter)]


def _is_cut(cells: pa.Array) -> bool:
    """Tell whether a column of numbers ends in the middle of an exponent."""
    above, last = (cell.strip() for cell in ["", "", *cells[-3:-1].to_pylist()][-2:])
    stem = re.fullmatch(r"(.+)[eE][-+−]?", last)
    return bool(stem and is_numeral(stem[1]) and is_numeral(above))


def _with_ragged(file: File, cells: list[pa.Array], ragged: dict[int, list[str]]) -> list[pa.Array]:
    """Put the rows of other widths back in their places, and pad all to the widest."""
    (line, widest), even = max(ragged.items(), key=lambda item: len(item[1])), len(cells[0])
    if len(widest) > min(100 * len(cells), _MAX_COLUMNS):
        fault = f"the row has {len(widest):,} cells, and most have {len(cells)}. Make them alike."
        raise StatcmpError(f"{file.name}, line {line}: {fault}")
    require_size(file, even + len(ragged), len(widest))
    rows = np.array(list(ragged)) - 1
    order = np.argsort(np.append(np.delete(np.arange(even + len(rows)), rows), rows))
    cells = cells + [pa.repeat("", even)] * (len(widest) - len(cells))
    more = ([row[n] if n < len(row) else "" for row in ragged.values()] for n in range(len(cells)))
    return [pa.concat_arrays([column, pa.array(next(more))]).take(order) for column in cells]


def _rate(sample: list[str], delimiter: str) -> tuple[int, int, str, int]:
    """Rate a delimiter by whether it cuts most lines, and then by how many it cuts alike."""
    widths = [len(_split(line.strip(" "), delimiter)) for line in sample if delimiter in line]
    cut = Counter(width for width in widths if width > 1)
    width, even = max(cut.items(), key=lambda item: item[::-1], default=(1, 0))
    if cut.total() > len(sample) / 2:
        return _DELIMITERS[delimiter], even, delimiter, width
    return (0, 0, delimiter, 1) if delimiter == " " else (0, even, delimiter, width)


def _split(line: str, delimiter: str) -> list[str]:
    try:
        return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
    except csv.Error:
        return line.split(delimiter)


def _cut(file: File, content: bytes, delimiter: str, width: int) -> tuple[list[pa.Array], dict]:
    """Return the columns of the rows of this width, and the other rows by their lines."""
    ragged, names = {}, list(map(str, range(width)))

    def set_aside(row: Any) -> str:
        ragged[row.number] = _split(row.text, delimiter)
        return "skip"

    block = min(len(content), 1 << 24)  # Arrow reserves it, however small the file
    parsing = {
        "newlines_in_values": True,
        "ignore_empty_lines": False,
        "invalid_row_handler": set_aside,
    }
    with library_errors(f"{file.name}: a row runs on for megabytes", "Look for an open quote."):
        columns = arrow_csv.read_csv(
            pa.BufferReader(content),
            arrow_csv.ReadOptions(use_threads=False, block_size=block, column_names=names),
            arrow_csv.ParseOptions(delimiter=delimiter, **parsing),
            arrow_csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string())),
        ).columns
    return [columns.pop(0).combine_chunks() for _ in names], ragged
