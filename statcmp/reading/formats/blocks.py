"""Text that holds only numbers, as loggers write it: in blocks of rows, or as one matrix."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from statcmp.errors import StatcmpError
from statcmp.model import Floats, Ints
from statcmp.reading.batch import Context
from statcmp.reading.files import File, as_utf8
from statcmp.reading.tables.numbers import MAX_COUNT, matches, to_floats

CHUNK = 1 << 21  # bytes parsed at once: few calls, and still within the processor's cache
_PREAMBLE = r"^%(\s*$| index =| instance =)"  # bbob-biobj opens a block with several lines
_COMMENT = re.compile(rb"(?m)^[ \t]*#.*")


class Blocks(NamedTuple):
    """The sound rows of one file."""

    file: File
    size: int
    block: Ints  # of each row, rising
    columns: list[Floats]  # the first counts evaluations, and the last holds values


def read_blocks(
    texts: Sequence[tuple[File, bytes]], columns: Sequence[int], marker: bytes, context: Context
) -> list[Blocks]:
    """Read some whitespace-separated columns. A line that starts with `marker` opens a block."""
    content = b"".join(text for _, text in texts)
    octets, bounds = np.frombuffer(content, np.uint8), np.cumsum([0, *(len(t) for _, t in texts)])
    offsets = np.sort(np.append(np.flatnonzero(octets == 10) + 1, bounds), kind="stable")
    offsets = offsets[np.diff(offsets, prepend=-1) > 0]
    first_lines, initials = offsets.searchsorted(bounds), octets[offsets[:-1]]
    buffers = [None, pa.py_buffer(offsets), pa.py_buffer(content)]
    lines = pa.Array.from_buffers(pa.large_string(), len(initials), buffers)
    is_row, is_header = initials != marker[0], initials == marker[0]
    is_header[~is_row] = ~matches(lines.filter(~is_row).cast(pa.large_binary()), _PREAMBLE)
    if (initials <= 32).any():
        lines = pc.ascii_ltrim_whitespace(lines)
        is_row &= pc.binary_length(lines).to_numpy() > 0
    rows, numbers = _fields(lines, np.flatnonzero(is_row), columns)
    is_row[rows] = False
    # A count that starts again is a new run, even if its header is lost.
    again = np.flatnonzero((numbers[0][1:] == 1) & (numbers[0][:-1] > 1))
    starts = np.union1d(np.flatnonzero(is_header), first_lines)
    again = again[np.equal(*starts.searchsorted([rows[again], rows[again + 1]], "right"))]
    is_header[rows[again + 1]] = True
    for faulty, finding, action in [
        (np.flatnonzero(is_row), "a line is cut short or damaged", "line skipped"),
        (rows[np.isnan(numbers[-1])], "a value is NaN", "value ignored"),
        (rows[again + 1], "the count starts again without a header", "read as a new run"),
    ]:
        owners = first_lines.searchsorted(faulty, "right") - 1
        for own in np.unique(owners):
            at = faulty[owners == own] - first_lines[own] + 1
            context.note_lines(texts[own][0].name, at, finding, action)
    opened, cuts, found = np.append(0, np.cumsum(is_header)), rows.searchsorted(first_lines), []
    for index, (file, _) in enumerate(texts):
        own, (before, after) = slice(*cuts[index:][:2]), opened[first_lines[index:][:2]]
        block = opened[rows[own] + 1] - before - 1
        headless = int(len(block) > 0 and block[0] < 0)
        size = int(after - before) + headless
        found.append(Blocks(file, size, block + headless, [column[own] for column in numbers]))
    return found


def _fields(lines: pa.Array, rows: Ints, columns: Sequence[int]) -> tuple[Ints, list[Floats]]:
    """Return the rows that hold a number in each of the columns, and those numbers."""
    fields = pc.ascii_split_whitespace(lines, max_splits=max(columns) + 1)
    starts = fields.offsets.to_numpy()
    # A field is whole only if something follows it, if only the end of the line.
    rows = rows[starts[rows + 1] - starts[rows] > max(columns) + 1]
    cells = (fields.values.take(starts[rows] + column) for column in columns)
    numbers, bad = zip(*map(to_floats, cells), strict=True)
    sound = (numbers[0] >= 0) & (numbers[0] < MAX_COUNT) & ~np.any(bad, axis=0)
    return rows[sound], [column[sound] for column in numbers]


def starts_as_matrix(file: File) -> bool:
    text = re.match(rb"[-+.#\dniNI\s\0\xfe\xff]", file.head) and as_utf8(file.head)
    numbers = rb"(?i)(?:[-+.,;\de\s]|nan|inf)*(?:na?|in?)?"
    return bool(text and re.fullmatch(numbers, _COMMENT.sub(b"", text)))


def read_matrix(file: File, *, may_have_header: bool = False) -> tuple[Floats, pa.Array, list[int]]:
    """Return the numbers, their cells row after row, and the line of each row."""
    text = _COMMENT.sub(b"", as_utf8(file.read())).decode()
    has_decimal_commas = "." not in text and re.search(r"\d,\d+[eE ;\t]", text)
    lines = text.replace(",", "." if has_decimal_commas else " ").replace(";", " ").splitlines()
    rows = {number: cells for number, line in enumerate(lines, 1) if (cells := line.split())}
    if may_have_header and rows and re.search("(?i)[a-df-z]", lines[min(rows) - 1]):
        del rows[min(rows)]
    cells = pa.array([cell for row in rows.values() for cell in row], pa.string())
    (numbers, bad), widths = to_floats(cells), np.array(list(map(len, rows.values())), int)
    faulty = np.array(list(rows))[widths != widths[:1]], np.repeat(list(rows), widths)[bad]
    if lines := sorted(np.concatenate(faulty)):
        fault = "this is no row of numbers like the first. Restore the file, or remove it."
        raise StatcmpError(f"{file.name}, line {lines[0]}: {fault}")
    return numbers.reshape(len(rows), widths.max(initial=0)), cells, list(rows)
